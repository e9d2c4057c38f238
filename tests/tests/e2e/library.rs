//! Building and rewriting through the library, judged by LLVM.

use llbridge::Format;
use llbridge::ir::analysis::Predecessors;
use llbridge::ir::debug_info::CompileUnit;
use llbridge::ir::llvm::{IntPredicate, Overflow, ProfileFormat, ProfileSummary};
use llbridge::ir::metadata::dwarf::DwLanguage;
use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch, assert_contains};

fn llvm_text(module: &Module) -> String {
    String::from_utf8(llbridge::write_bytes(module, Format::Ll).unwrap()).unwrap()
}

#[test]
fn a_module_is_built_from_nothing() {
    let mut module = Module::new();
    let unit = module.add_compile_unit(&CompileUnit::new(DwLanguage::C11, "sum.c", "/"));
    let subprogram = unit.subprogram(&module.ctx, "main", 3, unit.subroutine_type(&module.ctx, None, &[], false));
    let mut summary = ProfileSummary::new(ProfileFormat::Instr);
    summary.set_cut_off(990_000, 10, 1).set_cut_off(999_999, 1, 2);
    module.set_profile_summary(summary);
    let printf = module.declare_function("printf", module.ctx.function_type(Type::I32, &[Type::PTR], true)).unwrap();
    let format = module.add_c_string("%d\n");
    let limit = module
        .add_global("limit", Type::I32, module.ctx.int(Type::I32, 10))
        .unwrap()
        .set_linkage(Linkage::Internal)
        .symbol();

    let mut main = module.add_function("main", module.ctx.function_type(Type::I32, &[], false)).unwrap();
    main.set_subprogram(subprogram);
    main.header().set_entry_count(Some(1)).add_attribute("noinline", "").add_attribute("ours", "yes");
    let [head, done, never] = ["head", "done", "never"].map(|name| main.add_block(name));
    let [i, sum] = [(); 2].map(|()| main.add_argument(head, Type::I32));
    let (zero, one, limit) = (main.int(Type::I32, 0), main.int(Type::I32, 1), main.address(limit));
    let limit = main.at_entry().with("volatile_", true).load(limit, Type::I32);
    main.switch(limit, (head, &[one, zero]), &[(-1, never.into())]);
    let next_sum = main.at_end(head).on_line(4, 2).with("overflowFlags", Overflow::NSW).add(sum, i);
    let (next, more) = (main.add(i, one), main.icmp(i, limit, IntPredicate::Slt));
    let latch = main.cond_br(more, (head, &[next, next_sum]), done);
    main.set_branch_weights(latch, &[9, 1]);
    let format = main.address(format);
    main.at_end(done).call(printf, &[format, next_sum]);
    main.ret(&[zero]);
    main.at_end(never).unreachable();
    assert_eq!(main.count(head), Some(10));
    let the_loop = main.loops()[0].clone();
    main.edit_loop_options(&the_loop, |options| options.disable_unroll(Some(true))).unwrap();
    assert_eq!(main.as_function().attribute("ours"), Some(&b"yes"[..]));

    let (scratch, text) = (Scratch::new(), llvm_text(&module));
    for part in [
        "load volatile",
        "add nsw",
        "llvm.loop.unroll.disable",
        "ProfileSummary",
        "line: 4, column: 2",
        "noinline \"ours\"=\"yes\"",
    ] {
        assert_contains(&text, part);
    }
    assert_eq!(scratch.write("sum.ll", text).link_and_run(Language::C, "sum.ll"), "55\n");
}

#[test]
fn constructors_and_destructors_join_those_that_are_there() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O0", "in.bc");
    let mut module = llbridge::read(scratch.path("in.bc")).unwrap();
    let puts = module.declare_function("puts", module.ctx.function_type(Type::I32, &[Type::PTR], false)).unwrap();
    let [first, last] = ["first", "last"].map(|name| {
        let text = module.add_c_string(name);
        let mut function = module.add_function(name, module.ctx.function_type(Type::VOID, &[], false)).unwrap();
        let text = function.address(text);
        function.call(puts, &[text]);
        function.ret(&[]);
        function.symbol()
    });
    module.add_constructor(first, 65535).and_then(|()| module.add_destructor(last, 65535)).unwrap();
    llbridge::write(&module, scratch.path("out.bc")).unwrap();
    let before = scratch.link_and_run(Language::Cpp, "in.bc");
    assert_eq!(scratch.link_and_run(Language::Cpp, "out.bc"), format!("first\n{before}last\n"));
}

#[test]
fn splitting_keeps_the_order_of_phi_inputs() {
    let source = "define i32 @f(i32 %x) {
        entry: switch i32 %x, label %join [ i32 1, label %other  i32 2, label %join ]
        other: %y = add i32 %x, 1  br label %join
        join: %a = phi i32 [ 5, %entry ], [ 5, %entry ], [ %y, %other ]
              %b = phi i32 [ 6, %entry ], [ %y, %other ], [ 6, %entry ]
              ret i32 %b }";
    let mut module = llbridge::read_bytes(source, Format::Ll).unwrap();
    let mut function = module.function_mut("f").unwrap();
    let blocks: Vec<Block> = function.blocks().collect();
    let [switch, branch] = [0, 1].map(|index| function.body().last_op(blocks[index]).unwrap());
    let (edge, tail) = (function.split_edge(switch, 0).unwrap(), function.split_block(branch).unwrap());
    function.set_block_name(edge, "edge");
    function.set_block_name(tail, "tail");
    let text = llvm_text(&module);
    assert_contains(&text, "%a = phi i32 [ 5, %edge ], [ 5, %entry ], [ %y, %tail ]");
    assert_contains(&text, "%b = phi i32 [ 6, %edge ], [ %y, %tail ], [ 6, %entry ]");
}

/// Swaps each function for a clone of it, in which every block and edge that can be is split.
fn survives_rewriting(language: Language, flags: &str) {
    let scratch = Scratch::new();
    scratch.compile(language, flags, "in.bc");
    let mut module = llbridge::read(scratch.path("in.bc")).unwrap();
    let defined = module.functions().filter(|it| !it.is_declaration() && it.linkage() != Linkage::AvailableExternally);
    let (originals, mut clones) = (defined.map(|it| it.symbol).collect::<Vec<_>>(), 0);
    for symbol in originals {
        let name = module.ctx.symbol_name(symbol).into_owned();
        let Ok(mut clone) = module.clone_function(symbol, format!("{name}.clone")) else { continue };
        clones += 1;
        clone.header().set_linkage(Linkage::Internal);
        let (copy, predecessors) = (clone.symbol(), Predecessors::new(clone.body()));
        for edge in clone.blocks().flat_map(|block| predecessors.of(block)) {
            clone.split_edge(edge.op, edge.index as usize).ok();
        }
        for op in clone.ops().step_by(7) {
            if !matches!(clone.op(op).cast(), Some(LlvmOp::Return)) && clone.body().block_of(op) != clone.body().entry()
            {
                clone.split_block(op).ok();
            }
        }
        if name == "main" {
            clone.header().set_linkage(Linkage::External);
            assert!(module.rename(copy, "main").is_err());
            module.rename(symbol, "old_main").and_then(|()| module.rename(copy, "main")).unwrap();
        }
    }
    let callees: Vec<_> = module
        .functions()
        .filter_map(|it| Some((it.symbol, module.function(&format!("{}.clone", it.name()))?.symbol)))
        .collect();
    let callees: std::collections::HashMap<_, _> = callees.into_iter().collect();
    module.par_functions_mut().for_each(|mut function| {
        function.walk(|editor, op| {
            if let Some(&clone) = editor.op(op).attrs().symbol("callee").and_then(|callee| callees.get(&callee)) {
                editor.set_attr(op, "callee", clone);
            }
        });
    });
    assert!(clones > 2 && module.callers().of("old_main").is_empty());
    assert!(callees.values().any(|&clone| !module.callers().of(clone).is_empty()));
    llbridge::write(&module, scratch.path("out.bc")).unwrap();
    assert_eq!(scratch.run("opt -passes=verify -disable-output out.bc"), "");
    assert_eq!(scratch.link_and_run(language, "out.bc"), scratch.link_and_run(language, "in.bc"));
}

#[test]
fn c_survives_rewriting() {
    survives_rewriting(Language::C, "-O2 -g");
}

#[test]
fn cpp_survives_rewriting() {
    survives_rewriting(Language::Cpp, "-O2 -g");
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn rust_survives_rewriting() {
    survives_rewriting(Language::Rust, "-O2 -g");
}

//! What pass writers lean on: funclets, SSA repair, copying and signatures. LLVM and the programs judge.

use std::collections::BTreeSet;

use llbridge::Format;
use llbridge::ir::Traits;
use llbridge::ir::llvm::{IntPredicate, key};
use llbridge::ir::transform::{Parameter, Signature, ValueMap};
use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};
use regex::Regex;

fn parse(source: &str) -> Module {
    llbridge::read_bytes(source, Format::Ll).unwrap()
}

fn llvm_text(module: &Module) -> String {
    String::from_utf8(llbridge::write_bytes(module, Format::Ll).unwrap()).unwrap()
}

fn erase_terminator(editor: &mut Editor<'_>, block: Block) {
    editor.erase(editor.body().last_op(block).unwrap());
}

/// Edits a sample program, which must then print what it did before, and gives the result as LLVM's text.
fn runs_the_same(language: Language, flags: &str, edit: impl FnOnce(&mut Module)) -> String {
    let scratch = Scratch::new();
    scratch.compile(language, flags, "in.bc");
    let mut module = llbridge::read(scratch.path("in.bc")).unwrap();
    edit(&mut module);
    llbridge::write(&module, scratch.path("out.ll")).unwrap();
    assert_eq!(scratch.run("opt -passes=verify -disable-output out.ll"), "");
    assert_eq!(scratch.link_and_run(language, "-O1 out.ll"), scratch.link_and_run(language, "in.bc"));
    scratch.read("out.ll")
}

/// Puts a hook of its own at the start and end of every block that can run, and in a new block before each end.
fn add_hooks(function: &mut FunctionMut<'_>, count: &mut usize) {
    let mut hook = |function: &mut FunctionMut<'_>| {
        *count += 1;
        let callee =
            function.declare_function(format!("hook{count}"), function.ctx.function_type(Type::VOID, &[], false));
        function.call(callee.unwrap(), &[]);
    };
    let flag = function.declare_global("flag", Type::I1).unwrap();
    for block in function.blocks() {
        // LLVM rightly drops what follows a `throw`, and blocks that nothing leads to.
        let is_dead = function.body().entry() != Some(block) && function.edges_into(block).is_empty();
        if is_dead || function.body().ops_in(block).all(|op| function.op(op).kind() == LlvmOp::Unreachable) {
            continue;
        }
        function.at_start(block);
        hook(function);
        function.before_terminator(block);
        hook(function);
        // This one is built before anything leads to its block.
        let end = function.body().last_op(block).unwrap();
        let Ok(tail) = function.split_block(end) else { continue };
        let (detour, branch) = (function.add_block(""), function.body().last_op(block).unwrap());
        function.at_end(detour);
        hook(function);
        function.br(tail);
        let address = function.address(flag);
        let is_set = function.before(branch).with(key::VOLATILE, true).load(address, Type::I1);
        function.cond_br(is_set, detour, tail);
        function.erase(branch);
    }
}

#[test]
fn hooks_and_own_calls_survive_code_generation_for_windows() {
    let call = Regex::new(r"(?m)^\s(?:callq|jmp)\s+([^.\s]\S*)").unwrap();
    for flags in ["-O0 -g", "-O2"] {
        let (scratch, source) = (Scratch::new(), in_checkout("tests/sources/funclets.cpp"));
        scratch.run(&format!(
            "clang++ --target=x86_64-pc-windows-msvc {flags} -c -emit-llvm '{}' -o in.bc",
            source.display()
        ));
        let (mut module, mut count) = (llbridge::read(scratch.path("in.bc")).unwrap(), 0);
        module.functions_mut().for_each(|mut function| add_hooks(&mut function, &mut count));
        llbridge::write(&module, scratch.path("out.bc")).unwrap();
        let calls = |file: &str| {
            let assembly = scratch.run(&format!("llc -O0 {file} -o -"));
            let mut callees: Vec<String> = call.captures_iter(&assembly).map(|found| found[1].to_owned()).collect();
            callees.sort();
            callees
        };
        let (hooks, own): (Vec<_>, Vec<_>) = calls("out.bc").into_iter().partition(|callee| callee.starts_with("hook"));
        assert!(count > 30 && own.len() > 10, "{count} hooks and {own:?}");
        assert_eq!(BTreeSet::from_iter(hooks), (1..=count).map(|number| format!("hook{number}")).collect());
        assert_eq!(own, calls("in.bc"));
    }
}

#[test]
fn a_call_that_is_moved_gets_the_bundle_of_its_new_place() {
    let mut module = parse(
        "declare void @g()  declare i32 @__CxxFrameHandler3(...)
         define void @f() personality ptr @__CxxFrameHandler3 {
           call void @g() #0
           invoke void @g() to label %done unwind label %cleanup
         cleanup: %pad = cleanuppad within none []
           call void @g() #1 [\"funclet\"(token %pad)]
           cleanupret from %pad unwind to caller
         done: ret void }
         attributes #0 = { cold }  attributes #1 = { hot }",
    );
    let mut function = module.function_mut("f").unwrap();
    let calls: Vec<Op> = function.ops().filter(|&op| function.op(op).kind() == LlvmOp::Call).collect();
    let blocks: Vec<Block> = function.blocks().collect();
    function.at_start(blocks[1]).move_here(calls[0]);
    function.at_start(blocks[2]).move_here(calls[1]);
    let text = llvm_text(&module);
    assert_contains(&text, "[]\n  call void @g() #0 [ \"funclet\"(token %pad) ]\n  cleanupret");
    assert_contains(&text, "call void @g() #1\n  ret void");
}

#[test]
fn repair_adds_only_the_phis_that_are_needed() {
    let mut module = parse(
        "declare i32 @g(i32)  declare i32 @personality(...)
         define i32 @f(i1 %c) personality ptr @personality {
         entry: br i1 %c, label %call, label %other
         call: %unused = add i32 1, 2
           %x = invoke i32 @g(i32 %unused) to label %use unwind label %pad
         use: br label %end
         end: ret i32 %x
         other: unreachable
         pad: %e = landingpad i8 cleanup  unreachable }",
    );
    let before = llvm_text(&module);
    module.function_mut("f").unwrap().repair_ssa().unwrap();
    assert_eq!(llvm_text(&module), before);

    let mut function = module.function_mut("f").unwrap();
    let blocks: Vec<Block> = function.blocks().collect();
    erase_terminator(&mut function, blocks[4]);
    function.at_end(blocks[4]).br(blocks[2]);
    assert_contains(&module.verify().unwrap_err().message, "does not dominate");
    module.function_mut("f").unwrap().repair_ssa().unwrap();
    let text = llvm_text(&module);
    assert_contains(&text, "phi i32 [ %x, %0 ], [ poison, %other ]");
    assert_eq!(text.matches("phi").count(), 1);
}

#[test]
fn every_value_can_live_on_the_stack() {
    for language in [Language::C, Language::Cpp] {
        let text = runs_the_same(language, "-O2 -g", |module| {
            for mut function in module.functions_mut() {
                let body = function.body();
                let arguments = body.blocks().flat_map(|block| body.arguments(block));
                let is_computed = |&op: &Op| !body[op].kind.has(Traits::CONSTANT);
                let results = body.ops().filter(is_computed).flat_map(|op| body.results(op));
                let values = arguments.chain(results).copied().filter(|&value| body[value].ty != Type::METADATA);
                for value in values.collect::<Vec<_>>() {
                    function.demote_to_stack(value).unwrap();
                }
            }
        });
        assert!(!text.contains(" = phi ") && text.matches(" = alloca ").count() > 50);
    }
}

/// Gives each function a new body: the copy of a copy of its old one, first in a new function and then inlined.
fn copy_there_and_back(module: &mut Module) {
    let is_plain = |it: &Function<'_>| {
        let is_variadic = matches!(it.ctx[it.ty()], llbridge::ir::TypeKind::Function { variadic: true, .. });
        !it.is_declaration() && !is_variadic && it.ops().all(|op| op.kind() != LlvmOp::BlockTag)
    };
    for own in module.functions().filter(is_plain).map(|it| it.reference()).collect::<Vec<_>>() {
        let mut map = ValueMap::default();
        let spare =
            module.add_function(format!("{}.spare", module.ctx.symbol_name(own.symbol)), own.ty).unwrap().symbol();
        let start = module.copy_body(own.symbol, spare, &mut map).unwrap();
        let mut function = module.function_mut(spare).unwrap();
        let (entry, params) = (function.blocks().next().unwrap(), function.params().to_vec());
        function.header().set_linkage(Linkage::Internal);
        function.at_end(entry).br((start, &params));

        let mut function = module.function_mut(own.symbol).unwrap();
        let mut map =
            ValueMap { values: params.into_iter().zip(function.params().to_vec()).collect(), ..ValueMap::default() };
        let entry = function.blocks().next().unwrap();
        function.blocks().skip(1).for_each(|block| function.erase_block(block));
        function.ops().for_each(|op| function.erase(op));
        let start = module.copy_body(spare, own.symbol, &mut map).unwrap();
        module.function_mut(own.symbol).unwrap().at_end(entry).br(start);
    }
}

#[test]
fn copied_bodies_run_with_valid_debug_info() {
    for &language in Language::READABLE {
        let text = runs_the_same(language, "-O2 -g", copy_there_and_back);
        assert_contains(&text, ".spare\", scope: ");
        assert_contains(&text, "distinct !DILocation(line: 0");
    }
}

const LOOP: &str = r#"
    declare void @llvm.experimental.noalias.scope.decl(metadata)
    define void @f(ptr %p, i32 %n) !dbg !4 {
    entry: br label %head
    head: %i = phi i32 [ 0, %entry ], [ %next, %head ]
      call void @llvm.experimental.noalias.scope.decl(metadata !10)
      store i32 %i, ptr %p, !alias.scope !10, !noalias !13
      %next = add i32 %i, 1, !dbg !5
      %more = icmp ult i32 %next, %n
      br i1 %more, label %head, label %done, !llvm.loop !6
    done: ret void }
    !llvm.dbg.cu = !{!1}  !llvm.module.flags = !{!0}  !0 = !{i32 2, !"Debug Info Version", i32 3}
    !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
    !2 = !DIFile(filename: "f.c", directory: "/src")  !3 = !DISubroutineType(types: !{null})
    !4 = distinct !DISubprogram(name: "f", file: !2, type: !3, unit: !1, spFlags: DISPFlagDefinition)
    !5 = !DILocation(line: 3, scope: !4)  !6 = distinct !{!6, !5, !7}  !7 = !{!"llvm.loop.unroll.disable"}
    !10 = !{!11}  !11 = !{!"declared", !12}  !12 = !{!"domain"}  !13 = !{!14}  !14 = distinct !{!14, !12}"#;

/// How many different nodes `text` attaches as `!kind`.
fn attached(text: &str, kind: &str) -> usize {
    let pattern = Regex::new(&format!(r"!{kind} !\d+")).unwrap();
    BTreeSet::from_iter(pattern.find_iter(text).map(|found| found.as_str())).len()
}

#[test]
fn a_copied_loop_has_its_own_id_and_scopes() {
    let mut module = parse(LOOP);
    let function = module.function("f").unwrap();
    let (head, params) = (function.blocks().nth(1).unwrap(), function.params().to_vec());
    let position = function.ops().find_map(|op| op.position()).unwrap();
    assert_eq!((position.path(), position.line), ("/src/f.c".into(), 3));
    module.copy_blocks("f", &[head], "f", &mut ValueMap::default()).unwrap();
    let text = llvm_text(&module);
    assert_eq!(["llvm.loop", "alias.scope", "noalias"].map(|kind| attached(&text, kind)), [2, 2, 1]);

    // A function with code and no debug info takes the loop without any.
    let mut other = module.add_function("g", module.function("f").unwrap().ty()).unwrap();
    let (exit, own) = (other.add_block(""), other.params().to_vec());
    other.at_end(exit).ret(&[]);
    let mut map = ValueMap::default();
    assert_contains(&module.copy_blocks("f", &[head], "g", &mut map).unwrap_err().message, "nor in the map");
    map.values.extend(params.into_iter().zip(own));
    map.blocks.insert(module.function("f").unwrap().blocks().nth(2).unwrap(), exit);
    let copy = module.copy_blocks("f", &[head], "g", &mut map).unwrap()[0];
    let mut other = module.function_mut("g").unwrap();
    let (entry, zero) = (other.blocks().next().unwrap(), other.int(Type::I32, 0));
    other.at_end(entry).br((copy, &[zero]));
    let text = llvm_text(&module);
    assert_eq!(["llvm.loop", "alias.scope", "noalias"].map(|kind| attached(&text, kind)), [3, 3, 2]);
    assert_eq!(text.matches("add i32 %i, 1\n").count(), 1);
}

#[test]
fn signatures_change_with_their_callers() {
    for (language, flags) in [(Language::C, "-O0 -g"), (Language::Cpp, "-O0 -g")] {
        runs_the_same(language, flags, |module| {
            let abort = module.declare_function("abort", module.ctx.function_type(Type::VOID, &[], false)).unwrap();
            // An `sret` parameter must stay among the first two.
            let is_chosen = |it: &Function<'_>| {
                !it.is_declaration() && it.name() != "main" && !it.to_string().contains("llvm.sret")
            };
            let mut changed = 0;
            for symbol in module.functions().filter(is_chosen).map(|it| it.symbol).take(60).collect::<Vec<_>>() {
                module.global_mut(symbol).unwrap().set_linkage(Linkage::Internal).set_comdat(None);
                let mut signature = Signature::of(module.function(symbol).unwrap());
                signature.params.push(Parameter::New(Type::I16));
                signature.params.reverse();
                match module.change_signature(symbol, &signature, |caller, _| vec![caller.int(Type::I16, 77)]) {
                    Ok(_) => changed += 1,
                    Err(error) => {
                        assert_contains(&error.message, "its address is taken");
                        continue;
                    }
                }
                // Each makes sure of its new argument.
                let mut function = module.function_mut(symbol).unwrap();
                let (entry, wrong) = (function.blocks().next().unwrap(), function.add_block(""));
                let end = function.body().last_op(entry).unwrap();
                let rest = function.split_block(end).unwrap();
                let (given, expected) = (function.params()[0], function.int(Type::I16, 77));
                erase_terminator(&mut function, entry);
                let is_right = function.at_end(entry).icmp(given, expected, IntPredicate::Eq);
                function.cond_br(is_right, rest, wrong);
                function.at_end(wrong).call(abort, &[]);
                function.unreachable();
            }
            assert!(changed > 1, "only {changed} signatures changed");
        });
    }
}

#[test]
fn a_signature_changes_only_where_all_calls_are_known() {
    let source = "@table = global [1 x ptr] [ptr @listed]
        define internal i32 @plain(i32 returned %x, ptr nonnull %dead, ...) { ret i32 %x }
        define void @listed() { ret void }
        define void @passed() { ret void }
        define linkonce_odr void @inline() { ret void }
        define i32 @tail() { %r = musttail call i32 @used()  ret i32 %r }
        define i32 @used() { ret i32 1 }
        define i32 @caller() {
          call noundef i32 (i32, ptr, ...) @plain(i32 1, ptr nonnull @passed, i8 signext 3) [\"deopt\"(i8 4)]
          %r = call i32 @tail()
          ret i32 %r }";
    let (mut module, nothing) = (parse(source), Signature { params: Vec::new(), result: Type::VOID });
    let before = module.to_text();
    for (name, why) in [
        ("listed", "address is taken"),
        ("passed", "address is taken"),
        ("inline", "the linker may choose"),
        ("used", "musttail"),
        ("tail", "musttail"),
        ("plain", "still uses its parameter #0"),
    ] {
        assert_contains(&module.change_signature(name, &nothing, |_, _| Vec::new()).unwrap_err().message, why);
    }
    assert_eq!(module.to_text(), before);
    let signature = Signature { params: vec![Parameter::Old(0)], result: Type::VOID };
    assert_eq!(module.change_signature("plain", &signature, |_, _| Vec::new()).unwrap().len(), 1);
    let text = llvm_text(&module);
    assert_contains(&text, "void @plain(i32 %x, ...) {\n  ret void");
    assert_contains(&text, "call void (i32, ...) @plain(i32 1, i8 signext 3) [ \"deopt\"(i8 4) ]");
}

//! Module flags, loop metadata, memory effects and debug info as Rust values, through LLVM and back.

use llbridge::ir::debug_info::{CompileUnit, DiLocalScope, DiNode, DiScope, DiSubprogram, DiType};
use llbridge::ir::llvm::{
    CgProfileEntry, FlagBehavior, FlagValue, LlvmOp, LoopAnnotation, LoopItem, LoopOptions, LoopProperty, LoopValue,
    MemoryEffects, MemoryLocation, ModRef, ModuleFlag, ProfileFormat, ProfileSummary,
};
use llbridge::ir::metadata::dwarf::{DwEncoding, DwLanguage};
use llbridge::ir::{Md, NodeKind, OpRef};
use llbridge::{Format, Module};
use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};

fn through_llvm(module: &Module) -> Module {
    llbridge::read_bytes(llbridge::write_bytes(module, Format::Bc).unwrap(), Format::Bc).unwrap()
}

fn ll(module: &Module) -> String {
    String::from_utf8(llbridge::write_bytes(module, Format::Ll).unwrap()).unwrap()
}

fn all_ops(module: &Module) -> impl Iterator<Item = OpRef<'_>> {
    module.ops().filter_map(OpRef::inner).flat_map(|body| body.ops().map(|op| body.op(&module.ctx, op)))
}

fn loop_ids(module: &Module) -> Vec<Md> {
    all_ops(module).filter_map(|op| op.attrs().node(LoopAnnotation::KEY)).collect()
}

fn members(record: DiType<'_>) -> Vec<String> {
    let describe = |member: llbridge::ir::debug_info::DiMember<'_>| {
        let (name, offset) = (member.name().unwrap_or_default(), member.offset_in_bits().unwrap());
        format!("{name}: {} @{offset}+{}", member.ty().unwrap(), member.size_in_bits().unwrap())
    };
    record.members().map(describe).collect()
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs the memory locations of LLVM 22")]
fn a_hand_written_module_comes_back_with_equal_values() {
    let written = llbridge::read(in_checkout("tests/cases/attributes/all-four.mlir")).unwrap();
    let module = through_llvm(&written);
    let (ctx, function) = (&module.ctx, module.ops().find(|op| op.kind() == LlvmOp::Func).unwrap());

    for key in ["PIC Level", "target-abi", ProfileSummary::KEY] {
        assert_eq!(module.flag(key).unwrap(), written.flag(key).unwrap());
    }
    assert_eq!(module.cg_profile(), [CgProfileEntry { from: function.symbol(), to: None, count: 7 }]);
    let summary = module.profile_summary().unwrap();
    assert_eq!(
        (summary.partial_profile_ratio, summary.min_count_at(1), summary.min_count_at(1_000_000)),
        (Some(0.5), Some(90), None)
    );
    assert_eq!((summary.hot_threshold(), summary.is_hot(9), summary.is_cold(10)), (Some(10), false, true));

    use ModRef::{None as No, Read, ReadWrite, Write};
    assert_eq!(function.memory_effects(), MemoryEffects::from_list(&[No, Read, Write, ReadWrite, No, Read]));
    assert_eq!(function.memory_effects(), written.ops().next().unwrap().memory_effects());

    let id = loop_ids(&module)[0];
    assert_eq!(LoopAnnotation::from_node(ctx, id), LoopAnnotation::from_node(&written.ctx, loop_ids(&written)[0]));
    assert_eq!(Ok(LoopOptions::of(ctx, id)), "interleave_count=4,disable_unroll=true".parse());
    assert_eq!(all_ops(&module).find_map(OpRef::branch_weights), Some(vec![90, 10]));

    let signature = function.debug_subprogram().unwrap().signature().unwrap();
    assert_eq!((signature.result, signature.parameters.len(), signature.variadic), (None, 1, true));
    assert_eq!(members(signature.parameters[0]), ["x: int @0+32", "y: int @32+32"]);
    let variable = all_ops(&module).find_map(OpRef::debug_variable).unwrap();
    assert_eq!((variable.parameter(), variable.ty()), (Some(1), Some(signature.parameters[0])));
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs the memory locations of LLVM 22")]
fn memory_effects_are_a_lattice_with_llvms_locations() {
    use {MemoryLocation::*, ModRef::*};
    assert_eq!(MemoryEffects::from_list(&[]), Some(MemoryEffects::READ_WRITE));
    assert!(MemoryEffects::from_list(&[Read, Write]).is_none());
    let (a, b) = (MemoryEffects::from_list(&[Read, Write, None]).unwrap(), MemoryEffects::NONE.with(Argument, Read));
    assert_eq!(
        (a.get(Errno), (a | b).get(Argument), a & b, b.only_reads()),
        (Read, ReadWrite, MemoryEffects::NONE, true)
    );
    let names = [
        (Argument, "argmem"),
        (Inaccessible, "inaccessiblemem"),
        (Errno, "errnomem"),
        (Target0, "target_mem0"),
        (Target1, "target_mem1"),
    ];
    for (location, name) in names {
        let module = llbridge::read_bytes(format!("declare void @f() memory({name}: write)"), Format::Ll).unwrap();
        assert_eq!(module.ops().next().unwrap().memory_effects(), Some(MemoryEffects::NONE.with(location, Write)));
    }
}

#[test]
fn editing_loop_options_keeps_everything_else() {
    let source = r#"define void @f() {
          br label %a
        a:
          br label %a, !llvm.loop !0
        }
        !0 = distinct !{!0, !{!"vendor.hint"}, !{!"llvm.licm.disable", i1 true}, !{!"llvm.loop.interleave.count", i64 2},
          !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.mustprogress"}}"#;
    let module = llbridge::read_bytes(source, Format::Ll).unwrap();
    let (ctx, id) = (&module.ctx, loop_ids(&module)[0]);
    let options = LoopOptions::of(ctx, id);
    assert_eq!(options.to_string(), "disable_unroll = true, disable_licm = true, interleave_count = 2");
    assert_eq!((options.disable_pipeline(), options.pipeline_initiation_interval()), (None, None));
    assert_eq!(LoopOptions::edit(ctx, Some(id), |options| options.disable_pipeline(None)), Some(id));
    assert_eq!(LoopOptions::edit(ctx, None, |options| options.disable_licm(None)), None);

    let edited = LoopOptions::edit(ctx, Some(id), |options| {
        options.disable_unroll(None).interleave_count(Some(8)).disable_pipeline(Some(false))
    });
    let [before, after] = [id, edited.unwrap()].map(|id| LoopAnnotation::from_node(ctx, id).unwrap().items);
    let count = LoopItem::Property(LoopProperty::InterleaveCount, LoopValue::Int(8));
    assert_eq!(after, [before[0].clone(), before[1].clone(), count, before[4].clone()]);
}

#[test]
fn what_clang_and_the_loop_passes_emit_is_all_typed() {
    let scratch = Scratch::new();
    scratch.write(
        "loops.c",
        r#"void f(int *a, int *b, int n) {
          for (int i = 0; i < n; i++) a[i] += b[i];
          _Pragma("clang loop vectorize(enable) unroll_count(4) distribute(enable)") for (int i = 0; i < n; i++) a[i] *= 3;
          _Pragma("clang loop vectorize(assume_safety) interleave_count(2) pipeline(disable)") for (int i = 0; i < n; i++) b[i] = a[i];
        }"#,
    );
    for flags in ["-O2", "-O2 -Xclang -disable-llvm-passes"] {
        let text = scratch.run(&format!("clang -g -w {flags} -c -emit-llvm loops.c && llbridge import loops.bc"));
        assert_contains(&text, "#llvm.loop_annotation<startLoc = ");
        assert_contains(&text, "#llvm.access_group");
        assert!(!text.contains("\"llvm.loop."), "{text}");
    }
}

#[test]
fn flags_and_counts_are_built_edited_and_removed() {
    let mut module = llbridge::read_bytes("define void @f() { ret void }", Format::Ll).unwrap();
    let mut summary = ProfileSummary::new(ProfileFormat::ContextSensitiveInstr);
    summary.total_count = u64::MAX;
    summary.set_cut_off(999_999, 1, u32::MAX).set_cut_off(990_000, 7, 2).set_cut_off(990_000, 8, 2);
    module.set_profile_summary(summary.clone());
    for (key, value) in [("a", 1), ("b", 2), ("c", 3), ("a", 4)] {
        module.set_flag(ModuleFlag::new(FlagBehavior::Max, key, value));
    }
    assert!(module.remove_flag("b") && !module.remove_flag("b"));
    let function = module.ops().next().unwrap().id;
    module.global_mut(module.op(function).symbol().unwrap()).unwrap().set_entry_count(Some(12));

    let module = through_llvm(&llbridge::read_bytes(module.to_text(), Format::Mlir).unwrap());
    let values: Vec<FlagValue> = module.flags().map(|flag| flag.value).collect();
    assert_eq!(values, [summary.into(), 4.into(), 3.into()]);
    assert_eq!(module.profile_summary().unwrap().hot_threshold(), Some(8));
    assert_eq!(module.functions().next().unwrap().entry_count(), Some(12));
}

#[test]
fn debug_info_of_compiled_c_is_read_and_edited() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O0 -g", "sample.bc");
    let mut module = llbridge::read(scratch.path("sample.bc")).unwrap();
    let types = module.debug_types();
    let record =
        |name: &str| *types.iter().find(|ty| ty.is_record() && ty.name().is_some_and(|own| own == name)).unwrap();
    let shape = [
        "tag: char @0+8",
        "width: double @64+64",
        "kind: kind @128+32",
        ": (anonymous union) @160+32",
        "next: shape * @192+64",
    ];
    assert_eq!(members(record("shape")), shape);
    assert_eq!(members(record("flags")), ["low: unsigned int @0+3", "high: unsigned int @3+5"]);
    assert_eq!(record("shape").position().unwrap().to_string(), "sample.c:9");
    let globals = module.compile_units().flat_map(|unit| unit.globals()).map(|global| global.ty().unwrap().to_string());
    let globals: Vec<String> = globals.collect();
    let has = |ty: &str| globals.iter().any(|global| global == ty);
    assert!(has("unsigned char[10000]") && has("volatile int"), "{globals:?}");
    // From clang 23, a function's static variable is retained by its subprogram and not by the unit.
    assert_eq!(has("void * const[2]"), !cfg!(llvm_since = "23"));

    let block =
        module.debug_nodes::<DiLocalScope<'_>>().into_iter().find(|scope| scope.kind() == NodeKind::LexicalBlock);
    let (block, node): (_, DiNode<'_>) = (block.unwrap(), block.unwrap().into());
    assert!(block.subprogram().unwrap().is_definition() && DiScope::try_from(node).is_ok());
    assert_eq!(
        DiSubprogram::try_from(block).unwrap_err().to_string(),
        "a '#llvm.di_lexical_block' is not a DiSubprogram"
    );
    assert!(DiType::try_from(node).is_err() && record("shape").cast::<DiLocalScope<'_>>().is_none());

    let (member, before) = (record("shape").members().next().unwrap().id(), ll(&module));
    module.ctx.edit_node(member, |draft| draft.set("name", "label")).unwrap();
    assert_eq!(ll(&module), before.replace("name: \"tag\"", "name: \"label\""));
    assert!(module.ctx.edit_node(member, |draft| draft.set("line", "one")).is_err());
}

#[test]
fn debug_info_built_from_nothing_reaches_the_object_file() {
    let source = "@origin = global {i32, ptr} zeroinitializer define void @f() { ret void }";
    let mut module = llbridge::read_bytes(source, Format::Ll).unwrap();
    let unit = module.add_compile_unit(&CompileUnit::new(DwLanguage::C11, "list.c", "/src"));
    let int = unit.basic_type(&module.ctx, "int", 32, DwEncoding::SIGNED);
    let list = unit.struct_type(&module.ctx, "list", 1, 128);
    let next = unit.pointer_type(&module.ctx, Some(list), 64);
    unit.set_members(&mut module.ctx, list, &[("value", 2, int, 0), ("next", 3, next, 64)]);
    let row = unit.typedef(&module.ctx, "row", 5, unit.array_type(&module.ctx, int, 3));
    unit.retain_types(&mut module.ctx, &[row]);
    let origin = unit.global_variable(&mut module.ctx, "origin", 6, list);
    let function = unit.subprogram(&module.ctx, "f", 7, unit.subroutine_type(&module.ctx, None, &[], false));
    let location = unit.location(unit.lexical_block(&module.ctx, function, 7, 10), 8, 3);
    module.global_mut("origin").unwrap().set_metadata("dbg", &[origin]);
    let mut code = module.function_mut("f").unwrap();
    code.set_subprogram(function);
    code.walk(|code, op| code.body_mut()[op].location = location);
    drop(code);

    let scratch = Scratch::new();
    llbridge::write(&module, scratch.path("list.bc")).unwrap();
    let dump = scratch
        .run("llc -O0 -filetype=obj list.bc && llvm-dwarfdump --verify --quiet list.o && llvm-dwarfdump -a list.o");
    for part in ["(\"origin\")", "\"list *\")", "\"int[3]\")", "(\"/src/list.c\")", "      8      3 "] {
        assert_contains(&dump, part);
    }
}

#[test]
fn empty_declared_and_cyclic_types() {
    let source = r#"!types = !{!0, !1, !2}
        !0 = !DICompositeType(tag: DW_TAG_structure_type, name: "empty")
        !1 = !DICompositeType(tag: DW_TAG_structure_type, name: "declared", flags: DIFlagFwdDecl)
        !2 = distinct !DIDerivedType(tag: DW_TAG_const_type, baseType: !2)"#;
    let module = llbridge::read_bytes(source, Format::Ll).unwrap();
    let types = module.debug_types();
    assert_eq!(types.iter().map(|ty| ty.size_in_bits()).collect::<Vec<_>>(), [Some(0), None, None]);
    assert!(types[2].to_string().ends_with("const ..."));
}

/// The table has templates, each followed by texts to put in place of its `$` and, after ` => `,
/// part of the error that each must give.
#[test]
fn bad_attributes_are_errors() {
    let table = std::fs::read_to_string(in_checkout("tests/cases/attributes/errors.txt")).unwrap();
    let mut template = "";
    for line in table.lines().filter(|line| !line.is_empty()) {
        match line.split_once(" => ") {
            None => template = line,
            Some((text, expected)) => {
                let error = llbridge::read_bytes(template.replace('$', text.trim()), Format::Mlir).expect_err(line);
                assert_contains(error.to_string().lines().next().unwrap(), expected);
            }
        }
    }
}

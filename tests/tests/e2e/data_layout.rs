//! Data layouts against LLVM's and MLIR's own answers, under the layouts of real targets.

use std::sync::LazyLock;

use fastrand::Rng;
use llbridge::inkwell::context::Context as LlvmContext;
use llbridge::inkwell::targets::TargetData;
use llbridge::inkwell::types::AnyTypeEnum;
use llbridge::ir::dlti::{DataLayout, Key, Spec, SpecKind, key};
use llbridge::ir::{Context, FloatKind, Source, StructName, Type, TypeKind, text};
use llbridge::{Format, Module};
use llbridge_tests::Scratch;

const TRIPLES: &str = "x86_64-linux-gnu i386-linux-gnu i686-windows-msvc aarch64-linux-gnu arm64-apple-macos \
    armv7-linux-gnueabihf riscv32 riscv64 powerpc64-linux-gnu powerpc-ibm-aix s390x-linux-gnu mips-linux-gnu wasm32 \
    avr msp430 amdgcn-amd-amdhsa nvptx64 hexagon sparc";
/// Tokens that no target above has.
const UNUSUAL: &str =
    "p:24:8:32:16-pe1(far):48:16-pu3:64:64-i8:8:32-i24:64-i256:16-f24:32-f80:16:64-v96:32-a:32:128-A0-s0:64";

static LAYOUTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let script = format!("for triple in {TRIPLES}; do clang -cc1 -triple $triple -emit-llvm -xc /dev/null -o -; done");
    let modules = Scratch::new().run(&script);
    let layouts = modules.lines().filter_map(|line| line.strip_prefix("target datalayout = "));
    let layouts: Vec<String> = layouts.map(|layout| layout.trim_matches('"').into()).collect();
    assert_eq!(layouts.len(), TRIPLES.split_whitespace().count());
    let unusual = cfg!(llvm_since = "22").then_some(UNUSUAL);
    let of_23 = cfg!(llvm_since = "23").then_some("ve-v64:32-po1:32:32");
    layouts.into_iter().chain([Some(""), unusual, of_23].into_iter().flatten().map(String::from)).collect()
});

fn random_scalar(ctx: &Context, rng: &mut Rng) -> Type {
    use FloatKind::*;
    match rng.u8(..4) {
        0 => ctx.int_type(1 << rng.u32(..9)),
        1 => ctx.int_type(rng.u32(1..300)),
        2 => ctx.ty(TypeKind::Float(rng.choice([F16, BF16, F32, F64, F80, F128, PpcF128]).unwrap())),
        _ => ctx.ptr_type(rng.choice([0, 0, 1, 3, 5, 7, 9, 10, 270]).unwrap()),
    }
}

fn random_type(ctx: &Context, rng: &mut Rng, depth: u32) -> Type {
    match rng.u8(..if depth == 0 { 3 } else { 7 }) {
        0 | 1 => random_scalar(ctx, rng),
        2 => ctx.vector_type(rng.u64(1..17), random_scalar(ctx, rng)),
        3 => ctx.array_type(rng.u64(..6), random_type(ctx, rng, depth - 1)),
        _ => {
            let fields = (0..rng.u8(..5)).map(|_| random_type(ctx, rng, depth - 1)).collect();
            ctx.ty(TypeKind::Struct { name: StructName::Literal, packed: rng.u8(..4) == 0, fields: Some(fields) })
        }
    }
}

/// The module as it is written, with its specs and nested modules.
fn parse(source: impl Into<Vec<u8>>) -> Module {
    let module = text::parse(Source::new("in.mlir", source.into()), &Default::default()).unwrap();
    module.verify().unwrap();
    module
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, as older ones lay out `i1` and target types otherwise")]
fn sizes_alignments_and_offsets_are_llvms() {
    let (scratch, mut rng) = (Context::default(), Rng::with_seed(22));
    let random = (0..400).map(|_| scratch.show_type(random_type(&scratch, &mut rng, 3)));
    let opaque =
        ["spirv.Image\"", "spirv.Padding\", 12", "dx.Padding\", 5", "dx.Texture\"", "amdgcn.named.barrier\", 0"];
    let opaque = opaque.map(|rest| format!("!llvm.struct<(i8, target<\"{rest}>)>"));
    let types = random.filter(|text| !text.ends_with("...")).chain(opaque).enumerate();
    let module = parse(types.map(|(i, ty)| format!("llvm.mlir.global external @g{i}() : {ty}\n")).collect::<String>());
    let context = LlvmContext::create();
    let exported = llbridge::export(&module, &context).unwrap();
    assert!(exported.get_globals().count() > 300);
    for text in LAYOUTS.iter() {
        let (mut ours, llvm) = (text.parse::<DataLayout>().unwrap().sizes(&module.ctx), TargetData::create(text));
        for (op, global) in module.ops().zip(exported.get_globals()) {
            let (ty, theirs) = (op.attrs().ty("global_type").unwrap(), global.get_value_type());
            let found = ours.of(ty).unwrap();
            let offsets = match theirs {
                AnyTypeEnum::StructType(record) => {
                    (0..record.count_fields()).map(|field| llvm.offset_of_element(&record, field).unwrap()).collect()
                }
                _ => Vec::new(),
            };
            let sizes = [llvm.get_bit_size(&theirs), llvm.get_store_size(&theirs), llvm.get_abi_size(&theirs)];
            let alignments = [llvm.get_abi_alignment(&theirs), llvm.get_preferred_alignment(&theirs)].map(u64::from);
            assert_eq!(
                (
                    [found.size_in_bits, found.store_size(), found.size()],
                    [found.abi_alignment, found.preferred_alignment],
                    &found.field_offsets
                ),
                (sizes, alignments, &offsets),
                "{} under {text:?}",
                module.ctx.show_type(ty)
            );
        }
    }
}

#[test]
fn scalable_unsized_and_huge_types() {
    let ctx = Context::default();
    let mut sizes = DataLayout::default().sizes(&ctx);
    let lanes = ctx.ty(TypeKind::Vector { len: 4, scalable: true, element: Type::I32 });
    let pair = sizes.of(ctx.struct_type(&[lanes, lanes])).unwrap();
    assert_eq!((pair.scalable, pair.size(), &pair.field_offsets[..]), (true, 32, &[0, 16][..]));
    for ty in [Type::VOID, ctx.struct_type(&[lanes, Type::I8]), ctx.array_type(u64::MAX, Type::I64)] {
        assert_eq!(sizes.of(ty), None);
    }
    // Written out as a tree, this type would have 2^50 leaves.
    let doubled = (0..50).fold(Type::I8, |half, _| ctx.struct_type(&[half, half]));
    assert_eq!(sizes.of(doubled).unwrap().size(), 1 << 50);
}

#[test]
fn a_spec_holds_every_token() {
    for text in LAYOUTS.iter() {
        let (layout, mut module): (DataLayout, _) = (text.parse().unwrap(), Module::new());
        module.set_spec(&layout.to_spec(&module.ctx));
        let module = parse(module.to_text());
        let spec = module.spec(SpecKind::Layout).unwrap();
        assert_eq!(DataLayout::from_spec(&module.ctx, &spec).unwrap(), layout);

        let mut unchanged = layout.clone();
        unchanged.apply(&module.ctx, &spec).unwrap();
        assert_eq!(unchanged.to_string(), *text);
    }
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs MLIR 22")]
fn specs_are_those_that_mlir_imports_and_exports() {
    let scratch = Scratch::new();
    for text in LAYOUTS.iter().step_by(4).filter(|text| *text != UNUSUAL) {
        scratch.write("in.ll", format!("target datalayout = \"{text}\""));
        let exported =
            scratch.run("mlir-translate --import-llvm in.ll -o in.mlir; mlir-translate --mlir-to-llvmir in.mlir");
        let (theirs, layout) = (parse(scratch.read("in.mlir")), text.parse::<DataLayout>().unwrap());
        let (spec, left_out) = layout.to_spec_as_mlir(&theirs.ctx);
        assert_eq!(Some(spec), theirs.spec(SpecKind::Layout), "{text}");
        assert_eq!(left_out.len(), exported.matches("unhandled data layout token").count(), "{text}");
        llbridge_tests::assert_contains(&exported, &format!("\"{}\"", theirs.data_layout().unwrap()));
    }
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, as older ones have fewer rules")]
fn strings_are_valid_when_llvm_says_so() {
    let is_valid = |layout: DataLayout| cfg!(llvm_since = "23") || !layout.needs_llvm_23();
    let tokens = "e e1 m:a m:z m:ee S0 S24 S64 A A7 A16777216 Fn0 Fi8 Fx8 n0 n8:32 ni ni:0 ni:1:2 i8:16 i32:24 i32:0 \
        ve ve8 po:64:64 pzo1:32:32 puo1:32:32 \
        i32:65536 i32:32768 i32:64:32 i+8:8 v0:8 f80:32 a8:8 a0:0:64 a:0 a:0:0 p:7:8 p:0:8 p:32:32:32:64 p:8:8:8:8:8 \
        pe:32:32 pue1:32:32 pz1:32:32 p1(x):32:32 p1():32:32 p1(A):32:32 p1(x):8:8-p2(x):8:8 s z e- e--E é";
    for token in tokens.split_whitespace() {
        let llvm = llbridge::read_bytes(format!("target datalayout = \"{token}\""), Format::Ll);
        assert_eq!(token.parse().is_ok_and(is_valid), llvm.is_ok(), "{token}");
    }
}

#[test]
fn an_edit_rewrites_only_its_token_in_the_export() {
    let source = "target datalayout = \"e-p0:32:32:32-i64:32-i64:64:64-v128:64:128-a0:0:32-n32-S64\"";
    let mut module = llbridge::read_bytes(source, Format::Ll).unwrap();
    let edit = |ctx: &Context, spec: &mut Spec| {
        assert_eq!(spec.numbers(ctx, Type::PTR), Some(vec![32; 4]));
        spec.set_numbers(ctx, Type::I64, &[32, 128]);
        spec.set(ctx, key::STACK_ALIGNMENT, None);
        spec.set(ctx, key::ALLOCA_MEMORY_SPACE, ctx.int(Type::I64, 5));
    };
    module.edit_layout_spec(edit).unwrap();
    let exported = String::from_utf8(llbridge::write_bytes(&module, Format::Ll).unwrap()).unwrap();
    llbridge_tests::assert_contains(&exported, "\"e-p0:32:32:32-i64:32:128-v128:64:128-a0:0:32-n32-A5\"");

    let before = module.data_layout();
    let error = module.edit_layout_spec(|ctx, spec| spec.set_numbers(ctx, Type::I32, &[24])).unwrap_err();
    llbridge_tests::assert_contains(error.message(), "power of two");
    assert_eq!(module.data_layout(), before);
}

#[test]
fn devices_maps_and_nested_specs() {
    let module = parse(
        r#"module attributes {
          dlti.map = #dlti.map<"cache" = #dlti.map<"line" = 64, i32 = "fast">>,
          dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<2xi64>, !llvm.ptr = dense<64> : vector<3xi64>>,
          dlti.target_system_desc_spec = #dlti.target_system_desc_spec<#dlti.target_device_desc_spec<
            #dlti.dl_entry<"dlti.device_id", 7 : ui32>, #dlti.dl_entry<"dlti.device_type", "GPU">>>} {
          module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<64> : vector<2xi64>, i8 = dense<8> : vector<2xi64>,
            !llvm.ptr = dense<[64, 32, 32]> : vector<3xi64>>} {}
          llvm.func @f() attributes {dlti.map = #dlti.map<"own" = 1>}
        }"#,
    );
    let (ctx, ops) = (&module.ctx, module.ops().collect::<Vec<_>>());
    let system = module.spec(SpecKind::System).unwrap();
    let device = system.device(ctx, 7).unwrap();
    assert_eq!(device.get(ctx, key::DEVICE_TYPE), Some(ctx.string("GPU")));
    assert_eq!((device.get(ctx, "dlti.max_vector_op_width"), system.device(ctx, 0)), (None, None));

    let line = ["cache".into(), "line".into()];
    assert_eq!(module.dlti_query(&[], &line), Some(ctx.int(Type::I64, 64)));
    assert_eq!(module.dlti_query(&[], &["cache".into(), Key::Type(Type::I32)]), Some(ctx.string("fast")));
    assert_eq!(module.dlti_query(&ops[1..], &["own".into()]), Some(ctx.int(Type::I64, 1)));
    assert_eq!(module.dlti_query(&ops[1..], &line), None);

    let inner = Spec::from_attr(ctx, ops[0].attrs().get("dlti.dl_spec").unwrap()).unwrap();
    let combined = module.spec(SpecKind::Layout).unwrap().combine(ctx, &inner).unwrap();
    assert_eq!(DataLayout::from_spec(ctx, &combined).unwrap().to_string(), "i32:64-p:64:32-i8:8");
}

//! Holds the bridge against the installed LLVM's own lists: whatever LLVM has, some module that
//! survives the round trip has too.

use std::collections::BTreeSet;
use std::fs;

use llbridge::inkwell::{self, context::Context};
use llbridge::ir::{self, text};
use llbridge_llvm_shim::{
    self as shim, Attachment, AttributeClass, AttributeData, ConstantKind, Field, GlobalData, GlobalKind,
    InstructionFlags, NodeKind, Opcode, Reader, RecordKind, TypeKind, Value, ValueKind,
};
use llbridge_tests::{Scratch, assert_contains, in_checkout, llvm_header};
use regex::Regex;

use crate::cases::LOSSLESS;

/// What is still to be looked at in a module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item<'m> {
    Type(shim::Type<'m>),
    Value(Value<'m>),
    Node(shim::Node<'m>),
}

/// The name of a kind of thing, such as `Opcode::Add`.
fn name<T: std::fmt::Debug>(kind: T) -> String {
    format!("{}::{kind:?}", std::any::type_name::<T>().rsplit("::").next().unwrap())
}

fn field_name(kind: NodeKind, field: &str) -> String {
    format!("{}::{field}", kind.name())
}

/// Adds to `found` the kind of `item`, and gives the items inside it.
fn survey<'m>(item: Item<'m>, found: &mut BTreeSet<String>) -> Vec<Item<'m>> {
    let (mut reader, mut types, mut values, mut nodes) = (Reader::default(), Vec::new(), Vec::new(), Vec::new());
    match item {
        Item::Type(ty) => {
            found.insert(name(ty.data().kind));
            types.extend(ty.data().types.get());
        }
        Item::Node(node) => {
            let data = reader.node(node);
            found.insert(data.kind.name().into());
            let set = data.kind.field_names().zip(&*data.fields);
            let set = set.filter(|(_, field)| !matches!(field, Field::Null | Field::Integer(0)));
            found.extend(set.map(|(field, _)| field_name(data.kind, field)));
            nodes.extend(reader.edges(node).iter().flatten());
        }
        Item::Value(value) => {
            found.insert(name(value.kind()));
            types.push(value.ty());
            if let Some(parts) = reader.constant(value) {
                found.insert(name(parts.kind));
                values.extend(&*parts.operands);
            }
            if let Some(data) = reader.global(value) {
                found.insert(name(data.kind));
                types.push(data.value_type);
                values.extend(value.global_operands().target);
            }
            if let Some(data) = reader.instruction(value) {
                found.insert(name(data.properties.opcode));
                found.extend(data.properties.flags.iter().map(name));
                values.extend(&*data.operands);
                nodes.extend(data.attachments.iter().map(|attachment| attachment.node).chain(data.location));
            }
            found.extend(reader.records(value).iter().map(|record| name(record.kind)));
            values.extend(reader.children(value));
        }
    }
    let types = types.into_iter().map(Item::Type);
    types.chain(values.into_iter().map(Item::Value)).chain(nodes.into_iter().map(Item::Node)).collect()
}

/// Adds to `found` the kind of everything in `module`.
fn survey_module(module: shim::Module<'_>, found: &mut BTreeSet<String>) {
    let mut reader = Reader::default();
    let mut pending: Vec<_> = reader.globals(module).iter().copied().map(Item::Value).collect();
    pending.extend(reader.named_metadata(module).iter().flat_map(|named| &*named.nodes).copied().map(Item::Node));
    let mut seen = std::collections::HashSet::new();
    while let Some(item) = pending.pop() {
        if seen.insert(item) {
            pending.extend(survey(item, found));
        }
    }
}

#[test]
fn the_lossless_cases_have_every_kind_of_thing() {
    let mut found = BTreeSet::new();
    for path in LOSSLESS {
        let context = Context::create();
        let module = shim::read(&context, &fs::read(path).unwrap(), b"case").unwrap();
        shim::scope(&module, |module, _| survey_module(module, &mut found));
    }
    let opcodes = Opcode::ALL.iter().copied().filter(|opcode| opcode.keyword().is_some());
    let mut wanted: BTreeSet<String> = opcodes.map(name).collect();
    // No module can hold a typed pointer.
    let types = TypeKind::ALL.iter().copied().filter(|&kind| kind.is_available() && kind != TypeKind::TypedPointer);
    wanted.extend(types.map(name));
    wanted.extend(ValueKind::ALL.iter().copied().map(name));
    wanted.extend(GlobalKind::ALL.iter().copied().map(name));
    wanted.extend(RecordKind::ALL.iter().copied().filter(|kind| kind.is_available()).map(name));
    wanted.extend(InstructionFlags::available().iter().map(name));
    for kind in NodeKind::all() {
        wanted.extend(kind.field_names().map(|field| field_name(kind, field)).chain([kind.name().into()]));
    }
    assert_eq!(wanted.difference(&found).collect::<Vec<_>>(), [""; 0]);
    let constants = found.iter().filter(|kind| kind.starts_with("ConstantKind::"));
    assert_eq!(constants.count(), ConstantKind::PtrAuth as usize + 1);
}

#[test]
fn every_kind_of_node_has_a_row_with_all_its_fields() {
    for kind in NodeKind::all() {
        let row = ir::NodeKind::ALL
            .iter()
            .find(|row| row.class == kind.name())
            .unwrap_or_else(|| panic!("{} has no row", kind.name()));
        let fixed = kind.field_names().filter(|&field| field != "operands" && kind.name() != "DIExpression");
        let ours: BTreeSet<_> = row.fields.iter().map(|field| field.name).collect();
        assert_eq!(fixed.filter(|field| !ours.contains(field)).collect::<Vec<_>>(), [""; 0], "{}", kind.name());
    }
}

/// How many values the class that holds a compile unit's language has, apart from its mark for the absent version.
fn parts_of_a_language(header: &str) -> usize {
    let class = Regex::new(r"(?s)class DISourceLanguageName \{(.*?)public:").unwrap();
    let member = Regex::new(r"(?m)^ +uint\d+_t \w+").unwrap();
    class.captures(header).map_or(1, |class| member.find_iter(&class[1]).count())
}

/// LLVM adds a field as a parameter with a default, so a shim that lacks it still compiles.
#[test]
fn each_kind_of_node_has_a_field_for_every_parameter_in_llvms_header() {
    let header = llvm_header("IR/DebugInfoMetadata.h");
    let constructor = Regex::new(r"(?s)DEFINE_MDNODE_GET\w*\(\s*(DI\w+|GenericDINode),\s*\((.*?)\),\s*\(").unwrap();
    let fields_for = |parameter: &str| match parameter {
        _ if parameter.contains("ChecksumInfo") => 2,
        _ if parameter.contains("DISourceLanguageName") => parts_of_a_language(&header),
        _ => 1,
    };
    // These two have no such constructor, and no named fields.
    for kind in NodeKind::all().filter(|kind| !matches!(kind.name(), "MDTuple" | "DIAssignID")) {
        let own = constructor.captures_iter(&header).filter(|found| &found[1] == kind.name());
        let longest = own.map(|found| found[2].split(',').map(fields_for).sum::<usize>()).max();
        assert_eq!(Some(kind.field_names().count()), longest, "{}", kind.name());
    }
}

/// The flag behind each of LLVM's setters that takes a `bool`, and behind each bit of a `getelementptr`.
const FLAG_WORDS: [(&str, &str); 22] = [
    ("setCleanup", "cleanup"),
    ("setElementwise", "elementwise"),
    ("setHasAllowContract", "contract"),
    ("setHasAllowReassoc", "reassoc"),
    ("setHasAllowReciprocal", "arcp"),
    ("setHasApproxFunc", "afn"),
    ("setHasNoInfs", "ninf"),
    ("setHasNoNaNs", "nnan"),
    ("setHasNoSignedWrap", "nsw"),
    ("setHasNoSignedZeros", "nsz"),
    ("setHasNoUnsignedWrap", "nuw"),
    ("setIsDisjoint", "disjoint"),
    ("setIsExact", "exact"),
    ("setIsInBounds", "inbounds"),
    ("setNonNeg", "nneg"),
    ("setSameSign", "samesign"),
    ("setSwiftError", "swifterror"),
    ("setUsedWithInAlloca", "inalloca"),
    ("setVolatile", "volatile"),
    ("setWeak", "weak"),
    ("NUSWFlag", "nusw"),
    ("NUWFlag", "nuw"),
];

#[test]
fn our_instruction_flags_are_those_in_llvms_headers() {
    let headers = ["Instruction", "InstrTypes", "Instructions", "Operator", "GEPNoWrapFlags"];
    let text = headers.map(|name| llvm_header(&format!("IR/{name}.h"))).concat();
    let mut theirs = InstructionFlags::empty();
    for found in Regex::new(r"void (set\w+)\(bool|(\w+Flag) = \(1 <<").unwrap().captures_iter(&text) {
        let (_, [name]) = found.extract();
        // These are all the fast-math flags at once, a call's tail kind, and `setIsInBounds` again.
        if !matches!(name, "setFast" | "setTailCall" | "InBoundsFlag") {
            let row = FLAG_WORDS.iter().find(|row| row.0 == name);
            theirs |= InstructionFlags::from_word(row.unwrap_or_else(|| panic!("no flag stands for {name}")).1);
        }
    }
    assert_eq!(InstructionFlags::available(), theirs);
}

/// Takes a module through text without LLVM's verifier, which allows few things in any one place.
fn assert_survives_unverified(module: &inkwell::module::Module) {
    let mut printed = Vec::new();
    text::print(&llbridge_import::import(module).unwrap(), text::PrintOptions::default(), &mut printed).unwrap();
    let parsed = text::parse(ir::Source::new("m.mlir", printed), &text::ParseOptions::default()).unwrap();
    let context = Context::create();
    let exported = llbridge_export::export_unverified(&parsed, &context, llbridge_export::Purpose::Bitcode).unwrap();
    assert!(exported.warnings.is_empty());
    let (before, after) = (module.to_string(), exported.module.to_string());
    assert!(before == after, "{}", similar::TextDiff::from_lines(&before, &after).unified_diff());
}

/// A module with `declare void @f(i64)`, and a node in its named metadata.
fn template(context: &Context) -> inkwell::module::Module<'_> {
    shim::read(context, b"declare void @f(i64)\n!named = !{!0}\n!0 = !{i64 1}", b"").unwrap()
}

#[test]
fn every_attribute_survives_in_every_place() {
    let context = Context::create();
    let owner = template(&context);
    shim::scope(&owner, |module, _| add_every_attribute(module));
    assert_survives_unverified(&owner);
}

fn add_every_attribute(module: shim::Module<'_>) {
    let mut reader = Reader::default();
    let signature = reader.globals(module)[0].function_type().unwrap();
    let ty = signature.data().types[1];
    let bounds = [&[1], &[2]].map(|words| shim::Bits::new(64, words).unwrap());
    for (name, class) in shim::attribute_kinds() {
        let bounds = if matches!(class, AttributeClass::Range | AttributeClass::Ranges) { &bounds[..] } else { &[] };
        let own = AttributeData {
            name: name.as_bytes().into(),
            class,
            integer: 1,
            ty: Some(ty),
            bounds: bounds.into(),
            ..AttributeData::default()
        };
        let namesake = AttributeData { class: AttributeClass::String, ..own };
        let (set, none) = (module.attribute_set(&[own, namesake]).expect(name), shim::AttributeSet::default());
        for (kind, value_type, attributes) in [
            (GlobalKind::Function, signature, module.attribute_list(set, set, &[set])),
            (GlobalKind::Variable, ty, module.attribute_list(set, none, &[])),
        ] {
            module.add_global(&GlobalData { attributes, ..GlobalData::new(kind, value_type) }).unwrap();
        }
    }
}

#[test]
fn every_kind_of_attachment_survives() {
    let context = Context::create();
    let owner = template(&context);
    shim::scope(&owner, |module, _| {
        let mut reader = Reader::default();
        let (function, node) = (reader.globals(module)[0], reader.named_metadata(module)[0].nodes[0]);
        for kind in 0..reader.attachment_kinds(module).len() as u32 {
            function.attach_to_global(Attachment { kind, node }).unwrap();
        }
    });
    assert_survives_unverified(&owner);
}

#[test]
fn random_modules_survive() {
    let output = Scratch::new().run(
        "for seed in $(seq 24); do llvm-stress --seed=$seed --size=150 -o $seed.ll; done
         llbridge roundtrip .",
    );
    assert_contains(&output, "24 passed, 0 failed");
}

#[test]
fn older_and_wrapped_bitcode_survive() {
    let scratch = Scratch::new();
    scratch.write("old.bc", fs::read(in_checkout("tests/sources/llvm-14.bc")).unwrap());
    scratch.write("apple.ll", "target triple = \"arm64-apple-macosx14.0.0\"\n@g = global i8 1\n");
    let output = scratch.run(
        r"llvm-as apple.ll -o wrapped.bc
          for name in old wrapped; do
            llbridge import $name.bc | llbridge export -o $name.out.bc
            llvm-dis <$name.bc >before; llvm-dis <$name.out.bc | diff before -
          done
          llvm-dis <old.out.bc",
    );
    assert_contains(&output, "#dbg_value(ptr %list");
    for wrapped in ["wrapped.bc", "wrapped.out.bc"] {
        assert!(fs::read(scratch.path(wrapped)).unwrap().starts_with(b"\xDE\xC0\x17\x0B"));
    }
}

//! Holds the layout of each struct that crosses to C++ against that of its twin in `cpp/layout.cpp`.

use std::mem::offset_of;

use crate::ffi::{Nothing, Sink, with_message};
use crate::*;

type OrError = crate::ffi::OrError<Nothing>;

fn size_of_field<S, F>(_: fn(&S) -> &F) -> usize {
    size_of::<F>()
}

/// A line for each struct: its name, size and alignment, then the offset and size of each field.
macro_rules! layouts {
    ($($name:ident: $($field:ident)*;)*) => {
        vec![$({
            let fields = [$((offset_of!($name, $field), size_of_field(|all: &$name| &all.$field))),*];
            line::<$name>(stringify!($name), &fields)
        }),*]
    };
}

fn line<S>(name: &str, fields: &[(usize, usize)]) -> String {
    let fields: String = fields.iter().map(|(offset, size)| format!(" {offset}+{size}")).collect();
    format!("{name} {} {}{fields}", size_of::<S>(), align_of::<S>())
}

/// `offset_of!` does not reach into an enum.
fn line_of_field() -> String {
    let field = Field::String(Bytes::default());
    let Field::String(text) = &field else { unreachable!() };
    let offset = std::ptr::from_ref(text).addr() - std::ptr::from_ref(&field).addr();
    line::<Field>("Field", &[(0, 1), (offset, size_of_val(text))])
}

#[test]
fn rust_and_cpp_lay_out_each_struct_alike() {
    let mut ours = layouts! {
        Bytes: data len;
        Bits: words width;
        OrError: object error;
        Sink: state write;
        Attachment: kind node;
        AttributeData: name class integer ty bounds string;
        ConstantParts: kind opcode predicate flags ty source_type words data operands in_range mask;
        InlineAsmData: signature text constraints side_effects align_stack intel can_unwind;
        GlobalOperands: target personality prefix prologue;
        GlobalData: kind linkage visibility dll_storage thread_local unnamed_addr code_model sanitizers dso_local
            is_constant externally_initialized has_collector calling_convention address_space alignment
            preferred_alignment value_type comdat attributes name section partition collector;
        ComdatData: handle name selection;
        Bundle: tag len;
        Properties: opcode variant ordering failure_ordering sync_scope calling_convention flags alignment
            element_type attributes;
        InstructionData: properties ty name location operands blocks indices bundles attachments has_records;
        Lto: summary hash;
        BitcodeEntry: lto is_thin is_split;
        BitcodeExtent: length modules;
        NodeData: kind distinct fields;
        LocationData: scope inlined_at atom_group line column atom_rank implicit distinct;
        RecordData: kind location variable expression assign_id address_expression value address;
        Header: identifier source_filename target_triple data_layout;
        Assembly: text target_cpu target_features;
        NamedMetadata: name nodes;
        RemarkData: pass name function file args line column kind;
        TypeData: kind packed variadic identified opaque size name types integers;
        UseOrder: used owner order has_constant_users;
        Stored: module lto use_order;
    };
    ours.push(line_of_field());
    let ((), theirs) = with_message(|sink| llbridge_layouts(sink));
    assert_eq!(ours, theirs.lines().collect::<Vec<_>>());
}

unsafe extern "C" {
    safe fn llbridge_layouts(out: &Sink);
}

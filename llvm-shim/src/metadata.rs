//! Metadata nodes as flat arrays of fields, and debug records.

use crate::constants::Value;
use crate::ffi::{
    Bits, Bytes, Invalid, Nothing, OrError, Reader, Scratch, Slice, answer, answer_if, handle, list, numbered,
};
use crate::module::Module;

handle! {
    /// A metadata node.
    Node
}

impl Node<'_> {
    /// A number that no other node has. It is close to those of the nodes that were made just before.
    pub fn number(self) -> usize {
        // A node takes at least this many bytes.
        self.0.addr().get() / 16
    }
}

handle! {
    /// A `DIArgList`: the values that a debug expression computes with.
    ArgList
}

/// One field of a node, or any other piece of metadata.
#[derive(Clone, Copy, Default)]
#[repr(C, u8)]
pub enum Field<'a> {
    /// Absent. Where a number is needed, zero.
    #[default]
    Null,
    /// A number, sign-extended if the field is signed. So is a size, offset, bound or
    /// enumerator of 64 bits.
    Integer(u64),
    /// A string.
    String(Bytes<'a>),
    /// An enumerator or a fixed-point scale that does not have 64 bits.
    Wide(Bits<'a>),
    /// Another node.
    Node(Node<'a>),
    /// A value. In a node, it is a constant.
    Value(Value<'a>),
    /// A list of values. Never in a node.
    ArgList(ArgList<'a>),
}

/// A kind of node: the tuple, or one of the debug-info classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct NodeKind(u8);

impl NodeKind {
    /// Every kind of node that LLVM has.
    pub fn all() -> impl Iterator<Item = NodeKind> {
        (0..u8::MAX).map(NodeKind).filter(|kind| !kind.name().is_empty())
    }

    fn describe(self) -> [&'static str; 2] {
        let (mut name, mut fields) = Default::default();
        llbridge_node_kind(self, &mut name, &mut fields);
        [name, fields].map(|text| str::from_utf8(text.get()).unwrap_or_default())
    }

    /// LLVM's name for the class, such as `MDTuple` or `DISubprogram`.
    pub fn name(self) -> &'static str {
        self.describe()[0]
    }

    /// The names of the fields, in order. In an `MDTuple`, `DIExpression` or `GenericDINode`, the
    /// last name stands for any number of fields.
    pub fn field_names(self) -> impl Iterator<Item = &'static str> {
        self.describe()[1].split_whitespace()
    }

    /// The kind whose class is called `class`, and the place in it of each of the fields `names`
    /// that this LLVM has.
    pub fn find<'a>(class: &str, names: impl Iterator<Item = &'a str>) -> Option<(NodeKind, Vec<Option<usize>>)> {
        let kind = Self::all().find(|kind| kind.name() == class)?;
        let places = names.map(|name| kind.field_names().position(|field| field == name));
        Some((kind, places.collect()))
    }

    /// A small number that no other kind has.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// All there is to a node.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct NodeData<'a, 'm> {
    /// The kind of node.
    pub kind: NodeKind,
    /// Whether the node has an identity, rather than being uniqued by its fields.
    pub distinct: bool,
    /// The fields, in the order of [`NodeKind::field_names`].
    pub fields: Slice<'a, Field<'m>>,
}

/// The fields of a `DILocation`. Nearly every instruction has its own, so they have a quick way.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LocationData<'m> {
    /// The subprogram or lexical block.
    pub scope: Node<'m>,
    /// The location of the call that this was inlined at.
    pub inlined_at: Option<Node<'m>>,
    /// The source atom.
    pub atom_group: u64,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u16,
    /// The rank within the atom.
    pub atom_rank: u8,
    /// Whether the compiler made the code up.
    pub implicit: bool,
    /// Whether the node has an identity.
    pub distinct: bool,
}

/// A node attached to an instruction or a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Attachment<'m> {
    /// An index into [`Reader::attachment_kinds`].
    pub kind: u32,
    /// The node.
    pub node: Node<'m>,
}

impl Attachment<'_> {
    /// Whether the kind is one of LLVM's own, which has the same number in every context.
    pub fn has_fixed_kind(self) -> bool {
        self.kind < llbridge_fixed_attachment_kinds()
    }
}

numbered! {
    /// The kinds of debug record.
    RecordKind { Declare, Value, Assign, DeclareValue, Label }
}

impl RecordKind {
    /// Whether this LLVM has such records.
    pub fn is_available(self) -> bool {
        llbridge_has_record_kind(self)
    }
}

/// All there is to a debug record. Fields that its kind does not have are absent.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RecordData<'m> {
    /// The kind of record.
    pub kind: RecordKind,
    /// Its `DILocation`.
    pub location: Option<Node<'m>>,
    /// The variable, or the label.
    pub variable: Option<Node<'m>>,
    /// The expression over the value.
    pub expression: Option<Node<'m>>,
    /// An assignment's `DIAssignID`.
    pub assign_id: Option<Node<'m>>,
    /// The expression over an assignment's address.
    pub address_expression: Option<Node<'m>>,
    /// The value, a list of them, or an empty tuple for none.
    pub value: Field<'m>,
    /// An assignment's address.
    pub address: Field<'m>,
}

impl<'m> Node<'m> {
    /// Describes the node, if it is a well-formed `DILocation`.
    pub fn location(self) -> Option<LocationData<'m>> {
        // SAFETY: C++ fills the description if it returns true.
        unsafe { answer_if(|data| llbridge_location_data(self, data)) }
    }

    /// Makes the edge at `index` of [`Reader::edges`] lead to `to`, if it leads to `from`. This
    /// closes cycles. A uniqued node turns distinct if it comes to equal another or to contain
    /// itself.
    pub fn redirect_edge(self, index: usize, from: Node<'m>, to: Node<'m>) {
        llbridge_redirect_edge(self, index, from, to);
    }
}

impl<'m> Value<'m> {
    /// The metadata inside a value of kind [`Metadata`](crate::ValueKind::Metadata).
    pub fn wrapped_metadata(self) -> Field<'m> {
        // SAFETY: C++ always answers.
        unsafe { answer(|field| llbridge_wrapped_metadata(self, field)) }
    }

    /// Puts a debug record before this instruction, after those that are there.
    pub fn insert_record(self, record: &RecordData<'m>) -> Result<(), Invalid> {
        llbridge_insert_record(self, record).done()
    }
}

impl<'m> Module<'m> {
    /// The node with this description. A distinct one is new each time.
    pub fn make_node(self, data: &NodeData<'_, 'm>) -> Result<Node<'m>, Invalid> {
        llbridge_node(self, data).get()
    }

    /// The `DILocation` with this description.
    pub fn make_location(self, data: &LocationData<'m>) -> Result<Node<'m>, Invalid> {
        llbridge_location(self, data).get()
    }

    /// The list of these values.
    pub fn arg_list(self, values: &[Value<'m>]) -> Result<ArgList<'m>, Invalid> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_arg_list(self, values.as_ptr(), values.len()) }.get()
    }

    /// Metadata as a value, to pass to an intrinsic.
    pub fn wrap_metadata(self, field: Field<'m>) -> Result<Value<'m>, Invalid> {
        llbridge_wrap_metadata(self, &field).get()
    }
}

impl Reader {
    /// Describes a node.
    pub fn node<'a, 'm: 'a>(&'a mut self, node: Node<'m>) -> NodeData<'a, 'm> {
        // SAFETY: C++ always answers, with memory of the reader or the context.
        unsafe { answer(|data| llbridge_node_data(self.scratch(), node, data)) }
    }

    /// A node's operands in LLVM's storage order, with `None` for those that are not nodes.
    pub fn edges<'a, 'm: 'a>(&'a mut self, node: Node<'m>) -> &'a [Option<Node<'m>>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|edges| unsafe { llbridge_node_edges(self.scratch(), node, edges) })
    }

    /// The values in a list.
    pub fn arg_list<'a, 'm: 'a>(&'a mut self, values: ArgList<'m>) -> &'a [Value<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_arg_list_values(self.scratch(), values, all) })
    }

    /// The debug records before an instruction.
    pub fn records<'a, 'm: 'a>(&'a mut self, instruction: Value<'m>) -> &'a [RecordData<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_records(self.scratch(), instruction, all) })
    }
}

unsafe extern "C" {
    safe fn llbridge_has_record_kind(kind: RecordKind) -> bool;
    fn llbridge_location_data(node: Node, data: *mut LocationData) -> bool;
    safe fn llbridge_location<'m>(module: Module<'m>, data: &LocationData) -> OrError<Node<'m>>;
    safe fn llbridge_fixed_attachment_kinds() -> u32;
    safe fn llbridge_node_kind(kind: NodeKind, name: &mut Bytes<'static>, fields: &mut Bytes<'static>) -> bool;
    safe fn llbridge_node<'m>(module: Module<'m>, data: &NodeData) -> OrError<Node<'m>>;
    safe fn llbridge_redirect_edge(node: Node, index: usize, from: Node, to: Node);
    safe fn llbridge_wrap_metadata<'m>(module: Module<'m>, field: &Field) -> OrError<Value<'m>>;
    safe fn llbridge_insert_record(before: Value, record: &RecordData) -> OrError<Nothing>;
    fn llbridge_node_data(scratch: Scratch, node: Node, data: *mut NodeData);
    fn llbridge_node_edges(scratch: Scratch, node: Node, edges: &mut Slice<Option<Node>>);
    fn llbridge_arg_list_values(scratch: Scratch, values: ArgList, all: &mut Slice<Value>);
    fn llbridge_arg_list<'m>(module: Module<'m>, values: *const Value, count: usize) -> OrError<ArgList<'m>>;
    fn llbridge_wrapped_metadata(value: Value, field: *mut Field);
    fn llbridge_records(scratch: Scratch, instruction: Value, all: &mut Slice<RecordData>);
}

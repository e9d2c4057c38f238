//! Where an op or block argument comes from.

use crate::metadata::field;
use crate::{Attr, AttrKind, Body, Context, EntityRef, Field, Md, Module, Node, NodeKind, Op, Str, Value};

/// The location of an op or block argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Location {
    /// None.
    #[default]
    Unknown,
    /// A uniqued `DILocation`. Nearly every op has its own, so it is stored in the op.
    Debug(DebugLoc),
    /// A `DILocation` node: one that is distinct, or does not fit [`DebugLoc`].
    Node(Md),
    /// One of MLIR's locations, an [`AttrKind::Location`]. Export has no place for it.
    Mlir(Attr),
}

/// The fields of a `DILocation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugLoc {
    /// The line, from 1; 0 for none.
    pub line: u32,
    /// The column, from 1; 0 for none.
    pub column: u16,
    /// The subprogram or lexical block.
    pub scope: Md,
    /// The `DILocation` of the call that this was inlined at.
    pub inlined_at: Option<Md>,
    /// The source atom that the op belongs to, for stepping; 0 for none.
    pub atom_group: u32,
    /// The op's rank within its atom.
    pub atom_rank: u8,
    /// Whether the compiler made the code up.
    pub implicit: bool,
}

impl DebugLoc {
    /// A plain location in `scope`.
    pub fn new(scope: Md, line: u32, column: u16) -> Self {
        Self { line, column, scope, inlined_at: None, atom_group: 0, atom_rank: 0, implicit: false }
    }

    /// The fields of a `DILocation` node. An atom group past 32 bits is left out.
    pub fn from_node(node: &Node) -> Option<Self> {
        (node.kind == NodeKind::Location).then_some(())?;
        let int = |index: usize| node.fields.get(index).and_then(Field::as_int).unwrap_or(0);
        Some(Self {
            line: int(field::LINE) as u32,
            column: int(field::COLUMN) as u16,
            scope: node.fields.get(field::SCOPE)?.as_node()?,
            inlined_at: node.fields.get(field::INLINED_AT)?.as_node(),
            atom_group: int(field::ATOM_GROUP).try_into().unwrap_or(0),
            atom_rank: int(field::ATOM_RANK) as u8,
            implicit: int(field::IMPLICIT) != 0,
        })
    }

    /// The uniqued `DILocation` node with these fields.
    pub fn to_node(self) -> Node {
        let mut node = Node::new(NodeKind::Location);
        node.fields[field::LINE] = Field::Int(self.line.into());
        node.fields[field::COLUMN] = Field::Int(self.column.into());
        node.fields[field::SCOPE] = self.scope.into();
        node.fields[field::INLINED_AT] = self.inlined_at.into();
        node.fields[field::IMPLICIT] = Field::Int(self.implicit.into());
        node.fields[field::ATOM_GROUP] = Field::Int(self.atom_group.into());
        node.fields[field::ATOM_RANK] = Field::Int(self.atom_rank.into());
        node
    }
}

impl Location {
    /// The debug location, however it is stored.
    pub fn debug(self, ctx: &Context) -> Option<DebugLoc> {
        match self {
            Self::Debug(location) => Some(location),
            Self::Node(md) => DebugLoc::from_node(&ctx[md]),
            Self::Unknown | Self::Mlir(_) => None,
        }
    }

    /// The place that this location names first.
    pub fn position(self, ctx: &Context) -> Option<crate::Position> {
        let (file, line, column) = self.file_line_column(ctx)?;
        let directory =
            || ctx[ctx[self.debug(ctx)?.scope].get_or_null("file").as_node()?].get_or_null("directory").as_str();
        let directory = directory().map(|name| ctx.lossy(name).into_owned()).unwrap_or_default();
        Some(crate::Position {
            directory,
            ..crate::Position::new(&ctx.lossy(file), line as usize, column as usize, b"")
        })
    }

    /// The file, line and column that this location names first.
    pub fn file_line_column(self, ctx: &Context) -> Option<(Str, u32, u32)> {
        if let Self::Mlir(attr) = self {
            let (mut pending, mut seen) = (vec![attr], rustc_hash::FxHashSet::default());
            while let Some(attr) = pending.pop() {
                match ctx[attr].as_location().filter(|_| seen.insert(attr)) {
                    Some(&MlirLocation::File { file, line, column, .. }) => return Some((file, line, column)),
                    Some(location) => pending.extend(location.children().rev()),
                    None => {}
                }
            }
        }
        let location = self.debug(ctx)?;
        let file = ctx[location.scope].get_or_null("file").as_node()?;
        Some((ctx[file].field(0).as_str()?, location.line, location.column.into()))
    }
}

/// MLIR's kinds of location. Nested locations are attributes too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum MlirLocation {
    /// `unknown`
    Unknown,
    /// `"file":line:column`, and for a range `to line:column`.
    File { file: Str, line: u32, column: u32, end: Option<(u32, u32)> },
    /// `"name"(child)`
    Name { name: Str, child: Option<Attr> },
    /// `callsite(callee at caller)`
    CallSite { callee: Attr, caller: Attr },
    /// `fused<metadata>[children]`
    Fused { metadata: Option<Attr>, children: Box<[Attr]> },
}

impl MlirLocation {
    /// The attributes directly inside, in the order of the text.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = Attr> {
        let (first, rest): (Option<Attr>, &[Attr]) = match self {
            Self::Unknown | Self::File { .. } => (None, &[]),
            Self::Name { child, .. } => (*child, &[]),
            Self::CallSite { callee, caller } => (Some(*callee), std::slice::from_ref(caller)),
            Self::Fused { metadata, children } => (*metadata, children),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

impl Context {
    /// One of MLIR's locations as an attribute.
    pub fn location(&self, location: MlirLocation) -> Attr {
        self.attr(AttrKind::Location(location))
    }
}

impl Module {
    /// Takes the location from the module, and from every op and block argument in it.
    #[doc(hidden)]
    pub fn clear_locations(&mut self) {
        self.location = Location::Unknown;
        clear_locations(&mut self.body);
    }
}

fn clear_locations(body: &mut Body) {
    for value in (0..body.value_count()).map(Value::new) {
        body.argument_mut(value).into_iter().for_each(|argument| argument.location = Location::Unknown);
    }
    for op in (0..body.op_count()).map(Op::new) {
        body[op].location = Location::Unknown;
        body.inner_mut(op).into_iter().for_each(|inner| crate::recurse(|| clear_locations(inner)));
    }
}

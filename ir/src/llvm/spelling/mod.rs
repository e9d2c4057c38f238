//! Typed spellings of tuples: `#llvm.loop_annotation`, `#llvm.tbaa_tag`, module flags and their kin.
//!
//! A spelling is a [`Record`](crate::Record) whose leaves may be [`AttrKind::Node`]s.
//! The printer uses one wherever it reads back as exactly the same nodes.

mod aliasing;
mod reader;

pub(crate) use reader::{Reader, operand_attr};

use crate::llvm::{LoopAnnotation, LoopOptions, ModuleFlag};
use crate::{Attr, AttrKind, Context, Field, Md, Node, NodeKind};

/// What a tuple is used as, which says what spelling to try for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// An operand of `!llvm.module.flags`.
    ModuleFlag,
    /// A `!llvm.loop` attachment.
    Loop,
    /// A `!tbaa` attachment.
    TbaaTag,
    /// A TBAA type descriptor or root.
    TbaaType,
    /// A `!tbaa.struct` attachment: a plain tuple with tags in it.
    TbaaStruct,
    /// An `!alias.scope` or `!noalias` attachment: a plain tuple of scopes.
    AliasScopes,
    /// An alias scope.
    AliasScope,
    /// The domain of an alias scope.
    AliasDomain,
    /// An access group, or a plain tuple of them.
    AccessGroup,
}

impl Role {
    /// The role of a node attached under the metadata kind `kind`, such as `llvm.loop`.
    pub fn of_attachment(kind: &[u8]) -> Option<Self> {
        Some(match kind {
            b"llvm.loop" => Self::Loop,
            b"tbaa" => Self::TbaaTag,
            b"tbaa.struct" => Self::TbaaStruct,
            b"alias.scope" | b"noalias" => Self::AliasScopes,
            b"llvm.access.group" => Self::AccessGroup,
            _ => return None,
        })
    }
}

/// A tuple that has no id yet.
pub(crate) enum Tuple {
    Uniqued(Vec<Field>),
    Distinct(Vec<Field>),
    /// Distinct, with itself before these operands.
    SelfReferring(Vec<Field>),
}

type ReadTuple = fn(Reader<'_>, Attr) -> Result<Tuple, String>;

const SPELLINGS: [(&str, ReadTuple); 9] = [
    (LoopAnnotation::NAME, |reader, record| {
        let annotation = LoopAnnotation::read(reader, record)?;
        Ok(Tuple::SelfReferring(if reader.only_checks { Vec::new() } else { annotation.operands(reader.ctx) }))
    }),
    (LoopOptions::NAME, |reader, record| {
        let annotation = LoopAnnotation::from(LoopOptions::from_attr(reader.ctx, record)?);
        Ok(Tuple::SelfReferring(if reader.only_checks { Vec::new() } else { annotation.operands(reader.ctx) }))
    }),
    (ModuleFlag::NAME, |reader, record| {
        let flag = ModuleFlag::read(reader, record)?;
        Ok(Tuple::Uniqued(if reader.only_checks { Vec::new() } else { flag.operands(reader.ctx) }))
    }),
    (aliasing::TBAA_ROOT, aliasing::read_tbaa_root),
    (aliasing::TBAA_TYPE, aliasing::read_tbaa_type),
    (aliasing::TBAA_TAG, aliasing::read_tbaa_tag),
    (aliasing::DOMAIN, aliasing::read_domain),
    (aliasing::SCOPE, aliasing::read_scope),
    (aliasing::ACCESS_GROUP, aliasing::read_access_group),
];

/// Whether the record called `name`, such as `llvm.tbaa_tag`, spells a tuple.
pub fn is_spelling(name: &[u8]) -> bool {
    SPELLINGS.iter().any(|row| row.0.as_bytes() == name)
}

fn tuple_of(reader: Reader<'_>, record: Attr) -> Result<Tuple, String> {
    let row = reader.ctx[record].as_record().and_then(|record| SPELLINGS.iter().find(|row| record.name == row.0));
    row.ok_or("not a spelling of a metadata node")?.1(reader, record)
}

/// Checks a spelling whose leaves may still be records, and adds no node.
pub(crate) fn check(ctx: &Context, record: Attr) -> Result<(), String> {
    tuple_of(Reader { ctx, only_checks: true }, record).map(drop)
}

/// The tuple that `record` spells, given that its id will be `this`. Nodes that the record refers
/// to may not be filled in yet, so they are not read.
pub fn to_node(ctx: &Context, record: Attr, this: Md) -> Result<Node, String> {
    Ok(match tuple_of(Reader::new(ctx), record)? {
        Tuple::Uniqued(fields) => Node::tuple(fields),
        Tuple::Distinct(fields) => Node::tuple(fields).into_distinct(),
        Tuple::SelfReferring(rest) => Node::tuple([this.into()].into_iter().chain(rest)).into_distinct(),
    })
}

/// The typed spelling of `md` in `role`, if one reads back as exactly the same nodes.
/// `note_role` is told the roles of the nodes that `md` leads to.
pub fn from_node(ctx: &Context, md: Md, role: Role, note_role: &mut dyn FnMut(Md, Role)) -> Option<Attr> {
    let node = Some(&ctx[md]).filter(|node| node.kind == NodeKind::Tuple)?;
    let exact = |&record: &Attr| to_node(ctx, record, md).is_ok_and(|reread| same(ctx, &reread, node, record));
    match role {
        Role::ModuleFlag => {
            let flag = ModuleFlag::from_node(ctx, md)?;
            let plain = || ModuleFlag { value: node.field(2).into(), ..flag.clone() }.to_attr(ctx);
            Some(flag.to_attr(ctx)).filter(exact).or_else(|| Some(plain()).filter(exact))
        }
        Role::Loop => {
            let annotation = LoopAnnotation::from_node(ctx, md)?;
            annotation.note_roles(note_role);
            let options = LoopOptions::of(ctx, md);
            let older =
                Some(options).filter(|options| !options.is_empty() && options.to_annotation_attr(ctx).is_none());
            older
                .map(|options| options.to_attr(ctx))
                .filter(exact)
                .or_else(|| Some(annotation.to_attr(ctx)).filter(exact))
        }
        _ => aliasing::describe(ctx, md, role, false, note_role).filter(exact),
    }
}

/// The nearest spelling of `md` that MLIR 22 reads once its leaves are spelled too, and how many
/// loop properties it leaves out. Identities are `distinct[N]<>`, where `N` is the node's index.
pub fn to_mlir(ctx: &Context, md: Md, role: Role, note_role: &mut dyn FnMut(Md, Role)) -> Option<(Attr, usize)> {
    match role {
        _ if ctx[md].kind != NodeKind::Tuple => None,
        Role::ModuleFlag => Some((ModuleFlag::from_node(ctx, md)?.to_attr(ctx), 0)),
        Role::Loop => {
            let annotation = LoopAnnotation::from_node(ctx, md)?;
            annotation.note_roles(note_role);
            Some(annotation.to_mlir_attr(ctx))
        }
        _ => Some((aliasing::describe(ctx, md, role, true, note_role)?, 0)),
    }
}

/// The distinct node that `record`, the spelling of `md`, writes in place: the list of a
/// `CG Profile` flag. The spelling is only exact if nothing else refers to that node.
pub fn owned_node(ctx: &Context, md: Md, record: Attr) -> Option<Md> {
    owns_list(ctx, record).then(|| ctx[md].field(2).as_node())?
}

fn owns_list(ctx: &Context, record: Attr) -> bool {
    let flag = ctx[record].as_record().filter(|record| record.name == ModuleFlag::NAME);
    flag.and_then(|flag| flag.fields.last()).is_some_and(|value| matches!(ctx[value.1], AttrKind::Array(_)))
}

/// Whether LLVM would make the same of `reread`, which comes from `record`, as of `original`.
fn same(ctx: &Context, reread: &Node, original: &Node, record: Attr) -> bool {
    let mut may_be_distinct = owns_list(ctx, record);
    let (mut pending, mut next) = (Vec::new(), Some((reread, original)));
    // Only nodes that reading has just made can differ in id, and those form a tree.
    while let Some((left, right)) = next {
        if (left.kind, left.distinct, left.fields.len()) != (right.kind, right.distinct, right.fields.len()) {
            return false;
        }
        for (left, right) in left.fields.iter().zip(&right.fields).filter(|(left, right)| left != right) {
            match left.as_node().zip(right.as_node()) {
                Some((left, right)) if !ctx[left].distinct || std::mem::take(&mut may_be_distinct) => {
                    pending.push((&ctx[left], &ctx[right]));
                }
                _ => return false,
            }
        }
        next = pending.pop();
    }
    true
}

impl Context {
    /// The operands of `md`, if it is a tuple.
    pub fn tuple_operands(&self, md: Md) -> Option<&[Field]> {
        Some(&*self[md].fields).filter(|_| self[md].kind == NodeKind::Tuple)
    }

    /// The string that a tuple starts with, and its other operands.
    pub fn named_tuple(&self, operand: Field) -> Option<(&[u8], &[Field])> {
        let (name, rest) = self.tuple_operands(operand.as_node()?)?.split_first()?;
        Some((&self[name.as_str()?], rest))
    }

    /// A string as a metadata operand.
    pub fn string_operand(&self, bytes: impl AsRef<[u8]>) -> Field {
        Field::Str(self.str(bytes))
    }

    /// An integer of type `ty` as a metadata operand.
    pub fn int_operand(&self, ty: crate::Type, value: impl Into<crate::IBig>) -> Field {
        Field::Const(self.int(ty, value))
    }

    /// The value of an operand that is an integer constant, read as unsigned.
    pub fn unsigned_operand(&self, operand: Field) -> Option<u64> {
        let constant = &self[operand.as_const()?];
        let bits = self[constant.own_type()?].bits()?;
        Some(constant.as_u64()? & u64::MAX >> (64 - bits.clamp(1, 64)))
    }
}

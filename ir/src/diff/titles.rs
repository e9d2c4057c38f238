//! What a person calls an entity, and where the source has it.

use super::Subject;
use super::digest::Id;
use super::graph::{Entity, Graph};
use crate::llvm::{Definition, LlvmOp};
use crate::metadata::dwarf::DwTag;
use crate::{Context, Enumeration, Md, Node, NodeKind, OpRef, demangle};

/// How far a title looks for an owner with a name.
const MOST_OWNERS: usize = 16;

pub(super) fn noun(op: OpRef<'_>) -> &'static str {
    match op.cast() {
        Some(LlvmOp::Func) if op.inner().is_none() => "declaration",
        Some(LlvmOp::Func) => "function",
        Some(LlvmOp::Global) => "global",
        Some(LlvmOp::Alias) => "alias",
        Some(LlvmOp::IFunc) => "ifunc",
        Some(LlvmOp::ComdatSelector) => "comdat",
        Some(LlvmOp::NamedMetadata | LlvmOp::ModuleFlags) => "metadata",
        _ => op.kind().0.name,
    }
}

/// A name as text that is safe to print.
pub(super) fn printable(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() { text.extend(character.escape_default()) } else { text.push(character) }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

fn name_of(ctx: &Context, node: &Node) -> Option<String> {
    node.get_or_null("name").as_str().map(|name| printable(&ctx[name]))
}

/// What a programmer calls a node of this sort.
pub(super) fn noun_of_node(node: &Node) -> String {
    let tag = node.get_or_null("tag").as_int().and_then(|tag| DwTag::table().case(tag as u32));
    match (tag.map(|tag| tag.name.trim_start_matches("DW_TAG_")), node.kind) {
        (Some("structure_type"), _) => "struct".into(),
        (Some("enumeration_type"), _) => "enum".into(),
        (Some(tag @ ("class_type" | "union_type")), _) => tag.trim_end_matches("_type").into(),
        (Some(tag), _) => tag.replace('_', " "),
        (None, NodeKind::Tuple) => "node".into(),
        (None, kind) => kind.info().name.trim_start_matches("llvm.di_").replace('_', " "),
    }
}

fn position_of(ctx: &Context, node: &Node) -> Option<String> {
    let line = node.get_or_null("line").as_int().filter(|&line| line > 0)?;
    let file = node
        .get_or_null("file")
        .as_node()
        .or_else(|| ctx[node.get_or_null("scope").as_node()?].get_or_null("file").as_node())?;
    Some(format!("{}:{line}", name_of(ctx, &ctx[file])?))
}

impl Graph<'_> {
    pub(super) fn subject(&self, id: Id) -> Subject {
        match self.entity(id) {
            Entity::Module => Subject::Module,
            Entity::Top(op) => match op.cast() {
                Some(LlvmOp::Func) => Subject::Function,
                Some(LlvmOp::ComdatSelector) => Subject::Comdat,
                Some(LlvmOp::NamedMetadata | LlvmOp::ModuleFlags) => Subject::NamedMetadata,
                _ => Subject::Global,
            },
            Entity::Node(_) => Subject::Node,
            Entity::Struct(_) | Entity::Large => Subject::Type,
        }
    }

    pub(super) fn title(&self, id: Id) -> String {
        let noun = match self.entity(id) {
            Entity::Module => return "module".into(),
            Entity::Node(md) => return self.title_of_node(id, md),
            Entity::Top(op) => noun(op),
            Entity::Struct(_) | Entity::Large => "type",
        };
        match self.name(id) {
            [] => format!("unnamed {noun}"),
            name => format!("{noun} `{}`", printable(demangle(name).as_ref().map_or(name, |name| name.as_bytes()))),
        }
    }

    fn title_of_node(&self, id: Id, md: Md) -> String {
        let (ctx, node) = (self.ctx(), &self.ctx()[md]);
        if let Some(name) = name_of(ctx, node) {
            let scope = |node: &&Node| node.get_or_null("scope").as_node().map(|scope| &ctx[scope]);
            let scopes = std::iter::successors(scope(&node), scope).take(MOST_OWNERS);
            let owner = scopes.filter(|scope| scope.kind != NodeKind::File).find_map(|scope| {
                let keyword = if scope.kind == NodeKind::CompositeType { noun_of_node(scope) + " " } else { "".into() };
                Some(format!(" of `{keyword}{}`", name_of(ctx, scope)?))
            });
            return format!("{} `{name}`{}", noun_of_node(node), owner.unwrap_or_default());
        }
        let parent = self.node(self[id].parent).filter(|_| node.kind == NodeKind::Tuple);
        let field = parent.and_then(|parent| {
            let mut fields = parent.fields.iter().zip(parent.kind.info().fields);
            fields.find(|(field, _)| field.as_node() == Some(md)).map(|(_, info)| format!("`{}`", info.name))
        });
        let own = field.unwrap_or_else(|| noun_of_node(node));
        let is_known = |&id: &Id| match self.node(id) {
            Some(node) => node.kind == NodeKind::CompileUnit || name_of(ctx, node).is_some(),
            None => self.roots().contains(&id),
        };
        let owners = std::iter::successors(Some(self[id].parent), |&id| Some(self[id].parent));
        match owners.take(MOST_OWNERS).find(is_known).filter(|_| node.kind != NodeKind::CompileUnit) {
            Some(owner) => format!("{own} in {}", self.title(owner)),
            None => own,
        }
    }

    /// `file:line`
    pub(super) fn position(&self, id: Id) -> Option<String> {
        let ctx = self.ctx();
        let md = match self.entity(id) {
            Entity::Top(op) => Definition::of(op)?.metadata("dbg")?,
            Entity::Node(md) => md,
            _ => return None,
        };
        position_of(ctx, &ctx[ctx[md].get_or_null("var").as_node().unwrap_or(md)])
    }
}

//! Copying a function, with debug info and loop ids of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FunctionMut, LlvmOp, LoopAnnotation, SymbolKey, key};
use crate::walk::{self, Item};
use crate::{Attr, AttrKind, Body, Context, DebugLoc, Diagnostic, Field, Location, Md, Module, NodeKind, OpRef};

impl Module {
    /// Adds a copy of a function under `name`, outside any comdat.
    ///
    /// The copy has its own subprogram, scopes, variables and loop ids, and shares types with the
    /// original. It calls what the original calls, the original included. A function whose blocks
    /// have their address taken cannot be copied, since those addresses may be kept anywhere.
    pub fn clone_function(
        &mut self,
        key: impl SymbolKey,
        name: impl AsRef<[u8]>,
    ) -> Result<FunctionMut<'_>, Diagnostic> {
        let missing = || Diagnostic::error("the function to clone is not defined");
        let function = self.function(key).filter(|function| !function.is_declaration()).ok_or_else(missing)?;
        if function.ops().any(|op| op.kind() == LlvmOp::BlockTag) {
            return Err(function.error("cannot be cloned, since the address of one of its blocks is taken"));
        }
        let (symbol, subprogram) = (self.unused_symbol(&name)?, function.metadata("dbg"));
        let (mut body, original) = (function.body().clone(), self.body[function.id].clone());
        let own = own_nodes(self.op(function.id), subprogram);
        let copies = Copies::of(&mut self.ctx, &own);
        if let Some(copy) = subprogram.map(|subprogram| copies.node(subprogram)) {
            let name = Field::Str(self.ctx.str(name));
            self.ctx[copy].get_mut("linkageName").into_iter().for_each(|field| *field = name);
        }
        copies.apply(&self.ctx, &mut body);
        let attrs = self.ctx.with_entry(copies.attr(&self.ctx, original.attrs), key::COMDAT, None);
        let id = self.push(
            LlvmOp::Func,
            self.ctx.with_entry(attrs, key::SYM_NAME, self.ctx.symbol_attr(symbol)),
            Some(body),
        );
        (self.body[id].location, self.body[id].source) = (copies.location(original.location), original.source);
        self.function_mut(symbol).ok_or_else(missing)
    }
}

/// The nodes that `function` cannot share: its subprogram, loop ids and assignment ids, and all
/// that leads to those. The search stays out of types and units, which lead to the whole program.
fn own_nodes(function: OpRef<'_>, subprogram: Option<Md>) -> FxHashSet<Md> {
    use NodeKind::{AssignId, ImportedEntity, Label, LexicalBlock, LexicalBlockFile, LocalVariable, Tuple};
    let ctx = function.ctx;
    let mut pending = Vec::new();
    walk::op_items(function.body, function.id, &mut |item| pending.push(item));
    let (mut seen, mut users, mut roots) = (FxHashSet::default(), FxHashMap::<Md, Vec<Md>>::default(), Vec::new());
    while let Some(item) = pending.pop() {
        match item {
            Item::Attr(attr) if seen.insert(item) => {
                roots.extend(ctx.entries(attr).node(LoopAnnotation::KEY));
                item.for_each_child(ctx, |child| pending.push(child));
            }
            Item::Node(md) if seen.insert(item) => {
                let kind = ctx[md].kind;
                if Some(md) == subprogram || kind == AssignId {
                    roots.push(md);
                } else if !matches!(
                    kind,
                    Tuple
                        | NodeKind::Location
                        | LexicalBlock
                        | LexicalBlockFile
                        | LocalVariable
                        | Label
                        | ImportedEntity
                ) {
                    continue;
                }
                for child in ctx[md].children() {
                    users.entry(child).or_default().push(md);
                    pending.push(Item::Node(child));
                }
            }
            _ => {}
        }
    }
    let mut own = FxHashSet::default();
    while let Some(md) = roots.pop() {
        own.insert(md);
        roots.extend(users.remove(&md).unwrap_or_default());
    }
    own
}

/// The copy of each node that has one.
struct Copies(FxHashMap<Md, Md>);

impl Copies {
    fn of(ctx: &mut Context, nodes: &FxHashSet<Md>) -> Self {
        let this = Self(nodes.iter().map(|&md| (md, ctx.reserve_node())).collect());
        for (&original, &copy) in &this.0 {
            let mut node = ctx[original].clone();
            for field in &mut node.fields {
                *field = field.as_node().map_or(*field, |child| this.node(child).into());
            }
            ctx[copy] = node;
        }
        this
    }

    fn node(&self, md: Md) -> Md {
        self.0.get(&md).copied().unwrap_or(md)
    }

    /// Nodes stand directly in a dictionary, or in an array there.
    fn attr(&self, ctx: &Context, dict: Attr) -> Attr {
        let leaf = |attr: Attr| ctx[attr].as_node().map_or(attr, |md| ctx.node_attr(self.node(md)));
        let value = |attr: Attr| match &ctx[attr] {
            AttrKind::Array(items) if items.first().is_some_and(|&item| ctx[item].as_node().is_some()) => {
                ctx.array(items.iter().map(|&item| leaf(item)))
            }
            _ => leaf(attr),
        };
        ctx.dict(ctx.entries(dict).all().iter().map(|(key, attr)| (key.clone(), value(*attr))))
    }

    fn location(&self, location: Location) -> Location {
        match location {
            Location::Debug(at) => Location::Debug(DebugLoc {
                scope: self.node(at.scope),
                inlined_at: at.inlined_at.map(|md| self.node(md)),
                ..at
            }),
            Location::Node(md) => Location::Node(self.node(md)),
            Location::Unknown | Location::Mlir(_) => location,
        }
    }

    fn apply(&self, ctx: &Context, body: &mut Body) {
        body.for_each_annotation(|attrs, location| {
            (*attrs, *location) = (self.attr(ctx, *attrs), self.location(*location))
        });
    }
}

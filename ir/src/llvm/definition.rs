//! What functions and global variables have in common, and the views of global variables.

use std::borrow::Cow;

use super::top_level::TopLevel;
use super::{Constant, Linkage, LlvmOp, Visibility, attachment, key, key_name};
use crate::{
    Attr, Context, Diagnostic, Entries, KeyFor, Location, Md, Op, OpData, OpRef, Position, Symbol, ToAttr, Type,
};

/// A top-level op that defines a symbol: a function, global variable, alias or ifunc.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    /// The module's shared tables.
    pub ctx: &'a Context,
    /// The op in the module's body.
    pub id: Op,
    /// The symbol that it defines.
    pub symbol: Symbol,
    pub(crate) data: &'a OpData,
}

impl<'a> Definition<'a> {
    /// `op` as a definition, if it is one.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        matches!(op.cast()?, LlvmOp::Func | LlvmOp::Global | LlvmOp::Alias | LlvmOp::IFunc).then_some(())?;
        Some(Self { ctx: op.ctx, id: op.id, symbol: op.symbol()?, data: &op.body[op.id] })
    }

    /// The name as text; empty if it has none. `ctx[symbol]` has the exact bytes.
    pub fn name(self) -> Cow<'a, str> {
        self.ctx.symbol_name(self.symbol)
    }

    /// The attributes.
    pub fn attrs(self) -> Entries<'a> {
        self.ctx.entries(self.data.attrs)
    }

    /// How the linker sees it.
    pub fn linkage(self) -> Linkage {
        self.attrs().enumerated(key::LINKAGE).unwrap_or(Linkage::External)
    }

    /// Who outside a shared object sees it.
    pub fn visibility(self) -> Visibility {
        self.attrs().enumerated(key::VISIBILITY).unwrap_or(Visibility::Default)
    }

    /// Whether it has one of LLVM's attributes or a string attribute, such as `noinline`.
    pub fn has_attribute(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// The text of such an attribute's value; empty if it has none. `memory` and `vscale_range`
    /// have [keys of their own](super::attribute).
    pub fn attribute(self, name: &str) -> Option<&'a [u8]> {
        self.attrs().array(self.attribute_key())?.iter().find_map(|&item| attribute_value(self.ctx, item, name))
    }

    fn attribute_key(self) -> &'static str {
        if self.data.kind == LlvmOp::Func { key_name::PASSTHROUGH } else { key_name::TARGET_SPECIFIC_ATTRS }
    }

    /// The first node attached under LLVM's metadata `kind`.
    pub fn metadata(self, kind: &str) -> Option<Md> {
        attachment::get(self.ctx, self.data.attrs, kind)
    }

    /// The op's location.
    pub fn location(self) -> Location {
        self.data.location
    }

    /// Where it stands in the text that it was parsed from, or else what its location or debug info names.
    pub fn position(self) -> Option<Position> {
        self.data.position(self.ctx).or_else(|| declared_position(self.ctx, self.data.attrs))
    }

    /// An error that names it and its place.
    pub fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("'@{}' {message}", self.name())).at(self.position())
    }
}

/// Where the debug info in a function's or variable's dictionary says that it is declared.
pub(crate) fn declared_position(ctx: &Context, attrs: Attr) -> Option<Position> {
    let node = &ctx[attachment::get(ctx, attrs, "dbg")?];
    let node = node.get_or_null("var").as_node().map_or(node, |variable| &ctx[variable]);
    let file = ctx[node.get_or_null("file").as_node()?].get_or_null("name").as_str()?;
    Some(Position::new(&ctx.lossy(file), node.get_or_null("line").as_int()? as usize, 0, b""))
}

/// The value of `item`, if it is the attribute called `name`.
fn attribute_value<'a>(ctx: &'a Context, item: Attr, name: &str) -> Option<&'a [u8]> {
    let (key, value, _) = super::attribute::parts_of_item(ctx, item);
    (ctx[key].as_bytes()? == name.as_bytes()).then(|| ctx[value].as_bytes().unwrap_or_default())
}

/// A global variable.
#[derive(Clone, Copy)]
pub struct Global<'a>(Definition<'a>);

impl<'a> Global<'a> {
    /// `op` as a global variable, if it is one.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        Definition::of(op).filter(|_| op.kind() == LlvmOp::Global).map(Self)
    }

    /// The type of what it holds.
    pub fn ty(self) -> Type {
        self.attrs().ty(key::GLOBAL_TYPE).unwrap_or(Type::VOID)
    }

    /// Whether it is never written to.
    pub fn is_constant(self) -> bool {
        self.attrs().has(key::CONSTANT)
    }

    /// What it holds at the start; `None` for a declaration.
    pub fn initializer(self) -> Option<Constant<'a>> {
        Constant::of(self.ctx, self.attrs().get(key::VALUE)?, self.ty())
    }
}

impl<'a> std::ops::Deref for Global<'a> {
    type Target = Definition<'a>;

    fn deref(&self) -> &Definition<'a> {
        &self.0
    }
}

/// The attributes of a function, global variable, alias or ifunc, to change them.
pub struct GlobalMut<'a> {
    pub(crate) ctx: &'a Context,
    pub(super) id: Op,
    pub(super) symbol: Symbol,
    /// A copy of the op, since others may add ops to the module meanwhile.
    pub(super) data: OpData,
    /// Where each change is written to; `None` until the op is added.
    pub(super) home: Option<TopLevel<'a>>,
}

impl GlobalMut<'_> {
    /// The symbol that it defines.
    pub fn symbol(&self) -> Symbol {
        self.symbol
    }

    /// A view that reads it.
    pub fn definition(&self) -> Definition<'_> {
        Definition { ctx: self.ctx, id: self.id, symbol: self.symbol, data: &self.data }
    }

    /// Sets an attribute: `global.set(key::SECTION, ".init").set(key::CONSTANT, true)`.
    pub fn set<V: ToAttr>(&mut self, key: impl KeyFor<V>, value: V) -> &mut Self {
        let key = key.name();
        let value = self.data.kind.fit(self.ctx, key, value.to_attr(self.ctx));
        self.set_attrs(self.ctx.with_entry(self.data.attrs, key, value))
    }

    /// Removes an attribute.
    pub fn remove(&mut self, key: &str) -> &mut Self {
        self.set_attrs(self.ctx.with_entry(self.data.attrs, key, None))
    }

    /// Gives it one of LLVM's attributes or a string attribute; an empty `value` is none. A plain `uwtable`
    /// means what it does in LLVM's text: asynchronous tables.
    pub fn add_attribute(&mut self, name: &str, value: &str) -> &mut Self {
        let value = match (name, value) {
            ("uwtable", "" | "async") => "2",
            ("uwtable", "sync") => "1",
            _ => value,
        };
        let value = (!value.is_empty()).then(|| self.ctx.string(value));
        self.replace_attribute(name, Some(super::attribute::item(self.ctx, name.as_bytes(), value)))
    }

    /// Takes such an attribute away.
    pub fn remove_attribute(&mut self, name: &str) -> &mut Self {
        self.replace_attribute(name, None)
    }

    fn replace_attribute(&mut self, name: &str, new: Option<Attr>) -> &mut Self {
        let (ctx, key) = (self.ctx, self.definition().attribute_key());
        let old = ctx.entries(self.data.attrs).array(key).unwrap_or_default().iter().copied();
        let items: Vec<Attr> = old.filter(|&item| attribute_value(ctx, item, name).is_none()).chain(new).collect();
        if items.is_empty() { self.remove(key) } else { self.set(key, &items[..]) }
    }

    /// Sets the linkage, and what LLVM demands with a local one.
    pub fn set_linkage(&mut self, linkage: Linkage) -> &mut Self {
        if matches!(linkage, Linkage::Internal | Linkage::Private) {
            self.set(key::DSO_LOCAL, true).remove(key::VISIBILITY).remove(key::DLL_STORAGE);
        }
        self.set(key::LINKAGE, linkage)
    }

    /// Makes `nodes` all that is attached under LLVM's metadata `kind`.
    pub fn set_metadata(&mut self, kind: &str, nodes: &[Md]) -> &mut Self {
        self.set_attrs(attachment::set(self.ctx, self.data.attrs, kind, nodes))
    }

    /// Replaces the whole dictionary, which must keep its `sym_name`.
    pub fn set_attrs(&mut self, attrs: Attr) -> &mut Self {
        self.data.attrs = attrs;
        if let Some(home) = &self.home {
            home.set_attrs(self.id, attrs);
        }
        self
    }
}

//! Making remarks: what one is about, its arguments, and the collection that it ends up in.

use std::cell::RefCell;
use std::sync::Arc;

use super::engine::Filter;
use super::{Remark, RemarkKind};
use crate::llvm::{Definition, Function, declared_position};
use crate::{Attr, Body, Context, Location, Module, OpData, OpRef, Position, Symbol, Type, Value};

/// Collects the remarks of one piece of work, on one thread.
pub struct Remarks {
    filter: Arc<Filter>,
    category: Arc<str>,
    /// Whether each kind is wanted in `category`.
    enabled: [bool; 4],
    pub(crate) pass: Option<&'static str>,
    /// The function that remarks are about, unless they name one.
    pub(crate) function: Option<Symbol>,
    pub(crate) collected: RefCell<Vec<Remark>>,
}

macro_rules! kinds {
    ($($method:ident $kind:ident,)*) => {$(
        #[doc = concat!("Starts a [`", stringify!($kind), "`](RemarkKind::", stringify!($kind), ") remark about an op, function or module.")]
        #[inline]
        pub fn $method<'a>(&'a self, name: &str, about: impl Into<Anchor<'a>>) -> InFlightRemark<'a> {
            self.remark(RemarkKind::$kind, None, name, about)
        }
    )*};
}

impl Remarks {
    pub(super) fn new(filter: Arc<Filter>, category: &str) -> Self {
        let enabled = filter.kinds(category);
        Self { filter, category: category.into(), enabled, pass: None, function: None, collected: RefCell::default() }
    }

    /// Makes empty collections with the same settings, on any thread.
    pub(crate) fn forks(&self) -> impl Fn(Symbol) -> Self + Sync + use<> {
        let (filter, category, enabled, pass) = (self.filter.clone(), self.category.clone(), self.enabled, self.pass);
        move |function| Self {
            filter: filter.clone(),
            category: category.clone(),
            enabled,
            pass,
            function: Some(function),
            collected: RefCell::default(),
        }
    }

    /// Whether remarks of `kind` are wanted. Ask before work that only a remark needs.
    pub fn is_enabled(&self, kind: RemarkKind) -> bool {
        self.enabled[kind as usize]
    }

    kinds! {
        passed Passed,
        missed Missed,
        failure Failure,
        analysis Analysis,
    }

    /// Starts a remark of any kind, in `category` or else in this collection's own.
    #[inline]
    pub fn remark<'a>(
        &'a self,
        kind: RemarkKind,
        category: Option<&str>,
        name: &str,
        about: impl Into<Anchor<'a>>,
    ) -> InFlightRemark<'a> {
        let enabled = category.map_or(self.enabled, |category| self.filter.kinds(category))[kind as usize];
        InFlightRemark(enabled.then(|| {
            let anchor = about.into();
            let remark = Remark {
                kind,
                category: category.unwrap_or(&self.category).into(),
                pass: self.pass,
                name: name.into(),
                function: anchor.function.or(self.function).map(|symbol| anchor.ctx.symbol_name(symbol).into()),
                position: anchor.position(),
                args: Vec::new(),
            };
            Box::new((self, anchor, remark))
        }))
    }
}

/// What a remark is about: made from an [`OpRef`], a [`Function`], a [`Definition`] or a [`&Module`](Module).
#[derive(Clone, Copy)]
pub struct Anchor<'a> {
    /// The module's shared tables.
    pub ctx: &'a Context,
    /// The body that the remark's values are in.
    pub body: Option<&'a Body>,
    op: Option<&'a OpData>,
    function: Option<Symbol>,
}

impl Anchor<'_> {
    /// The place in the program's source, or else in the text that was parsed.
    fn position(self) -> Option<Position> {
        let op = self.op?;
        let declared = || declared_position(self.ctx, op.attrs);
        op.location.position(self.ctx).or_else(declared).or_else(|| op.position(self.ctx))
    }
}

impl<'a> From<&'a Module> for Anchor<'a> {
    fn from(module: &'a Module) -> Self {
        Self { ctx: &module.ctx, body: None, op: None, function: None }
    }
}

impl<'a> From<OpRef<'a>> for Anchor<'a> {
    fn from(op: OpRef<'a>) -> Self {
        let plain = Self { ctx: op.ctx, body: Some(op.body), op: Some(&op.body[op.id]), function: None };
        Function::of(op).map_or(plain, Self::from)
    }
}

impl<'a> From<Definition<'a>> for Anchor<'a> {
    fn from(definition: Definition<'a>) -> Self {
        Self { ctx: definition.ctx, body: None, op: Some(definition.data), function: None }
    }
}

impl<'a> From<Function<'a>> for Anchor<'a> {
    fn from(function: Function<'a>) -> Self {
        Self { body: Some(function.body()), function: Some(function.symbol), ..Self::from(*function) }
    }
}

/// A remark that is reported when it is dropped. One that is filtered out is an empty pointer, and
/// its methods do nothing.
pub struct InFlightRemark<'a>(Option<Box<(&'a Remarks, Anchor<'a>, Remark)>>);

impl InFlightRemark<'_> {
    #[inline]
    fn edit(mut self, edit: impl FnOnce(Anchor<'_>, &mut Remark)) -> Self {
        if let Some((_, anchor, remark)) = self.0.as_deref_mut() {
            edit(*anchor, remark);
        }
        self
    }

    /// Adds an argument: a string, number, [`Value`], [`Type`], [`Attr`] or [`Symbol`], or `format_args!`.
    #[inline]
    pub fn arg(self, key: &str, value: impl RemarkValue) -> Self {
        self.edit(|anchor, remark| remark.args.push((key.into(), value.to_text(anchor))))
    }

    /// Gives the remark the place that `location` names, if it names one.
    pub fn at(self, location: Location) -> Self {
        self.edit(|anchor, remark| remark.position = location.position(anchor.ctx).or(remark.position.take()))
    }

    /// Says which function the remark is about. In a function pass that is known already.
    pub fn in_function(self, function: Symbol) -> Self {
        self.edit(|anchor, remark| remark.function = Some(anchor.ctx.symbol_name(function).into()))
    }
}

impl Drop for InFlightRemark<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((remarks, _, remark)) = self.0.take().map(|parts| *parts) {
            remarks.collected.borrow_mut().push(remark);
        }
    }
}

/// What can be the value of a remark's argument.
pub trait RemarkValue {
    /// The text. It is asked for only if the remark is wanted.
    fn to_text(self, anchor: Anchor<'_>) -> String;
}

macro_rules! values {
    ($($($ty:ty),* => |$value:ident, $anchor:pat_param| $text:expr;)*) => {$($(
        impl RemarkValue for $ty {
            fn to_text(self, $anchor: Anchor<'_>) -> String {
                let $value = self;
                $text
            }
        }
    )*)*};
}

values! {
    &str, String, &String, std::borrow::Cow<'_, str>, std::fmt::Arguments<'_>, bool, i32, i64, u32, u64, usize, f64
        => |value, _| value.to_string();
    Type => |ty, anchor| anchor.ctx.show_type(ty);
    Attr => |attr, anchor| anchor.ctx.show_attr(attr);
    Symbol => |symbol, anchor| anchor.ctx.symbol_name(symbol).into();
    Value => |value, anchor| describe(value, anchor).unwrap_or_else(|| "a value of another body".into());
}

/// `%name : type`. A value with no name is told by its constant, its op, or its being an argument.
fn describe(value: Value, Anchor { ctx, body, .. }: Anchor<'_>) -> Option<String> {
    let body = body.filter(|body| crate::EntityRef::index(value) < body.value_count())?;
    let what = match (body[value].name, body.defining_op(value).map(|op| body.op(ctx, op))) {
        (Some(name), _) => format!("%{}", ctx.lossy(name)),
        (_, Some(op)) => match op.constant() {
            Some(constant) => return Some(ctx.show_attr(ctx.typed(constant, body[value].ty))),
            None => op.name().into(),
        },
        (None, None) => "argument".into(),
    };
    Some(format!("{what} : {}", ctx.show_type(body[value].ty)))
}

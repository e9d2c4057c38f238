//! Rust values as attributes and back, for builders and typed op views.

use crate::{Attr, AttrKind, AttrType, Context, Enumeration, Md, OpKind, Symbol, Type};

/// A Rust value that can be an op's attribute.
pub trait ToAttr {
    /// The attribute. Integers are `i64`, until an op's row asks for another type.
    fn to_attr(self, ctx: &Context) -> Attr;
}

/// A Rust value that can be read from an attribute.
pub trait FromAttr<'a>: Sized {
    /// The value; `None` if `attr` is of another kind.
    fn from_attr(ctx: &'a Context, attr: Attr) -> Option<Self>;
}

macro_rules! conversions {
    ($($ty:ty: |$ctx:pat_param, $value:ident| $to:expr, $from:expr;)*) => {$(
        #[allow(clippy::extra_unused_lifetimes, reason = "some of the rows borrow")]
        impl<'a> ToAttr for $ty {
            fn to_attr(self, $ctx: &Context) -> Attr {
                let $value = self;
                $to
            }
        }

        impl<'a> FromAttr<'a> for $ty {
            fn from_attr($ctx: &'a Context, $value: Attr) -> Option<Self> {
                $from
            }
        }
    )*};
}

fn truth_of(attr: Attr) -> Option<bool> {
    match attr {
        Attr::UNIT | Attr::TRUE => Some(true),
        Attr::FALSE => Some(false),
        _ => None,
    }
}

conversions! {
    Attr: |_, value| value, Some(value);
    bool: |_, value| value.into(), truth_of(value);
    i32: |ctx, value| ctx.int(Type::I64, value), ctx[value].as_i64()?.try_into().ok();
    i64: |ctx, value| ctx.int(Type::I64, value), ctx[value].as_i64();
    u64: |ctx, value| ctx.int(Type::I64, value), ctx[value].as_u64();
    f64: |ctx, value| ctx.float(Type::F64, value), ctx.float_value(value);
    Type: |ctx, value| ctx.type_attr(value), ctx[value].as_type();
    Symbol: |ctx, value| ctx.symbol_attr(value), ctx[value].as_symbol();
    Md: |ctx, value| ctx.node_attr(value), ctx[value].as_node();
    &'a str: |ctx, value| ctx.string(value), ctx[value].as_str();
    &'a [u8]: |ctx, value| ctx.string(value), ctx[value].as_bytes();
    &'a [Attr]: |ctx, value| ctx.array(value.iter().copied()), ctx[value].as_array();
    &'a [i64]: |ctx, value| ctx.ints(Type::I64, value.iter().copied()), ctx[value].as_ints();
}

impl<E: Enumeration> ToAttr for E {
    fn to_attr(self, ctx: &Context) -> Attr {
        ctx.enum_attr(self)
    }
}

impl<E: Enumeration> FromAttr<'_> for E {
    fn from_attr(ctx: &Context, attr: Attr) -> Option<Self> {
        ctx[attr].as_enum()
    }
}

impl<'a> crate::Entries<'a> {
    /// The value of `key` as a Rust value: `op.attrs().value::<u64>("alignment")`.
    pub fn value<T: FromAttr<'a>>(self, key: &str) -> Option<T> {
        T::from_attr(self.ctx, self.get(key)?)
    }
}

impl OpKind {
    /// `value` in the form that this kind's row asks for under `key`; `None` where that is absence.
    pub(crate) fn fit(self, ctx: &Context, key: &str, value: Attr) -> Option<Attr> {
        let Some(info) = self.attr(key) else { return Some(value) };
        match (info.ty, &ctx[value]) {
            (AttrType::Unit, kind) if kind.as_bool().is_some() => (value == Attr::TRUE).then_some(Attr::UNIT),
            (AttrType::Int(ty), AttrKind::Int { value, .. }) => Some(ctx.int(ty, value.clone())),
            (AttrType::Ints(ty), AttrKind::Ints { values, .. }) => Some(ctx.ints(ty, values.iter().copied())),
            (AttrType::Enum(_), AttrKind::Enum(case)) if case.value == 0 && !info.required => None,
            _ => Some(value),
        }
    }
}

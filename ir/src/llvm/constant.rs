//! Constants. One is an attribute read against a type, so aggregates need not repeat their types.
//!
//! | LLVM | attribute |
//! |---|---|
//! | `i32 7`, `float 1.5` | `7 : i32`, `1.5 : f32` |
//! | `null`, `zeroinitializer`, `undef`, `poison`, `none` | [`Attr::ZERO`], [`Attr::UNDEF`], [`Attr::POISON`], [`Attr::NONE`] |
//! | `b8 7` | `7 : i8`: a byte type's constants are spelled as those of the integer of its width |
//! | an array of `i8` | a string |
//! | an array or vector of numbers; a splat of one | `dense<...>`, as a tensor or vector |
//! | any other array, vector or struct | an array |
//! | a global | its symbol |
//! | a constant expression | [`AttrKind::Expr`] |
//! | `blockaddress` | `#llvm.blockaddress<function = @f, tag = <id = 0>>`, with an `llvm.blocktag` in the block |
//! | `dso_local_equivalent`, `no_cfi` | `#llvm.dso_local_equivalent<@f>`, `#llvm.no_cfi<@f>` |
//! | `ptrauth` | `#llvm.ptrauth<...>` of its operands, each with its type |

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::{LlvmOp, key, key_name};
use crate::{Attr, AttrKind, Context, Dense, OpKind, OpRef, Symbol, Type, TypeKind};

const BLOCK_ADDRESS: &str = "llvm.blockaddress";
const DSO_LOCAL_EQUIVALENT: &str = "llvm.dso_local_equivalent";
const NO_CFI: &str = "llvm.no_cfi";
const PTR_AUTH: &str = "llvm.ptrauth";

/// The ops that are their constant, with no attribute.
const PLAIN: [(LlvmOp, Attr); 4] = [
    (LlvmOp::Zero, Attr::ZERO),
    (LlvmOp::Undef, Attr::UNDEF),
    (LlvmOp::Poison, Attr::POISON),
    (LlvmOp::NoneToken, Attr::NONE),
];

/// The outermost level of a constant.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Constant<'a> {
    /// `null` or `zeroinitializer`.
    Zero,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// The token `none`.
    None,
    /// An integer, read as signed, but an `i1` as 0 or 1.
    Int(&'a IBig),
    /// The bits of a floating-point number.
    Float(u128),
    /// An array of `i8`.
    Bytes(&'a [u8]),
    /// An array or vector of numbers, which may be a splat.
    Dense(&'a Dense),
    /// The elements of an array, vector or struct, to be read against the type's.
    Aggregate(&'a [Attr]),
    /// The address of a global.
    Symbol(Symbol),
    /// An instruction's op on constants, each of which says its type, with that op's attributes.
    Expr { op: OpKind, operands: &'a [Attr], attrs: Attr },
    /// The address of the block of `function` that has the `llvm.blocktag` with this `tag`.
    BlockAddress { function: Symbol, tag: u64 },
    /// `dso_local_equivalent`
    DsoLocalEquivalent(Symbol),
    /// `no_cfi`
    NoCfi(Symbol),
    /// `ptrauth`, with operands that say their types.
    PtrAuth(Vec<Attr>),
}

impl<'a> Constant<'a> {
    /// Reads the outermost level of `attr` as a constant of type `ty`; `None` if it is not one.
    pub fn of(ctx: &'a Context, attr: Attr, ty: Type) -> Option<Self> {
        let kind = &ctx[ty];
        let is_pointer = matches!(kind, TypeKind::Ptr(_));
        let (constant, fits) = match &ctx[attr] {
            _ if attr == Attr::NONE => (Self::None, ty == Type::TOKEN),
            _ if attr == Attr::ZERO => (Self::Zero, has_values(kind)),
            _ if attr == Attr::UNDEF => (Self::Undef, has_values(kind)),
            _ if attr == Attr::POISON => (Self::Poison, has_values(kind)),
            AttrKind::Int { ty: own, value } => (
                Self::Int(value),
                *own == Some(ctx.number_type(ty)) && matches!(kind, TypeKind::Int(_) | TypeKind::Byte(_)),
            ),
            float @ AttrKind::Float { ty: own, .. } => {
                (Self::Float(float.as_float_bits()?), *own == ty && matches!(kind, TypeKind::Float(_)))
            }
            AttrKind::String(bytes) => {
                let fits = matches!(*kind, TypeKind::Array { len, element }
                    if len == bytes.len() as u64 && ctx.number_type(element) == Type::I8);
                (Self::Bytes(bytes), fits)
            }
            AttrKind::Dense(dense) => {
                let same_shape = matches!(kind, TypeKind::Array { .. } | TypeKind::Vector { .. })
                    && kind.element_count() == ctx[dense.ty].element_count()
                    && kind.element(0).map(|element| ctx.number_type(element)) == Some(dense.element_type(ctx));
                let stored = (dense.data.len() / Dense::stride(ctx, dense.element_type(ctx))) as u64;
                let listed =
                    kind.element_count() == Some(stored) && !matches!(kind, TypeKind::Vector { scalable: true, .. });
                (Self::Dense(dense), same_shape && (listed || dense.is_splat(ctx)))
            }
            AttrKind::Array(items) => {
                let listable = !matches!(kind, TypeKind::Vector { scalable: true, .. } | TypeKind::Shaped { .. });
                (Self::Aggregate(items), listable && kind.element_count() == Some(items.len() as u64))
            }
            AttrKind::Symbol(symbol) => (Self::Symbol(*symbol), is_pointer),
            AttrKind::Typed { value, ty: own } if *own == ty && ctx[*value].own_type().is_none() => {
                return Self::of(ctx, *value, ty);
            }
            AttrKind::Expr { op, operands, attrs } => {
                (Self::Expr { op: *op, operands, attrs: *attrs }, has_values(kind))
            }
            AttrKind::Record(record) => {
                let fields = ctx.entries(attr);
                let constant = match record.name.as_str() {
                    BLOCK_ADDRESS => Self::BlockAddress {
                        function: fields.symbol("function")?,
                        tag: fields.group("tag")?.u64("id")?,
                    },
                    DSO_LOCAL_EQUIVALENT => Self::DsoLocalEquivalent(fields.symbol("")?),
                    NO_CFI => Self::NoCfi(fields.symbol("")?),
                    PTR_AUTH => Self::PtrAuth(fields.list("").collect()),
                    _ => return None,
                };
                (constant, is_pointer)
            }
            _ => return None,
        };
        fits.then_some(constant)
    }

    /// The attribute for this constant of type `ty`.
    pub fn to_attr(&self, ctx: &Context, ty: Type) -> Attr {
        match *self {
            Self::Zero => Attr::ZERO,
            Self::Undef => Attr::UNDEF,
            Self::Poison => Attr::POISON,
            Self::None => Attr::NONE,
            Self::Int(value) => ctx.int(ctx.number_type(ty), value.clone()),
            Self::Float(bits) => ctx.float_from_bits(ty, bits),
            Self::Bytes(bytes) => ctx.string(bytes),
            Self::Dense(dense) => ctx.attr(AttrKind::Dense(dense.clone())),
            Self::Aggregate(items) => ctx.array(items.iter().copied()),
            Self::Symbol(symbol) => ctx.symbol_attr(symbol),
            Self::Expr { op, operands, attrs } => ctx.attr(AttrKind::Expr { op, operands: operands.into(), attrs }),
            Self::BlockAddress { function, tag } => {
                let tag = ctx.record("", [("id", ctx.number(tag))]);
                ctx.record(BLOCK_ADDRESS, [("function", ctx.symbol_attr(function)), ("tag", tag)])
            }
            Self::DsoLocalEquivalent(symbol) => ctx.record(DSO_LOCAL_EQUIVALENT, [("", ctx.symbol_attr(symbol))]),
            Self::NoCfi(symbol) => ctx.record(NO_CFI, [("", ctx.symbol_attr(symbol))]),
            Self::PtrAuth(ref operands) => ctx.record(PTR_AUTH, operands.iter().map(|&operand| ("", operand))),
        }
    }
}

/// The global that the address `constant` is in: the first that it names.
pub(crate) fn base_of(ctx: &Context, constant: Attr) -> Option<Symbol> {
    let (mut pending, mut seen) = (vec![constant], FxHashSet::default());
    while let Some(attr) = pending.pop() {
        match &ctx[attr] {
            AttrKind::Symbol(symbol) => return Some(*symbol),
            AttrKind::Typed { value, .. } => pending.push(*value),
            AttrKind::Expr { operands, .. } if seen.insert(attr) => pending.extend(operands.iter().rev()),
            AttrKind::Record(record) if record.name != BLOCK_ADDRESS => {
                pending.extend(record.fields.first().map(|field| field.1));
            }
            _ => {}
        }
    }
    None
}

fn has_values(kind: &TypeKind) -> bool {
    !matches!(kind, TypeKind::Void | TypeKind::Function { .. } | TypeKind::Label | TypeKind::Metadata)
}

impl Context {
    /// The constant `value` of type `ty`, in a form that says its type.
    pub fn typed(&self, value: Attr, ty: Type) -> Attr {
        match &self[value] {
            kind if kind.own_type() == Some(ty) => value,
            _ => self.attr(AttrKind::Typed { value, ty }),
        }
    }

    /// The reverse of [`Context::typed`]; `None` if `attr` does not say a type.
    #[doc(hidden)]
    pub fn untyped(&self, attr: Attr) -> Option<(Attr, Type)> {
        match &self[attr] {
            AttrKind::Typed { value, ty } => Some((*value, *ty)),
            AttrKind::Type(_) => None,
            kind => Some((attr, kind.own_type()?)),
        }
    }

    /// The op that brings the constant `value` into a body, and its attributes.
    pub fn constant_op(&self, value: Attr) -> (LlvmOp, Attr) {
        if let Some(&(op, _)) = PLAIN.iter().find(|row| row.1 == value) {
            return (op, Attr::EMPTY_DICT);
        }
        let (op, key, value) = match &self[value] {
            AttrKind::Symbol(_) => (LlvmOp::AddressOf, key_name::GLOBAL_NAME, value),
            AttrKind::Record(record) => match (record.name.as_str(), &*record.fields) {
                (BLOCK_ADDRESS, _) => (LlvmOp::BlockAddress, key_name::BLOCK_ADDR, value),
                (DSO_LOCAL_EQUIVALENT, [(_, function)]) => {
                    (LlvmOp::DsoLocalEquivalent, key_name::FUNCTION_NAME, *function)
                }
                _ => (LlvmOp::Constant, key_name::VALUE, value),
            },
            _ => (LlvmOp::Constant, key_name::VALUE, value),
        };
        (op, self.dict([(key, value)]))
    }
}

impl OpRef<'_> {
    /// The constant that this op brings into its body, if it is such an op. Its type is the result's.
    pub fn constant(self) -> Option<Attr> {
        match self.cast()? {
            LlvmOp::Constant => self.attrs().get(key::VALUE),
            LlvmOp::AddressOf => self.attrs().get(key::GLOBAL_NAME),
            LlvmOp::BlockAddress => self.attrs().get(key::BLOCK_ADDR),
            LlvmOp::DsoLocalEquivalent => {
                Some(self.ctx.record(DSO_LOCAL_EQUIVALENT, [("", self.attrs().get("function_name")?)]))
            }
            op => PLAIN.iter().find(|row| row.0 == op).map(|row| row.1),
        }
    }

    /// The number in `value`, if it is a constant integer or a constant vector of equal ones.
    pub fn uniform_integer(self, value: crate::Value) -> Option<u64> {
        let (ctx, constant) = (self.ctx, self.definition_of(value)?.constant()?);
        match &ctx[ctx.untyped(constant).map_or(constant, |typed| typed.0)] {
            zero if *zero == ctx[Attr::ZERO] => Some(0),
            AttrKind::Dense(dense) => {
                let first = dense.stored(ctx).next()?;
                dense.stored(ctx).all(|element| element == first).then(|| ctx[first].as_u64())?
            }
            kind => kind.as_u64(),
        }
    }

    /// The address space of a function, global, alias or ifunc.
    pub fn address_space(self) -> u32 {
        self.attrs().u64(key::ADDR_SPACE).or(self.attrs().u64(key::IFUNC_ADDR_SPACE)).unwrap_or(0) as u32
    }
}

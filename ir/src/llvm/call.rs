//! One view of every op that calls: `call`, `invoke`, `callbr`, `inline_asm` and `call_intrinsic`.
//!
//! Their operands are the callee (if it is a value), the arguments, then the bundles' operands.
//! A call goes through a value whenever its type differs from that of the function that it names.

use super::{LlvmOp, TailCallKind, key};
use crate::{OpRef, Symbol, Type, Value};

/// What a [`Call`] calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee<'a> {
    /// A function of the call's own type.
    Symbol(Symbol),
    /// Any pointer.
    Value(Value),
    /// The inline assembly in the op's `asm_string`, `constraints` and flags.
    Asm,
    /// The intrinsic with this name, which export declares.
    Intrinsic(&'a [u8]),
}

/// An operand bundle.
#[derive(Clone, Copy, Debug)]
pub struct Bundle<'a> {
    /// Its tag.
    pub tag: &'a [u8],
    /// Its operands.
    pub operands: &'a [Value],
}

macro_rules! bundle_tags {
    ($($variant:ident $text:literal,)*) => {
        /// The tags of operand bundles that LLVM gives a meaning. Any string serves as a tag too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum BundleTag {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl AsRef<[u8]> for BundleTag {
            fn as_ref(&self) -> &[u8] {
                match self {
                    $(Self::$variant => $text.as_bytes(),)*
                }
            }
        }
    };
}

bundle_tags! {
    Deopt "deopt",
    Funclet "funclet",
    GcTransition "gc-transition",
    CfGuardTarget "cfguardtarget",
    Preallocated "preallocated",
    GcLive "gc-live",
    ClangArcAttachedCall "clang.arc.attachedcall",
    PtrAuth "ptrauth",
    Kcfi "kcfi",
    ConvergenceControl "convergencectrl",
    Align "align",
    DeactivationSymbol "deactivation-symbol",
}

/// A call of any kind.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The op.
    pub op: OpRef<'a>,
    /// What it calls.
    pub callee: Callee<'a>,
    /// The arguments.
    pub args: &'a [Value],
    pub(super) bundled: &'a [Value],
}

impl<'a> Call<'a> {
    /// `op` as a call; `None` if it is no call, or has too few operands.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        use LlvmOp::{CallBr, CallIntrinsic, InlineAsm, Invoke};
        matches!(op.cast()?, LlvmOp::Call | Invoke | CallBr | InlineAsm | CallIntrinsic).then_some(())?;
        let (attrs, mut operands) = (op.attrs(), op.operands());
        let callee = if let Some(symbol) = attrs.symbol(key::CALLEE) {
            Callee::Symbol(symbol)
        } else if let Some(name) = attrs.bytes(key::INTRINSIC) {
            Callee::Intrinsic(name)
        } else if attrs.has(key::ASM_STRING) {
            Callee::Asm
        } else {
            Callee::Value(*operands.split_off_first()?)
        };
        let mut sizes = attrs.ints(key::OP_BUNDLE_SIZES).unwrap_or(&[]).iter();
        let arg_count = sizes.try_fold(operands.len(), |left, &size| left.checked_sub(size.try_into().ok()?))?;
        let (args, bundled) = operands.split_at(arg_count);
        Some(Self { op, callee, args, bundled })
    }

    /// The symbol that is called, whether the call names it or goes through its address.
    pub fn target(self) -> Option<Symbol> {
        match self.callee {
            Callee::Symbol(symbol) => Some(symbol),
            Callee::Value(pointer) => self.op.ctx[self.op.definition_of(pointer)?.constant()?].as_symbol(),
            Callee::Asm | Callee::Intrinsic(_) => None,
        }
    }

    /// The operand bundles, in order.
    pub fn bundles(self) -> impl Iterator<Item = Bundle<'a>> {
        let (attrs, mut rest) = (self.op.attrs(), self.bundled);
        let tags = attrs.array(key::OP_BUNDLE_TAGS).unwrap_or(&[]).iter();
        tags.zip(attrs.ints(key::OP_BUNDLE_SIZES).unwrap_or(&[])).filter_map(move |(&tag, &size)| {
            Some(Bundle { tag: self.op.ctx[tag].as_bytes()?, operands: rest.split_off(..size as usize)? })
        })
    }

    /// The operands of the first bundle with `tag`, a [`BundleTag`] or a string.
    pub fn bundle(self, tag: impl AsRef<[u8]>) -> Option<&'a [Value]> {
        self.bundles().find(|bundle| bundle.tag == tag.as_ref()).map(|bundle| bundle.operands)
    }

    /// The pad of the funclet that the call says it is in.
    pub fn funclet(self) -> Option<Value> {
        self.bundle(BundleTag::Funclet)?.first().copied()
    }

    /// Whether only the function's return may follow: after `musttail`, and `llvm.experimental.deoptimize`.
    pub fn must_precede_return(self) -> bool {
        self.tail_call_kind() == TailCallKind::MustTail
            || self.intrinsic().is_some_and(|name| name.starts_with(b"llvm.experimental.deoptimize."))
    }

    /// The name of the intrinsic that it calls, if it calls one.
    pub fn intrinsic(self) -> Option<&'a [u8]> {
        match self.callee {
            Callee::Symbol(symbol) => Some(&self.op.ctx[symbol]).filter(|name| name.starts_with(b"llvm.")),
            Callee::Intrinsic(name) => Some(name),
            Callee::Value(_) | Callee::Asm => None,
        }
    }

    /// The type of the call: `var_callee_type` if it is variadic, else what its operands say.
    pub fn function_type(self) -> Type {
        self.op.attrs().ty(key::VAR_CALLEE_TYPE).unwrap_or_else(|| {
            let params: smallvec::SmallVec<[Type; 8]> = self.args.iter().map(|&arg| self.op.body[arg].ty).collect();
            self.op.ctx.function_type(self.op.result_type(), &params, false)
        })
    }

    /// The tail-call marker.
    pub fn tail_call_kind(self) -> TailCallKind {
        let attrs = self.op.attrs();
        attrs
            .enumerated(key::TAIL_CALL_KIND)
            .or(attrs.enumerated(key::ASM_TAIL_CALL_KIND))
            .unwrap_or(TailCallKind::None)
    }
}

//! The call that an op of a GPU vendor's dialect stands for, and the macro for rows that name it.

use super::{NvvmOp, RocdlOp};
use crate::{AttrKind, Context, OpKind, OpRef, Type, TypeKind};

/// What an op of the NVVM or ROCDL dialect calls. The arguments are the op's operands, and then
/// the integers that its row requires.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GpuCall {
    /// The intrinsic that has the op's name after `llvm.`, with the vendor's prefix.
    Namesake,
    /// Likewise, with the type of the result after the name.
    Overloaded,
    /// The intrinsic with this name after `llvm.`. Parts in braces depend on the op:
    ///
    /// | part | stands for |
    /// |---|---|
    /// | `{key}` | the keyword in that attribute |
    /// | `{:name}` | the type of that operand |
    /// | `{key?text}` | the text, if that attribute is present and not `false` |
    /// | `{key=word?text}` | the text, if that attribute has this keyword |
    Intrinsic(&'static str),
    /// NVIDIA's barrier. It is number 0 and waits for all threads, unless operands say otherwise.
    NumberedBarrier,
    /// This intrinsic, between fences that make the workgroup's writes visible to it.
    Fenced(&'static str),
    /// This function of AMD's device library, which takes this dimension and gives an `i64`.
    Library(&'static str, i32),
}

impl GpuCall {
    /// What ops of `kind` call, if they are a GPU vendor's.
    #[inline]
    pub(crate) fn of(kind: OpKind) -> Option<Self> {
        kind.cast().map(NvvmOp::call).or_else(|| kind.cast().map(RocdlOp::call))
    }

    /// The name of the intrinsic or function that `op` calls.
    pub(crate) fn callee(self, op: OpRef<'_>) -> String {
        match self {
            Self::Namesake => format!("llvm.{}", op.kind().name.replace("rocdl.", "amdgcn.")),
            Self::Overloaded => format!("{}.{}", Self::Namesake.callee(op), mangled(op.ctx, op.result_type())),
            Self::Intrinsic(pattern) | Self::Fenced(pattern) => format!("llvm.{}", fill_in(pattern, op)),
            Self::NumberedBarrier if op.operands().len() < 2 => "llvm.nvvm.barrier.cta.sync.aligned.all".into(),
            Self::NumberedBarrier => "llvm.nvvm.barrier.cta.sync.aligned.count".into(),
            Self::Library(name, _) => name.into(),
        }
    }
}

/// A number, pointer or vector type as the names of intrinsics spell it.
fn mangled(ctx: &Context, ty: Type) -> String {
    match ctx[ty] {
        TypeKind::Ptr(space) => format!("p{space}"),
        TypeKind::Vector { len, element, .. } => format!("v{len}{}", mangled(ctx, element)),
        _ => ctx.show_type(ty).to_string(),
    }
}

fn fill_in(pattern: &str, op: OpRef<'_>) -> String {
    // Every second piece stood in braces.
    let pieces = pattern.split(['{', '}']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.to_owned() } else { part(piece, op) }).collect()
}

fn part(part: &str, op: OpRef<'_>) -> String {
    let keyword = |key: &str| match op.attrs().kind(key) {
        Some(AttrKind::Enum(keyword)) => keyword.to_string(),
        _ => String::new(),
    };
    if let Some(name) = part.strip_prefix(':') {
        let index = op.kind().operands.iter().position(|operand| operand.name == name);
        return index.map(|index| mangled(op.ctx, op.operand_type(index))).unwrap_or_default();
    }
    let Some((condition, text)) = part.split_once('?') else { return keyword(part) };
    let holds = match condition.split_once('=') {
        Some((key, word)) => keyword(key) == word,
        None => op.attrs().has(condition) && op.attrs().u64(condition) != Some(0),
    };
    if holds { text.into() } else { String::new() }
}

/// Defines a GPU vendor's dialect. A row is one of [`dialect!`](crate::dialect!) without its
/// method, and ends in `=> call`, a [`GpuCall`]. The `ids` take no operands, and may state a range.
macro_rules! gpu_dialect {
    (
        $(#[$doc:meta])* pub enum $name:ident in $prefix:literal {
            $($variant:ident $text:literal $operands:tt -> $results:ident $attrs:tt = $spec:expr => $call:expr;)*
        }
        ids { $($id:ident $id_text:literal => $id_call:expr;)* }
    ) => {
        crate::dialect! {
            $(#[$doc])*
            pub enum $name in $prefix {
                $($variant _ $text $operands -> $results $attrs = $spec;)*
                $($id _ $id_text () -> One { range?: Record("llvm.constant_range") }
                    = crate::Spec::syntax("{ range $range } attrs : :result");)*
            }
        }

        impl $name {
            pub(super) fn call(self) -> super::GpuCall {
                [$($call,)* $($id_call,)*][self as usize]
            }
        }
    };
}
pub(super) use gpu_dialect;

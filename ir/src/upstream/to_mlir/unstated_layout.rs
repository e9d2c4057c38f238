//! Addresses in a module that states no data layout.
//!
//! Such a module gets its target's layout when it is compiled. But MLIR's exporter folds a constant
//! `getelementptr` to a number of bytes at once, with LLVM's default layout, which hardly any target has.

use crate::dlti::DataLayout;
use crate::llvm::{GepIndex, key, module_key};
use crate::{Module, OpRef, Type, TypeKind};

/// How the layouts of common targets differ from the default one.
const WIDE_TARGET: &str = "i64:64-i128:128-f80:128";
const NARROW_TARGETS: [&str; 2] = ["p:32:32-i64:64", "p:32:32-f64:32:64-f80:32"];

/// The layout that the exporter folds with, and those that the module may get later.
pub(super) struct UnstatedLayout {
    default: DataLayout,
    likely: Vec<DataLayout>,
}

impl UnstatedLayout {
    /// `None` if `module`, whose layout is `layout`, states it.
    pub fn of(module: &Module, layout: &DataLayout) -> Option<Self> {
        if !layout.to_string().is_empty() {
            return None;
        }
        let triple = module.attrs().str(module_key::TARGET_TRIPLE).unwrap_or_default();
        let arch = triple.split('-').next().unwrap_or_default();
        let is_wide = arch.is_empty() || arch.contains("64") || ["amdgcn", "s390x", "sparcv9"].contains(&arch);
        let likely = if is_wide { &[WIDE_TARGET][..] } else { &NARROW_TARGETS };
        Some(Self { default: layout.clone(), likely: likely.iter().filter_map(|text| text.parse().ok()).collect() })
    }

    /// Whether folding the `llvm.getelementptr` `op` could give it the wrong offset.
    pub fn moves(&self, op: OpRef<'_>) -> bool {
        let folded = offset(op, &self.default);
        self.likely.iter().any(|layout| offset(op, layout) != folded)
    }
}

/// The bytes that the `llvm.getelementptr` `op` adds in `layout`. An index that is not a plain number counts as 1.
fn offset(op: OpRef<'_>, layout: &DataLayout) -> Option<u64> {
    let (ctx, mut sizes) = (op.ctx, layout.sizes(op.ctx));
    let (mut total, mut outer) = (0u64, None::<Type>);
    for index in op.gep_indices() {
        let number = match index {
            GepIndex::Constant(number) => i64::from(number).cast_unsigned(),
            GepIndex::Value(value) => op.uniform_integer(value).unwrap_or(1),
        };
        let (inner, step) = match outer {
            Some(outer) if matches!(ctx[outer], TypeKind::Struct { .. }) => {
                (ctx[outer].element(number)?, *sizes.of(outer)?.field_offsets.get(usize::try_from(number).ok()?)?)
            }
            _ => {
                let inner = outer.map_or(op.attrs().ty(key::ELEM_TYPE), |outer| ctx[outer].element(0))?;
                (inner, sizes.of(inner)?.size().wrapping_mul(number))
            }
        };
        total = total.wrapping_add(step);
        outer = Some(inner);
    }
    Some(total)
}

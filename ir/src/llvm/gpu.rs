//! `gpu.module`, which holds device code beside the host's, and the dialects that are known only in part.

use crate::text::syntax::CustomSyntax;
use crate::{Spec, Traits};

/// All of a `gpu.module` that follows its name. Export skips the op, so its text is kept unread,
/// and may have ops of any dialect in their custom forms.
static DEVICE_CODE: CustomSyntax = CustomSyntax {
    attrs: &[GpuOp::TEXT],
    parse: |parser, op| parser.unread_region().map(|text| op.set(GpuOp::TEXT, text)),
    print: |printer, op| {
        let text = op.attrs().get(GpuOp::TEXT).filter(|&text| matches!(op.ctx[text], crate::AttrKind::Opaque(_)))?;
        printer.space();
        printer.attr(text);
        Some(())
    },
};

crate::dialect! {
    /// The one op of the GPU dialect that stands beside host code in the LLVM dialect.
    pub enum GpuOp in "gpu" {
        Module _ "module" () -> Zero { sym_name: LocalName }
            = Spec::syntax("$sym_name @").custom(&DEVICE_CODE).with(Traits::ISOLATED.union(Traits::SYMBOL_TABLE));
    }
}

impl GpuOp {
    /// The attribute with the unread text, which only the custom form can write.
    pub(crate) const TEXT: &str = "gpu.text";
}

/// The dialects of which only some ops have rows. The others count as unregistered.
pub(crate) const PARTLY_KNOWN: [&[u8]; 3] = [b"gpu.", b"nvvm.", b"rocdl."];

/// The starts of the names of ops and attributes that MLIR's exporter takes and llbridge does not.
const ONLY_MLIR_EXPORTS: [&str; 11] =
    ["acc.", "arm_neon.", "arm_sme.", "arm_sve.", "gpu.binary", "nvvm.", "omp.", "ptr.", "rocdl.", "vcix.", "xevm."];

/// What to add to a message that refuses the op or attribute called `name`; empty if nothing helps.
#[doc(hidden)]
pub fn export_advice(name: &str) -> &'static str {
    if name == "gpu.launch_func" {
        "; `mlir-translate --mlir-to-llvmir` can export it, after `mlir-opt --gpu-module-to-binary`"
    } else if ONLY_MLIR_EXPORTS.iter().any(|start| name.starts_with(start)) {
        "; `mlir-translate --mlir-to-llvmir` can export it"
    } else {
        ""
    }
}

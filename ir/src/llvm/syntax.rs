//! The parts of the LLVM ops' syntax that the notation cannot say.
use crate::text::syntax::CustomSyntax;
pub(super) static TRACKED: CustomSyntax = CustomSyntax;
pub(super) static CALL: CustomSyntax = CustomSyntax;
pub(super) static SIGNATURE: CustomSyntax = CustomSyntax;
pub(super) static GLOBAL_TYPE: CustomSyntax = CustomSyntax;
pub(super) static CASES: CustomSyntax = CustomSyntax;
pub(super) static GEP_INDICES: CustomSyntax = CustomSyntax;
pub(super) static CLAUSES: CustomSyntax = CustomSyntax;

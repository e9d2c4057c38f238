//! Module-level assembly. An item of `llvm.module_asm` is a line, or a record of the lines for one target:
//! `#llvm.module_asm<target_cpu = "cpu", target_features = "+a", lines = ["nop"]>`.

use super::module_key::MODULE_ASM;
use crate::llvm::spelling::Reader;
use crate::{Attr, Context, Module};

const RECORD: &str = "llvm.module_asm";
const TARGET_CPU: &str = "target_cpu";
const TARGET_FEATURES: &str = "target_features";
const LINES: &str = "lines";

/// Lines of module-level assembly, and the target that they are for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModuleAsm<'a> {
    /// The lines, without their newlines.
    pub lines: Vec<&'a [u8]>,
    /// The processor; empty for the default one.
    pub target_cpu: &'a [u8],
    /// The processor's features; empty for the default ones.
    pub target_features: &'a [u8],
}

impl<'a> ModuleAsm<'a> {
    /// Whether it names a target, which LLVM can say from version 23.
    #[doc(hidden)]
    pub fn has_target(&self) -> bool {
        !self.target_cpu.is_empty() || !self.target_features.is_empty()
    }

    /// The items of `llvm.module_asm` for these lines.
    #[doc(hidden)]
    pub fn to_items(&self, ctx: &Context) -> Vec<Attr> {
        let lines = self.lines.iter().map(|&line| ctx.string(line));
        if !self.has_target() {
            return lines.collect();
        }
        let target = [(TARGET_CPU, self.target_cpu), (TARGET_FEATURES, self.target_features)];
        let target = target.into_iter().filter(|field| !field.1.is_empty()).map(|(key, text)| (key, ctx.string(text)));
        vec![ctx.record(RECORD, target.chain([(LINES, ctx.array(lines))]))]
    }

    fn from_item(ctx: &'a Context, item: Attr) -> Option<Self> {
        if let Some(line) = ctx[item].as_bytes() {
            return Some(Self { lines: vec![line], ..Self::default() });
        }
        Reader::new(ctx).fields(item, RECORD, &[TARGET_CPU, TARGET_FEATURES, LINES]).ok()?;
        let fields = ctx.entries(item);
        let text = |key| fields.get(key).map_or(Some(&b""[..]), |value| ctx[value].as_bytes());
        let lines = fields.array(LINES)?.iter().map(|&line| ctx[line].as_bytes()).collect::<Option<_>>()?;
        Some(Self { lines, target_cpu: text(TARGET_CPU)?, target_features: text(TARGET_FEATURES)? })
    }
}

impl Module {
    /// The module-level assembly, a part for each item; `None` if `llvm.module_asm` is malformed.
    pub fn assembly(&self) -> Option<Vec<ModuleAsm<'_>>> {
        let Some(list) = self.attrs().get(MODULE_ASM) else { return Some(Vec::new()) };
        self.ctx[list].as_array()?.iter().map(|&item| ModuleAsm::from_item(&self.ctx, item)).collect()
    }
}

//! Rewriting a module for another version of LLVM than the one that it came from.
//!
//! `table.rs` lists each construct that some version lacks, and what becomes of it there. What LLVM
//! upgrades by itself is left to it, after export.

mod apply;
mod attributes;
mod construct;
mod debug_info;
mod instructions;
mod intrinsics;
mod survey;
mod table;
mod target;

use std::ops::RangeInclusive;

use self::table::{Row, TABLE};
use crate::llvm::losses::{Destination, Losses};
use crate::{Diagnostic, Module, OpRef, Type, VERSION_KEY};

/// The versions of LLVM that the text is a bridge between.
pub const SUPPORTED: RangeInclusive<u32> = 19..=23;
/// The version of a module that states none: that of MLIR's dialect, and of the first text format.
pub const UNSTATED: u32 = 22;

/// What only the LLVM that a module is rewritten for can say.
pub trait Llvm: Sync {
    /// Its major version.
    fn version(&self) -> u32;
    /// What it makes of the data layout that an older LLVM had for `triple`.
    fn upgrade_layout(&self, layout: &str, triple: &str) -> String;
    /// The processors and features that it knows for `triple`; `None` if it lacks the target.
    fn target_names(&self, triple: &str) -> Option<TargetNames>;
}

/// The words that a target takes in `target-cpu` and `target-features`.
#[derive(Clone, Debug, Default)]
pub struct TargetNames {
    /// The processors.
    pub processors: Vec<String>,
    /// The features, without a sign.
    pub features: Vec<String>,
}

/// A module in the terms of one LLVM.
#[derive(Debug)]
pub struct Adapted {
    /// The module.
    pub module: Module,
    /// One warning for each kind of hint that was left out, with a count.
    pub warnings: Vec<Diagnostic>,
}

impl Module {
    /// The version of LLVM that the module came from, and whose meaning its names have.
    pub fn llvm_version(&self) -> u32 {
        self.stated_version().unwrap_or(UNSTATED)
    }

    /// Says which version of LLVM the module came from, and changes nothing else.
    pub fn set_llvm_version(&mut self, version: u32) {
        self.set_attr(VERSION_KEY, (version != UNSTATED).then(|| self.ctx.int(Type::I64, version)));
    }

    fn stated_version(&self) -> Option<u32> {
        self.attrs().u64(VERSION_KEY)?.try_into().ok()
    }
}

/// Rewrites a marked module that has passed the verifier for `llvm`, or gives `None` if that LLVM can
/// take it as it is. Intrinsics must be [calls](crate::upstream::with_intrinsics_as_calls).
/// The error names what that LLVM cannot express.
pub fn adapt(module: &Module, llvm: &dyn Llvm) -> Result<Option<Adapted>, Diagnostic> {
    adapt_with(TABLE.iter(), module, llvm)
}

/// The same for the LLVM of MLIR 22, ahead of [`to_upstream`](crate::upstream::to_upstream). That LLVM is not at
/// hand, so of its upgrades only those of lifetime markers, masked accesses and renamed intrinsics are made.
pub fn adapt_for_mlir(module: &Module) -> Result<Option<Adapted>, Diagnostic> {
    if module.llvm_version() == UNSTATED {
        return Ok(None);
    }
    adapt_with(TABLE.iter().chain(table::UPGRADES), module, &OfMlir)
}

struct OfMlir;

impl Llvm for OfMlir {
    fn version(&self) -> u32 {
        UNSTATED
    }

    fn upgrade_layout(&self, layout: &str, _: &str) -> String {
        layout.to_owned()
    }

    fn target_names(&self, _: &str) -> Option<TargetNames> {
        None
    }
}

/// Whether `name` may be an intrinsic of only some versions. Any other `llvm.` name is an intrinsic of all,
/// or a plain function to all.
pub fn is_uneven_intrinsic(name: &str) -> bool {
    let rest = name.strip_prefix("llvm.").unwrap_or_default();
    let starts_with = |base| rest.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    table::UNEVEN_INTRINSICS.split_whitespace().any(starts_with)
}

/// The error for a call of the intrinsic `name`, which the LLVM of `version` lacks or has with another signature.
pub fn refuse_intrinsic(module: &Module, name: &str, version: u32) -> Diagnostic {
    let what = format!("the intrinsic '{name}' of LLVM {}", module.llvm_version());
    let declaration = module.ctx.find_symbol(name).and_then(|symbol| module.symbol_table().get(symbol));
    destination(version).refuse_module(module, what).at(declaration.and_then(OpRef::position))
}

fn adapt_with(
    rows: impl Iterator<Item = &'static Row>,
    module: &Module,
    llvm: &dyn Llvm,
) -> Result<Option<Adapted>, Diagnostic> {
    let (from, to) = (module.llvm_version(), llvm.version());
    if module.attrs().has(VERSION_KEY) && !module.stated_version().is_some_and(|stated| SUPPORTED.contains(&stated)) {
        let (oldest, newest) = SUPPORTED.into_inner();
        return Err(module.error(format!("must have a '{VERSION_KEY}' from {oldest} to {newest}")));
    }
    let lacking: Vec<&Row> = rows.filter(|row| row.applies(from, to)).collect();
    let present = survey::present(module, &lacking, module.stated_version() == Some(to));
    let target_changes = target::Changes::of(module, llvm);
    if present.is_empty() && target_changes.is_empty() {
        return Ok(None);
    }
    let (mut module, mut losses, destination) = (module.clone(), Losses::default(), destination(to));
    for row in present {
        apply::row(row, &mut module, &destination, &mut losses)?;
    }
    target_changes.apply(&mut module, &destination, &mut losses)?;
    Ok(Some(Adapted { module, warnings: destination.warnings(losses) }))
}

fn destination(version: u32) -> Destination {
    const NAMES: [&str; 5] = ["LLVM 19", "LLVM 20", "LLVM 21", "LLVM 22", "LLVM 23"];
    let name = SUPPORTED.zip(NAMES).find(|row| row.0 == version).map_or("this LLVM", |row| row.1);
    Destination { name, release: name }
}

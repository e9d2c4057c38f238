//! Which passes run where: what the plug-in names, and what the environment says instead.

use std::env::{self, VarError};
use std::sync::LazyLock;

use llbridge::ir::pass::PassRegistry;
use llbridge::prelude::*;

/// Where in a build a pass runs. It runs there once for each module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the compiler, before any optimisation.
    Start,
    /// In the compiler, after its optimiser.
    Last,
    /// In a link with LTO, after its optimiser: on each module of a thin link, or on the one of a full link.
    Lto,
}

/// One pass of [`plugin!`](crate::plugin).
pub struct Entry {
    name: &'static str,
    place: Place,
    register: fn(PassRegistry) -> PassRegistry,
}

impl Entry {
    /// The entry that runs `P` at `place`.
    pub const fn of<P: Pass + Default>(place: Place) -> Self {
        Self { name: P::NAME, place, register: PassRegistry::with::<P> }
    }
}

/// The passes of one [`plugin!`](crate::plugin).
pub struct Listed(pub &'static [Entry]);

inventory::collect!(Listed);

fn entries() -> impl Iterator<Item = &'static Entry> {
    inventory::iter::<Listed>.into_iter().flat_map(|listed| listed.0)
}

static REGISTRY: LazyLock<PassRegistry> =
    LazyLock::new(|| entries().fold(PassRegistry::default(), |registry, entry| (entry.register)(registry)));

/// Whether `item`, which is `name` or `name{options}`, is a pass of the plug-in.
pub(crate) fn knows(item: &str) -> bool {
    REGISTRY.passes().iter().any(|pass| item.split('{').next() == Some(pass.name))
}

/// The passes of a pipeline, which need not be wrapped in `builtin.module(...)`.
pub(crate) fn of_pipeline(pipeline: &str) -> Result<PassManager, Diagnostic> {
    let is_wrapped = pipeline.trim_start().starts_with("builtin.module");
    let pipeline = if is_wrapped { pipeline.to_owned() } else { format!("builtin.module({pipeline})") };
    let mut manager = PassManager::default();
    manager.add_pipeline(&REGISTRY, &pipeline)?;
    Ok(manager)
}

/// The passes to run at `place`. A wrong setting is an error at any place, since its own may never come.
pub(crate) fn at(place: Place) -> Result<PassManager, Diagnostic> {
    let chosen = match variable("LLBRIDGE_AT")?.as_deref() {
        None => None,
        Some("start") => Some(Place::Start),
        Some("last") => Some(Place::Last),
        Some("lto") => Some(Place::Lto),
        Some(other) => return Err(Diagnostic::error(format!("LLBRIDGE_AT is '{other}', not start, last or lto"))),
    };
    let mut manager = PassManager::default();
    if let Some(pipeline) = variable("LLBRIDGE_PASSES")? {
        let blame = |error: Diagnostic| Diagnostic::error(format!("in LLBRIDGE_PASSES: {}", error.message));
        let passes = of_pipeline(&pipeline).map_err(blame)?;
        return Ok(if chosen.unwrap_or(Place::Last) == place { passes } else { manager });
    }
    for entry in entries().filter(|entry| chosen.unwrap_or(entry.place) == place) {
        manager.add_named(&REGISTRY, entry.name, "")?;
    }
    Ok(manager)
}

/// The value of an environment variable, unless it is empty.
pub(crate) fn variable(name: &str) -> Result<Option<String>, Diagnostic> {
    match env::var(name) {
        Err(VarError::NotUnicode(_)) => Err(Diagnostic::error(format!("{name} is not UTF-8"))),
        value => Ok(value.ok().filter(|value| !value.is_empty())),
    }
}

//! What one file holds: a module, or the two halves of a split LTO unit.

use llbridge_ir::Module;

/// In text, the line between the halves.
pub(crate) const SECOND_HALF: &str = "// llbridge: the second half of this split LTO unit follows";

/// What a compiler wrote for one source file. That is one module, or with `-flto=thin -fsplit-lto-unit`
/// two: a thin one, and one for full LTO that has the vtables. A linker needs both in one file.
///
/// ```no_run
/// let mut unit = llbridge::read_unit("app.o")?;
/// for module in unit.modules_mut() {
///     module.strip_debug_info();
/// }
/// llbridge::write_unit(&unit, "app.o")?;
/// # Ok::<(), llbridge::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Unit(Vec<Module>);

impl Unit {
    /// One module, or both halves.
    pub(crate) fn new(mut modules: Vec<Module>) -> Self {
        if let [thin, full] = &mut modules[..] {
            thin.share_symbols_with(full);
            full.share_symbols_with(thin);
        }
        Self(modules)
    }

    /// Whether it has two halves.
    pub fn is_split(&self) -> bool {
        self.0.len() > 1
    }

    /// The module, or the thin half and then the other.
    pub fn modules(&self) -> &[Module] {
        &self.0
    }

    /// The same, to change them.
    pub fn modules_mut(&mut self) -> &mut [Module] {
        &mut self.0
    }

    /// The same, to keep.
    pub fn into_modules(self) -> Vec<Module> {
        self.0
    }
}

impl From<Module> for Unit {
    fn from(module: Module) -> Self {
        Self(vec![module])
    }
}

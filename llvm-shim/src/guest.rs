//! A pass plug-in: the entry point that a host calls, and the host's module and diagnostics.

use std::ffi::{c_char, c_void};
use std::io::Write;
use std::mem::ManuallyDrop;

use inkwell::llvm_sys::prelude::LLVMModuleRef;

use crate::ffi::{Bytes, Slice};
use crate::{RemarkData, RemarkType};

/// Why a host calls its guest. Each place in a pipeline comes at most once for a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion<'a> {
    /// A compiler's pipeline starts.
    Start,
    /// A compiler's optimiser is done.
    Last,
    /// The optimiser of a thin or full link is done.
    Lto,
    /// The text of the pipeline has this item, which the guest [knows](Guest::knows).
    Named(&'a str),
}

/// A plug-in. A host may call it on several threads at once, and it must not panic.
pub trait Guest {
    /// Whether an item in the text of a pipeline is one of its passes.
    fn knows(item: &str) -> bool;

    /// Works on a module, and says whether it may have changed it.
    fn run(host: &mut Host<'_>, occasion: Occasion<'_>) -> bool;
}

/// The module that a host has lent, and its diagnostics.
pub struct Host<'c>(ManuallyDrop<inkwell::module::Module<'c>>);

impl<'c> Host<'c> {
    /// The module.
    pub fn module(&self) -> &inkwell::module::Module<'c> {
        &self.0
    }

    /// Reports an error, at a place in the source unless `line` is 0. A host may end the process on
    /// the spot, or go on to compile the module, which must therefore be valid.
    pub fn error(&self, message: &str, file: &str, line: u32, column: u32) {
        // SAFETY: the module is live.
        unsafe { llbridge_plugin_error(self.0.as_mut_ptr(), &bytes(message), &bytes(file), line, column) }
    }

    /// Reports a warning, at a `place` such as `a.c:1:2`, or if that is empty about the whole module.
    pub fn warn(&self, message: &str, place: &str) {
        // SAFETY: the module is live.
        unsafe { llbridge_plugin_warning(self.0.as_mut_ptr(), &bytes(message), &bytes(place)) }
    }

    /// Whether the host shows or records any remarks.
    pub fn wants_remarks(&self) -> bool {
        // SAFETY: the module is live.
        unsafe { llbridge_plugin_wants_remarks(self.0.as_mut_ptr()) }
    }

    /// Hands a remark to the host, which filters it.
    pub fn remark(&self, remark: &RemarkData<'_>) {
        let RemarkData { pass, name, function, file, args, line, column, kind } = remark;
        // SAFETY: the module is live.
        unsafe { llbridge_plugin_remark(self.0.as_mut_ptr(), *kind, pass, name, function, file, *line, *column, args) }
    }
}

fn bytes(text: &str) -> Bytes<'_> {
    text.as_bytes().into()
}

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(*mut c_void),
    #[cfg(not(any(feature = "llvm19", feature = "llvm20", feature = "llvm21")))]
    before_code_generation: Option<extern "C" fn()>,
}

impl PluginInfo {
    /// What [`export_guest`](crate::export_guest) tells a host of `G`.
    pub fn of<G: Guest>() -> Self {
        crate::io::leave_options_alone();
        let (ours, theirs) = (crate::LLVM_MAJOR, crate::llvm_version().0);
        if ours != theirs {
            let _ = writeln!(
                std::io::stderr(),
                "llbridge: this plug-in is for LLVM {ours}, but its host has LLVM {theirs}"
            );
        }
        Self {
            // No host has version 0, so one of another LLVM refuses the plug-in.
            api_version: if ours == theirs { llbridge_plugin_api_version() } else { 0 },
            name: c"llbridge".as_ptr(),
            version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
            register: register::<G>,
            #[cfg(not(any(feature = "llvm19", feature = "llvm20", feature = "llvm21")))]
            before_code_generation: None,
        }
    }
}

/// Makes a [`Guest`] the plug-in of the shared library that this is linked into.
#[macro_export]
macro_rules! export_guest {
    ($guest:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn llvmGetPassPluginInfo() -> $crate::guest::PluginInfo {
            $crate::guest::PluginInfo::of::<$guest>()
        }
    };
}

extern "C" fn register<G: Guest>(builder: *mut c_void) {
    // SAFETY: a host passes its `PassBuilder`.
    unsafe { llbridge_plugin_register(builder, knows::<G>, run::<G>) }
}

extern "C" fn knows<G: Guest>(item: &Bytes) -> bool {
    str::from_utf8(item).is_ok_and(G::knows)
}

extern "C" fn run<G: Guest>(module: LLVMModuleRef, occasion: u8, item: &Bytes) -> bool {
    let occasion = match occasion {
        0 => Occasion::Start,
        1 => Occasion::Last,
        2 => Occasion::Lto,
        _ => Occasion::Named(str::from_utf8(item).unwrap_or_default()),
    };
    // SAFETY: the host lends its module for this call, and it is not dropped here.
    G::run(&mut Host(ManuallyDrop::new(unsafe { inkwell::module::Module::new(module) })), occasion)
}

unsafe extern "C" {
    safe fn llbridge_plugin_api_version() -> u32;
    fn llbridge_plugin_register(
        builder: *mut c_void,
        knows: extern "C" fn(&Bytes) -> bool,
        run: extern "C" fn(LLVMModuleRef, u8, &Bytes) -> bool,
    );
    fn llbridge_plugin_error(module: LLVMModuleRef, message: &Bytes, file: &Bytes, line: u32, column: u32);
    fn llbridge_plugin_warning(module: LLVMModuleRef, message: &Bytes, place: &Bytes);
    fn llbridge_plugin_wants_remarks(module: LLVMModuleRef) -> bool;
    fn llbridge_plugin_remark(
        module: LLVMModuleRef,
        kind: RemarkType,
        pass: &Bytes,
        name: &Bytes,
        function: &Bytes,
        file: &Bytes,
        line: u32,
        column: u32,
        args: &Slice<Bytes>,
    );
}

// With this feature llvm-sys links no LLVM, and this crate's own tests have no host.
#[cfg(test)]
#[link(name = "LLVM")]
unsafe extern "C" {}

//! Linking modules into one, with LLVM's linker.

use std::path::Path;

use llbridge_ir::{Diagnostic, Module};
use llbridge_llvm_shim::{self as shim, LinkRole, Linker, with_large_stack};
use rustc_hash::FxHashSet;

use crate::inkwell::{self, context::Context};
use crate::input::Input;
use crate::{Error, Format, Result, Translator, watchdog};

/// The module flags that only say how an input was packaged for link-time optimisation.
const PACKAGING_FLAGS: [&str; 3] = ["EnableSplitLTOUnit", "ThinLTO", "UnifiedLTO"];

/// What `llvm-link` calls its result. The name ends up in the object file, which is then the same for both.
const LINKED_NAME: &str = "llvm-link";

/// For each module that it adds, LLVM's linker walks all that it has. So more modules than this are linked in
/// groups, and then the groups.
const GROUP_SIZE: usize = 64;

type LlvmModule<'c> = inkwell::module::Module<'c>;

impl Translator {
    /// As [`link`](crate::link()).
    pub fn link(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Module> {
        self.link_to_module(self.gather(paths, None, None)?)
    }

    pub(crate) fn link_to_module(&self, inputs: Vec<Input>) -> Result<Module> {
        self.link_inputs(inputs, |linked| Ok(llbridge_import::import(linked)?))
    }

    /// Writes the linked module in one of LLVM's formats, without the way through the IR.
    #[cfg(feature = "cli")]
    pub(crate) fn link_to(&self, inputs: Vec<Input>, format: Format, out: &mut dyn std::io::Write) -> Result<()> {
        self.link_inputs(inputs, |linked| {
            crate::write::write_stored(linked, &[shim::Stored::new(linked, shim::Lto::default(), true)], format, out)
        })
    }

    /// Links the inputs, and gives `finish` the verified result.
    fn link_inputs<R>(&self, inputs: Vec<Input>, finish: impl FnOnce(&LlvmModule<'_>) -> Result<R>) -> Result<R> {
        let modules = inputs.into_iter().map(Input::modules).collect::<Result<Vec<_>>>()?.concat();
        let mut attempt = Attempt::new(self, &modules);
        with_large_stack(|| {
            loop {
                let context = Context::create();
                let Some(linked) = attempt.run(&context)? else { continue };
                self.warn(attempt.warnings.drain(..).map(|text| Diagnostic::error(text).into_warning()).collect());
                crate::read::verify(&linked)?;
                let result = finish(&linked);
                self.dispose(linked);
                self.dispose(context);
                return result;
            }
        })
    }

    /// Reads and verifies one module as LLVM's.
    fn read_for_linking<'c>(&self, input: &Input, context: &'c Context) -> Result<LlvmModule<'c>> {
        let read = || {
            if input.format == Format::Mlir {
                let module = self.export(&self.read_module(input.clone())?, context)?;
                module.set_name(&input.name.to_string_lossy());
                return Ok(module);
            }
            let mut module = input.parse_llvm(context)?;
            self.prepare(&mut module)?;
            Ok(module)
        };
        let mut module = read().map_err(|error: Error| error.in_file(&input.name))?;
        PACKAGING_FLAGS.iter().for_each(|flag| shim::remove_module_flag(&mut module, flag));
        Ok(module)
    }
}

/// Linking, with what earlier tries have shown. Nearly always there is one try.
struct Attempt<'a> {
    translator: &'a Translator,
    modules: &'a [Input],
    group_size: usize,
    /// Every name that has a `linkonce` definition.
    link_once: FxHashSet<Vec<u8>>,
    /// Those of them that the linker dropped as unused before it met the module that needs them.
    needed: FxHashSet<Vec<u8>>,
    warnings: Vec<String>,
}

enum Failure {
    Unreadable(Error),
    /// LLVM's message about the modules that start with the one at this index.
    Clash(usize, String),
}

impl<'a> Attempt<'a> {
    fn new(translator: &'a Translator, modules: &'a [Input]) -> Self {
        let (link_once, needed) = Default::default();
        Self { translator, modules, group_size: GROUP_SIZE, link_once, needed, warnings: Vec::new() }
    }

    /// The linked module, or `None` if it takes another try.
    fn run<'c>(&mut self, context: &'c Context) -> Result<Option<LlvmModule<'c>>> {
        self.warnings.clear();
        shim::share_debug_types(context);
        let linked = match self.link(0..self.modules.len(), context) {
            Ok(linked) => linked,
            Err(Failure::Unreadable(error)) => return Err(error),
            // Only without groups is it known which module clashes.
            Err(Failure::Clash(..)) if self.modules.len() > self.group_size => {
                self.group_size = self.modules.len();
                return Ok(None);
            }
            Err(Failure::Clash(index, message)) => return Err(self.clash(index, &message)),
        };
        let known = self.needed.len();
        let missing = shim::link_names(&linked, LinkRole::Declared).into_iter();
        self.needed.extend(missing.filter(|name| self.link_once.contains(name)));
        linked.set_name(LINKED_NAME);
        linked.set_source_file_name(LINKED_NAME);
        Ok((self.needed.len() == known).then_some(linked))
    }

    fn link<'c>(&mut self, range: std::ops::Range<usize>, context: &'c Context) -> Result<LlvmModule<'c>, Failure> {
        let step = match range.len() <= self.group_size {
            true => 1,
            false => range.len().div_ceil(self.group_size).max(self.group_size),
        };
        let mut linker = Linker::new(context, "the files before it");
        for start in range.clone().step_by(step) {
            let module = match step {
                1 => self.read(start, context).map_err(Failure::Unreadable)?,
                _ => self.link(start..range.end.min(start + step), context)?,
            };
            if step > 1 {
                module.set_name(&format!("the files from {} on", self.modules[start].name.display()));
            }
            let added = watchdog::verifying(|| linker.add(module, &mut self.warnings));
            linker = added.map_err(|message| Failure::Clash(start, message))?;
        }
        Ok(linker.finish())
    }

    fn read<'c>(&mut self, index: usize, context: &'c Context) -> Result<LlvmModule<'c>> {
        let input = &self.modules[index];
        watchdog::set_subject(&input.name);
        let mut module = self.translator.read_for_linking(input, context)?;
        for name in shim::link_names(&module, LinkRole::LinkOnce) {
            if self.needed.contains(&name) {
                shim::keep_when_linked(&mut module, &name);
            }
            self.link_once.insert(name);
        }
        Ok(module)
    }

    /// The error for LLVM's `message` about the module at `index`. LLVM quotes the symbol or flag, but does not
    /// know which earlier file had it.
    fn clash(&self, index: usize, message: &str) -> Error {
        let quoted = message.split_once('\'').and_then(|(_, rest)| rest.split_once("':")).map(|parts| parts.0);
        let has = |input: &Input, roles: &[LinkRole]| {
            let context = Context::create();
            let Ok(module) = self.translator.read_for_linking(input, &context) else { return false };
            let mut names = roles.iter().flat_map(|&role| shim::link_names(&module, role));
            names.any(|name| Some(&*String::from_utf8_lossy(&name)) == quoted)
        };
        let holder = |roles: &[LinkRole]| self.modules[..index].iter().find(|input| has(input, roles));
        let other = holder(&[LinkRole::Strong, LinkRole::Flag])
            .or_else(|| holder(&[LinkRole::Replaceable, LinkRole::LinkOnce]))
            .map_or("the files before it".into(), |input| input.name.to_string_lossy());
        let mut message = format!("cannot link this with {other}: {message}");
        if let Some(name) = quoted.and_then(llbridge_ir::demangle) {
            message += &format!(" That is {name}.");
        }
        Error::from(Diagnostic::error(message)).in_file(&self.modules[index].name)
    }
}

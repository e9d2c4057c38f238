//! Running passes in order, with verification, timing and dumps between them.

use std::io::{self, Write};

use super::{Pass, PassContext, Timing, guarded};
use crate::diff;
use crate::remarks::RemarkEngine;
use crate::text::{self, PrintOptions};
use crate::upstream::{self, there_and_back};
use crate::{Diagnostic, Module};

type Run = dyn Fn(&mut Module, &PassContext) -> Result<(), Diagnostic> + Send + Sync;

/// Makes a module explicit, and gives the warnings.
type MakeExplicit<'a> = dyn FnMut(&mut Module) -> Result<Vec<Diagnostic>, Diagnostic> + 'a;

/// One pass with its options.
pub(super) struct Step {
    name: &'static str,
    rewrites: bool,
    takes_mlir_meaning: bool,
    pub(super) nested: bool,
    run: Box<Run>,
}

impl Step {
    pub(super) fn new<P: Pass>(pass: P) -> Self {
        Self {
            name: P::NAME,
            rewrites: P::REWRITES,
            takes_mlir_meaning: P::TAKES_MLIR_MEANING,
            nested: false,
            run: Box::new(move |module, cx| pass.run(module, cx)),
        }
    }
}

/// A list of passes. It can be run on any number of modules.
pub struct PassManager {
    /// Whether to verify the module after each pass that rewrites, as it does at first, or only at the end.
    pub verify_each: bool,
    /// How to write the module to [`Reports::text`] after each pass, if at all.
    pub print_after_all: Option<PrintOptions>,
    /// How to write what each pass changed to [`Reports::text`], if at all.
    pub print_changed: Option<diff::Style>,
    pub(super) steps: Vec<Step>,
}

impl Default for PassManager {
    fn default() -> Self {
        Self { verify_each: true, print_after_all: None, print_changed: None, steps: Vec::new() }
    }
}

/// Where all that passes report goes. By default remarks are off, and the rest goes to stderr.
pub struct Reports<'a> {
    /// Takes the remarks. [Finish](RemarkEngine::finish) it after the last run.
    pub remarks: RemarkEngine<'a>,
    /// Takes what passes print, and the dumps of the module.
    pub text: Box<dyn Write + Send + 'a>,
    /// Takes each warning.
    pub on_warning: Box<dyn FnMut(Diagnostic) + 'a>,
    /// How long each step took.
    pub timing: Timing,
}

impl Default for Reports<'_> {
    fn default() -> Self {
        Self {
            remarks: RemarkEngine::default(),
            text: Box::new(io::stderr()),
            on_warning: Box::new(|warning| drop(writeln!(io::stderr(), "{warning}"))),
            timing: Timing::default(),
        }
    }
}

impl PassManager {
    /// Adds a pass at the end.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.steps.push(Step::new(pass));
        self
    }

    /// Whether there is no pass to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The names of the passes, in order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.steps.iter().map(|step| step.name)
    }

    /// The same passes, for running inside another program. A panic becomes an error, and each error
    /// names its pass, and the function if it came from [`PassContext::for_each_function`].
    #[must_use]
    pub fn guarded(self) -> Self {
        let guard = |step: Step| {
            let run = move |module: &mut Module, cx: &PassContext| {
                cx.is_guarded.set(true);
                guarded(|| format!("pass '{}' failed", step.name), || (step.run)(module, cx))
            };
            Step { run: Box::new(run), ..step }
        };
        Self { steps: self.steps.into_iter().map(guard).collect(), ..self }
    }

    /// Whether the first pass is the one called `name`, on the whole module.
    pub fn starts_with(&self, name: &str) -> bool {
        self.steps.first().is_some_and(|step| step.name == name && !step.nested)
    }

    /// Runs the passes on a module that verifies, with the default [`Reports`].
    pub fn run(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.run_with(module, &mut Reports::default())
    }

    /// Runs the passes on a module that verifies. Unless this fails, it still does.
    pub fn run_with(&self, module: &mut Module, reports: &mut Reports<'_>) -> Result<(), Diagnostic> {
        self.run_steps(module, reports, |step| step.rewrites, &mut upstream::make_explicit)
    }

    /// Like [`run_with`](Self::run_with), but a module with MLIR's meaning still has that afterwards.
    /// If MLIR cannot express the result, there is a warning and the module is explicit.
    pub fn run_keeping_meaning(&self, module: &mut Module, reports: &mut Reports<'_>) -> Result<(), Diagnostic> {
        let mut nested_modules = None;
        let mut make_explicit = |module: &mut Module| {
            let (nested, warnings) = there_and_back::from_mlir(module)?;
            nested_modules = Some(nested);
            Ok(warnings)
        };
        self.run_steps(module, reports, |step| step.rewrites && !step.takes_mlir_meaning, &mut make_explicit)?;
        if let Some(nested) = nested_modules {
            let warnings = reports.timing.time("Back to MLIR", || there_and_back::back_to_mlir(module, nested));
            warnings.into_iter().for_each(&mut reports.on_warning);
        }
        Ok(())
    }

    fn run_steps(
        &self,
        module: &mut Module,
        reports: &mut Reports<'_>,
        needs_explicit: fn(&Step) -> bool,
        make_explicit: &mut MakeExplicit<'_>,
    ) -> Result<(), Diagnostic> {
        let last_rewrite = self.steps.iter().rposition(|step| step.rewrites);
        for (index, step) in self.steps.iter().enumerate() {
            if needs_explicit(step) && !module.is_marked() {
                let warnings = reports.timing.time("Making explicit", || make_explicit(module))?;
                warnings.into_iter().for_each(&mut reports.on_warning);
            }
            let mut remarks = reports.remarks.remarks(step.name);
            remarks.pass = Some(step.name);
            let cx = PassContext::new(remarks, step.nested);
            let before = (self.print_changed.is_some() && step.rewrites).then(|| module.clone());
            let outcome = reports.timing.time(step.name, || (step.run)(module, &cx));
            cx.warnings.into_inner().into_iter().for_each(&mut reports.on_warning);
            reports.remarks.report(cx.remarks)?;
            let written = self.write(step, &cx.text.into_inner(), module, &mut reports.text);
            outcome?;
            let written = written.and_then(|()| self.write_changes(step, before, module, &mut reports.text));
            written
                .map_err(|error| Diagnostic::error(format!("cannot write the report of '{}': {error}", step.name)))?;
            if step.rewrites && (self.verify_each || Some(index) == last_rewrite) {
                let blame = |error: Diagnostic| Diagnostic {
                    message: format!("after '{}': {}", step.name, error.message),
                    ..error
                };
                reports.timing.time("Verifier", || module.verify()).map_err(blame)?;
            }
        }
        Ok(())
    }

    fn write_changes(
        &self,
        step: &Step,
        before: Option<Module>,
        after: &Module,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some(style) = self.print_changed else { return Ok(()) };
        let changes = before.map(|before| diff::compare(&before, after, &diff::Options::default())).unwrap_or_default();
        let heading = if changes.is_empty() { "No Changes After" } else { "Changes After" };
        write!(out, "// -----// {heading} {} //----- //\n{}", step.name, changes.show(style))?;
        out.flush()
    }

    fn write(&self, step: &Step, report: &str, module: &Module, out: &mut (dyn Write + Send)) -> io::Result<()> {
        out.write_all(report.as_bytes())?;
        if let Some(options) = self.print_after_all {
            writeln!(out, "// -----// IR Dump After {} //----- //", step.name)?;
            text::print(module, options, out)?;
        }
        out.flush()
    }
}

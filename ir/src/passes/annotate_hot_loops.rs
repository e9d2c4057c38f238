//! `annotate-hot-loops`: sets loop options on the loops that the profile shows hot.

use crate::analysis::{BlockCounts, Loop};
use crate::llvm::{Function, FunctionMut, LoopOptions, ProfileSummary};
use crate::pass::{Pass, PassContext, no_such_option, parse_option};
use crate::remarks::{InFlightRemark, RemarkKind};
use crate::{Diagnostic, Module};

/// Sets options on each loop whose header ran at least as often as the profile summary's
/// threshold for the cut-off.
#[derive(Clone, Copy, Debug)]
pub struct AnnotateHotLoops {
    /// The share of all counts, in millionths, that hot code makes up.
    pub cut_off: u32,
    /// The options to set. With none, the pass only tells in its remarks which loops are hot.
    pub options: LoopOptions,
}

impl Default for AnnotateHotLoops {
    fn default() -> Self {
        Self { cut_off: ProfileSummary::HOT_CUT_OFF, options: LoopOptions::default() }
    }
}

impl Pass for AnnotateHotLoops {
    const NAME: &str = "annotate-hot-loops";
    const SUMMARY: &str =
        "Set options on the loops that the profile shows hot [options: cut-off=N options=KEY=VALUE,...]";
    const NESTS: bool = true;

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "cut-off" => self.cut_off = parse_option(key, value)?,
            "options" => self.options = parse_option(key, value)?,
            _ => return Err(no_such_option(key)),
        }
        self.check_options()
    }

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        self.check_options().map_err(Diagnostic::error)?;
        let summary = module.profile_summary().ok_or_else(|| "the module has no profile summary".to_owned());
        let too_far = || format!("the profile summary does not reach the cut-off {}", self.cut_off);
        let threshold = summary.and_then(|summary| summary.min_count_at(self.cut_off).ok_or_else(too_far));
        match &threshold {
            Ok(count) => drop(cx.analysis("threshold", &*module).arg("cut-off", self.cut_off).arg("count", *count)),
            Err(why) => cx.warn(Diagnostic::error(format!("{why}, so '{}' finds no loop hot", Self::NAME))),
        }
        if threshold.is_err() && !cx.is_enabled(RemarkKind::Missed) {
            return Ok(());
        }
        cx.for_each_function(module, |function, cx| {
            self.annotate(function, threshold.as_ref().copied().map_err(String::as_str), cx);
            Ok(())
        })
    }
}

impl AnnotateHotLoops {
    fn check_options(&self) -> Result<(), String> {
        if self.cut_off > ProfileSummary::WHOLE {
            return Err(format!("'cut-off' is in millionths, so at most {}", ProfileSummary::WHOLE));
        }
        Ok(self.options.check()?)
    }

    fn annotate(&self, function: &mut FunctionMut<'_>, threshold: Result<u64, &str>, cx: &PassContext) {
        let loops = function.loops();
        let Some(counts) = (!loops.is_empty()).then(|| BlockCounts::of(function.as_function())) else { return };
        for the_loop in loops {
            let count = counts.count(the_loop.header()).ok_or("the function has no entry count");
            let (threshold, count) = match threshold.and_then(|threshold| Ok((threshold, count?))) {
                Ok(numbers) => numbers,
                Err(why) => {
                    remark(cx, RemarkKind::Missed, "no-profile", function.as_function(), &the_loop).arg("reason", why);
                    continue;
                }
            };
            let is_hot = count >= threshold && count > 0;
            let edit = is_hot.then(|| function.edit_loop_options(&the_loop, |old| old.merge(self.options)));
            let start = |kind, name| {
                remark(cx, kind, name, function.as_function(), &the_loop)
                    .arg("count", count)
                    .arg("threshold", threshold)
            };
            match edit {
                None => start(RemarkKind::Missed, "not-hot").arg("reason", "the loop ran too seldom"),
                Some(Ok(())) if self.options.is_empty() => start(RemarkKind::Analysis, "hot"),
                Some(Ok(())) => {
                    let remark = start(RemarkKind::Passed, "annotated");
                    self.options.values().fold(remark, |remark, (key, value)| remark.arg(key, format_args!("{value}")))
                }
                Some(Err(error)) => start(RemarkKind::Failure, "shared-latch").arg("reason", error.message),
            };
        }
    }
}

fn remark<'a>(
    cx: &'a PassContext,
    kind: RemarkKind,
    name: &str,
    function: Function<'a>,
    the_loop: &Loop,
) -> InFlightRemark<'a> {
    let last = function.body().last_op(the_loop.header());
    let remark = match last {
        Some(branch) => cx.remark(kind, None, name, function.op(branch)),
        None => cx.remark(kind, None, name, function),
    };
    if cx.is_enabled(kind) { remark.at(function.loop_location(the_loop)) } else { remark }
}

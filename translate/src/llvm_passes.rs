//! LLVM's own passes on a module, and the inlining of chosen calls by one of them.
//!
//! All that leads to those passes is generic, so that only a program which calls it links them.

use llbridge_ir::llvm::{Call, Function, LlvmOp, key};
use llbridge_ir::{Attr, Context, Diagnostic, Module};
use llbridge_llvm_shim::{self as shim, with_large_stack};

use crate::{Result, Translator, inkwell};

const ALWAYS_INLINE: &str = "alwaysinline";
/// What the module's own `alwaysinline` is called while that word marks the chosen calls.
const SET_ASIDE: &str = "llbridge.alwaysinline";

impl Translator {
    /// As [`run_llvm_passes`](crate::run_llvm_passes).
    pub fn run_llvm_passes(&self, module: &mut Module, pipeline: impl AsRef<str>) -> Result<()> {
        // A plug-in's host has registered the targets that it has, and may lack the others.
        #[cfg(any(feature = "cli", not(feature = "guest")))]
        shim::register_targets();
        let mut result = with_large_stack(|| {
            let context = inkwell::context::Context::create();
            let mut llvm = self.export(module, &context)?;
            let warnings = shim::run_passes(&mut llvm, &without_self_checks(pipeline.as_ref()))
                .map_err(|why| Diagnostic::error(format!("cannot run LLVM's passes: {why}")))?;
            self.warn(warnings.into_iter().map(|text| Diagnostic::error(text).into_warning()).collect());
            self.import(&llvm)
        })?;
        result.set_lto(module.lto());
        *module = result;
        Ok(())
    }

    /// As [`inline_calls`](crate::inline_calls).
    pub fn inline_calls(
        &self,
        module: &mut Module,
        mut choose: impl FnMut(Function<'_>, Call<'_>) -> bool,
    ) -> Result<()> {
        let mut marked = module.clone();
        self.make_explicit(&mut marked)?;
        if !mark_calls(&mut marked, &mut choose) {
            return Ok(());
        }
        self.run_llvm_passes(&mut marked, "always-inline")?;
        check_inlined(&marked)?;
        rename_attribute(&mut marked, SET_ASIDE, ALWAYS_INLINE);
        *module = marked;
        Ok(())
    }
}

/// Named alone in a pipeline, `instcombine` tests itself, and ends the process if a second run would do more.
fn without_self_checks(pipeline: &str) -> String {
    let is_separator = |c| matches!(c, ',' | '(' | ')');
    let quiet = |item: &str| match item.trim_end_matches(is_separator) {
        name @ "instcombine" => item.replace(name, "instcombine<no-verify-fixpoint>"),
        _ => item.to_owned(),
    };
    pipeline.split_inclusive(is_separator).map(quiet).collect()
}

/// Makes the chosen calls all that is `alwaysinline`, and says whether there are any.
fn mark_calls(module: &mut Module, choose: &mut dyn FnMut(Function<'_>, Call<'_>) -> bool) -> bool {
    let calls = module.functions().flat_map(|caller| caller.calls().map(move |call| (caller, call)));
    let chosen: Vec<_> =
        calls.filter(|&(caller, call)| choose(caller, call)).map(|(caller, call)| (caller.id, call.op.id)).collect();
    rename_attribute(module, ALWAYS_INLINE, SET_ASIDE);
    let (ctx, mark) = (&module.ctx, module.ctx.string(ALWAYS_INLINE));
    for &(caller, call) in &chosen {
        let Some(body) = module.body.inner_mut(caller) else { continue };
        let others = attributes(ctx, body[call].attrs).iter().copied().filter(|&item| item != ctx.string("noinline"));
        body[call].attrs = ctx.with_entry(body[call].attrs, key::PASSTHROUGH, ctx.array(others.chain([mark])));
    }
    !chosen.is_empty()
}

fn check_inlined(module: &Module) -> Result<(), Diagnostic> {
    let (ctx, mark) = (&module.ctx, module.ctx.string(ALWAYS_INLINE));
    for caller in module.functions() {
        let Some(call) = caller.calls().find(|call| attributes(ctx, caller.body()[call.op.id].attrs).contains(&mark))
        else {
            continue;
        };
        let why = match call.target().and_then(|symbol| module.function(symbol)) {
            Some(callee) if callee.is_declaration() => format!("'@{}' has no body", callee.name()),
            Some(callee) => {
                format!("LLVM refuses '@{}', as it does a recursive function or a coroutine", callee.name())
            }
            None => "it names no function".to_owned(),
        };
        return Err(call.op.error(format!("in '@{}' cannot be inlined: {why}", caller.name())));
    }
    Ok(())
}

/// Renames one of LLVM's attributes on every function and call.
fn rename_attribute(module: &mut Module, from: &str, to: &str) {
    let (ctx, from, to) = (&module.ctx, module.ctx.string(from), module.ctx.string(to));
    let rename = |attrs: &mut Attr| {
        let items = attributes(ctx, *attrs);
        if items.contains(&from) {
            let renamed = items.iter().map(|&item| if item == from { to } else { item });
            *attrs = ctx.with_entry(*attrs, key::PASSTHROUGH, ctx.array(renamed));
        }
    };
    let functions: Vec<_> = module.ops().filter(|op| op.kind() == LlvmOp::Func).map(|op| op.id).collect();
    for function in functions {
        rename(&mut module.body[function].attrs);
        if let Some(body) = module.body.inner_mut(function) {
            body.for_each_annotation(|attrs, _| rename(attrs));
        }
    }
}

fn attributes(ctx: &Context, attrs: Attr) -> &[Attr] {
    ctx.entries(attrs).array(key::PASSTHROUGH).unwrap_or_default()
}

//! What tools do with a module: passes, queries and edits, each over all of it.

use std::io;

use llbridge::ir::llvm::{IntPredicate, ProfileFormat, ProfileSummary};
use llbridge::ir::pass::{PassRegistry, Reports};
use llbridge::prelude::*;
use llbridge::remarks::{FileStreamer, RemarkFormat, RemarkKind};

use crate::timer::Timer;

/// Makes a remark on every op.
struct Chatty;

impl FunctionPass for Chatty {
    const NAME: &str = "chatty";
    const SUMMARY: &str = "Report each op";

    fn run(&self, function: &mut FunctionMut<'_>, cx: &PassContext) -> Result<(), Diagnostic> {
        function.as_function().ops().for_each(|op| _ = cx.analysis("op", op).arg("type", op.result_type()));
        Ok(())
    }
}

fn run(manager: &PassManager, module: &mut Module, remarks: Option<RemarkFormat>) {
    let mut reports = Reports { text: Box::new(io::sink()), on_warning: Box::new(drop), ..Reports::default() };
    if let Some(format) = remarks {
        reports.remarks.enable(RemarkKind::Analysis, ".*").unwrap().add_streamer(FileStreamer::new(format, io::sink()));
    }
    manager.run_with(module, &mut reports).and_then(|()| reports.remarks.finish()).unwrap();
}

pub fn passes(timer: &mut Timer, module: &Module) {
    // With this profile every loop is hot.
    let (mut module, mut summary) = (module.clone(), ProfileSummary::new(ProfileFormat::Instr));
    summary.set_cut_off(999_999, 1, 1);
    module.set_profile_summary(summary);
    module.functions_mut().for_each(|mut function| _ = function.header().set_entry_count(Some(1000)));

    let registry = PassRegistry::default();
    for pass in registry.passes() {
        let mut manager = PassManager::default();
        let options = if pass.name == "annotate-hot-loops" { "options=interleave_count=4" } else { "" };
        manager.add_named(&registry, pass.name, options).unwrap();
        timer.time_on(pass.name, || module.clone(), |module| run(&manager, module, None));
    }
    let mut chatty = PassManager::default();
    chatty.add(Chatty);
    for (stage, format) in [
        ("a remark per op, turned off", None),
        ("a remark per op, as YAML", Some(RemarkFormat::Yaml)),
        ("a remark per op, as bitstream", Some(RemarkFormat::Bitstream)),
    ] {
        timer.time_on(stage, || module.clone(), |module| run(&chatty, module, format));
    }
}

pub fn queries(timer: &mut Timer, module: &Module) {
    let ops = || module.functions().flat_map(Function::ops);
    timer.time("view every op", || ops().filter(|op| matches!(op.view(), LlvmView::Load { .. })).count());
    timer.time("use lists", || module.functions().map(Function::uses).collect::<Vec<_>>());
    timer.time("loops", || module.functions().map(Function::loops).collect::<Vec<_>>());
    timer.time("callers", || module.callers());
    timer.time("debug info: every op's position", || ops().filter_map(OpRef::position).count());
    timer.time("debug info: every op's subprogram", || ops().filter_map(OpRef::debug_subprogram).count());
    timer.time("debug info: every type's name and members", || {
        let types = module.debug_types().into_iter();
        types
            .map(|ty| (ty.to_string(), ty.members().filter_map(|member| member.size_in_bits()).count()))
            .collect::<Vec<_>>()
    });
}

/// Adds a function of `count` blocks, each with four ops.
fn build(module: &mut Module, name: String, count: usize) {
    let mut function = module.add_function(name, module.ctx.function_type(Type::I64, &[Type::PTR], false)).unwrap();
    let (pointer, limit, done) = (function.params()[0], function.int(Type::I64, 100), function.add_block("done"));
    for _ in 0..count {
        let loaded = function.with("alignment", 8u64).load(pointer, Type::I64);
        let sum = function.add(loaded, limit);
        let (more, next) = (function.icmp(sum, limit, IntPredicate::Ult), function.add_block(""));
        function.cond_br(more, next, done);
        function.at_end(next);
    }
    function.br(done);
    function.at_end(done).ret(&[limit]);
}

pub fn edits(timer: &mut Timer, module: &Module) {
    let defined: Vec<Symbol> = module.functions().filter(|it| !it.is_declaration()).map(|it| it.symbol).collect();
    let blocks = module.size() / defined.len() / 4;
    timer.time("clone the module", || module.clone());
    timer.time_on("build as many ops", Module::new, |new| {
        (0..defined.len()).for_each(|n| build(new, format!("f{n}"), blocks))
    });
    let mut edit = |stage, work: &dyn Fn(&mut Module)| timer.time_on(stage, || module.clone(), work);
    edit("replace every load", &|module| {
        module.par_functions_mut().for_each(|mut function| {
            function.walk(|editor, op| {
                if let LlvmView::Load { addr, .. } = editor.op(op).view() {
                    let again = editor.load(addr, editor.op(op).result_type());
                    editor.replace(op, again);
                }
            });
        });
    });
    edit("add a global and a call per function", &|module| {
        let hook = module.declare_function("hook", module.ctx.function_type(Type::VOID, &[Type::PTR], false)).unwrap();
        for &symbol in &defined {
            let name = module.ctx[symbol].to_vec();
            let name = module.add_c_string(name);
            let mut function = module.function_mut(symbol).unwrap();
            let name = function.address(name);
            function.at_entry().call(hook, &[name]);
        }
    });
    edit("clone every function", &|module| {
        defined
            .iter()
            .enumerate()
            .for_each(|(n, &symbol)| _ = module.clone_function(symbol, format!("copy{n}")).unwrap());
    });
}

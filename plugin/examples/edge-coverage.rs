//! Edge coverage as a plug-in. As a program exits, each of its modules says on stderr how many of its edges ran.
//!
//! `clang -fpass-plugin=libedge_coverage.so main.c`

use llbridge_plugin::ir::analysis::{Edge, Predecessors};
use llbridge_plugin::ir::llvm::{IntPredicate, Ordering, key, module_key};
use llbridge_plugin::prelude::*;

llbridge_plugin::plugin!(EdgeCoverage => Last);

#[derive(Default)]
struct EdgeCoverage;

impl Pass for EdgeCoverage {
    const NAME: &str = "edge-coverage";
    const SUMMARY: &str = "Report how many edges of the control flow ran";

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        let flags = module.ctx.symbol("edge_coverage.flags");
        let mut count = 0;
        for mut function in module.functions_mut().filter(|it| !it.as_function().has_attribute("naked")) {
            split_critical_edges(&mut function)?;
            let first = count;
            for block in function.blocks() {
                // Nothing else may stand in the block of a `catchswitch`.
                if function.body().last_op(block).is_some_and(|last| function.op(last).kind() != LlvmOp::CatchSwitch) {
                    let (index, one) = (function.int(Type::I64, count), function.int(Type::I8, 1));
                    let flag = flag_at(function.at_start(block), flags, index);
                    function.with(key::ORDERING, Ordering::Monotonic).with(key::ALIGNMENT, 1).store(one, flag);
                    count += 1;
                }
            }
            // A function that touched no memory does now.
            function.header().remove(key::MEMORY_EFFECTS).remove_attribute("speculatable");
            cx.passed("instrumented", function.as_function()).arg("edges", count - first);
        }
        if count > 0 {
            let ty = module.ctx.array_type(count, Type::I8);
            module.add_global("edge_coverage.flags", ty, Attr::ZERO)?.set_linkage(Linkage::Internal);
            add_report(module, flags, count)?;
        }
        Ok(())
    }
}

/// Gives a block to each edge from a branch to a join, so that a flag in every block tells of every edge.
fn split_critical_edges(function: &mut FunctionMut<'_>) -> Result<(), Diagnostic> {
    let (body, predecessors) = (function.body(), Predecessors::new(function.body()));
    let into_joins = body.blocks().map(|block| predecessors.of(block)).filter(|edges| edges.len() > 1).flatten();
    let is_from_branch = |edge: &&Edge| matches!(function.op(edge.op).cast(), Some(LlvmOp::CondBr | LlvmOp::Switch));
    let critical: Vec<Edge> = into_joins.filter(is_from_branch).copied().collect();
    function.split_edges(&critical).map(drop)
}

fn flag_at(editor: &mut Editor<'_>, flags: Symbol, index: Value) -> Value {
    let flags = editor.address(flags);
    editor.gep(flags, &[index], Type::I8, Type::PTR)
}

/// Adds a destructor that sums the flags and prints the result.
fn add_report(module: &mut Module, flags: Symbol, count: u64) -> Result<(), Diagnostic> {
    let print =
        module.declare_function("dprintf", module.ctx.function_type(Type::I32, &[Type::I32, Type::PTR], true))?;
    let file = module.attrs().bytes(module_key::SOURCE_FILENAME).unwrap_or_default().to_vec();
    let (file, format) = (module.add_c_string(file), module.add_c_string(format!("%s: %lld of {count} edges ran\n")));
    let mut f = module.add_function("edge_coverage.report", module.ctx.function_type(Type::VOID, &[], false))?;
    let (zero, one, count) = (f.int(Type::I64, 0), f.int(Type::I64, 1), f.int(Type::I64, count));
    let (head, done) = (f.add_block("head"), f.add_block("done"));
    let (index, sum) = (f.add_argument(head, Type::I64), f.add_argument(head, Type::I64));
    f.br((head, &[zero, zero]));

    let flag = flag_at(f.at_end(head), flags, index);
    let ran = f.load(flag, Type::I8);
    let ran = f.zext(ran, Type::I64);
    let (next, sum) = (f.add(index, one), f.add(sum, ran));
    let more = f.icmp(next, count, IntPredicate::Ult);
    f.cond_br(more, (head, &[next, sum]), done);

    let arguments = [f.int(Type::I32, 2), f.address(format), f.address(file), sum];
    f.at_end(done).call(print, &arguments);
    f.ret(&[]);
    let report = f.header().set_linkage(Linkage::Internal).symbol();
    module.add_destructor(report, 65535)
}

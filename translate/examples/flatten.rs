//! `flatten opt IN --flatten -o OUT`: hides each function's control flow. Every branch goes to one
//! dispatcher, with the number of the block that is to run next.

use llbridge::ir::analysis::Edge;
use llbridge::prelude::*;

#[derive(Default)]
struct Flatten;

impl FunctionPass for Flatten {
    const NAME: &str = "flatten";
    const SUMMARY: &str = "Send every branch through one dispatcher";

    fn run(&self, f: &mut FunctionMut<'_>, _: &PassContext) -> Result<(), Diagnostic> {
        // The handlers of Windows are functions of their own, which cannot share a dispatcher.
        if f.ops().any(|op| matches!(f.op(op).cast(), Some(LlvmOp::CatchPad | LlvmOp::CleanupPad))) {
            return Ok(());
        }
        let targets: Vec<Block> = f.blocks().filter(|&block| !branches_into(f, block).is_empty()).collect();
        let Some(&first) = targets.first() else { return Ok(()) };
        for &target in &targets {
            for phi in f.body().arguments(target).to_vec() {
                f.demote_to_stack(phi)?;
            }
        }
        let branches: Vec<Vec<Edge>> = targets.iter().map(|&target| branches_into(f, target)).collect();

        let dispatcher = f.add_block("dispatcher");
        let next = f.add_argument(dispatcher, Type::I32);
        for (number, edges) in (0..).zip(branches) {
            let number = f.int(Type::I32, number);
            for edge in edges {
                f.set_target(edge.op, edge.index as usize, (dispatcher, &[number]))?;
                f.set_metadata(edge.op, "llvm.loop", None);
            }
        }
        let cases: Vec<_> = (0..).zip(targets).skip(1).map(|(number, target)| (number, target.into())).collect();
        f.at_end(dispatcher).switch(next, first, &cases);
        f.repair_ssa()
    }
}

/// The edges into `block` that can be pointed elsewhere, unlike those of exceptions and computed gotos.
fn branches_into(f: &mut FunctionMut<'_>, block: Block) -> Vec<Edge> {
    let mut edges = f.edges_into(block);
    edges.retain(|edge| matches!(f.op(edge.op).cast(), Some(LlvmOp::Br | LlvmOp::CondBr | LlvmOp::Switch)));
    edges
}

fn main() {
    llbridge::cli::Program::new().pass::<Flatten>().run()
}

//! A natural loop's metadata, which stands on the branches that close it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::options::Changes;
use super::{LoopAnnotation, LoopOptions, LoopOptionsBuilder};
use crate::analysis::{Edge, Loop};
use crate::llvm::{Function, FunctionMut, attachment};
use crate::{Block, Diagnostic, Location, Md};

/// LLVM's kind of attachment for a loop id.
pub(crate) const LOOP_KIND: &str = "llvm.loop";

impl Function<'_> {
    /// The loop id of `the_loop`: that of its first latch that has one.
    pub fn loop_id(self, the_loop: &Loop) -> Option<Md> {
        self.back_edges(the_loop)
            .iter()
            .find_map(|edge| attachment::get(self.ctx, self.body()[edge.op].attrs, LOOP_KIND))
    }

    /// The options of `the_loop`.
    pub fn loop_options(self, the_loop: &Loop) -> LoopOptions {
        self.loop_id(the_loop).map(|id| LoopOptions::of(self.ctx, id)).unwrap_or_default()
    }

    /// Where `the_loop` starts in the source: as its id says, or else where its header does.
    pub fn loop_location(self, the_loop: &Loop) -> Location {
        let stated = self.loop_id(the_loop).and_then(|id| LoopAnnotation::from_node(self.ctx, id)?.locations().next());
        stated.map_or_else(|| self.block_location(the_loop.header()), Location::Node)
    }

    /// The edges back to the header, also where one has been split since the loop was found.
    fn back_edges(self, the_loop: &Loop) -> SmallVec<[Edge; 2]> {
        let body = self.body();
        let edges = |from: Block| {
            let of =
                move |op| (0..).zip(body.successors(op)).map(move |(index, to)| (Edge { from, op, index }, to.block));
            body.last_op(from).into_iter().flat_map(of)
        };
        let closing = |(edge, to): (Edge, Block)| {
            let (edge, to) = if the_loop.predates(to) { edges(to).next()? } else { (edge, to) };
            (to == the_loop.header()).then_some(edge)
        };
        the_loop.latches().iter().flat_map(|&latch| edges(latch)).filter_map(closing).collect()
    }
}

impl FunctionMut<'_> {
    /// Changes the options of `the_loop` on every latch, each of which keeps all else that its own id says. One
    /// with no id gets the loop's. It is an error to set a value that LLVM would [ignore](LoopOptions::check).
    /// See also [`set_loop_id`](Self::set_loop_id).
    pub fn edit_loop_options(
        &mut self,
        the_loop: &Loop,
        edit: impl FnOnce(LoopOptionsBuilder) -> LoopOptionsBuilder,
    ) -> Result<(), Diagnostic> {
        let (ctx, first) = (self.ctx, self.as_function().loop_id(the_loop));
        let changes = Changes::of(ctx, first, edit);
        changes.options().check().map_err(Diagnostic::error)?;
        if changes.is_empty() {
            return Ok(());
        }
        let mut edited = FxHashMap::default();
        self.replace_loop_ids(the_loop, |own| {
            let id = own.or(first);
            *edited.entry(id).or_insert_with(|| changes.apply(ctx, id))
        })
    }

    /// Gives every latch of `the_loop` this id, and changes no other loop. Where one branch closes
    /// another loop too, this loop's edge gets a block of its own; it is an error if it cannot.
    pub fn set_loop_id(&mut self, the_loop: &Loop, id: Option<Md>) -> Result<(), Diagnostic> {
        self.replace_loop_ids(the_loop, |_| id)
    }

    /// Gives each latch of `the_loop` the id that `replace` makes of its own.
    fn replace_loop_ids(
        &mut self,
        the_loop: &Loop,
        mut replace: impl FnMut(Option<Md>) -> Option<Md>,
    ) -> Result<(), Diagnostic> {
        let edges = self.as_function().back_edges(the_loop);
        let (mut shared, mut shared_ids, mut own) = (Vec::new(), Vec::new(), Vec::new());
        for run in edges.chunk_by(|a, b| a.op == b.op) {
            let Edge { from, op, .. } = run[0];
            let old = attachment::get(self.ctx, self.body()[op].attrs, LOOP_KIND);
            let id = replace(old);
            if id == old {
                continue;
            }
            let others: Vec<Block> = self.body().successors(op).iter().map(|edge| edge.block).collect();
            if others.into_iter().any(|to| to != the_loop.header() && self.dominators().dominates(to, from)) {
                shared.extend(run);
                shared_ids.extend(run.iter().map(|_| id));
            } else {
                own.push((op, id));
            }
        }
        let latches = self.split_edges(&shared)?.into_iter().zip(shared_ids);
        own.extend(latches.filter_map(|(latch, id)| Some((self.body().last_op(latch)?, id))));
        own.into_iter().for_each(|(branch, id)| self.set_metadata(branch, LOOP_KIND, id));
        Ok(())
    }
}

//! The order of the work, and its sharing among threads.
//!
//! Each global and each named list of nodes is a task. Every thread has an [`Importer`] of its own, and takes
//! tasks until none is left. Nothing in the result shows which thread did what.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use llbridge_ir::{self as ir, Context, Symbol};
use llbridge_llvm_shim::{self as llvm, Originals, Reader};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::globals::Definition;
use crate::module::{Comdats, NamedList};
use crate::use_order::{ByOwner, Unordered};
use crate::{Findings, Importer, Result, metadata, module, types};

/// A module with fewer globals and instructions than this is done sooner than threads would start.
const PARALLEL_SIZE: usize = 2048;

/// In how many steps a module is emptied. Each starts with empty caches, and holds its share in both forms.
const EMPTYING_STEPS: usize = 48;

/// What all threads look up.
pub(crate) struct Shared<'m> {
    pub(crate) source: llvm::Module<'m>,
    pub(crate) symbols: FxHashMap<llvm::Value<'m>, Symbol>,
    pub(crate) comdats: Comdats<'m>,
    pub(crate) kind_names: Vec<&'m [u8]>,
    pub(crate) sync_scopes: Vec<&'m [u8]>,
    pub(crate) node_ids: metadata::Ids,
    pub(crate) struct_numbers: types::StructNumbers<'m>,
    pub(crate) use_orders: OnceLock<ByOwner<'m>>,
    tasks: Vec<Task<'m>>,
}

// SAFETY: only the handles in it keep it from being `Sync`. Threads use them only to read the module, and the
// scope that they are from keeps everything else away from it.
unsafe impl Sync for Shared<'_> {}

/// The first two kinds can each take long, so they start first.
enum Task<'m> {
    UseOrders,
    NamedList(NamedList<'m>),
    Global(llvm::Value<'m>),
}

/// What one thread has made, with the number of each task.
type Share = (Vec<(usize, Result<Definition>)>, Findings);

/// One import.
pub(crate) struct Import<'m> {
    module: ir::Module,
    shared: Shared<'m>,
    findings: Findings,
    /// They go last in the module.
    named_lists: Vec<Definition>,
}

impl<'m> Import<'m> {
    pub(crate) fn new(source: llvm::Module<'m>) -> Result<Self> {
        let (mut module, mut reader) = (ir::Module::new(), Reader::default());
        let globals = reader.globals(source).to_vec();
        let named_lists = reader.named_metadata(source).iter().map(|named| Task::NamedList(named.into()));
        let shared = Shared {
            tasks: [Task::UseOrders]
                .into_iter()
                .chain(named_lists)
                .chain(globals.iter().copied().map(Task::Global))
                .collect(),
            symbols: globals.iter().map(|&global| (global, module.ctx.symbol(global.name()))).collect(),
            comdats: module::add_comdats(&mut module, reader.comdats(source))?,
            kind_names: reader.attachment_kinds(source).iter().map(|name| name.get()).collect(),
            sync_scopes: reader.sync_scopes(source).iter().map(|name| name.get()).collect(),
            node_ids: metadata::Ids::default(),
            struct_numbers: types::StructNumbers::default(),
            use_orders: OnceLock::new(),
            source,
        };
        Ok(Self { module, shared, findings: Findings::default(), named_lists: Vec::new() })
    }

    pub(crate) fn run(mut self) -> Result<ir::Module> {
        self.run_tasks(0..self.shared.tasks.len())?;
        Ok(self.finish())
    }

    /// Runs on this thread alone, and notes what the result's types, symbols, nodes and block tags stand for.
    pub(crate) fn run_with_originals(mut self) -> Result<(ir::Module, Originals<'m>)> {
        let mut importer = Importer::new(&self.module.ctx, &self.shared);
        importer.metadata.originals = Some(Vec::new());
        let share = importer.take_tasks(&AtomicUsize::new(0), self.shared.tasks.len());
        let originals = importer.into_originals();
        self.gather(vec![share])?;
        Ok((self.finish(), originals))
    }

    /// Frees the bodies of functions along the way.
    ///
    /// # Safety
    /// The caller has no handle of anything in a body.
    pub(crate) unsafe fn run_and_empty(mut self) -> Result<ir::Module> {
        let count = self.shared.tasks.len();
        let step = count.div_ceil(EMPTYING_STEPS);
        for tasks in (0..count).step_by(step).map(|start| start..count.min(start + step)) {
            self.run_tasks(tasks.clone())?;
            for task in &self.shared.tasks[tasks] {
                if let Task::Global(global) = task {
                    // SAFETY: the first step has found the order of uses, which was the only other walk of bodies.
                    // The orders of this function have been used, and no importer is left.
                    unsafe { global.delete_blocks() };
                }
            }
        }
        Ok(self.finish())
    }

    fn run_tasks(&mut self, tasks: std::ops::Range<usize>) -> Result<()> {
        let (ctx, shared, next): (&Context, _, _) = (&self.module.ctx, &self.shared, AtomicUsize::new(tasks.start));
        let work = |_| Importer::new(ctx, shared).take_tasks(&next, tasks.end);
        let shares = if is_large(&shared.tasks[tasks.clone()]) {
            (0..rayon::current_num_threads()).into_par_iter().map(work).collect()
        } else {
            vec![work(0)]
        };
        self.gather(shares)
    }

    /// Adds what the threads have made to the module, in the order of the tasks.
    fn gather(&mut self, shares: Vec<Share>) -> Result<()> {
        let mut all = Vec::new();
        for (definitions, findings) in shares {
            all.extend(definitions);
            self.findings.merge(findings, &mut self.module.ctx);
        }
        all.sort_by_key(|&(number, _)| number);
        for (number, definition) in all {
            match self.shared.tasks[number] {
                Task::NamedList(_) => self.named_lists.push(definition?),
                _ => definition?.add_to(&mut self.module),
            }
        }
        Ok(())
    }

    fn finish(mut self) -> ir::Module {
        self.named_lists.into_iter().for_each(|list| list.add_to(&mut self.module));
        module::finish(&mut self.module, &self.shared, self.findings);
        self.module
    }
}

impl Importer<'_, '_> {
    /// Does the `next` task while that is below `end`.
    fn take_tasks(&mut self, next: &AtomicUsize, end: usize) -> Share {
        let (shared, mut reader) = (self.shared, Reader::default());
        let (mut done, mut unordered) = (Vec::new(), Unordered::default());
        for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < end) {
            match &shared.tasks[number] {
                Task::UseOrders => _ = shared.use_orders(),
                Task::NamedList(list) => done.push((number, self.named_list(list))),
                Task::Global(global) => {
                    let (definition, locals) = match self.global(&mut reader, *global) {
                        Ok((definition, locals)) => (Ok(definition), locals),
                        Err(error) => (Err(error), None),
                    };
                    unordered.extend(locals.map(|locals| (done.len(), locals)));
                    done.push((number, definition));
                }
            }
            // Another thread may still be looking for the orders, and this one has better to do than wait.
            if shared.use_orders.get().is_some() {
                give_orders(shared, &mut unordered, &mut done);
            }
        }
        give_orders(shared, &mut unordered, &mut done);
        (done, std::mem::take(&mut self.findings))
    }
}

fn give_orders<'m>(shared: &Shared<'m>, unordered: &mut Unordered<'m>, done: &mut [(usize, Result<Definition>)]) {
    for (place, locals) in unordered.drain(..) {
        if let Ok(Definition { body: Some(body), .. }) = &mut done[place].1 {
            body.use_orders = shared.use_orders_of(Some(locals.function), |used| locals.find(used));
        }
    }
}

fn is_large(tasks: &[Task<'_>]) -> bool {
    let (mut size, mut blocks, mut instructions) = (tasks.len(), Reader::default(), Reader::default());
    for task in tasks {
        let Task::Global(global) = task else { continue };
        for &block in blocks.children(*global) {
            size += instructions.children(block).len();
            if size >= PARALLEL_SIZE {
                return true;
            }
        }
    }
    size >= PARALLEL_SIZE
}

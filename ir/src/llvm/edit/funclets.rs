//! Keeps the `funclet` bundles of calls right, in functions that handle exceptions as Windows does.
//!
//! A call in a handler must name the handler's pad. Without that both verifiers pass, and the code generator
//! deletes the call and all after it. A block is often filled before anything leads to it, so the editor
//! follows each new edge, and settles the calls of the blocks that it then finds to be in a funclet.

use cranelift_entity::SecondaryMap;

use crate::llvm::{BundleTag, Call, LlvmOp};
use crate::{Block, Body, Editor, Op, Traits, Value};

/// The intrinsics that may throw or become calls. No other takes the bundle.
const CALLING_INTRINSICS: [&str; 11] = [
    "llvm.coro.await.suspend.",
    "llvm.coro.destroy",
    "llvm.coro.resume",
    "llvm.experimental.deoptimize",
    "llvm.experimental.gc.statepoint",
    "llvm.experimental.guard",
    "llvm.experimental.patchpoint",
    "llvm.objc.",
    "llvm.seh.",
    "llvm.wasm.rethrow",
    "llvm.wasm.throw",
];

/// The code that a block is part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Owner {
    /// Nothing leads to it yet.
    #[default]
    Unknown,
    Function,
    /// The funclet that this pad opens.
    Funclet(Value),
    /// More than one, so that no bundle is right.
    Several,
}

type Owners = SecondaryMap<Block, Owner>;

/// What an editor knows of its body's funclets.
#[derive(Default)]
pub(crate) struct Funclets(State);

#[derive(Default)]
enum State {
    #[default]
    NotSearched,
    NoFunclets,
    Found(Owners),
}

fn opens_funclet(body: &Body, op: Op) -> bool {
    body[op].kind == LlvmOp::CatchPad || body[op].kind == LlvmOp::CleanupPad
}

/// The owner of the code within `pad`, which may be the token `none`.
fn owner_within(body: &Body, pad: Value) -> Owner {
    if body.defining_op(pad).is_some_and(|op| opens_funclet(body, op)) { Owner::Funclet(pad) } else { Owner::Function }
}

/// The owner that a `catchret` goes back to: that around the `catchswitch` of its `catchpad`.
fn owner_after_catch(body: &Body, catch_ret: Op) -> Option<Owner> {
    let parent = |op: Op| body.operands(op).first().copied().filter(|&value| body.owns(value));
    let catch_switch = body.defining_op(parent(body.defining_op(parent(catch_ret)?)?)?)?;
    Some(owner_within(body, parent(catch_switch)?))
}

impl Editor<'_> {
    /// Must be told once `op` has been put in its place, or one of its edges has changed.
    pub(super) fn settle_funclets(&mut self, op: Op) {
        let is_pad = opens_funclet(self.body, op);
        let is_call = Call::of(self.op(op)).is_some();
        let Some(block) = self.body.block_of(op) else { return };
        if !is_pad && !is_call && self.body.successors(op).is_empty() {
            return;
        }
        let owners = match std::mem::take(&mut self.funclets.0) {
            State::NoFunclets if !is_pad => None,
            State::Found(mut owners) if !is_pad || self.body.next_op(op).is_none() => {
                if let (true, Some(pad)) = (is_pad, self.op(op).result()) {
                    owners[block] = Owner::Funclet(pad);
                }
                let starts = if self.body.successors(op).is_empty() { Vec::new() } else { vec![block] };
                let reached = self.spread(&mut owners, starts);
                // A second owner may be left from an edge that is gone.
                if reached.iter().any(|&block| owners[block] == Owner::Several) {
                    self.find_funclets()
                } else {
                    self.add_missing_bundles(&owners, &reached);
                    Some(owners)
                }
            }
            _ => self.find_funclets(),
        };
        if let Some(owners) = owners.as_ref().filter(|_| is_call) {
            match owners[block] {
                Owner::Funclet(pad) if self.takes_funclet(op) => self.set_bundle(op, BundleTag::Funclet, &[pad]),
                Owner::Function => self.remove_bundle(op, BundleTag::Funclet),
                _ => {}
            }
        }
        self.funclets.0 = owners.map_or(State::NoFunclets, State::Found);
    }

    /// The owner of each block; `None` if there is no funclet.
    fn find_funclets(&mut self) -> Option<Owners> {
        let (mut owners, mut starts) = (Owners::new(), Vec::new());
        for block in self.body.blocks() {
            let pad = self.body.pad_of(block).filter(|&pad| opens_funclet(self.body, pad));
            if let Some(pad) = pad.and_then(|pad| self.op(pad).result()) {
                owners[block] = Owner::Funclet(pad);
                starts.push(block);
            }
        }
        let entry = self.body.entry().filter(|_| !starts.is_empty())?;
        owners[entry] = Owner::Function;
        starts.push(entry);
        let reached = self.spread(&mut owners, starts);
        self.add_missing_bundles(&owners, &reached);
        Some(owners)
    }

    /// Passes the owners of the `pending` blocks on along their edges, and gives the blocks whose owner changed.
    fn spread(&self, owners: &mut Owners, mut pending: Vec<Block>) -> Vec<Block> {
        let mut changed = Vec::new();
        while let Some(block) = pending.pop() {
            let catch_ret = self.body.last_op(block).filter(|&op| self.body[op].kind == LlvmOp::CatchRet);
            let owner = catch_ret.and_then(|op| owner_after_catch(self.body, op)).unwrap_or(owners[block]);
            let targets = self.body.edges_from(block).iter().map(|edge| edge.block);
            for to in
                targets.filter(|&to| owner != Owner::Unknown && self.body.owns(to) && self.body.pad_of(to).is_none())
            {
                let merged = if [Owner::Unknown, owner].contains(&owners[to]) { owner } else { Owner::Several };
                if std::mem::replace(&mut owners[to], merged) != merged {
                    pending.push(to);
                    changed.push(to);
                }
            }
        }
        changed
    }

    fn add_missing_bundles(&mut self, owners: &Owners, blocks: &[Block]) {
        for &block in blocks {
            let Owner::Funclet(pad) = owners[block] else { continue };
            let lacks_it = |&op: &Op| Call::of(self.op(op)).is_some_and(|call| call.funclet().is_none());
            let calls = self.body.ops_in(block).filter(lacks_it).filter(|&op| self.takes_funclet(op));
            for call in calls.collect::<Vec<_>>() {
                self.set_bundle(call, BundleTag::Funclet, &[pad]);
            }
        }
    }

    fn takes_funclet(&self, op: Op) -> bool {
        let Some(call) = Call::of(self.op(op)) else { return false };
        let is_calling = |name: &[u8]| CALLING_INTRINSICS.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
        call.op.kind().has(Traits::TERMINATOR) || call.intrinsic().is_none_or(is_calling)
    }
}

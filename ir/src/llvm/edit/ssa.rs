//! Mending dominance after control flow was rewired, with new block arguments where paths meet.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Dominators, Edge, Predecessors, Use};
use crate::llvm::{Call, LlvmBuilder};
use crate::{Block, Body, Diagnostic, Editor, Op, Traits, Type, Value};

/// Where values are available in a body as it is now.
struct Availability {
    predecessors: Predecessors,
    dominators: Dominators,
    /// Each op's place in the text.
    ranks: SecondaryMap<Op, usize>,
}

impl Availability {
    fn new(body: &Body) -> Self {
        let (predecessors, mut ranks) = (Predecessors::new(body), SecondaryMap::with_capacity(body.op_count()));
        body.ops().enumerate().for_each(|(rank, op)| ranks[op] = rank);
        Self { dominators: Dominators::new(body, &predecessors), predecessors, ranks }
    }

    /// The block that defines `value`, and the op there unless it is available from the block's start.
    /// An `invoke` has a result only once it has returned, and so defines it in its normal successor.
    fn home(body: &Body, value: Value) -> Option<(Block, Option<Op>)> {
        let home = match body.defining_op(value) {
            Some(op) if body[op].kind.has(Traits::FALLIBLE) => {
                (body.block_of(op).and(body.successors(op).first())?.block, None)
            }
            Some(op) => (body.block_of(op)?, Some(op)),
            None => (body.argument(value)?.block(), None),
        };
        (body.region_of(home.0) == Some(Body::ROOT)).then_some(home)
    }

    /// The normal edge of the `invoke` that gives `value`, if its successor can be entered without it.
    fn shared_normal_edge(&self, body: &Body, value: Value) -> Option<Edge> {
        let op = body.defining_op(value).filter(|&op| body[op].kind.has(Traits::FALLIBLE))?;
        let (edge, to) = (Edge { from: body.block_of(op)?, op, index: 0 }, body.successors(op).first()?.block);
        (!self.dominators.is_only_way_in(&self.predecessors, edge, to)).then_some(edge)
    }

    /// Whether `place`, which is in the block that defines its value, comes after the definition.
    fn follows(&self, definition: Option<Op>, place: Use) -> bool {
        definition.is_none_or(|op| self.ranks[op] < self.ranks[place.op] || (op == place.op && place.edge.is_some()))
    }

    fn reaches(&self, body: &Body, value: Value, place: Use) -> bool {
        // What has no definition at all is for the verifier to report.
        let Some(((home, definition), block)) = Self::home(body, value).zip(body.block_of(place.op)) else {
            return true;
        };
        if !self.dominators.is_reachable(block) || is_passed_on_return(body, value, place) {
            return true;
        }
        let is_dominated =
            if block == home { self.follows(definition, place) } else { self.dominators.dominates(home, block) };
        is_dominated && self.shared_normal_edge(body, value).is_none()
    }

    /// For each block, those where its dominance ends.
    fn frontiers(&self) -> SecondaryMap<Block, Vec<Block>> {
        let mut frontiers = SecondaryMap::<Block, Vec<Block>>::new();
        for join in self.dominators.reverse_postorder() {
            let above = self.dominators.immediate(join);
            for edge in self.predecessors.of(join).iter().filter(|edge| self.dominators.is_reachable(edge.from)) {
                let mut next = Some(edge.from);
                while let Some(block) =
                    next.filter(|&block| Some(block) != above && frontiers[block].last() != Some(&join))
                {
                    frontiers[block].push(join);
                    next = self.dominators.immediate(block);
                }
            }
        }
        frontiers
    }
}

/// Whether `place` is on the normal edge of the op that gives `value`.
fn is_passed_on_return(body: &Body, value: Value, place: Use) -> bool {
    place.edge == Some(0) && body.defining_op(value) == Some(place.op)
}

/// The search for what stands for one value in each block.
struct Repair<'r> {
    availability: &'r Availability,
    value: Value,
    home: Block,
    /// The blocks where paths with and without the definition meet.
    joins: FxHashSet<Block>,
    at_start: FxHashMap<Block, Option<Value>>,
    /// The joins that have a new argument which their edges do not pass yet.
    unfilled: Vec<Block>,
}

impl Repair<'_> {
    /// What stands for the value as `block` begins; `None` if no path to there defines it. With an `editor`,
    /// a join on the way gets an argument; without one, the search gives up there.
    fn at_start(&mut self, mut block: Block, editor: Option<&mut Editor<'_>>) -> Option<Value> {
        let mut passed = Vec::new();
        let found = loop {
            if let Some(&known) = self.at_start.get(&block) {
                break known;
            }
            passed.push(block);
            if self.joins.contains(&block) {
                let editor = editor?;
                self.unfilled.push(block);
                break Some(editor.add_argument(block, editor.type_of(self.value)));
            }
            match self.availability.dominators.immediate(block) {
                Some(above) if above != self.home => block = above,
                above => break above.map(|_| self.value),
            }
        };
        self.at_start.extend(passed.into_iter().map(|block| (block, found)));
        found
    }
}

impl Editor<'_> {
    /// Mends every use that its definition no longer dominates, after edges were changed or ops moved. Such a use
    /// gets what the definition last computed on the path taken, or poison if it has not run. New block
    /// arguments carry that, and only where they are needed.
    ///
    /// A token or metadata cannot be carried so. That is an error, and then nothing is changed.
    pub fn repair_ssa(&mut self) -> Result<(), Diagnostic> {
        let mut availability = Availability::new(self.body);
        let mut broken = self.broken_uses(&availability);
        for (&value, places) in &broken {
            let is_constant = self.definition_of(value).is_some_and(|op| op.kind().has(Traits::CONSTANT));
            if [Type::TOKEN, Type::METADATA].contains(&self.type_of(value)) && !is_constant {
                let ty = self.ctx.show_type(self.type_of(value));
                return Err(self
                    .op(places[0].op)
                    .error(format!("is out of reach of its '{ty}', which no phi can carry")));
            }
        }
        let shared: Vec<Edge> =
            broken.keys().filter_map(|&value| availability.shared_normal_edge(self.body, value)).collect();
        if !shared.is_empty() {
            self.split_edges(&shared)?;
            availability = Availability::new(self.body);
            broken = self.broken_uses(&availability);
        }
        let frontiers = if broken.is_empty() { SecondaryMap::new() } else { availability.frontiers() };
        for (value, places) in broken {
            match self.definition_of(value).and_then(|op| op.constant()) {
                // Many operands must be constants, so these are built anew at the entry.
                Some(constant) => {
                    let hoisted = self.constant(constant, self.type_of(value));
                    places.into_iter().for_each(|place| _ = self.set_use(place, hoisted));
                }
                None => self.repair_value(&availability, &frontiers, value, &places),
            }
        }
        Ok(())
    }

    /// The uses that their values do not reach. A debug record need not be reached.
    fn broken_uses(&self, availability: &Availability) -> BTreeMap<Value, Vec<Use>> {
        let (body, mut broken) = (self.body(), BTreeMap::<Value, Vec<Use>>::new());
        let ops = body.blocks().flat_map(|block| body.ops_in(block));
        for op in ops.filter(|&op| !body[op].kind.has(Traits::DEBUG_RECORD)) {
            let edges = (0..).zip(body.successors(op)).map(|(edge, to)| (Some(edge), body.passed(to)));
            for (edge, values) in std::iter::once((None, body.operands(op))).chain(edges) {
                for (index, &value) in (0..).zip(values) {
                    let place = Use { op, edge, index };
                    if body.admits(value) && !availability.reaches(body, value, place) {
                        broken.entry(value).or_default().push(place);
                    }
                }
            }
        }
        broken
    }

    fn repair_value(
        &mut self,
        availability: &Availability,
        frontiers: &SecondaryMap<Block, Vec<Block>>,
        value: Value,
        places: &[Use],
    ) {
        let Some((home, _)) = Availability::home(self.body, value) else { return };
        let (ty, mut joins, mut pending) = (self.type_of(value), FxHashSet::default(), vec![home]);
        while let Some(block) = pending.pop() {
            pending.extend(frontiers[block].iter().filter(|&&join| joins.insert(join)));
        }
        let mut repair =
            Repair { availability, value, home, joins, at_start: FxHashMap::default(), unfilled: Vec::new() };
        self.erase_lifetime_markers(value);
        let all = self.uses(value);

        for &place in places {
            let Some(block) = self.body.block_of(place.op) else { continue };
            let found = repair.at_start(block, Some(self)).unwrap_or_else(|| self.poison(ty));
            self.set_use(place, found);
        }
        while let Some(join) = repair.unfilled.pop() {
            for &edge in availability.predecessors.of(join) {
                let found = if edge.from == home { Some(value) } else { repair.at_start(edge.from, Some(self)) };
                let found = found.unwrap_or_else(|| self.poison(ty));
                self.push_passed(edge, found);
            }
        }
        // Debug info must not change the code, so a record gets no block argument of its own.
        for place in all {
            let is_record = self.body[place.op].kind.has(Traits::DEBUG_RECORD);
            let block = self.body.block_of(place.op).filter(|_| is_record);
            if let Some(block) = block.filter(|_| !availability.reaches(self.body, value, place)) {
                let found = repair.at_start(block, None).unwrap_or_else(|| self.poison(ty));
                self.set_use(place, found);
            }
        }
    }

    /// LLVM wants these on an `alloca` itself. Without any, the slot lives as long as the function.
    pub(super) fn erase_lifetime_markers(&mut self, slot: Value) {
        for place in self.uses(slot) {
            let op = self.op(place.op);
            let intrinsic = Call::of(op).and_then(Call::intrinsic).unwrap_or_default();
            if op.kind().name.starts_with("llvm.intr.lifetime.") || intrinsic.starts_with(b"llvm.lifetime.") {
                self.erase(place.op);
            }
        }
    }
}

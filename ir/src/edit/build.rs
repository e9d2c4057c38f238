//! The insertion point, the location of new ops, and building them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{EditHooks, Editor, Flow, NewOp, Point, ResultTypes, Staged};
use crate::core::MainDialect;
use crate::{Attr, Block, Body, DebugLoc, KeyFor, Location, Op, OpKind, ToAttr, Traits, Type, Value};

/// The run of constants that opens the entry block, where they dominate every use.
#[derive(Default)]
pub(super) struct Constants {
    ops: FxHashMap<(OpKind, Attr, Type), Op>,
    last: Option<Op>,
}

impl Constants {
    fn key(body: &Body, op: Op) -> Option<(OpKind, Attr, Type)> {
        let result = *body.results(op).first()?;
        (body[op].kind.has(Traits::CONSTANT) && body.operands(op).is_empty())
            .then(|| (body[op].kind, body[op].attrs, body[result].ty))
    }

    fn new(body: &Body, entry: Block) -> Self {
        let mut this = Self::default();
        for (key, op) in body.ops_in(entry).map_while(|op| Some((Self::key(body, op)?, op))) {
            this.ops.entry(key).or_insert(op);
            this.last = Some(op);
        }
        this
    }

    /// Must be told before `op` changes or leaves its place.
    pub(super) fn forget(&mut self, body: &Body, op: Op) {
        if let Some(key) = Self::key(body, op) {
            self.ops.remove(&key);
        }
        if self.last == Some(op) {
            self.last = body.previous_op(op);
        }
    }
}

impl Editor<'_> {
    /// Puts the insertion point before `op`. New ops get its location.
    ///
    /// Code that cannot stand at the insertion point goes to the nearest place where it can: after an exception
    /// pad, before a `musttail` call, and from a block that [takes none](Self::takes_code) to its first handler.
    pub fn before(&mut self, op: Op) -> &mut Self {
        let op = self.own_op(op);
        self.point = if self.body.block_of(op).is_some() { Point::Before(op) } else { Point::Lost };
        (self.location, self.source) = (self.body[op].location, self.body[op].source);
        self
    }

    /// Puts the insertion point after `op`. New ops get its location.
    pub fn after(&mut self, op: Op) -> &mut Self {
        let op = self.own_op(op);
        self.before(op).point = self.point_after(op);
        self
    }

    /// Puts the insertion point at the end of `block`.
    pub fn at_end(&mut self, block: Block) -> &mut Self {
        self.point = Point::End(self.own_block(block));
        self
    }

    /// Puts the insertion point at the first place in `block` where any op may stand, which is
    /// after an exception pad.
    pub fn at_start(&mut self, block: Block) -> &mut Self {
        let block = self.own_block(block);
        let first = if self.body.entry() == Some(block) { self.after_constants().1 } else { self.body.first_op(block) };
        match (self.body.pad_of(block), first) {
            (Some(pad), _) if self.takes_code(block) => self.after(pad),
            (Some(terminator), _) => self.before(terminator),
            (None, Some(first)) => self.before(first),
            (None, None) => self.at_end(block),
        }
    }

    /// Puts the insertion point before the terminator of `block`, or at its end if it has none.
    pub fn before_terminator(&mut self, block: Block) -> &mut Self {
        let block = self.own_block(block);
        match self.body.last_op(block).filter(|&op| self.body[op].kind.has(Traits::TERMINATOR)) {
            Some(terminator) => self.before(terminator),
            None => self.at_end(block),
        }
    }

    /// Puts the insertion point at the start of the function. With debug info, new ops get the
    /// line on which its body opens.
    pub fn at_entry(&mut self) -> &mut Self {
        let line = self.subprogram.and_then(|subprogram| self.ctx[subprogram].get_or_null("scopeLine").as_int());
        (self.point, self.location) = (Point::Start, Location::Unknown);
        self.on_line(line.unwrap_or(0) as u32, 0)
    }

    /// The block that the insertion point is in.
    pub fn current_block(&mut self) -> Block {
        self.resolve_point().0
    }

    /// Gives new ops `location`.
    pub fn with_location(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// Gives new ops this line and column, in the current scope. Without debug info it does nothing.
    pub fn on_line(&mut self, line: u32, column: u16) -> &mut Self {
        if let Some(DebugLoc { scope, inlined_at, .. }) = self.location().debug(self.ctx) {
            self.location = Location::Debug(DebugLoc { inlined_at, ..DebugLoc::new(scope, line, column) });
        }
        self
    }

    /// The location of the next op. In a function with debug info it is always a debug location,
    /// at worst line 0 of the function, since LLVM demands one of calls.
    pub fn location(&self) -> Location {
        match (self.location, self.subprogram) {
            // A new op is no part of its neighbour's source atom.
            (Location::Debug(near), _) => Location::Debug(DebugLoc { atom_group: 0, atom_rank: 0, ..near }),
            (Location::Unknown | Location::Mlir(_), Some(scope)) => Location::Debug(DebugLoc::new(scope, 0, 0)),
            (location, _) => location,
        }
    }

    /// Gives the next op an attribute: `editor.with(key::OVERFLOW, Overflow::NSW).add(a, b)`.
    /// A constant that is built first leaves it alone.
    pub fn with<V: ToAttr>(&mut self, key: impl KeyFor<V>, value: V) -> &mut Self {
        self.staged.attrs.push((key.name().into(), value.to_attr(self.ctx)));
        self
    }

    /// Builds an op at the insertion point. A constant goes to the start of the body instead,
    /// unless an equal one is there already.
    pub fn build(&mut self, mut new: NewOp<'_>) -> Op {
        let (ctx, kind) = (self.ctx, new.kind);
        let mut staged = std::mem::take(&mut self.staged);
        if kind.has(Traits::CONSTANT) && new.operands.is_empty() {
            // Constants are built on the way to other ops, so they take only what their row has.
            let (own, attrs) = staged.attrs.into_iter().partition(|entry| kind.attr(&entry.0).is_some());
            self.staged = Staged { attrs, operands: staged.operands };
            staged = Staged { attrs: own, operands: Vec::new() };
        }
        new.operands.extend(staged.operands);
        new.operands = self.own_values(&new.operands);
        let attrs = ctx.dict(
            staged.attrs.into_iter().filter_map(|(key, value)| kind.fit(ctx, &key, value).map(|value| (key, value))),
        );
        let single = match new.results {
            ResultTypes::Inferred => self.infer(&new, attrs),
            ResultTypes::Single(ty) | ResultTypes::List(&[ty]) => ty,
            ResultTypes::List(_) => Type::VOID,
        };
        let is_constant = kind.has(Traits::CONSTANT) && new.operands.is_empty() && single != Type::VOID;
        if is_constant {
            let (kind, attrs) = MainDialect::plain_constant(ctx, kind, attrs);
            return self.constant_op(kind, attrs, single);
        }
        let op = self.body.new_op(kind, &new.operands, attrs, self.location());
        self.body[op].source = self.source;
        if let ResultTypes::List(types) = new.results {
            let results: SmallVec<[Value; 2]> = types.iter().map(|&ty| self.body.new_value(ty)).collect();
            self.body.set_results(op, &results);
        } else if single != Type::VOID {
            self.body.new_result(op, single);
        }
        for target in &new.targets {
            let (block, args) = (self.own_block(target.block), self.own_values(target.args));
            self.body.push_successor(op, block, &args);
        }
        self.move_here(op);
        op
    }

    /// Builds an op and gives its result. If it has none, the verifier objects to the one given.
    pub fn build_value(&mut self, new: NewOp<'_>) -> Value {
        let op = self.build(new);
        self.op(op).result().unwrap_or_else(|| self.body.new_result(op, Type::VOID))
    }

    /// Moves `op` to the insertion point. An erased op comes back.
    pub fn move_here(&mut self, op: Op) {
        let op = self.own_op(op);
        let is_new = self.body.block_of(op).is_none();
        self.unlink(op);
        let (block, before) = self.place_for(self.body[op].kind);
        self.body.insert_op(op, block, before);
        if let Some(uses) = self.uses.as_mut().filter(|_| is_new) {
            uses.add_op(self.body, op);
        }
        MainDialect::placed(self, op);
    }

    /// Runs `edit`, and then brings back the insertion point, the location and what is staged for the next op.
    pub(crate) fn aside<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        let saved = (self.point, self.location, self.source, std::mem::take(&mut self.staged));
        let result = edit(self);
        (self.point, self.location, self.source, self.staged) = saved;
        result
    }

    /// The nearest place to the insertion point where an op of `kind` may stand: a block, and the op to go before.
    fn place_for(&mut self, kind: OpKind) -> (Block, Option<Op>) {
        let (block, before) = self.resolve_point();
        let Some(next) = before.filter(|_| !kind.spec.traits.intersects(Traits::PAD | Traits::LABEL)) else {
            return (block, before);
        };
        let is_terminator = kind.has(Traits::TERMINATOR);
        let Some(pad) = self.pad_not_before(block, next) else {
            let is_code = !is_terminator && !kind.has(Traits::DEBUG_RECORD);
            return (block, self.final_call_before(block, next).filter(|_| is_code).or(before));
        };
        if self.takes_code(block) {
            self.point = self.point_after(pad);
        } else if !is_terminator && let Some(handler) = MainDialect::first_handler(self, pad) {
            self.point = self.body.pad_of(handler).map_or(Point::End(handler), |pad| self.point_after(pad));
        }
        self.resolve_point()
    }

    /// Takes `op` out of its place, and out of what the editor knows.
    pub(super) fn unlink(&mut self, op: Op) {
        if self.point == Point::Before(op) {
            self.point = self.point_after(op);
        }
        if let Some(constants) = &mut self.constants {
            constants.forget(self.body, op);
        }
        if !self.body.successors(op).is_empty() {
            self.flow = Flow::default();
        }
        self.body.remove_op(op);
    }

    fn infer(&self, new: &NewOp<'_>, attrs: Attr) -> Type {
        let types: SmallVec<[Option<Type>; 4]> = new.operands.iter().map(|&value| Some(self.type_of(value))).collect();
        let inferred = new.kind.spec.infer.and_then(|infer| infer(self.ctx, &types, self.ctx.entries(attrs)));
        inferred.or(types.last().copied().flatten()).unwrap_or(Type::VOID)
    }

    fn constant_op(&mut self, kind: OpKind, attrs: Attr, ty: Type) -> Op {
        let (entry, before) = self.after_constants();
        let constants = self.constants.get_or_insert_default();
        *constants.ops.entry((kind, attrs, ty)).or_insert_with(|| {
            let op = self.body.new_op(kind, &[], attrs, Location::Unknown);
            self.body.new_result(op, ty);
            self.body.insert_op(op, entry, before);
            *constants.last.insert(op)
        })
    }

    /// The entry block, and its first op after the constants.
    fn after_constants(&mut self) -> (Block, Option<Op>) {
        let entry = self.body.entry().unwrap_or_else(|| self.body.push_block());
        let last = self.constants.get_or_insert_with(|| Constants::new(self.body, entry)).last;
        (entry, last.map_or(self.body.first_op(entry), |last| self.body.next_op(last)))
    }

    fn point_after(&self, op: Op) -> Point {
        let end = self.body.block_of(op).map_or(Point::Lost, Point::End);
        self.body.next_op(op).map_or(end, Point::Before)
    }

    /// The first op from `op` on that is no constant. Nothing goes between constants, so that a
    /// new op can use any of them.
    pub(crate) fn skip_constants(&self, op: Op) -> Option<Op> {
        std::iter::successors(Some(op), |&op| self.body.next_op(op)).find(|&op| Constants::key(self.body, op).is_none())
    }

    /// The block of the insertion point, and the op that it is before.
    fn resolve_point(&mut self) -> (Block, Option<Op>) {
        let place = match self.point {
            Point::Start => Some(self.after_constants()),
            Point::Before(op) => self.body.block_of(op).map(|block| (block, self.skip_constants(op))),
            Point::End(block) => self.body.region_of(block).map(|_| (block, None)),
            Point::Lost => None,
        };
        // Ops that were put beside an erased one get a block of their own, for the verifier to find.
        let (block, before) = place.unwrap_or_else(|| (self.body.push_block(), None));
        self.point = before.map_or(Point::End(block), Point::Before);
        (block, before)
    }
}

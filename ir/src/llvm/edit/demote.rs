//! Moving a value to the stack, so that control flow can be rewired without regard to it.

use rustc_hash::FxHashMap;

use crate::analysis::{Edge, Use};
use crate::llvm::{Call, FunctionMut, LlvmBuilder, module_key};
use crate::{Block, Diagnostic, Op, Traits, Type, Value};

impl FunctionMut<'_> {
    /// Keeps `value` in a new stack slot, and gives the slot's address.
    ///
    /// A result or parameter is stored once it exists, and loaded before each use. A block argument is taken
    /// from its block: each edge stores what it passed, and the block begins with a load. Where that leaves no
    /// room for a load or store, as around a `catchswitch`, it is an error, and the function means what it did.
    pub fn demote_to_stack(&mut self, value: Value) -> Result<Value, Diagnostic> {
        self.check_own(value)?;
        let ty = self.type_of(value);
        if [Type::TOKEN, Type::METADATA].contains(&ty) {
            return Err(self.as_function().error(format!("cannot keep a '{}' on its stack", self.ctx.show_type(ty))));
        }
        let staged = std::mem::take(&mut self.staged);
        let phi_block = self.body().argument(value).map(|argument| argument.block());
        let slot = match phi_block.filter(|_| !self.params().contains(&value)) {
            Some(block) => self.demote_argument(block, value),
            None => self.demote_result(value),
        };
        self.staged = staged;
        slot
    }

    fn demote_result(&mut self, value: Value) -> Result<Value, Diagnostic> {
        let definition = self.body().defining_op(value);
        self.uses(value).iter().try_for_each(|place| self.check_room_before(place.op))?;
        if let Some(op) = definition.map(|op| self.op(op))
            && (self.body().block_of(op.id).is_none() || Call::of(op).is_some_and(Call::must_precede_return))
        {
            return Err(op.error("leaves no room after it to store its result"));
        }
        // A terminator's result exists only on its edges.
        let mut landings = Vec::new();
        if let Some(op) = definition {
            let returns = |&index: &usize| self.body.pad_of(self.body().successors(op)[index].block).is_none();
            let indices = (0..self.body().successors(op).len()).filter(returns);
            let edges = indices.map(|index| self.edge(op, index)).collect::<Result<Vec<Edge>, _>>()?;
            if !edges.is_empty() {
                landings = self.split_edges(&edges)?;
            }
        }
        self.erase_lifetime_markers(value);
        let mut places = self.uses(value);
        places.retain(|place| !self.body()[place.op].kind.has(Traits::DEBUG_RECORD));
        let (slot, ty) = (self.new_slot(self.type_of(value)), self.type_of(value));
        self.aside(|editor| {
            for uses in places.chunk_by(|a, b| a.op == b.op) {
                let loaded = editor.before(uses[0].op).load(slot, ty);
                uses.iter().for_each(|&place| _ = editor.set_use(place, loaded));
            }
            // Built last, so that it comes before a load in the same place.
            for &landing in &landings {
                editor.at_start(landing).store(value, slot);
            }
            let is_instruction = |&op: &Op| !editor.body()[op].kind.has(Traits::CONSTANT);
            let after = definition.filter(is_instruction).or(editor.body().defining_op(slot));
            if let Some(op) = after.filter(|_| landings.is_empty()) {
                editor.after(op).store(value, slot);
            }
        });
        Ok(slot)
    }

    fn demote_argument(&mut self, block: Block, value: Value) -> Result<Value, Diagnostic> {
        let position = self.body().arguments(block).iter().position(|&other| other == value).unwrap_or_default();
        let input = |this: &Self, edge: &Edge| {
            let place = Use { op: edge.op, edge: Some(edge.index), index: position as u32 };
            place.get(this.body()).ok_or_else(|| this.op(edge.op).error("passes too few values"))
        };
        if let Some(pad) = self.body.pad_of(block)
            && (!self.takes_code(block) || self.body().operands(pad).contains(&value))
        {
            return Err(self.op(pad).error("leaves no room before it for a load"));
        }
        // An edge needs a block of its own if its input is not known before the terminator.
        let (mut firsts, mut crowded) = (FxHashMap::default(), Vec::new());
        for edge in self.edges_into(block) {
            self.check_room_before(edge.op)?;
            let passed = input(self, &edge)?;
            if self.body().defining_op(passed) == Some(edge.op) || *firsts.entry(edge.op).or_insert(passed) != passed {
                crowded.push(edge);
            }
        }
        if !crowded.is_empty() {
            self.split_edges(&crowded)?;
        }
        let (ty, edges) = (self.type_of(value), self.edges_into(block));
        let (slot, mut stored) = (self.new_slot(ty), None);
        for edge in &edges {
            let passed = input(self, edge)?;
            if stored.replace(edge.op) != Some(edge.op) {
                self.aside(|editor| editor.before(edge.op).store(passed, slot));
            }
            let mut rest = self.body().passed(&self.body().successors(edge.op)[edge.index as usize]).to_vec();
            rest.remove(position);
            self.set_passed(edge.op, edge.index as usize, &rest);
        }
        let loaded = self.aside(|editor| editor.at_start(block).load(slot, ty));
        self.body[loaded].name = self.body[value].name;
        self.replace_all_uses(value, loaded);
        self.body.retain_arguments(block, |argument| argument != value);
        Ok(slot)
    }

    fn check_room_before(&self, op: Op) -> Result<(), Diagnostic> {
        let is_pad = self.body()[op].kind.has(Traits::PAD);
        if is_pad { Err(self.op(op).error("leaves no room before it for a load or store")) } else { Ok(()) }
    }

    /// An `alloca` at the entry, in the address space that the data layout gives the stack.
    fn new_slot(&mut self, ty: Type) -> Value {
        let layout = self.ctx.entries(self.module_attrs).str(module_key::DATA_LAYOUT).unwrap_or_default();
        let space = layout.rsplit('-').find_map(|token| token.strip_prefix('A')?.parse().ok());
        let (one, pointer) = (self.int(Type::I32, 1), self.ctx.ptr_type(space.unwrap_or(0)));
        self.aside(|editor| editor.at_entry().alloca(one, ty, pointer))
    }
}

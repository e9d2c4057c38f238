//! A top-level op, or the module, as the lines that LLVM's text has for it.
//!
//! So a phi is a line with its inputs, and a constant is part of the lines that use it, wherever its op stands.

use smallvec::SmallVec;

use super::digest::{Digest, Digester, mix};
use crate::analysis::Predecessors;
use crate::llvm::{INCOMING_ORDER, LlvmOp, key, key_name, module_key};
use crate::walk::Item;
use crate::{
    Attr, Block, Body, Context, EntityRef, Entry, FORMAT_KEY, Location, Module, Op, OpRef, Str, Traits, TypeKind, Value,
};

/// The module's attributes that LLVM's text does not have.
const UNPRINTED: [&str; 6] = [
    FORMAT_KEY,
    crate::VERSION_KEY,
    module_key::METADATA_KINDS,
    module_key::LTO_SUMMARY,
    module_key::LTO_HASH,
    module_key::USED_BY_OTHER_HALF,
];

#[derive(Clone, Copy)]
pub(super) enum Line<'m> {
    /// One of the module's attributes.
    Property(&'m Entry),
    /// The top-level op itself, with its parameters.
    Header(OpRef<'m>),
    Label(Block),
    /// A block's argument, and which of the block's phis it is.
    Phi(Value, usize),
    /// An op, with all that is nested in it.
    Op(Op),
}

/// Where a value or block is defined: the line, and which of that line's definitions it is.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Place {
    pub(super) line: u32,
    pub(super) ordinal: u32,
}

/// All that one line says.
#[derive(Default)]
pub(super) struct LineDigest {
    /// All but `uses`, and the numbers that end names.
    pub(super) digest: Digest,
    /// The values and blocks of the same listing that it uses.
    pub(super) uses: SmallVec<[Place; 4]>,
    /// A hash of the names that it defines; 0 for none.
    pub(super) names: u64,
}

pub(super) struct Listing<'m> {
    pub(super) ctx: &'m Context,
    pub(super) body: &'m Body,
    pub(super) lines: Vec<Line<'m>>,
    pub(super) parameters: &'m [Value],
    /// By value. A constant has none.
    pub(super) values: Vec<Option<Place>>,
    pub(super) blocks: Vec<Option<Place>>,
    /// Only if there are phis.
    predecessors: Option<Predecessors>,
}

/// Whether a top-level op is an entity of its own, rather than a line of the module.
pub(super) fn stands_alone(op: OpRef<'_>) -> bool {
    let is_named = op.symbol().is_some() || matches!(op.cast(), Some(LlvmOp::NamedMetadata | LlvmOp::ModuleFlags));
    is_named && op.results().is_empty() && op.operands().is_empty() && op.body.regions(op.id).is_empty()
}

/// A name without the number that LLVM adds to make it unique.
pub(super) fn stem(name: &[u8]) -> &[u8] {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let stem = &name[..name.len() - digits];
    stem.strip_suffix(b".").unwrap_or(stem)
}

impl<'m> Listing<'m> {
    fn empty(ctx: &'m Context, body: &'m Body) -> Self {
        let (values, blocks) = (vec![None; body.value_count()], vec![None; body.block_count()]);
        Self { ctx, body, lines: Vec::new(), parameters: &[], values, blocks, predecessors: None }
    }

    /// The module's properties, and its ops of other dialects.
    pub(super) fn of_module(module: &'m Module) -> Self {
        let mut listing = Self::empty(&module.ctx, &module.body);
        let printed = module.attrs().all().iter().filter(|entry| !UNPRINTED.contains(&entry.0.as_str()));
        listing.lines.extend(printed.map(Line::Property));
        module.ops().filter(|&op| !stands_alone(op)).for_each(|op| listing.push_op(op.id));
        listing
    }

    pub(super) fn of_op(op: OpRef<'m>) -> Self {
        let mut listing = Self::empty(op.ctx, op.inner().unwrap_or(op.body));
        listing.lines.push(Line::Header(op));
        let Some(body) = op.inner() else { return listing };
        let arguments = body.entry().map_or(&[][..], |entry| body.arguments(entry));
        listing.parameters = match op.attrs().ty(key::FUNCTION_TYPE).map(|ty| &op.ctx[ty]) {
            Some(TypeKind::Function { params, .. }) => arguments.get(..params.len()).unwrap_or(arguments),
            _ => arguments,
        };
        listing.lines.reserve(body.op_count() + body.block_count());
        listing.define_values(listing.parameters, &mut 0);
        body.blocks().for_each(|block| listing.push_block(block));
        listing
    }

    fn push_block(&mut self, block: Block) {
        let body = self.body;
        self.lines.push(Line::Label(block));
        self.blocks[block.index()] = Some(self.next_place(&mut 0));
        let skipped = if Some(block) == body.entry() { self.parameters.len() } else { 0 };
        for (number, &value) in body.arguments(block)[skipped..].iter().enumerate() {
            self.predecessors.get_or_insert_with(|| Predecessors::new(body));
            self.lines.push(Line::Phi(value, number));
            self.define_values(&[value], &mut 0);
        }
        body.ops_in(block).for_each(|op| self.push_op(op));
    }

    fn push_op(&mut self, op: Op) {
        let kind = self.body[op].kind;
        if !kind.has(Traits::CONSTANT) && kind != LlvmOp::MetadataAsValue {
            self.lines.push(Line::Op(op));
            self.define_op(op, &mut 0);
        }
    }

    fn next_place(&self, ordinal: &mut u32) -> Place {
        *ordinal += 1;
        Place { line: self.lines.len() as u32 - 1, ordinal: *ordinal - 1 }
    }

    fn define_values(&mut self, values: &[Value], ordinal: &mut u32) {
        for value in values {
            self.values[value.index()] = Some(self.next_place(ordinal));
        }
    }

    fn define_op(&mut self, op: Op, ordinal: &mut u32) {
        let body = self.body;
        self.define_values(body.results(op), ordinal);
        for block in body.regions(op).iter().flat_map(|&region| body.blocks_in(region)) {
            self.blocks[block.index()] = Some(self.next_place(ordinal));
            self.define_values(body.arguments(block), ordinal);
            crate::recurse(|| body.ops_in(block).for_each(|op| self.define_op(op, ordinal)));
        }
    }

    pub(super) fn op(&self, op: Op) -> OpRef<'m> {
        self.body.op(self.ctx, op)
    }

    /// The block of a function that a line is in.
    pub(super) fn block_of(&self, line: Line<'m>) -> Option<Block> {
        let block = match line {
            Line::Property(_) | Line::Header(_) => return None,
            Line::Label(block) => block,
            Line::Phi(value, _) => self.body.argument(value)?.block(),
            Line::Op(op) => self.body.block_of(op)?,
        };
        self.blocks[block.index()].map(|_| block)
    }

    /// The op that a value without a place stands for.
    pub(super) fn inlined(&self, value: Value) -> Option<OpRef<'m>> {
        self.body.defining_op(value).filter(|_| self.values[value.index()].is_none()).map(|op| self.op(op))
    }

    /// The inputs of a phi, in LLVM's order.
    pub(super) fn inputs(&self, phi: Value, number: usize) -> Vec<(Value, Block)> {
        let (Some(argument), Some(predecessors)) = (self.body.argument(phi), &self.predecessors) else {
            return Vec::new();
        };
        let edges = predecessors.of(argument.block());
        let is_permutation = |order: &&[i64]| {
            let mut sorted = order.to_vec();
            sorted.sort_unstable();
            sorted.into_iter().eq(0..edges.len() as i64)
        };
        let order = self.ctx.entries(argument.attrs).ints(INCOMING_ORDER).filter(is_permutation);
        let input = |index: usize| {
            let edge = edges[order.map_or(index, |order| order[index] as usize)];
            let passed = self.body.passed(&self.body.successors(edge.op)[edge.index as usize]);
            Some((*passed.get(number)?, edge.from))
        };
        (0..edges.len()).filter_map(input).collect()
    }

    /// The attributes of a line that LLVM's text has a place for.
    pub(super) fn entries(&self, line: Line<'m>) -> impl Iterator<Item = &'m Entry> + use<'m> {
        let of_dict = |dict: Attr| self.ctx.entries(dict).all();
        let (entries, left_out): (&[Entry], _) = match line {
            Line::Property(entry) => (std::slice::from_ref(entry), None),
            Line::Header(op) => (op.attrs().all(), Some(key_name::SYM_NAME)),
            Line::Label(_) => (&[], None),
            Line::Phi(value, _) => {
                (self.body.argument(value).map_or(&[], |phi| of_dict(phi.attrs)), Some(INCOMING_ORDER))
            }
            Line::Op(op) if self.body[op].kind == LlvmOp::BlockTag => (&[], None),
            Line::Op(op) => (of_dict(self.body[op].attrs), None),
        };
        entries.iter().filter(move |entry| Some(entry.0.as_str()) != left_out)
    }

    pub(super) fn location(&self, line: Line<'m>) -> Location {
        match line {
            Line::Phi(value, _) => self.body.argument(value).map_or(Location::Unknown, |phi| phi.location),
            Line::Op(op) => self.body[op].location,
            _ => Location::Unknown,
        }
    }

    /// The names that a line gives to its block or values.
    pub(super) fn names(&self, line: Line<'m>) -> SmallVec<[Option<Str>; 2]> {
        let of_values = |values: &[Value]| values.iter().map(|&value| self.body[value].name).collect();
        match line {
            Line::Property(_) => SmallVec::new(),
            Line::Header(_) => of_values(self.parameters),
            Line::Label(block) => [self.body[block].name].into_iter().collect(),
            Line::Phi(value, _) => of_values(&[value]),
            Line::Op(op) => of_values(self.body.results(op)),
        }
    }

    pub(super) fn digest(&self, digester: &Digester<'_>, line: Line<'m>) -> LineDigest {
        let mut out = self.digest_code(digester, line);
        match line {
            // One lookup, as most dictionaries recur.
            Line::Op(op) if self.body[op].kind != LlvmOp::BlockTag => {
                digester.add(&mut out.digest, Item::Attr(self.body[op].attrs));
            }
            _ => digester.add_entries(&mut out.digest, self.entries(line)),
        }
        digester.add_location(&mut out.digest, self.location(line));
        for (index, name) in self.names(line).into_iter().enumerate() {
            if let Some(name) = name {
                out.digest.add((index, stem(&self.ctx[name])));
                out.names = mix((out.names, digester.string(name)));
            }
        }
        out
    }

    /// A line without its attributes, location and names.
    pub(super) fn digest_code(&self, digester: &Digester<'_>, line: Line<'m>) -> LineDigest {
        let mut out = LineDigest::default();
        out.digest.add(std::mem::discriminant(&line));
        match line {
            Line::Property(_) | Line::Label(_) => {}
            Line::Header(op) => {
                out.digest.add((op.kind(), op.inner().is_some()));
                self.add_types(digester, &mut out, self.parameters);
            }
            Line::Phi(value, number) => {
                self.add_types(digester, &mut out, &[value]);
                for (input, from) in self.inputs(value, number) {
                    self.add_operand(digester, &mut out, input);
                    out.uses.extend(self.blocks[from.index()]);
                }
            }
            Line::Op(op) => self.add_op(digester, &mut out, op),
        }
        out
    }

    fn add_types(&self, digester: &Digester<'_>, out: &mut LineDigest, values: &[Value]) {
        values.iter().for_each(|&value| digester.add(&mut out.digest, Item::Type(self.body[value].ty)));
    }

    fn add_operand(&self, digester: &Digester<'_>, out: &mut LineDigest, value: Value) {
        let Some(op) = self.inlined(value) else {
            out.digest.add(0u64);
            return out.uses.extend(self.values[value.index()]);
        };
        out.digest.add((op.kind(), op.operands().len()));
        digester.add(&mut out.digest, Item::Attr(self.body[op.id].attrs));
        self.add_types(digester, out, &[value]);
        // Metadata wraps no metadata, unless the module is invalid.
        for &wrapped in op.operands() {
            if self.inlined(wrapped).is_none_or(|wrapped| wrapped.operands().is_empty()) {
                self.add_operand(digester, out, wrapped);
            }
        }
    }

    fn add_op(&self, digester: &Digester<'_>, out: &mut LineDigest, id: Op) {
        let (body, op) = (self.body, self.op(id));
        let counts = [op.results().len(), op.operands().len(), body.successors(id).len()];
        out.digest.add((op.kind(), counts[0] as u32, counts[1] as u32, counts[2] as u32));
        self.add_types(digester, out, op.results());
        op.operands().iter().for_each(|&operand| self.add_operand(digester, out, operand));
        out.uses.extend(body.successors(id).iter().filter_map(|edge| self.blocks[edge.block.index()]));
        for &region in body.regions(id) {
            out.digest.add("region");
            crate::recurse(|| body.blocks_in(region).for_each(|block| self.add_nested_block(digester, out, block)));
        }
        if op.inner().is_some() {
            let inner = crate::recurse(|| Self::of_op(op).digest_all(digester, |_| {}));
            out.digest.add(inner.hash());
            out.digest.references.extend(inner.references);
        }
    }

    fn add_nested_block(&self, digester: &Digester<'_>, out: &mut LineDigest, block: Block) {
        let body = self.body;
        out.digest.add(("block", body.arguments(block).len()));
        self.add_types(digester, out, body.arguments(block));
        for op in body.ops_in(block) {
            let nested = self.digest(digester, Line::Op(op));
            out.digest.add((nested.digest.hash(), nested.names));
            out.digest.references.extend(nested.digest.references);
            out.uses.extend(nested.uses);
            let passed = body.successors(op).iter().flat_map(|edge| body.passed(edge));
            passed.for_each(|&value| self.add_operand(digester, out, value));
        }
    }

    /// All the lines as one digest. `on_reference` gets a hash of the surroundings of each reference.
    pub(super) fn digest_all(&self, digester: &Digester<'_>, mut on_reference: impl FnMut(u64)) -> Digest {
        let mut all = Digest::default();
        for &line in &self.lines {
            let LineDigest { digest, uses, names } = self.digest(digester, line);
            let hash = digest.hash();
            all.add((hash, names));
            uses.iter().for_each(|place| all.add(place));
            for (index, &id) in (0..).zip(&digest.references) {
                all.references.push(id);
                on_reference(hash.wrapping_add(index));
            }
        }
        all
    }
}

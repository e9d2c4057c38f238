//! Copying blocks into another function, or into their own.
//!
//! The blocks are first read into an [`Excerpt`], which borrows nothing, so that both can be one function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::nodes::Copies;
use crate::llvm::{Call, Function, FunctionMut, LOOP_KIND, LlvmBuilder, LlvmOp, SymbolKey, attachment, key};
use crate::metadata::field;
use crate::walk::{self, Item};
use crate::{
    Argument, Attr, Block, Context, DebugLoc, Diagnostic, Field, Location, Md, Module, NodeKind, Op, OpData, OpRef,
    OwnedTarget, Str, Traits, Type, Value, ValueData,
};

/// What stands for each part of copied code. Fill in what the code uses from outside; copying adds the rest.
#[derive(Clone, Debug, Default)]
pub struct ValueMap {
    /// The counterpart of each value.
    pub values: std::collections::HashMap<Value, Value>,
    /// The counterpart of each block.
    pub blocks: std::collections::HashMap<Block, Block>,
    /// The copy of each op.
    pub ops: std::collections::HashMap<Op, Op>,
    /// For a copy into another function with debug info, where that seems to call the code.
    /// By default it is line 0 of that function.
    pub call_site: Location,
}

#[derive(Default)]
struct Excerpt {
    blocks: Vec<SourceBlock>,
    /// The values from other blocks that have no counterpart: a constant, or poison for a debug record.
    constants: Vec<(Value, Attr, Type)>,
    /// The nodes that the copy gets its own of.
    own_nodes: FxHashSet<Md>,
    alias_scopes: FxHashSet<Md>,
    /// All that the code names.
    items: Vec<Item>,
    personality: Option<Attr>,
}

struct SourceBlock {
    id: Block,
    name: Option<Str>,
    arguments: Vec<(Value, ValueData, Argument)>,
    ops: Vec<SourceOp>,
}

struct SourceOp {
    id: Op,
    data: OpData,
    operands: Vec<Value>,
    results: Vec<(Value, ValueData)>,
    targets: Vec<OwnedTarget>,
    constant: Option<Attr>,
    /// Whether it is an `alloca` of the function's fixed frame.
    is_in_frame: bool,
}

/// What becomes of the debug info.
#[derive(Clone, Copy, PartialEq)]
enum DebugInfo {
    /// The copy is in the same function.
    Shared,
    /// The destination is new, and gets a copy of this subprogram.
    Adopted(Md),
    /// The code seems inlined at this place.
    Inlined(DebugLoc),
    /// The destination has none.
    Removed,
}

impl Module {
    /// [Copies](Self::copy_blocks) all blocks of `from` to `into`, and gives the copy of the entry block.
    pub fn copy_body(
        &mut self,
        from: impl SymbolKey,
        into: impl SymbolKey,
        map: &mut ValueMap,
    ) -> Result<Block, Diagnostic> {
        let source = self.defined_function(from)?;
        let (symbol, blocks, empty) = (source.symbol, Vec::from_iter(source.blocks()), source.error("has no block"));
        self.copy_blocks(symbol, &blocks, into, map)?.first().copied().ok_or(empty)
    }

    /// Adds copies of `blocks` of the function `from` at the end of `into`, which may be the same, and gives them.
    /// Nothing leads to them yet, and returns stay returns.
    ///
    /// What they use from other blocks, and the other blocks that they lead to, are looked up in `map`. In the
    /// same function those stand for themselves by default; in another, all but constants must be there. A
    /// parameter that is not in `map` becomes an argument of the entry block's copy. After an error nothing has
    /// changed.
    ///
    /// The copy has its own loop ids and alias scopes, and the function's fixed `alloca`s go to the entry of
    /// `into`. In another function the code is described as inlined, if that has debug info. If it has neither
    /// debug info nor code yet, it gets a subprogram like that of `from`.
    pub fn copy_blocks(
        &mut self,
        from: impl SymbolKey,
        blocks: &[Block],
        into: impl SymbolKey,
        map: &mut ValueMap,
    ) -> Result<Vec<Block>, Diagnostic> {
        let (source, target) = (self.defined_function(from)?, self.defined_function(into)?);
        let (symbol, debug_info) = (target.symbol, DebugInfo::between(source, target, map.call_site));
        let is_own = map.values.values().all(|&value| target.body().owns(value))
            && map.blocks.values().all(|&block| target.body().owns(block));
        if !is_own {
            return Err(target.error("cannot take a copy whose map leads to a value or block of another function"));
        }
        let mut excerpt = Excerpt::new(source, blocks, map, debug_info == DebugInfo::Shared)?;
        if excerpt.personality.zip(target.attrs().get(key::PERSONALITY)).is_some_and(|(needed, own)| needed != own) {
            return Err(target.error(format!("has another personality than '@{}'", source.name())));
        }
        let metadata = Metadata::new(&mut self.ctx, &mut excerpt, debug_info);
        let name = self.ctx[symbol].to_vec();
        let subprogram = match debug_info {
            DebugInfo::Adopted(original) => Some(metadata.copies.subprogram(&mut self.ctx, original, &name)),
            _ => None,
        };
        let mut function = self.function_mut(symbol).ok_or_else(undefined)?;
        if let Some(subprogram) = subprogram {
            function.set_subprogram(subprogram);
        }
        Ok(excerpt.paste(&mut function, map, &metadata))
    }

    fn defined_function(&self, key: impl SymbolKey) -> Result<Function<'_>, Diagnostic> {
        self.function(key).filter(|function| !function.is_declaration()).ok_or_else(undefined)
    }
}

fn undefined() -> Diagnostic {
    Diagnostic::error("a function to copy from or into has no body")
}

impl DebugInfo {
    fn between(source: Function<'_>, target: Function<'_>, call_site: Location) -> Self {
        match (source.metadata("dbg"), target.metadata("dbg")) {
            _ if source.id == target.id => Self::Shared,
            (_, Some(scope)) => Self::Inlined(call_site.debug(target.ctx).unwrap_or(DebugLoc::new(scope, 0, 0))),
            (Some(subprogram), None) if target.calls().next().is_none() && target.blocks().nth(1).is_none() => {
                Self::Adopted(subprogram)
            }
            _ => Self::Removed,
        }
    }
}

impl Excerpt {
    fn new(source: Function<'_>, blocks: &[Block], map: &ValueMap, is_same: bool) -> Result<Self, Diagnostic> {
        let (body, mut this, mut chosen) = (source.body(), Self::default(), FxHashSet::default());
        for &block in blocks {
            if !body.owns(block) || body.region_of(block).is_none() {
                return Err(source.error("was asked to copy an erased block, or a block of another function"));
            }
            if !chosen.insert(block) {
                return Err(source.error("was asked to copy one block twice"));
            }
        }
        for &block in blocks {
            let is_mapped_parameter = |value: &Value| source.params().contains(value) && map.values.contains_key(value);
            let arguments = body.arguments(block).iter().filter(|value| !is_mapped_parameter(value));
            let arguments: Vec<_> = arguments
                .filter_map(|&value| Some((value, body[value].clone(), body.argument(value)?.clone())))
                .collect();
            for (.., argument) in &arguments {
                this.items.push(Item::Attr(argument.attrs));
                walk::location_items(argument.location, &mut |item| this.items.push(item));
            }
            let mut ops = Vec::new();
            for op in source.ops_in(block) {
                if !is_same {
                    this.check_references(op, &chosen, map)?;
                }
                this.note_metadata(op, &chosen, is_same);
                if op.kind().has(Traits::PAD) || op.kind() == LlvmOp::Resume {
                    this.personality = source.attrs().get(key::PERSONALITY);
                }
                ops.push(SourceOp::new(op)?);
            }
            this.blocks.push(SourceBlock { id: block, name: body[block].name, arguments, ops });
        }
        Ok(this)
    }

    /// Checks that all that `op` names will have a counterpart in another function.
    fn check_references(&mut self, op: OpRef<'_>, chosen: &FxHashSet<Block>, map: &ValueMap) -> Result<(), Diagnostic> {
        let body = op.body;
        if !op.targets().iter().all(|target| chosen.contains(&target.block) || map.blocks.contains_key(&target.block)) {
            return Err(op.error("leads to a block that is neither copied nor in the map"));
        }
        for value in body.used_values(op.id).filter(|value| !map.values.contains_key(value)) {
            let definition = op.definition_of(value);
            let home = definition.and_then(|op| body.block_of(op.id)).or(body.argument(value).map(Argument::block));
            match definition.and_then(OpRef::constant) {
                _ if home.is_some_and(|home| chosen.contains(&home)) => {}
                Some(constant) => self.constants.push((value, constant, body[value].ty)),
                None if op.kind().is_debug_record() => self.constants.push((value, Attr::POISON, body[value].ty)),
                None => return Err(op.error("uses a value that is neither copied nor in the map")),
            }
        }
        Ok(())
    }

    fn note_metadata(&mut self, op: OpRef<'_>, chosen: &FxHashSet<Block>, is_same: bool) {
        let (ctx, attrs) = (op.ctx, op.body[op.id].attrs);
        walk::op_items(op.body, op.id, &mut |item| self.items.push(item));
        // A latch that is copied without its header closes the same loop as before.
        if !is_same || op.targets().iter().any(|target| chosen.contains(&target.block)) {
            self.own_nodes.extend(attachment::get(ctx, attrs, LOOP_KIND));
        }
        // Scopes hold for one run of the code that declares them, which is the whole function if none does.
        let declared = || {
            let call = Call::of(op).filter(|call| call.intrinsic() == Some(b"llvm.experimental.noalias.scope.decl"))?;
            op.definition_of(*call.args.first()?)?.attrs().node(key::METADATA)
        };
        let attached = ["alias.scope", "noalias"].into_iter().filter(|_| !is_same);
        let lists = attached.filter_map(|kind| attachment::get(ctx, attrs, kind)).chain(declared());
        self.alias_scopes.extend(lists.flat_map(|list| ctx[list].children()));
    }

    fn paste(self, function: &mut FunctionMut<'_>, map: &mut ValueMap, metadata: &Metadata) -> Vec<Block> {
        let ctx = function.ctx;
        if let Some(personality) = self.personality {
            function.header().set(key::PERSONALITY, personality);
        }
        // Kept apart from the map, which must not take poison for a value's counterpart.
        let constants: FxHashMap<Value, Value> =
            self.constants.iter().map(|&(value, constant, ty)| (value, function.constant(constant, ty))).collect();
        for op in self.blocks.iter().flat_map(|block| &block.ops) {
            if let (Some(constant), [(value, data)]) = (op.constant, &op.results[..]) {
                map.values.insert(*value, function.constant(constant, data.ty));
            }
        }
        let mut frame = Vec::new();
        let body = function.body_mut();
        for source in &self.blocks {
            let block = body.push_block();
            body[block].name = source.name;
            map.blocks.insert(source.id, block);
            for (value, data, argument) in &source.arguments {
                let copy = body.new_value(data.ty);
                body[copy].name = data.name;
                let new = body.attach_argument(block, copy);
                (new.attrs, new.location) = (metadata.dict(ctx, argument.attrs), metadata.location(argument.location));
                map.values.insert(*value, copy);
            }
            for (value, data) in source.ops.iter().filter(|op| op.constant.is_none()).flat_map(|op| &op.results) {
                let copy = body.new_value(data.ty);
                body[copy].name = data.name;
                map.values.insert(*value, copy);
            }
        }
        let mapped = |values: &[Value]| -> Vec<Value> {
            values.iter().map(|value| *map.values.get(value).or(constants.get(value)).unwrap_or(value)).collect()
        };
        for source in &self.blocks {
            let is_wanted = |op: &&SourceOp| op.constant.is_none() && metadata.keeps(&op.data);
            for op in source.ops.iter().filter(is_wanted) {
                let (attrs, location) = (metadata.dict(ctx, op.data.attrs), metadata.location(op.data.location));
                let copy = body.new_op(op.data.kind, &mapped(&op.operands), attrs, location);
                body[copy].source = op.data.source;
                body.set_results(copy, &mapped(&Vec::from_iter(op.results.iter().map(|result| result.0))));
                for OwnedTarget { block, args } in &op.targets {
                    body.push_successor(copy, *map.blocks.get(block).unwrap_or(block), &mapped(args));
                }
                body.insert_op(copy, map.blocks[&source.id], None);
                map.ops.insert(op.id, copy);
                frame.extend(op.is_in_frame.then_some(copy));
            }
        }
        function.at_entry();
        frame.into_iter().for_each(|alloca| function.move_here(alloca));
        self.blocks.iter().map(|source| map.blocks[&source.id]).collect()
    }
}

impl SourceOp {
    fn new(op: OpRef<'_>) -> Result<Self, Diagnostic> {
        let body = op.body;
        if op.kind() == LlvmOp::BlockTag {
            return Err(op.error("cannot be copied, since its block's address may be kept anywhere"));
        }
        if op.inner().is_some() || !body.regions(op.id).is_empty() {
            return Err(op.error("cannot be copied, since it has a region"));
        }
        let is_constant = |&value: &Value| op.definition_of(value).is_some_and(|count| count.constant().is_some());
        Ok(Self {
            id: op.id,
            data: body[op.id].clone(),
            operands: op.operands().to_vec(),
            results: op.results().iter().map(|&value| (value, body[value].clone())).collect(),
            targets: op.targets().iter().map(|target| target.to_owned()).collect(),
            constant: op.constant(),
            is_in_frame: op.kind() == LlvmOp::Alloca
                && body.block_of(op.id) == body.entry()
                && !op.attrs().has(key::INALLOCA)
                && op.operands().iter().all(is_constant),
        })
    }
}

/// Turns the dictionaries and locations of the original into those of the copy.
struct Metadata {
    copies: Copies,
    debug_info: DebugInfo,
    /// The `DILocation` node of an inlined copy's call site.
    call_site: Option<Md>,
}

impl Metadata {
    fn new(ctx: &mut Context, excerpt: &mut Excerpt, debug_info: DebugInfo) -> Self {
        if let DebugInfo::Adopted(subprogram) = debug_info {
            excerpt.items.push(Item::Node(subprogram));
            excerpt.own_nodes.insert(subprogram);
        }
        let copies = Copies::new(ctx, std::mem::take(&mut excerpt.items), |ctx, md| match ctx[md].kind {
            NodeKind::AssignId => debug_info != DebugInfo::Shared,
            NodeKind::Location => matches!(debug_info, DebugInfo::Inlined(_) | DebugInfo::Removed),
            _ => excerpt.own_nodes.contains(&md) || excerpt.alias_scopes.contains(&md),
        });
        let call_site = match debug_info {
            DebugInfo::Inlined(site) => Some(ctx.node(site.to_node().into_distinct())),
            _ => None,
        };
        for (original, copy) in copies.pairs() {
            let mut node = ctx[copy].clone();
            if excerpt.alias_scopes.contains(&original) && !node.fields.is_empty() {
                // A scope that is known by a string would be the same scope again.
                (node.distinct, node.fields[0]) = (true, copy.into());
            } else if node.kind == NodeKind::Location && node.field(field::INLINED_AT) == Field::Null {
                node.fields[field::INLINED_AT] = call_site.into();
            } else if node.kind == NodeKind::Tuple && debug_info == DebugInfo::Removed {
                let is_location = |field: &Field| field.as_node().is_some_and(|md| ctx[md].kind == NodeKind::Location);
                node.fields = node.fields.iter().copied().filter(|field| !is_location(field)).collect();
            }
            ctx[copy] = node;
        }
        Self { copies, debug_info, call_site }
    }

    fn keeps(&self, op: &OpData) -> bool {
        self.debug_info != DebugInfo::Removed || !op.kind.is_debug_record()
    }

    fn dict(&self, ctx: &Context, dict: Attr) -> Attr {
        let dict = self.copies.dict(ctx, dict);
        if self.debug_info == DebugInfo::Removed { attachment::set(ctx, dict, "DIAssignID", &[]) } else { dict }
    }

    fn location(&self, location: Location) -> Location {
        match (self.debug_info, self.copies.location(location)) {
            (DebugInfo::Removed, Location::Debug(_) | Location::Node(_)) => Location::Unknown,
            (DebugInfo::Inlined(_), Location::Debug(at)) => {
                Location::Debug(DebugLoc { inlined_at: at.inlined_at.or(self.call_site), ..at })
            }
            // LLVM demands a location of each call in a function with debug info.
            (DebugInfo::Inlined(site), Location::Unknown | Location::Mlir(_)) => {
                Location::Debug(DebugLoc { line: 0, column: 0, atom_group: 0, atom_rank: 0, ..site })
            }
            (_, location) => location,
        }
    }
}

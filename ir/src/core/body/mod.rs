//! A body: the ops, blocks, regions and values of one function, or of a module's top level.
//! Ids index its arenas and mean nothing in another body, so bodies can be worked on in parallel.

mod definitions;
mod ids;
mod layout;
mod op_ref;
mod use_order;

use std::sync::OnceLock;

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityList, ListPool, PrimaryMap, entity_impl};
pub(crate) use definitions::OpList;
use ids::Brand;
pub(crate) use ids::Id;
pub use ids::{Block, Op, Value};
pub use op_ref::OpRef;
use smallvec::SmallVec;
pub(crate) use use_order::Run;
pub use use_order::{UseOrder, Used};

use crate::{Attr, Context, Location, OpKind, Str, Type};

macro_rules! entities {
    ($($(#[$doc:meta])* $vis:vis $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $vis struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// A list of blocks in a [`Body`].
    pub Region "region",
    ExtraId "extra",
    ArgumentId "argument",
}

/// An op's own data; `body[op]`. Its operands, results and successors are reached through the body.
#[derive(Clone, Debug, PartialEq)]
pub struct OpData {
    /// What kind of op it is.
    pub kind: OpKind,
    /// Its attributes, a dictionary.
    pub attrs: Attr,
    /// Its location.
    pub location: Location,
    /// One more than its offset in the [`Source`](crate::Source); 0 if it was not parsed.
    pub source: u32,
    operands: EntityList<Value>,
    /// The only result; reserved for none or several.
    result: Value,
    extra: PackedOption<ExtraId>,
    block: PackedOption<Block>,
    previous: PackedOption<Op>,
    next: PackedOption<Op>,
}

impl OpData {
    #[inline]
    pub(crate) fn new(kind: OpKind, operands: EntityList<Value>, attrs: Attr, location: Location) -> Self {
        Self {
            kind,
            attrs,
            location,
            source: 0,
            operands,
            result: Value::reserved_value(),
            extra: None.into(),
            block: None.into(),
            previous: None.into(),
            next: None.into(),
        }
    }
}

/// What few ops have.
#[derive(Clone, Debug, Default, PartialEq)]
struct Extra {
    successors: SmallVec<[Successor; 2]>,
    results: EntityList<Value>,
    regions: Box<[Region]>,
    inner: Option<Box<Body>>,
}

/// An edge from a terminator to a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Successor {
    /// Where it goes.
    pub block: Block,
    args: EntityList<Value>,
}

/// A block's own data; `body[block]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockData {
    /// Its name in LLVM, if it has one.
    pub name: Option<Str>,
    args: EntityList<Value>,
    region: PackedOption<Region>,
    previous: PackedOption<Block>,
    next: PackedOption<Block>,
    first: PackedOption<Op>,
    last: PackedOption<Op>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct RegionData {
    owner: PackedOption<Op>,
    first: PackedOption<Block>,
    last: PackedOption<Block>,
}

/// A value's own data; `body[value]`.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueData {
    /// Its type.
    pub ty: Type,
    /// Its name in LLVM, if it has one.
    pub name: Option<Str>,
    def: Definition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Definition {
    Pending,
    Result(Op),
    Argument(ArgumentId),
}

/// What a block argument keeps of the phi that it stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The phi's flags and metadata, and the order of its inputs; a dictionary.
    pub attrs: Attr,
    /// Its location.
    pub location: Location,
    block: Block,
}

impl Argument {
    /// The block that it belongs to.
    pub fn block(&self) -> Block {
        self.block
    }
}

/// Arenas of ops, blocks, regions and values. Order is kept as links, and nothing is freed: an op
/// or block that is removed just has no place any more. Two bodies are equal only if their ids are too.
///
/// Like a slice, a body panics at an index that is not its own. An [`Editor`](crate::Editor) does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    ops: PrimaryMap<Op, OpData>,
    blocks: PrimaryMap<Block, BlockData>,
    regions: PrimaryMap<Region, RegionData>,
    values: PrimaryMap<Value, ValueData>,
    extras: PrimaryMap<ExtraId, Extra>,
    arguments: PrimaryMap<ArgumentId, Argument>,
    pool: ListPool<Value>,
    definitions: definitions::Index,
    brand: Brand,
    /// Set once an editor has been given an id of another body.
    foreign: OnceLock<&'static str>,
    /// The orders of uses that are not LLVM's default.
    pub use_orders: Vec<UseOrder>,
}

impl Default for Body {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Body {
    /// The outermost region.
    pub const ROOT: Region = Region(0);

    /// An empty body with room for `ops` ops.
    #[doc(hidden)]
    pub fn with_capacity(ops: usize) -> Self {
        Self {
            ops: PrimaryMap::with_capacity(ops),
            blocks: PrimaryMap::new(),
            regions: [RegionData::default()].into_iter().collect(),
            values: PrimaryMap::with_capacity(ops),
            extras: PrimaryMap::new(),
            arguments: PrimaryMap::new(),
            pool: ListPool::with_capacity(ops * 4),
            definitions: definitions::Index::default(),
            brand: Brand::next(),
            foreign: OnceLock::new(),
            use_orders: Vec::new(),
        }
    }

    /// One more than the greatest op id, for sizing side tables.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// One more than the greatest block id.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// One more than the greatest value id.
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// A view of `op` that can read its attributes and types.
    #[inline]
    pub fn op<'a>(&'a self, ctx: &'a Context, op: Op) -> OpRef<'a> {
        OpRef { ctx, body: self, id: op }
    }

    /// A value with no definition yet. It can be used at once, and is defined by
    /// [`set_results`](Self::set_results) or [`attach_argument`](Self::attach_argument).
    #[inline]
    #[doc(hidden)]
    pub fn new_value(&mut self, ty: Type) -> Value {
        self.brand.mark(self.values.push(ValueData { ty, name: None, def: Definition::Pending }))
    }

    /// An op with no results and no place yet.
    #[inline]
    pub fn new_op(&mut self, kind: impl Into<OpKind>, operands: &[Value], attrs: Attr, location: Location) -> Op {
        let operands = EntityList::from_slice(operands, &mut self.pool);
        self.brand.mark(self.ops.push(OpData::new(kind.into(), operands, attrs, location)))
    }

    /// Makes `values` the results of `op`. They may have been another op's.
    #[inline]
    #[doc(hidden)]
    pub fn set_results(&mut self, op: Op, values: &[Value]) {
        for &value in values {
            self.values[value].def = Definition::Result(op);
        }
        self.ops[op].result = if let [only] = values { *only } else { Value::reserved_value() };
        if values.len() > 1 || self.ops[op].extra.is_some() {
            let results = EntityList::from_slice(if values.len() > 1 { values } else { &[] }, &mut self.pool);
            self.extra_mut(op).results = results;
        }
    }

    /// Gives `op` a new value of type `ty` as its only result.
    #[inline]
    pub fn new_result(&mut self, op: Op, ty: Type) -> Value {
        let value = self.new_value(ty);
        self.set_results(op, &[value]);
        value
    }

    /// The results of `op`.
    #[inline]
    pub fn results(&self, op: Op) -> &[Value] {
        match &self.ops[op].result {
            result if !result.is_reserved_value() => std::slice::from_ref(result),
            _ => self.extra(op).map_or(&[], |extra| extra.results.as_slice(&self.pool)),
        }
    }

    /// The operands of `op`, apart from those that it passes to successors.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        self.ops[op].operands.as_slice(&self.pool)
    }

    /// The operands of `op`, to change them.
    pub fn operands_mut(&mut self, op: Op) -> &mut [Value] {
        self.ops[op].operands.as_mut_slice(&mut self.pool)
    }

    /// Replaces the operands of `op`.
    pub fn set_operands(&mut self, op: Op, operands: &[Value]) {
        self.ops[op].operands.clear(&mut self.pool);
        self.ops[op].operands = EntityList::from_slice(operands, &mut self.pool);
    }

    /// Every value that `op` uses: its operands, then what it passes to each successor.
    #[inline]
    pub(crate) fn used_values(&self, op: Op) -> impl Iterator<Item = Value> {
        let passed = self.successors(op).iter().flat_map(|successor| self.passed(successor));
        self.operands(op).iter().chain(passed).copied()
    }

    /// Replaces each value that `op` uses with what `map` gives for it.
    pub(crate) fn map_used_values(&mut self, op: Op, mut map: impl FnMut(Value) -> Value) {
        let successors = self.ops[op].extra.expand().map_or(&mut [][..], |extra| &mut self.extras[extra].successors);
        let passed = successors.iter_mut().map(|successor| &mut successor.args);
        for list in std::iter::once(&mut self.ops[op].operands).chain(passed) {
            list.as_mut_slice(&mut self.pool).iter_mut().for_each(|value| *value = map(*value));
        }
    }

    /// The edges that leave `op`.
    #[inline]
    pub fn successors(&self, op: Op) -> &[Successor] {
        self.extra(op).map_or(&[], |extra| &extra.successors)
    }

    /// The edges that leave `op`, to point them elsewhere.
    pub fn successors_mut(&mut self, op: Op) -> &mut [Successor] {
        self.ops[op].extra.expand().map_or(&mut [], |extra| &mut self.extras[extra].successors)
    }

    /// The values that an edge passes to its block's arguments.
    #[inline]
    pub fn passed<'a>(&'a self, successor: &Successor) -> &'a [Value] {
        successor.args.as_slice(&self.pool)
    }

    /// Adds an edge from `op` to `block`.
    pub fn push_successor(&mut self, op: Op, block: Block, passed: &[Value]) {
        let args = EntityList::from_slice(passed, &mut self.pool);
        self.extra_mut(op).successors.push(Successor { block, args });
    }

    /// Replaces what edge number `index` of `op` passes.
    pub fn set_passed(&mut self, op: Op, index: usize, passed: &[Value]) {
        let args = EntityList::from_slice(passed, &mut self.pool);
        std::mem::replace(&mut self.extra_mut(op).successors[index].args, args).clear(&mut self.pool);
    }

    /// What edge number `index` of `op` passes, to change it.
    pub fn passed_mut(&mut self, op: Op, index: usize) -> &mut [Value] {
        let Some(extra) = self.ops[op].extra.expand() else { return &mut [] };
        self.extras[extra].successors.get_mut(index).map_or(&mut [], |edge| edge.args.as_mut_slice(&mut self.pool))
    }

    /// Passes one more value along edge number `index` of `op`.
    #[doc(hidden)]
    pub fn push_passed(&mut self, op: Op, index: usize, value: Value) {
        let mut args = self.successors(op)[index].args;
        args.push(value, &mut self.pool);
        self.extra_mut(op).successors[index].args = args;
    }

    /// The regions of `op` that are part of this body.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.extra(op).map_or(&[], |extra| &extra.regions)
    }

    /// An empty region that no op has yet.
    pub(crate) fn new_region(&mut self) -> Region {
        self.regions.push(RegionData::default())
    }

    /// Gives `op` these regions.
    pub(crate) fn set_regions(&mut self, op: Op, regions: &[Region]) {
        for &region in regions {
            self.regions[region].owner = op.into();
        }
        self.extra_mut(op).regions = regions.into();
    }

    /// The body of a function, initialiser or nested module; `None` for a declaration.
    #[inline]
    pub fn inner(&self, op: Op) -> Option<&Body> {
        self.extra(op)?.inner.as_deref()
    }

    /// The body of `op`, to change it.
    pub fn inner_mut(&mut self, op: Op) -> Option<&mut Body> {
        self.extras[self.ops[op].extra.expand()?].inner.as_deref_mut()
    }

    /// Gives `op` a body, or none, and returns the one that it had.
    pub(crate) fn replace_inner(&mut self, op: Op, inner: Option<Box<Body>>) -> Option<Box<Body>> {
        std::mem::replace(&mut self.extra_mut(op).inner, inner)
    }

    /// A block with no place yet.
    pub fn new_block(&mut self) -> Block {
        self.brand.mark(self.blocks.push(BlockData::default()))
    }

    /// The arguments of `block`. In a function's entry block the parameters come first.
    #[inline]
    pub fn arguments(&self, block: Block) -> &[Value] {
        self.blocks[block].args.as_slice(&self.pool)
    }

    /// Makes `value` the last argument of `block`.
    #[doc(hidden)]
    pub fn attach_argument(&mut self, block: Block, value: Value) -> &mut Argument {
        let id = self.arguments.push(Argument { attrs: Attr::EMPTY_DICT, location: Location::Unknown, block });
        self.values[value].def = Definition::Argument(id);
        self.blocks[block].args.push(value, &mut self.pool);
        &mut self.arguments[id]
    }

    /// Gives `block` one more argument, of type `ty`.
    pub fn new_argument(&mut self, block: Block, ty: Type) -> Value {
        let value = self.new_value(ty);
        self.attach_argument(block, value);
        value
    }

    /// Takes from `block` the arguments that `keep` refuses. The edges into it are left as they are.
    pub fn retain_arguments(&mut self, block: Block, mut keep: impl FnMut(Value) -> bool) {
        let (kept, gone): (Vec<Value>, Vec<Value>) = self.arguments(block).iter().partition(|&&value| keep(value));
        gone.into_iter().for_each(|value| self.values[value].def = Definition::Pending);
        self.blocks[block].args = EntityList::from_slice(&kept, &mut self.pool);
    }

    /// What `value` has as a block argument, if it is one.
    #[inline]
    pub fn argument(&self, value: Value) -> Option<&Argument> {
        let Definition::Argument(id) = self.values[value].def else { return None };
        Some(&self.arguments[id])
    }

    /// What `value` has as a block argument, to change it.
    #[doc(hidden)]
    pub fn argument_mut(&mut self, value: Value) -> Option<&mut Argument> {
        let Definition::Argument(id) = self.values[value].def else { return None };
        Some(&mut self.arguments[id])
    }

    /// The op that `value` is a result of, if it is one.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        let Definition::Result(op) = self.values[value].def else { return None };
        Some(op)
    }

    /// Calls `visit` on the dictionary and location of each op and block argument, in no set order.
    #[doc(hidden)]
    pub fn for_each_annotation(&mut self, mut visit: impl FnMut(&mut Attr, &mut Location)) {
        self.ops.values_mut().filter(|op| op.block.is_some()).for_each(|op| visit(&mut op.attrs, &mut op.location));
        self.arguments.values_mut().for_each(|argument| visit(&mut argument.attrs, &mut argument.location));
    }

    #[inline]
    fn extra(&self, op: Op) -> Option<&Extra> {
        self.ops[op].extra.expand().map(|extra| &self.extras[extra])
    }

    fn extra_mut(&mut self, op: Op) -> &mut Extra {
        let extra = self.ops[op].extra.expand().unwrap_or_else(|| self.extras.push(Extra::default()));
        self.ops[op].extra = extra.into();
        &mut self.extras[extra]
    }
}

macro_rules! index {
    ($($id:ty => $arena:ident: $data:ty,)*) => {$(
        impl std::ops::Index<$id> for Body {
            type Output = $data;

            #[inline]
            fn index(&self, id: $id) -> &$data {
                debug_assert!(self.owns(id), "{id} belongs to another function");
                &self.$arena[id]
            }
        }

        impl std::ops::IndexMut<$id> for Body {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $data {
                debug_assert!(self.owns(id), "{id} belongs to another function");
                &mut self.$arena[id]
            }
        }
    )*};
}

index! {
    Op => ops: OpData,
    Block => blocks: BlockData,
    Value => values: ValueData,
}

#[test]
fn an_op_fits_a_cache_line() {
    assert!(size_of::<OpData>() <= 64);
}

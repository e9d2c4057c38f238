//! Random types, attributes and ops, drawn from the dialect's own table.

use fastrand::Rng;
use llbridge::ir::llvm::LlvmOp;
use llbridge::ir::metadata::FieldType;
use llbridge::ir::*;

pub struct Generator<'a> {
    pub ctx: &'a Context,
    pub rng: &'a mut Rng,
}

impl Generator<'_> {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|_| make(self)).collect()
    }

    fn bytes(&mut self) -> Vec<u8> {
        self.several(4, |this| this.pick(b"ab0 \"\\\n\0\xFF%.-=r,"))
    }

    pub fn ty(&mut self, depth: u32) -> Type {
        let ctx = self.ctx;
        match self.rng.u8(..if depth == 0 { 6 } else { 12 }) {
            0..=2 => self.pick(&[Type::I1, Type::I32, Type::I64, Type::PTR, Type::PTR, Type::F32]),
            3 => ctx.int_type(self.pick(&[0, 7, 8, 128, 200])),
            4 => ctx.ty(TypeKind::Float(self.pick(&[
                FloatKind::F16,
                FloatKind::F80,
                FloatKind::PpcF128,
                FloatKind::F8E5M2,
            ]))),
            5 => self.pick(&[ctx.ptr_type(3), Type::TOKEN, Type::METADATA, Type::INDEX, ctx.ty(TypeKind::Label)]),
            6 | 7 => ctx.ty(TypeKind::Vector {
                len: self.rng.u64(1..3),
                scalable: self.rng.u8(..4) == 0,
                element: self.ty(0),
            }),
            8 => ctx.array_type(self.rng.u64(..3), self.ty(depth - 1)),
            9 => ctx.function_type(self.ty(0), &self.several(2, |this| this.ty(depth - 1)), self.rng.bool()),
            10 => {
                ctx.ty(TypeKind::Target { name: ctx.str(self.bytes()), types: [self.ty(0)].into(), ints: [1].into() })
            }
            _ => {
                let name = [StructName::Literal, StructName::Named(ctx.str(self.bytes())), StructName::Numbered(1)];
                let fields = Some(self.several(2, |this| this.ty(depth - 1)).into());
                ctx.ty(TypeKind::Struct { name: self.pick(&name), packed: self.rng.bool(), fields })
            }
        }
    }

    /// Usually a constant of type `ty`.
    fn constant(&mut self, ty: Type) -> Attr {
        let ctx = self.ctx;
        match &ctx[ty] {
            _ if self.rng.u8(..4) == 0 => self.pick(&[Attr::ZERO, Attr::UNDEF, Attr::POISON, Attr::NONE]),
            TypeKind::Int(_) => ctx.int(ty, self.rng.i128(..) >> self.rng.u8(..128)),
            TypeKind::Float(kind) => ctx.float_from_bits(ty, self.rng.u128(..) >> (128 - kind.bits())),
            TypeKind::Ptr(_) => ctx.symbol_attr(ctx.symbol("f")),
            kind => {
                let items: Vec<Attr> =
                    (0..kind.element_count().unwrap_or(0)).map(|i| self.constant(kind.element(i).unwrap())).collect();
                let flat = matches!(kind, TypeKind::Vector { .. }).then(|| ctx.dense(ty, items.iter().copied()));
                flat.flatten().unwrap_or_else(|| ctx.array(items))
            }
        }
    }

    /// Nodes of any kind with any fields, which refer to one another at random.
    pub fn graph(&mut self) -> Vec<(Md, Node)> {
        let ids: Vec<Md> = (0..4).map(|_| self.ctx.reserve_node()).collect();
        let node = |&md: &Md| {
            let kind = if self.rng.bool() {
                NodeKind::Tuple
            } else {
                NodeKind::ALL[self.rng.usize(..NodeKind::ALL.len())].kind
            };
            let mut fields: Vec<Field> = kind.info().fields.iter().map(|field| self.field(field.ty, &ids)).collect();
            match kind {
                NodeKind::Tuple => fields = self.several(3, |this| this.field(FieldType::Operand, &ids)),
                NodeKind::Expression => {
                    fields = self.several(4, |this| Field::Int(this.pick(&[0, 6, 16, 35, 4096, u64::MAX])))
                }
                _ => {}
            }
            (md, Node { kind, distinct: self.rng.bool(), fields: fields.into() })
        };
        ids.iter().map(node).collect()
    }

    fn field(&mut self, ty: FieldType, ids: &[Md]) -> Field {
        let default = if matches!(ty, FieldType::Optional(_)) { Field::Int(0) } else { ty.default() };
        match (default, self.rng.u8(..8)) {
            (Field::Int(_), 0..=2) => Field::Int(1),
            (Field::Null, 0) => Field::Node(self.pick(ids)),
            (Field::Null, 1) => Field::Str(self.ctx.str(self.bytes())),
            (Field::Null, 2) => Field::Const(self.ctx.int(Type::I32, self.rng.i8(..))),
            _ => default,
        }
    }

    fn attr(&mut self, ty: AttrType, result: Type, node: Md) -> Attr {
        let ctx = self.ctx;
        match ty {
            AttrType::Unit => Attr::UNIT,
            AttrType::Int(ty) => ctx.int(ty, self.pick(&[0, 1, 8, -1])),
            AttrType::Float(ty) => self.constant(ty),
            AttrType::String | AttrType::LocalName => ctx.string(self.bytes()),
            AttrType::Type => ctx.type_attr(self.ty(2)),
            AttrType::Symbol => ctx.symbol_attr(ctx.symbol("f")),
            AttrType::Ints(ty) => ctx.ints(ty, self.several(2, |this| this.pick(&[0, 1, -1]))),
            AttrType::Enum(table) => {
                let value = table().cases[self.rng.usize(1..table().cases.len())].value;
                ctx.attr(AttrKind::Enum(EnumValue { table: table(), value }))
            }
            AttrType::Array => {
                ctx.array([ctx.dict([(self.pick(&["llvm.noundef", "llvm.byval", "llvm.align"]), Attr::UNIT)])])
            }
            AttrType::Any | AttrType::Metadata(_) if self.rng.bool() => ctx.node_attr(node),
            AttrType::Any | AttrType::Metadata(_) | AttrType::Record(_) => self.constant(result),
        }
    }

    /// A function `@f` around one op, which fits its row but is otherwise arbitrary.
    pub fn function(&mut self, node: Md) -> (Attr, Body) {
        let (ctx, mut body) = (self.ctx, Body::default());
        let kinds: Vec<OpKind> =
            LlvmOp::ALL.iter().map(|op| op.kind()).filter(|kind| !kind.has(Traits::TOP_LEVEL)).collect();
        let (kind, [entry, exit]) = (self.pick(&kinds), [body.push_block(), body.push_block()]);
        // Few types, so that operands often agree.
        let types = [self.ty(2), self.ty(1), Type::PTR];
        let values = types.map(|ty| body.new_argument(entry, ty));
        values.iter().for_each(|&value| body[value].name = Some(ctx.str(self.bytes())));
        let count = kind.operands.len()
            - usize::from(kind.operands.iter().any(|operand| operand.arity == Arity::Many) && self.rng.bool());
        let operands: Vec<Value> = (0..count).map(|_| self.pick(&values)).collect();
        let result = self.pick(&types);
        let wanted: Vec<_> = kind.all_attrs().filter(|info| info.required || self.rng.u8(..10) == 0).collect();
        let attrs =
            ctx.dict(wanted.into_iter().map(|info| (info.name, self.attr(info.ty, result, node))).collect::<Vec<_>>());
        let location = self.pick(&[
            Location::Unknown,
            Location::Unknown,
            Location::Node(node),
            Location::Debug(DebugLoc::new(node, 1, 2)),
        ]);
        let op = body.new_op(kind, &operands, attrs, location);
        if kind.results == Arity::One || (kind.results == Arity::Optional && self.rng.bool()) {
            let known: Vec<_> = operands.iter().map(|&value| Some(body[value].ty)).collect();
            let inferred = kind.spec.infer.and_then(|infer| infer(ctx, &known, ctx.entries(attrs)));
            body.new_result(op, inferred.unwrap_or(result));
        }
        (0..kind.spec.successors.0).for_each(|_| body.push_successor(op, exit, &[]));
        body.insert_op(op, entry, None);
        for block in [exit].into_iter().chain((!kind.has(Traits::TERMINATOR)).then_some(entry)) {
            let end = body.new_op(LlvmOp::Unreachable, &[], Attr::EMPTY_DICT, Location::Unknown);
            body.insert_op(end, block, None);
        }
        let signature = ctx.type_attr(ctx.function_type(Type::VOID, &types, false));
        (ctx.dict([("sym_name", ctx.symbol_attr(ctx.symbol("f"))), ("function_type", signature)]), body)
    }
}

/// A small module, more often invalid than not.
pub fn module(seed: u64) -> Module {
    let mut module = Module::new();
    let mut generator = Generator { ctx: &module.ctx, rng: &mut Rng::with_seed(seed) };
    let nodes = generator.graph();
    let (attrs, body) = generator.function(nodes[0].0);
    let listed = module.ctx.array(generator.rng.bool().then(|| module.ctx.node_attr(nodes[1].0)));
    let list = module.ctx.dict([("metadata_name", module.ctx.string("all")), ("nodes", listed)]);
    nodes.into_iter().for_each(|(md, node)| module.ctx[md] = node);
    module.push(LlvmOp::Func, attrs, Some(body));
    module.push(LlvmOp::NamedMetadata, list, None);
    module
}

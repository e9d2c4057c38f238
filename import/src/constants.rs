//! Constants, as attributes.

use llbridge_ir::llvm::{Constant, GepFlags, LlvmOp, Overflow, key};
use llbridge_ir::{self as ir, Attr, Dense, IBig, Symbol, TypeKind};
use llbridge_llvm_shim::{self as llvm, ConstantKind, ConstantParts};

use crate::instructions::op_for_opcode;
use crate::{Dict, Importer, Result, unsupported};

impl<'m> Importer<'_, 'm> {
    /// A constant and its type.
    #[inline]
    pub(crate) fn constant(&mut self, value: llvm::Value<'m>) -> Result<(Attr, ir::Type)> {
        if let Some(&known) = self.constants.get(&value) {
            return Ok(known);
        }
        let imported = ir::recurse(|| {
            self.reading(|this, reader| -> Result<_> {
                let parts = reader.constant(value);
                let parts = parts.ok_or_else(|| unsupported(format_args!("{:?} as an operand", value.kind())))?;
                let ty = this.ty(parts.ty)?;
                Ok((this.new_constant(value, &parts, ty)?, ty))
            })
        })?;
        self.constants.insert(value, imported);
        Ok(imported)
    }

    /// A constant in a form that says its type.
    pub(crate) fn typed_constant(&mut self, value: llvm::Value<'m>) -> Result<Attr> {
        let (attr, ty) = self.constant(value)?;
        Ok(self.ctx.typed(attr, ty))
    }

    /// An integer that is not a constant to LLVM, with the type of its width.
    pub(crate) fn integer(&self, bits: llvm::Bits) -> Attr {
        self.number(bits.words(), self.ctx.int_type(bits.width()))
    }

    /// The number that the `llvm.blocktag` of `block` has: its place among its function's blocks that have one.
    pub(crate) fn block_tag(&mut self, block: llvm::Value<'m>) -> u64 {
        if let Some(function) = block.parent().filter(|_| !self.block_tags.contains_key(&block)) {
            self.reading(|this, reader| {
                let tagged = reader.children(function).iter().copied().filter(|block| block.has_address_taken());
                this.block_tags.extend(tagged.zip(0..));
            });
        }
        self.block_tags.get(&block).copied().unwrap_or(0)
    }

    pub(crate) fn symbol(&self, global: Option<llvm::Value<'m>>) -> Result<Symbol> {
        let known = global.and_then(|global| self.shared.symbols.get(&global));
        known.copied().ok_or_else(|| unsupported("a global of another module"))
    }

    fn typed_constants(&mut self, values: &[llvm::Value<'m>]) -> Result<Vec<Attr>> {
        values.iter().map(|&value| self.typed_constant(value)).collect()
    }

    fn new_constant(&mut self, value: llvm::Value<'m>, parts: &ConstantParts<'_, 'm>, ty: ir::Type) -> Result<Attr> {
        let first = parts.operands.first().copied();
        let constant = match parts.kind {
            ConstantKind::Undef => Constant::Undef,
            ConstantKind::Poison => Constant::Poison,
            ConstantKind::Zero if ty == ir::Type::TOKEN => Constant::None,
            ConstantKind::Zero => Constant::Zero,
            ConstantKind::Bits => {
                let number = self.number(&parts.words, self.ctx.number_type(self.ctx.scalar_type(ty)));
                let is_splat = matches!(self.ctx[ty], TypeKind::Vector { .. });
                return if is_splat { self.splat(number, ty) } else { Ok(number) };
            }
            ConstantKind::Data => return Ok(self.flat_data(&parts.data, ty)),
            ConstantKind::Aggregate => {
                let items = parts.operands.iter().map(|&item| Ok(self.constant(item)?.0));
                let items = items.collect::<Result<Vec<_>>>()?;
                return Ok(self.ctx.array(items));
            }
            ConstantKind::Splat => {
                let (number, _) = self.constant(parts.operands[0])?;
                return self.splat(number, ty);
            }
            ConstantKind::Expression => return self.expression(parts),
            ConstantKind::Global => Constant::Symbol(self.symbol(Some(value))?),
            ConstantKind::BlockAddress => Constant::BlockAddress {
                function: self.symbol(first.and_then(llvm::Value::parent))?,
                tag: first.map_or(0, |block| self.block_tag(block)),
            },
            ConstantKind::DsoLocalEquivalent => Constant::DsoLocalEquivalent(self.symbol(first)?),
            ConstantKind::NoCfi => Constant::NoCfi(self.symbol(first)?),
            ConstantKind::PtrAuth => Constant::PtrAuth(self.typed_constants(&parts.operands)?),
        };
        Ok(constant.to_attr(self.ctx, ty))
    }

    fn number(&self, words: &[u64], ty: ir::Type) -> Attr {
        let ctx = self.ctx;
        let bytes = || words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        match (&ctx[ty], words) {
            (TypeKind::Float(_), _) => ctx.float_from_bits(ty, Dense::bits(&bytes())),
            (_, &[word]) => ctx.int(ty, word.cast_signed()),
            _ => ctx.int(ty, IBig::from_le_bytes(&bytes())),
        }
    }

    fn splat(&self, number: Attr, ty: ir::Type) -> Result<Attr> {
        self.ctx.dense(self.vector_of_numbers(ty), [number]).ok_or_else(|| unsupported("this splat"))
    }

    /// The type of the `dense` attribute for a vector of type `ty`.
    fn vector_of_numbers(&self, ty: ir::Type) -> ir::Type {
        let ctx = self.ctx;
        ctx.shaped_like(ty, ctx.number_type(ctx.scalar_type(ty)))
    }

    fn flat_data(&self, data: &[u8], ty: ir::Type) -> Attr {
        let ctx = self.ctx;
        let element = ctx.number_type(ctx[ty].element(0).unwrap_or(ir::Type::I8));
        let stride = Dense::stride(ctx, element);
        let is_splat = || data.chunks(stride).all(|element| *element == data[..stride]);
        let (ty, data) = match ctx[ty] {
            TypeKind::Array { .. } if element == ir::Type::I8 => return ctx.string(data),
            TypeKind::Array { len, .. } => (ctx.tensor_type(len, element), data),
            _ => (self.vector_of_numbers(ty), if is_splat() { &data[..stride] } else { data }),
        };
        ctx.dense_from_bytes(ty, llvm::swap_host_order(data, stride))
    }

    fn expression(&mut self, parts: &ConstantParts<'_, 'm>) -> Result<Attr> {
        let op = op_for_opcode(parts.opcode)?;
        let operands = self.typed_constants(&parts.operands)?;
        let mut dict = Dict::default();
        if let Some(source) = parts.source_type {
            let source = self.ty(source)?;
            let bounds: Vec<_> = parts.in_range.iter().map(|&bound| self.integer(bound)).collect();
            let ctx = self.ctx;
            dict.set(key::ELEM_TYPE, ctx.type_attr(source));
            dict.set(key::INRANGE, (!bounds.is_empty()).then(|| ctx.array(bounds)));
            dict.flags::<GepFlags>(ctx, key::NO_WRAP, parts.flags)?;
        } else if op == LlvmOp::ShuffleVector {
            dict.set(key::MASK, self.ctx.ints(ir::Type::I32, parts.mask.iter().map(|&lane| lane.into())));
        } else {
            dict.flags::<Overflow>(self.ctx, key::OVERFLOW, parts.flags)?;
        }
        let attrs = dict.finish(self.ctx);
        Ok(self.ctx.attr(ir::AttrKind::Expr { op: op.into(), operands: operands.into(), attrs }))
    }
}

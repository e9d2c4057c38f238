//! Checks constants, to any depth, in a marked module.

use super::keys;
use crate::llvm::{Constant, LlvmOp, key_name};
use crate::verify::{Scope, verify_types};
use crate::walk::Item;
use crate::{Attr, AttrKind, Body, Diagnostic, Field, Invalid, Location, Md, Module, OpRef, Symbol, Traits, Type};

impl Scope<'_> {
    /// Checks that `attr` is a constant of type `ty`.
    pub fn check_constant(&self, attr: Attr, ty: Type) -> Result<(), Invalid> {
        let ctx = self.shared.ctx;
        let Some(constant) = Constant::of(ctx, attr, ty) else {
            return Err(format!(
                "has '{}' where a constant of type '{}' belongs",
                ctx.show_attr(attr),
                ctx.show_type(ty)
            )
            .into());
        };
        match constant {
            Constant::Symbol(symbol) | Constant::NoCfi(symbol) | Constant::DsoLocalEquivalent(symbol) => {
                Ok(self.check_address(symbol, ty)?)
            }
            Constant::BlockAddress { function, tag } => {
                self.check_address(function, ty)?;
                let name = || ctx.symbol_name(function);
                let missing = || format!("takes the address of block {tag}, which '@{}' does not have", name());
                Ok(self.block_tag(function, tag).map(drop).ok_or_else(missing)?)
            }
            // A table's rows are quicker to check again than to remember.
            Constant::Aggregate(items) if items.len() <= 8 && items.iter().all(|&item| is_leaf(&ctx[item])) => {
                Ok(self.check_parts(&constant, ty)?)
            }
            Constant::Aggregate(_) | Constant::Expr { .. } | Constant::PtrAuth(_) => {
                if !self.shared.facts.valid_constants.lock().contains(&(attr, ty)) {
                    crate::recurse(|| self.check_parts(&constant, ty))?;
                    self.shared.facts.valid_constants.lock().insert((attr, ty));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Checks a constant that says its own type, or a symbol, and gives that type.
    pub fn check_typed_constant(&self, attr: Attr) -> Result<Type, Invalid> {
        let ctx = self.shared.ctx;
        if let AttrKind::Symbol(symbol) = ctx[attr] {
            return self.address_type(symbol);
        }
        let (value, ty) = ctx
            .untyped(attr)
            .ok_or_else(|| format!("has '{}' where a constant with its type belongs", ctx.show_attr(attr)))?;
        self.check_constant(value, ty).map(|()| ty)
    }

    /// The type of the address of the function, global, alias or ifunc `symbol`.
    pub fn address_type(&self, symbol: Symbol) -> Result<Type, Invalid> {
        let global = self.definition(symbol)?;
        if !matches!(global.cast(), Some(LlvmOp::Func | LlvmOp::Global | LlvmOp::Alias | LlvmOp::IFunc)) {
            return Err(format!(
                "takes the address of '@{}', which is no function or global",
                global.ctx.symbol_name(symbol)
            )
            .into());
        }
        Ok(global.ctx.ptr_type(global.address_space()))
    }

    fn check_address(&self, symbol: Symbol, ty: Type) -> Result<(), String> {
        let (ctx, own) = (self.shared.ctx, self.address_type(symbol)?);
        if own == ty {
            return Ok(());
        }
        Err(format!(
            "uses '@{}' as '{}', but its address is '{}'",
            ctx.symbol_name(symbol),
            ctx.show_type(ty),
            ctx.show_type(own)
        ))
    }

    fn check_parts(&self, constant: &Constant<'_>, ty: Type) -> Result<(), String> {
        let ctx = self.shared.ctx;
        match *constant {
            Constant::Aggregate(items) => Ok((0..).zip(items).try_for_each(|(index, &item)| {
                self.check_constant(item, ctx[ty].element(index).unwrap_or(Type::VOID))
            })?),
            Constant::PtrAuth(ref operands) => {
                Ok(operands.iter().try_for_each(|&operand| self.check_typed_constant(operand).map(drop))?)
            }
            Constant::Expr { op, operands, attrs } => {
                if !op.has(Traits::PURE) || op.spec.opcode.is_none() {
                    return Err(format!("has '{}' as a constant expression, which it cannot be", op.name));
                }
                // An expression has its op's rules, so it is checked as that op.
                let mut body = Body::default();
                let mut values = Vec::new();
                for &operand in operands {
                    let definition =
                        body.new_op(LlvmOp::Constant, &[], ctx.dict([(key_name::VALUE, operand)]), Location::Unknown);
                    values.push(body.new_result(definition, self.check_typed_constant(operand)?));
                }
                let id = body.new_op(op, &values, attrs, Location::Unknown);
                body.new_result(id, ty);
                verify_expression(body.op(ctx, id), self)
                    .map_err(|message| format!("has a constant '{}' that {message}", op.name))
            }
            _ => Ok(()),
        }
    }
}

/// Checks `op`, which stands for a constant expression.
fn verify_expression(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String> {
    op.kind().counts_fit(op)?;
    op.kind().attrs_fit(op)?;
    keys::verify_expression(op.kind(), op.attrs())?;
    verify_types(op, scope)
}

fn is_leaf(constant: &AttrKind) -> bool {
    matches!(constant, AttrKind::Int { .. } | AttrKind::Float { .. } | AttrKind::Symbol(_) | AttrKind::String(_))
}

/// Checks the constants and numbers inside metadata.
pub(super) fn verify_metadata(module: &Module, scope: &Scope<'_>) -> Result<(), Diagnostic> {
    let ctx = &module.ctx;
    let fault = |md: Md| {
        let (node, infos) = (&ctx[md], ctx[md].kind.info().fields);
        node.fields.iter().enumerate().find_map(|(index, field)| match *field {
            Field::Const(attr) => scope.check_typed_constant(attr).err(),
            Field::Int(value @ 2..) => {
                let info = infos.get(index)?;
                let bits = info.ty.unsigned_bits().filter(|&bits| bits < 64 && value >> bits != 0)?;
                Some(format!("has {value} as its '{}', which takes {bits} bits", info.name).into())
            }
            _ => None,
        })
    };
    // Reading the arena is much quicker than a walk, but it has nodes that are no longer used too.
    let mut found = None;
    if (0..ctx.counts().nodes).any(|index| fault(Md::at(index)).is_some()) {
        module.for_each_item(|item| {
            if let (Item::Node(md), None) = (item, &found) {
                found =
                    fault(md).map(|message| Diagnostic::error(format!("metadata {message}")).at(ctx.node_position(md)));
            }
        });
    }
    found.map_or(Ok(()), Err)
}

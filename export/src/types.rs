//! Types.

use llbridge_ir::{self as ir, FloatKind, StructName, TypeKind};
use llbridge_llvm_shim::{self as llvm, TypeData, TypeKind as Kind};

use crate::{Exporter, Result, lacking};

impl<'m> Exporter<'m> {
    #[inline]
    pub(crate) fn ty(&mut self, ty: ir::Type) -> Result<llvm::Type<'m>> {
        match self.types.get(ty.index()) {
            Some(&Some(known)) => Ok(known),
            _ => ir::recurse(|| self.new_type(ty)),
        }
    }

    fn new_type(&mut self, ty: ir::Type) -> Result<llvm::Type<'m>> {
        let ctx = self.ctx;
        let types = ctx[ty].children().map(|part| self.ty(part)).collect::<Result<Vec<_>>>()?;
        let mut data = TypeData { types: types[..].into(), ..TypeData::default() };
        (data.kind, data.size) = match ctx[ty] {
            TypeKind::Float(FloatKind::F16) => (Kind::Half, 0),
            TypeKind::Float(FloatKind::BF16) => (Kind::BFloat, 0),
            TypeKind::Float(FloatKind::F32) => (Kind::Float, 0),
            TypeKind::Float(FloatKind::F64) => (Kind::Double, 0),
            TypeKind::Float(FloatKind::F80) => (Kind::X86Fp80, 0),
            TypeKind::Float(FloatKind::F128) => (Kind::Fp128, 0),
            TypeKind::Float(FloatKind::PpcF128) => (Kind::PpcFp128, 0),
            TypeKind::Void => (Kind::Void, 0),
            TypeKind::Label => (Kind::Label, 0),
            TypeKind::Metadata => (Kind::Metadata, 0),
            TypeKind::X86Amx => (Kind::X86Amx, 0),
            TypeKind::X86Mmx => (Kind::X86Mmx, 0),
            TypeKind::Byte(width) => (Kind::Byte, width.into()),
            TypeKind::Token => (Kind::Token, 0),
            TypeKind::Int(width) => (Kind::Integer, width.into()),
            TypeKind::Ptr(space) => (Kind::Pointer, space.into()),
            TypeKind::Array { len, .. } => (Kind::Array, len),
            TypeKind::Vector { len, scalable: false, .. } => (Kind::FixedVector, len),
            TypeKind::Vector { len, scalable: true, .. } => (Kind::ScalableVector, len),
            TypeKind::Function { variadic, .. } => {
                data.variadic = variadic;
                (Kind::Function, 0)
            }
            TypeKind::Struct { name, packed, ref fields } => {
                (data.identified, data.packed, data.opaque) = (name != StructName::Literal, packed, fields.is_none());
                if let StructName::Named(name) = name {
                    data.name = ctx[name].into();
                }
                (Kind::Struct, 0)
            }
            TypeKind::Target { name, ref ints, .. } => {
                (data.name, data.integers) = (ctx[name].into(), ints[..].into());
                (Kind::TargetExt, 0)
            }
            _ => return Err(format!("uses the type '{}', which LLVM does not have", ctx.show_type(ty)).into()),
        };
        if !data.kind.is_available() {
            return Err(lacking(format_args!("the type '{}'", ctx.show_type(ty))));
        }
        let found = self.rewrite.as_ref().and_then(|_| self.target.find_struct(&data));
        let exported = found.map_or_else(|| self.target.make_type(&data), Ok);
        let exported = exported.map_err(|why| format!("uses the invalid type '{}': {why}", ctx.show_type(ty)))?;
        self.types.resize(self.types.len().max(ty.index() + 1), None);
        self.types[ty.index()] = Some(exported);
        Ok(exported)
    }
}

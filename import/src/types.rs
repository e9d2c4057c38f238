//! Types.

use llbridge_ir::{self as ir, FloatKind, StructName, TypeKind};
use llbridge_llvm_shim::{self as llvm, TypeKind as Kind};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{Importer, Result, unsupported};

/// A number for each struct that has an identity but no name. They depend on timing, and so are replaced at the end.
#[derive(Default)]
pub(crate) struct StructNumbers<'m>(Mutex<FxHashMap<llvm::Type<'m>, u32>>);

impl<'m> StructNumbers<'m> {
    fn of(&self, ty: llvm::Type<'m>) -> u32 {
        let mut numbers = self.0.lock();
        let next = numbers.len() as u32;
        *numbers.entry(ty).or_insert(next)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }
}

impl<'m> Importer<'_, 'm> {
    #[inline]
    pub(crate) fn ty(&mut self, ty: llvm::Type<'m>) -> Result<ir::Type> {
        match self.types.get(&ty) {
            Some(&known) => Ok(known),
            None => ir::recurse(|| self.new_type(ty)),
        }
    }

    fn new_type(&mut self, ty: llvm::Type<'m>) -> Result<ir::Type> {
        let data = ty.data();
        let types = data.types.iter().map(|&part| self.ty(part)).collect::<Result<Box<[_]>>>()?;
        let (first, len) = (types.first().copied().unwrap_or(ir::Type::VOID), data.size);
        let kind = match data.kind {
            Kind::Half => TypeKind::Float(FloatKind::F16),
            Kind::BFloat => TypeKind::Float(FloatKind::BF16),
            Kind::Float => TypeKind::Float(FloatKind::F32),
            Kind::Double => TypeKind::Float(FloatKind::F64),
            Kind::X86Fp80 => TypeKind::Float(FloatKind::F80),
            Kind::Fp128 => TypeKind::Float(FloatKind::F128),
            Kind::PpcFp128 => TypeKind::Float(FloatKind::PpcF128),
            Kind::Void => TypeKind::Void,
            Kind::Label => TypeKind::Label,
            Kind::Metadata => TypeKind::Metadata,
            Kind::X86Amx => TypeKind::X86Amx,
            Kind::X86Mmx => TypeKind::X86Mmx,
            Kind::Byte => TypeKind::Byte(len as u32),
            Kind::Token => TypeKind::Token,
            Kind::Integer => TypeKind::Int(len as u32),
            Kind::Pointer => TypeKind::Ptr(len as u32),
            Kind::Array => TypeKind::Array { len, element: first },
            Kind::FixedVector => TypeKind::Vector { len, scalable: false, element: first },
            Kind::ScalableVector => TypeKind::Vector { len, scalable: true, element: first },
            Kind::Function => TypeKind::Function { result: first, params: types[1..].into(), variadic: data.variadic },
            Kind::Struct => TypeKind::Struct {
                name: self.struct_name(ty, &data),
                packed: data.packed,
                fields: (!data.opaque).then_some(types),
            },
            Kind::TargetExt => {
                TypeKind::Target { name: self.ctx.str(&*data.name), types, ints: data.integers.get().into() }
            }
            Kind::TypedPointer => return Err(unsupported("a typed pointer")),
        };
        if matches!(data.kind, Kind::X86Mmx | Kind::Byte) {
            self.findings.needs_newest_format = true;
        }
        let imported = self.ctx.ty(kind);
        self.types.insert(ty, imported);
        Ok(imported)
    }

    fn struct_name(&self, ty: llvm::Type<'m>, data: &llvm::TypeData) -> StructName {
        if !data.identified {
            StructName::Literal
        } else if data.name.is_empty() {
            StructName::Numbered(self.shared.struct_numbers.of(ty))
        } else {
            StructName::Named(self.ctx.str(&*data.name))
        }
    }
}

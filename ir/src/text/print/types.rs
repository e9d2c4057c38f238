//! Writing types.

use super::Printer;
use crate::walk::Item;
use crate::{StructName, Type, TypeKind};

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        match ty {
            Type::PTR => self.str("!llvm.ptr"),
            Type::I1 => self.str("i1"),
            Type::I8 => self.str("i8"),
            Type::I32 => self.str("i32"),
            Type::I64 => self.str("i64"),
            _ => self.type_after(ty, "!llvm."),
        }
    }

    /// Inside one of the LLVM dialect's types, another goes without `!llvm.`.
    fn inner_type(&mut self, ty: Type) {
        self.type_after(ty, "");
    }

    fn type_after(&mut self, ty: Type, prefix: &str) {
        if !self.alias(Item::Type(ty)) && self.out.len() <= self.budget {
            self.type_in_full(ty, prefix);
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type, prefix: &str) {
        let ctx = self.ctx;
        let start = |printer: &mut Self, name: &str| {
            printer.str(prefix);
            printer.str(name);
        };
        match ctx[ty] {
            TypeKind::Void => start(self, "void"),
            TypeKind::Label => start(self, "label"),
            TypeKind::Metadata => start(self, "metadata"),
            TypeKind::Token => start(self, "token"),
            TypeKind::X86Amx => start(self, "x86_amx"),
            TypeKind::X86Mmx => start(self, "x86_mmx"),
            TypeKind::Byte(width) => {
                start(self, "byte");
                self.between("<", width, ">");
            }
            TypeKind::Ptr(0) => start(self, "ptr"),
            TypeKind::Index => self.str("index"),
            TypeKind::Float(kind) => self.str(kind.name()),
            TypeKind::Opaque(text) => self.attr_in_full(text),
            TypeKind::Int(width) => self.between("i", width, ""),
            TypeKind::SignedInt { width, signed } => self.between(if signed { "si" } else { "ui" }, width, ""),
            TypeKind::Ptr(space) => {
                start(self, "ptr");
                self.between("<", space, ">");
            }
            TypeKind::Array { len, element } => {
                start(self, "array");
                self.between("<", len, " x ");
                self.inner_type(element);
                self.str(">");
            }
            TypeKind::Vector { len, scalable, element } => {
                if scalable {
                    self.between("vector<[", len, "]x")
                } else {
                    self.between("vector<", len, "x")
                }
                self.ty(element);
                self.str(">");
            }
            TypeKind::Shaped { vector, ref shape, element } => {
                self.str(if vector { "vector<" } else { "tensor<" });
                shape.iter().for_each(|&len| self.between("", len, "x"));
                self.ty(element);
                self.str(">");
            }
            TypeKind::Struct { name, packed, ref fields } => {
                start(self, "struct<");
                match name {
                    StructName::Literal => {}
                    StructName::Numbered(number) => self.between("", number, ", "),
                    StructName::Named(name) => {
                        self.string(&ctx[name]);
                        self.str(", ");
                    }
                }
                let Some(fields) = fields else { return self.str("opaque>") };
                self.str(if packed { "packed (" } else { "(" });
                self.list(fields, |printer, &field| printer.inner_type(field));
                self.str(")>");
            }
            TypeKind::Function { result, ref params, variadic } => {
                start(self, "func<");
                self.inner_type(result);
                self.str(" (");
                self.list(params.iter().map(Some).chain(variadic.then_some(None)), |printer, param| match param {
                    Some(&param) => printer.inner_type(param),
                    None => printer.str("..."),
                });
                self.str(")>");
            }
            TypeKind::Target { name, ref types, ref ints } => {
                start(self, "target<");
                self.string(&ctx[name]);
                for &ty in types {
                    self.str(", ");
                    self.ty(ty);
                }
                ints.iter().for_each(|&int| self.between(", ", int, ""));
                self.str(">");
            }
            TypeKind::Signature { ref inputs, ref results } => {
                self.signature(inputs.iter().copied(), results.iter().copied())
            }
        }
    }

    #[inline(always)]
    pub(super) fn between(&mut self, before: &str, number: impl lexical_write_integer::ToLexical, after: &str) {
        self.str(before);
        self.number(number);
        self.str(after);
    }

    /// Writes `(inputs) -> results`.
    pub(super) fn signature(
        &mut self,
        inputs: impl Iterator<Item = Type>,
        results: impl ExactSizeIterator<Item = Type> + Clone,
    ) {
        self.str("(");
        self.list(inputs, Self::ty);
        let bare =
            results.len() == 1 && results.clone().all(|result| !matches!(self.ctx[result], TypeKind::Signature { .. }));
        self.str(if bare { ") -> " } else { ") -> (" });
        self.list(results, Self::ty);
        self.str(if bare { "" } else { ")" });
    }
}

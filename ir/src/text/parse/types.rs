//! Reading types.

use smallvec::SmallVec;

use super::cursor::{decimal, show};
use super::{ParseError, Parser, Result};
use crate::walk::Item;
use crate::{FloatKind, StructName, Type, TypeKind, limits};

pub(super) type Types = SmallVec<[Type; 8]>;

impl Parser<'_> {
    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let (ty, length) = match self.rest() {
            [b'!', b'l', b'l', b'v', b'm', b'.', b'p', b't', b'r', b' ' | b',' | b')' | b'\n', ..] => (Type::PTR, 9),
            [b'i', b'1', b' ' | b',' | b')' | b'\n', ..] => (Type::I1, 2),
            [b'i', b'8', b' ' | b',' | b')' | b'\n', ..] => (Type::I8, 2),
            [b'i', b'3', b'2', b' ' | b',' | b')' | b'\n', ..] => (Type::I32, 3),
            [b'i', b'6', b'4', b' ' | b',' | b')' | b'\n', ..] => (Type::I64, 3),
            _ => return self.any_type(false),
        };
        self.advance_to(self.at + length);
        Ok(ty)
    }

    /// Whether the bare word that is next starts a type.
    pub(super) fn sees_builtin_type(&self) -> bool {
        names_builtin_type(self.peek_word())
    }

    /// Inside one of the LLVM dialect's types, another may go without `!llvm.`.
    fn any_type(&mut self, in_llvm: bool) -> Result<Type> {
        let (start, word) = (self.at, self.peek_word());
        if let Some(kind) = scalar(word) {
            if let TypeKind::Int(width) | TypeKind::SignedInt { width, .. } = kind {
                limits::INTEGER_WIDTH.check(width.into()).or_else(|message| self.error(message))?;
            }
            self.word();
            return Ok(if let TypeKind::Int(width) = kind { self.ctx.int_type(width) } else { self.ctx.ty(kind) });
        }
        if self.peek() == b'!'
            && let Some(Item::Type(ty)) = self.eat_alias()?
        {
            return Ok(ty);
        }
        // Most compound types are short and flat, and recur.
        let rest = self.rest();
        let flat = memchr::memchr(b'>', &rest[..rest.len().min(48)]).map(|last| &rest[..=last]);
        if let Some((text, &ty)) = flat
            .and_then(|text| Some((text, self.types.get(&text)?)))
            .filter(|(text, _)| in_llvm || word.is_empty() != text.starts_with(b"vector"))
        {
            self.advance_to(start + text.len());
            return Ok(ty);
        }
        let kind = self.nested(|parser| parser.compound_type(in_llvm))?;
        let ty = self.ctx.ty(kind);
        if let Some(text) = flat.filter(|text| start + text.len() == self.end) {
            self.types.insert(text, ty);
        }
        Ok(ty)
    }

    fn compound_type(&mut self, in_llvm: bool) -> Result<TypeKind> {
        if self.peek() == b'(' {
            let (inputs, results) = self.signature()?;
            return Ok(TypeKind::Signature { inputs: inputs.into_boxed_slice(), results: results.into_boxed_slice() });
        }
        if self.rest().starts_with(b"!llvm.") {
            self.at += "!llvm.".len();
            return self.llvm_type();
        }
        match self.peek_word() {
            b"vector" | b"tensor" => self.shaped_type(),
            _ if self.peek() == b'!' || self.sees_builtin_type() => self.opaque().map(TypeKind::Opaque),
            [_, ..] if in_llvm => self.llvm_type(),
            _ => self.error("expected a type"),
        }
    }

    /// Reads `(types) -> type` or `(types) -> (types)`.
    pub(super) fn signature(&mut self) -> Result<(Types, Types)> {
        let inputs = self.parenthesized_types(false)?;
        self.expect_token("->")?;
        let results =
            if self.peek() == b'(' { self.parenthesized_types(false)? } else { [self.ty()?].into_iter().collect() };
        Ok((inputs, results))
    }

    fn parenthesized_types(&mut self, in_llvm: bool) -> Result<Types> {
        let mut types = Types::new();
        self.expect(b'(')?;
        self.list(b')', |parser| if in_llvm { parser.any_type(true) } else { parser.ty() }.map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn llvm_type(&mut self) -> Result<TypeKind> {
        let (start, name) = (self.at, self.word());
        let read: fn(&mut Self) -> Result<TypeKind> = match name {
            b"void" => return Ok(TypeKind::Void),
            b"label" => return Ok(TypeKind::Label),
            b"metadata" => return Ok(TypeKind::Metadata),
            b"token" => return Ok(TypeKind::Token),
            b"x86_amx" => return Ok(TypeKind::X86Amx),
            b"x86_mmx" => return Ok(TypeKind::X86Mmx),
            b"byte" => |parser| match parser.unsigned()? {
                width @ 1..=0x80_0000 => Ok(TypeKind::Byte(width)),
                _ => parser.error("a byte type has 1 to 8388608 bits"),
            },
            b"ppc_fp128" => return Ok(TypeKind::Float(FloatKind::PpcF128)),
            b"ptr" if self.peek() != b'<' => return Ok(TypeKind::Ptr(0)),
            b"ptr" => |parser| match parser.unsigned()? {
                space if space < 1 << 24 => Ok(TypeKind::Ptr(space)),
                _ => parser.error("an address space must be below 2^24"),
            },
            b"array" => |parser| Ok(TypeKind::Array { len: parser.dimension()?, element: parser.any_type(true)? }),
            b"struct" => Self::struct_type,
            b"func" => Self::function_type,
            b"target" => Self::target_type,
            _ => return Err(ParseError::new(start, format!("unknown LLVM type: {}", show(name)))),
        };
        self.expect(b'<')?;
        let kind = read(self)?;
        self.expect(b'>').map(|()| kind)
    }

    /// Reads `N x`.
    fn dimension(&mut self) -> Result<u64> {
        let len = self.unsigned()?;
        self.expect(b'x').map(|()| len)
    }

    fn struct_type(&mut self) -> Result<TypeKind> {
        let name = match self.peek() {
            b'"' => StructName::Named(self.ctx.str(self.string()?)),
            b'0'..=b'9' => StructName::Numbered(self.unsigned()?),
            _ => StructName::Literal,
        };
        if name != StructName::Literal {
            if !self.eat(b',') {
                return self.error("a struct cannot contain itself in LLVM");
            }
            if self.eat_token("opaque") {
                return Ok(TypeKind::Struct { name, packed: false, fields: None });
            }
        }
        let packed = self.eat_token("packed");
        Ok(TypeKind::Struct { name, packed, fields: Some(self.parenthesized_types(true)?.into_boxed_slice()) })
    }

    fn function_type(&mut self) -> Result<TypeKind> {
        let (result, mut params, mut variadic) = (self.any_type(true)?, Vec::new(), false);
        self.expect(b'(')?;
        self.list(b')', |parser| {
            if variadic {
                return parser.error("variadic arguments must be in the end of the argument list");
            }
            variadic = parser.eat_token("...");
            if variadic { Ok(()) } else { parser.any_type(true).map(|ty| params.push(ty)) }
        })?;
        Ok(TypeKind::Function { result, params: params.into(), variadic })
    }

    fn target_type(&mut self) -> Result<TypeKind> {
        let (name, mut types, mut ints) = (self.ctx.str(self.string()?), Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.peek().is_ascii_digit() || !ints.is_empty() {
                ints.push(self.unsigned()?)
            } else {
                types.push(self.any_type(true)?)
            }
        }
        Ok(TypeKind::Target { name, types: types.into(), ints: ints.into() })
    }

    fn shaped_type(&mut self) -> Result<TypeKind> {
        let (start, vector) = (self.at, self.word() == b"vector");
        let (mut shape, mut scalable) = (Vec::new(), false);
        self.expect(b'<')?;
        while matches!(self.peek(), b'0'..=b'9' | b'[') {
            let bracket = self.eat(b'[');
            shape.push(self.unsigned()?);
            if bracket {
                self.expect(b']')?;
            }
            scalable |= bracket;
            self.expect(b'x')?;
        }
        let element = if matches!(self.peek(), b'?' | b'*') { None } else { Some(self.ty()?) };
        match (element.filter(|_| self.eat(b'>')), shape.as_slice()) {
            (Some(_), &[0]) if vector => Err(ParseError::new(start, "vector types must have positive constant sizes")),
            (Some(_), &[len]) if vector && self.file.marked && len > u32::MAX.into() => {
                Err(ParseError::new(start, "a vector has at most 4294967295 elements"))
            }
            (Some(element), &[len]) if vector => Ok(TypeKind::Vector { len, scalable, element }),
            (Some(element), _) if !scalable => Ok(TypeKind::Shaped { vector, shape: shape.into(), element }),
            // Dynamic shapes and encodings mean nothing to LLVM.
            _ => {
                self.advance_to(start);
                self.opaque().map(TypeKind::Opaque)
            }
        }
    }
}

/// Whether the bare `word` starts a type.
pub(super) fn names_builtin_type(word: &[u8]) -> bool {
    // The later ones mean nothing to LLVM, and are kept as text.
    let is_listed = matches!(word, b"vector" | b"tensor" | b"memref" | b"tuple" | b"complex" | b"none" | b"tf32");
    is_listed || scalar(word).is_some()
}

fn scalar(word: &[u8]) -> Option<TypeKind> {
    let width = |digits: &[u8]| decimal(digits).map(|width| u32::try_from(width).unwrap_or(u32::MAX));
    match word {
        b"index" => Some(TypeKind::Index),
        [b'i', digits @ ..] => width(digits).map(TypeKind::Int),
        [sign @ (b's' | b'u'), b'i', digits @ ..] => {
            width(digits).map(|width| TypeKind::SignedInt { width, signed: *sign == b's' })
        }
        [b'f' | b'b', ..] => FloatKind::from_name(word).map(TypeKind::Float),
        _ => None,
    }
}

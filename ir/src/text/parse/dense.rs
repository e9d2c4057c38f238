//! Reading `dense<...>`, `sparse<...>` and `dense_resource<...>`, all as dense elements.

use super::aliases::string_end;
use super::cursor::show;
use super::{ParseError, Parser, Result};
use crate::{Attr, Dense, Type, TypeKind};

/// What the type after the brackets says of the data inside them.
struct Shape {
    dimensions: Vec<u64>,
    count: u64,
    element: Type,
    width: u32,
    stride: usize,
}

impl Parser<'_> {
    pub(super) fn elements(&mut self) -> Result<Attr> {
        let (start, keyword) = (self.at, self.word());
        self.expect(b'<')?;
        // The type comes last, and is needed first.
        let (inside, mut at) = (self.at, self.at);
        while let Some(length) = self.text.get(at..).and_then(|rest| memchr::memchr2(b'>', b'"', rest)) {
            at += length;
            if self.text[at] == b'>' {
                break;
            }
            at = string_end(self.text, at) + 1;
        }
        self.advance_to(at.min(self.text.len()));
        self.expect(b'>')?;
        self.expect(b':')?;
        let (type_start, ty) = (self.at, self.ty()?);
        let Some(shape) = self.shape(ty) else {
            // Complex numbers and strings have no flat form, so they stay text.
            if keyword != b"dense" || !matches!(self.ctx[ty], TypeKind::Shaped { .. } | TypeKind::Opaque(_)) {
                return Err(ParseError::new(
                    type_start,
                    "elements must be integers or floats, in a vector or tensor of static shape",
                ));
            }
            return self.elsewhere(inside, |parser| parser.other_elements(ty, start, at));
        };
        let data = self.elsewhere(inside, |parser| {
            let data = match keyword {
                b"dense" => parser.dense_data(&shape, true)?,
                b"sparse" => parser.sparse_data(&shape)?,
                _ => parser.resource_data(&shape)?,
            };
            parser.expect(b'>').map(|()| data)
        })?;
        Ok(self.ctx.dense_from_bytes(ty, data))
    }

    fn shape(&self, ty: Type) -> Option<Shape> {
        let (dimensions, element) = match &self.ctx[ty] {
            TypeKind::Vector { len, element, .. } => (vec![*len], *element),
            TypeKind::Shaped { shape, element, .. } => (shape.to_vec(), *element),
            _ => return None,
        };
        let (count, width) = (self.ctx[ty].element_count()?, self.ctx[element].bits()?);
        Some(Shape { dimensions, count, element, width, stride: Dense::stride(self.ctx, element) })
    }

    fn other_elements(&mut self, ty: Type, start: usize, last: usize) -> Result<Attr> {
        let text = self.ctx.attr(crate::AttrKind::Opaque([self.ctx.string(&self.text[start..=last])].into()));
        Ok(self.ctx.typed(text, ty))
    }

    /// Reads `dense<...>` of pairs, whatever its shape, as a flat list of numbers of type `part`.
    pub(super) fn complex_parts(&mut self, part: Type) -> Result<Vec<u8>> {
        let (width, mut data) = (self.ctx[part].bits().unwrap_or(0), Vec::new());
        self.word();
        self.expect(b'<')?;
        if self.peek() == b'"' {
            return self.hex_string();
        }
        while !self.eat(b'>') {
            if !b"[](),".iter().any(|&mark| self.eat(mark)) {
                self.dense_element(part, width, &mut data)?;
            }
        }
        Ok(data)
    }

    fn dense_data(&mut self, shape: &Shape, may_be_empty: bool) -> Result<Vec<u8>> {
        let (start, mut data) = (self.at, Vec::new());
        match self.peek() {
            b'>' if shape.count == 0 && may_be_empty => {}
            b'[' => self.dense_list(shape, &shape.dimensions, &mut data)?,
            b'"' => {
                data = self.hex_string()?;
                if shape.width == 1 && data.len() as u64 == shape.count.div_ceil(8) {
                    data = (0..shape.count as usize).map(|bit| data[bit / 8] >> (bit % 8) & 1).collect();
                }
                return self.sized(shape, data, start);
            }
            _ => self.dense_element(shape.element, shape.width, &mut data)?,
        }
        Ok(data)
    }

    fn hex_string(&mut self) -> Result<Vec<u8>> {
        let (start, text) = (self.at, self.string()?);
        let bytes = text.strip_prefix(b"0x").and_then(|digits| hex::decode(digits).ok());
        bytes.ok_or_else(|| ParseError::new(start, "expected string containing hex digits starting with `0x`"))
    }

    /// Checks that `data` is all the elements or one of them, and clears their spare bits.
    fn sized(&self, shape: &Shape, mut data: Vec<u8>, start: usize) -> Result<Vec<u8>> {
        if data.len() != shape.stride && Some(data.len() as u64) != shape.count.checked_mul(shape.stride as u64) {
            return Err(ParseError::new(start, "elements hex data size is invalid for provided type"));
        }
        if !shape.width.is_multiple_of(8) {
            data.iter_mut()
                .skip(shape.stride - 1)
                .step_by(shape.stride)
                .for_each(|top| *top &= (1 << (shape.width % 8)) - 1);
        }
        Ok(data)
    }

    /// Reads a number of type `ty`, which is `width` bits wide, onto a [`Dense`]'s `data`.
    pub fn dense_element(&mut self, ty: Type, width: u32, data: &mut Vec<u8>) -> Result<()> {
        if width > 128 {
            self.expand((width / 8).into())?;
        }
        self.bare_number(ty).map(|value| Dense::push_int(data, width, &value))
    }

    fn dense_list(&mut self, shape: &Shape, dimensions: &[u64], data: &mut Vec<u8>) -> Result<()> {
        let Some((&len, inner)) = dimensions.split_first() else {
            return self.dense_element(shape.element, shape.width, data);
        };
        let (start, mut found) = (self.at, 0);
        self.expect(b'[')?;
        self.nested(|parser| parser.list(b']', |parser| parser.dense_list(shape, inner, data).map(|()| found += 1)))?;
        if found == len {
            Ok(())
        } else {
            Err(ParseError::new(start, format!("this list has {found} elements, but its type has {len}")))
        }
    }

    fn sparse_data(&mut self, shape: &Shape) -> Result<Vec<u8>> {
        let size = shape.count.saturating_mul(shape.stride as u64);
        self.expand(size)?;
        let (start, mut data) = (self.at, vec![0; size as usize]);
        if self.peek() == b'>' {
            return Ok(data);
        }
        let (mut coordinates, rank) = (Vec::new(), shape.dimensions.len().max(1));
        self.coordinates(&mut coordinates)?;
        if coordinates.len() == 1 {
            coordinates = vec![coordinates[0]; rank];
        }
        self.expect(b',')?;
        let count = (coordinates.len() / rank) as u64;
        let values = self.dense_data(&Shape { dimensions: vec![count], count, ..*shape }, false)?;
        for (place, value) in coordinates.chunks(rank).zip(values.chunks(shape.stride).cycle()) {
            let mut steps = place.iter().zip(&shape.dimensions);
            let index = steps
                .try_fold(0, |index, (&at, &len)| (at < len).then(|| index * len + at))
                .filter(|_| place.len() == rank && size > 0);
            let index = index
                .ok_or_else(|| ParseError::new(start, "a sparse index is not contained within the value shape"))?;
            data[index as usize * shape.stride..][..shape.stride].copy_from_slice(value);
        }
        Ok(data)
    }

    fn coordinates(&mut self, all: &mut Vec<u64>) -> Result<()> {
        match self.peek() {
            b'"' => self.hex_string().map(|bytes| all.extend(bytes.chunks(8).map(|word| Dense::bits(word) as u64))),
            _ if self.eat(b'[') => self.nested(|parser| parser.list(b']', |parser| parser.coordinates(all))),
            _ => self.unsigned().map(|coordinate| all.push(coordinate)),
        }
    }

    fn resource_data(&mut self, shape: &Shape) -> Result<Vec<u8>> {
        let (start, name) = (self.at, self.word_or_string()?);
        let data = self.resource_bytes(&name)?.ok_or_else(|| {
            ParseError::new(start, format!("the resource '{}' has no data in this file", show(&name)))
        })?;
        self.sized(shape, data, start)
    }

    /// The data of the resource called `name`, if the file has it.
    pub(super) fn resource_bytes(&mut self, name: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(offset) = self.resource(name)? else { return Ok(None) };
        // A blob starts with its alignment.
        let blob = self.elsewhere(offset, Self::hex_string)?;
        Ok(Some(blob.get(4..).unwrap_or(&[]).to_vec()))
    }
}

//! Reading the metadata nodes of a marked module, by the table of their kinds.

use super::cursor::show;
use super::{ParseError, Parser, Result};
use crate::core::MainDialect;
use crate::metadata::FieldType;
use crate::metadata::dwarf::DwOp;
use crate::text::TextHooks;
use crate::walk::Item;
use crate::{AttrKind, EnumTable, Enumeration, Field, Md, Node, NodeKind, Type};

type Fields = smallvec::SmallVec<[Field; 16]>;

const VOID_RESULT: &str = "#llvm.di_void_result_type";

impl Parser<'_> {
    /// Reads a node that has no alias. Each is a node of its own, but equal expressions are one,
    /// and so are empty tuples.
    pub(super) fn inline_node(&mut self) -> Result<Md> {
        if self.eat_token("#llvm.md<>") {
            return Ok(self.ctx.tuple([]));
        }
        if self.sees("#llvm.di_expression") {
            self.advance_to(self.at + self.peek_prefixed().len());
            return self.expression_node().map(|node| self.ctx.node(node));
        }
        let md = self.ctx.reserve_node();
        let node = self.nested(|parser| parser.node(md))?;
        self.nodes_made += 1;
        self.late_nodes.push((md, node));
        Ok(md)
    }

    /// Reads the node whose id is `this`.
    pub(super) fn node(&mut self, this: Md) -> Result<Node> {
        let distinct = self.eat_token("distinct");
        let (start, name) = (self.at, self.peek_prefixed().get(1..).unwrap_or(&[]));
        let mut node = if let Some(kind) = NodeKind::from_name(name) {
            self.advance_to(start + 1 + name.len());
            if kind == NodeKind::Expression { self.expression_node()? } else { self.fields(kind)? }
        } else if MainDialect::is_spelling(name) {
            let record = self.named_record()?;
            MainDialect::spelled_node(self.ctx, record, this).map_err(|message| ParseError::new(start, message))?
        } else {
            return self.error("expected a metadata node");
        };
        node.distinct |= distinct;
        Ok(node)
    }

    fn fields(&mut self, kind: NodeKind) -> Result<Node> {
        let infos = kind.info().fields;
        let (mut node, mut operands, mut given, mut next) = (Node::new(kind), Fields::new(), 0u64, 0);
        let fields = &mut node.fields;
        if !self.eat(b'<') {
            return Ok(node);
        }
        self.list(b'>', |parser| {
            let start = parser.at;
            let Some(key) = parser.eat_key() else {
                match kind {
                    NodeKind::Tuple | NodeKind::GenericDi => operands.push(parser.operand()?),
                    NodeKind::File if given == 0 => {
                        fields[0] = parser.file_name()?;
                        parser.expect_token("in")?;
                        (fields[1], given) = (parser.file_name()?, 0b11);
                    }
                    _ => return parser.error("expected a parameter name in struct"),
                }
                return Ok(());
            };
            // Printed fields are in the table's order.
            let index = (next..infos.len()).chain(0..next).find(|&index| infos[index].name.as_bytes() == key);
            let unknown =
                || ParseError::new(start, format!("duplicate or unknown struct parameter name: {}", show(key)));
            let index = index.filter(|index| given >> index & 1 == 0).ok_or_else(unknown)?;
            (fields[index], given, next) = (parser.field(infos[index].ty)?, given | 1 << index, index + 1);
            Ok(())
        })?;
        if !operands.is_empty() {
            node.fields = [&node.fields, &operands[..]].concat().into();
        }
        Ok(node)
    }

    fn file_name(&mut self) -> Result<Field> {
        self.string().map(|name| if name.is_empty() { Field::Null } else { Field::Str(self.ctx.str(name)) })
    }

    fn field(&mut self, ty: FieldType) -> Result<Field> {
        let start = self.at;
        let (value, bits) = match ty {
            FieldType::Size if matches!(self.peek(), b'0'..=b'9' | b'-') => {
                let number = self.attr()?;
                let bare = self.ctx[number].as_u64().filter(|_| self.ctx[number].own_type() == Some(Type::I64));
                return Ok(bare.map_or(Field::Const(number), Field::Int));
            }
            FieldType::Operand | FieldType::Size => return self.operand(),
            FieldType::List => return self.list_field(),
            FieldType::Optional(_) if self.eat_token("null") => return Ok(Field::Null),
            FieldType::Optional(inner) => return self.field(*inner),
            FieldType::Bool => return self.bare_number(Type::I1).map(|value| Field::Int((!value.is_zero()).into())),
            FieldType::Unsigned(bits) => (self.unsigned()?, bits),
            FieldType::Named(bits, table) => (self.named_number(table())?, bits),
            FieldType::Signed(bits) => {
                let value = i64::try_from(self.bare_number(Type::I64)?)
                    .ok()
                    .filter(|value| matches!(value >> (bits - 1), 0 | -1));
                return value
                    .map(|value| Field::Int(value as u64))
                    .ok_or_else(|| ParseError::new(start, "integer value too large"));
            }
        };
        if bits < 64 && value >> bits != 0 {
            Err(ParseError::new(start, "integer value too large"))
        } else {
            Ok(Field::Int(value))
        }
    }

    /// Reads keywords and numbers joined by `|`, which may be in quotes.
    fn named_number(&mut self, table: &EnumTable) -> Result<u64> {
        let (quoted, mut value) = (self.eat(b'"'), 0);
        loop {
            value |= match table.value_of(self.peek_word()) {
                Some(named) => {
                    self.word();
                    named.into()
                }
                None if self.peek().is_ascii_digit() => self.unsigned::<u64>()?,
                None => return self.not_one_of(table),
            };
            if !self.eat(b'|') {
                return if quoted { self.expect(b'"').map(|()| value) } else { Ok(value) };
            }
        }
    }

    /// Reads `a, b, c` or `[]` as a tuple, or `tuple(x)` as `x` itself.
    fn list_field(&mut self) -> Result<Field> {
        if self.eat_token("tuple") {
            self.expect(b'(')?;
            let field = self.operand()?;
            return self.expect(b')').map(|()| field);
        }
        if self.peek() == b'[' {
            return self.operand();
        }
        let mut fields = Fields::from_slice(&[self.operand()?]);
        while self.peek() == b',' && self.elsewhere(self.at + 1, |parser| Ok(parser.peek_key().is_none()))? {
            self.expect(b',')?;
            if self.sees(VOID_RESULT) {
                return self.error("expected subroutine to have non-void argument types");
            }
            fields.push(self.operand()?);
        }
        Ok(self.own_tuple(&fields))
    }

    fn own_tuple(&mut self, fields: &[Field]) -> Field {
        if fields.is_empty() {
            return self.ctx.tuple([]).into();
        }
        self.nodes_made += 1;
        self.ctx.push_node(Node::tuple(fields.iter().copied())).into()
    }

    /// Reads a metadata operand: null, a node, a string or a constant with its type.
    #[inline]
    pub(super) fn operand(&mut self) -> Result<Field> {
        let start = self.at;
        match self.peek() {
            b'#' => match self.eat_alias()? {
                Some(Item::Node(md)) => return Ok(Field::Node(md)),
                None if self.eat_token("#llvm.di_null_type") || self.eat_token(VOID_RESULT) => return Ok(Field::Null),
                _ => {}
            },
            b'"' => {
                let string = self.string()?;
                if self.peek() != b':' {
                    return Ok(Field::Str(self.ctx.str(string)));
                }
            }
            b'<' => return self.expression_node().map(|node| self.ctx.node(node).into()),
            _ if self.eat_token("null") => return Ok(Field::Null),
            _ => {}
        }
        self.at = start;
        let attr = self.attr()?;
        self.attr_as_operand(attr, start)
    }

    fn attr_as_operand(&mut self, attr: crate::Attr, start: usize) -> Result<Field> {
        let ctx = self.ctx;
        match &ctx[attr] {
            AttrKind::Node(md) => Ok(Field::Node(*md)),
            AttrKind::String(bytes) => Ok(Field::Str(ctx.str(bytes))),
            AttrKind::Symbol(_) => Ok(Field::Const(ctx.typed(attr, Type::PTR))),
            AttrKind::Record(record) if record.name == "llvm.di_null_type" => Ok(Field::Null),
            AttrKind::Array(items) if items.iter().all(|&item| ctx[item].as_array().is_none()) => {
                let fields = items.iter().map(|&item| self.attr_as_operand(item, start)).collect::<Result<Fields>>()?;
                Ok(self.own_tuple(&fields))
            }
            _ if ctx.untyped(attr).is_some() => Ok(Field::Const(attr)),
            _ => {
                Err(ParseError::new(start, "expected metadata: a node, a string, a constant with its type, or 'null'"))
            }
        }
    }

    /// Reads `<[DW_OP_name(operands), ...]>`.
    fn expression_node(&mut self) -> Result<Node> {
        let mut words = Vec::new();
        if self.eat(b'<') {
            if self.eat(b'[') {
                self.list(b']', |parser| {
                    words.push(Field::Int(parser.expression_word()?));
                    if !parser.eat(b'(') {
                        return Ok(());
                    }
                    parser.list(b')', |parser| parser.expression_word().map(|word| words.push(Field::Int(word))))
                })?;
            }
            self.expect(b'>')?;
        }
        Ok(Node { kind: NodeKind::Expression, distinct: false, fields: words.into() })
    }

    fn expression_word(&mut self) -> Result<u64> {
        let start = self.at;
        match self.word() {
            [] => self.bare_number(Type::I64).map(|word| i128::try_from(word).unwrap_or(0) as u64),
            name => DwOp::table().value_of(name).map(u64::from).ok_or_else(|| {
                ParseError::new(start, format!("invalid debug info DWARF operation name: {}", show(name)))
            }),
        }
    }
}

//! Writing the metadata nodes of a marked module, by the table of their kinds.

use super::Printer;
use crate::metadata::FieldType;
use crate::metadata::dwarf::DwOp;
use crate::walk::Item;
use crate::{EnumTable, Enumeration, Field, Md, Node, NodeKind, Type};

impl Printer<'_> {
    #[inline]
    pub(super) fn node(&mut self, md: Md) {
        if self.alias(Item::Node(md)) {
        } else if self.aliases.knows(md) {
            crate::recurse(|| self.node_in_full(md));
        } else {
            ["#", self.ctx[md].kind.info().name, "<...>"].into_iter().for_each(|text| self.str(text));
        }
    }

    pub(super) fn node_in_full(&mut self, md: Md) {
        let (node, info) = (&self.ctx[md], self.ctx[md].kind.info());
        if let Some(record) = (node.kind == NodeKind::Tuple).then(|| self.aliases.spelling(md)).flatten() {
            return self.attr_in_full(record);
        }
        self.str(if node.distinct { "distinct #" } else { "#" });
        self.str(info.name);
        self.str("<");
        if node.kind == NodeKind::Expression {
            self.recurring(Item::Node(md), |printer| printer.expression(&node.fields));
            return self.str(">");
        }
        let start = self.out.len();
        let comma = |printer: &mut Self| printer.str(if printer.out.len() > start { ", " } else { "" });
        let written = self.file_names(node);
        for (index, &field) in node.fields.iter().enumerate().skip(written) {
            match info.fields.get(index) {
                Some(info) if field == info.ty.default() => {}
                Some(info) => {
                    comma(self);
                    self.str(info.name);
                    self.str(" = ");
                    self.field(info.ty, field);
                }
                None => {
                    comma(self);
                    self.operand(field);
                }
            }
        }
        self.str(">");
    }

    /// Writes a file's `"name" in "directory"`, and gives how many fields that was.
    fn file_names(&mut self, node: &Node) -> usize {
        let ctx = self.ctx;
        let text = |field: Field| {
            if field == Field::Null {
                Some(&[][..])
            } else {
                Some(&ctx[field.as_str()?]).filter(|text| !text.is_empty())
            }
        };
        let Some((name, directory)) =
            (node.kind == NodeKind::File).then(|| text(node.field(0)).zip(text(node.field(1)))).flatten()
        else {
            return 0;
        };
        self.string(name);
        self.str(" in ");
        self.string(directory);
        2
    }

    fn field(&mut self, ty: FieldType, field: Field) {
        match (ty, field) {
            (FieldType::Optional(inner), _) => self.field(*inner, field),
            (FieldType::Bool, Field::Int(value)) => self.str(if value == 0 { "false" } else { "true" }),
            (FieldType::Signed(_) | FieldType::Size, Field::Int(value)) => self.number(value as i64),
            (FieldType::Named(_, table), Field::Int(value)) if value <= u32::MAX.into() => {
                self.named_number(table(), value as u32)
            }
            (FieldType::List, _) => self.list_field(field),
            // An `i64` constant means the same as a number here, and is read back as one.
            (FieldType::Size, Field::Const(attr))
                if self.ctx[attr].own_type() == Some(Type::I64) && self.ctx[attr].as_int().is_some() =>
            {
                self.number(self.ctx[attr].as_i64().unwrap_or(0));
            }
            _ => self.operand(field),
        }
    }

    fn named_number(&mut self, table: &EnumTable, value: u32) {
        if table.separator.is_empty() || table.case(value).is_some() {
            return table.write(value, &mut self.out);
        }
        let unnamed = table.flags(value).fold(value, |left, case| left & !case.value);
        self.str("\"");
        if unnamed != value {
            table.write(value & !unnamed, &mut self.out);
        }
        if unnamed != 0 {
            self.between(if unnamed == value { "" } else { "|" }, unnamed, "");
        }
        self.str("\"");
    }

    fn list_field(&mut self, field: Field) {
        let is_inline = |&md: &Md| {
            self.ctx[md].kind == NodeKind::Tuple
                && !self.aliases.has(Item::Node(md))
                && self.aliases.spelling(md).is_none()
        };
        match field.as_node().filter(is_inline).map(|md| &*self.ctx[md].fields) {
            Some([]) => self.str("[]"),
            Some(elements) => self.list(elements, |printer, &element| match element {
                Field::Null => printer.str("#llvm.di_null_type"),
                _ => printer.operand(element),
            }),
            None => {
                self.str("tuple(");
                self.operand(field);
                self.str(")");
            }
        }
    }

    #[inline]
    fn operand(&mut self, field: Field) {
        match field {
            Field::Null => self.str("null"),
            Field::Int(value) => self.number(value),
            Field::Str(string) => self.string(&self.ctx[string]),
            Field::Node(md) => self.node(md),
            Field::Const(attr) => self.attr(attr),
        }
    }

    fn expression(&mut self, mut words: &[Field]) {
        let is_empty = words.is_empty();
        self.str(if is_empty { "" } else { "[" });
        while let Some(&word) = words.split_off_first() {
            match word.as_int().and_then(|word| word.try_into().ok()).and_then(DwOp::from_value) {
                Some(op) => {
                    DwOp::table().write(op.0, &mut self.out);
                    if let Some(arguments @ [_, ..]) = words.split_off(..op.argument_count()) {
                        self.str("(");
                        self.list(arguments, |printer, &argument| printer.operand(argument));
                        self.str(")");
                    }
                }
                None => self.operand(word),
            }
            self.str(if words.is_empty() { "]" } else { ", " });
        }
    }
}

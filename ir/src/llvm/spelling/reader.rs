//! Reading the fields of a spelling, with an error for each way that one can be wrong.

use crate::{Attr, AttrKind, Context, Entries, Field, IBig, Md};

const NULL: &str = "null";

/// Reads the leaves of spellings.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub ctx: &'a Context,
    /// Whether the result is thrown away, so that MLIR's attributes can stand in for nodes.
    pub only_checks: bool,
}

/// The fields of one record, whose keys are known to be expected and not repeated.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    reader: Reader<'a>,
    name: &'static str,
    pub entries: Entries<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, only_checks: false }
    }

    /// The fields of `attr`, a record called `name` or a nameless one. A key that ends in `,` takes a list.
    pub fn fields(self, attr: Attr, name: &'static str, keys: &[&str]) -> Result<Fields<'a>, String> {
        let record = self.ctx[attr].as_record().filter(|record| record.name == name || record.name.is_empty());
        let record = record.ok_or_else(|| format!("expected a '#{name}' attribute"))?;
        let (mut seen, mut in_list) = (0u32, false);
        for (key, _) in &record.fields {
            match keys.iter().position(|known| known.trim_end_matches(',') == key) {
                Some(index) if seen & 1 << index == 0 => {
                    (seen, in_list) = (seen | 1 << index, keys[index].ends_with(','))
                }
                _ if key.is_empty() && in_list => {}
                _ if key.is_empty() => return Err(format!("expected a parameter name in '#{name}'")),
                _ => return Err(format!("duplicate or unknown struct parameter name in '#{name}': {key}")),
            }
        }
        Ok(Fields { reader: self, name, entries: self.ctx.entries(attr) })
    }

    /// The node that a leaf refers to.
    pub fn node(self, attr: Attr) -> Option<Md> {
        match self.ctx[attr] {
            AttrKind::Node(md) => Some(md),
            AttrKind::Record(_) | AttrKind::Location(_) if self.only_checks => Some(Md::at(0)),
            _ => None,
        }
    }

    /// The metadata operand that a leaf stands for; the reverse of [`operand_attr`].
    pub fn operand(self, attr: Attr) -> Option<Field> {
        match &self.ctx[attr] {
            AttrKind::Keyword(word) if word == NULL => Some(Field::Null),
            AttrKind::String(bytes) => Some(self.ctx.string_operand(bytes)),
            AttrKind::Node(md) => Some(Field::Node(*md)),
            _ => self.ctx.untyped(attr).map(|_| Field::Const(attr)),
        }
    }
}

/// A metadata operand as the leaf of a spelling.
pub(crate) fn operand_attr(ctx: &Context, operand: Field) -> Attr {
    match operand {
        Field::Null => ctx.keyword(NULL),
        Field::Int(value) => ctx.number(value),
        Field::Str(string) => ctx.string(&ctx[string]),
        Field::Node(md) => ctx.node_attr(md),
        Field::Const(constant) => constant,
    }
}

impl<'a> Fields<'a> {
    /// The value of `key`, if present, as `read` takes it; `what` says what that expects.
    pub fn optional<T>(self, key: &str, what: &str, read: impl FnOnce(Attr) -> Option<T>) -> Result<Option<T>, String> {
        let wrong = || format!("expected '{key}' of '#{}' to be {what}", self.name);
        self.entries.get(key).map(|attr| read(attr).ok_or_else(wrong)).transpose()
    }

    /// As [`Fields::optional`], for a key that must be present.
    pub fn required<T>(self, key: &str, what: &str, read: impl FnOnce(Attr) -> Option<T>) -> Result<T, String> {
        self.optional(key, what, read)?.ok_or_else(|| format!("'#{}' is missing required parameter: {key}", self.name))
    }

    pub fn number<T: for<'n> TryFrom<&'n IBig>>(self, key: &str) -> Result<T, String> {
        self.required(key, "an integer in range", |attr| self.reader.ctx[attr].as_int()?.try_into().ok())
    }

    pub fn node(self, key: &str) -> Result<Field, String> {
        self.required(key, "a metadata node", |attr| self.reader.node(attr).map(Field::Node))
    }

    pub fn string(self, key: &str) -> Result<Option<Field>, String> {
        let ctx = self.reader.ctx;
        self.optional(key, "a string", |attr| ctx[attr].as_bytes().map(|bytes| ctx.string_operand(bytes)))
    }
}

//! A [`LoopAnnotation`] to and from `#llvm.loop_annotation<...>`.
//!
//! Fields mean what they do in MLIR. We add that they keep their order and may repeat, `unit` for a
//! property with no operand, `#llvm.loop_properties<...>` for a follow-up that lists its properties
//! in place, and `other = OPERAND` for everything else.

use super::properties::{Form, GROUPS, ROWS};
use super::{LoopAnnotation, LoopItem, LoopProperty, LoopValue};
use crate::llvm::spelling::{Reader, operand_attr};
use crate::{Attr, AttrKind, Context, Entry, Invalid, Name, Type};

/// How the names of loop attributes start.
pub(crate) const GROUP_PREFIX: &str = "llvm.loop_";
const PROPERTIES: &str = "llvm.loop_properties";
const LOCATIONS: [&str; 2] = ["startLoc", "endLoc"];
const OTHER: &str = "other";

impl LoopAnnotation {
    /// Reads `#llvm.loop_annotation<...>` whose follow-ups, locations and access groups are nodes.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        Ok(Self::read(Reader::new(ctx), attr)?)
    }

    pub(crate) fn read(reader: Reader<'_>, attr: Attr) -> Result<Self, String> {
        let mut annotation = Self::default();
        annotation.read_group(reader, attr, ("", Self::NAME))?;
        Ok(annotation)
    }

    fn read_group(&mut self, reader: Reader<'_>, attr: Attr, (group, name): (&str, &str)) -> Result<(), String> {
        let record = reader.ctx[attr].as_record().filter(|record| record.name.is_empty() || record.name == name);
        let fields = &record.ok_or_else(|| format!("expected a '#{name}' attribute"))?.fields;
        for list in fields.chunk_by(|_, next| next.0.is_empty()) {
            let (key, value) = (list[0].0.as_str(), list[0].1);
            let wrong = |what: &str| format!("expected '{key}' of '#{name}' to be {what}");
            // The field comes first, since most groups are empty and `memcmp` can be slow on empty strings.
            let mut rows = ROWS.iter().filter(|row| row.field == key && row.group == group).peekable();
            if let Some(row) = rows.peek().filter(|row| row.form == Form::Groups && value != Attr::UNIT) {
                let groups = list.iter().map(|item| reader.node(item.1)).collect::<Option<_>>();
                let groups = LoopValue::Groups(groups.ok_or_else(|| wrong("access groups"))?);
                self.items.push(LoopItem::Property(row.property, groups));
            } else if list.len() > 1 || key.is_empty() {
                return Err(format!("expected a parameter name in '#{name}'"));
            } else if rows.peek().is_some() {
                for row in rows {
                    let value = read_value(reader, row.form, value, wrong)?;
                    self.items.extend(value.map(|value| LoopItem::Property(row.property, value)));
                }
            } else if let Some(&inner) = GROUPS.iter().find(|inner| group.is_empty() && inner.0 == key) {
                self.read_group(reader, value, inner)?;
            } else if group.is_empty() && LOCATIONS.contains(&key) {
                self.items.push(LoopItem::Location(reader.node(value).ok_or_else(|| wrong("a debug location"))?));
            } else if group.is_empty() && key == OTHER {
                self.items.push(LoopItem::Other(reader.operand(value).ok_or_else(|| wrong("a metadata operand"))?));
            } else {
                return Err(format!("duplicate or unknown struct parameter name in '#{name}': {key}"));
            }
        }
        Ok(())
    }

    /// `#llvm.loop_annotation<...>` with every item, in order.
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        self.write(ctx, Self::NAME)
    }

    fn write(&self, ctx: &Context, name: &str) -> Attr {
        let mut locations = LOCATIONS.into_iter();
        let mut fields: Vec<(&str, Entry)> = Vec::new();
        for item in &self.items {
            let (group, key, values) = match item {
                LoopItem::Property(property, value) if let Some(values) = write_value(ctx, *property, value) => {
                    (property.row().group, property.row().field, values)
                }
                LoopItem::Location(md) => ("", locations.next().unwrap_or(OTHER), vec![ctx.node_attr(*md)]),
                _ => ("", OTHER, vec![operand_attr(ctx, item.operand(ctx))]),
            };
            let keys = std::iter::once(key).chain(std::iter::repeat(""));
            fields.extend(keys.zip(values).map(|(key, value)| (group, (Name::new_static(key), value))));
        }
        let runs = fields.chunk_by(|a, b| a.0 == b.0 && !a.0.is_empty());
        let entry = |run: &[(&str, Entry)]| match run[0].0 {
            "" => run[0].1.clone(),
            group => (group.into(), ctx.record("", run.iter().map(|field| field.1.clone()))),
        };
        ctx.record(name, runs.map(entry))
    }

    /// The attribute with only what MLIR 22 can say, and how many items that leaves out.
    pub(crate) fn to_mlir_attr(&self, ctx: &Context) -> (Attr, usize) {
        let mut kept = Self { items: self.locations().take(LOCATIONS.len()).map(LoopItem::Location).collect() };
        for (property, value) in self.properties().filter(|found| found.0.row().in_mlir) {
            let row = property.row();
            let value = match (row.form, value, value.as_bool()) {
                (Form::Flag | Form::When(_), _, Some(true)) => LoopValue::Unit,
                (Form::Bool | Form::Negated, _, Some(value)) => LoopValue::Bool(value),
                (Form::WideBool, _, Some(value)) => LoopValue::Int(value.into()),
                (Form::Followup, LoopValue::Properties(inner), _) => LoopValue::Loop(inner.to_node(ctx)),
                (Form::Int, LoopValue::Int(_), _)
                | (Form::Followup, LoopValue::Loop(_), _)
                | (Form::Groups, LoopValue::Groups(_), _) => value.clone(),
                _ => continue,
            };
            if !kept.properties().any(|found| (found.0.row().group, found.0.row().field) == (row.group, row.field)) {
                kept.items.push(LoopItem::Property(property, value));
            }
        }
        kept.sort_as_mlir();
        (kept.to_attr(ctx), self.items.len() - kept.items.len())
    }
}

/// Checks a part of a loop annotation, such as `#llvm.loop_unroll<...>`, that is written on its own.
pub(crate) fn check_group(ctx: &Context, attr: Attr, name: &str) -> Result<(), String> {
    let group = GROUPS.into_iter().chain([("", PROPERTIES)]).find(|group| group.1 == name);
    let group = group.ok_or_else(|| format!("unknown attribute '#{name}'"))?;
    LoopAnnotation::default().read_group(Reader { ctx, only_checks: true }, attr, group)
}

/// The operands that a field's value stands for; `None` if it stands for the property's absence.
fn read_value(
    reader: Reader<'_>,
    form: Form,
    attr: Attr,
    wrong: impl Fn(&str) -> String,
) -> Result<Option<LoopValue>, String> {
    let kind = &reader.ctx[attr];
    let switch = || kind.as_bool().ok_or_else(|| wrong("true or false"));
    Ok(Some(match form {
        Form::Flag => return Ok(switch()?.then_some(LoopValue::Unit)),
        Form::When(value) => return Ok((switch()? == value).then_some(LoopValue::Unit)),
        _ if attr == Attr::UNIT || matches!(kind, AttrKind::Keyword(word) if word == "unit") => LoopValue::Unit,
        Form::Bool => LoopValue::Bool(switch()?),
        Form::Negated => LoopValue::Bool(!switch()?),
        Form::WideBool => LoopValue::Int(switch()?.into()),
        Form::Int => {
            let fits = |value: &i64| (i32::MIN.into()..=u32::MAX.into()).contains(value);
            LoopValue::Int(kind.as_i64().filter(fits).ok_or_else(|| wrong("an integer of 32 bits"))? as i32)
        }
        Form::Followup | Form::Groups => match (kind.as_record(), reader.node(attr)) {
            // A named record was checked when it was parsed.
            (Some(record), Some(id)) if !record.name.is_empty() => LoopValue::Loop(id),
            (Some(record), _) if record.name == PROPERTIES => {
                let mut inner = LoopAnnotation::default();
                crate::recurse(|| inner.read_group(reader, attr, ("", PROPERTIES)))?;
                LoopValue::Properties(inner)
            }
            (Some(_), stand_in) => {
                let inner = crate::recurse(|| LoopAnnotation::read(reader, attr))?;
                LoopValue::Loop(stand_in.unwrap_or_else(|| inner.to_node(reader.ctx)))
            }
            (None, id) => LoopValue::Loop(id.ok_or_else(|| wrong("a loop annotation"))?),
        },
    }))
}

/// The values of the field for a property; `None` if the field cannot say `value`.
fn write_value(ctx: &Context, property: LoopProperty, value: &LoopValue) -> Option<Vec<Attr>> {
    Some(vec![match (property.row().form, value) {
        (Form::Flag, LoopValue::Unit) => Attr::TRUE,
        (Form::When(value), LoopValue::Unit) | (Form::Bool, &LoopValue::Bool(value)) => value.into(),
        (_, LoopValue::Unit) => Attr::UNIT,
        (Form::Negated, LoopValue::Bool(value)) => (!value).into(),
        (Form::WideBool, &LoopValue::Int(value @ (0 | 1))) => (value == 1).into(),
        (Form::Int, LoopValue::Int(value)) => ctx.int(Type::I32, *value),
        (Form::Followup, LoopValue::Loop(id)) => ctx.node_attr(*id),
        (Form::Followup, LoopValue::Properties(inner)) => inner.write(ctx, PROPERTIES),
        (Form::Groups, LoopValue::Groups(groups)) => return Some(groups.iter().map(|&md| ctx.node_attr(md)).collect()),
        _ => return None,
    }])
}

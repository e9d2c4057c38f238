//! Everything that a loop id says, in order, to read and to edit.

use super::LoopProperty;
use super::properties::Form;
use crate::limits::FOLLOWUP_PROPERTIES;
use crate::llvm::spelling::Role;
use crate::{Context, Field, Md, NodeKind, Type};

/// The operands of a loop property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopValue {
    /// No operand.
    Unit,
    /// An `i1`.
    Bool(bool),
    /// An `i32`.
    Int(i32),
    /// The id of a follow-up loop.
    Loop(Md),
    /// The properties of a follow-up loop.
    Properties(LoopAnnotation),
    /// Access groups.
    Groups(Vec<Md>),
    /// The property's whole node, where its operands are none of the above.
    Raw(Md),
}

/// One operand of a loop id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopItem {
    /// A property that we know.
    Property(LoopProperty, LoopValue),
    /// A `DILocation`: the first is where the loop starts, and the second where it ends.
    Location(Md),
    /// Anything else.
    Other(Field),
}

/// The operands of a loop id after its reference to itself.
///
/// ```
/// use llbridge_ir::Context;
/// use llbridge_ir::llvm::{LoopAnnotation, LoopProperty, LoopValue};
///
/// let ctx = Context::default();
/// let mut annotation = LoopAnnotation::default();
/// annotation.set(LoopProperty::VectorizeWidth, LoopValue::Int(8));
/// let id = annotation.to_node(&ctx);
/// assert_eq!(LoopAnnotation::from_node(&ctx, id), Some(annotation));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoopAnnotation {
    /// The operands, in order.
    pub items: Vec<LoopItem>,
}

impl LoopAnnotation {
    /// The attribute's name.
    pub const NAME: &str = "llvm.loop_annotation";
    /// Its key on the branches that close a loop.
    pub const KEY: &str = "loop_annotation";

    /// Reads a loop id; `None` unless `id` is a tuple that starts with itself.
    pub fn from_node(ctx: &Context, id: Md) -> Option<Self> {
        let (_, operands) = ctx.tuple_operands(id)?.split_first().filter(|split| *split.0 == id.into())?;
        Some(Self::from_operands(ctx, operands, &mut (FOLLOWUP_PROPERTIES.max as usize)))
    }

    fn from_operands(ctx: &Context, operands: &[Field], budget: &mut usize) -> Self {
        let item = |&operand: &Field| {
            let known = ctx.named_tuple(operand).and_then(|(name, rest)| Some((LoopProperty::from_name(name)?, rest)));
            match (operand.as_node(), known) {
                (Some(md), Some((property, rest))) => {
                    let value = (!ctx[md].distinct).then(|| LoopValue::from_operands(ctx, property, rest, budget));
                    LoopItem::Property(property, value.flatten().unwrap_or(LoopValue::Raw(md)))
                }
                (Some(md), None) if ctx[md].kind == NodeKind::Location => LoopItem::Location(md),
                _ => LoopItem::Other(operand),
            }
        };
        Self { items: operands.iter().map(item).collect() }
    }

    /// A new loop id that says this.
    pub fn to_node(&self, ctx: &Context) -> Md {
        ctx.self_referring_tuple(self.operands(ctx))
    }

    pub(crate) fn operands(&self, ctx: &Context) -> Vec<Field> {
        self.items.iter().map(|item| item.operand(ctx)).collect()
    }

    /// The properties that we know, in order.
    pub fn properties(&self) -> impl Iterator<Item = (LoopProperty, &LoopValue)> {
        self.items.iter().filter_map(|item| match item {
            LoopItem::Property(property, value) => Some((*property, value)),
            _ => None,
        })
    }

    /// The value of `property`. Of several, LLVM reads the first.
    pub fn get(&self, property: LoopProperty) -> Option<&LoopValue> {
        self.properties().find(|found| found.0 == property).map(|found| found.1)
    }

    /// Replaces `property` where it stands, adds it at the end, or for `None` removes it. Setting a
    /// [switch](LoopProperty::is_switch) to false removes it too.
    pub fn set(&mut self, property: LoopProperty, value: impl Into<Option<LoopValue>>) -> &mut Self {
        let mut value = value.into().filter(|value| !(property.is_switch() && value.as_bool() == Some(false)));
        self.items.retain_mut(|item| match item {
            LoopItem::Property(found, old) if *found == property => value.take().map(|new| *old = new).is_some(),
            _ => true,
        });
        self.items.extend(value.map(|value| LoopItem::Property(property, value)));
        self
    }

    /// The `DILocation`s of the loop's start and, if there is a second, its end.
    pub fn locations(&self) -> impl Iterator<Item = Md> {
        self.items.iter().filter_map(|item| if let LoopItem::Location(md) = item { Some(*md) } else { None })
    }

    /// Puts the items in the order in which MLIR exports them.
    pub(crate) fn sort_as_mlir(&mut self) {
        self.items.sort_by_key(|item| match item {
            LoopItem::Location(_) => (0, None),
            LoopItem::Property(property, _) => (1, Some(*property)),
            LoopItem::Other(_) => (2, None),
        });
    }

    pub(crate) fn note_roles(&self, note_role: &mut dyn FnMut(Md, Role)) {
        for (_, value) in self.properties() {
            match value {
                LoopValue::Loop(id) => note_role(*id, Role::Loop),
                LoopValue::Properties(followup) => followup.note_roles(note_role),
                LoopValue::Groups(groups) => groups.iter().for_each(|&group| note_role(group, Role::AccessGroup)),
                _ => {}
            }
        }
    }
}

impl LoopItem {
    pub(super) fn operand(&self, ctx: &Context) -> Field {
        let (property, rest) = match self {
            Self::Other(operand) => return *operand,
            Self::Location(md) | Self::Property(_, LoopValue::Raw(md)) => return Field::Node(*md),
            Self::Property(property, LoopValue::Unit) => (property, Vec::new()),
            Self::Property(property, LoopValue::Bool(value)) => (property, vec![Field::Const((*value).into())]),
            Self::Property(property, LoopValue::Int(value)) => (property, vec![ctx.int_operand(Type::I32, *value)]),
            Self::Property(property, LoopValue::Loop(id)) => (property, vec![Field::Node(*id)]),
            Self::Property(property, LoopValue::Properties(inner)) => {
                (property, crate::recurse(|| inner.operands(ctx)))
            }
            Self::Property(property, LoopValue::Groups(all)) => (property, all.iter().map(|&md| md.into()).collect()),
        };
        ctx.tuple([ctx.string_operand(property.name())].into_iter().chain(rest)).into()
    }
}

impl LoopValue {
    /// `budget` bounds the properties of follow-ups, whose nodes may be shared or cyclic.
    fn from_operands(ctx: &Context, property: LoopProperty, operands: &[Field], budget: &mut usize) -> Option<Self> {
        Some(match (property.row().form, operands) {
            (_, []) => Self::Unit,
            (Form::Groups, _) => Self::Groups(operands.iter().map(Field::as_node).collect::<Option<_>>()?),
            (Form::Followup, &[Field::Node(id)]) if ctx[id].field(0) == id.into() => Self::Loop(id),
            (Form::Followup, _) => {
                *budget = budget.checked_sub(operands.len())?;
                Self::Properties(LoopAnnotation::from_operands(ctx, operands, budget))
            }
            (_, &[Field::Const(constant)]) if ctx[constant].own_type() == Some(Type::I32) => {
                Self::Int(ctx[constant].as_i64()? as i32)
            }
            (_, &[Field::Const(constant)]) => Self::Bool(ctx[constant].as_bool()?),
            _ => return None,
        })
    }

    /// The value as LLVM reads a switch: no operand is true, and a number is true unless zero.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Unit => Some(true),
            Self::Bool(value) => Some(value),
            Self::Int(value) => Some(value != 0),
            _ => None,
        }
    }
}

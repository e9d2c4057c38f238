//! What debug info says of a type: its size, its members, and how to spell it.

use std::fmt;

use super::{DiMember, DiNode, DiType};
use crate::limits::{DEBUG_CHAIN, DEBUG_NAME_PARTS};
use crate::metadata::dwarf::{DiFlags, DwTag};
use crate::{Field, NodeKind};

/// The tags that qualify a type, and their keywords.
const QUALIFIERS: [(DwTag, &str); 5] = [
    (DwTag::CONST_TYPE, "const"),
    (DwTag::VOLATILE_TYPE, "volatile"),
    (DwTag::RESTRICT_TYPE, "restrict"),
    (DwTag::ATOMIC_TYPE, "_Atomic"),
    (DwTag::IMMUTABLE_TYPE, "immutable"),
];
/// The tags that point to a type, and their signs.
const POINTERS: [(DwTag, &str); 4] = [
    (DwTag::POINTER_TYPE, "*"),
    (DwTag::REFERENCE_TYPE, "&"),
    (DwTag::RVALUE_REFERENCE_TYPE, "&&"),
    (DwTag::PTR_TO_MEMBER_TYPE, "::*"),
];
const RECORDS: [(DwTag, &str); 3] =
    [(DwTag::STRUCTURE_TYPE, "struct"), (DwTag::CLASS_TYPE, "class"), (DwTag::UNION_TYPE, "union")];

/// What a subroutine type lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature<'a> {
    /// The result; `None` for `void`.
    pub result: Option<DiType<'a>>,
    /// The parameters.
    pub parameters: Vec<DiType<'a>>,
    /// Whether more may follow, which a null at the end of the list says.
    pub variadic: bool,
}

impl<'a> DiType<'a> {
    fn word_in(self, table: &[(DwTag, &'static str)]) -> Option<&'static str> {
        table.iter().find(|row| Some(row.0) == self.tag()).map(|row| row.1)
    }

    /// What it points to, qualifies, names or holds; `None` also for `void`.
    pub fn base_type(self) -> Option<Self> {
        self.node("baseType")
    }

    /// This type and, while each only names, qualifies or holds the next, the types behind it.
    fn unwrapping(self) -> impl Iterator<Item = Self> {
        let is_wrapper = |ty: &Self| ty.kind() == NodeKind::DerivedType && ty.word_in(&POINTERS).is_none();
        std::iter::successors(Some(self), move |ty| Some(*ty).filter(is_wrapper)?.base_type())
            .take(DEBUG_CHAIN.max as usize)
    }

    /// The type behind any typedefs and qualifiers.
    pub fn resolved(self) -> Self {
        self.unwrapping().last().unwrap_or(self)
    }

    /// The size, looking through typedefs and qualifiers; `None` if it is unknown or not constant.
    pub fn size_in_bits(self) -> Option<u64> {
        let stated = self.unwrapping().find_map(|ty| ty.number("sizeInBits").filter(|&size| size > 0));
        let resolved = self.resolved();
        let is_empty = matches!(resolved.field("sizeInBits"), Field::Null | Field::Int(0))
            && !resolved.is_declaration()
            && matches!(resolved.kind(), NodeKind::BasicType | NodeKind::CompositeType);
        stated.or(is_empty.then_some(0))
    }

    /// The alignment, where the compiler has stated one.
    pub fn align_in_bits(self) -> Option<u64> {
        self.unwrapping().find_map(|ty| ty.number("alignInBits").filter(|&bits| bits > 0))
    }

    /// `struct`, `class` or `union`, if it is one.
    pub fn record_keyword(self) -> Option<&'static str> {
        self.word_in(&RECORDS)
    }

    /// Whether it is a struct, class or union.
    pub fn is_record(self) -> bool {
        self.record_keyword().is_some()
    }

    /// Whether it is only declared here, so that its members are not known.
    pub fn is_declaration(self) -> bool {
        self.flags().contains(DiFlags::FWD_DECL)
    }

    /// The fields and base classes that take up room in it, in order. Those of a variant part,
    /// which overlap, are the members of [`DiType::variant_part`].
    pub fn members(self) -> impl Iterator<Item = DiMember<'a>> {
        self.list("elements").filter(|member: &DiMember<'a>| !member.flags().contains(DiFlags::STATIC_MEMBER))
    }

    /// The part that holds the variants of a tagged union, such as Rust's `enum`.
    pub fn variant_part(self) -> Option<Self> {
        self.list("elements").find(|part: &Self| part.tag() == Some(DwTag::VARIANT_PART))
    }

    /// The length of each dimension of an array, where it is a constant.
    pub fn dimensions(self) -> impl Iterator<Item = Option<u64>> + use<'a> {
        let is_range = |node: &DiNode<'a>| matches!(node.kind(), NodeKind::Subrange | NodeKind::GenericSubrange);
        let length = |range: DiNode<'a>| range.number("count").filter(|&count| count.cast_signed() >= 0);
        self.list("elements").filter(is_range).map(length)
    }

    /// What it lists, if it is a subroutine type.
    pub fn signature(self) -> Option<Signature<'a>> {
        (self.kind() == NodeKind::SubroutineType).then_some(())?;
        let (&result, parameters) = self.operands("types").split_first().unwrap_or((&Field::Null, &[]));
        Some(Signature {
            result: self.operand(result),
            parameters: parameters.iter().filter_map(|&parameter| self.operand(parameter)).collect(),
            variadic: parameters.last() == Some(&Field::Null),
        })
    }
}

impl<'a> DiMember<'a> {
    /// The field's type, or the base class.
    pub fn ty(self) -> Option<DiType<'a>> {
        self.base_type()
    }

    /// Where it starts; `None` if that is only known at run time, as for a virtual base class.
    pub fn offset_in_bits(self) -> Option<u64> {
        match self.field("offsetInBits") {
            _ if self.is_base_class() && self.flags().contains(DiFlags::VIRTUAL) => None,
            Field::Null => Some(0),
            _ => self.number("offsetInBits"),
        }
    }

    /// Whether it is a base class.
    pub fn is_base_class(self) -> bool {
        self.tag() == Some(DwTag::INHERITANCE)
    }

    /// Whether it is a bit field.
    pub fn is_bit_field(self) -> bool {
        self.flags().contains(DiFlags::BIT_FIELD)
    }
}

impl fmt::Display for DiType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&spell(Some(*self), &mut { DEBUG_NAME_PARTS.max }))
    }
}

/// Types are spelled from the inside out, so a pointer to an array is `int[4] *`.
fn spell(ty: Option<DiType<'_>>, budget: &mut u64) -> String {
    let Some(ty) = ty else { return "void".into() };
    let Some(rest) = budget.checked_sub(1) else { return "...".into() };
    *budget = rest;
    // Rust names its pointer types, and such a name has its paths in it already.
    if let Some(name) = ty.qualified_name() {
        return name;
    }
    if let Some(Signature { result, parameters, variadic }) = ty.signature() {
        let parameters = parameters.into_iter().map(|parameter| spell(Some(parameter), budget));
        let parameters: Vec<String> = parameters.chain(variadic.then(|| "...".into())).collect();
        return format!("{}({})", spell(result, budget), parameters.join(", "));
    }
    let points = |ty: DiType<'_>| ty.word_in(&POINTERS).is_some();
    let mut base = || spell(ty.base_type(), budget);
    match (ty.word_in(&POINTERS), ty.word_in(&QUALIFIERS), ty.tag()) {
        (Some(sign), ..) if ty.base_type().is_some_and(points) => base() + sign,
        (Some(sign), ..) => format!("{} {sign}", base()),
        (_, Some(word), _) if ty.base_type().is_some_and(points) => format!("{} {word}", base()),
        (_, Some(word), _) => format!("{word} {}", base()),
        (.., Some(DwTag::ARRAY_TYPE)) => ty.dimensions().fold(base(), |text, length| {
            format!("{text}[{}]", length.map(|length| length.to_string()).unwrap_or_default())
        }),
        (.., Some(DwTag::ENUMERATION_TYPE)) => "(anonymous enum)".into(),
        _ if ty.kind() == NodeKind::DerivedType => base(),
        _ => format!("(anonymous {})", ty.record_keyword().unwrap_or("type")),
    }
}

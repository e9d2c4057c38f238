//! What the parser and the printer need of the main dialect, beyond its rows.

use crate::{Attr, AttrInfo, AttrKind, Context, Entries, Entry, EnumTable, Md, Node, OpKind, OpRef, Record};

/// How an op's custom syntax writes the value of one of its attributes, which decides what can have an alias.
pub(crate) enum Written {
    /// As any attribute.
    Whole,
    /// An array of dictionaries, each in a place of its own.
    AsDictionaries,
    /// A function type, each part in a place of its own.
    AsSignature,
    /// Numbers, one by one.
    AsNumbers,
}

pub(crate) trait TextHooks {
    /// What a tuple is used as, which says what typed spelling to try for it.
    type Role: Copy;

    /// The role of the nodes that [`listed_nodes`](Self::listed_nodes) gives.
    const LISTED: Self::Role;
    /// The record that stands for an unnamed field `key = value`, whose key is a type or a string.
    const PAIR: &str;
    /// The attributes that exist only in the generic form, beside the usual one for segments.
    const SEGMENT_KEYS: &[&str];

    /// Whether the record called `name` spells a tuple.
    fn is_spelling(name: &[u8]) -> bool;

    /// The tuple that `record` spells, given that its id will be `this`.
    fn spelled_node(ctx: &Context, record: Attr, this: Md) -> Result<Node, String>;

    /// The exact spelling of `md`, if it has one. `note_role` is told the roles of the nodes that it leads to.
    fn spelling(ctx: &Context, md: Md, role: Self::Role, note_role: &mut dyn FnMut(Md, Self::Role)) -> Option<Attr>;

    /// The distinct node that `record`, the spelling of `md`, writes in place.
    fn owned_node(ctx: &Context, md: Md, record: Attr) -> Option<Md>;

    /// The nodes that a top-level op writes in place.
    fn listed_nodes(op: OpRef<'_>) -> &[Attr];

    /// Tells `note_role` the nodes that an entry of an op's dictionary attaches.
    fn attached_nodes(ctx: &Context, key: &str, value: Attr, note_role: impl FnMut(Md, Self::Role));

    /// How the attribute `key` is written.
    fn written(key: &str) -> Written;

    /// Whether the records called `name` always get an alias, or never; `None` if their size decides.
    fn has_alias(name: &str) -> Option<bool>;

    /// Whether the attribute `#name` is read into its parts, and not kept as text.
    fn is_understood(name: &[u8]) -> bool;

    /// Whether the unnamed fields of the records called `name` are written as [pairs](Self::PAIR).
    fn has_pairs(name: &str) -> bool;

    /// The enumeration of the attribute `#name<...>`.
    fn named_table(name: &[u8]) -> Option<&'static EnumTable>;

    /// The enumeration of the attribute `#dialect<name ...>`.
    fn inner_table(dialect: &[u8], name: &[u8]) -> Option<&'static EnumTable>;

    /// Checks a record that has been read, and gives it in its stored form.
    fn stored_record(ctx: &Context, record: Attr) -> Result<Attr, String>;

    /// The same for an entry of a dictionary.
    fn stored_entry(ctx: &Context, marked: bool, entry: Entry) -> Result<Entry, String>;

    /// The value in `table` that a record states.
    fn enum_value(ctx: &Context, record: &Record, table: &EnumTable) -> Option<u32>;

    /// Whether an optional enumerated attribute is stored even where it is 0.
    fn keeps_zero(info: &AttrInfo, marked: bool) -> bool;

    /// Whether `value` says no more than the attribute's absence.
    fn is_default(info: &AttrInfo, value: &AttrKind) -> bool;

    /// What to add to a message that refuses the op or attribute called `name`; empty if nothing helps.
    fn advice(name: &str) -> &'static str;

    /// Whether `op` holds something that only its custom syntax can write.
    fn needs_custom_form(op: OpRef<'_>) -> bool;

    /// In the generic form, how many of the operands of `op` come after those for its successors.
    fn trailing_operands(op: OpRef<'_>) -> usize;

    /// The attributes that say how the flat operands of `op` divide, unless they are the usual ones.
    /// `sizes` counts its leading operands, and then those for each successor.
    fn segments(op: OpRef<'_>, sizes: &[i64]) -> Option<Vec<Entry>>;

    /// Those `sizes` from the attributes of an op of `kind` with successors, unless they are the usual ones.
    fn segment_sizes(kind: OpKind, attrs: Entries<'_>, usual: Option<&[i64]>) -> Option<Vec<i64>>;

    /// Adds the attributes that the generic form must state, though they are absent from `op`.
    fn add_defaults(op: OpRef<'_>, entries: &mut Vec<Entry>);
}

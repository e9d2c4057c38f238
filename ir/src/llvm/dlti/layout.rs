//! LLVM's data layout string, parsed token by token.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::tokens::{Item, Slot};
use crate::Invalid;

/// A valid data layout string. It prints as it was written, and two are equal if they say the same.
#[derive(Clone, Default)]
pub struct DataLayout {
    /// Each token as written, and what it is about.
    pub(super) tokens: Vec<(String, Slot)>,
    /// What holds for each slot, once all tokens are read.
    pub(super) items: BTreeMap<Slot, Item>,
}

impl DataLayout {
    pub(super) fn from_tokens(tokens: impl IntoIterator<Item = String>) -> Result<Self, String> {
        let (mut layout, mut names) = (Self::default(), FxHashSet::default());
        for token in tokens {
            let invalid = |why: &str| format!("invalid data layout token '{token}': {why}");
            let item = if token.contains('-') { Err("it has a '-'".into()) } else { Item::parse(&token) };
            let item = item.map_err(|why| invalid(why.message()))?;
            if matches!(&item, Item::Pointer(pointer) if !pointer.name.is_empty() && !names.insert(pointer.name.clone()))
            {
                return Err(invalid("the address space name is already used"));
            }
            let slot = item.slot();
            match (layout.items.get_mut(&slot), item) {
                (Some(Item::NativeWidths(all)), Item::NativeWidths(more))
                | (Some(Item::NonIntegral(all)), Item::NonIntegral(more)) => all.extend(more),
                (_, item) => _ = layout.items.insert(slot, item),
            }
            layout.tokens.push((token, slot));
        }
        Ok(layout)
    }

    /// What the tokens say, in the order in which each slot first comes up.
    pub(super) fn in_order(&self) -> impl Iterator<Item = &Item> {
        let mut seen = FxHashSet::default();
        self.tokens.iter().filter(move |token| seen.insert(token.1)).map(|token| &self.items[&token.1])
    }

    fn number(&self, letter: char) -> Option<u32> {
        if let Item::Number(_, number) = self.items.get(&(letter, 0))? { Some(*number) } else { None }
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(&self) -> bool {
        self.items.get(&('e', 0)) == Some(&Item::Endianness { big: true })
    }

    /// The stack's natural alignment in bytes, if stated.
    pub fn stack_alignment(&self) -> Option<u64> {
        self.number('S').map(|bits| u64::from(bits / 8))
    }

    /// The address space of the stack.
    pub fn alloca_space(&self) -> u32 {
        self.number('A').unwrap_or(0)
    }

    /// The address space of code.
    pub fn program_space(&self) -> u32 {
        self.number('P').unwrap_or(0)
    }

    /// The address space of globals.
    pub fn global_space(&self) -> u32 {
        self.number('G').unwrap_or(0)
    }

    /// Whether vectors of a size that has no token of its own are aligned as their elements are: `ve`.
    pub fn aligns_vectors_as_elements(&self) -> bool {
        self.items.contains_key(&('v', 0))
    }

    /// Whether the null pointer of an address space has all its bits set: the flag `o`.
    pub fn null_is_all_ones(&self, space: u32) -> bool {
        matches!(self.items.get(&('p', space)), Some(Item::Pointer(pointer)) if pointer.flags.contains('o'))
    }

    /// Whether it has `ve`, or says what a null pointer is, which LLVM can from version 23.
    pub fn needs_llvm_23(&self) -> bool {
        let states_null = |item: &Item| matches!(item, Item::Pointer(pointer) if pointer.flags.contains(['z', 'o']));
        self.aligns_vectors_as_elements() || self.items.values().any(states_null)
    }

    /// The widths of the target's native integers.
    pub fn legal_int_widths(&self) -> &[u32] {
        if let Some(Item::NativeWidths(widths)) = self.items.get(&('n', 0)) { widths } else { &[] }
    }
}

impl FromStr for DataLayout {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Ok(Self::from_tokens(text.split('-').filter(|_| !text.is_empty()).map(String::from))?)
    }
}

impl PartialEq for DataLayout {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl Eq for DataLayout {}

impl fmt::Display for DataLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tokens.iter().map(|token| token.0.as_str()).collect::<Vec<_>>().join("-"))
    }
}

impl fmt::Debug for DataLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DataLayout").field(&self.to_string()).finish()
    }
}

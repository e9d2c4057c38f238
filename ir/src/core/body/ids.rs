//! The ids of a body's parts, and telling them from those of another body.
//!
//! An id is an index. In a debug build its spare bits also hold its body's [`Brand`], so it takes no more room.
//! A release build can only tell that an index is out of range.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::ReservedValue;

use super::Body;

/// Set in an id that has a brand. One made from a number has none, and nor has one whose index leaves no room.
const BRANDED: u32 = 1 << 31;
const INDEX_BITS: u32 = 18;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
/// The last pattern is left out, since an id of all ones stands for none.
const BRANDS: u32 = (BRANDED >> INDEX_BITS) - 1;

/// What a body and its clones mark their ids with. Brands repeat, but only after thousands of bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Brand(u32);

impl Brand {
    pub(super) fn next() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        Self(if cfg!(debug_assertions) { BRANDED | (COUNT.fetch_add(1, Relaxed) % BRANDS) << INDEX_BITS } else { 0 })
    }

    #[inline(always)]
    pub(super) fn mark<I: Id>(self, id: I) -> I {
        if cfg!(debug_assertions) && id.bits() <= INDEX_MASK { I::from_bits(id.bits() | self.0) } else { id }
    }

    #[inline(always)]
    pub(super) fn fits(self, id: impl Id) -> bool {
        !has_brand(id.bits()) || id.bits() & !INDEX_MASK == self.0
    }
}

#[inline(always)]
fn has_brand(bits: u32) -> bool {
    cfg!(debug_assertions) && bits >= BRANDED
}

/// An op, a block or a value.
pub(crate) trait Id: EntityRef {
    /// What it is, for messages.
    const NOUN: &str;

    fn bits(self) -> u32;

    fn from_bits(bits: u32) -> Self;

    /// How many of its kind `body` has.
    fn count(body: &Body) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal $noun:literal $count:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Eq)]
        pub struct $name(u32);

        impl Id for $name {
            const NOUN: &str = $noun;

            #[inline(always)]
            fn bits(self) -> u32 {
                self.0
            }

            #[inline(always)]
            fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            #[inline]
            fn count(body: &Body) -> usize {
                body.$count()
            }
        }

        impl EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                debug_assert!(index < BRANDED as usize);
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                (if has_brand(self.0) && self.0 != u32::MAX { self.0 & INDEX_MASK } else { self.0 }) as usize
            }
        }

        impl ReservedValue for $name {
            #[inline]
            fn reserved_value() -> Self {
                Self(u32::MAX)
            }

            #[inline]
            fn is_reserved_value(&self) -> bool {
                self.0 == u32::MAX
            }
        }

        // A brand depends on timing, so it takes no part in comparing or hashing.
        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.index() == other.index()
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.index().cmp(&other.index())
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_u32(self.index() as u32);
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}{}", $prefix, self.index())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

ids! {
    /// An op in a [`Body`].
    Op "op" "an op" op_count,
    /// A block in a [`Body`].
    Block "block" "a block" block_count,
    /// An op's result or a block's argument in a [`Body`].
    Value "value" "a value" value_count,
}

impl Body {
    /// Whether `id` is one of this body's, as far as this build can tell.
    #[inline]
    pub(crate) fn owns<I: Id>(&self, id: I) -> bool {
        id.index() < I::count(self) && self.brand.fits(id)
    }

    /// As [`owns`](Self::owns), and if not, notes that for the verifier.
    #[inline]
    pub(crate) fn admits<I: Id>(&self, id: I) -> bool {
        let is_own = self.owns(id);
        if !is_own {
            self.foreign.get_or_init(|| I::NOUN);
        }
        is_own
    }

    /// What the first id was that [`admits`](Self::admits) refused: "a value".
    pub(crate) fn refused_id(&self) -> Option<&'static str> {
        self.foreign.get().copied()
    }
}

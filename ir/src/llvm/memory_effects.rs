//! What a function or call may do to each kind of memory: LLVM's `memory(...)` attribute.

use std::ops::{BitAnd, BitOr};

use crate::{Attr, Context, Enumeration, Invalid, OpRef, enumeration};

enumeration! {
    /// How one kind of memory may be accessed.
    pub enum ModRef "" { None "none" 0, Read "read" 1, Write "write" 2, ReadWrite "readwrite" 3 }
}

enumeration! {
    /// A kind of memory.
    pub enum MemoryLocation "" {
        Other "other" 3, Argument "argMem" 0, Inaccessible "inaccessibleMem" 1, Errno "errnoMem" 2,
        Target0 "targetMem0" 4, Target1 "targetMem1" 5,
    }
}

impl MemoryLocation {
    /// Every location, in the order of the text.
    pub const ALL: [Self; 6] =
        [Self::Other, Self::Argument, Self::Inaccessible, Self::Errno, Self::Target0, Self::Target1];

    /// The locations that every spelling lists. The rest are `other` memory unless listed.
    const REQUIRED: usize = 3;

    fn key(self) -> &'static str {
        Self::table().case(self.value()).map_or("", |case| case.name)
    }

    fn shift(self) -> u32 {
        2 * self.value()
    }
}

/// A [`ModRef`] for each [`MemoryLocation`]. `|` is the union and `&` the intersection.
///
/// ```
/// use llbridge_ir::llvm::{MemoryEffects, MemoryLocation, ModRef};
///
/// let reads_arguments = MemoryEffects::NONE.with(MemoryLocation::Argument, ModRef::Read);
/// assert_eq!(reads_arguments & MemoryEffects::READ_WRITE, reads_arguments);
/// assert!((reads_arguments | MemoryEffects::READ_WRITE).is_read_write());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoryEffects(u32);

impl MemoryEffects {
    /// The attribute's name.
    pub const NAME: &str = "llvm.memory_effects";
    /// Its key on functions and calls.
    pub const KEY: &str = "memory_effects";
    /// No access at all.
    pub const NONE: Self = Self::uniform(ModRef::None);
    /// Any access: what a function without the attribute may do.
    pub const READ_WRITE: Self = Self::uniform(ModRef::ReadWrite);

    /// The same access to every location.
    pub const fn uniform(access: ModRef) -> Self {
        Self(access as u32 * 0b01_01_01_01_01_01)
    }

    /// From accesses in the order of [`MemoryLocation::ALL`]: all six, the first three (the rest
    /// are then as `other`), or none (any access). Any other number gives `None`.
    pub fn from_list(accesses: &[ModRef]) -> Option<Self> {
        let Some(&other) = accesses.first() else { return Some(Self::READ_WRITE) };
        let listed = MemoryLocation::ALL.into_iter().zip(accesses);
        [MemoryLocation::REQUIRED, MemoryLocation::ALL.len()]
            .contains(&accesses.len())
            .then(|| listed.fold(Self::uniform(other), |effects, (location, &access)| effects.with(location, access)))
    }

    /// The access to `location`.
    pub fn get(self, location: MemoryLocation) -> ModRef {
        ModRef::from_value(self.0 >> location.shift() & 3).unwrap_or(ModRef::ReadWrite)
    }

    /// The same effects, but with `access` to `location`.
    #[must_use]
    pub fn with(self, location: MemoryLocation, access: ModRef) -> Self {
        Self(self.0 & !(3 << location.shift()) | access.value() << location.shift())
    }

    /// Whether every location may be read and written.
    pub fn is_read_write(self) -> bool {
        self == Self::READ_WRITE
    }

    /// Whether no location is written.
    pub fn only_reads(self) -> bool {
        self & Self::uniform(ModRef::Write) == Self::NONE
    }

    /// The accesses that either allows.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The accesses that both allow.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The number that text may give in place of the record: two bits for each location, by its value.
    #[doc(hidden)]
    pub fn to_number(self) -> u64 {
        self.0.into()
    }

    /// From such a number; `None` if it has bits for unknown locations.
    #[doc(hidden)]
    pub fn from_number(raw: u64) -> Option<Self> {
        (raw <= Self::READ_WRITE.to_number()).then_some(Self(raw as u32))
    }

    /// `#llvm.memory_effects<...>`, with all six locations.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        let field = |location: MemoryLocation| (location.key(), ctx.keyword(&self.get(location).to_string()));
        ctx.record(Self::NAME, MemoryLocation::ALL.map(field))
    }

    /// Reads `#llvm.memory_effects<...>`, with all six locations or the older three.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        let record = ctx[attr].as_record().filter(|record| record.name == Self::NAME);
        let mut accesses = [None; MemoryLocation::ALL.len()];
        for (key, value) in &record.ok_or("expected a '#llvm.memory_effects' attribute")?.fields {
            let index = MemoryLocation::ALL.iter().position(|location| location.key() == key);
            let index = index.ok_or_else(|| format!("unknown memory location '{key}'"))?;
            let access: Option<ModRef> = ctx[*value].as_enum();
            let access = access.ok_or_else(|| format!("expected '{key}' to be none, read, write or readwrite"))?;
            if accesses[index].replace(access).is_some() {
                return Err(format!("memory location '{key}' is present twice").into());
            }
        }
        MemoryLocation::ALL.into_iter().enumerate().try_fold(Self::NONE, |effects, (index, location)| {
            let access = accesses[index].or(accesses[0].filter(|_| index >= MemoryLocation::REQUIRED));
            Ok(effects.with(location, access.ok_or_else(|| format!("missing memory location '{}'", location.key()))?))
        })
    }
}

impl Default for MemoryEffects {
    fn default() -> Self {
        Self::READ_WRITE
    }
}

impl std::fmt::Debug for MemoryEffects {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(MemoryLocation::ALL.map(|location| (location, self.get(location)))).finish()
    }
}

impl BitOr for MemoryEffects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitAnd for MemoryEffects {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.intersection(other)
    }
}

impl OpRef<'_> {
    /// The memory effects that this function or call states.
    pub fn memory_effects(self) -> Option<MemoryEffects> {
        MemoryEffects::from_attr(self.ctx, self.attrs().get(MemoryEffects::KEY)?).ok()
    }
}

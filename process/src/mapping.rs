//! Reading a file in place, which spares the copy and the memory for it.

use std::fs::File;

use memmap2::{Mmap, UncheckedAdvice};

/// A file's bytes, straight from the system's cache.
pub struct Mapping(Mmap);

impl Mapping {
    /// Maps a file, if it can be mapped and [`install`](crate::install) has been called: reading one that
    /// another process has cut short is a crash, which must become an error.
    pub fn of(file: &File) -> Option<Self> {
        // SAFETY: this holds as long as nobody rewrites the file meanwhile, as with any compiler's input.
        crate::is_installed().then(|| unsafe { Mmap::map(file) }.ok().map(Self))?
    }

    /// Gives up the memory until the bytes are read again.
    pub fn release(&self) {
        // SAFETY: the mapping is of a file and has not been written to, so its bytes stay the same.
        let _ = unsafe { self.0.unchecked_advise(UncheckedAdvice::DontNeed) };
    }
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

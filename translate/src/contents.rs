//! The bytes of an input, copied or read in place.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// Clones share the bytes.
#[derive(Clone)]
pub(crate) struct Contents {
    storage: Storage,
    range: Range<usize>,
}

#[derive(Clone)]
enum Storage {
    Copied(Arc<Vec<u8>>),
    #[cfg(feature = "cli")]
    Mapped(Arc<llbridge_process::Mapping>),
}

impl Contents {
    pub(crate) fn of(mut file: File) -> io::Result<Self> {
        // A small file is quicker to copy than to map.
        #[cfg(feature = "cli")]
        if file.metadata()?.len() >= 256 << 10
            && let Some(mapping) = llbridge_process::Mapping::of(&file)
        {
            return Ok(Storage::Mapped(mapping.into()).into());
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    /// Shares the bytes that `part` borrows from these.
    pub(crate) fn slice_of(&self, part: &[u8]) -> Self {
        let start = part.first().and_then(|first| self.storage.bytes().element_offset(first)).unwrap_or(0);
        Self { storage: self.storage.clone(), range: start..start + part.len() }
    }

    /// Says that the bytes are from now on needed only for messages.
    pub(crate) fn put_aside(&self) {
        #[cfg(feature = "cli")]
        if let Storage::Mapped(mapping) = &self.storage {
            mapping.release();
        }
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Storage::Copied(bytes.into()).into()
    }
}

impl From<Storage> for Contents {
    fn from(storage: Storage) -> Self {
        Self { range: 0..storage.bytes().len(), storage }
    }
}

impl Storage {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Copied(bytes) => bytes,
            #[cfg(feature = "cli")]
            Self::Mapped(mapping) => (**mapping).as_ref(),
        }
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        &self.storage.bytes()[self.range.clone()]
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.as_ref()
    }
}

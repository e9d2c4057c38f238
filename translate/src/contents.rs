//! The bytes of an input, copied or read in place.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::sync::Arc;

use llbridge_llvm_shim::guard::Mapping;

/// A smaller file is quicker to copy than to map.
const MAPPED_BYTES: u64 = 256 << 10;

/// Clones share the bytes.
#[derive(Clone)]
pub(crate) enum Contents {
    Copied(Arc<Vec<u8>>),
    Mapped(Arc<Mapping>),
}

impl Contents {
    pub(crate) fn of(mut file: File) -> io::Result<Self> {
        if let Some(mapping) = (file.metadata()?.len() >= MAPPED_BYTES).then(|| Mapping::of(&file)).flatten() {
            return Ok(Self::Mapped(mapping.into()));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    /// Says that the bytes are from now on needed only for messages.
    pub(crate) fn put_aside(&self) {
        if let Self::Mapped(mapping) = self {
            mapping.release();
        }
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Copied(bytes.into())
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Copied(bytes) => bytes,
            Self::Mapped(mapping) => (**mapping).as_ref(),
        }
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.as_ref()
    }
}

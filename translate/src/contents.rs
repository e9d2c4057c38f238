//! The bytes of an input, copied or read in place.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::sync::Arc;

/// Clones share the bytes.
#[derive(Clone)]
pub(crate) enum Contents {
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
            return Ok(Self::Mapped(mapping.into()));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    /// Says that the bytes are from now on needed only for messages.
    pub(crate) fn put_aside(&self) {
        #[cfg(feature = "cli")]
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
            #[cfg(feature = "cli")]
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

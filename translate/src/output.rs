//! Output that appears under its name whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use llbridge_ir::Diagnostic;
#[cfg(feature = "cli")]
use llbridge_process::{Cleanup, create_temporary};
use tempfile::TempPath;

use crate::{Error, ErrorKind, Result, container};

/// Only the program handles signals, so elsewhere there is nothing to clean up for them.
#[cfg(not(feature = "cli"))]
struct Cleanup;

#[cfg(not(feature = "cli"))]
fn create_temporary(_: &Path, create: impl FnOnce() -> io::Result<File>) -> io::Result<(File, Cleanup)> {
    Ok((create()?, Cleanup))
}

/// A file being written. Dropping it without [`Output::commit`] leaves the destination as it was.
pub(crate) struct Output<'a> {
    name: &'a Path,
    file: BufWriter<File>,
    /// The temporary file and the one that it replaces. Devices and pipes are written in place.
    replacement: Option<(TempPath, PathBuf, Cleanup)>,
}

impl<'a> Output<'a> {
    pub(crate) fn create(path: &'a Path) -> Result<Self> {
        if container::is_container(path) {
            let message = "this is a native object or an archive, whose code would be lost; write to another file";
            return Err(Error::new(ErrorKind::Format, Diagnostic::error(message)).in_file(path));
        }
        Self::open(path).map_err(|error| Error::io("write", &error).in_file(path))
    }

    pub(crate) fn in_place(name: &'a Path, file: File) -> Self {
        Self { name, file: BufWriter::with_capacity(1 << 16, file), replacement: None }
    }

    fn open(path: &'a Path) -> io::Result<Self> {
        // Opening it tells whether we may write to it, and changes nothing.
        let old = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        let old = match old {
            Some((metadata, file)) if !metadata.is_file() || target.is_symlink() => {
                return Ok(Self::in_place(path, file));
            }
            old => old.map(|(metadata, _)| metadata),
        };
        let mode = old.as_ref().map_or(0o666, MetadataExt::mode);
        // Opening it here keeps its random name out of any error.
        let create =
            |path: &Path| create_temporary(path, || File::options().write(true).create_new(true).mode(mode).open(path));
        let folder = target.parent().unwrap_or(&target);
        let ((file, cleanup), temporary) =
            tempfile::Builder::new().prefix(".llbridge-").suffix(".tmp").make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            // Only root may give a file away, and the contents matter more than the owner.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { replacement: Some((temporary, target, cleanup)), ..Self::in_place(path, file) })
    }

    /// Whether nobody sees what is written until [`Output::commit`].
    #[cfg(feature = "cli")]
    pub(crate) fn can_be_discarded(&self) -> bool {
        self.replacement.is_some()
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        let done = self.file.flush().and_then(|()| match self.replacement {
            Some((temporary, target, _cleanup)) => temporary.persist(target).map_err(|failure| failure.error),
            None => Ok(()),
        });
        done.map_err(|error| Error::io("write", &error).in_file(self.name))
    }
}

/// The name that a chain of links ends in, which need not exist. The chain stops at a link under
/// `/proc`, such as the one behind `/dev/stdout`, which stands for an open file rather than a name.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let (Ok(target), Some(folder)) = (fs::read_link(&path), path.parent()) else { break };
        if folder.canonicalize().is_ok_and(|folder| folder.starts_with("/proc")) {
            break;
        }
        path = folder.join(target);
    }
    path
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

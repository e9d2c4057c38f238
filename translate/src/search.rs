//! Finding the modules in folders.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use llbridge_ir::Diagnostic;
use walkdir::{DirEntry, WalkDir};

use crate::container::{self, Member};
use crate::format::is_named_as_container;
use crate::input::Input;
use crate::{Format, Result, Translator};

/// A search of folders.
pub(crate) struct Search<'a> {
    /// The formats to find. With bitcode come objects and archives.
    pub(crate) formats: &'a [Format],
    /// The file or folder that is being written, which is left out.
    pub(crate) output: Option<&'a Path>,
    pub(crate) warn: &'a dyn Fn(Diagnostic),
}

impl Search<'_> {
    /// The files under `root`, in the order of their names.
    pub(crate) fn files_in(&self, root: &Path) -> Vec<PathBuf> {
        let (output, output_is_file) = (self.output.and_then(identity), self.output.is_some_and(Path::is_file));
        let is_output = |entry: &DirEntry| {
            output.is_some() && entry.file_type().is_file() == output_is_file && identity(entry.path()) == output
        };
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|it| !is_output(it));
        let file = |entry: walkdir::Result<DirEntry>| match entry {
            Ok(entry) => self.is_input(&entry).then(|| entry.into_path()),
            // A folder that cannot be listed fails as one file would, and the rest goes on.
            Err(error) => Some(error.path().unwrap_or(root).to_owned()),
        };
        entries.filter_map(file).collect()
    }

    /// Whether to read an entry of a folder. One that may be or hold a module is not skipped without a warning.
    fn is_input(&self, entry: &DirEntry) -> bool {
        let format = if is_named_as_container(entry.path()) { Some(Format::Bc) } else { Format::of_path(entry.path()) };
        let is_named_as_module = format.is_some_and(|format| self.formats.contains(&format));
        let reason = match entry.path().metadata() {
            Ok(target) if target.is_dir() && entry.path_is_symlink() => {
                "this link to a folder is skipped; name it as an input to have it read"
            }
            Ok(target) if !target.is_dir() && !target.is_file() && is_named_as_module => {
                "this pipe or device is skipped; name it as an input to have it read"
            }
            Ok(target) => return target.is_file() && is_named_as_module,
            Err(_) if entry.path_is_symlink() && !is_named_as_module => "this link leads nowhere, and is skipped",
            Err(_) => return is_named_as_module,
        };
        (self.warn)(Diagnostic::error(reason).into_warning().in_file(&entry.path().to_string_lossy()));
        false
    }
}

/// The members of a file that a search found. Linker scripts and much else are named as objects and archives.
pub(crate) fn open_found(path: &Path, claimed: Format) -> Result<Vec<Member>> {
    let members = container::open(path, claimed)?;
    let is_foreign = is_named_as_container(path) && !container::may_hold_bitcode(path);
    Ok(if is_foreign || members.is_empty() { vec![container::without_bitcode(path)] } else { members })
}

impl Translator {
    /// The members of a file, or of every file in a folder but `output`. A text is in the format `from`, if given.
    pub(crate) fn members_at(&self, path: &Path, from: Option<Format>, output: Option<&Path>) -> Result<Vec<Member>> {
        let claimed = |path: &Path| from.or(Format::of_path(path)).unwrap_or(Format::Mlir);
        if !path.is_dir() {
            return container::open(path, claimed(path));
        }
        let mut members = Vec::new();
        for file in (Search { formats: Format::ALL, output, warn: &*self.on_warning }).files_in(path) {
            members.extend(open_found(&file, claimed(&file))?);
        }
        Ok(members)
    }

    /// The modules and units among the `members` of a file or folder, which must have some.
    pub(crate) fn inputs_among(&self, path: &Path, members: Vec<Member>) -> Result<Vec<Input>> {
        container::with_bitcode(path, members, &*self.on_warning)?.into_iter().map(Member::into_input).collect()
    }

    /// The modules and units in some files and folders, each of which must have some.
    pub(crate) fn gather(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        from: Option<Format>,
        output: Option<&Path>,
    ) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for path in paths {
            inputs.extend(self.inputs_among(path.as_ref(), self.members_at(path.as_ref(), from, output)?)?);
        }
        Ok(inputs)
    }
}

/// What tells a file from all others, under whatever name.
fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

//! Finding the inputs that the command line names, and opening them.

use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::bail;
use llbridge_ir::Diagnostic;
use llbridge_process::workers::Task;
use walkdir::{DirEntry, WalkDir};

use crate::input::Input;
use crate::translator::say;
use crate::{Error, Format, Result};

/// Opens a file, or else stdin, for a command that `reads` some formats, the first by default.
pub(super) fn open<'a>(path: Option<&'a Path>, from: Option<Format>, reads: &[Format]) -> Result<Input<'a>> {
    let name = path.unwrap_or(Path::new("<stdin>"));
    llbridge_process::set_subject(&name.to_string_lossy());
    let claimed = from.or(path.and_then(Format::of_path)).unwrap_or(reads[0]);
    let mut input = match path {
        Some(path) => Input::open(path, claimed)?,
        None => {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map_err(|error| Error::io("read", &error).in_file(name))?;
            Input::new(name, bytes, claimed)?
        }
    };
    // Messages send a text with the wrong extension to the command for what it holds, which must then take it.
    if !reads.contains(&input.format) && input.format != Format::Bc {
        input.format = Format::of_text(&input.bytes).unwrap_or(input.format);
    }
    if reads.contains(&input.format) { Ok(input) } else { Err(input.unwanted()) }
}

/// A task for each file that is named, and each in one of `formats` under a folder that is, but not
/// under `out_dir`. Its output is its path from that folder.
pub(super) fn find(paths: &[PathBuf], formats: &[Format], out_dir: Option<&Path>) -> anyhow::Result<Vec<Task>> {
    let out_dir = out_dir.and_then(identity);
    let is_out_dir = |entry: &DirEntry| {
        out_dir.is_some() && entry.depth() > 0 && !entry.file_type().is_file() && identity(entry.path()) == out_dir
    };
    let mut tasks = Vec::new();
    for root in paths {
        if !root.is_dir() {
            let input = if root == "-" { "/dev/stdin".into() } else { root.clone() };
            tasks.push(Task { output: input.file_name().unwrap_or_default().into(), input });
            continue;
        }
        let before = tasks.len();
        for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(|it| !is_out_dir(it))
        {
            let input = match entry {
                Ok(entry) if is_input(&entry, formats) => entry.into_path(),
                Ok(_) => continue,
                // A folder that cannot be listed fails as one file would, and the rest goes on.
                Err(error) => error.path().unwrap_or(root).to_owned(),
            };
            tasks.push(Task { output: input.strip_prefix(root)?.to_owned(), input });
        }
        if tasks.len() == before {
            let extensions: Vec<_> = formats.iter().map(|format| format.extension()).collect();
            bail!("{} holds no .{} file", root.display(), extensions.join(" or ."));
        }
    }
    Ok(tasks)
}

/// What tells a file from all others, under whatever name.
fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Whether to read an entry of a folder. One that may be or hold a module is not skipped without a warning.
fn is_input(entry: &DirEntry, formats: &[Format]) -> bool {
    let is_named_as_module = Format::of_path(entry.path()).is_some_and(|format| formats.contains(&format));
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
    say(Diagnostic::error(reason).into_warning().in_file(&entry.path().to_string_lossy()));
    false
}

//! Finding the inputs that the command line names, and opening them.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::bail;
use llbridge_ir::Diagnostic;
use llbridge_process::workers::Task;

use crate::container::{self, HOW_TO_EMBED, Member};
use crate::format::is_named_as_container;
use crate::input::Input;
use crate::search::{Search, open_found};
use crate::translator::say;
use crate::{Error, Format, Result, watchdog};

/// Opens a file, or else stdin, for a command that `reads` some formats, the first by default.
pub(super) fn open(path: Option<&Path>, from: Option<Format>, reads: &[Format]) -> Result<Input> {
    let advice = "`llbridge opt --link` makes one of them, and `--out-dir` gives each an output";
    open_only(path, from, reads, advice)
}

fn open_only(path: Option<&Path>, from: Option<Format>, reads: &[Format], advice_for_several: &str) -> Result<Input> {
    let name = path.unwrap_or(Path::new("<stdin>"));
    watchdog::set_subject(name);
    let claimed = from.or(path.and_then(Format::of_path)).unwrap_or(reads[0]);
    let members = match path {
        Some(path) => container::open(path, claimed)?,
        None => {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map_err(|error| Error::io("read", &error).in_file(name))?;
            container::members(name, bytes.into(), claimed)?
        }
    };
    accept(container::only(name, members, advice_for_several, &say)?, reads)
}

fn accept(mut input: Input, reads: &[Format]) -> Result<Input> {
    watchdog::set_subject(&input.name);
    // Messages send a text with the wrong extension to the command for what it holds, which must then take it.
    if !reads.contains(&input.format) && input.format != Format::Bc {
        input.format = Format::of_text(&input.bytes).unwrap_or(input.format);
    }
    if reads.contains(&input.format) { Ok(input) } else { Err(input.unwanted()) }
}

/// Opens the inputs of a worker's tasks.
#[derive(Default)]
pub(super) struct TaskOpener {
    /// The container of the last task, which likely has the next task's member too.
    container: PathBuf,
    members: Vec<Member>,
}

impl TaskOpener {
    pub(super) fn open(&mut self, task: &Task, from: Option<Format>, reads: &[Format]) -> Result<Input> {
        let Some(index) = task.member else {
            return open_only(Some(&task.input), from, reads, "workers can share them only from a regular file");
        };
        if self.container != task.input {
            watchdog::set_subject(&task.input);
            self.members = container::open(&task.input, Format::Bc)?;
            self.container.clone_from(&task.input);
        }
        let changed = || Error::from(Diagnostic::error("this file changed while it was read")).in_file(&task.input);
        accept(self.members.get(index).ok_or_else(changed)?.clone().into_input()?, reads)
    }
}

/// The work that some files and folders hold.
#[derive(Default)]
pub(super) struct Found {
    /// A task for each module. Its output is its path from the folder that was named, with the old extension.
    pub(super) tasks: Vec<Task>,
    /// How many objects and members had no bitcode. Each has had a warning.
    pub(super) without_bitcode: usize,
}

/// Finds the modules in each file that is named, and in the files of `formats` under each folder that is, but
/// not under `out_dir`.
pub(super) fn find(paths: &[PathBuf], formats: &[Format], out_dir: Option<&Path>) -> anyhow::Result<Found> {
    let (search, mut found) = (Search { formats, output: out_dir, warn: &say }, Found::default());
    let reads_bitcode = formats.contains(&Format::Bc);
    for root in paths {
        if !root.is_dir() {
            let input = if root == "-" { "/dev/stdin".into() } else { root.clone() };
            let is_listed = reads_bitcode && root != "-" && container::may_hold_bitcode(&input);
            let members = is_listed.then(|| container::open(&input, Format::Bc).ok()).flatten();
            // A file that is named and has no bitcode at all is an error, which its worker reports.
            let members = members.filter(|members| members.iter().any(Member::has_bitcode));
            found.add(&input, input.file_name().unwrap_or_default().as_ref(), members);
            continue;
        }
        let (tasks_before, skipped_before) = (found.tasks.len(), found.without_bitcode);
        for input in search.files_in(root) {
            let is_listed = reads_bitcode && (is_named_as_container(&input) || container::may_hold_bitcode(&input));
            let members = is_listed.then(|| open_found(&input, Format::Ll).ok()).flatten();
            found.add(&input, input.strip_prefix(root)?, members);
        }
        if found.tasks.len() == tasks_before && found.without_bitcode > skipped_before {
            bail!("{} holds no bitcode; {HOW_TO_EMBED}", root.display());
        }
        if found.tasks.len() == tasks_before {
            let extensions: Vec<_> = formats.iter().map(|format| format.extension()).collect();
            bail!("{} holds no .{} file", root.display(), extensions.join(" or ."));
        }
    }
    Ok(found)
}

impl Found {
    /// Adds the tasks for one file. Without `members`, the file is a worker's to open, and to find fault with.
    fn add(&mut self, input: &Path, output: &Path, members: Option<Vec<Member>>) {
        let task = |member, output| Task { input: input.to_owned(), member, output };
        let Some(members) = members.filter(|members| members.len() > 1 || !members[0].has_bitcode()) else {
            return self.tasks.push(task(None, output.to_owned()));
        };
        let has_several = members.iter().filter(|member| member.has_bitcode()).count() > 1;
        let mut names = MemberNames::default();
        for (index, member) in members.iter().enumerate() {
            if !member.has_bitcode() {
                let warning = Diagnostic::error("this holds no bitcode, and is skipped").into_warning();
                say(warning.in_file(&member.name().to_string_lossy()));
                self.without_bitcode += 1;
            } else if has_several {
                self.tasks.push(task(Some(index), output.with_extension("").join(names.next(&member.label))));
            } else {
                self.tasks.push(task(Some(index), output.to_owned()));
            }
        }
    }
}

/// Gives the members of one container file names that differ, and that lead out of no folder.
#[derive(Default)]
struct MemberNames {
    taken: HashSet<Vec<u8>>,
    /// The last number that was tried for each stem.
    numbers: HashMap<Vec<u8>, usize>,
}

impl MemberNames {
    /// A name with an extension to replace.
    fn next(&mut self, label: &Path) -> PathBuf {
        /// File systems allow 255 bytes, of which the number and the extension need some.
        const LONGEST_STEM: usize = 200;
        let last = label.as_os_str().as_bytes().rsplit(|byte| b"/\\\0".contains(byte)).next().unwrap_or_default();
        let stem = Path::new(OsStr::from_bytes(last)).file_stem().map_or(&b"member"[..], OsStr::as_bytes);
        let stem = &stem[..stem.len().min(LONGEST_STEM)];
        let (mut name, number) = (stem.to_vec(), self.numbers.entry(stem.to_vec()).or_insert(1));
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = [stem, format!(".{number}").as_bytes()].concat();
        }
        OsStr::from_bytes(&[&name[..], b".o"].concat()).into()
    }
}

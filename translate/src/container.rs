//! Finding the modules in what a build leaves behind: objects, archives, rlibs and files of several modules.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use llbridge_ir::Diagnostic;
use llbridge_llvm_shim::is_bitcode;
use object::read::archive::{ArchiveFile, ArchiveMember};
use object::read::macho::{FatArch, MachOFatFile};
use object::{FileKind, Object, ObjectSection, archive, macho};

use crate::contents::Contents;
use crate::input::Input;
use crate::{Error, ErrorKind, Format, Result};

/// The sections that compilers put bitcode in. An object with several has the same code in each, so the
/// first that it has counts.
const BITCODE_SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

/// The members of an rlib that only rustc reads.
const RUST_METADATA: [&[u8]; 2] = [b"lib.rmeta", b"lib.rmeta-link"];

/// What to do about a file that has no bitcode.
pub(crate) const HOW_TO_EMBED: &str = "compile with `-fembed-bitcode`, `-flto` or `-flto -ffat-lto-objects`, \
                                       or in Rust with `-C embed-bitcode=yes`";

/// One thing in a file: a module, a split LTO unit, or an object without bitcode. See [`members`](crate::members).
#[derive(Clone)]
pub struct Member {
    name: Arc<Path>,
    pub(crate) label: PathBuf,
    /// `None` if it has no bitcode.
    input: Option<Result<Input>>,
}

impl Member {
    /// What messages call it, such as `lib.a(one.o)`.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Its name within the file, such as `one.o`; empty if it is the whole file. The file's author chose it, so it
    /// may repeat, and is not safe to write to.
    pub fn label(&self) -> &Path {
        &self.label
    }

    /// Whether there is anything to read. It is false for a native object, and for a file that is no object.
    pub fn has_bitcode(&self) -> bool {
        self.input.is_some()
    }

    /// Reads and verifies it with the default [`Translator`](crate::Translator).
    pub fn read(&self) -> Result<crate::Unit> {
        crate::Translator::default().read_member(self)
    }

    pub(crate) fn into_input(self) -> Result<Input> {
        self.input.unwrap_or_else(|| Err(no_bitcode(&self.name)))
    }
}

impl std::fmt::Debug for Member {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Member").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(crate) fn no_bitcode(name: &Path) -> Error {
    Error::new(ErrorKind::Format, Diagnostic::error(format!("this holds no bitcode; {HOW_TO_EMBED}"))).in_file(name)
}

/// The kind of object or archive that starts with these bytes.
fn kind_of(bytes: &[u8]) -> Option<FileKind> {
    // An empty archive is shorter than the library looks at.
    let is_archive = bytes.starts_with(&archive::MAGIC) || bytes.starts_with(&archive::THIN_MAGIC);
    if is_archive { Some(FileKind::Archive) } else { FileKind::parse(bytes).ok() }
}

/// The first bytes of a file, enough to tell its kind. A pipe or device, which reading would use up, has none.
fn start_of(path: &Path) -> Vec<u8> {
    const ENOUGH: u64 = 32;
    let mut start = Vec::new();
    if path.is_file() {
        // Whoever goes on to use the file reports why it cannot be read.
        let _ = File::open(path).and_then(|file| file.take(ENOUGH).read_to_end(&mut start));
    }
    start
}

/// Whether the file at `path` is a native object or an archive.
pub(crate) fn is_container(path: &Path) -> bool {
    kind_of(&start_of(path)).is_some()
}

/// Whether the file at `path` is bitcode, or may have some inside.
pub(crate) fn may_hold_bitcode(path: &Path) -> bool {
    let start = start_of(path);
    is_bitcode(&start) || kind_of(&start).is_some()
}

/// The members of a file. Unless it is bitcode or a container, it is one text in the `claimed` format.
pub(crate) fn open(path: &Path, claimed: Format) -> Result<Vec<Member>> {
    let bytes = File::open(path).and_then(Contents::of).map_err(|error| Error::io("read", &error).in_file(path))?;
    members(path, bytes, claimed)
}

/// The same for bytes that messages call `name`. A thin archive's members are beside that path.
pub(crate) fn members(name: &Path, bytes: Contents, claimed: Format) -> Result<Vec<Member>> {
    let whole = Part { name: name.into(), label: PathBuf::new(), bytes };
    if kind_of(&whole.bytes).is_none() {
        let input = Input::new(name, whole.bytes.clone(), claimed)?;
        return Ok(whole.members_for(input.units()?));
    }
    whole.members(&[], name.parent().unwrap_or(name))
}

/// The one module or unit among the members of the file `name`. `warn` hears of those without bitcode.
pub(crate) fn only(
    name: &Path,
    members: Vec<Member>,
    advice_for_several: &str,
    warn: &dyn Fn(Diagnostic),
) -> Result<Input> {
    let count = members.iter().filter(|member| member.has_bitcode()).count();
    if count > 1 {
        let message = format!("this file holds {count} modules; {advice_for_several}");
        return Err(Error::new(ErrorKind::Format, Diagnostic::error(message)).in_file(name));
    }
    with_bitcode(name, members, warn)?.swap_remove(0).into_input()
}

/// The members of the file or folder `name` that have bitcode, of which there must be some. `warn` hears of the rest.
pub(crate) fn with_bitcode(name: &Path, members: Vec<Member>, warn: &dyn Fn(Diagnostic)) -> Result<Vec<Member>> {
    const MOST_NAMED: usize = 8;
    let total = members.len();
    let (kept, skipped): (Vec<Member>, Vec<Member>) = members.into_iter().partition(Member::has_bitcode);
    if kept.is_empty() {
        return Err(no_bitcode(name));
    }
    if !skipped.is_empty() {
        // A runtime library has hundreds, of which one shows the kind.
        let named = if skipped.len() <= MOST_NAMED { &skipped[..] } else { &skipped[..1] };
        let names: Vec<_> = named.iter().map(|member| member.name.to_string_lossy()).collect();
        let mut message = format!("skipped {} of {total}, for holding no bitcode: {}", skipped.len(), names.join(", "));
        if named.len() < skipped.len() {
            message += &format!(" and {} more, which `llbridge roundtrip` lists", skipped.len() - named.len());
        }
        warn(Diagnostic::error(message).into_warning().in_file(&name.to_string_lossy()));
    }
    Ok(kept)
}

/// A file that is named as a container and has no bitcode.
pub(crate) fn without_bitcode(path: &Path) -> Member {
    Member { name: path.into(), label: PathBuf::new(), input: None }
}

/// A file, or a part of one, that has not been looked into yet.
struct Part {
    name: Arc<Path>,
    label: PathBuf,
    bytes: Contents,
}

impl Part {
    fn inner(&self, label: &[u8], bytes: Contents) -> Self {
        let name = [self.name.as_os_str().as_bytes(), b"(", label, b")"].concat();
        Self { name: Path::new(OsStr::from_bytes(&name)).into(), label: OsStr::from_bytes(label).into(), bytes }
    }

    fn member(&self, input: Option<Result<Input>>) -> Member {
        Member { name: self.name.clone(), label: self.label.clone(), input }
    }

    fn corrupt(&self, cause: impl std::fmt::Display) -> Error {
        let what = if kind_of(&self.bytes) == Some(FileKind::Archive) { "archive" } else { "object file" };
        let message = format!("this {what} is truncated or corrupt: {cause}");
        Error::new(ErrorKind::Syntax, Diagnostic::error(message)).in_file(&self.name)
    }

    /// What is inside a part that lies in containers of the `outer` kinds. As in a linker, a container is not
    /// searched inside another of its kind.
    fn members(&self, outer: &[FileKind], folder: &Path) -> Result<Vec<Member>> {
        if is_bitcode(&self.bytes) {
            return Ok(self.members_for(Input::new(&self.name, self.bytes.clone(), Format::Bc)?.units()?));
        }
        let Some(kind) = kind_of(&self.bytes).filter(|kind| !outer.contains(kind)) else {
            return Ok(vec![self.member(None)]);
        };
        let parts = match kind {
            FileKind::Archive => self.parts_of_archive(folder)?,
            FileKind::MachOFat32 => self.architectures::<macho::FatArch32>()?,
            FileKind::MachOFat64 => self.architectures::<macho::FatArch64>()?,
            FileKind::CoffImport => return Ok(vec![self.member(None)]),
            _ => return self.members_of_object(),
        };
        let (outer, mut members) = ([outer, &[kind]].concat(), Vec::new());
        for (part, fault) in parts {
            // One bad member leaves the others readable.
            match fault.map_or_else(|| part.members(&outer, folder), Err) {
                Ok(found) => members.extend(found),
                Err(error) => members.push(part.member(Some(Err(error)))),
            }
        }
        Ok(members)
    }

    /// A member for each of the units in this part. Several are told apart by their numbers.
    fn members_for(&self, mut units: Vec<Input>) -> Vec<Member> {
        if units.len() <= 1 {
            return vec![self.member(units.pop().map(Ok))];
        }
        let numbered = |(number, mut unit): (usize, Input)| {
            let part = self.inner(number.to_string().as_bytes(), unit.bytes.clone());
            unit.name = part.name.clone();
            part.member(Some(Ok(unit)))
        };
        units.into_iter().enumerate().map(numbered).collect()
    }

    fn members_of_object(&self) -> Result<Vec<Member>> {
        let file = object::File::parse(&*self.bytes).map_err(|error| self.corrupt(error))?;
        let mut units = Vec::new();
        for name in BITCODE_SECTIONS {
            for section in file.sections().filter(|section| section.name() == Ok(name)) {
                let data = section.data().map_err(|error| self.corrupt(error))?;
                // `-fembed-bitcode=marker` leaves a section with nothing in it.
                if data.iter().any(|&byte| byte != 0) {
                    units.extend(Input::new(&self.name, self.bytes.slice_of(data), Format::Bc)?.units()?);
                }
            }
            if !units.is_empty() {
                break;
            }
        }
        Ok(self.members_for(units))
    }

    /// The members, each with the reason if it cannot be read.
    fn parts_of_archive(&self, folder: &Path) -> Result<Vec<(Self, Option<Error>)>> {
        let archive = ArchiveFile::parse(&*self.bytes).map_err(|error| self.corrupt(error))?;
        // Only the index shows that an archive was cut between two members.
        for symbol in archive.symbols().map_err(|error| self.corrupt(error))?.into_iter().flatten() {
            if symbol.map_err(|error| self.corrupt(error))?.offset().0 >= self.bytes.len() as u64 {
                return Err(self.corrupt("its index lists a member past its end"));
            }
        }
        let mut parts = Vec::new();
        for member in archive.members() {
            let member = member.map_err(|error| self.corrupt(error))?;
            if member.is_thin() {
                parts.push(self.thin_part(&member, folder));
                continue;
            }
            let data = member.data(&*self.bytes).map_err(|error| self.corrupt(error))?;
            if !RUST_METADATA.contains(&member.name()) {
                parts.push((self.inner(member.name(), self.bytes.slice_of(data)), None));
            }
        }
        Ok(parts)
    }

    fn thin_part(&self, member: &ArchiveMember<'_>, folder: &Path) -> (Self, Option<Error>) {
        let path = folder.join(OsStr::from_bytes(member.name()));
        let bytes = path.metadata().and_then(|metadata| match metadata.is_file() {
            true => File::open(&path).and_then(Contents::of),
            false => Err(io::Error::other("it is not a regular file")),
        });
        match bytes {
            Ok(bytes) => (self.inner(member.name(), bytes), None),
            Err(error) => {
                let part = self.inner(member.name(), Vec::new().into());
                let error = Error::io(&format!("read {}", path.display()), &error).in_file(&part.name);
                (part, Some(error))
            }
        }
    }

    /// The objects or archives in one of Apple's universal files.
    fn architectures<Arch: FatArch>(&self) -> Result<Vec<(Self, Option<Error>)>> {
        let file = MachOFatFile::<Arch>::parse(&*self.bytes).map_err(|error| self.corrupt(error))?;
        let part = |arch: &Arch| {
            let data = arch.data(&*self.bytes).map_err(|error| self.corrupt(error))?;
            let label = format!("{:?}", arch.architecture()).to_lowercase();
            Ok((self.inner(label.as_bytes(), self.bytes.slice_of(data)), None))
        };
        file.arches().iter().map(part).collect()
    }
}

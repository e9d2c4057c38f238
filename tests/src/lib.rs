//! The harness of the end-to-end tests: a scratch folder with a shell, in which `llbridge` and
//! its LLVM's tools (`clang`, `llvm-dis`, `mlir-opt` and so on, without a suffix) are on the path.
//! `tests/README.md` says how to add a test.

mod compile;
mod plugins;
pub mod transcript;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Once};
use std::{env, fs};

pub use compile::Language;
use tempfile::TempDir;

/// A path in the checkout.
pub fn in_checkout(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The text of one of LLVM's headers, such as `IR/Module.h`.
pub fn llvm_header(path: &str) -> String {
    fs::read_to_string(Path::new(env!("LLVM_INCLUDEDIR")).join("llvm").join(path)).unwrap()
}

/// The folder of the programs under test, such as `target/debug`. They have the profile that
/// `LLBRIDGE_TEST_PROFILE` names, or else that of the tests.
static BUILD_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let ours = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    match env::var_os("LLBRIDGE_TEST_PROFILE") {
        Some(profile) => ours.with_file_name(profile),
        None => ours,
    }
});

static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    build("--bins");
    let ours = [BUILD_FOLDER.clone(), BUILD_FOLDER.join("examples"), env!("LLVM_BINDIR").into()];
    env::join_paths(ours.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
});

/// Cargo builds a package's programs only for that package's own tests.
fn build(targets: &str) {
    build_with("llbridge", &["--package=llbridge-tests", targets]);
}

fn build_with(package: &str, arguments: &[&str]) {
    let profile = BUILD_FOLDER.file_name().unwrap();
    let other_llvm =
        ["--no-default-features".into(), format!("--features={package}/llvm{}", llbridge::llvm_version().0)];
    let output = Command::new(env!("CARGO"))
        .args(["build", "--package", package])
        .args(arguments)
        .arg("--profile")
        .arg(if profile == "debug" { "dev".as_ref() } else { profile })
        .args(if cfg!(feature = "default") { &[][..] } else { &other_llvm })
        .arg("--target-dir")
        .arg(BUILD_FOLDER.parent().unwrap())
        .current_dir(in_checkout(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Puts the programs of `translate/examples` on the shell's path, under their own names.
pub fn build_examples() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| build("--examples"));
}

/// The same for one of them, which saves minutes in the release profile.
pub fn build_example(name: &str) {
    build(&format!("--example={name}"));
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status; for a signal, 128 and its number.
    pub status: i32,
    /// What it wrote to stdout and stderr, in order.
    pub output: String,
}

/// A temporary folder to run commands in.
pub struct Scratch {
    folder: TempDir,
    variables: Vec<(&'static str, OsString)>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

impl Scratch {
    /// An empty folder.
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    /// A path in the folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and any folders that it is in.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Reads a text file.
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A program to run in the folder, without a shell.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(self.variables.iter().cloned());
        command.current_dir(&self.folder).env("PATH", &*SEARCH_PATH).env("LC_ALL", "C").stdin(Stdio::null());
        command
    }

    /// Runs a bash script, which stops at the first command that fails, in a pipe or not.
    pub fn try_run(&self, script: &str) -> Outcome {
        let script = format!("exec 2>&1\n{script}\nexit");
        let output = self.command("bash").args(["-euo", "pipefail", "-c", &script]).output().unwrap();
        let (status, output) = (output.status.code().unwrap_or(-1), String::from_utf8_lossy(&output.stdout));
        // The program ends a panic with status 1, which must not pass for the error that a test expects.
        assert!(!output.contains("error: internal error"), "`{script}` panicked:\n{output}");
        Outcome { status, output: output.into() }
    }

    /// Runs a script that must succeed, and gives its stdout and stderr.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        self.expect(script, 0)
    }

    /// Runs a script that must end with status 1, and gives its stdout and stderr.
    #[track_caller]
    pub fn fail(&self, script: &str) -> String {
        self.expect(script, 1)
    }

    #[track_caller]
    fn expect(&self, script: &str, expected: i32) -> String {
        let Outcome { status, output } = self.try_run(script);
        assert!(status == expected, "`{script}` ended with status {status}:\n{output}");
        output
    }
}

/// Asserts that a text contains another, and shows both if not.
#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

//! Plug-ins: those of the checkout, and those that the manual has Cargo make.

use std::fs;
use std::os::unix::fs::symlink;
use std::sync::Once;

use crate::{BUILD_FOLDER, Scratch, build_with, in_checkout};

/// A new crate in the workspace would inherit its lints, which one of a user's does not have.
const CARGO_WITHOUT_OUR_LINTS: &str = r#"cargo() {
  command cargo "$@" || return
  [ "$1" != new ] || sed -i '/^\[lints\]/,+1d' "${*: -1}/Cargo.toml"
}"#;

impl Scratch {
    /// A folder whose shell has the paths of plug-ins in `$STOCK`, `$COVERAGE` and `$TEST_PASSES`.
    pub fn with_plugins() -> Self {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| build_with("llbridge-plugin", &["--lib", "--examples"]));
        let mut scratch = Self::new();
        let files = [
            ("STOCK", "libllbridge_plugin.so"),
            ("COVERAGE", "examples/libedge_coverage.so"),
            ("TEST_PASSES", "examples/libtest_passes.so"),
        ];
        scratch.variables.extend(files.map(|(name, file)| (name, BUILD_FOLDER.join(file).into())));
        scratch
    }

    /// Makes the folder a second root of the workspace, which `$LLBRIDGE` names. The crates that are made
    /// in it join the workspace, so that Cargo finds their dependencies built, and needs no network.
    pub(crate) fn mirror_workspace(&mut self) {
        for entry in fs::read_dir(in_checkout("")).unwrap().map(Result::unwrap) {
            if entry.path().join("Cargo.toml").exists() {
                symlink(entry.path(), self.path(entry.file_name())).unwrap();
            }
        }
        for name in ["Cargo.toml", "Cargo.lock"] {
            self.write(name, fs::read(in_checkout(name)).unwrap());
        }
        self.write("shell-setup", CARGO_WITHOUT_OUR_LINTS);
        let (root, setup) = (self.path(""), self.path("shell-setup"));
        self.variables.extend([
            ("LLBRIDGE", root.into()),
            ("BASH_ENV", setup.into()),
            ("CARGO_NET_OFFLINE", "true".into()),
            ("CARGO_BUILD_BUILD_DIR", BUILD_FOLDER.parent().unwrap().into()),
            // What a crate builds is then where it would be for one that stands alone.
            ("CARGO_TARGET_DIR", "target".into()),
        ]);
    }
}

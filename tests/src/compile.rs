//! Real compiler output, from the programs in `tests/sources`.

use crate::{Scratch, in_checkout};

/// A language with a sample program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// `sample.c`, by clang.
    C,
    /// `sample.cpp`, by clang++.
    Cpp,
    /// `sample.rs`, by rustc.
    Rust,
}

impl Language {
    /// The languages whose bitcode this build reads: rustc emits that of LLVM 22.
    pub const READABLE: &[Self] =
        if cfg!(llvm_since = "22") { &[Self::C, Self::Cpp, Self::Rust] } else { &[Self::C, Self::Cpp] };

    /// The compiler's command for the sample, to which flags can be added.
    fn compiler(self) -> &'static str {
        match self {
            Self::C => "clang sample.c",
            Self::Cpp => "clang++ -std=c++20 sample.cpp",
            Self::Rust => "rustc --edition 2024 -Ccodegen-units=1 sample.rs",
        }
    }
}

impl Scratch {
    /// Compiles a language's sample to the bitcode file `output`. `flags` holds any of `-O0`, `-O2`,
    /// `-g` and `-pgo`; the last runs the program first and compiles with its profile.
    #[track_caller]
    pub fn compile(&self, language: Language, flags: &str, output: &str) {
        self.run(&format!("cp '{}'/sample.* .", in_checkout("tests/sources").display()));
        let (compiler, profiled) = (language.compiler(), flags.contains("-pgo"));
        let (level, profile, emit) = match language {
            Language::Rust => ("-Copt-level=", "-Cprofile", "--emit=llvm-bc"),
            _ => ("-O", "-fprofile", "-c -emit-llvm"),
        };
        let mut flags = flags.replace("-pgo", "").replace("-O", level);
        if profiled {
            self.run(&format!(
                "{compiler} {flags} {profile}-generate -o counting
                 LLVM_PROFILE_FILE=sample.profraw ./counting
                 llvm-profdata merge sample.profraw -o sample.profdata"
            ));
            flags += &format!(" {profile}-use=sample.profdata");
        }
        self.run(&format!("{compiler} {flags} {emit} -o {output}"));
    }

    /// Links `inputs` (modules or C files) with a language's runtime, runs the program, and gives what it printed.
    #[track_caller]
    pub fn link_and_run(&self, language: Language, inputs: &str) -> String {
        let link = match language {
            Language::C => format!("clang -w {inputs}"),
            Language::Cpp => format!("clang -w {inputs} -lstdc++ -lm"),
            // An empty static library holds all of the standard library.
            Language::Rust => {
                format!("rustc - --crate-type=staticlib -o std.a; clang -w {inputs} std.a -Wl,--gc-sections")
            }
        };
        self.run(&format!("{link} -o linked && ./linked"))
    }
}

//! What clang and rustc emit goes through the text form unchanged, and still runs.

use llbridge_tests::{Language, Scratch, assert_contains};

/// What a language's sample prints.
pub fn answer(language: Language) -> &'static str {
    match language {
        Language::C => "primes 1229 area 47 sum 15 steps 111 bits 5 wide 2\n",
        Language::Cpp => "area 31 words 3 caught too big sorted 1 9\n",
        Language::Rust => "area 31 words 3 steps 111 caught true\n",
    }
}

fn survives(language: Language, flags: &str) {
    let scratch = Scratch::new();
    scratch.compile(language, flags, "in.bc");
    assert_eq!(scratch.run("llbridge roundtrip in.bc"), "1 passed, 0 failed\n");
    assert_eq!(scratch.run("llbridge import in.bc -o in.mlir && rm in.bc && llbridge export in.mlir -o out.bc"), "");
    assert_eq!(scratch.link_and_run(language, "out.bc"), answer(language));

    let text = scratch.read("in.mlir");
    assert_contains(&text, "#llvm.memory_effects");
    assert_eq!(text.contains("#llvm.di_composite_type"), flags.contains("-g"));
    assert_eq!(text.contains("#llvm.profile_summary"), flags.contains("-pgo"));
    if language != Language::Rust {
        assert_contains(&text, "#llvm.loop_annotation");
    }
}

macro_rules! at_each_setting {
    ($($module:ident: $language:ident),*) => {$(
        mod $module {
            at_each_setting!($language; o0 "-O0", o0_g "-O0 -g", o2 "-O2", o2_g "-O2 -g");
        }
    )*};
    ($language:ident; $($name:ident $flags:literal),*) => {$(
        #[test]
        fn $name() {
            super::survives(super::Language::$language, $flags);
        }
    )*};
}

at_each_setting!(c: C, cpp: Cpp);
// Older versions cannot read what rustc emits.
#[cfg(llvm_since = "22")]
at_each_setting!(rust: Rust);

#[test]
fn profiled_c() {
    survives(Language::C, "-O2 -g -pgo");
}

#[test]
fn profiled_cpp() {
    survives(Language::Cpp, "-O2 -g -pgo");
}

#[test]
#[cfg_attr(not(llvm = "22"), ignore = "needs the llvm-profdata of rustc's LLVM, 22")]
fn profiled_rust() {
    survives(Language::Rust, "-O2 -g -pgo");
}

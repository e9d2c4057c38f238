//! Advice for input that is from a newer LLVM than the one in this build.

use llbridge_llvm_shim::LLVM_MAJOR;

/// The newest LLVM that there is a feature for.
const NEWEST: u32 = 23;

/// Words of LLVM's text, under the version that brought them.
const WORDS: [(u32, &str); 4] = [
    (
        20,
        "samesign usub_cond usub_sat captures coro_elide_safe nodivergencesource noext sanitize_realtime \
          sanitize_realtime_blocking sanitize_type num_extra_inhabitants specification",
    ),
    (
        21,
        "errnomem fmaximum fminimum dead_on_return riscv_vls_cc atomGroup atomRank keyInstructions enumKind \
          bitStride coroSuspendIdx DISubrangeType DIFixedPointType",
    ),
    (
        22,
        "ptrtoaddr target_mem0 target_mem1 nocreateundeforpoison sanitize_alloc_token dbg_declare_value dataSize \
          sourceLanguageName sourceLanguageVersion amdgpu_gfx_whole_wave",
    ),
    (
        23,
        "denormal_fpenv elementwise flatten fmaximumnum fminimumnum noipa nooutline prefalign target_mem dialect \
          b8 b16 b32 b64 b128 f0x",
    ),
];

/// What to do about input from LLVM `major`, unless this build reads it.
pub(crate) fn advice(major: u32) -> Option<String> {
    let remedy = match major {
        ..=NEWEST => format!("build it with `--no-default-features --features cli,llvm{major}`"),
        _ => format!("its newest feature is llvm{NEWEST}, and the .ll from that version's llvm-dis may work"),
    };
    (major > LLVM_MAJOR).then(|| format!("this llbridge reads that of LLVM {LLVM_MAJOR} and older; {remedy}"))
}

/// The least version of LLVM that could have written `text`, going by its compiler and by the `line` that failed.
pub(crate) fn version_of_text(text: &[u8], line: &[u8]) -> Option<u32> {
    let outside_strings = line.split(|&byte| byte == b'"').step_by(2);
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_%@.".contains(byte);
    let words = outside_strings.flat_map(|part| part.split(|byte| !is_in_word(byte)));
    words.filter_map(version_of_word).chain(version_of_clang(text)).max()
}

fn version_of_word(word: &[u8]) -> Option<u32> {
    let word = if word.starts_with(b"f0x") { b"f0x" } else { word };
    WORDS.iter().find(|row| row.1.split(' ').any(|known| known.as_bytes() == word)).map(|row| row.0)
}

fn version_of_clang(text: &[u8]) -> Option<u32> {
    const MARK: &[u8] = b"clang version ";
    let rest = &text[memchr::memmem::rfind(text, MARK)? + MARK.len()..];
    str::from_utf8(rest.split(|&byte| byte == b'.').next()?).ok()?.parse().ok()
}

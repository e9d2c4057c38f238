//! Whatever the input, the program ends with status 0, or with status 1 and the cause.

use llbridge::{ErrorKind, Format};
use llbridge_tests::{Language, Scratch, assert_contains};

const FUNCTION: &str = "source_filename = \"f.c\"\n\n; A comment.\ndefine i32 @f(i32 %x) {\n  ret i32 %x\n}\n";

#[test]
fn corrupt_bitcode_never_kills_the_program() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O2 -g", "good.bc");
    let good = std::fs::read(scratch.path("good.bc")).unwrap();
    let mut random = fastrand::Rng::with_seed(22);
    let mut refused = 0;
    for _ in 0..150 {
        let (mut bad, bit) = (good.clone(), random.usize(..good.len() * 8));
        bad[bit / 8] ^= 1 << (bit % 8);
        let outcome = scratch.write("bad.bc", bad).try_run("llbridge import bad.bc -o /dev/null");
        assert!(outcome.status <= 1, "flipping bit {bit}: {outcome:?}");
        if outcome.status == 1 {
            assert_contains(&outcome.output, "bad.bc: error: ");
            // `try_run` fails on a panic. LLVM may crash, but then it does without import too: in its own tool,
            // or, where a wild read depends on the allocator, in a link, which is only LLVM's work.
            if outcome.output.contains("crashed") {
                let theirs = scratch.try_run(
                    "ulimit -c 0 -t 5; LLVM_DISABLE_SYMBOLIZATION=1 opt -disable-output bad.bc &&
                     llbridge opt --link bad.bc -o linked.bc",
                );
                assert_ne!(theirs.status, 0, "flipping bit {bit}: {outcome:?}");
            }
            refused += 1;
        }
    }
    assert!(refused > 0);
    for length in [0, 2, 4, 20, good.len() / 2, good.len() - 1] {
        assert_contains(&scratch.write("cut.bc", &good[..length]).fail("llbridge import cut.bc"), "cut.bc: error: ");
    }
}

#[test]
fn bitcode_from_a_newer_llvm_is_refused() {
    /// Where the digits of the `LLVM22` that opens the file start. Each has six bits, and `0` is 52.
    const BIT: usize = 158;
    let (scratch, next) = (Scratch::new(), llbridge::llvm_version().0 + 1);
    scratch.write("f.ll", FUNCTION).run("llvm-as f.ll");
    let mut bitcode = std::fs::read(scratch.path("f.bc")).unwrap();
    let word = bitcode[BIT / 8..].first_chunk_mut().unwrap();
    let digits = (52 + next / 10) | (52 + next % 10) << 6;
    *word = (u32::from_le_bytes(*word) & !(0xFFF << (BIT % 8)) | digits << (BIT % 8)).to_le_bytes();
    let message = scratch.write("f.bc", bitcode).fail("llbridge import f.bc");
    assert_contains(&message, &format!("f.bc: error: this bitcode is from LLVM {next}"));
    assert_contains(&message, &if next > 23 { "newest feature".into() } else { format!("--features cli,llvm{next}") });
}

#[test]
fn a_stack_overflow_in_llvm_is_an_error_and_leaves_no_file() {
    let scratch = Scratch::new();
    // The limit shrinks the stack that LLVM gets, so that a chain of modest length overflows it.
    let links = (1..400_000).map(|n| format!("!{n} = !{{!{}}}\n", n + 1));
    scratch.write("chain.ll", format!("!chain = !{{!1}}\n{}!400000 = !{{}}", links.collect::<String>()));
    let message = scratch.fail("ulimit -d 400000; llbridge import chain.ll -o out.mlir");
    assert_contains(&message, "chain.ll: error: out of memory: the stack");
    assert_eq!(scratch.run("ls -A"), "chain.ll\n");
}

#[test]
fn a_stall_in_llvm_is_an_error() {
    // LLVM follows both uses of each alias, all the way down.
    let alias =
        |i| format!("@a{} = alias i8, ptr getelementptr (i8, ptr @a{i}, i64 ptrtoint (ptr @a{i} to i64))\n", i + 1);
    let doubling = "@a0 = global i8 0\n".to_owned() + &(0..60).map(alias).collect::<String>();
    let message = Scratch::new().write("in.ll", doubling).fail("llbridge import in.ll");
    assert_contains(&message, "in.ll: error: LLVM is stuck");
}

#[test]
fn llvm_cannot_exhaust_memory() {
    let scratch = Scratch::new();
    scratch.write("in.ll", "@g = global <200000000 x i64> splat (i64 1)");
    assert_contains(&scratch.fail("llbridge import in.ll"), "in.ll: error: the limit on LLVM's memory");
}

#[test]
fn deep_nesting_is_read_up_to_its_limit() {
    let nested = |depth| format!("!0 = !{{!\"((\"}} ; ((\n!1 = {}{}", "!{".repeat(depth), "}".repeat(depth));
    assert!(llbridge::read_bytes(nested(100_000), Format::Ll).is_ok());
    let error = llbridge::read_bytes(nested(5_000_000), Format::Ll).unwrap_err();
    assert_eq!(error.message(), "the limit on nesting depth in LLVM text is 100000");
    assert_eq!(error.position().map(|at| (at.line, at.column)), Some((2, 200_007)));
}

#[test]
#[cfg_attr(not(mlir), ignore = "needs MLIR 22")]
fn other_kinds_of_file_are_named() {
    let scratch = Scratch::new();
    scratch.write("f.ll", FUNCTION).write("f.c", "int x;").run(
        "llvm-as f.ll; llbridge import f.ll -o f.mlir; clang -c f.c; llvm-ar rc f.a f.o; llvm-cat -b f.bc f.bc -o two.bc
         echo 'module {}' | mlir-opt --emit-bytecode -o f.mlirbc; iconv -t UTF-16 f.ll >wide.ll; mkdir folder",
    );
    for (command, message) in [
        ("import f.o", "f.o: error: this holds no bitcode; compile with `-fembed-bitcode`"),
        ("export f.o", "f.o: error: this holds no bitcode"),
        ("import f.a", "f.a: error: this holds no bitcode"),
        ("import two.bc", "two.bc: error: this file holds 2 modules"),
        ("import wide.ll", "iconv -f UTF-16"),
        ("import folder", "folder: error: cannot read: Is a directory"),
        ("import absent.ll", "absent.ll: error: cannot read: No such file"),
        ("export f.mlirbc", "turn it into text with `mlir-opt"),
        ("import f.mlir", "`llbridge export`"),
        ("import <f.mlir", "`llbridge export`"),
        ("roundtrip f.mlir", "`llbridge export`"),
        ("export f.bc", "`llbridge import`"),
        ("export f.ll", "`llbridge import`"),
        ("opt <f.ll", "`llbridge opt --from ll`"),
        ("import f.ll -o out.bc", "`llbridge opt` writes any format"),
        ("export f.mlir -o out.mlir", "`llbridge opt` writes any format"),
        ("import f.ll f.bc", "--out-dir"),
    ] {
        assert_contains(&scratch.fail(&format!("llbridge {command}")), message);
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let scratch = Scratch::new();
    let mlir = scratch.write("f.ll", FUNCTION).run("llbridge import f.ll");
    for (extension, text) in [("ll", FUNCTION), ("mlir", &mlir)] {
        for saved in [text.replace('\n', "\r\n"), format!("\u{FEFF}{text}"), text.trim_end().to_owned()] {
            scratch.write("saved", saved);
            for name in [format!("F.{}", extension.to_uppercase()), format!("a b/модуль 名.{extension}")] {
                assert_eq!(scratch.run(&format!("install -D saved '{name}'; llbridge opt '{name}'")), mlir);
            }
        }
    }
    assert_eq!(scratch.run(r"cp f.ll $'\xff.ll'; llbridge import $'\xff.ll' -o $'\xfe'; cat $'\xfe'"), mlir);
    assert_eq!(scratch.run("llbridge opt f.ll -o F.BC; llbridge import F.BC"), mlir);
}

#[test]
fn the_library_tells_errors_apart() {
    let kind = |bytes: &[u8], format| llbridge::read_bytes(bytes, format).unwrap_err().kind();
    assert_eq!(kind(b"\x7FELF", Format::Bc), ErrorKind::Format);
    assert_eq!(kind(FUNCTION.as_bytes(), Format::Mlir), ErrorKind::Format);
    assert_eq!(kind(b"BC\xC0\xDEjunk", Format::Bc), ErrorKind::Syntax);
    assert_eq!(kind(b"llvm.func", Format::Mlir), ErrorKind::Syntax);
    assert_eq!(kind(b"define void @f() {\n %a = add i8 %a, 1\n ret void\n}", Format::Ll), ErrorKind::Invalid);
    assert_eq!(kind(b"!llvm.dbg.cu = !{!0}\n!0 = !{}", Format::Ll), ErrorKind::DebugInfo);
    let absent = llbridge::read(Scratch::new().path("absent.bc")).unwrap_err();
    assert_eq!(absent.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
}

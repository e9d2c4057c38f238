//! Objects for link-time optimisation stay what they were to a linker.

use llbridge_tests::{Scratch, assert_contains};

const SHAPES: &str = "struct Shape { virtual int sides() const = 0; };";

/// A C++ program of three files, which prints 7. Only its vtable refers to `Square::sides`.
fn program() -> Scratch {
    let scratch = Scratch::new();
    let shape = |name: &str, sides: u8| {
        format!(
            "{SHAPES} struct {name} : Shape {{ int sides() const override {{ return count + {sides}; }} int count = 0; }};
             static int made; Shape *make{name}() {{ made++; return new {name}; }} int made{name}() {{ return made; }}"
        )
    };
    scratch.write("square.cpp", shape("Square", 4)).write("triangle.cpp", shape("Triangle", 3));
    let main = "extern \"C\" int printf(const char *, ...); Shape *makeSquare(), *makeTriangle();
                int main() { printf(\"%d\", makeSquare()->sides() + makeTriangle()->sides()); }";
    scratch.write("main.cpp", format!("{SHAPES} {main}"));
    scratch
}

/// Links the program as compiled into `before`, and with each object through `filter` into `after`.
fn link_both(scratch: &Scratch, flags: &str, filter: &str) {
    let printed = scratch.run(&format!(
        r#"mkdir -p old new
           for name in main square triangle; do
             clang++ -O2 {flags} -c $name.cpp -o old/$name.o
             in=old/$name.o out=new/$name.o; {filter}
           done
           (cd old; clang++ -O2 {flags} -fuse-ld=lld *.o -o ../before)
           (cd new; clang++ -O2 {flags} -fuse-ld=lld *.o -o ../after)
           ./after"#
    ));
    assert_eq!(printed, "7");
}

const THROUGH_TEXT: &str = "llbridge import $in | llbridge opt | llbridge export -o $out";
const SPLIT: &str = "-flto=thin -fsplit-lto-unit -fwhole-program-vtables -fvisibility=hidden";
const SAME_CODE_AND_DATA: &str =
    "for file in before after; do llvm-objcopy -O binary -j .text -j .rodata -j .data -j .data.rel.ro $file; done
     cmp before after";

#[test]
fn full_lto_links_to_the_same_executable() {
    let scratch = program();
    link_both(&scratch, "-flto -fwhole-program-vtables -fvisibility=hidden", THROUGH_TEXT);
    scratch.run("cmp before after");
}

#[test]
fn thin_lto_links_to_the_same_code_and_data() {
    for flags in ["-flto=thin", SPLIT] {
        let scratch = program();
        link_both(&scratch, flags, THROUGH_TEXT);
        scratch.run(SAME_CODE_AND_DATA);
        assert_eq!(scratch.run("llbridge roundtrip old/*.o"), "3 passed, 0 failed\n");
    }
}

#[test]
fn a_summary_and_a_hash_come_back_only_if_the_input_had_them() {
    let scratch = program();
    let parts = |file: &str| {
        scratch.run(&format!(
            "llvm-bcanalyzer -dump {file} | grep -oE '<(HASH|[A-Z_]*SUMMARY_BLOCK|FLAGS op0=[0-9]+)' || true"
        ))
    };
    let makers = [
        "clang++ -c -emit-llvm",
        "clang++ -c -flto",
        "clang++ -c -flto=thin",
        "clang++ -c -flto=thin -funified-lto",
        "clang++ -c -flto=thin --target=arm64-apple-macos",
        &format!("clang++ -c {SPLIT}"),
    ];
    let mut seen = std::collections::BTreeSet::new();
    for maker in makers {
        scratch.run(&format!("{maker} square.cpp -o in.o; in=in.o out=out.o; {THROUGH_TEXT}"));
        assert_eq!(parts("out.o"), parts("in.o"), "{maker}");
        seen.insert(parts("in.o"));
    }
    assert!(seen.len() >= 5, "{seen:?}");
    scratch.run("clang++ -c -emit-llvm square.cpp -o - | opt -module-hash -o in.o; llbridge opt in.o -o out.o");
    assert_eq!(parts("out.o"), "<HASH\n");
}

#[test]
fn a_summary_in_llvms_text_comes_back_in_bitcode() {
    let scratch = program();
    scratch.run(
        "clang++ -O2 -c -flto=thin square.cpp
         llvm-dis square.o -o square.ll
         llbridge opt square.ll -o back.o
         llvm-bcanalyzer -dump back.o >blocks
         grep -q '<HASH' blocks",
    );
}

#[test]
fn passes_run_on_both_halves_and_keep_what_the_other_half_needs() {
    let scratch = program();
    link_both(&scratch, &format!("{SPLIT} -g"), "llbridge opt $in --symbol-dce --strip-debuginfo -o $out");
    let reports = scratch.run("llbridge opt old/square.o --print-op-stats -o /dev/null");
    assert_eq!(reports.matches("Operations encountered").count(), 2);
}

#[test]
fn a_split_unit_is_refused_where_only_one_module_fits() {
    let scratch = program();
    scratch.run(&format!("clang++ -c {SPLIT} square.cpp; llbridge import square.o -o square.mlir"));
    assert_contains(&scratch.fail("llbridge export square.mlir"), "write it to a .bc or .o file");
    assert_contains(&scratch.fail("llbridge import --upstream square.o"), "split LTO unit");
    for name in ["square.o", "square.mlir"] {
        assert_contains(llbridge::read(scratch.path(name)).unwrap_err().message(), "`llbridge::read_unit`");
        let unit = llbridge::read_unit(scratch.path(name)).unwrap();
        llbridge::write_unit(&unit, scratch.path("back.o")).unwrap();
        assert_contains(&scratch.run("llvm-modextract -b -n 1 back.o -o - | llvm-dis"), r#"!"ThinLTO", i32 0"#);
    }
    // The second half has its own lines, also in a file saved on Windows.
    let lines = scratch.read("square.mlir").lines().count();
    let error = scratch.fail(r"(sed 's/$/\r/' square.mlir; echo '%') >edited.mlir; llbridge opt edited.mlir");
    assert_contains(&error, &format!("edited.mlir:{}:", lines + 1));
}

#[test]
fn an_unnamed_global_in_a_thin_module_links() {
    let scratch = Scratch::new();
    scratch.write("main.c", "static volatile int answer = 42; int main(void) { return answer - 42; }");
    scratch.run("clang -O2 -flto=thin -c main.c");
    let mut module = llbridge::read(scratch.path("main.o")).unwrap();
    let symbol = module.ctx.find_symbol("answer").unwrap();
    module.ctx.set_symbol_name(symbol, "");
    llbridge::write(&module, scratch.path("main.o")).unwrap();
    assert_contains(&scratch.run("llvm-dis <main.o"), "@anon.");
    scratch.run("clang -flto=thin -fuse-ld=lld main.o && ./a.out");
}

#[test]
fn assembly_is_summarised_or_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("in.c", r#"__asm__(".data\nlocal: .long 0"); extern int local; int get(void) { return local; }"#);
    for target in ["x86_64-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu", "armv7-linux-gnueabihf"] {
        scratch.run(&format!(
            "clang --target={target} -O2 -flto=thin -c in.c
             llbridge opt in.o -o out.o
             diff <(llvm-dis <in.o | grep '^^[1-9]') <(llvm-dis <out.o | grep '^^[1-9]')"
        ));
    }
    let edited = |edit: &str| scratch.fail(&format!("llbridge import in.o | sed '{edit}' | llbridge export -o bad.o"));
    assert_contains(&edited("s/armv7-unknown/nvptx64-unknown/"), "no assembler for the target 'nvptx64-unknown");
    assert_contains(&edited("s/[.]long/.lnog/"), "unknown directive");
    assert!(!scratch.path("bad.o").exists());
}

#[test]
fn a_file_named_as_an_object_never_gets_text() {
    let scratch = Scratch::new();
    scratch.write("in.ll", "declare void @f()");
    scratch.run("llbridge opt in.ll -o out.o; llbridge import in.ll | llbridge export -o out.OBJ");
    scratch.run("llvm-bcanalyzer out.o >/dev/null; llvm-bcanalyzer out.OBJ >/dev/null");
    assert_contains(&scratch.fail("llbridge opt in.ll --emit ll -o text.o"), "gets bitcode");
    assert_contains(&scratch.fail("llbridge import in.ll -o text.o"), "`llbridge opt` writes any format");
    assert!(!scratch.path("text.o").exists());
}

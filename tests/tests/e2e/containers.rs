//! Bitcode inside objects, archives, rlibs and files of several modules.

use std::fs;

use llbridge::ErrorKind;
use llbridge_tests::{Scratch, assert_contains};

/// A folder with `one.c`, `two.c` and `native.c`, each of which defines a function of its name, and `native.o`.
fn with_sources() -> Scratch {
    let scratch = Scratch::new();
    for name in ["one", "two", "native"] {
        scratch.write(format!("{name}.c"), format!("int {name}(void) {{ return 1; }}\n"));
    }
    scratch.run("clang -c native.c");
    scratch
}

/// An archive without an index, whose members may have any name.
fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = b"!<arch>\n".to_vec();
    for (name, data) in members {
        let size = name.len() + data.len();
        bytes.extend(format!("#1/{:<13}{:<12}{:<6}{:<6}{:<8}{size:<10}`\n{name}", name.len(), 0, 0, 0, 644).bytes());
        bytes.extend(*data);
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}

#[test]
fn an_object_acts_as_its_module() {
    let scratch = with_sources();
    let targets = ["x86_64-linux-gnu", "powerpc-linux-gnu", "arm64-apple-macos", "x86_64-windows-msvc", "wasm32"];
    let flags = targets.map(|target| format!("--target={target} -fembed-bitcode"));
    for flags in flags.iter().map(String::as_str).chain(["-O1 -flto -ffat-lto-objects"]) {
        let output = scratch.run(&format!(
            "clang {flags} -c one.c; llbridge roundtrip one.o; llbridge import one.o; llbridge import <one.o >/dev/null"
        ));
        assert_contains(&output, "1 passed, 0 failed\n");
        assert_contains(&output, "@one()");
        assert!(llbridge::read(scratch.path("one.o")).unwrap().function("one").is_some(), "{flags}");
    }
    scratch.run("clang -fembed-bitcode=marker -c one.c");
    assert_contains(&scratch.fail("llbridge import one.o"), "one.o: error: this holds no bitcode");
}

#[test]
fn each_of_several_modules_is_checked_and_written() {
    let scratch = with_sources();
    scratch.run(
        "clang -c -fembed-bitcode one.c; clang -c -fembed-bitcode two.c; clang -c -flto one.c -o one.bc
         clang -c -flto=thin two.c -o two.bc; mkdir thin
         llvm-ar rc gnu.a one.o two.bc; llvm-ar rc --format=darwin darwin.a one.bc two.bc
         llvm-ar rcT thin/thin.a one.o two.bc; llvm-cat -b one.bc two.bc -o joined.bc; ld.lld -r one.o two.o -o joined.o
         clang --target=arm64-apple-macos -fembed-bitcode -c one.c -o arm.o
         clang --target=x86_64-apple-macos -fembed-bitcode -c two.c -o x86.o
         llvm-lipo -create arm.o x86.o -output universal.o",
    );
    for file in ["gnu.a", "darwin.a", "thin/thin.a", "joined.bc", "joined.o", "universal.o"] {
        assert_eq!(scratch.run(&format!("llbridge roundtrip {file}")), "2 passed, 0 failed\n", "{file}");
        let written = format!("rm -rf out; llbridge import {file} --out-dir out; grep -ho '@[a-z]*()' out/*/* | sort");
        assert_eq!(scratch.run(&written), "@one()\n@two()\n", "{file}");
        let error = scratch.fail(&format!("llbridge import {file}"));
        assert!(error.contains("2 modules") && error.contains("--link") && error.contains("--out-dir"), "{error}");

        let members = llbridge::members(scratch.path(file)).unwrap();
        let functions = members.iter().map(|member| member.read().unwrap().modules()[0].functions().count());
        assert_eq!(functions.collect::<Vec<_>>(), [1, 1]);
        assert_eq!(llbridge::read(scratch.path(file)).unwrap_err().kind(), ErrorKind::Format);
    }
}

#[test]
fn a_split_unit_stays_one_input() {
    let scratch = with_sources();
    scratch.write("shape.cpp", "struct A { virtual int f(); }; int A::f() { return 1; }").run(
        "clang++ -c -flto=thin -fsplit-lto-unit -fwhole-program-vtables shape.cpp; clang -c -emit-llvm one.c
         llvm-ar rc lib.a shape.o; llvm-cat -b one.bc shape.o -o both.bc",
    );
    assert!(llbridge::read_unit(scratch.path("lib.a")).unwrap().is_split());
    let members = llbridge::members(scratch.path("both.bc")).unwrap();
    assert_eq!(members.iter().map(|member| member.read().unwrap().is_split()).collect::<Vec<_>>(), [false, true]);
    assert_eq!(scratch.run("llbridge roundtrip lib.a both.bc"), "3 passed, 0 failed\n");
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn members_without_bitcode_are_reported_and_an_rlibs_metadata_is_not() {
    let scratch = with_sources();
    scratch.write("lib.rs", "#[no_mangle] pub fn three() {}").run(
        "clang -c -flto one.c; llvm-ar rc lib.a native.o one.o; rustc --crate-type=rlib lib.rs -o yes.rlib
         rustc --crate-type=rlib -Cembed-bitcode=no lib.rs -o no.rlib",
    );
    assert_eq!(
        scratch.run("llbridge import lib.a -o one.mlir"),
        "lib.a: warning: skipped 1 of 2, for holding no bitcode: lib.a(native.o)\n"
    );
    assert_eq!(
        scratch.run("llbridge roundtrip lib.a yes.rlib"),
        "lib.a(native.o): warning: this holds no bitcode, and is skipped\n2 passed, 0 failed, 1 without bitcode\n"
    );
    assert_eq!(scratch.run("llbridge import yes.rlib -o three.mlir"), "");
    assert_contains(&scratch.fail("llbridge roundtrip no.rlib"), "-C embed-bitcode=yes");
}

#[test]
fn a_folder_is_searched_for_objects_and_archives() {
    let scratch = with_sources();
    scratch.write("build/script.a", "GROUP ( libm.a )\n").write("build/empty.a", "!<arch>\n").run(
        "clang -c -fembed-bitcode one.c -o build/one.o; clang -c -emit-llvm one.c -o build/one.bc
         clang -c -flto two.c; llvm-ar rc build/two.a two.o; mkdir native; cp native.o native; cp native.o build",
    );
    let output = scratch.run("llbridge import build --out-dir out; ls out");
    assert_contains(&output, "3 written, 0 failed, 3 without bitcode\none.mlir\none.o.mlir\ntwo.mlir\n");
    assert_contains(&scratch.fail("llbridge roundtrip native"), "native holds no bitcode; compile with");
}

#[test]
fn members_get_names_of_their_own_inside_the_output_folder() {
    let scratch = with_sources();
    scratch.run("clang -c -flto one.c");
    let (module, long) = (fs::read(scratch.path("one.o")).unwrap(), "n".repeat(300));
    let absolute = scratch.path("escaped.o").display().to_string();
    let names = ["a.o", "a.o", "a.2.o", "../../up.o", &absolute, "..", "dir\\back.o", &long];
    scratch.write("lib.a", archive(&names.map(|name| (name, &*module))));
    let written = scratch.run("llbridge import lib.a --out-dir out; find . -name '*.mlir' | sort");
    let stems = ["a.2.2", "a.2", "a", "back", "escaped", "member", &long[..200], "up"];
    assert_eq!(written, stems.map(|stem| format!("./out/lib/{stem}.mlir\n")).concat());
}

#[test]
fn a_bad_member_is_named_and_costs_no_other() {
    let scratch = with_sources();
    scratch.run("clang -c -flto one.c; clang -c -flto two.c; llvm-ar rcT thin.a one.o two.o; rm two.o");
    let [module, native] = ["one.o", "native.o"].map(|name| fs::read(scratch.path(name)).unwrap());
    scratch.write("lib.a", archive(&[("cut.o", &module[..400]), ("elf.o", &native[..100]), ("one.o", &module)]));
    let report = scratch.fail("llbridge roundtrip lib.a thin.a");
    assert_contains(&report, "lib.a(cut.o): error: cannot read this bitcode");
    assert_contains(&report, "lib.a(elf.o): error: this object file is truncated or corrupt");
    assert_contains(&report, "thin.a(two.o): error: cannot read two.o: No such file");
    assert_contains(&report, "2 passed, 3 failed");
}

#[test]
fn a_container_that_is_cut_anywhere_is_refused() {
    let scratch = with_sources();
    scratch.run("clang -c -fembed-bitcode one.c; clang -c -flto two.c; llvm-ar rc lib.a one.o two.o");
    for file in ["one.o", "lib.a"] {
        let bytes = fs::read(scratch.path(file)).unwrap();
        for length in 9..bytes.len() {
            let error = llbridge::read_bytes(&bytes[..length], llbridge::Format::Bc).unwrap_err();
            assert!(error.message().contains("truncated or corrupt"), "{file} cut to {length}: {error}");
        }
    }
}

#[test]
fn native_code_is_never_overwritten() {
    let scratch = with_sources();
    scratch.run("clang -c -fembed-bitcode one.c; llvm-ar rc lib.a one.o; ln -s native.o link.bc; cksum *.o *.a >sums");
    for output in ["-o one.o", "-o lib.a", "-o link.bc", "--link -o native.o"] {
        assert_contains(&scratch.fail(&format!("llbridge opt one.o {output}")), "whose code would be lost");
    }
    assert!(llbridge::write(&llbridge::Module::new(), scratch.path("native.o")).is_err());
    scratch.run("cksum *.o *.a | diff sums -; clang -c -flto two.c; llbridge opt two.o -o two.o");
}

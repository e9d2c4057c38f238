//! `opt --link` and `llbridge::link`, judged by `llvm-link` and by running the result.

use llbridge_tests::{Language, Scratch, assert_contains, in_checkout};

fn with_units() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("cp '{}'/* .", in_checkout("tests/sources/units").display()));
    scratch
}

#[test]
fn the_result_is_that_of_llvm_link_by_every_way() {
    let scratch = with_units();
    scratch.run(
        "clang++ -g -O1 -c -emit-llvm main.cpp library.cpp; llvm-ar rc lib.a library.bc
         show() { llvm-dis | sed -E '/^;/d; s/ +; preds = .*//'; }
         llvm-link main.bc library.bc | show >expected
         llbridge opt --link main.bc lib.a --emit bc | show | diff -u expected -
         llbridge opt --link main.bc lib.a | llbridge export --emit bc | show | diff -u expected -
         llbridge import main.bc -o main.mlir; llbridge opt --link main.mlir - -o mixed.bc <library.bc",
    );
    let linked = llbridge::link(["main.bc", "lib.a"].map(|name| scratch.path(name))).unwrap();
    llbridge::write(&linked, scratch.path("linked.bc")).unwrap();
    let expected = scratch.link_and_run(Language::Cpp, "main.bc library.bc");
    assert_eq!(scratch.link_and_run(Language::Cpp, "linked.bc"), expected);
    assert_eq!(scratch.link_and_run(Language::Cpp, "mixed.bc"), expected);
}

#[test]
fn thin_split_and_full_inputs_mix() {
    let scratch = with_units();
    let text = scratch.run(
        "clang++ -c -flto=thin -fno-split-lto-unit main.cpp -o thin.o; clang++ -c -flto main.cpp -o full.o
         clang++ -c -flto=thin -fsplit-lto-unit -fwhole-program-vtables library.cpp -o split.o
         llbridge opt --link thin.o split.o -o first.bc; llbridge opt --link full.o split.o --symbol-dce -o second.bc
         llvm-dis first.bc -o -; llvm-dis second.bc -o -",
    );
    assert!(!["ThinLTO", "EnableSplitLTOUnit", "^0 = module"].iter().any(|word| text.contains(word)), "{text}");
    let run = |inputs| scratch.link_and_run(Language::Cpp, &format!("-flto -fuse-ld=lld {inputs}"));
    assert_eq!([run("first.bc"), run("second.bc")], [run("full.o split.o"), run("full.o split.o")]);
}

/// More modules than are linked one by one. Each calls the next, and has a local function of the same name.
fn write_chain(scratch: &Scratch, count: usize) {
    for number in 0..count {
        let text = format!(
            "declare i32 @f{next}()\ndefine internal i32 @own() {{ ret i32 1 }}
             define i32 @f{number}() {{ %a = call i32 @f{next}() %b = call i32 @own()
               %c = add i32 %a, %b ret i32 %c }}",
            next = number + 1
        );
        scratch.write(format!("chain/{number:03}.ll"), text);
    }
}

#[test]
fn many_modules_link_and_keep_a_definition_that_only_a_later_one_needs() {
    let scratch = Scratch::new();
    write_chain(&scratch, 150);
    scratch.write("first.ll", "define linkonce_odr i32 @f150() { ret i32 1000 }");
    scratch.write("main.c", "int printf(const char *, ...), f0(void); int main(void) { printf(\"%d\", f0()); }");
    scratch.run("for again in 1 2; do llbridge opt --link first.ll chain -o chain/all.bc; done");
    assert_eq!(scratch.link_and_run(Language::C, "main.c chain/all.bc"), "1150");
}

#[test]
fn a_clash_names_the_symbol_and_both_files() {
    let scratch = Scratch::new();
    write_chain(&scratch, 150);
    scratch
        .write("again.ll", "define i32 @f70() { ret i32 0 }")
        .write("weak.ll", "define weak i32 @f70() { ret i32 0 }");
    assert_eq!(
        scratch.fail("llvm-as again.ll; llvm-ar rc lib.a again.bc; llbridge opt --link weak.ll chain lib.a -o out.bc"),
        "lib.a(again.bc): error: cannot link this with chain/070.ll: \
         Linking globals named 'f70': symbol multiply defined!\n"
    );
    assert!(!scratch.path("out.bc").exists());

    for size in [2, 4] {
        let flags = format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"wchar_size\", i32 {size}}}");
        scratch.write(format!("{size}.ll"), flags);
    }
    assert_contains(
        &scratch.fail("llbridge opt --link 2.ll weak.ll 4.ll"),
        "4.ll: error: cannot link this with 2.ll: linking module flags 'wchar_size'",
    );
}

#[test]
fn the_linkers_warnings_and_invalid_inputs_are_reported() {
    let scratch = Scratch::new();
    scratch.write("a.ll", "target triple = \"x86_64-linux-gnu\"").write("b.ll", "target triple = \"wasm32\"");
    scratch.write("bad.ll", "define void @f() {\n%a = add i8 %b, 1\n%b = add i8 1, 1\nret void }");
    assert_contains(
        &scratch.run("llbridge opt --link a.ll b.ll -o out.bc"),
        "warning: Linking two modules of different",
    );
    assert_contains(&scratch.fail("llbridge opt --link a.ll bad.ll"), "bad.ll: error: invalid module in @f");
}

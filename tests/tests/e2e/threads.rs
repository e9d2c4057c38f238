//! Import on several threads, and the ways that free one form of a large module while they make the other.

use llbridge::inkwell::context::Context;
use llbridge::{Format, ir};
use llbridge_export::{Purpose, export_and_empty};
use llbridge_tests::{Language, Scratch, assert_contains};

/// Functions that share all that has an identity but no name: structs, block addresses, and distinct nodes.
fn module_of_shared_parts(functions: usize) -> String {
    let mut text: String = (0..functions).map(|n| format!("%{n} = type {{ i8 }}\n")).collect();
    for n in 0..functions {
        let (next, far) = ((n + 1) % functions, functions - 1 - n);
        // Only every third has a block whose address is taken, since such a body is never freed.
        let tagged = next / 3 * 3;
        text += &format!(
            "define ptr @f{n}(i1 %c, ptr %p) {{
               %own = alloca %{far}
               %shared = alloca %{next}, !shared !{next}
               br i1 %c, label %one, label %two, !prof !{{!\"branch_weights\", i32 {}, i32 1}}
             one:
               %x = load ptr, ptr %p, !invariant.load !{{}}, !shared !{far}
               store ptr blockaddress(@f{tagged}, %one), ptr %p
               store ptr %x, ptr %p
               br label %two
             two:
               ret ptr blockaddress(@f{tagged}, %two)
               uselistorder ptr %p, {{ 2, 0, 1 }}
             }}
             !{n} = distinct !{{!{next}}}\n",
            n % 7
        );
    }
    text
}

/// Checks that each command gives the same on any number of threads, and that `in.bc` survives.
fn assert_alike_on_any_threads(scratch: &Scratch, commands: &[&str]) {
    for command in commands {
        scratch.run(&format!(
            "for j in 1 2 7; do llbridge {command} -j$j in.bc &>$j.out; done; cmp 1.out 2.out; cmp 1.out 7.out"
        ));
    }
    scratch.run(
        "llbridge import -j7 in.bc | llbridge export -o out.bc
         for f in in out; do llvm-dis --preserve-ll-uselistorder <$f.bc | grep -v '^uselistorder' >$f.txt; done
         diff in.txt out.txt",
    );
}

#[test]
fn nameless_parts_are_numbered_alike_on_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.write("in.ll", module_of_shared_parts(900)).run("llvm-as in.ll");
    assert_alike_on_any_threads(&scratch, &["import", "opt --emit bc"]);
    assert_eq!(scratch.run("llbridge import -j7 in.bc | grep -c 'cond_br.* weights('"), "900\n");
}

#[test]
fn a_compilers_output_is_imported_alike_on_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O2 -g", "in.bc");
    assert_alike_on_any_threads(&scratch, &["import", "import --upstream", "opt --symbol-dce --emit ll"]);
}

#[test]
fn freeing_bodies_on_the_way_changes_nothing() {
    let text = module_of_shared_parts(900);
    let expected = llbridge::read_bytes(text.as_str(), Format::Ll).unwrap();
    let context = Context::create();
    let exported = llbridge::export(&expected, &context).unwrap();
    let expected_ll = exported.to_string();

    let mut module: ir::Module = llbridge_import::import_and_free(exported).unwrap();
    assert!(module.to_text() == expected.to_text());
    let other_context = Context::create();
    let again = export_and_empty(&mut module, &other_context, Purpose::Memory).unwrap();
    assert!(again.module.to_string() == expected_ll);
    assert!(module.functions().all(|function| function.is_declaration()));
}

#[test]
fn llvms_complaint_about_a_freed_body_points_at_its_function() {
    let text = r#"module attributes {llbridge.format = 1 : i64} {
      llvm.func @f(%p: !llvm.ptr) {
        %x = llvm.load %p {md.range = #llvm.md<1 : i8>} : !llvm.ptr -> i8
        llvm.return
      }
    }"#;
    let (mut module, context) = (llbridge::read_bytes(text, Format::Mlir).unwrap(), Context::create());
    let exported = export_and_empty(&mut module, &context, Purpose::Memory).unwrap();
    let error = llbridge_export::verify(&module, &exported.module).unwrap_err();
    assert_contains(&error.message, "Unfinished range");
    assert_eq!(error.position.unwrap().line, 2);
}

#[test]
fn llvms_verdict_comes_before_anything_about_the_rewrite_for_mlir() {
    let scratch = Scratch::new();
    scratch.write("in.ll", "define void @f() \"frame-pointer\"=\"odd\" {\nnamed:\n  ret void\n}");
    let message = scratch.fail("llbridge import --upstream -j2 in.ll");
    assert_contains(&message, "invalid value for 'frame-pointer'");
    assert_eq!(message, scratch.fail("llbridge import --upstream -j1 in.ll"));
}

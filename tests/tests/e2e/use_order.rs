//! The order of each value's uses, which decides the machine code.

use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch};

fn compiles_to_the_same_object(language: Language) {
    let scratch = Scratch::new();
    scratch.compile(language, "-O2", "in.bc");
    scratch.run(
        "llbridge import in.bc | llbridge export -o out.bc
         cmp <(llc -O2 -filetype=obj <in.bc) <(llc -O2 -filetype=obj <out.bc)
         cmp <(clang -O2 -c -x ir - -o - <in.bc) <(clang -O2 -c -x ir - -o - <out.bc)",
    );
}

#[test]
fn c_compiles_to_the_same_object() {
    compiles_to_the_same_object(Language::C);
}

#[test]
fn cpp_compiles_to_the_same_object() {
    compiles_to_the_same_object(Language::Cpp);
}

#[test]
fn input_that_records_no_order_gets_none() {
    let scratch = Scratch::new();
    scratch.compile(Language::Cpp, "-O2 -g", "in.bc");
    assert!(scratch.run("llbridge import in.bc").contains("use_order"));
    let text = scratch.run("opt -preserve-bc-uselistorder=false in.bc | llbridge import");
    assert!(!text.contains("use_order") && text.contains("llbridge.format = 1"));
}

#[test]
fn a_module_exported_in_memory_has_the_order_of_the_input() {
    let scratch = Scratch::new();
    scratch.compile(Language::C, "-O2", "recorded.bc");
    scratch.run("opt -preserve-bc-uselistorder=false recorded.bc -o default.bc");
    for name in ["recorded.bc", "default.bc"] {
        let module = llbridge::read(scratch.path(name)).unwrap();
        let context = llbridge::inkwell::context::Context::create();
        let again = llbridge::import(&llbridge::export(&module, &context).unwrap()).unwrap();
        assert_eq!(again.to_text(), module.to_text());
    }
}

#[test]
fn an_edit_ends_only_the_orders_that_it_touches() {
    let scratch = Scratch::new();
    scratch.write(
        "in.ll",
        "define i8 @f(i8 %kept, i8 %edited) {
           %a = add i8 %kept, %edited
           %b = sub i8 %kept, %edited
           %gone = mul i8 %edited, %edited
           %c = xor i8 %gone, %gone
           ret i8 %a
           uselistorder i8 %kept, { 1, 0 }
           uselistorder i8 %edited, { 3, 2, 1, 0 }
           uselistorder i8 %gone, { 1, 0 }
         }",
    );
    let mut module = llbridge::read(scratch.path("in.ll")).unwrap();
    let function = module.functions().next().unwrap().id;
    let body = module.body.inner_mut(function).unwrap();
    let is_dropped = |&op: &Op| body[op].kind == LlvmOp::Mul || body[op].kind == LlvmOp::Xor;
    body.ops().filter(is_dropped).collect::<Vec<_>>().into_iter().for_each(|op| body.remove_op(op));
    llbridge::write(&module, scratch.path("out.mlir")).unwrap();
    let orders = "llbridge export out.mlir --emit bc | llvm-dis -preserve-ll-uselistorder | grep '^  uselistorder'";
    assert_eq!(scratch.run(orders), "  uselistorder i8 %kept, { 1, 0 }\n");
}

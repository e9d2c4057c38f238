//! Adding to a module while its functions are edited, and what the linker is told.

use llbridge_ir::llvm::{ComdatKind, key};
use llbridge_ir::prelude::*;

use crate::editing::doubling;

/// Gives `function` a string and a counter of its own, and a hook and a total that it shares with some others.
fn instrument(mut function: FunctionMut<'_>) {
    let (ctx, number) = (function.ctx, function.name()[1..].parse::<u32>().unwrap());
    let ty = ctx.function_type(Type::VOID, &[Type::PTR; 3], false);
    let name = function.c_string(function.name().as_bytes());
    let hook = function.declare_function_with(format!("hook{}", number % 37), ty, |new| {
        new.add_attribute("nounwind", "");
    });
    let total = function.declare_global_with(format!("total{}", number % 11), Type::I64, |new| {
        new.set(key::VALUE, Attr::ZERO).set_linkage(Linkage::Internal);
    });
    let counter = function.add_global("", Type::I64, Attr::ZERO).unwrap().set_linkage(Linkage::Private).symbol();
    let args = [name, function.address(total.unwrap()), function.address(counter)];
    function.at_entry().call(hook.unwrap(), &args);
    function.header().add_attribute("noinline", "");
}

#[test]
fn additions_do_not_depend_on_the_order_of_the_work() {
    let text = |edit: &(dyn Fn(&mut Module) + Sync)| {
        let mut module = doubling(600);
        rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap().install(|| edit(&mut module));
        module.verify().unwrap();
        module.to_text()
    };
    let in_order = text(&|module| module.functions_mut().for_each(instrument));
    let counts = ["llvm.func @hook", "internal @total", "noinline"].map(|part| in_order.matches(part).count());
    assert_eq!(counts, [37, 11, 600]);
    assert!(in_order == text(&|module| module.par_functions_mut().for_each(instrument)));
    assert!(in_order == text(&|module| Vec::from_iter(module.functions_mut()).into_iter().rev().for_each(instrument)));
    assert!(
        in_order == text(&|module| (0..600).for_each(|n| instrument(module.function_mut(&format!("f{n}")).unwrap())))
    );
}

#[test]
fn a_function_cannot_take_a_name_that_means_something_else() {
    let mut module = doubling(2);
    let mut function = module.function_mut("f0").unwrap();
    let own = function.reference();
    assert_eq!(function.declare_function("f0", own.ty), Ok(own));
    assert!(function.add_global("f1", Type::I8, None).is_err() && function.declare_global("f1", Type::I8).is_err());
    assert!(function.declare_global("g", Type::I8).is_ok() && function.declare_global("g", Type::I32).is_err());
    assert!(function.declare_function("g", own.ty).is_err());
    module.verify().unwrap();
}

#[test]
fn used_lists_hold_each_symbol_once() {
    let mut module = doubling(2);
    let [f0, f1] = ["f0", "f1"].map(|name| module.ctx.symbol(name));
    let far = module.add_global("far", Type::I8, Attr::ZERO).unwrap().set(key::ADDR_SPACE, 3).symbol();
    module.add_used(&[f0, far, f0]).and_then(|()| module.add_used(&[far])).unwrap();
    module.add_compiler_used(&[f1]).unwrap();
    assert_eq!(Vec::from_iter(module.used()), [f0, far, f1]);
    module.verify().unwrap();
    let unnamed = module.add_c_string("");
    assert!(module.add_used(&[unnamed]).is_err());
    module.remove_used(&[f0, f1]).unwrap();
    assert_eq!(Vec::from_iter(module.used()), [far]);
    assert!(module.global("llvm.compiler.used").is_none());
}

#[test]
fn a_comdat_is_renamed_with_its_key() {
    let mut module = doubling(3);
    let comdat = module.add_comdat("f0", ComdatKind::Any).unwrap();
    assert!(module.add_comdat("f0", ComdatKind::Largest).is_err());
    module.add_comdat("taken", ComdatKind::Any).unwrap();
    for member in ["f0", "f1"] {
        module.global_mut(member).unwrap().set_comdat(comdat);
    }
    assert!(module.rename("f0", "taken").is_err() && module.rename("f0", "").is_err());
    assert!(module.rename_all([("f0", "same"), ("f2", "same")]).is_err());
    module.rename_all([("f0", "key"), ("f1", "member")]).unwrap();
    let (renamed, kind) = module.comdat("key").unwrap();
    assert_eq!((kind, module.comdat("f0"), module.comdat("member")), (ComdatKind::Any, None, None));
    assert_eq!(Vec::from_iter(module.functions().map(|it| it.comdat())), [Some(renamed), Some(renamed), None]);
    module.verify().unwrap();
}

//! Editing a live LLVM module, judged by what LLVM prints of it, with the order of uses.

use llbridge::inkwell::context::Context;
use llbridge::ir::Field;
use llbridge::ir::llvm::key;
use llbridge::prelude::*;
use llbridge_llvm_shim as shim;
use llbridge_tests::assert_contains;

type Llvm<'c> = llbridge::inkwell::module::Module<'c>;

const INPUT: &str = r#"
%pair = type { i32, ptr }
$shared = comdat any
@table = global [2 x ptr] [ptr blockaddress(@jump, %near), ptr blockaddress(@jump, %far)]
@pair = global %pair { i32 1, ptr @table }, comdat($shared)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @first, ptr null }]
declare void @hook()
define void @first() { call void @hook()  ret void, !note !1 }
define void @second() { call void @hook()  call void @hook()  ret void }
define void @jump(ptr %to) {
  call void @hook()
  indirectbr ptr %to, [label %near, label %far]
near:
  store %pair zeroinitializer, ptr @pair
  ret void
far:
  ret void
}
uselistorder ptr @hook, { 2, 0, 3, 1 }
!list = !{!0}
!0 = distinct !{!"old", ptr @first}
!1 = !{!0}
"#;

fn read<'c>(context: &'c Context, text: &str) -> Llvm<'c> {
    shim::read(context, text.as_bytes(), b"identifier").unwrap()
}

fn printed(llvm: &Llvm<'_>, with_use_order: bool) -> String {
    let mut text = Vec::new();
    shim::write_text(llvm, with_use_order, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Editing in place gives what editing a copy does. The result has the order of uses.
fn edited(edit: impl Fn(&mut Module) -> llbridge::Result<()> + Send) -> String {
    let (context, fresh) = (Context::create(), Context::create());
    let mut llvm = read(&context, INPUT);
    let mut copy = llbridge::import(&llvm).unwrap();
    edit(&mut copy).unwrap();
    assert!(llbridge::edit_in_place(&mut llvm, edit).unwrap());
    let expected = printed(&llbridge::export(&copy, &fresh).unwrap(), false);
    assert_same(&without_comments(&expected), &without_comments(&printed(&llvm, false)));
    printed(&llvm, true)
}

fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [line.split(';').next().unwrap().trim_end(), "\n"]).collect()
}

#[track_caller]
fn assert_same(expected: &str, actual: &str) {
    assert!(expected == actual, "{}", similar::TextDiff::from_lines(expected, actual).unified_diff());
}

#[test]
fn writing_everything_back_changes_nothing() {
    // Older versions also print the order of the uses of plain numbers, which no pass looks at.
    let with_use_order = cfg!(llvm_since = "21");
    let cases = crate::cases::LOSSLESS.iter().map(|path| std::fs::read_to_string(path).unwrap());
    for text in cases.chain([INPUT.to_owned()]) {
        let context = Context::create();
        let mut llvm = read(&context, &text);
        let before = printed(&llvm, with_use_order);
        assert!(!llbridge::edit_in_place(&mut llvm, |_| Ok(())).unwrap());
        let rewrite =
            |module: &mut Module| Ok(PassManager::default().add(llbridge::ir::passes::RewriteAll).run(module)?);
        assert!(llbridge::edit_in_place(&mut llvm, rewrite).unwrap());
        assert_same(&before, &printed(&llvm, with_use_order));
    }
}

#[test]
fn what_is_not_edited_stays_the_same_object() {
    let context = Context::create();
    let mut llvm = read(&context, INPUT);
    let entry = |llvm: &Llvm<'_>| llvm.get_function("first").unwrap().get_first_basic_block().unwrap().as_mut_ptr();
    let (before, second) = (entry(&llvm), llvm.get_function("second").unwrap());
    let edit = |module: &mut Module| {
        module.function_mut("second").unwrap().header().set_linkage(Linkage::Internal);
        Ok(())
    };
    llbridge::edit_in_place(&mut llvm, edit).unwrap();
    assert_eq!(entry(&llvm), before);
    assert_eq!(llvm.get_function("second"), Some(second));
    assert_eq!(second.get_linkage(), llbridge::inkwell::module::Linkage::Internal);
}

#[test]
fn a_new_use_leaves_the_others_in_their_order() {
    let context = Context::create();
    let mut llvm = read(&context, INPUT);
    let callers = |llvm: &Llvm<'_>| {
        use llbridge::inkwell::values::{AnyValueEnum, BasicValue};
        let first = llvm.get_function("hook").unwrap().as_global_value().as_pointer_value().get_first_use();
        let caller = |user| {
            let AnyValueEnum::InstructionValue(call) = user else { panic!("{user:?} is no call") };
            call.get_parent().unwrap().get_parent().unwrap().get_name().to_string_lossy().into_owned()
        };
        std::iter::successors(first, |it| it.get_next_use()).map(|it| caller(it.get_user())).collect::<Vec<_>>()
    };
    let before = callers(&llvm);
    let edit = |module: &mut Module| {
        let hook = module.function("hook").unwrap().reference();
        module.function_mut("second").unwrap().at_entry().call(hook, &[]);
        Ok(())
    };
    llbridge::edit_in_place(&mut llvm, edit).unwrap();
    assert_eq!(callers(&llvm), [vec!["second".to_owned()], before].concat());
}

#[test]
fn addresses_of_blocks_follow_either_side() {
    let text = edited(|module| {
        let hook = module.function("hook").unwrap().reference();
        module.function_mut("jump").unwrap().at_entry().call(hook, &[]);
        Ok(())
    });
    assert_contains(&text, "[ptr blockaddress(@jump, %near), ptr blockaddress(@jump, %far)]");
    edited(|module| {
        module.global_mut("table").unwrap().set_linkage(Linkage::Internal);
        Ok(())
    });
}

#[test]
fn globals_can_be_added_erased_renamed_and_retyped() {
    let text = edited(|module| {
        let copy = module.clone_function("second", "third")?.symbol();
        module.add_constructor(copy, 2)?;
        module.erase("second");
        module.rename("first", "swapped")?;
        module.rename("hook", "first")?;
        Ok(module.rename("swapped", "hook")?)
    });
    assert_contains(&text, "ptr @hook, ptr null }, { i32, ptr, ptr } { i32 2, ptr @third, ptr null }]");
}

#[test]
fn an_edited_node_reaches_all_that_leads_to_it() {
    let text = edited(|module| {
        let list = module.ops().find_map(|op| op.attrs().array(key::NODES)).unwrap();
        let node = module.ctx[list[0]].as_node().unwrap();
        module.ctx[node].fields[0] = Field::Str(module.ctx.str("new"));
        Ok(())
    });
    assert!(text.contains("!\"new\"") && !text.contains("!\"old\""));
}

#[test]
fn another_module_can_take_the_place() {
    let text = edited(|module| {
        *module = llbridge::read_bytes(INPUT.replace("@second", "@other"), llbridge::Format::Ll)?;
        Ok(())
    });
    assert!(text.contains("; ModuleID = 'identifier'") && !text.contains("%pair.0"));
}

#[test]
fn an_edit_that_llvm_rejects_is_undone() {
    let context = Context::create();
    let mut llvm = read(&context, INPUT);
    let before = printed(&llvm, true);
    let edit = |module: &mut Module| {
        module.rename("first", "renamed")?;
        let empty = module.ctx.tuple([]);
        let mut function = module.function_mut("jump").unwrap();
        let address = function.params()[0];
        function.at_entry().with("md.nonnull", empty).load(address, Type::I32);
        Ok(())
    };
    assert_contains(llbridge::edit_in_place(&mut llvm, edit).unwrap_err().message(), "LLVM rejects the module");
    assert_same(&before, &printed(&llvm, true));
}

#[test]
fn two_edges_to_one_block_may_pass_different_values() {
    let text = edited(|module| {
        let mut f = module.add_function("pick", module.ctx.function_type(Type::I8, &[Type::I1], false))?;
        let (condition, join) = (f.params()[0], f.add_block("join"));
        let (picked, one, two) = (f.add_argument(join, Type::I8), f.int(Type::I8, 1), f.int(Type::I8, 2));
        f.cond_br(condition, (join, &[one]), (join, &[two]));
        f.at_end(join).ret(&[picked]);
        Ok(())
    });
    assert!(text.contains("phi i8 [ 1, %1 ], [ 2, %3 ]"), "{text}");
}

//! The editor: use lists under random rewrites, misuse, and parallel work.

use llbridge_ir::analysis::{Use, Uses};
use llbridge_ir::llvm::{BundleTag, Overflow, key};
use llbridge_ir::prelude::*;
use llbridge_ir::{Field, Traits};

/// A module of `count` functions `f0`, `f1`, ... that double their argument.
pub fn doubling(count: usize) -> Module {
    let mut module = Module::new();
    let ty = module.ctx.function_type(Type::I32, &[Type::I32], false);
    for number in 0..count {
        let mut function = module.add_function(format!("f{number}"), ty).unwrap();
        let x = function.params()[0];
        let sum = function.add(x, x);
        function.ret(&[sum]);
    }
    module
}

/// One rewrite, which need not leave the function valid.
fn rewrite(editor: &mut Editor<'_>, values: &mut Vec<Value>, all_ops: &mut Vec<Op>, random: &mut fastrand::Rng) {
    let (op, other) = (all_ops[random.usize(..all_ops.len())], all_ops[random.usize(..all_ops.len())]);
    let [a, b] = [(); 2].map(|()| values[random.usize(..values.len())]);
    match random.u8(..14) {
        0..=2 => {
            values.push(editor.before(op).mul(a, b));
            all_ops.extend(editor.body().defining_op(values[values.len() - 1]));
        }
        3 => values.push(editor.int(Type::I32, random.u8(..4))),
        4 => editor.erase(op),
        5 => editor.replace_all_uses(a, b),
        6 => editor.replace(op, a),
        7 => editor.move_before(op, other),
        8 => editor.set_operands(op, &[a, b]),
        9 => _ = editor.set_use(Use { op, edge: random.bool().then_some(0), index: random.u32(..3) }, a),
        10 => _ = editor.split_block(op),
        11 => {
            let block = editor.add_block("");
            values.push(editor.add_argument(block, Type::I32));
            all_ops.push(editor.after(op).cond_br(a, (block, &[b]), (block, &[a])));
        }
        12 => _ = editor.split_edge(op, random.usize(..2)),
        _ => match editor.body().block_of(other) {
            Some(block) if random.u8(..4) == 0 => editor.erase_block(block),
            Some(block) => _ = editor.set_target(op, 0, (block, &[a, b])),
            None => _ = editor.after(op).dbg_value(&[a], Attr::UNIT),
        },
    }
}

#[test]
fn random_rewrites_keep_use_lists_right() {
    for seed in 0..150 {
        let (mut module, mut random) = (doubling(1), fastrand::Rng::with_seed(seed));
        let mut function = module.function_mut("f0").unwrap();
        let (mut values, mut ops) = (function.params().to_vec(), function.ops().collect());
        for step in 0..120 {
            rewrite(&mut function, &mut values, &mut ops, &mut random);
            // Reading a list prunes it, so most are left unread for a while.
            let fresh = Uses::new(function.body());
            for &value in values.iter().filter(|_| step == 119 || random.u8(..10) == 0) {
                let mut expected = fresh.of(value).to_vec();
                expected.sort();
                let is_used = expected.iter().any(|place| !function.op(place.op).kind().is_debug_record());
                assert_eq!(function.is_used(value), is_used, "seed {seed}, step {step}");
                assert_eq!(function.uses(value), expected, "seed {seed}, step {step}");
            }
        }
        // Whatever has become of it, it is reported and printed without a panic.
        module.verify().ok();
        assert!(module.to_text().contains("f0"));
    }
}

#[test]
fn misuse_is_a_message_that_names_the_op() {
    type Misuse = fn(&mut Editor<'_>, Op, Value);
    let cases: [(Misuse, &str); 6] = [
        (|editor, add, _| editor.erase(add), "'llvm.return' op operand #0 has no definition"),
        (|editor, add, x| _ = editor.after(add).ret(&[x]), "'llvm.return' op must be the last"),
        (|editor, add, x| _ = editor.before(add).load(x, Type::I32), "'llvm.load' op operand #0 must be a pointer"),
        (|editor, add, x| _ = editor.before(add).zext(x, Type::VOID), "'llvm.zext' op cannot have a result"),
        (|editor, add, _| editor.set_attr(add, "overflowFlags", "nsw"), "'llvm.add' op attribute 'overflowFlags'"),
        (
            |editor, add, x| {
                editor.replace(add, x);
                editor.before(add).mul(x, x);
            },
            "'llvm.mul' op ends its block",
        ),
    ];
    for (misuse, expected) in cases {
        let mut module = doubling(1);
        let mut function = module.function_mut("f0").unwrap();
        let (add, x) = (function.ops().next().unwrap(), function.params()[0]);
        misuse(&mut function, add, x);
        let message = module.verify().unwrap_err().message;
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn names_are_not_taken_twice() {
    let mut module = doubling(2);
    let ty = module.function("f0").unwrap().ty();
    assert!(module.add_function("f0", ty).is_err() && module.add_global("f0", Type::I8, None).is_err());
    assert!(module.declare_function("f0", module.ctx.function_type(Type::VOID, &[], false)).is_err());
    assert!(module.declare_function("g", Type::I8).is_err() && module.rename("f0", "f1").is_err());
    assert!(module.erase("f1") && !module.erase("f1"));
    module.rename("f0", "f1").unwrap();
    module.clone_function("f1", "f0").unwrap();
    assert_eq!(module.functions().map(|function| function.name()).collect::<Vec<_>>(), ["f1", "f0"]);
    module.verify().unwrap();
}

#[test]
fn a_constant_has_one_op_that_dominates_its_uses() {
    let mut module = doubling(1);
    let mut function = module.function_mut("f0").unwrap();
    let (zero, seven) = (function.zero(Type::PTR), function.int(Type::I32, 7));
    let first = function.ops().next().unwrap();
    function.before(first).store(seven, zero);
    let mut function = module.function_mut("f0").unwrap();
    assert_eq!((function.constant(Attr::ZERO, Type::PTR), function.int(Type::I32, 7 - (1i64 << 32))), (zero, seven));
    assert_eq!(function.as_function().ops().filter(|op| op.kind().has(Traits::CONSTANT)).count(), 2);
    module.verify().unwrap();
}

#[test]
fn a_parallel_walk_prints_the_same_on_any_number_of_threads() {
    let text = |threads| {
        let mut module = doubling(3000);
        let work = || {
            module.par_functions_mut().for_each(|mut function| {
                let (ctx, add) = (function.ctx, function.ops().next().unwrap());
                let number: u32 = function.name()[1..].parse().unwrap();
                let constant = function.int(Type::I32, number % 700);
                function.set_use(Use { op: add, edge: None, index: 1 }, constant);
                let shared = ctx.tuple([Field::Const(ctx.int(Type::I64, number % 50))]);
                function.set_metadata(add, "ours", ctx.self_referring_tuple([shared.into()]));
            });
        };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
        module.verify().unwrap();
        module.to_text()
    };
    let alone = text(1);
    assert_eq!(alone.matches("md.ours").count(), 3000);
    assert!(alone == text(8));
}

/// Ids of a function that is larger than `f0`, so that they are out of range there, and in a debug build also
/// ids whose numbers `f0` has.
fn foreign_ids(module: &mut Module) -> Vec<(Op, Block, Value)> {
    let mut other = module.function_mut("f1").unwrap();
    let (add, entry, x) = (other.ops().next().unwrap(), other.blocks().next().unwrap(), other.params()[0]);
    let blocks = [(); 5].map(|()| other.add_block(""));
    let last = blocks.map(|block| (other.at_end(block).mul(x, x), other.unreachable()))[4];
    [(last.1, blocks[4], last.0)].into_iter().chain(cfg!(debug_assertions).then_some((add, entry, x))).collect()
}

#[test]
fn an_id_of_another_function_is_an_error_that_says_so() {
    type Misuse = fn(&mut Editor<'_>, Op, (Op, Block, Value));
    let cases: [(Misuse, &str); 12] = [
        (|editor, add, (.., value)| _ = editor.before(add).mul(value, value), "a value"),
        (|editor, add, (.., value)| editor.replace(add, value), "a value"),
        (|editor, add, (.., value)| editor.set_operands(add, &[value, value]), "a value"),
        (|editor, add, (.., value)| editor.body_mut().set_operands(add, &[value, value]), "a value"),
        (|editor, _, (.., value)| _ = editor.type_of(value), "a value"),
        (|editor, _, (op, ..)| editor.erase(op), "an op"),
        (|editor, _, (op, ..)| _ = editor.after(op).unreachable(), "an op"),
        (|editor, _, (op, ..)| _ = editor.op(op).view(), "an op"),
        (|editor, add, (op, ..)| editor.move_before(op, add), "an op"),
        (|editor, _, (_, block, _)| _ = editor.at_start(block).unreachable(), "a block"),
        (|editor, add, (_, block, _)| _ = editor.before(add).br(block), "a block"),
        (|editor, add, (_, block, _)| editor.body_mut().push_successor(add, block, &[]), "a block"),
    ];
    let mut original = doubling(2);
    for ids in foreign_ids(&mut original) {
        for (misuse, noun) in cases {
            let mut module = original.clone();
            let mut function = module.function_mut("f0").unwrap();
            assert!(function.split_block(ids.0).unwrap_err().message.contains("an op of another function"));
            let add = function.ops().next().unwrap();
            misuse(&mut function, add, ids);
            let message = module.verify().unwrap_err().message;
            assert!(message.contains(&format!("{noun} of another function")), "{message}");
        }
    }
}

#[test]
fn what_is_staged_passes_over_constants() {
    let mut module = doubling(1);
    let mut function = module.function_mut("f0").unwrap();
    let (add, x, callee) = (function.ops().next().unwrap(), function.params()[0], function.reference());
    function.before(add).with(key::OVERFLOW, Overflow::NSW);
    let two = function.int(Type::I32, 2);
    let product = function.mul(x, two);
    assert_eq!(function.definition_of(product).unwrap().to_string(), "%1 = llvm.mul %arg0, %0 overflow<nsw> : i32");

    function.with_bundle(BundleTag::Deopt, &[x, two]).with_bundle("ours", &[]);
    let three = function.int(Type::I32, 3);
    let call = function.call(callee, &[three]);
    function.set_arguments(call, &[product]);
    function.set_bundle(call, "ours", &[three]);
    let view = Call::of(function.op(call)).unwrap();
    assert_eq!(view.args, [product]);
    assert_eq!([view.bundle(BundleTag::Deopt), view.bundle("ours")], [Some(&[x, two][..]), Some(&[three][..])]);
    function.remove_bundle(call, "deopt");
    function.remove_bundle(call, "ours");
    assert_eq!((function.op(call).operands(), function.op(call).attrs().all().len()), (&[product][..], 1));
    module.verify().unwrap();
}

#[test]
fn a_float_of_another_type_is_an_error() {
    for ty in [Type::I32, Type::F64] {
        let mut module = Module::new();
        module.add_global("g", ty, module.ctx.float(Type::I32, 1.5)).unwrap();
        assert!(module.verify().unwrap_err().message.contains("has '1.5 : i32' where a constant"));
    }
}

#[test]
fn ops_blocks_and_functions_display() {
    let mut module = doubling(1);
    let function = module.function_mut("f0").unwrap();
    let ops = "  %0 = llvm.add %arg0, %arg0 : i32\n  llvm.return %0 : i32";
    assert_eq!(function.to_string(), format!("llvm.func @f0(%arg0: i32) -> i32 {{\n{ops}\n}}"));
    let entry = function.blocks().next().unwrap();
    assert_eq!(function.display_block(entry).to_string(), format!("^bb0(%arg0: i32):\n{ops}"));
}

#[test]
fn a_field_that_a_node_lacks_is_an_error() {
    let file = llbridge_ir::Node::new(llbridge_ir::NodeKind::File);
    assert_eq!(file.get("directory"), Ok(Field::Null));
    assert_eq!(file.get("folder").unwrap_err().message(), "'#llvm.di_file' has no field 'folder'");
}

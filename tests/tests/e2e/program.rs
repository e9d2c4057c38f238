//! How a `Program` resolves symbols, and post-dominators against LLVM's.

use llbridge::ir::analysis::{ControlDependence, PostDominators, Predecessors};
use llbridge::prelude::*;
use llbridge::{Format, Program};
use llbridge_tests::{Scratch, assert_contains, in_checkout};

fn program(texts: &[&str]) -> Program {
    Program::new(texts.iter().map(|&text| (String::new(), llbridge::read_bytes(text, Format::Ll).unwrap())))
}

#[test]
fn the_definition_is_the_one_that_a_linker_takes() {
    let linkages = ["", "weak", "linkonce_odr", "available_externally", "internal"];
    let scratch = Scratch::new();
    scratch.write("main.ll", "declare i32 @f()\ndefine i32 @main() { %n = call i32 @f()  ret i32 %n }");
    for (first, second) in linkages.iter().flat_map(|first| linkages.map(|second| (first, second))) {
        for (number, linkage) in [(1, *first), (2, second)] {
            scratch.write(format!("{number}.ll"), format!("define {linkage} i32 @f() {{ ret i32 {number} }}"));
        }
        let program = llbridge::read_program(["main.ll", "1.ll", "2.ll"].map(|name| scratch.path(name))).unwrap();
        let found = program.resolve(0, "f").filter(|_| program.clashes().is_empty());
        let found = found.filter(|it| it.function().unwrap().linkage() != Linkage::AvailableExternally);
        let ran = scratch.try_run(
            "for name in 1 2; do llc -filetype=obj $name.ll; done; test -e main.o || llc -filetype=obj main.ll
             cc main.o 1.o 2.o -o app || exit 0; ./app",
        );
        assert_eq!(found.map_or(0, |it| it.module), ran.status as usize, "`{first}` and `{second}`");
    }
}

#[test]
fn locals_comdats_commons_and_assembly_names_resolve() {
    let group = |kind: &str, size: usize| {
        format!(
            "$g = comdat {kind}\n@g = global [{size} x i8] zeroinitializer, comdat
             define internal void @member() comdat($g) {{ ret void }}
             define internal void @own() {{ ret void }}\n@c = common global [{size} x i8] zeroinitializer"
        )
    };
    let modules = |program: &Program, name| [0, 1].map(|from| program.resolve(from, name).map(|it| it.module));
    let any = program(&[&group("any", 1), &group("any", 2)]);
    assert_eq!(modules(&any, "own"), [Some(0), Some(1)]);
    assert_eq!(modules(&any, "g"), [Some(0), Some(0)]);
    assert_eq!(modules(&any, "member"), [Some(0), None]);
    assert_eq!(modules(&any, "c"), [Some(1), Some(1)]);
    assert!(any.definition("own").is_none() && any.clashes().is_empty());
    assert_eq!(any.call_graph().functions().len(), 3);
    assert_eq!(modules(&program(&[&group("largest", 1), &group("largest", 2)]), "g"), [Some(1), Some(1)]);
    assert_eq!(program(&[&group("nodeduplicate", 1), &group("nodeduplicate", 2)]).clashes().len(), 1);

    let darwin = program(&["target datalayout = \"m:o\"\ndeclare void @\"\\01_f\"()", "define void @f() { ret void }"]);
    assert_eq!(darwin.resolve(0, "\x01_f").unwrap().module, 1);
}

#[test]
fn a_call_from_outside_may_reach_each_of_clashing_definitions() {
    let defining = "define void @f() { call void @f()  ret void }";
    let program = program(&[defining, defining, "declare void @f()\ndefine void @g() { call void @f()  ret void }"]);
    let graph = program.call_graph();
    let reached = |caller| graph.callees(caller).map(|edge| graph.module_of(edge.callee)).collect::<Vec<_>>();
    assert_eq!(graph.functions().map(reached).collect::<Vec<_>>(), [vec![0], vec![1], vec![0, 1]]);
}

#[test]
fn a_build_folder_is_one_program() {
    let scratch = Scratch::new();
    let sources = in_checkout("tests/sources/units");
    scratch.run(&format!("clang -c -fembed-bitcode '{}'/*.c; llvm-ar rc lib.a library.o", sources.display()));
    let program = llbridge::read_program([scratch.path("")]).unwrap();
    assert_eq!(program.modules().len(), 2);
    assert!(program.module_names()[0].ends_with("lib.a(library.o)"));
    assert_eq!(program.definition("replaced").unwrap().module, 1);
    let graph = program.call_graph();
    let path = graph.shortest_path(graph.find("main")[0], graph.find("longjmp")[0]).unwrap();
    assert_eq!(path.iter().map(|edge| graph.module_of(edge.caller)).collect::<Vec<_>>(), [1, 0]);

    scratch.run("clang -c -xc /dev/null -o native.o");
    let (sender, warnings) = std::sync::mpsc::channel();
    let mut translator = llbridge::Translator::default();
    translator.on_warning = std::sync::Arc::new(move |warning| sender.send(warning.to_string()).unwrap());
    translator.read_program(["native.o", "main.o"].map(|name| scratch.path(name))).unwrap();
    assert_contains(&warnings.try_recv().unwrap(), "native.o: warning: this holds no bitcode");
    assert!(translator.read_program([scratch.path("native.o")]).is_err());

    scratch.write("bad.ll", "junk");
    assert_contains(&llbridge::read_program([scratch.path("")]).unwrap_err().to_string(), "bad.ll:1:1: error");
}

/// A function of `count` blocks with random edges. Unless it `may_spin`, each block leads on to the last.
fn random_function(random: &mut fastrand::Rng, name: usize, count: usize, may_spin: bool) -> String {
    let mut text = format!("define void @f{name}(i1 %c) {{\n");
    for block in 0..count {
        let any = random.usize(1..count);
        let later = if may_spin { random.usize(1..count) } else { random.usize(block + 1..=count).min(count - 1) };
        text += &match random.usize(..6) {
            choice if choice == 0 || block == count - 1 => format!("b{block}: ret void\n"),
            1 | 2 => format!("b{block}: br label %b{later}\n"),
            _ => format!("b{block}: br i1 %c, label %b{any}, label %b{later}\n"),
        };
    }
    text + "}\n"
}

#[test]
fn post_dominators_are_those_of_llvm() {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..200).map(|name| random_function(&mut random, name, 10, false)).collect();
    let printed = Scratch::new().write("in.ll", &text).run("opt -passes='print<postdomtree>' -disable-output in.ll");
    let trees: Vec<&str> = printed.split("PostDominatorTree for function").skip(1).collect();
    let (module, node) =
        (llbridge::read_bytes(text, Format::Ll).unwrap(), regex::Regex::new(r"\[(\d+)\] %b(\d+)").unwrap());
    assert_eq!(trees.len(), 200);
    for (function, tree) in module.functions().zip(trees) {
        let (body, blocks): (_, Vec<Block>) = (function.body(), function.blocks().collect());
        let (ours, mut above) = (PostDominators::new(body, &Predecessors::new(body)), Vec::new());
        assert_eq!(node.find_iter(tree).count(), blocks.len());
        for found in node.captures_iter(tree) {
            let [depth, number] = found.extract().1.map(|digits| digits.parse::<usize>().unwrap());
            above.truncate(depth - 2);
            assert_eq!(ours.immediate(blocks[number]), above.last().copied(), "{}", function.name());
            above.push(blocks[number]);
        }
    }
}

#[test]
fn control_dependence_follows_its_definition_even_in_endless_loops() {
    let mut random = fastrand::Rng::with_seed(2);
    let text: String = (0..200).map(|name| random_function(&mut random, name, 8, true)).collect();
    for function in llbridge::read_bytes(text, Format::Ll).unwrap().functions() {
        let body = function.body();
        let tree = PostDominators::new(body, &Predecessors::new(body));
        let dependence = ControlDependence::new(body, &tree);
        for (branch, block) in body.blocks().flat_map(|branch| body.blocks().map(move |block| (branch, block))) {
            let edges = body.edges_from(branch);
            let decides = edges.len() > 1
                && edges.iter().any(|edge| tree.post_dominates(block, edge.block))
                && (block == branch || !tree.post_dominates(block, branch));
            assert_eq!(dependence.controllers(block).contains(&branch), decides, "{}", function.name());
            assert_eq!(dependence.dependents(branch).contains(&block), decides);
        }
    }
}

#[test]
fn an_endless_loop_ends_in_its_last_block() {
    let text = "define void @f(i1 %c) {
        entry: br label %first
        first: br i1 %c, label %again, label %head
        again: br label %first
        head: br i1 %c, label %then, label %latch
        then: br i1 %c, label %inner, label %latch
        inner: br label %latch
        latch: br label %head }";
    let module = llbridge::read_bytes(text, Format::Ll).unwrap();
    let body = module.function("f").unwrap().body();
    let [entry, first, _, head, then, inner, latch] = body.blocks().collect::<Vec<_>>()[..] else { panic!() };
    let tree = PostDominators::new(body, &Predecessors::new(body));
    let immediate = [entry, first, head, latch].map(|block| tree.immediate(block));
    assert_eq!(immediate, [Some(first), Some(head), Some(latch), None]);
    let dependence = ControlDependence::new(body, &tree);
    assert_eq!(dependence.controllers(inner), [then]);
    assert!(dependence.depends_on(inner, head) && !dependence.depends_on(inner, first));
}

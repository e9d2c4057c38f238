//! The call graph, judged by the calls that programs really make and by LLVM's own graph.

use std::collections::BTreeSet;

use llbridge::Format;
use llbridge::ir::EntityRef;
use llbridge::ir::analysis::{CallEdge, CallGraph, CallKind, FunctionId};
use llbridge::prelude::*;
use llbridge_tests::{Language, Scratch, build_examples, in_checkout};

/// A folder with `in.bc`, which `compiler` makes from a program of `sources/calls`.
fn compiled(compiler: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("cp '{}'/* .; {compiler} -o in.bc", in_checkout("tests/sources/calls").display()));
    scratch
}

/// Has each function report its number as it is entered, and before each call that may stay in the module.
fn instrument(module: &Module, graph: &CallGraph<'_>) -> Module {
    let mut copy = module.clone();
    let ty = copy.ctx.function_type(Type::VOID, &[Type::I32], false);
    let [calling, entered] = ["record_calling", "record_entered"].map(|name| copy.declare_function(name, ty).unwrap());
    let leaves =
        |call: &Call<'_>| call.target().and_then(|it| module.function(it)).is_some_and(|it| it.is_declaration());
    for id in graph.functions() {
        let function = graph.function(id);
        // The loader runs an ifunc's resolver before the C library is ready.
        let Some(mut editor) = copy.function_mut(function.symbol).filter(|it| it.name() != "choose") else { continue };
        for call in function.calls().filter(|call| !leaves(call)) {
            let number = editor.int(Type::I32, id.index());
            editor.before(call.op.id).call(calling, &[number]);
        }
        let number = editor.int(Type::I32, id.index());
        editor.at_entry().call(entered, &[number]);
    }
    copy
}

/// Every call that happens is in the graph, and some happen along edges of each of the `kinds`.
fn has_every_call(language: Language, compiler: &str, link_flags: &str, kinds: &[CallKind]) {
    let scratch = compiled(compiler);
    let module = llbridge::read(scratch.path("in.bc")).unwrap();
    let graph = module.call_graph();
    llbridge::write(&instrument(&module, &graph), scratch.path("traced.bc")).unwrap();
    let mut seen = Vec::new();
    for line in scratch.link_and_run(language, &format!("{link_flags} traced.bc record.c")).lines() {
        let (caller, callee) = line.split_once(' ').unwrap();
        let [caller, callee] = [caller, callee].map(|number| FunctionId::new(number.parse().unwrap()));
        let edges: Vec<CallEdge> = graph.callees(caller).filter(|edge| edge.callee == callee).collect();
        let [from, to] = [caller, callee].map(|function| graph.function(function).demangled_name());
        assert!(!edges.is_empty(), "after `{compiler}`, {from} calls {to}");
        assert!(edges.iter().all(|edge| graph.callers(callee).any(|other| other == *edge)));
        seen.extend(edges.iter().map(|edge| edge.kind));
    }
    assert!(kinds.iter().all(|kind| seen.contains(kind)), "after `{compiler}`: {seen:?}");
}

#[test]
fn every_call_of_a_c_program_is_in_the_graph() {
    use CallKind::{Alias, Direct, IFunc, Indirect};
    has_every_call(Language::C, "clang -w -c -emit-llvm calls.c", "", &[Direct, Alias, IFunc, Indirect]);
    has_every_call(Language::C, "clang -w -O2 -g -c -emit-llvm calls.c", "", &[Indirect]);
}

#[test]
fn every_call_of_a_cpp_program_is_in_the_graph() {
    for level in ["-O0", "-O2"] {
        let compiler = format!("clang++ {level} -c -flto calls.cpp");
        has_every_call(Language::Cpp, &compiler, "", &[CallKind::Direct, CallKind::Indirect]);
        let compiler = format!("{compiler} -fwhole-program-vtables");
        has_every_call(Language::Cpp, &compiler, "-flto -fuse-ld=lld", &[CallKind::TypeMetadata]);
    }
}

#[test]
#[cfg_attr(not(llvm_since = "22"), ignore = "needs LLVM 22, which rustc emits")]
fn every_call_of_a_rust_program_is_in_the_graph() {
    for level in [0, 2] {
        let compiler = format!("rustc --edition 2024 -Ccodegen-units=1 -Copt-level={level} --emit=llvm-bc calls.rs");
        has_every_call(Language::Rust, &compiler, "", &[CallKind::Indirect]);
    }
}

#[test]
fn direct_edges_are_those_of_llvm() {
    build_examples();
    for &language in Language::READABLE {
        let scratch = Scratch::new();
        scratch.compile(language, "-O2 -g", "in.bc");
        scratch.run(
            r#"opt -passes=print-callgraph -disable-output in.bc 2>&1 |
                 awk -F"'" '/^Call graph node/ { caller = $2 } /CS<0x.* calls function/ { print caller "\t" $2 }' |
                 sort >theirs
               test -s theirs; calls direct in.bc | sort | diff theirs -"#,
        );
    }
}

/// What the calls in `caller` may reach, as `kind callee`. Intrinsics are left out.
fn callees(graph: &CallGraph<'_>, caller: &str) -> Vec<String> {
    let edges = graph.callees(graph.find(caller)[0]);
    let lines = edges.map(|edge| format!("{} {}", edge.kind, graph.function(edge.callee).demangled_name()));
    lines.filter(|line| !line.contains(" llvm.")).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn type_metadata_narrows_virtual_calls_as_far_as_it_reaches() {
    let scratch = Scratch::new();
    scratch.write(
        "typed.cpp",
        "struct A { virtual int f(); virtual int g(); }; struct B : A { int g() override; };
         struct C { virtual int g(); };
         int A::f() { return 1; } int A::g() { return 2; } int B::g() { return 3; } int C::g() { return 4; }
         namespace { struct D { virtual int g() { return 5; } }; struct E : D { int g() override { return 6; } }; }
         int call(A *a) { return a->g(); }
         void *make(int n) { return n ? new D : new E; } int local(void *d) { return ((D *)d)->g(); }",
    );
    scratch.write("plain.cpp", "struct F { virtual int h(); }; int F::h() { return 7; }");
    let cfi = "-fsanitize=cfi-vcall -fvisibility=hidden -fno-sanitize-ignorelist";
    let checked_load = format!("{cfi} -fwhole-program-vtables");
    let relative = format!("{checked_load} -fexperimental-relative-c++-abi-vtables");
    // clang 19 gives such a load the offset in a table of whole pointers.
    let relative = cfg!(llvm_since = "22").then_some(relative.as_str());
    for flags in
        ["-fwhole-program-vtables", "-O1 -fwhole-program-vtables", cfi, &checked_load].into_iter().chain(relative)
    {
        scratch.run(&format!("clang++ -c -flto {flags} typed.cpp; clang++ -c -emit-llvm plain.cpp -o plain.o"));
        let module = llbridge::read(scratch.path("typed.o")).unwrap();
        assert_eq!(callees(&module.call_graph(), "call"), ["type metadata A::g()", "type metadata B::g()"], "{flags}");
        assert_eq!(callees(&module.call_graph(), "local").len(), 2, "{flags}");
        let program = llbridge::read_program(["typed.o", "plain.o"].map(|name| scratch.path(name))).unwrap();
        assert_eq!(callees(&program.call_graph(), "call")[2..], ["type metadata F::h()"], "{flags}");
    }
}

#[test]
fn type_metadata_narrows_calls_through_function_pointers() {
    let scratch = Scratch::new();
    scratch.write(
        "in.c",
        "int text(char *p) { return 1; } int number(int *p) { return 2; } int untaken(char *p) { return 3; }
         void *taken[] = {text, number}; int call(int (*f)(char *)) { return f(0); }",
    );
    for (flags, expected) in [
        ("", &["indirect number", "indirect text"][..]),
        ("-fsanitize=cfi-icall -fno-sanitize-ignorelist", &["type metadata text"]),
        ("-fsanitize=kcfi", &["type metadata text"]),
    ] {
        scratch.run(&format!("clang -c -flto {flags} in.c"));
        assert_eq!(callees(&llbridge::read(scratch.path("in.o")).unwrap().call_graph(), "call"), expected, "{flags}");
    }
}

const KINDS: &str = "
    @table = global [2 x ptr] [ptr @via_alias, ptr blockaddress(@labelled, %next)]
    @via_alias = alias void (), ptr @aliased
    @twice = alias void (), ptr @via_alias
    @closed = ifunc void (), ptr @pick
    @open = ifunc void (), ptr @fetch
    declare void @sort(ptr, ptr)
    define void @aliased() { ret void }
    define void @picked() { ret void }
    define void @only_called() { ret void }
    define i32 @compare(ptr %a) { ret i32 0 }
    define i32 @merged(ptr %a) unnamed_addr { ret i32 0 }
    define void @labelled() { br label %next next: ret void }
    define ptr @pick() { ret ptr @picked }
    define ptr @fetch() { %f = load ptr, ptr @table  ret ptr %f }
    define void @named() { call void @twice()  call void @closed()  call i32 @only_called(i32 1)  ret void }
    define void @fetching() { call void @open()  ret void }
    define void @sorting() { call void @sort(ptr @compare, ptr @table)  ret void }
    define ptr @by_integer(ptr %f) { call i32 %f(i64 0)  ret ptr @merged }
    define void @listing(ptr %f) { call void %f(), !callees !{ptr @picked}  ret void }";

#[test]
fn each_edge_says_its_kind() {
    let module = llbridge::read_bytes(KINDS, Format::Ll).unwrap();
    let mut graph = module.call_graph();
    assert_eq!(callees(&graph, "named"), ["alias aliased", "direct only_called", "ifunc picked"]);
    assert_eq!(callees(&graph, "fetching"), ["ifunc aliased", "ifunc picked"]);
    assert_eq!(callees(&graph, "sorting"), ["callback compare", "direct sort"]);
    assert_eq!(callees(&graph, "by_integer"), ["indirect merged"]);
    assert_eq!(callees(&graph, "listing"), ["type metadata picked"]);
    assert_eq!(graph.find("twice"), graph.find("aliased"));

    let taken = graph.functions().filter(|&function| graph.has_address_taken(function));
    let taken: Vec<_> = taken.map(|function| graph.function(function).name()).collect();
    assert_eq!(taken, ["aliased", "picked", "compare", "merged", "pick", "fetch"]);

    graph.retain(|kind| kind == CallKind::Direct);
    assert_eq!(callees(&graph, "named"), ["direct only_called"]);
    assert_eq!(graph.callers(graph.find("picked")[0]).count(), 0);
}

/// Functions that call each other at random, some of them through pointers.
fn random_module(random: &mut fastrand::Rng, count: usize) -> Module {
    let mut text = String::new();
    for number in 0..count {
        text += &format!("define void @f{number}(ptr %p) {{\n");
        for _ in 0..random.usize(..3) {
            let other = random.usize(..count);
            text += &match random.usize(..8) {
                0 => "call void %p(ptr null)\n".into(),
                1 => format!("store ptr @f{other}, ptr %p\n"),
                _ => format!("call void @f{other}(ptr null)\n"),
            };
        }
        text += "ret void }\n";
    }
    llbridge::read_bytes(text, Format::Ll).unwrap()
}

#[test]
fn paths_and_cycles_agree_with_the_distances_between_all_pairs() {
    const COUNT: usize = 12;
    const FAR: usize = 1000;
    for seed in 0..100 {
        let module = random_module(&mut fastrand::Rng::with_seed(seed), COUNT);
        let graph = module.call_graph();
        // The fewest calls, but at least one, from each function to each.
        let mut distance = [[FAR; COUNT]; COUNT];
        for edge in graph.functions().flat_map(|caller| graph.callees(caller)) {
            distance[edge.caller.index()][edge.callee.index()] = 1;
        }
        let pairs = || (0..COUNT).flat_map(|from| (0..COUNT).map(move |to| (from, to)));
        for via in 0..COUNT {
            pairs().for_each(|(a, b)| distance[a][b] = distance[a][b].min(distance[a][via] + distance[via][b]));
        }
        let cycles = graph.cycles();
        for (a, b) in pairs() {
            let (from, to) = (FunctionId::new(a), FunctionId::new(b));
            let expected = if a == b { Some(0) } else { Some(distance[a][b]).filter(|&calls| calls < FAR) };
            for path in [graph.shortest_path(from, to), graph.reaching(&[to]).path(from)] {
                assert_eq!(path.as_ref().map(Vec::len), expected, "seed {seed}");
                let follow = |at, edge: CallEdge| graph.callees(at).find(|it| *it == edge).map(|it| it.callee);
                assert!(path.is_none_or(|path| path.into_iter().try_fold(from, follow) == Some(to)), "seed {seed}");
            }
            let [first, second] = [from, to].map(|it| cycles.iter().position(|cycle| cycle.contains(&it)));
            assert_eq!(first.is_some() && first == second, distance[a][b] + distance[b][a] < FAR, "seed {seed}");
            assert!(first.zip(second).is_none_or(|(first, second)| expected.is_none() || first >= second));
        }
    }
}

//! A module is accepted if LLVM accepts it, and the checks ahead of LLVM's verifier change nothing about that.

use llbridge_tests::Scratch;

const LOAD: &str = "%x = load i8, ptr %p";
const LOAD_POINTER: &str = "%x = load ptr, ptr %p";
const CALL: &str = "call void %p()";

/// An instruction, a kind of attachment, and valid nodes for it, of which the first is attached.
const ATTACHMENTS: &[(&str, &str, &[&str])] = &[
    (LOAD, "range", &["i8 0, i8 2"]),
    (LOAD, "alias.scope", &["!1", "!1, !2, !\"scope\"", "!2, !\"domain\""]),
    (LOAD, "noalias", &["!1", "!\"scope\", !2", "!\"domain\""]),
    (LOAD, "llvm.access.group", &["!1", ""]),
    (LOAD, "annotation", &["!\"a\", !1", "!\"b\""]),
    (LOAD, "mmra", &["!1", "!\"a\", !\"b\""]),
    (LOAD, "noalias.addrspace", &["i32 1, i32 2"]),
    (LOAD, "absolute_symbol", &["i64 0, i64 8"]),
    (LOAD, "implicit.ref", &["ptr @other"]),
    (LOAD_POINTER, "align", &["i64 8"]),
    (LOAD_POINTER, "dereferenceable", &["i64 8"]),
    (LOAD_POINTER, "dereferenceable_or_null", &["i64 8"]),
    ("%x = fadd float 1.0, 1.0", "fpmath", &["float 2.5"]),
    ("store ptr %p, ptr %p", "captures", &["!\"address\""]),
    (CALL, "callsite", &["i64 1"]),
    (CALL, "memprof", &["!1", "!2, !\"cold\", !3", "i64 1", "i64 1, i64 2"]),
    (CALL, "callee_type", &["!1", "i64 0, !\"_ZTSFvE.generalized\""]),
    (CALL, "alloc_token", &["!\"type\", i1 true"]),
    (
        LOAD,
        "tbaa",
        &["!1, !3, i64 4", "!\"pair\", !2, i64 0, !3, i64 4", "!\"a\", !4, i64 0", "!\"b\", !4, i64 0", "!\"root\""],
    ),
    (
        LOAD,
        "tbaa",
        &[
            "!1, !3, i64 4, i64 1",
            "!4, i64 8, !\"pair\", !2, i64 0, i64 4, !3, i64 4, i64 1",
            "!4, i64 4, !\"a\"",
            "!4, i64 1, !\"b\"",
            "!\"root\"",
        ],
    ),
];

/// The text of `nodes`, once for each way to put a null in place of an operand or after the last.
fn with_a_null(nodes: &[&str]) -> Vec<String> {
    let nodes: Vec<Vec<&str>> = nodes.iter().map(|node| node.split_terminator(", ").collect()).collect();
    let mut texts = Vec::new();
    for (node, operands) in nodes.iter().enumerate() {
        for at in 0..=operands.len() {
            let mut nodes = nodes.clone();
            nodes[node].splice(at..operands.len().min(at + 1), ["null"]);
            let lines = nodes.iter().enumerate().map(|(n, node)| format!("!{n} = distinct !{{{}}}\n", node.join(", ")));
            texts.push(lines.collect());
        }
    }
    texts
}

/// What LLVM does not accept, even by crashing, must be refused without a crash.
#[track_caller]
fn assert_judged_as_by_llvm(modules: &[String]) {
    let scratch = Scratch::new();
    for (index, module) in modules.iter().enumerate() {
        scratch.write(format!("{index}.ll"), module);
    }
    let report = scratch.run(
        r#"export LLVM_DISABLE_SYMBOLIZATION=1; ulimit -c 0; exec 2>/dev/null
           for f in *.ll; do
             if llvm-as -disable-auto-upgrade-debug-info -disable-output $f; then expected=^module; touch valid
             else expected='error: invalid'; touch invalid; fi
             llbridge import -j2 $f &>outcome || true
             grep -q "$expected" outcome || { cat $f; echo "expected $expected, found: $(head -n1 outcome)"; }
           done
           test -e valid -a -e invalid"#,
    );
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_null_in_an_attachment_is_refused_only_where_llvm_reads_it() {
    let mut modules = Vec::new();
    for (instruction, kind, nodes) in ATTACHMENTS {
        let on_instruction = format!("define void @f(ptr %p) {{\n  {instruction}, !{kind} !0\n  ret void\n}}");
        let on_variable = format!("@g = global i8 0, !{kind} !0");
        let on_function = format!("define void @f() !{kind} !0 {{\n  ret void\n}}");
        let module = |owner: &str, nodes: &str| format!("@other = global i8 0\n{owner}\n{nodes}");
        let nodes = with_a_null(nodes);
        modules.extend(nodes.iter().map(|nodes| module(&on_instruction, nodes)));
        modules.extend([on_variable, on_function].map(|owner| module(&owner, &nodes[0])));
    }
    // On these it is LLVM's reader that crashes, before any check can run.
    modules.retain(|module| !(module.contains("ptr %p, !tbaa") && module.contains("!0 = distinct !{null")));
    assert_judged_as_by_llvm(&modules);
}

#[test]
fn faulty_debug_info_is_refused_only_where_llvm_reaches_it() {
    let nodes = "!0 = !{!1}\n!1 = !DISubprogram(name: \"f\", type: !DISubroutineType(types: null), spFlags: 0, retainedNodes: !{!2})
                 !2 = !DILocalVariable(name: \"v\", scope: !DIFile(filename: \"f.c\", directory: \"\"))
                 !3 = distinct !DILexicalBlock(scope: !3)\n!4 = !DILocalVariable(name: \"w\", scope: !3)";
    let owners = [
        "@g = global i8 0, !own !0",
        "define void @f() !own !0 {\n  ret void\n}",
        "define void @f() {\n  ret void, !own !0\n}",
        "define void @f() {\n  ret void, !llvm.loop !{!4}\n}",
        "!named = !{!0}",
        "!named = !{!4}",
    ];
    assert_judged_as_by_llvm(&owners.map(|owner| format!("{owner}\n{nodes}")));
}

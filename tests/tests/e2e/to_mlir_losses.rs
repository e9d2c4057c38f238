//! Nothing vanishes between a module and what `mlir-translate` makes of `--upstream`'s text. Each thing
//! that LLVM has, in each place, comes out as it went in, goes with a warning that names it, or is refused.

use std::collections::BTreeSet;

use llbridge::Format;
use llbridge::inkwell::context::Context;
use llbridge::ir::{self, text, upstream::to_upstream};
use llbridge_llvm_shim as shim;
use llbridge_tests::Scratch;
use regex::Regex;

/// A module with `thing` in place of each `?` of `template`.
struct Probe {
    /// What a warning or an error must mention.
    name: String,
    template: String,
    thing: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Kept,
    LeftOut,
    Refused,
}

impl Probe {
    fn new(name: &str, template: &str, thing: &str) -> Self {
        Self { name: name.into(), template: template.into(), thing: thing.into() }
    }

    fn module(&self) -> String {
        self.template.replace('?', &self.thing)
    }

    fn is_valid(&self) -> bool {
        llbridge::read_bytes(self.module(), Format::Ll).is_ok()
    }
}

/// How LLVM prints `source`, with the flag that MLIR always adds and without the module's name.
fn printed(source: &str) -> String {
    let mut source = source.to_owned();
    if !source.contains("Debug Info Version") {
        source += "\n!llvm.module.flags = !{!999}\n!999 = !{i32 2, !\"Debug Info Version\", i32 3}";
    }
    let context = Context::create();
    let text = shim::read(&context, source.as_bytes(), b"").unwrap_or_else(|_| panic!("{source}")).to_string();
    let is_content = |line: &&str| !(line.is_empty() || line.starts_with(';') || line.starts_with("source_filename"));
    text.lines().filter(is_content).flat_map(|line| [line.split(" ; ").next().unwrap().trim_end(), "\n"]).collect()
}

/// Takes all `probes` through one run of `mlir-translate`, and checks that each meets one of the three fates.
fn fates(probes: &[Probe]) -> Vec<Fate> {
    let mut texts = Vec::new();
    let mut rewrite = |probe: &Probe| {
        let source = probe.module();
        let mut module = llbridge::read_bytes(&*source, Format::Ll).unwrap_or_else(|error| panic!("{error}\n{source}"));
        let warnings = to_upstream(&mut module)?;
        let mut out = Vec::new();
        text::print(&module, text::PrintOptions::default(), &mut out).unwrap();
        texts.push(String::from_utf8(out).unwrap());
        Ok(warnings)
    };
    let reports: Vec<Result<Vec<ir::Diagnostic>, ir::Diagnostic>> = probes.iter().map(&mut rewrite).collect();
    let scratch = Scratch::new();
    scratch.write("all.mlir", texts.join("// -----\n"));
    assert_eq!(scratch.run("mlir-translate --split-input-file --mlir-to-llvmir all.mlir -o all.ll"), "");
    let exported = scratch.read("all.ll");
    let mut exported = exported.split("; ModuleID = 'LLVMDialectModule'").skip(1);

    let (mut fates, mut faults) = (Vec::new(), Vec::new());
    for (probe, report) in probes.iter().zip(reports) {
        let is_named = |message: &ir::Diagnostic| message.message.contains(&probe.name);
        let (fate, expected) = match &report {
            Err(error) => {
                faults.extend((!is_named(error)).then(|| format!("{}\nis refused for: {error}", probe.module())));
                fates.push(Fate::Refused);
                continue;
            }
            Ok(warnings) if warnings.iter().any(is_named) => (Fate::LeftOut, probe.template.replace('?', "")),
            Ok(_) => (Fate::Kept, probe.module()),
        };
        let (expected, actual) = (printed(&expected), printed(exported.next().unwrap()));
        if expected != actual {
            faults.push(format!("{}\nis {fate:?}, but comes out as:\n{actual}", probe.module()));
        }
        fates.push(fate);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n-----\n"));
    fates
}

/// The names that `pattern` captures in one of LLVM's installed headers.
fn names_in(header: &str, pattern: &str) -> BTreeSet<String> {
    let text = Scratch::new().run(&format!("cat \"$(llvm-config --includedir)/llvm/IR/{header}\""));
    let names: BTreeSet<_> = Regex::new(pattern).unwrap().captures_iter(&text).map(|found| found[1].into()).collect();
    assert!(names.len() > 30, "{header} has only {names:?}");
    names
}

/// LLVM's attributes that have any of the properties in `places`.
fn attributes(places: &str) -> BTreeSet<String> {
    let mut names = names_in("Attributes.td", &format!(r#"Attr<\s*"([^"]+)"[^>]*(?:{places})[^>]*>"#));
    if places == "FnAttr" {
        let text = Scratch::new().run("grep 'def.*StrBoolAttr' \"$(llvm-config --includedir)/llvm/IR/Attributes.td\"");
        names.extend(text.split('"').skip(1).step_by(2).map(String::from));
    }
    names
}

fn metadata_kinds() -> BTreeSet<String> {
    names_in("FixedMetadataKinds.def", r#"MD_\w+,\s*"([^"]+)""#)
}

/// The first way to write the attribute `name` in `template` that LLVM parses.
fn spell(name: &str, template: &str) -> String {
    const VALUES: &str = "| 8|(8)|(i32)|(argmem: read)|(\"free\")|(nan)|(address)|((0, 4))|(i32 0, 5)";
    let spellings = match name {
        "allocsize" => return "allocsize(0)".into(),
        _ if name.starts_with("denormal") => return format!("\"{name}\"=\"preserve-sign\""),
        _ if shim::attribute_class(name.as_bytes()).is_none() => return format!("\"{name}\"=\"true\""),
        _ => VALUES.split('|').map(|value| format!("{name}{value}")),
    };
    let parses = |text: &String| shim::read(&Context::create(), template.replace('?', text).as_bytes(), b"").is_ok();
    spellings.into_iter().find(parses).unwrap_or_else(|| panic!("no spelling for '{name}'"))
}

/// A function around `instructions`, which may use a pointer `%0`, a mask `%1` and a value `%2` of type `T`.
fn in_function(instructions: &str) -> String {
    format!("define void @f(ptr %0, <4 x i1> %1, T %2) {{\n{instructions}\nret void\n}}")
}

/// A function around `invoke`.
fn invoking(invoke: &str, after: &str) -> String {
    format!(
        "define void @f(ptr %0, T %1) personality ptr @f {{
           {invoke} to label %10 unwind label %11 {after}
           10: ret void
           11: landingpad i32 cleanup
           ret void
         }}"
    )
}

/// Asserts that each of `names` was tried and has no fate that is not in `allowed`.
#[track_caller]
fn assert_fates(probes: &[Probe], fates: &[Fate], names: &str, allowed: &[Fate]) {
    for name in names.split(' ') {
        let met: Vec<_> = probes.iter().zip(fates).filter(|(probe, _)| probe.name == name).collect();
        assert!(!met.is_empty(), "'{name}' was not tried");
        for (probe, fate) in met {
            assert!(allowed.contains(fate), "{}\nis {fate:?}", probe.module());
        }
    }
}

#[test]
fn all_of_llvms_attributes_and_metadata_kinds_are_classified() {
    // MLIR has no place for them here. The modules need not be valid, so they are not verified.
    let on_call = invoking("invoke void %0() ?", "").replace('T', "i32");
    let on_argument = in_function("call void asm \"\", \"r\"(i32 ? %2)").replace('T', "i32");
    let attached = in_function("fence seq_cst, !? !{}").replace('T', "i32");
    let mut modules = Vec::new();
    for (places, template) in [("FnAttr", &on_call), ("ParamAttr|RetAttr", &on_argument)] {
        modules.extend(attributes(places).iter().map(|name| template.replace('?', &spell(name, template))));
    }
    // An instruction's `!dbg` is its location.
    modules.extend(metadata_kinds().iter().map(|kind| match kind.as_str() {
        "dbg" | "tbaa" => format!("@g = global i8 0, !{kind} !{{}}"),
        _ => attached.replace('?', kind),
    }));
    let is_unclassified = |source: &String| {
        let context = Context::create();
        let module = shim::read(&context, source.as_bytes(), b"").unwrap_or_else(|_| panic!("{source}"));
        let error = to_upstream(&mut llbridge_import::import(&module).unwrap()).err();
        error.is_some_and(|error| error.message.contains("not known to be a hint"))
    };
    assert_eq!(modules.into_iter().filter(is_unclassified).collect::<Vec<_>>(), [""; 0]);
    assert!(is_unclassified(&attached.replace('?', "invented")));
    assert!(is_unclassified(&on_call.replace('?', "\"invented\"")));
}

#[test]
fn function_attributes() {
    let places = [
        "define void @f(i32 %0) unnamed_addr ? { unreachable }".into(),
        "declare void @f(i32) unnamed_addr ?".into(),
        in_function("call void %0(i32 %2) ?"),
        in_function("call void @g(i32 %2) ?") + "declare void @g(i32)",
        in_function("call void asm \"\", \"r\"(i32 %2) ?"),
        in_function("call i32 @llvm.ctpop.i32(i32 %2) ?"),
        invoking("invoke void %0(i32 %1) ?", ""),
    ];
    let places = places.map(|place: String| place.replace('T', "i32"));
    let mut things: Vec<_> = attributes("FnAttr").iter().map(|name| (name.clone(), spell(name, &places[2]))).collect();
    // LLVM's verifier takes a call that has it for a function.
    things.retain(|(name, _)| name != "jumptable");
    // Those that MLIR has keys for, and some that only a target knows.
    let strings = "aarch64_pstate_sm_enabled aarch64_pstate_sm_compatible aarch64_pstate_sm_body aarch64_new_za \
        aarch64_in_za aarch64_out_za aarch64_inout_za aarch64_preserves_za aarch64_in_zt0 frame-pointer=all \
        frame-pointer=non-leaf-no-reserve target-features=+a,-b target-cpu=x tune-cpu=x reciprocal-estimates=all \
        prefer-vector-width=256 fp-contract=fast instrument-function-entry=f instrument-function-exit=f \
        cmse_nonsecure_call invented=1";
    for string in strings.split_whitespace() {
        things.push((string.split('=').next().unwrap().into(), format!("\"{}\"", string.replace('=', "\"=\""))));
    }
    let in_each_place = |(name, thing): &(String, String)| places.clone().map(|place| Probe::new(name, &place, thing));
    let probes: Vec<_> = things.iter().flat_map(in_each_place).filter(Probe::is_valid).collect();
    let fates = fates(&probes);
    let needed = "returns_twice convergent noduplicate nocf_check alignstack aarch64_pstate_sm_enabled invented";
    assert_fates(&probes, &fates, needed, &[Fate::Kept, Fate::Refused]);
    assert_fates(&probes, &fates, "cold nounwind memory vscale_range target-cpu", &[Fate::Kept, Fate::LeftOut]);
}

#[test]
fn parameter_attributes() {
    let places = [
        "define void @f(T ? %0) { unreachable }".into(),
        "declare void @f(T ?)".into(),
        "define ? T @f() { unreachable }".into(),
        "declare ? T @f()".into(),
        in_function("call void %0(T ? %2)"),
        in_function("call ? T %0()"),
        in_function("call void asm \"\", \"r\"(T ? %2)"),
        in_function("call ? T asm \"\", \"=r\"()"),
        in_function("call i1 @llvm.is.constant(T ? %2)"),
        in_function("call ? T @llvm.ssa.copy(T %2)"),
        invoking("invoke void %0(T ? %1)", ""),
        invoking("invoke ? T %0()", ""),
    ];
    let with_each_type = |place: &String| ["ptr", "i32", "float", "<2 x ptr>"].map(|ty| place.replace('T', ty));
    let mut places: Vec<_> = places.iter().flat_map(with_each_type).collect();
    let in_intrinsics = [
        "call <4 x i32> @llvm.vp.load(ptr ? %0, <4 x i1> %1, i32 %2)",
        "call <4 x i32> @llvm.masked.load(ptr ? %0, <4 x i1> %1, <4 x i32> poison)",
        "call <4 x i32> @llvm.masked.expandload(ptr ? %0, <4 x i1> %1, <4 x i32> poison)",
        "call void @llvm.memset(ptr ? %0, i8 0, i32 %2, i1 false)",
        "call void @llvm.memset(ptr %0, i8 0, i32 %2, i1 ? false)",
        "call i32 @llvm.ctlz(i32 %2, i1 ? false)",
    ];
    places.extend(in_intrinsics.map(|call| in_function(call).replace('T', "i32")));
    let mut probes = Vec::new();
    for name in attributes("ParamAttr|RetAttr").iter().map(String::as_str).chain(["invented"]) {
        let thing = spell(name, "declare void @f(i32 ?)");
        probes.extend(places.iter().map(|place| Probe::new(name, place, &thing)).filter(Probe::is_valid));
    }
    let fates = fates(&probes);
    let needed = "byval byref inreg nest noext signext sret swiftself zeroext invented";
    assert_fates(&probes, &fates, needed, &[Fate::Kept, Fate::Refused]);
    assert_fates(&probes, &fates, "align captures nofpclass noundef range", &[Fate::Kept, Fate::LeftOut]);
    let on_accesses = probes.iter().zip(&fates).filter(|(probe, _)| probe.module().contains("load(ptr align 8"));
    assert_eq!(on_accesses.map(|(_, &fate)| fate).collect::<Vec<_>>(), [Fate::Kept; 3]);
}

/// A node that is right for attachments of `kind`.
fn node_for(kind: &str) -> &'static str {
    match kind {
        "tbaa" => "!{!901, !901, i64 0}\n!901 = !{!\"int\", !{!\"root\"}, i64 0}",
        "alias.scope" | "noalias" => "!{!901}\n!901 = distinct !{!901, !902}\n!902 = distinct !{!902}",
        "llvm.loop" => "distinct !{!900, !{!\"llvm.loop.mustprogress\"}}",
        "llvm.access.group" => "distinct !{}",
        "prof" => "!{!\"branch_weights\", i32 1, i32 2}",
        "range" | "noalias.addrspace" => "!{i32 1, i32 2}",
        "absolute_symbol" => "!{i64 1, i64 2}",
        "align" | "dereferenceable" | "dereferenceable_or_null" => "!{i64 8}",
        "nontemporal" | "kcfi_type" | "intel_reqd_sub_group_size" => "!{i32 1}",
        "reqd_work_group_size" | "work_group_size_hint" => "!{i32 1, i32 2, i32 3}",
        "vec_type_hint" => "!{i32 undef, i32 1}",
        "fpmath" => "!{float 2.5}",
        "mmra" => "!{!\"a\", !\"b\"}",
        "annotation" | "captures" => "!{!\"address\"}",
        "associated" | "implicit.ref" => "!{ptr @other}",
        "type" => "!{i64 0, !\"A\"}",
        _ => "!{}",
    }
}

#[test]
fn attachments() {
    let instructions = [
        "load ptr, ptr %0, align 8 ?",
        "load i32, ptr %0, align 4 ?",
        "store i32 %2, ptr %0, align 4 ?",
        "atomicrmw add ptr %0, i32 %2 seq_cst, align 4 ?",
        "cmpxchg ptr %0, i32 %2, i32 %2 seq_cst seq_cst, align 4 ?",
        "fence seq_cst ?",
        "alloca i32, align 4 ?",
        "inttoptr i32 %2 to ptr ?",
        "getelementptr i8, ptr %0, i32 %2 ?",
        "select <4 x i1> %1, <4 x i1> %1, <4 x i1> %1 ?",
        "call float %0() ?",
        "call void asm \"\", \"\"() ?",
        "call void @llvm.memset(ptr %0, i8 0, i32 %2, i1 false) ?",
        "call <4 x i32> @llvm.vp.load(ptr %0, <4 x i1> %1, i32 %2) ?",
        "br label %4 ?\n4:",
        "br i1 poison, label %4, label %4 ?\n4:",
        "switch i32 %2, label %4 [i32 0, label %4] ?\n4:",
        "br label %4\n4: phi i32 [%2, %3] ?",
    ];
    let mut places = instructions.map(in_function).to_vec();
    places.extend([invoking("invoke void %0()", "?"), "@g = global i8 0 ?".into(), "@g = external global i8 ?".into()]);
    places.push("@i = ifunc void (), ptr @f ?\ndefine ptr @f() { unreachable }".into());
    let mut places: Vec<_> = places.iter().map(|place| (place.replace('T', "i32"), ",")).collect();
    places.extend([("define void @f() ? { unreachable }".into(), ""), ("declare ? void @f()".into(), "")]);

    // Debug info has tests of its own.
    let fixed = metadata_kinds().into_iter().filter(|kind| !["dbg", "DIAssignID"].contains(&kind.as_str()));
    let others = "vec_type_hint work_group_size_hint reqd_work_group_size intel_reqd_sub_group_size srcloc invented";
    let mut probes = Vec::new();
    for kind in fixed.chain(others.split(' ').map(String::from)) {
        for (place, comma) in &places {
            let template = format!("@other = global i8 0\n{place}\n!900 = {}", node_for(&kind));
            probes.push(Probe::new(&kind, &template, &format!("{comma} !{kind} !900")));
        }
    }
    probes.retain(Probe::is_valid);
    let fates = fates(&probes);
    let needed = "type associated absolute_symbol kcfi_type pcsections llvm.preserve.access.index invented";
    assert_fates(&probes, &fates, needed, &[Fate::Refused]);
    assert_fates(&probes, &fates, "reqd_work_group_size", &[Fate::Kept, Fate::Refused]);
    assert_fates(&probes, &fates, "tbaa prof range llvm.loop srcloc", &[Fate::Kept, Fate::LeftOut]);
}

#[test]
fn calling_conventions() {
    let places = ["declare ? void @f()".into(), in_function("call ? void %0()"), invoking("invoke ? void %0()", "")];
    let in_each_place = |number| {
        let thing = format!("cc {number}");
        places.clone().map(|place: String| Probe::new("calling convention", &place.replace('T', "i32"), &thing))
    };
    let probes: Vec<_> = (0..128).flat_map(in_each_place).filter(Probe::is_valid).collect();
    let fates = fates(&probes);
    assert!(fates.contains(&Fate::Kept) && !fates.contains(&Fate::LeftOut));
}

#[test]
fn properties_of_globals_and_modules() {
    let (mut probes, mut expected, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    let text = std::fs::read_to_string(llbridge_tests::in_checkout("tests/sources/properties.txt")).unwrap();
    for paragraph in text.split("\n\n").filter(|paragraph| !paragraph.starts_with('#')) {
        let mut template = String::new();
        for line in paragraph.lines() {
            match line.split_once(": ") {
                Some(("kept", things)) => rows.push((Fate::Kept, "\0", things)),
                Some((head, things)) if let Some(name) = head.strip_prefix("left out as ") => {
                    rows.push((Fate::LeftOut, name, things));
                }
                Some((head, things)) if let Some(name) = head.strip_prefix("refused as ") => {
                    rows.push((Fate::Refused, name, things));
                }
                _ => template.extend([line, "\n"]),
            }
        }
        for (fate, name, things) in rows.drain(..) {
            probes.extend(things.split(" | ").map(|thing| Probe::new(name, &template, thing)));
            expected.resize(probes.len(), fate);
        }
    }
    for ((probe, fate), expected) in probes.iter().zip(fates(&probes)).zip(expected) {
        assert_eq!(fate, expected, "{}", probe.module());
    }
}

//! What depends on the target as well as the version: data layouts, processors, features and kernels.

use super::attributes::{string, with_string};
use super::{Llvm, TargetNames};
use crate::dlti::DataLayout;
use crate::llvm::losses::{Destination, Losses};
use crate::llvm::{LlvmOp, hints, module_key};
use crate::{Attr, AttrKind, Context, Diagnostic, Field, Module, Op, Type};

/// The parts of data layouts that changed: since which version, for which triples, from what, to what.
/// LLVM does these itself on the way up.
const LAYOUT_CHANGES: [(u32, &[&str], &str, &str); 11] = [
    (20, &["aarch64", "arm64"], "", "-p270:32:32-p271:32:32-p272:64:64"),
    (20, &["mips64", "powerpc64", "ppc64", "sparc", "wasm"], "", "-i128:128"),
    (21, &["nvptx"], "", "-p6:32:32"),
    (21, &["amdgcn"], "-p8:128:128-", "-p8:128:128:128:48-"),
    (21, &["s390x"], "", "-p1:32:32"),
    (22, &["nvptx"], "", "-i256:256"),
    (22, &["amdgcn", "r600"], "", "-m:e"),
    (22, &["avr"], "-n8-", "-n8:16-"),
    (22, &["powerpc64-ibm-aix", "powerpc-ibm-aix"], "", "-f64:32:64"),
    (22, &["powerpc64-unknown-aix", "powerpc-unknown-aix"], "", "-f64:32:64"),
    (23, &["s390x", "systemz"], "", "-S64"),
];

/// The first version in which AVX-512 has its widest registers without the feature `evex512`.
const IMPLIED_EVEX512: u32 = 22;

const CPU: &str = "target-cpu";
const TUNING: &str = "tune-cpu";
const FEATURES: &str = "target-features";

pub(super) fn triple(module: &Module) -> &str {
    module.attrs().str(module_key::TARGET_TRIPLE).unwrap_or_default()
}

/// What must change for another LLVM's code generator to take a module.
#[derive(Default)]
pub(super) struct Changes {
    layout: Option<String>,
    /// Present if a function names a processor or feature that has to change.
    names: Option<Names>,
}

impl Changes {
    pub fn of(module: &Module, llvm: &dyn Llvm) -> Self {
        let (from, to, triple) = (module.llvm_version(), llvm.version(), triple(module));
        if from == to {
            return Self::default();
        }
        let stated = module.attrs().str(module_key::DATA_LAYOUT).filter(|layout| !layout.is_empty());
        let layout = stated.map(|layout| match from < to {
            true => llvm.upgrade_layout(layout, triple),
            false => older_layout(layout, triple, from, to),
        });
        // A newer LLVM has dropped only names that it has no use for, and says so itself.
        let known = if to < from { llvm.target_names(triple) } else { None };
        let names = known.map(|known| Names { known, needs_evex512: (to + 1..=from).contains(&IMPLIED_EVEX512) });
        let has_work = |names: &Names| {
            let mut dicts = functions(module).into_iter().map(|op| module.body[op].attrs);
            dicts.any(|dict| names.rewrite(&module.ctx, dict, &mut Losses::default()) != Ok(dict))
        };
        Self { layout: layout.filter(|layout| Some(layout.as_str()) != stated), names: names.filter(has_work) }
    }

    pub fn is_empty(&self) -> bool {
        self.layout.is_none() && self.names.is_none()
    }

    pub fn apply(self, module: &mut Module, destination: &Destination, losses: &mut Losses) -> Result<(), Diagnostic> {
        if let Some(layout) = self.layout {
            if let Some(ty) = moved_type(module, &layout) {
                let ty = module.ctx.show_type(ty);
                let why =
                    format!("its data layout for this target, '{layout}', gives it another size or other offsets");
                return Err(destination.refuse_module(module, format_args!("the type '{ty}': {why}")));
            }
            module.set_attr(module_key::DATA_LAYOUT, module.ctx.string(layout));
        }
        let Some(names) = self.names else { return Ok(()) };
        for id in functions(module) {
            let (op, attrs) = (module.op(id), names.rewrite(&module.ctx, module.body[id].attrs, losses));
            module.body[id].attrs = attrs.map_err(|what| destination.refuse(op, op, what))?;
        }
        Ok(())
    }
}

fn functions(module: &Module) -> Vec<Op> {
    module.ops().filter(|op| op.kind() == LlvmOp::Func).map(|op| op.id).collect()
}

fn older_layout(layout: &str, triple: &str, from: u32, to: u32) -> String {
    let mut layout = layout.to_owned();
    for (since, triples, old, new) in LAYOUT_CHANGES {
        if (to + 1..=from).contains(&since) && triples.iter().any(|prefix| triple.starts_with(prefix)) {
            layout = layout.replacen(new, old, 1);
        }
    }
    layout
}

/// A type that lies otherwise in memory under `layout`: a struct whose fields move, or a type that
/// an op names, as that of a variable or an array's element, whose size changes.
fn moved_type(module: &Module, layout: &str) -> Option<Type> {
    let (ctx, counts) = (&module.ctx, module.ctx.counts());
    let mut old = module.data_layout().ok()?.sizes(ctx);
    let mut new = layout.parse::<DataLayout>().ok()?.sizes(ctx);
    let has_moved = |&ty: &Type| old.of(ty).map(|it| &it.field_offsets) != new.of(ty).map(|it| &it.field_offsets);
    (0..counts.types).map(Type::at).find(has_moved).or_else(|| {
        let mut named = (0..counts.attrs).filter_map(|index| ctx[Attr::at(index)].as_type());
        named.find(|&ty| old.of(ty).map(|it| it.size()) != new.of(ty).map(|it| it.size()))
    })
}

struct Names {
    known: TargetNames,
    needs_evex512: bool,
}

impl Names {
    /// The dictionary of a function, with only names that are known. The error names what cannot be left out.
    fn rewrite(&self, ctx: &Context, mut dict: Attr, losses: &mut Losses) -> Result<Attr, String> {
        let text = |dict, name| string(ctx, dict, name).and_then(|value| str::from_utf8(value).ok());
        let is_unknown = |name: &&str| !name.is_empty() && !self.known.processors.iter().any(|known| known == name);
        if let Some(name) = text(dict, CPU).filter(|&name| name != "generic").filter(is_unknown) {
            return Err(format!("the processor '{name}'"));
        }
        if let Some(name) = text(dict, TUNING).filter(|&name| name != "generic").filter(is_unknown) {
            losses.add(hints::of_other_version(format_args!("tuning for '{name}'")), 1);
            dict = with_string(ctx, dict, TUNING, None);
        }
        let Some(old) = text(dict, FEATURES) else { return Ok(dict) };
        let mut kept = Vec::new();
        for feature in old.split(',') {
            let name = feature.trim_start_matches(['+', '-']);
            if name.is_empty() || self.known.features.iter().any(|known| known == name) {
                kept.push(feature);
            } else if !feature.starts_with('-') {
                // A feature allows instructions. One that this LLVM has never heard of it could not use.
                losses.add(hints::of_other_version(format_args!("the target feature '{name}'")), 1);
            }
        }
        let has_avx512 = kept.iter().any(|feature| feature.starts_with("+avx512"));
        if self.needs_evex512 && has_avx512 && !kept.iter().any(|feature| feature.ends_with("evex512")) {
            kept.push("+evex512");
        }
        let new = kept.join(",");
        Ok(if new == old { dict } else { with_string(ctx, dict, FEATURES, Some(&new)) })
    }
}

pub(super) fn assembly_without_target(module: &mut Module) -> Option<usize> {
    let parts = module.assembly()?;
    let count = parts.iter().filter(|part| part.has_target()).count();
    let lines = module.ctx.array(parts.iter().flat_map(|part| &part.lines).map(|line| module.ctx.string(line)));
    module.set_attr(module_key::MODULE_ASM, lines);
    Some(count)
}

/// Each attribute of a kernel, and the annotations for the numbers in its value.
const KERNEL_ATTRIBUTES: [(&str, &[&str]); 6] = [
    ("nvvm.maxntid", &["maxntidx", "maxntidy", "maxntidz"]),
    ("nvvm.reqntid", &["reqntidx", "reqntidy", "reqntidz"]),
    ("nvvm.cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"]),
    ("nvvm.maxclusterrank", &["maxclusterrank"]),
    ("nvvm.maxnreg", &["maxnreg"]),
    ("nvvm.minctasm", &["minctasm"]),
];

pub(super) fn kernel_attributes_as_annotations(module: &mut Module) -> Option<usize> {
    let mut annotations = Vec::new();
    for id in functions(module) {
        let (ctx, op) = (&module.ctx, module.op(id));
        let function = ctx.typed(ctx.attr(AttrKind::Symbol(op.symbol()?)), ctx.ptr_type(op.address_space()));
        let mut dict = module.body[id].attrs;
        for (attribute, names) in KERNEL_ATTRIBUTES {
            let Some(value) = string(ctx, dict, attribute) else { continue };
            for (name, number) in names.iter().zip(str::from_utf8(value).ok()?.split(',')) {
                let number = ctx.int(Type::I32, number.trim().parse::<u32>().ok()?);
                annotations.push(ctx.tuple([Field::Const(function), Field::Str(ctx.str(name)), Field::Const(number)]));
            }
            dict = with_string(ctx, dict, attribute, None);
        }
        module.body[id].attrs = dict;
    }
    annotations.iter().for_each(|&node| module.push_named_metadata("nvvm.annotations", node));
    Some(annotations.len())
}

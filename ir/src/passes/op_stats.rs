//! `print-op-stats`: how many ops of each kind there are, in the very bytes of MLIR's pass.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::pass::{Pass, PassContext, no_such_option, parse_option};
use crate::{BuiltinOp, Diagnostic, Dialect, Module, OpKind, OpRef};

/// Prints how many ops of each kind the module has; when nested, each function.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOpStats {
    /// Whether to print JSON rather than a table.
    pub json: bool,
}

impl Pass for PrintOpStats {
    const NAME: &str = "print-op-stats";
    const SUMMARY: &str = "Count the ops of each kind, on stderr [options: json]";
    const REWRITES: bool = false;
    const NESTS: bool = true;

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "json" => self.json = parse_option(key, value)?,
            _ => return Err(no_such_option(key)),
        }
        Ok(())
    }

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        if cx.is_nested() {
            module.functions().for_each(|function| self.print(&count(vec![module.op(function.id)]), cx));
        } else {
            self.print(&module.op_counts(), cx);
        }
        Ok(())
    }
}

impl Module {
    /// How many ops of each name there are, the module itself included.
    pub fn op_counts(&self) -> BTreeMap<String, usize> {
        let mut counts = count(self.body.ops().map(|op| self.op(op)).collect());
        *counts.entry(BuiltinOp::Module.kind().name.into()).or_default() += 1;
        counts
    }
}

/// Counts `ops` and all that is in their own bodies.
fn count(ops: Vec<OpRef<'_>>) -> BTreeMap<String, usize> {
    let (mut known, mut counts) = (FxHashMap::<OpKind, usize>::default(), BTreeMap::new());
    let mut note = |op: OpRef<'_>| match op.kind() == BuiltinOp::Unregistered {
        true => *counts.entry(op.name().into_owned()).or_default() += 1,
        false => *known.entry(op.kind()).or_default() += 1,
    };
    ops.iter().copied().for_each(&mut note);
    let mut owners = ops;
    while let Some(owner) = owners.pop() {
        for op in owner.inner().into_iter().flat_map(|body| body.ops().map(|op| body.op(owner.ctx, op))) {
            note(op);
            owners.extend(op.inner().map(|_| op));
        }
    }
    known.into_iter().for_each(|(kind, count)| *counts.entry(kind.name.into()).or_default() += count);
    counts
}

impl PrintOpStats {
    fn print(self, counts: &BTreeMap<String, usize>, cx: &PassContext) {
        if self.json {
            // MLIR escapes nothing, which is no JSON for a name with a quote in it.
            let rows: Vec<_> = counts.iter().map(|(name, count)| format!("  \"{name}\" : {count}")).collect();
            return cx.print(format_args!("{{\n{}\n}}\n", rows.join(",\n")));
        }
        let rows = counts.iter().map(|(name, count)| match name.split_once('.') {
            Some((dialect, "")) => ("", dialect, count),
            Some((dialect, op)) => (dialect, op, count),
            None => ("", name.as_str(), count),
        });
        let (dialects, ops) = rows.clone().fold((0, 0), |most, row| (most.0.max(row.0.len()), most.1.max(row.1.len())));
        cx.print("Operations encountered:\n-----------------------\n");
        for (dialect, op, count) in rows {
            // MLIR pads by bytes.
            let (before, after) = (" ".repeat(dialects + 2 - dialect.len()), " ".repeat(ops - op.len()));
            let dot = if dialect.is_empty() { ' ' } else { '.' };
            cx.print(format_args!("{before}{dialect}{dot}{op}{after} , {count}\n"));
        }
    }
}

//! An op's dictionary, with MLIR's attributes for metadata and function attributes rewritten.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::intrinsics::is_intrinsic;
use super::metadata::{Nodes, with_name};
use crate::llvm::{LlvmOp, attachment, key, key_name};
use crate::upstream::attributes::{
    FUNCTION_ATTRS, FunctionAttr, FunctionForm, METADATA_ATTRS, MetadataAttr, MetadataForm, ON_ANY, ON_INTEGERS,
    ON_POINTERS, Place, UNWIND_TABLES, lists,
};
use crate::{Attr, AttrKind, Context, Entries, Entry, Field, Md, Name, OpKind, Traits, Type};

/// What becomes of the attribute with some key.
#[derive(Clone, Copy)]
enum Rule {
    Function(&'static FunctionAttr),
    Metadata(&'static MetadataAttr),
    /// It is the node for a record with this name, which the text may leave out.
    Node(&'static str),
    /// It is left out if it is 0 or empty.
    Optional,
    /// A list of attributes, in which MLIR lets one repeat.
    Listed,
    /// The element types of the operands of inline assembly.
    OperandAttrs,
    /// The attributes of arguments or results.
    Parameters,
}

const OTHER_RULES: [(&str, Rule); 11] = [
    (key_name::PASSTHROUGH, Rule::Listed),
    (key_name::TARGET_SPECIFIC_ATTRS, Rule::Listed),
    (key_name::VARIABLE, Rule::Node("llvm.di_local_variable")),
    (key_name::EXPRESSION, Rule::Node("llvm.di_expression")),
    (key_name::LABEL, Rule::Node("llvm.di_label")),
    ("scope", Rule::Node("llvm.alias_scope")),
    (key_name::ALIGNMENT, Rule::Optional),
    (key_name::BRANCH_WEIGHTS, Rule::Optional),
    (key_name::OPERAND_ATTRS, Rule::OperandAttrs),
    (key_name::ARG_ATTRS, Rule::Parameters),
    (key_name::RES_ATTRS, Rule::Parameters),
];

/// Asks MLIR's lowering for a wrapper, which is there by now.
const C_INTERFACE: &str = "llvm.emit_c_interface";

/// Rewrites the dictionaries of one module, each once.
pub(super) struct Dictionaries {
    pub nodes: Nodes,
    /// What was left out, for warnings on the op being rewritten.
    pub left_out: Vec<String>,
    rules: FxHashMap<&'static str, Rule>,
    ignored: FxHashSet<Name>,
    done: FxHashMap<(OpKind, Attr), Attr>,
    parameters: FxHashMap<Attr, Attr>,
}

impl Default for Dictionaries {
    fn default() -> Self {
        let functions = FUNCTION_ATTRS.iter().map(|row| (row.mlir, Rule::Function(row)));
        let metadata = METADATA_ATTRS.iter().map(|row| (row.mlir, Rule::Metadata(row)));
        let (nodes, left_out, ignored, done, parameters) = Default::default();
        Self {
            rules: functions.chain(metadata).chain(OTHER_RULES).collect(),
            nodes,
            left_out,
            ignored,
            done,
            parameters,
        }
    }
}

/// Keys that MLIR 23 has for attributes of functions and calls. Left out as meaningless, they would change the program.
const NEEDED_IN_MLIR_23: [&str; 9] = [
    "default_func_attrs",
    "no_caller_saved_registers",
    "nobuiltin",
    "nobuiltins",
    "noduplicate",
    "returns_twice",
    "save_reg_params",
    "trap_func_name",
    "zero_call_used_regs",
];

impl Dictionaries {
    /// The explicit form of `dict`, for an op of `kind` in a body.
    #[inline]
    pub fn of_instruction(&mut self, ctx: &mut Context, kind: OpKind, dict: Attr) -> Result<Attr, String> {
        if let Some(done) = (dict == Attr::EMPTY_DICT).then_some(dict).or_else(|| self.done.get(&(kind, dict)).copied())
        {
            return Ok(done);
        }
        let places: &[Place] = if kind.attr(key::PASSTHROUGH).is_some() { &[Place::FunctionOrCall] } else { &[] };
        let rewritten = self.rewrite(ctx, kind, dict, places)?;
        self.done.insert((kind, dict), rewritten);
        Ok(rewritten)
    }

    /// Whether to keep `key`, which means nothing to MLIR's exporter. One of another dialect is kept
    /// for whoever reads it. Any other could be taken for something of ours.
    pub fn keeps(&mut self, key: &Name) -> bool {
        let is_foreign = crate::llvm::attribute::is_foreign(key);
        if !is_foreign && key != C_INTERFACE && self.ignored.insert(key.clone()) {
            self.left_out.push(format!("has the attribute '{key}', which has no meaning there and is left out"));
        }
        is_foreign
    }

    /// `list`, the dictionaries of arguments or results, with only the attributes that MLIR has.
    fn of_parameters(&mut self, ctx: &Context, list: Attr) -> Attr {
        if let Some(&done) = self.parameters.get(&list) {
            return done;
        }
        let is_known = |key: &str| {
            key.strip_prefix("llvm.")
                .is_some_and(|name| [ON_POINTERS, ON_INTEGERS, ON_ANY].iter().any(|list| lists(list, name)))
        };
        let rewritten = match &ctx[list] {
            AttrKind::Array(dicts) => ctx.array(dicts.iter().map(|&dict| match ctx[dict] {
                AttrKind::Dict(_) => self.of_parameters(ctx, dict),
                _ => dict,
            })),
            AttrKind::Dict(entries) => {
                ctx.dict(entries.iter().filter(|(key, _)| is_known(key) || self.keeps(key)).cloned())
            }
            _ => list,
        };
        *self.parameters.entry(list).or_insert(rewritten)
    }

    /// The explicit form of `dict` for an op of `kind`, whose function attributes are those for `places`.
    pub fn rewrite(&mut self, ctx: &mut Context, kind: OpKind, dict: Attr, places: &[Place]) -> Result<Attr, String> {
        let (old, mut new) = (SmallVec::<[Entry; 16]>::from(ctx.entries(dict).all()), SmallVec::<[Entry; 16]>::new());
        let mut named = SmallVec::<[Attr; 8]>::new();
        let takes_metadata = kind.spec.opcode.is_some() || is_intrinsic(kind) || kind.has(Traits::SYMBOL);
        for (key, value) in old.iter().cloned() {
            let wrong = |ctx: &Context| format!("cannot have '{}' as its '{key}'", ctx.show_attr(value));
            let belongs =
                || kind.attr(&key).is_some() || (key == key_name::BRANCH_WEIGHTS && kind.has(Traits::TERMINATOR));
            match self.rules.get(key.as_str()).copied() {
                Some(Rule::Function(row)) if places.contains(&row.place) => {
                    named.extend(passthrough_entry(ctx, row, value).ok_or_else(|| wrong(ctx))?);
                }
                Some(Rule::Function(_)) if kind == LlvmOp::Func => {}
                Some(Rule::Metadata(row)) if takes_metadata => {
                    let nodes = self.attached(ctx, row.form, value)?.ok_or_else(|| wrong(ctx))?;
                    new.extend((!nodes.is_empty()).then(|| attachment::entry(ctx, row.kind.as_bytes(), &nodes)));
                }
                _ if !places.is_empty() && NEEDED_IN_MLIR_23.contains(&key.as_str()) => {
                    return Err(format!("has MLIR 23's attribute '{key}', which MLIR 22's dialect does not have"));
                }
                _ if !belongs() => new.extend(self.keeps(&key).then_some((key, value))),
                Some(Rule::Node(name)) if ctx[value].as_record().is_some() => {
                    let md = self.nodes.node(ctx, with_name(ctx, value, name))?;
                    new.push((key, ctx.node_attr(md)));
                }
                Some(Rule::Optional) if ctx[value].as_u64() == Some(0) || ctx[value].as_ints() == Some(&[]) => {}
                Some(Rule::Listed) => new.push((key, without_repeats(ctx, value))),
                Some(Rule::Parameters) => new.push((key, self.of_parameters(ctx, value))),
                Some(Rule::OperandAttrs) => {
                    let element_type = |&dict: &Attr| {
                        ctx.dict(ctx.entries(dict).get("elementtype").map(|ty| ("llvm.elementtype", ty)))
                    };
                    let dicts = ctx[value].as_array().ok_or_else(|| wrong(ctx))?;
                    new.push((key_name::ARG_ATTRS.into(), ctx.array(dicts.iter().map(element_type))));
                }
                _ => new.push((key, value)),
            }
        }
        if !named.is_empty() {
            let name = |attr: Attr| ctx[attr].as_array().and_then(<[_]>::first).copied().unwrap_or(attr);
            let given = Entries::new(ctx, &new).array(key::PASSTHROUGH).unwrap_or(&[]).iter().copied();
            let others = given.filter(|&attr| named.iter().all(|&own| name(own) != name(attr)));
            let all = ctx.array(others.chain(named.iter().copied()));
            new.push((key_name::PASSTHROUGH.into(), all));
        }
        Ok(if new == old { dict } else { ctx.dict(new) })
    }

    /// The nodes that `value` attaches; `None` if it does not have the form.
    fn attached(&mut self, ctx: &mut Context, form: MetadataForm, value: Attr) -> Result<Option<Vec<Md>>, String> {
        use MetadataForm::*;
        if matches!(form, One | Empty | Ints | EntryCount | TypeHint) {
            return Ok(plain_operands(ctx, form, value).map(|operands| vec![ctx.tuple(operands)]));
        }
        let items = ctx[value].as_array().map_or_else(|| vec![value], <[_]>::to_vec);
        let nodes = items.into_iter().map(|item| self.nodes.node(ctx, item)).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(match (form, nodes.len()) {
            (Single, 2..) => {
                self.left_out.push("has several TBAA tags, which are left out: LLVM allows one".into());
                Vec::new()
            }
            (List, 1..) | (NodeOrList, 2..) => vec![ctx.tuple(nodes.into_iter().map(Field::Node))],
            _ => nodes,
        }))
    }
}

fn without_repeats(ctx: &Context, list: Attr) -> Attr {
    let mut seen = FxHashSet::default();
    ctx[list].as_array().map_or(list, |items| ctx.array(items.iter().copied().filter(|&item| seen.insert(item))))
}

/// The operands of the tuple for a `value` that holds no nodes.
fn plain_operands(ctx: &Context, form: MetadataForm, value: Attr) -> Option<Vec<Field>> {
    let int = |number: i64| Field::Const(ctx.int(Type::I32, number));
    let fields = ctx.entries(value);
    Some(match (form, &ctx[value]) {
        (MetadataForm::One, _) => vec![int(1)],
        (MetadataForm::Empty, _) => Vec::new(),
        (MetadataForm::Ints, AttrKind::Ints { values, .. }) => values.iter().copied().map(int).collect(),
        (MetadataForm::Ints, number) => vec![int(number.as_i64()?)],
        (MetadataForm::EntryCount, count) => {
            vec![Field::Str(ctx.str("function_entry_count")), Field::Const(ctx.int(Type::I64, count.as_u64()?))]
        }
        _ => vec![Field::Const(ctx.typed(Attr::UNDEF, fields.ty("hint")?)), int(fields.i64("is_signed").unwrap_or(0))],
    })
}

/// The entry of `passthrough` for `value`, if it needs one; `None` if it does not have the form.
fn passthrough_entry(ctx: &Context, row: &FunctionAttr, value: Attr) -> Option<Option<Attr>> {
    let inner = ctx.entries(value).get("").map(|inner| &ctx[inner]);
    let text: Vec<u8> = match row.form {
        FunctionForm::Flag => return Some(Some(ctx.string(row.llvm))),
        FunctionForm::String => ctx[value].as_bytes()?.into(),
        FunctionForm::Bool => ctx[value].as_bool()?.to_string().into(),
        FunctionForm::FramePointer => inner?.as_str()?.into(),
        FunctionForm::Features => {
            inner?.as_array()?.iter().map(|&feature| ctx[feature].as_bytes()).collect::<Option<Vec<_>>>()?.join(&b',')
        }
        FunctionForm::UnwindTable => {
            match UNWIND_TABLES.iter().position(|&kind| Some(kind) == inner.and_then(AttrKind::as_str))? {
                0 => return Some(None),
                kind => kind.to_string().into(),
            }
        }
    };
    Some(Some(ctx.array([ctx.string(row.llvm), ctx.string(text)])))
}

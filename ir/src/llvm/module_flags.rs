//! Module flags: their values, their spelling, and reading and editing a module's list of them.

use rustc_hash::FxHashSet;

use super::{LlvmOp, ProfileFormat, ProfileSummary, key_name};
use crate::llvm::spelling::{Reader, operand_attr};
use crate::verify::Scope;
use crate::{Attr, AttrKind, Context, Enumeration, Field, Invalid, Md, Module, Node, OpRef, Symbol, Type, enumeration};

enumeration! {
    /// What the linker does when two modules have a flag with the same key.
    pub enum FlagBehavior "" {
        Error "error" 1, Warning "warning" 2, Require "require" 3, Override "override" 4, Append "append" 5,
        AppendUnique "append_unique" 6, Max "max" 7, Min "min" 8,
    }
}

/// How often one function called another, in the `CG Profile` flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CgProfileEntry {
    /// The caller, unless it has been deleted.
    pub from: Option<Symbol>,
    /// The callee, unless it has been deleted.
    pub to: Option<Symbol>,
    /// The number of calls.
    pub count: u64,
}

/// The value of a module flag.
#[derive(Clone, Debug, PartialEq)]
pub enum FlagValue {
    /// An `i32`.
    Int(i32),
    /// A string.
    String(Vec<u8>),
    /// The value of `ProfileSummary` or `CSProfileSummary`.
    ProfileSummary(ProfileSummary),
    /// The value of `CG Profile`.
    CgProfile(Vec<CgProfileEntry>),
    /// Any other metadata operand.
    Other(Field),
}

/// One module flag.
///
/// ```
/// use llbridge_ir::Module;
/// use llbridge_ir::llvm::{FlagBehavior, FlagValue, ModuleFlag};
///
/// let mut module = Module::new();
/// module.set_flag(ModuleFlag::new(FlagBehavior::Min, "PIC Level", 2));
/// assert_eq!(module.flag("PIC Level").map(|flag| flag.value), Some(FlagValue::Int(2)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ModuleFlag {
    /// How it is merged.
    pub behavior: FlagBehavior,
    /// Its name.
    pub key: Vec<u8>,
    /// Its value.
    pub value: FlagValue,
}

macro_rules! conversions {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for FlagValue {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    i32 => Int, &str => String, ProfileSummary => ProfileSummary, Vec<CgProfileEntry> => CgProfile, Field => Other,
}

impl CgProfileEntry {
    /// The attribute's name.
    pub const NAME: &str = "llvm.cgprofile_entry";
    /// The module flag's key.
    pub const KEY: &str = "CG Profile";

    fn from_operand(ctx: &Context, entry: Field) -> Option<Self> {
        let &[from, to, count] = ctx.tuple_operands(entry.as_node()?)? else { return None };
        let function = |operand: Field| match operand {
            Field::Null => Some(None),
            _ => ctx[ctx.untyped(operand.as_const()?)?.0].as_symbol().map(Some),
        };
        Some(Self { from: function(from)?, to: function(to)?, count: ctx.unsigned_operand(count)? })
    }

    fn to_operand(self, ctx: &Context) -> Field {
        let address = |symbol| Field::Const(ctx.typed(ctx.symbol_attr(symbol), Type::PTR));
        let [from, to] = [self.from, self.to].map(|function| function.map_or(Field::Null, address));
        ctx.tuple([from, to, ctx.int_operand(Type::I64, self.count)]).into()
    }

    /// Reads `#llvm.cgprofile_entry<...>`.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        let fields = Reader::new(ctx).fields(attr, Self::NAME, &["from", "to", "count"])?;
        let function = |key| fields.optional(key, "a symbol", |attr| ctx[attr].as_symbol());
        Ok(Self { from: function("from")?, to: function("to")?, count: fields.number("count")? })
    }

    /// `#llvm.cgprofile_entry<...>`
    pub fn to_attr(self, ctx: &Context) -> Attr {
        let functions = [("from", self.from), ("to", self.to)].into_iter();
        let functions = functions.filter_map(|(key, function)| Some((key, ctx.symbol_attr(function?))));
        ctx.record(Self::NAME, functions.chain([("count", ctx.number(self.count))]))
    }
}

fn is_summary_key(key: &[u8]) -> bool {
    key == ProfileSummary::KEY.as_bytes() || key == ProfileSummary::CONTEXT_SENSITIVE_KEY.as_bytes()
}

impl ModuleFlag {
    /// The attribute's name.
    pub const NAME: &str = "llvm.mlir.module_flag";

    /// A flag.
    pub fn new(behavior: FlagBehavior, key: impl AsRef<[u8]>, value: impl Into<FlagValue>) -> Self {
        Self { behavior, key: key.as_ref().into(), value: value.into() }
    }

    /// Reads an operand of `!llvm.module.flags`.
    pub fn from_node(ctx: &Context, md: Md) -> Option<Self> {
        let &[behavior, key, value] = ctx.tuple_operands(md)? else { return None };
        let behavior = FlagBehavior::from_value(ctx.unsigned_operand(behavior)?.try_into().ok()?)?;
        let key = &ctx[key.as_str()?];
        let typed = match value {
            Field::Str(string) => Some(FlagValue::String(ctx[string].into())),
            Field::Const(constant) if ctx[constant].own_type() == Some(Type::I32) => {
                ctx[constant].as_i64().map(|value| FlagValue::Int(value as i32))
            }
            Field::Node(md) if is_summary_key(key) => ProfileSummary::from_node(ctx, md).map(FlagValue::from),
            Field::Node(md) if key == CgProfileEntry::KEY.as_bytes() => ctx.tuple_operands(md).and_then(|entries| {
                let entries = entries.iter().map(|&entry| CgProfileEntry::from_operand(ctx, entry));
                entries.collect::<Option<_>>().map(FlagValue::CgProfile)
            }),
            _ => None,
        };
        Some(Self::new(behavior, key, typed.unwrap_or(FlagValue::Other(value))))
    }

    /// An operand for `!llvm.module.flags`.
    pub fn to_node(&self, ctx: &Context) -> Md {
        ctx.tuple(self.operands(ctx))
    }

    pub(crate) fn operands(&self, ctx: &Context) -> Vec<Field> {
        let value = match &self.value {
            FlagValue::Int(value) => ctx.int_operand(Type::I32, *value),
            FlagValue::String(bytes) => ctx.string_operand(bytes),
            FlagValue::ProfileSummary(summary) => summary.to_node(ctx).into(),
            FlagValue::CgProfile(entries) => {
                ctx.node(Node::tuple(entries.iter().map(|entry| entry.to_operand(ctx))).into_distinct()).into()
            }
            FlagValue::Other(operand) => *operand,
        };
        vec![ctx.int_operand(Type::I32, self.behavior.value()), ctx.string_operand(&self.key), value]
    }

    /// Reads an item of `llvm.module_flags`: `#llvm.mlir.module_flag<...>`, or a node.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        match ctx[attr].as_node() {
            Some(md) => Self::from_node(ctx, md).ok_or_else(|| "expected a behaviour, a key and a value".into()),
            None => Ok(Self::read(Reader::new(ctx), attr)?),
        }
    }

    pub(crate) fn read(reader: Reader<'_>, attr: Attr) -> Result<Self, String> {
        let ctx = reader.ctx;
        let record = ctx[attr].as_record().filter(|record| record.name == Self::NAME);
        let Some(&[(_, behavior), (_, key), (_, value)]) = record.map(|record| &*record.fields) else {
            return Err(format!("expected '#{}<BEHAVIOUR, \"KEY\", VALUE>'", Self::NAME));
        };
        let behavior = ctx[behavior].as_enum().ok_or(
            "expected a module flag behaviour: error, warning, require, override, append, append_unique, max or min",
        )?;
        let key = ctx[key].as_bytes().ok_or("expected a string as the key of a module flag")?;
        let is_call_graph = key == CgProfileEntry::KEY.as_bytes();
        let is_a = |attr: Attr, name: &str| ctx[attr].as_record().is_some_and(|record| record.name == name);
        let value = match &ctx[value] {
            AttrKind::Node(md) => FlagValue::Other((*md).into()),
            AttrKind::Array(items) if is_call_graph && items.iter().all(|&item| is_a(item, CgProfileEntry::NAME)) => {
                FlagValue::CgProfile(
                    items.iter().map(|&item| CgProfileEntry::from_attr(ctx, item)).collect::<Result<_, _>>()?,
                )
            }
            _ if is_call_graph => return Err("'CG Profile' key expects an array of '#llvm.cgprofile_entry'".into()),
            _ if is_summary_key(key) && is_a(value, ProfileSummary::NAME) => {
                ProfileSummary::from_attr(ctx, value)?.into()
            }
            _ if key == ProfileSummary::KEY.as_bytes() => {
                return Err("'ProfileSummary' key expects a '#llvm.profile_summary' attribute".into());
            }
            AttrKind::Int { ty: None | Some(Type::I32), value } => {
                let fits = i32::try_from(value).or(u32::try_from(value).map(u32::cast_signed));
                FlagValue::Int(fits.map_err(|_| "a module flag's integer needs a type if it does not fit 32 bits")?)
            }
            AttrKind::String(bytes) => FlagValue::String(bytes.to_vec()),
            _ => FlagValue::Other(reader.operand(value).ok_or_else(|| {
                let key = String::from_utf8_lossy(key);
                format!("only integer and string values, constants and nodes are supported for unknown key '\"{key}\"'")
            })?),
        };
        Ok(Self::new(behavior, key, value))
    }

    /// `#llvm.mlir.module_flag<...>`
    pub fn to_attr(&self, ctx: &Context) -> Attr {
        let value = match &self.value {
            FlagValue::Int(value) => ctx.int(Type::I32, *value),
            FlagValue::String(bytes) => ctx.string(bytes),
            FlagValue::ProfileSummary(summary) => summary.to_attr(ctx),
            FlagValue::CgProfile(entries) => ctx.array(entries.iter().map(|entry| entry.to_attr(ctx))),
            FlagValue::Other(operand) => operand_attr(ctx, *operand),
        };
        let fields = [ctx.keyword(&self.behavior.to_string()), ctx.string(&self.key), value];
        ctx.record(Self::NAME, fields.map(|field| ("", field)))
    }

    /// Fails if the value is a profile summary on which LLVM's optimiser could abort.
    #[doc(hidden)]
    pub fn check_summary(&self) -> Result<(), Invalid> {
        let FlagValue::ProfileSummary(summary) = &self.value else { return Ok(()) };
        Ok(summary
            .check()
            .map_err(|why| format!("has a profile summary on which LLVM's optimiser would abort: {why}"))?)
    }

    /// Checks that the value is of a kind that the behaviour can merge.
    fn check_value(&self, ctx: &Context) -> Result<(), &'static str> {
        let operand = if let FlagValue::Other(operand) = self.value { operand } else { Field::Null };
        let integer = match self.value {
            FlagValue::Int(value) => Some(value.into()),
            _ => operand.as_const().and_then(|constant| ctx[constant].as_int().cloned()),
        };
        let is_node =
            operand.as_node().is_some() || matches!(self.value, FlagValue::ProfileSummary(_) | FlagValue::CgProfile(_));
        let (fits, expected) = match self.behavior {
            FlagBehavior::Max => (integer.is_some(), "an integer"),
            FlagBehavior::Min => (integer.is_some_and(|value| value >= crate::IBig::ZERO), "a non-negative integer"),
            FlagBehavior::Append | FlagBehavior::AppendUnique => (is_node, "a node"),
            FlagBehavior::Require => {
                (ctx.named_tuple(operand).is_some_and(|pair| pair.1.len() == 1), "a pair of a key and a value")
            }
            FlagBehavior::Error | FlagBehavior::Warning | FlagBehavior::Override => return Ok(()),
        };
        if fits { Ok(()) } else { Err(expected) }
    }
}

fn flag_attrs(op: OpRef<'_>) -> &[Attr] {
    op.attrs().array(key_name::FLAGS).filter(|_| op.kind() == LlvmOp::ModuleFlags).unwrap_or_default()
}

/// Checks the flags of all `llvm.module_flags` ops beside `op`, when `op` is the first of them.
pub(super) fn check(op: OpRef<'_>, scope: &Scope<'_>) -> Result<(), String> {
    let sibling = |id| op.body.op(op.ctx, id);
    let mut earlier = std::iter::successors(op.body.previous_op(op.id), |&id| op.body.previous_op(id));
    if earlier.any(|id| sibling(id).kind() == LlvmOp::ModuleFlags) {
        return Ok(());
    }
    let mut keys = FxHashSet::default();
    for &attr in std::iter::successors(Some(op.id), |&id| op.body.next_op(id)).flat_map(|id| flag_attrs(sibling(id))) {
        let flag = ModuleFlag::from_attr(op.ctx, attr).map_err(|error| format!("has an invalid flag: {error}"))?;
        if scope.marked && op.ctx[attr].as_node().is_none() {
            flag.check_summary()?;
            return Err("needs a node as each flag".into());
        }
        let (key, behavior) = (String::from_utf8_lossy(&flag.key), flag.behavior);
        flag.check_value(op.ctx).map_err(|what| format!("expects {what} for the '{behavior}' flag \"{key}\""))?;
        if behavior != FlagBehavior::Require && !keys.insert(flag.key.clone()) {
            return Err(format!("repeats the key \"{key}\", which only 'require' flags may do"));
        }
    }
    Ok(())
}

impl Module {
    /// The module flags, in order.
    pub fn flags(&self) -> impl Iterator<Item = ModuleFlag> {
        self.ops().flat_map(flag_attrs).filter_map(|&attr| ModuleFlag::from_attr(&self.ctx, attr).ok())
    }

    /// The flag called `key`, apart from `require` flags.
    pub fn flag(&self, key: impl AsRef<[u8]>) -> Option<ModuleFlag> {
        self.flags().find(|flag| flag.key == key.as_ref() && flag.behavior != FlagBehavior::Require)
    }

    /// Replaces the flag with the same key where it stands, or else adds `flag` at the end.
    /// A `require` flag is always added. With a summary that fails its [check](ProfileSummary::check), a marked
    /// module does not verify.
    pub fn set_flag(&mut self, flag: ModuleFlag) {
        // A faulty summary stays an attribute, by which the verifier tells it from one that was imported.
        let is_node = self.is_marked() && flag.check_summary().is_ok();
        let attr = if is_node { self.ctx.node_attr(flag.to_node(&self.ctx)) } else { flag.to_attr(&self.ctx) };
        if flag.behavior != FlagBehavior::Require && self.replace_flag(&flag.key, Some(attr)) {
            return;
        }
        let last = self.ops().filter(|op| op.kind() == LlvmOp::ModuleFlags).last().map(|op| op.id);
        let op = last.unwrap_or_else(|| self.push(LlvmOp::ModuleFlags, Attr::EMPTY_DICT, None));
        self.set_flag_attrs(op, [flag_attrs(self.op(op)), &[attr]].concat());
    }

    /// Removes the flag called `key`, and says whether there was one.
    pub fn remove_flag(&mut self, key: impl AsRef<[u8]>) -> bool {
        self.replace_flag(key.as_ref(), None)
    }

    fn replace_flag(&mut self, key: &[u8], new: Option<Attr>) -> bool {
        let matches = |&attr: &Attr| {
            ModuleFlag::from_attr(&self.ctx, attr)
                .is_ok_and(|flag| flag.key == key && flag.behavior != FlagBehavior::Require)
        };
        let found = self.ops().find_map(|op| Some((op.id, flag_attrs(op).iter().position(matches)?)));
        let Some((op, index)) = found else { return false };
        let mut attrs = flag_attrs(self.op(op)).to_vec();
        attrs.splice(index..=index, new);
        self.set_flag_attrs(op, attrs);
        true
    }

    fn set_flag_attrs(&mut self, op: crate::Op, flags: Vec<Attr>) {
        self.body[op].attrs = self.ctx.with_entry(self.body[op].attrs, key_name::FLAGS, self.ctx.array(flags));
    }

    /// The summary of the module's profile. As in LLVM, a context-sensitive one comes first.
    pub fn profile_summary(&self) -> Option<ProfileSummary> {
        [ProfileSummary::CONTEXT_SENSITIVE_KEY, ProfileSummary::KEY].iter().find_map(|key| {
            match self.flag(key)?.value {
                FlagValue::ProfileSummary(summary) => Some(summary),
                _ => None,
            }
        })
    }

    /// Sets the flag for a summary of this format; see [`set_flag`](Self::set_flag).
    pub fn set_profile_summary(&mut self, summary: ProfileSummary) {
        let has_own_key = summary.format == ProfileFormat::ContextSensitiveInstr;
        let key = if has_own_key { ProfileSummary::CONTEXT_SENSITIVE_KEY } else { ProfileSummary::KEY };
        let behavior = self.flag(key).map_or(FlagBehavior::Error, |flag| flag.behavior);
        self.set_flag(ModuleFlag::new(behavior, key, summary));
    }

    /// The entries of the `CG Profile` flag.
    pub fn cg_profile(&self) -> Vec<CgProfileEntry> {
        match self.flag(CgProfileEntry::KEY).map(|flag| flag.value) {
            Some(FlagValue::CgProfile(entries)) => entries,
            _ => Vec::new(),
        }
    }
}

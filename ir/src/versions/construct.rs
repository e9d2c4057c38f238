//! The things that versions of LLVM differ in: how to recognise each, and what messages call it.

use std::fmt::{self, Display};

use super::{debug_info, instructions, intrinsics, target};
use crate::llvm::attribute::{self, CONSTANT_RANGE, OWN_ATTRIBUTE};
use crate::llvm::{
    AtomicBinOp, CConv, Call, LlvmOp, MemoryEffects, MemoryLocation, ModuleAsm, Ordering, TailCallKind, key, key_name,
};
use crate::{Attr, AttrKind, Context, Enumeration, Field, Location, Module, Node, NodeKind, OpRef, Type, TypeKind};

#[derive(Clone, Copy)]
pub(super) enum Construct {
    MmxType,
    ByteType,
    /// A constant expression of this op.
    ConstantOp(LlvmOp),
    Opcode(LlvmOp),
    /// An entry of an op's dictionary, by its key and LLVM's word.
    Property(&'static str, &'static str),
    FastMathOn(LlvmOp),
    FastMathOnStruct,
    Atomic(AtomicBinOp),
    AtomicVectorAccess,
    /// A `bitcast` that changes nothing, between a `musttail` call and its return.
    CastAfterMustTail,
    /// `!invariant.load` on anything but a load.
    InvariantNonLoad,
    /// An argument of a `catchpad` that is neither a constant nor an `alloca`.
    ComputedCatchArgument,
    /// The calling conventions from one number to another, and their name.
    Conventions(u32, u32, &'static str),
    Bundle(&'static str),
    /// One of LLVM's attributes, of a function, call or parameter.
    Attribute(&'static str),
    /// The same with a number, where it can also be without.
    SizedAttribute(&'static str),
    StringAttribute(&'static str),
    EmptyRange,
    /// Effects on these locations that differ from those on other memory.
    Memory(&'static [MemoryLocation]),
    /// On AArch64, effects on inaccessible memory that stand for those on the processor's own state too.
    TargetStateAsInaccessible,
    /// Launch bounds as attributes of NVPTX's functions.
    KernelAttributes,
    Intrinsic(&'static str),
    /// An intrinsic with this many arguments.
    Arity(&'static str, usize),
    NoResult(&'static str),
    /// An intrinsic whose name ends in a pointer's type.
    Overloaded(&'static str),
    /// Metadata of this kind, on an instruction or global.
    Attachment(&'static str),
    AssemblyTarget,
    /// The atom of an op's location.
    Atom,
    NodeOf(NodeKind),
    /// A field of a node, unless it has its default.
    Field(NodeKind, &'static str),
    /// A type's size or offset that is not a plain number.
    ComputedSize,
    /// One that is an integer constant.
    ConstantSize,
    UntypedSubprogram,
    /// Static variables and types that a subprogram retains.
    LocalsInSubprogram,
    /// Static variables and enumerations of a function that its compile unit lists.
    LocalsInUnit,
}

/// Where to look for a construct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Module,
    Type,
    /// In dictionaries, lists of attributes or constants.
    Attr,
    /// Among declarations, and the names that `llvm.call_intrinsic` has.
    Intrinsic,
    /// Only an op shows it.
    Op,
    Node,
}

/// The keys of the lists of attributes that an op or a parameter can have.
pub(super) const LISTS: [&str; 3] = [key_name::PASSTHROUGH, key_name::TARGET_SPECIFIC_ATTRS, attribute::PASSTHROUGH];
/// The keys of the arrays of parameters' dictionaries.
pub(super) const PARAMETERS: [&str; 2] = [key_name::ARG_ATTRS, key_name::RES_ATTRS];

impl Construct {
    pub fn site(self) -> Site {
        use Construct::*;
        match self {
            AssemblyTarget | TargetStateAsInaccessible | KernelAttributes => Site::Module,
            MmxType | ByteType => Site::Type,
            ConstantOp(_) | Property(..) | Atomic(_) | Conventions(..) | Bundle(_) | Attachment(_) => Site::Attr,
            Attribute(_) | SizedAttribute(_) | StringAttribute(_) | EmptyRange | Memory(_) => Site::Attr,
            Intrinsic(_) | Arity(..) | NoResult(_) | Overloaded(_) => Site::Intrinsic,
            Opcode(_) | FastMathOn(_) | FastMathOnStruct | AtomicVectorAccess | Atom => Site::Op,
            CastAfterMustTail | InvariantNonLoad | ComputedCatchArgument => Site::Op,
            NodeOf(_) | Field(..) | ComputedSize | ConstantSize => Site::Node,
            UntypedSubprogram | LocalsInSubprogram | LocalsInUnit => Site::Node,
        }
    }

    pub fn is_in_header(self, module: &Module) -> bool {
        let is_for = |prefix| target::triple(module).starts_with(prefix);
        match self {
            Self::AssemblyTarget => module.assembly().unwrap_or_default().iter().any(ModuleAsm::has_target),
            Self::TargetStateAsInaccessible => is_for("aarch64") || is_for("arm64"),
            Self::KernelAttributes => is_for("nvptx"),
            _ => false,
        }
    }

    pub fn is_type(self, kind: &TypeKind) -> bool {
        matches!((self, kind), (Self::MmxType, TypeKind::X86Mmx) | (Self::ByteType, TypeKind::Byte(_)))
    }

    /// Whether `attr` is this constant, or this item of a list of attributes.
    pub fn is_item(self, ctx: &Context, attr: Attr) -> bool {
        let is_named = |name: &str| ctx[attribute::parts_of_item(ctx, attr).0].as_bytes() == Some(name.as_bytes());
        match (self, &ctx[attr]) {
            (Self::ConstantOp(wanted), AttrKind::Expr { op, .. }) => *op == wanted,
            (Self::Attribute(name), AttrKind::Record(record)) => record.name == OWN_ATTRIBUTE && is_named(name),
            (Self::Attribute(name), AttrKind::String(_) | AttrKind::Array(_)) => {
                is_named(name) && attribute::item(ctx, name.as_bytes(), None) == ctx.string(name)
            }
            (Self::StringAttribute(name), AttrKind::String(_) | AttrKind::Array(_)) => is_named(name),
            _ => false,
        }
    }

    /// Whether this is the entry `key = value` of the dictionary of an op or a parameter.
    pub fn is_entry(self, ctx: &Context, key: &str, value: Attr) -> bool {
        let is_attribute = |name| key.strip_prefix(attribute::PREFIX) == Some(name);
        match self {
            Self::Property(wanted, _) => key == wanted,
            Self::Attribute(name) => is_attribute(name),
            Self::SizedAttribute(name) => is_attribute(name) && value != Attr::UNIT,
            Self::EmptyRange => is_attribute("range") && is_empty_range(&ctx[value]),
            Self::Atomic(operation) => key == key_name::BIN_OP && ctx[value].as_enum() == Some(operation),
            Self::Conventions(first, last, _) if key == key_name::CALLING_CONVENTION => {
                ctx[value].as_enum::<CConv>().is_some_and(|convention| (first..=last).contains(&convention.value()))
            }
            Self::Bundle(tag) if key == key_name::OP_BUNDLE_TAGS => {
                ctx[value].as_array().unwrap_or_default().iter().any(|&found| ctx[found].as_str() == Some(tag))
            }
            Self::Memory(locations) if key == MemoryEffects::KEY => {
                let effects = MemoryEffects::from_attr(ctx, value).unwrap_or_default();
                locations.iter().any(|&location| effects.get(location) != effects.get(MemoryLocation::Other))
            }
            Self::InvariantNonLoad => key == "md.invariant.load",
            Self::Attachment(kind) => key.strip_prefix("md.") == Some(kind),
            _ => false,
        }
    }

    /// Whether the dictionary of an op has it, for itself or for a parameter.
    pub fn is_in_dict(self, ctx: &Context, dict: Attr) -> bool {
        ctx.entries(dict).all().iter().any(|(key, value)| {
            let mut items = ctx[*value].as_array().unwrap_or_default().iter();
            self.is_entry(ctx, key, *value)
                || LISTS.contains(&key.as_str()) && items.clone().any(|&item| self.is_item(ctx, item))
                || PARAMETERS.contains(&key.as_str()) && items.any(|&inner| self.is_in_dict(ctx, inner))
        })
    }

    /// Whether this is the intrinsic `name`, in some signature.
    pub fn is_named(self, name: &[u8]) -> bool {
        let rest = |base: &str| name.strip_prefix(base.as_bytes());
        match self {
            Self::Intrinsic(base) | Self::Arity(base, _) | Self::NoResult(base) => {
                matches!(rest(base), Some([] | [b'.', ..]))
            }
            Self::Overloaded(base) => matches!(rest(base), Some([b'.', b'p', ..])),
            _ => false,
        }
    }

    /// Whether `op` declares this intrinsic.
    pub fn is_declared_by(self, op: OpRef<'_>) -> bool {
        let is_named = op.kind() == LlvmOp::Func && op.symbol().is_some_and(|symbol| self.is_named(&op.ctx[symbol]));
        is_named && op.attrs().ty(key::FUNCTION_TYPE).is_some_and(|ty| self.has_signature(&op.ctx[ty]))
    }

    fn has_signature(self, signature: &TypeKind) -> bool {
        match (self, signature) {
            (Self::Arity(_, count), TypeKind::Function { params, .. }) => params.len() == count,
            (Self::NoResult(_), TypeKind::Function { result, .. }) => *result == Type::VOID,
            _ => true,
        }
    }

    /// Whether `op` is or has this.
    pub fn is_in_op(self, op: OpRef<'_>) -> bool {
        let ctx = op.ctx;
        match self {
            Self::Opcode(kind) => op.kind() == kind,
            Self::FastMathOn(kind) => op.kind() == kind && op.attrs().has(key::FAST_MATH),
            Self::FastMathOnStruct => is_fast_struct(ctx, op.body[op.id].attrs, op.result_type()),
            Self::AtomicVectorAccess => {
                let accessed = match op.cast() {
                    Some(LlvmOp::Load) => op.result_type(),
                    Some(LlvmOp::Store) => op.operand_type(0),
                    _ => return false,
                };
                let ordering = || op.attrs().enumerated(key::ORDERING).unwrap_or(Ordering::NotAtomic);
                matches!(ctx[accessed], TypeKind::Vector { .. }) && ordering() != Ordering::NotAtomic
            }
            Self::CastAfterMustTail => {
                let call = || Call::of(op.definition_of(*op.operands().first()?)?);
                let is_idle = op.kind() == LlvmOp::Bitcast && op.result_type() == op.operand_type(0);
                is_idle && call().is_some_and(|call| call.tail_call_kind() == TailCallKind::MustTail)
            }
            Self::InvariantNonLoad if op.kind() == LlvmOp::Load => false,
            Self::ComputedCatchArgument => {
                let mut arguments = op.operands().iter().skip(1);
                op.kind() == LlvmOp::CatchPad && !arguments.all(|&value| instructions::is_constant_or_slot(op, value))
            }
            Self::Atom => has_atom(op.location()),
            _ if self.site() == Site::Intrinsic => Call::of(op).is_some_and(|call| {
                self.is_named(intrinsics::name_of(call)) && self.has_signature(&ctx[call.function_type()])
            }),
            _ => self.is_in_dict(ctx, op.body[op.id].attrs),
        }
    }

    /// Whether a phi with these attributes, location and type has this.
    pub fn is_in_phi(self, ctx: &Context, attrs: Attr, location: Location, ty: Type) -> bool {
        match self {
            Self::FastMathOnStruct => is_fast_struct(ctx, attrs, ty),
            Self::Atom => has_atom(location),
            Self::Attachment(_) => self.is_in_dict(ctx, attrs),
            _ => false,
        }
    }

    pub fn is_in_node(self, ctx: &Context, node: &Node) -> bool {
        match self {
            Self::NodeOf(kind) => node.kind == kind,
            Self::Field(kind, name) => node.kind == kind && !is_default(node, name),
            Self::ConstantSize => debug_info::has_constant_size(node),
            Self::ComputedSize => debug_info::has_computed_size(node),
            Self::UntypedSubprogram => node.kind == NodeKind::Subprogram && node.get_or_null("type") == Field::Null,
            Self::LocalsInSubprogram => debug_info::retains_locals(ctx, node),
            Self::LocalsInUnit => debug_info::lists_locals(ctx, node),
            _ => false,
        }
    }
}

fn is_empty_range(value: &AttrKind) -> bool {
    let record = value.as_record().filter(|record| record.name == CONSTANT_RANGE);
    record.is_some_and(|record| matches!(&*record.fields, [_, lower, upper] if lower.1 == upper.1))
}

fn is_fast_struct(ctx: &Context, attrs: Attr, ty: Type) -> bool {
    matches!(ctx[ty], TypeKind::Struct { .. }) && ctx.entries(attrs).has(key::FAST_MATH)
}

fn has_atom(location: Location) -> bool {
    matches!(location, Location::Debug(at) if at.atom_group != 0 || at.atom_rank != 0)
}

fn is_default(node: &Node, name: &str) -> bool {
    let Some(index) = node.kind.field_index(name) else { return true };
    [Field::Null, node.kind.info().fields[index].ty.default()].contains(&node.field(index))
}

impl Display for Construct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |op: LlvmOp| crate::OpKind::from(op).name.trim_start_matches("llvm.");
        match *self {
            Self::MmxType => f.write_str("the type 'x86_mmx'"),
            Self::ByteType => f.write_str("the byte type"),
            Self::ConstantOp(op) => write!(f, "a constant '{}'", word(op)),
            Self::Opcode(op) => write!(f, "'{}'", word(op)),
            Self::Property(_, name) => write!(f, "'{name}'"),
            Self::FastMathOn(op) => write!(f, "fast-math flags on '{}'", word(op)),
            Self::FastMathOnStruct => f.write_str("fast-math flags on a struct"),
            Self::Atomic(operation) => write!(f, "'atomicrmw {operation}'"),
            Self::AtomicVectorAccess => f.write_str("an atomic load or store of a vector"),
            Self::CastAfterMustTail => f.write_str("a 'bitcast' after a 'musttail' call"),
            Self::InvariantNonLoad => f.write_str("'!invariant.load' on what is no load"),
            Self::ComputedCatchArgument => f.write_str("a 'catchpad' argument that is no constant or 'alloca'"),
            Self::Conventions(.., name) => write!(f, "the calling convention '{name}'"),
            Self::Bundle(tag) => write!(f, "the operand bundle '{tag}'"),
            Self::Attribute(name) | Self::StringAttribute(name) => write!(f, "the attribute '{name}'"),
            Self::SizedAttribute(name) => write!(f, "the attribute '{name}' with a size"),
            Self::EmptyRange => f.write_str("an empty 'range'"),
            Self::Memory([MemoryLocation::Errno]) => f.write_str("separate effects on 'errnomem'"),
            Self::Memory(_) | Self::TargetStateAsInaccessible => f.write_str("separate effects on 'target_mem'"),
            Self::KernelAttributes => f.write_str("these launch bounds of a kernel"),
            Self::Intrinsic(name) | Self::Arity(name, _) | Self::NoResult(name) | Self::Overloaded(name) => {
                write!(f, "a call of '{name}'")
            }
            Self::Attachment(kind) => write!(f, "'!{kind}' metadata"),
            Self::AssemblyTarget => f.write_str("the target of module-level assembly"),
            Self::Atom => f.write_str("the atom of a debug location"),
            Self::NodeOf(kind) => write!(f, "the details of a '{}'", kind.info().class),
            Self::Field(kind, name) => write!(f, "'{name}' of a '{}'", kind.info().class),
            Self::ComputedSize | Self::ConstantSize => f.write_str("a computed size or offset in debug info"),
            Self::UntypedSubprogram => f.write_str("a 'DISubprogram' without a type"),
            Self::LocalsInSubprogram | Self::LocalsInUnit => f.write_str("this list of a function's static variables"),
        }
    }
}

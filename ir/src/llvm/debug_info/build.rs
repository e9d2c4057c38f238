//! Building debug info from nothing: a compile unit, and the nodes that most languages need in it.
//! [`Context::draft`] makes any other node.

use super::{DiNode, DiType, Draft};
use crate::llvm::{FlagBehavior, ModuleFlag};
use crate::metadata::dwarf::{DiFlags, DwEncoding, DwLanguage, DwTag, EmissionKind, SubprogramFlags};
use crate::{Context, DebugLoc, Field, Location, Md, Module, NodeKind};

/// The named metadata that lists the compile units.
pub(super) const UNITS: &str = "llvm.dbg.cu";
/// The version of LLVM's debug-info metadata. LLVM strips debug info that does not state it.
const METADATA_VERSION: i32 = 3;

/// What [`Module::add_compile_unit`] needs to know.
#[derive(Clone, Debug)]
pub struct CompileUnit<'a> {
    /// The source language.
    pub language: DwLanguage,
    /// The main file's name.
    pub file: &'a str,
    /// The directory that the name is relative to.
    pub directory: &'a str,
    /// The compiler's name.
    pub producer: &'a str,
    /// Whether the code is optimised.
    pub is_optimized: bool,
    /// How much is described.
    pub emission_kind: EmissionKind,
    /// The version of DWARF to ask for, unless the module has asked for one.
    pub dwarf_version: u8,
}

impl<'a> CompileUnit<'a> {
    /// A unit with full debug info in DWARF 5.
    pub fn new(language: DwLanguage, file: &'a str, directory: &'a str) -> Self {
        let emission_kind = EmissionKind::FULL;
        Self { language, file, directory, producer: "llbridge", is_optimized: false, emission_kind, dwarf_version: 5 }
    }
}

/// Makes nodes in one compile unit and file. It borrows nothing, so it can be kept while code is built.
#[derive(Clone, Copy, Debug)]
pub struct UnitBuilder {
    /// The compile unit.
    pub unit: Md,
    /// The file that new nodes are declared in.
    pub file: Md,
}

fn file_node(ctx: &Context, name: &str, directory: &str) -> Md {
    ctx.draft(NodeKind::File).set("name", name).set("directory", directory).add_checked()
}

impl Module {
    /// Adds a compile unit, and the module flags that debug info needs.
    pub fn add_compile_unit(&mut self, unit: &CompileUnit<'_>) -> UnitBuilder {
        let file = file_node(&self.ctx, unit.file, unit.directory);
        let draft = self.ctx.draft(NodeKind::CompileUnit).distinct().set("sourceLanguage", unit.language.0 as u16);
        let draft = draft.set("file", file).set("producer", unit.producer).set("isOptimized", unit.is_optimized);
        let node = draft.set("emissionKind", unit.emission_kind.0 & 3).add_checked();
        self.push_named_metadata(UNITS, node);
        for flag in [
            ModuleFlag::new(FlagBehavior::Max, "Dwarf Version", i32::from(unit.dwarf_version)),
            ModuleFlag::new(FlagBehavior::Warning, "Debug Info Version", METADATA_VERSION),
        ] {
            if self.flag(&flag.key).is_none() {
                self.set_flag(flag);
            }
        }
        UnitBuilder { unit: node, file }
    }
}

impl UnitBuilder {
    /// A builder for the same unit whose nodes are declared in another file.
    #[must_use]
    pub fn in_file(self, ctx: &Context, name: &str, directory: &str) -> Self {
        Self { file: file_node(ctx, name, directory), ..self }
    }

    fn declared<'a>(self, ctx: &'a Context, kind: NodeKind, name: &str, line: u32) -> Draft<'a> {
        ctx.draft(kind).set("name", name).set("file", self.file).set("line", line)
    }

    /// A number, character or truth value.
    pub fn basic_type(self, ctx: &Context, name: &str, bits: u64, encoding: DwEncoding) -> Md {
        let draft = ctx.draft(NodeKind::BasicType).set("tag", DwTag::BASE_TYPE).set("name", name);
        draft.set("sizeInBits", bits).set("encoding", encoding).add_checked()
    }

    /// A pointer of `bits` bits to `pointee`, or for `None` to `void`.
    pub fn pointer_type(self, ctx: &Context, pointee: Option<Md>, bits: u64) -> Md {
        let draft = ctx.draft(NodeKind::DerivedType).set("tag", DwTag::POINTER_TYPE).set("baseType", pointee);
        draft.set("sizeInBits", bits).add_checked()
    }

    /// Another name for `ty`.
    pub fn typedef(self, ctx: &Context, name: &str, line: u32, ty: Md) -> Md {
        self.declared(ctx, NodeKind::DerivedType, name, line)
            .set("tag", DwTag::TYPEDEF)
            .set("baseType", ty)
            .add_checked()
    }

    /// An array of `count` elements.
    pub fn array_type(self, ctx: &Context, element: Md, count: u64) -> Md {
        let range = ctx.draft(NodeKind::Subrange).set("count", count).add_checked();
        let draft = ctx.draft(NodeKind::CompositeType).set("tag", DwTag::ARRAY_TYPE).set("baseType", element);
        let bits = size_of(ctx, element).saturating_mul(count);
        draft.set("sizeInBits", bits).set("elements", &[range][..]).add_checked()
    }

    /// A struct of `bits` bits. [`UnitBuilder::set_members`] fills it in, so that its members can refer to it.
    pub fn struct_type(self, ctx: &Context, name: &str, line: u32, bits: u64) -> Md {
        let draft =
            self.declared(ctx, NodeKind::CompositeType, name, line).distinct().set("tag", DwTag::STRUCTURE_TYPE);
        draft.set("sizeInBits", bits).add_checked()
    }

    /// Gives a struct its members, each a name, a line, a type and an offset in bits.
    pub fn set_members(self, ctx: &mut Context, record: Md, members: &[(&str, u32, Md, u64)]) {
        let members = ctx.tuple(
            members
                .iter()
                .map(|&(name, line, ty, offset)| {
                    let draft = self.declared(ctx, NodeKind::DerivedType, name, line).set("tag", DwTag::MEMBER);
                    let draft = draft.set("scope", record).set("baseType", ty).set("sizeInBits", size_of(ctx, ty));
                    draft.set("offsetInBits", offset).add_checked().into()
                })
                .collect::<Vec<_>>(),
        );
        if let Some(elements) = ctx[record].get_mut("elements") {
            *elements = members.into();
        }
    }

    /// The type of a function whose result is `result`, or for `None` `void`.
    pub fn subroutine_type(self, ctx: &Context, result: Option<Md>, parameters: &[Md], variadic: bool) -> Md {
        let types = [result].into_iter().chain(parameters.iter().copied().map(Some)).chain(variadic.then_some(None));
        ctx.draft(NodeKind::SubroutineType).set("types", &types.collect::<Vec<_>>()[..]).add_checked()
    }

    /// The definition of a function of the subroutine type `ty`, for
    /// [`FunctionMut::set_subprogram`](crate::llvm::FunctionMut::set_subprogram).
    pub fn subprogram(self, ctx: &Context, name: &str, line: u32, ty: Md) -> Md {
        let is_optimized = ctx[self.unit].get_or_null("isOptimized") == Field::Int(1);
        let flags =
            SubprogramFlags::DEFINITION | if is_optimized { SubprogramFlags::OPTIMIZED } else { SubprogramFlags::ZERO };
        let draft = self.declared(ctx, NodeKind::Subprogram, name, line).distinct().set("compileUnit", self.unit);
        let draft = draft.set("scope", self.file).set("scopeLine", line).set("type", ty);
        draft.set("flags", DiFlags::PROTOTYPED).set("subprogramFlags", flags).add_checked()
    }

    /// A block inside the local scope `scope`.
    pub fn lexical_block(self, ctx: &Context, scope: Md, line: u32, column: u16) -> Md {
        let draft = ctx.draft(NodeKind::LexicalBlock).distinct().set("scope", scope).set("file", self.file);
        draft.set("line", line).set("column", column).add_checked()
    }

    /// A variable in the local scope `scope`, for a debug record to refer to.
    pub fn local_variable(self, ctx: &Context, scope: Md, name: &str, line: u32, ty: Md) -> Md {
        self.parameter(ctx, scope, name, line, ty, 0)
    }

    /// Parameter `number` of `subprogram`, counted from 1.
    pub fn parameter(self, ctx: &Context, subprogram: Md, name: &str, line: u32, ty: Md, number: u16) -> Md {
        let draft = self.declared(ctx, NodeKind::LocalVariable, name, line).set("scope", subprogram);
        draft.set("type", ty).set("arg", number).add_checked()
    }

    /// A global variable, which the unit then lists. Attach it to its global as `dbg` metadata.
    pub fn global_variable(self, ctx: &mut Context, name: &str, line: u32, ty: Md) -> Md {
        let draft = self.declared(ctx, NodeKind::GlobalVariable, name, line).distinct().set("scope", self.unit);
        let variable = draft.set("type", ty).set("isDefined", true).add_checked();
        let whole = ctx.draft(NodeKind::Expression).add_checked();
        let node = ctx.draft(NodeKind::GlobalVariableExpression).set("var", variable).set("expr", whole).add_checked();
        self.append(ctx, "globals", &[node]);
        node
    }

    /// Keeps types in the debug info although no variable or function has them.
    pub fn retain_types(self, ctx: &mut Context, types: &[Md]) {
        self.append(ctx, "retainedTypes", types);
    }

    /// The location of code in the local scope `scope`.
    pub fn location(self, scope: Md, line: u32, column: u16) -> Location {
        Location::Debug(DebugLoc::new(scope, line, column))
    }

    /// Adds to one of the unit's lists. A distinct list is the unit's alone, and so grows in place.
    fn append(self, ctx: &mut Context, name: &str, items: &[Md]) {
        let list = match ctx[self.unit].get_or_null(name).as_node() {
            Some(list) if ctx[list].distinct => list,
            shared => ctx.node(shared.map(|list| ctx[list].clone()).unwrap_or_default().into_distinct()),
        };
        let mut operands = std::mem::take(&mut ctx[list].fields).into_vec();
        operands.reserve_exact(items.len());
        operands.extend(items.iter().map(|&item| Field::Node(item)));
        ctx[list].fields = operands.into();
        if let Some(field) = ctx[self.unit].get_mut(name) {
            *field = list.into();
        }
    }
}

fn size_of(ctx: &Context, ty: Md) -> u64 {
    DiNode::new(ctx, ty).and_then(DiNode::cast).and_then(DiType::size_in_bits).unwrap_or(0)
}

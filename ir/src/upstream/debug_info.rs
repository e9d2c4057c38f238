//! The kinds of debug-info node that MLIR has attributes for, and which of their fields.

use std::sync::LazyLock;

use crate::metadata::dwarf::{DwTag, SubprogramFlags};
use crate::{Node, NodeKind};

/// One of MLIR's debug-info attributes. It has the name of its kind of node.
#[derive(Debug)]
pub(super) struct DiAttr {
    pub kind: NodeKind,
    /// The node's fields that the attribute has, in MLIR's order. One that ends in `!` is required.
    fields: &'static str,
}

const fn row(kind: NodeKind, fields: &'static str) -> DiAttr {
    DiAttr { kind, fields }
}

/// Beside these fields, a compile unit and a subprogram have an `id`, and a composite type and a
/// subprogram a `recId`.
const DI_ATTRS: &[DiAttr] = &[
    row(NodeKind::Expression, ""),
    row(NodeKind::File, "name! directory!"),
    row(
        NodeKind::CompileUnit,
        "sourceLanguage! file! producer isOptimized! emissionKind! nameTableKind splitDebugFilename",
    ),
    row(NodeKind::BasicType, "tag name! sizeInBits encoding"),
    row(
        NodeKind::StringType,
        "tag name! sizeInBits alignInBits stringLength stringLengthExp stringLocationExp encoding",
    ),
    row(NodeKind::DerivedType, "tag name baseType sizeInBits alignInBits offsetInBits dwarfAddressSpace extraData"),
    row(
        NodeKind::CompositeType,
        "tag name file line scope baseType flags sizeInBits alignInBits dataLocation rank allocated associated elements",
    ),
    row(NodeKind::SubroutineType, "callingConvention types"),
    row(NodeKind::Subrange, "count lowerBound upperBound stride"),
    row(NodeKind::GenericSubrange, "count lowerBound! upperBound stride!"),
    row(
        NodeKind::Subprogram,
        "compileUnit scope name linkageName file line scopeLine subprogramFlags type retainedNodes annotations",
    ),
    row(NodeKind::LexicalBlock, "scope! file line column"),
    row(NodeKind::LexicalBlockFile, "scope! file discriminator!"),
    row(NodeKind::Namespace, "name scope exportSymbols!"),
    row(NodeKind::Module, "file scope name configMacros includePath apinotes line isDecl"),
    row(NodeKind::CommonBlock, "scope! decl name! file line"),
    row(NodeKind::GlobalVariable, "scope name linkageName file! line! type! isLocalToUnit isDefined alignInBits"),
    row(NodeKind::GlobalVariableExpression, "var! expr"),
    row(NodeKind::LocalVariable, "scope! name file line arg alignInBits type flags"),
    row(NodeKind::Label, "scope! name file line"),
    row(NodeKind::ImportedEntity, "tag scope! entity! file line name elements"),
];

/// Stands for a null operand in a list of types.
pub(super) const NULL_TYPE: &str = "llvm.di_null_type";
/// Stands for a tuple of its `name` and `value`.
pub(super) const ANNOTATION: &str = "llvm.di_annotation";

impl DiAttr {
    /// The attribute called `name`, such as `llvm.di_file`.
    pub fn named(name: &str) -> Option<&'static Self> {
        DI_ATTRS.iter().find(|row| row.kind.info().name == name)
    }

    /// The name of each field, and whether it is required.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, bool)> + use<> {
        static BY_KIND: LazyLock<Vec<Vec<(&str, bool)>>> = LazyLock::new(|| {
            let mut all = vec![Vec::new(); NodeKind::ALL.len()];
            for row in DI_ATTRS {
                let fields = row.fields.split_ascii_whitespace();
                all[row.kind as usize] =
                    fields.map(|field| (field.trim_end_matches('!'), field.ends_with('!'))).collect();
            }
            all
        });
        BY_KIND[self.kind as usize].iter().copied()
    }
}

/// Whether MLIR makes `node` distinct. Its attributes do not say.
pub(super) fn is_distinct(node: &Node) -> bool {
    let number = |field| node.get_or_null(field).as_int().unwrap_or(0) as u32;
    match node.kind {
        NodeKind::CompileUnit | NodeKind::GlobalVariable | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile => true,
        NodeKind::Subprogram => SubprogramFlags(number("subprogramFlags")).contains(SubprogramFlags::DEFINITION),
        NodeKind::CompositeType => {
            [DwTag::CLASS_TYPE, DwTag::ENUMERATION_TYPE, DwTag::STRUCTURE_TYPE, DwTag::UNION_TYPE]
                .contains(&DwTag(number("tag")))
        }
        _ => false,
    }
}

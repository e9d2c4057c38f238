//! The table of node kinds. A row drives import, export, parsing, printing and the typed views.

use super::dwarf::*;
use crate::{EnumTable, Enumeration, Field};

/// What a field holds, and so how it is written.
#[derive(Clone, Copy, Debug)]
pub enum FieldType {
    /// Any metadata operand: null, a node, a string or a constant.
    Operand,
    /// An operand that is usually a tuple, written as its elements: `types = #a, #b`.
    List,
    /// An operand that is usually an `i64` constant, which is kept as a [`Field::Int`] and written
    /// as a bare, signed number.
    Size,
    /// An unsigned number of this many bits.
    Unsigned(u32),
    /// A signed number of this many bits, stored sign-extended.
    Signed(u32),
    /// 0 or 1.
    Bool,
    /// A number of this many bits, with keywords for some values or for its flags.
    Named(u32, fn() -> &'static EnumTable),
    /// Null, or a number of the inner type.
    Optional(&'static FieldType),
}

impl FieldType {
    /// The bits of an unsigned number; `None` for any other field.
    pub(crate) fn unsigned_bits(self) -> Option<u32> {
        match self {
            Self::Unsigned(bits) | Self::Named(bits, _) => Some(bits),
            Self::Optional(inner) => inner.unsigned_bits(),
            Self::Bool => Some(1),
            Self::Operand | Self::List | Self::Size | Self::Signed(_) => None,
        }
    }

    /// The value of a field that the text leaves out.
    pub fn default(self) -> Field {
        match self {
            Self::Operand | Self::List | Self::Size | Self::Optional(_) => Field::Null,
            Self::Unsigned(_) | Self::Signed(_) | Self::Bool | Self::Named(..) => Field::Int(0),
        }
    }
}

/// One field of a kind of node.
#[derive(Debug)]
pub struct FieldInfo {
    /// The name in text: MLIR's where it has the field, otherwise LLVM's.
    pub name: &'static str,
    /// What it holds.
    pub ty: FieldType,
}

/// One kind of node.
#[derive(Debug)]
pub struct KindInfo {
    /// The kind.
    pub kind: NodeKind,
    /// The attribute's name in text.
    pub name: &'static str,
    /// The name of LLVM's class.
    pub class: &'static str,
    /// The fields that every node of this kind has. Operands of a tuple or a generic DI node, and
    /// the words of an expression, follow them.
    pub fields: &'static [FieldInfo],
}

macro_rules! kinds {
    ($($(#[$meta:meta])* $variant:ident $class:ident $name:literal { $($field:ident: $ty:expr),* $(,)? })*) => {
        /// The kinds of metadata node.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum NodeKind {
            $(#[doc = concat!("`#llvm.", $name, "`")] $(#[$meta])* $variant,)*
        }

        impl NodeKind {
            /// Every kind's row.
            pub const ALL: &[KindInfo] = {
                use FieldType::*;
                &[$(KindInfo {
                    kind: NodeKind::$variant,
                    name: concat!("llvm.", $name),
                    class: stringify!($class),
                    fields: &[$(FieldInfo { name: stringify!($field), ty: $ty }),*],
                }),*]
            };
        }
    };
}

const TAG: FieldType = FieldType::Named(16, DwTag::table);
const ENCODING: FieldType = FieldType::Named(32, DwEncoding::table);
const FLAGS: FieldType = FieldType::Named(32, DiFlags::table);
const MACINFO: FieldType = FieldType::Named(16, DwMacinfo::table);
const U16: FieldType = FieldType::Unsigned(16);
const U32: FieldType = FieldType::Unsigned(32);

// MLIR's fields come in MLIR's order. A compile unit with a `sourceLanguageVersion` has a
// `DW_LNAME_` code, not a `DW_LANG_` one, as its `sourceLanguage`.
kinds! {
    #[default]
    Tuple MDTuple "md" {}
    Expression DIExpression "di_expression" {}
    GenericDi GenericDINode "di_generic" { tag: TAG, header: Operand }
    Location DILocation "di_location" {
        line: U32, column: U16, scope: Operand, inlinedAt: Operand, isImplicitCode: Bool,
        atomGroup: Unsigned(61), atomRank: Unsigned(3),
    }
    AssignId DIAssignID "di_assign_id" {}
    File DIFile "di_file" {
        name: Operand, directory: Operand, checksumKind: Named(2, ChecksumKind::table), checksum: Operand,
        source: Operand,
    }
    CompileUnit DICompileUnit "di_compile_unit" {
        sourceLanguage: Named(16, DwLanguage::table), sourceLanguageVersion: Optional(&U32), file: Operand,
        producer: Operand, isOptimized: Bool, emissionKind: Named(2, EmissionKind::table),
        nameTableKind: Named(2, NameTableKind::table), splitDebugFilename: Operand, flags: Operand, runtimeVersion: U32,
        dwoId: Unsigned(64), splitDebugInlining: Bool, debugInfoForProfiling: Bool, rangesBaseAddress: Bool,
        sysroot: Operand, sdk: Operand, enums: List, retainedTypes: List, globals: List, imports: List, macros: List,
        dialect: Named(16, DwLanguageDialect::table),
    }
    BasicType DIBasicType "di_basic_type" {
        tag: TAG, name: Operand, sizeInBits: Size, encoding: ENCODING, alignInBits: U32, dataSizeInBits: U32,
        numExtraInhabitants: U32, flags: FLAGS, scope: Operand, file: Operand, line: U32,
    }
    FixedPointType DIFixedPointType "di_fixed_point_type" {
        tag: TAG, name: Operand, sizeInBits: Size, encoding: ENCODING, alignInBits: U32, flags: FLAGS,
        kind: Named(32, FixedPointKind::table), factor: Signed(32), numerator: Size, denominator: Size,
        scope: Operand, file: Operand, line: U32,
    }
    StringType DIStringType "di_string_type" {
        tag: TAG, name: Operand, sizeInBits: Size, alignInBits: U32, stringLength: Operand, stringLengthExp: Operand,
        stringLocationExp: Operand, encoding: ENCODING,
    }
    DerivedType DIDerivedType "di_derived_type" {
        tag: TAG, name: Operand, file: Operand, line: U32, scope: Operand, baseType: Operand, sizeInBits: Size,
        alignInBits: U32, offsetInBits: Size, dwarfAddressSpace: Optional(&U32), flags: FLAGS, extraData: Operand,
        ptrAuth: Optional(&U32), annotations: List,
    }
    SubrangeType DISubrangeType "di_subrange_type" {
        name: Operand, file: Operand, line: U32, scope: Operand, baseType: Operand, flags: FLAGS, sizeInBits: Size,
        alignInBits: U32, lowerBound: Size, upperBound: Size, stride: Size, bias: Size,
    }
    CompositeType DICompositeType "di_composite_type" {
        tag: TAG, name: Operand, file: Operand, line: U32, scope: Operand, baseType: Operand, flags: FLAGS,
        sizeInBits: Size, alignInBits: U32, offsetInBits: Size, dataLocation: Operand, rank: Size, allocated: Operand,
        associated: Operand, bitStride: Size, runtimeLang: Named(32, DwLanguage::table),
        enumKind: Optional(&Named(32, DwEnumKind::table)), numExtraInhabitants: U32, vtableHolder: Operand,
        discriminator: Operand, specification: Operand, identifier: Operand, templateParams: List, annotations: List,
        elements: List,
    }
    SubroutineType DISubroutineType "di_subroutine_type" {
        callingConvention: Named(8, DwCallingConvention::table), flags: FLAGS, types: List,
    }
    Subrange DISubrange "di_subrange" { count: Size, lowerBound: Size, upperBound: Size, stride: Size }
    GenericSubrange DIGenericSubrange "di_generic_subrange" {
        count: Operand, lowerBound: Operand, upperBound: Operand, stride: Operand,
    }
    Enumerator DIEnumerator "di_enumerator" { name: Operand, value: Size, isUnsigned: Bool }
    TemplateTypeParameter DITemplateTypeParameter "di_template_type_parameter" {
        name: Operand, type: Operand, defaulted: Bool,
    }
    TemplateValueParameter DITemplateValueParameter "di_template_value_parameter" {
        tag: TAG, name: Operand, type: Operand, defaulted: Bool, value: Operand,
    }
    Subprogram DISubprogram "di_subprogram" {
        compileUnit: Operand, scope: Operand, name: Operand, linkageName: Operand, file: Operand, line: U32,
        scopeLine: U32, subprogramFlags: Named(32, SubprogramFlags::table), type: Operand, flags: FLAGS,
        containingType: Operand, virtualIndex: U32, thisAdjustment: Signed(32), declaration: Operand,
        targetFuncName: Operand, keyInstructions: Bool, templateParams: List, thrownTypes: List, retainedNodes: List,
        annotations: List,
    }
    LexicalBlock DILexicalBlock "di_lexical_block" { scope: Operand, file: Operand, line: U32, column: U16 }
    LexicalBlockFile DILexicalBlockFile "di_lexical_block_file" { scope: Operand, file: Operand, discriminator: U32 }
    Namespace DINamespace "di_namespace" { name: Operand, scope: Operand, exportSymbols: Bool }
    Module DIModule "di_module" {
        file: Operand, scope: Operand, name: Operand, configMacros: Operand, includePath: Operand, apinotes: Operand,
        line: U32, isDecl: Bool,
    }
    CommonBlock DICommonBlock "di_common_block" {
        scope: Operand, decl: Operand, name: Operand, file: Operand, line: U32,
    }
    GlobalVariable DIGlobalVariable "di_global_variable" {
        scope: Operand, name: Operand, linkageName: Operand, file: Operand, line: U32, type: Operand,
        isLocalToUnit: Bool, isDefined: Bool, alignInBits: U32, declaration: Operand, templateParams: List,
        annotations: List,
    }
    GlobalVariableExpression DIGlobalVariableExpression "di_global_variable_expression" { var: Operand, expr: Operand }
    LocalVariable DILocalVariable "di_local_variable" {
        scope: Operand, name: Operand, file: Operand, line: U32, arg: U16, alignInBits: U32, type: Operand,
        flags: FLAGS, annotations: List,
    }
    Label DILabel "di_label" {
        scope: Operand, name: Operand, file: Operand, line: U32, column: U32, isArtificial: Bool,
        coroSuspendIdx: Optional(&U32),
    }
    ObjCProperty DIObjCProperty "di_objc_property" {
        name: Operand, file: Operand, line: U32, getter: Operand, setter: Operand, attributes: U32, type: Operand,
    }
    ImportedEntity DIImportedEntity "di_imported_entity" {
        tag: TAG, scope: Operand, entity: Operand, file: Operand, line: U32, name: Operand, elements: List,
    }
    Macro DIMacro "di_macro" { type: MACINFO, line: U32, name: Operand, value: Operand }
    MacroFile DIMacroFile "di_macro_file" { type: MACINFO, line: U32, file: Operand, nodes: List }
}

/// The places of a `DILocation`'s fields.
pub(crate) mod field {
    pub const LINE: usize = 0;
    pub const COLUMN: usize = 1;
    pub const SCOPE: usize = 2;
    pub const INLINED_AT: usize = 3;
    pub const IMPLICIT: usize = 4;
    pub const ATOM_GROUP: usize = 5;
    pub const ATOM_RANK: usize = 6;
}

impl NodeKind {
    /// This kind's row.
    pub fn info(self) -> &'static KindInfo {
        &Self::ALL[self as usize]
    }

    /// The kind that text calls `name`, such as `llvm.di_file`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|info| info.name.as_bytes() == name).map(|info| info.kind)
    }

    /// The place of the field called `name`.
    #[doc(hidden)]
    pub fn field_index(self, name: &str) -> Option<usize> {
        self.info().fields.iter().position(|field| field.name == name)
    }
}

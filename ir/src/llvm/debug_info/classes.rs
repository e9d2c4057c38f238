//! The classes of debug-info nodes. Going up is `From` or a dereference; going down is checked.

use std::borrow::Cow;
use std::ops::Deref;
use std::path::PathBuf;

use super::{DiNode, Signature};
use crate::NodeKind::{self, *};
use crate::metadata::dwarf::{DwLanguage, DwLanguageDialect, DwTag, SubprogramFlags};

/// The error of a conversion to a class that the node is not in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a '#{}' is not a {class}", kind.info().name)]
pub struct WrongClass {
    /// The node's kind.
    pub kind: NodeKind,
    /// The class that was asked for.
    pub class: &'static str,
}

/// A row is a class, the classes above it from the nearest up, and the test that its nodes pass.
macro_rules! classes {
    ($($(#[$doc:meta])* $class:ident: $parent:ident $(, $ancestor:ident)* = |$node:ident| $test:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $class<'a>($parent<'a>);

        impl<'a> Deref for $class<'a> {
            type Target = $parent<'a>;

            fn deref(&self) -> &$parent<'a> {
                &self.0
            }
        }

        impl<'a> From<$class<'a>> for $parent<'a> {
            fn from(node: $class<'a>) -> Self {
                node.0
            }
        }

        impl<'a> TryFrom<$parent<'a>> for $class<'a> {
            type Error = WrongClass;

            fn try_from($node: $parent<'a>) -> Result<Self, WrongClass> {
                if $test { Ok(Self($node)) } else { Err(WrongClass { kind: $node.kind(), class: stringify!($class) }) }
            }
        }

        $(
            impl<'a> From<$class<'a>> for $ancestor<'a> {
                fn from(node: $class<'a>) -> Self {
                    node.0.into()
                }
            }

            impl<'a> TryFrom<$ancestor<'a>> for $class<'a> {
                type Error = WrongClass;

                fn try_from(node: $ancestor<'a>) -> Result<Self, WrongClass> {
                    let wrong = |error| WrongClass { class: stringify!($class), ..error };
                    $parent::try_from(node).map_err(wrong)?.try_into()
                }
            }
        )*
    )*};
}

classes! {
    /// A node that others can be declared in.
    DiScope: DiNode = |node| matches!(
        node.kind(),
        Subprogram | LexicalBlock | LexicalBlockFile | CompileUnit | File | CompositeType | DerivedType | Namespace
            | Module | CommonBlock
    );
    /// A scope that code can be in: a subprogram or a lexical block.
    DiLocalScope: DiScope, DiNode = |node| matches!(node.kind(), Subprogram | LexicalBlock | LexicalBlockFile);
    /// A function.
    DiSubprogram: DiLocalScope, DiScope, DiNode = |node| node.kind() == Subprogram;
    /// A compile unit.
    DiCompileUnit: DiScope, DiNode = |node| node.kind() == CompileUnit;
    /// A source file.
    DiFile: DiScope, DiNode = |node| node.kind() == File;
    /// A type. As in LLVM, a member is one too. It displays as its name, or else much as C spells it.
    DiType: DiNode = |node| matches!(
        node.kind(),
        BasicType | FixedPointType | StringType | DerivedType | SubrangeType | CompositeType | SubroutineType
    );
    /// A field or base class of a struct, class or union.
    DiMember: DiType, DiNode = |node| node.kind() == DerivedType && matches!(node.tag(), Some(DwTag::MEMBER | DwTag::INHERITANCE));
    /// A local or global variable.
    DiVariable: DiNode = |node| matches!(node.kind(), LocalVariable | GlobalVariable);
}

impl<'a> DiLocalScope<'a> {
    /// The function that this scope is, or is in.
    pub fn subprogram(self) -> Option<DiSubprogram<'a>> {
        std::iter::once(self.0).chain(self.scopes()).find_map(|scope| scope.cast())
    }
}

impl<'a> DiSubprogram<'a> {
    /// The name of its symbol, where that is not its name.
    pub fn linkage_name(self) -> Option<Cow<'a, str>> {
        self.string("linkageName")
    }

    /// Whether it describes a definition.
    pub fn is_definition(self) -> bool {
        self.enumerated("subprogramFlags")
            .is_some_and(|flags: SubprogramFlags| flags.contains(SubprogramFlags::DEFINITION))
    }

    /// The compile unit of a definition.
    pub fn compile_unit(self) -> Option<DiCompileUnit<'a>> {
        self.node("compileUnit")
    }

    /// The types of its result and parameters.
    pub fn signature(self) -> Option<Signature<'a>> {
        self.node::<DiType<'a>>("type")?.signature()
    }
}

impl<'a> DiCompileUnit<'a> {
    /// The source language, unless the unit gives a language name and version instead.
    pub fn language(self) -> Option<DwLanguage> {
        self.enumerated("sourceLanguage").filter(|_| self.number("sourceLanguageVersion").is_none())
    }

    /// The dialect of that language, if it states one.
    pub fn dialect(self) -> Option<DwLanguageDialect> {
        self.enumerated("dialect").filter(|&dialect| dialect != DwLanguageDialect::default())
    }

    /// The main source file.
    pub fn file(self) -> Option<DiFile<'a>> {
        self.node("file")
    }

    /// The global variables.
    pub fn globals(self) -> impl Iterator<Item = DiVariable<'a>> {
        self.list("globals").filter_map(|expression: DiNode<'a>| expression.node("var"))
    }
}

impl DiFile<'_> {
    /// The name, under the directory unless it is absolute.
    pub fn path(self) -> PathBuf {
        ["directory", "name"].into_iter().filter_map(|field| self.string(field)).map(Cow::into_owned).collect()
    }
}

impl<'a> DiVariable<'a> {
    /// Its type.
    pub fn ty(self) -> Option<DiType<'a>> {
        self.node("type")
    }

    /// Which parameter it is, from 1.
    pub fn parameter(self) -> Option<u16> {
        self.number("arg").map(|number| number as u16).filter(|&number| number > 0)
    }
}

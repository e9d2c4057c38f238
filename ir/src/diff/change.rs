//! The result of a comparison, as plain data.

use std::fmt;

/// Defines an enum whose variants each have a word for people, and the same with dashes for tools.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }
    };
}

words! {
    /// What happened to something.
    Action {
        /// Only the old module has it.
        Removed "removed",
        /// Only the new module has it.
        Added "added",
        /// Both have it, in different forms.
        Changed "changed",
    }
}

words! {
    /// What a [`Change`] is about.
    #[non_exhaustive]
    Subject {
        /// The module's own properties, such as its triple.
        Module "module",
        /// A function, declared or defined.
        Function "function",
        /// A variable, alias or ifunc.
        Global "global",
        /// A comdat.
        Comdat "comdat",
        /// Named metadata, the module flags among it.
        NamedMetadata "named metadata",
        /// An identified struct.
        Type "type",
        /// A metadata node.
        Node "node",
        /// All the globals and structs whose names only have another number, such as `.str.12`.
        Numbering "numbering",
    }
}

words! {
    /// The broad class of a [`Finding`].
    #[non_exhaustive]
    Kind {
        /// Instructions and blocks, with their operands and flags.
        Code "code",
        /// Functions and other globals as wholes, their types, linkage and initialisers.
        Symbols "symbols",
        /// The bodies of identified structs.
        Types "types",
        /// The attributes of functions, calls, arguments and variables.
        Attributes "attributes",
        /// Metadata other than debug info.
        Metadata "metadata",
        /// Locations, debug records and debug-info nodes.
        DebugInfo "debug info",
        /// The names of values, blocks, structs and globals.
        Names "names",
        /// The module's own properties.
        Module "module",
    }
}

words! {
    /// Which modules have a [`Line`].
    Sign {
        /// Both.
        Context " ",
        /// The old one.
        Removed "-",
        /// The new one.
        Added "+",
    }
}

/// All the changes from one module to another. It displays as `llbridge diff` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diff {
    /// The module's own first, then globals in the order of the modules, then types and nodes.
    pub changes: Vec<Change>,
}

/// How one function, global, type or node differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// What happened.
    pub action: Action,
    /// What sort of thing it happened to.
    pub subject: Subject,
    /// Its name in LLVM, if it has one; of two, the new one.
    pub name: Option<String>,
    /// What a person calls it, such as ``member `count` of `struct sieve` ``.
    pub title: String,
    /// Its `file:line`, if debug info says.
    pub position: Option<String>,
    /// For a type or node, how many references there are to it.
    pub users: Option<usize>,
    /// The lines that differ, with those around them.
    pub hunks: Vec<Hunk>,
    /// What differs, counted by kind.
    pub findings: Vec<Finding>,
}

/// Some lines that are near each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hunk {
    /// The `file:line` or block of the first change, or what else the lines are.
    pub heading: Option<String>,
    /// The lines.
    pub lines: Vec<Line>,
}

/// An op, a block's label or a definition, as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Line {
    /// Which modules have it.
    pub sign: Sign,
    /// The text.
    pub text: String,
    /// Where a line changed, the place in its hunk of its other form.
    pub counterpart: Option<usize>,
}

/// One sort of difference, such as a lost `!range`, and how often it occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Finding {
    /// Its class.
    pub kind: Kind,
    /// Which op, attribute, attachment or property it is.
    pub what: String,
    /// What happened to that.
    pub action: Action,
    /// How often.
    pub count: usize,
    /// The first line where it did, in each form, with long ones shortened.
    pub example: Vec<Line>,
}

impl Diff {
    /// Whether the modules are the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The findings of all changes, [summed](Finding::sum).
    pub fn findings(&self) -> Vec<Finding> {
        Finding::sum(self.changes.iter().flat_map(|change| &change.findings).cloned())
    }
}

impl Change {
    /// How many of its lines have `sign`.
    pub fn count(&self, sign: Sign) -> usize {
        self.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.sign == sign).count()
    }
}

impl Finding {
    /// One finding for each sort among `findings`, with its first example, in order of kind and name.
    pub fn sum(findings: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut findings: Vec<Self> = findings.into_iter().collect();
        findings.sort_by(|a, b| a.sort().cmp(&b.sort()));
        findings.dedup_by(|later, first| {
            let is_repeat = later.sort() == first.sort();
            if is_repeat {
                first.count += later.count;
            }
            is_repeat
        });
        findings
    }

    fn sort(&self) -> (Kind, &str, Action) {
        (self.kind, &self.what, self.action)
    }
}

impl Line {
    pub(super) fn new(sign: Sign, text: String) -> Self {
        Self { sign, text, counterpart: None }
    }
}

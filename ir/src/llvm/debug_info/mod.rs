//! Debug info as Rust types: views of the nodes of a marked module, and ways to build and edit them.
//!
//! [`DiNode`] reads any field of any kind of node by its name in text. The classes ([`DiScope`],
//! [`DiLocalScope`], [`DiType`] and so on) are nodes whose kind has been checked.
//!
//! ```
//! use llbridge_ir::Module;
//! use llbridge_ir::debug_info::CompileUnit;
//! use llbridge_ir::metadata::dwarf::{DwEncoding, DwLanguage};
//!
//! let mut module = Module::new();
//! let unit = module.add_compile_unit(&CompileUnit::new(DwLanguage::C11, "list.c", "/src"));
//! let int = unit.basic_type(&module.ctx, "int", 32, DwEncoding::SIGNED);
//! let list = unit.struct_type(&module.ctx, "list", 1, 128);
//! let next = unit.pointer_type(&module.ctx, Some(list), 64);
//! unit.set_members(&mut module.ctx, list, &[("value", 2, int, 0), ("next", 3, next, 64)]);
//! unit.retain_types(&mut module.ctx, &[list]);
//!
//! let list = module.debug_types().into_iter().find(|ty| ty.is_record()).unwrap();
//! let members: Vec<_> = list.members().map(|member| (member.ty().unwrap().to_string(), member.offset_in_bits())).collect();
//! assert_eq!(members, [("int".into(), Some(0)), ("list *".into(), Some(64))]);
//! ```

mod build;
mod classes;
mod draft;
mod node;
mod types;

pub use build::{CompileUnit, UnitBuilder};
pub use classes::{
    DiCompileUnit, DiFile, DiLocalScope, DiMember, DiScope, DiSubprogram, DiType, DiVariable, WrongClass,
};
pub use draft::{Draft, FieldValue};
pub use node::{DiNode, SourcePosition};
pub use types::Signature;

use crate::llvm::{DebugRecord, Function, attachment};
use crate::walk::Item;
use crate::{Module, OpRef};

/// The kind of attachment that holds a function's subprogram and a global's variables.
const ATTACHMENT: &str = "dbg";

impl Module {
    /// Every debug-info node in use that is of class `C`, once each, in a fixed order.
    pub fn debug_nodes<'a, C: TryFrom<DiNode<'a>>>(&'a self) -> Vec<C> {
        let mut nodes = Vec::new();
        self.for_each_item(|item| {
            if let Item::Node(md) = item {
                nodes.extend(DiNode::new(&self.ctx, md).and_then(DiNode::cast));
            }
        });
        nodes
    }

    /// Every type that the debug info describes.
    pub fn debug_types(&self) -> Vec<DiType<'_>> {
        self.debug_nodes()
    }

    /// The compile units.
    pub fn compile_units(&self) -> impl Iterator<Item = DiCompileUnit<'_>> {
        self.named_metadata(build::UNITS).filter_map(|md| DiNode::new(&self.ctx, md)?.cast())
    }
}

impl<'a> Function<'a> {
    /// The subprogram that describes this function.
    pub fn subprogram(self) -> Option<DiSubprogram<'a>> {
        DiNode::new(self.ctx, self.metadata(ATTACHMENT)?)?.cast()
    }
}

impl<'a> OpRef<'a> {
    /// The subprogram that describes this function.
    pub fn debug_subprogram(self) -> Option<DiSubprogram<'a>> {
        DiNode::new(self.ctx, attachment::get(self.ctx, self.body[self.id].attrs, ATTACHMENT)?)?.cast()
    }

    /// The source variable that this debug record or global is about.
    pub fn debug_variable(self) -> Option<DiVariable<'a>> {
        match DebugRecord::of(self) {
            Some(record) => DiNode::new(self.ctx, self.ctx[record.variable].as_node()?)?.cast(),
            None => {
                DiNode::new(self.ctx, attachment::get(self.ctx, self.body[self.id].attrs, ATTACHMENT)?)?.node("var")
            }
        }
    }

    /// The scope of this op's debug location.
    pub fn debug_scope(self) -> Option<DiLocalScope<'a>> {
        DiNode::new(self.ctx, self.location().debug(self.ctx)?.scope)?.cast()
    }
}

//! DLTI, MLIR's data layout and target information, and LLVM's data layout behind it.
//!
//! A module stores its layout as LLVM's string. [`DataLayout`] is that string, parsed, and answers
//! questions of size and alignment; a [`Spec`] is a view of it whose edits rewrite only their own token.
//!
//! ```
//! use llbridge_ir::dlti::{DataLayout, key};
//! use llbridge_ir::{Module, Type};
//!
//! let mut module = Module::new();
//! module.set_data_layout(&"e-m:e-i64:64-S128".parse::<DataLayout>()?);
//! module.edit_layout_spec(|ctx, spec| spec.set(ctx, key::STACK_ALIGNMENT, ctx.int(Type::I64, 256)))?;
//!
//! let layout = module.data_layout()?;
//! assert_eq!(layout.to_string(), "e-m:e-i64:64-S256");
//! let pair = module.ctx.struct_type(&[Type::I8, Type::I64]);
//! assert_eq!(layout.of(&module.ctx, pair).map(|pair| pair.field_offsets), Some(vec![0, 8]));
//! # Ok::<(), String>(())
//! ```

mod checks;
mod layout;
mod sizes;
mod spec;
mod tokens;
mod view;

pub(crate) use checks::{read_entry, verify};
pub use layout::DataLayout;
pub use sizes::{Sizes, TypeLayout};
pub(crate) use spec::read_record;
pub use spec::{Key, Spec, SpecKind};

use crate::llvm::module_key;
use crate::{Attr, Context, Invalid, Module, OpRef};

/// The names of entries. Those that start with `llbridge.` stand for tokens that MLIR has no entry for.
pub mod key {
    /// `"big"` or `"little"`.
    pub const ENDIANNESS: &str = "dlti.endianness";
    /// The letter after `m:`.
    pub const MANGLING_MODE: &str = "dlti.mangling_mode";
    /// The address space of a pointer that names none. LLVM's layout has no place for it.
    pub const DEFAULT_MEMORY_SPACE: &str = "dlti.default_memory_space";
    /// The address space of the stack.
    pub const ALLOCA_MEMORY_SPACE: &str = "dlti.alloca_memory_space";
    /// The address space of code.
    pub const PROGRAM_MEMORY_SPACE: &str = "dlti.program_memory_space";
    /// The address space of globals.
    pub const GLOBAL_MEMORY_SPACE: &str = "dlti.global_memory_space";
    /// The stack's natural alignment, in bits.
    pub const STACK_ALIGNMENT: &str = "dlti.stack_alignment";
    /// A `#dlti.function_pointer_alignment<...>`.
    pub const FUNCTION_POINTER_ALIGNMENT: &str = "dlti.function_pointer_alignment";
    /// The native integer widths, an `array<i32>`.
    pub const LEGAL_INT_WIDTHS: &str = "dlti.legal_int_widths";
    /// The address spaces of `ni:`, an `array<i32>`.
    pub const NON_INTEGRAL_SPACES: &str = "llbridge.non_integral_spaces";
    /// Before a width: the alignments of vectors of that many bits.
    pub const VECTOR_ALIGNMENT: &str = "llbridge.vector_alignment.";
    /// Before a width that no floating-point type has: its alignments.
    pub const FLOAT_ALIGNMENT: &str = "llbridge.float_alignment.";
    /// Before an address space: its flags, `e` for external state and `u` for unstable.
    pub const POINTER_FLAGS: &str = "llbridge.pointer_flags.";
    /// Before an address space: its name.
    pub const ADDRESS_SPACE_NAME: &str = "llbridge.address_space_name.";
    /// `ve`, as the string `element`.
    pub const VECTOR_ALIGNMENT_RULE: &str = "llbridge.vector_alignment_rule";
    /// An `s` token, which LLVM accepts and ignores.
    pub const OBSOLETE: &str = "llbridge.obsolete";
    /// A device's number, a `ui32`, in the older spelling of a system.
    pub const DEVICE_ID: &str = "dlti.device_id";
    /// A device's kind, a string, in the older spelling of a system.
    pub const DEVICE_TYPE: &str = "dlti.device_type";
}

impl Module {
    /// The module's own spec of this kind, as its text has it.
    pub fn spec(&self, kind: SpecKind) -> Option<Spec> {
        Spec::all_in(&self.ctx, self.attrs).find(|spec| spec.kind == kind)
    }

    /// Stores `spec` under its kind's name. A layout spec replaces the layout string, which would win.
    pub fn set_spec(&mut self, spec: &Spec) {
        self.set_attr(spec.kind.name(), spec.to_attr(&self.ctx));
        if spec.kind == SpecKind::Layout {
            self.set_attr(module_key::DATA_LAYOUT, None);
        }
    }

    /// The layout that export gives the module: its string, else its `dlti.dl_spec` in the order and
    /// form in which MLIR exports that, else the empty one.
    pub fn data_layout(&self) -> Result<DataLayout, Invalid> {
        match (self.attrs().bytes(module_key::DATA_LAYOUT), self.spec(SpecKind::Layout)) {
            (Some(string), _) => str::from_utf8(string).map_err(|_| "the data layout is not UTF-8")?.parse(),
            (None, Some(spec)) => DataLayout::from_spec_as_mlir(&self.ctx, &spec),
            (None, None) => Ok(DataLayout::default()),
        }
    }

    /// Stores the layout's string, and removes the `dlti.dl_spec`, which it would hide.
    pub fn set_data_layout(&mut self, layout: &DataLayout) {
        self.set_attr(module_key::DATA_LAYOUT, self.ctx.string(layout.to_string()));
        self.set_attr(SpecKind::Layout.name(), None);
    }

    /// Edits the layout as a spec. The tokens of entries that `edit` leaves alone stay as written.
    pub fn edit_layout_spec(&mut self, edit: impl FnOnce(&Context, &mut Spec)) -> Result<(), Invalid> {
        let mut layout = self.data_layout()?;
        let mut spec = layout.to_spec(&self.ctx);
        edit(&self.ctx, &mut spec);
        layout.apply(&self.ctx, &spec)?;
        self.set_data_layout(&layout);
        Ok(())
    }

    /// The value at a path of keys, in the specs of one op only: the nearest that has any, among
    /// `enclosing`, innermost first, and then the module.
    pub fn dlti_query(&self, enclosing: &[OpRef<'_>], path: &[Key<'_>]) -> Option<Attr> {
        let mut dicts = enclosing.iter().map(|op| op.body[op.id].attrs).chain([self.attrs]);
        let nearest = dicts.find(|&dict| Spec::all_in(&self.ctx, dict).next().is_some())?;
        Spec::all_in(&self.ctx, nearest).find_map(|spec| spec.query(&self.ctx, path))
    }
}

//! Variables, functions, aliases, ifuncs and comdats, and the blocks inside functions.

use crate::attributes::AttributeList;
use crate::constants::Value;
use crate::ffi::{
    Bytes, Invalid, Nothing, OrError, Reader, Scratch, Slice, answer_if, handle, keywords, list, numbered,
};
use crate::metadata::{Attachment, Node};
use crate::module::Module;
use crate::types::Type;

handle! {
    /// A comdat group.
    Comdat
}

numbered! {
    /// The kinds of global.
    GlobalKind { Variable, Function, Alias, IFunc }
}

keywords! {
    /// How a symbol links.
    Linkage {
        External "external", AvailableExternally "available_externally", LinkOnceAny "linkonce",
        LinkOnceODR "linkonce_odr", WeakAny "weak", WeakODR "weak_odr", Appending "appending", Internal "internal",
        Private "private", ExternalWeak "extern_weak", Common "common",
    }
}

keywords! {
    /// Who sees a symbol.
    Visibility { Default "default", Hidden "hidden", Protected "protected" }
}

keywords! {
    /// Whether a symbol crosses a DLL boundary.
    DllStorage { Default "default", Import "dllimport", Export "dllexport" }
}

keywords! {
    /// How a thread-local symbol is reached.
    ThreadLocalMode {
        NotThreadLocal "none", GeneralDynamic "generaldynamic", LocalDynamic "localdynamic",
        InitialExec "initialexec", LocalExec "localexec",
    }
}

keywords! {
    /// Where a symbol's address does not matter.
    UnnamedAddr { None "named_addr", Local "local_unnamed_addr", Global "unnamed_addr" }
}

keywords! {
    /// How the linker chooses among comdats of one name.
    ComdatSelection {
        Any "any", ExactMatch "exactmatch", Largest "largest", NoDeduplicate "nodeduplicate", SameSize "samesize",
    }
}

/// A global, apart from what it points at. Fields that its kind does not have are zero or empty.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GlobalData<'a, 'm> {
    /// The kind of global.
    pub kind: GlobalKind,
    /// How it links.
    pub linkage: Linkage,
    /// Who sees it.
    pub visibility: Visibility,
    /// `dllimport` or `dllexport`.
    pub dll_storage: DllStorage,
    /// `thread_local`.
    pub thread_local: ThreadLocalMode,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: UnnamedAddr,
    /// A variable's code model.
    pub code_model: CodeModel,
    /// From the lowest bit: `no_sanitize_address`, `no_sanitize_hwaddress`, `sanitize_memtag`,
    /// `sanitize_address_dyninit`.
    pub sanitizers: u8,
    /// `dso_local`, whether stated or implied by the linkage or visibility.
    pub dso_local: bool,
    /// Whether a variable is `constant`.
    pub is_constant: bool,
    /// `externally_initialized`.
    pub externally_initialized: bool,
    /// Whether a function names a garbage collector.
    pub has_collector: bool,
    /// A function's convention.
    pub calling_convention: u16,
    /// The address space of the global's address.
    pub address_space: u32,
    /// The alignment in bytes, or 0.
    pub alignment: u64,
    /// A function's `prefalign` in bytes, or 0.
    pub preferred_alignment: u64,
    /// The type of what is at the address.
    pub value_type: Type<'m>,
    /// The comdat group.
    pub comdat: Option<Comdat<'m>>,
    /// A function's attributes. Those of a variable are the list's function attributes.
    pub attributes: AttributeList<'m>,
    /// The name, empty for a numbered global.
    pub name: Bytes<'a>,
    /// The section.
    pub section: Bytes<'a>,
    /// The partition.
    pub partition: Bytes<'a>,
    /// The garbage collector.
    pub collector: Bytes<'a>,
}

keywords! {
    /// How far a variable may be from the code.
    CodeModel { Unspecified "none", Tiny "tiny", Small "small", Kernel "kernel", Medium "medium", Large "large" }
}

impl<'m> GlobalData<'_, 'm> {
    /// An unnamed external global with no other properties.
    pub fn new(kind: GlobalKind, value_type: Type<'m>) -> Self {
        GlobalData {
            kind,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: DllStorage::Default,
            thread_local: ThreadLocalMode::NotThreadLocal,
            unnamed_addr: UnnamedAddr::None,
            code_model: CodeModel::Unspecified,
            sanitizers: 0,
            dso_local: false,
            is_constant: false,
            externally_initialized: false,
            has_collector: false,
            calling_convention: 0,
            address_space: 0,
            alignment: 0,
            preferred_alignment: 0,
            value_type,
            comdat: None,
            attributes: AttributeList::default(),
            name: Bytes::default(),
            section: Bytes::default(),
            partition: Bytes::default(),
            collector: Bytes::default(),
        }
    }
}

/// The constants that a global points at. They are set apart from the rest, once all globals exist.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct GlobalOperands<'m> {
    /// The initialiser, aliasee or resolver.
    pub target: Option<Value<'m>>,
    /// A function's personality.
    pub personality: Option<Value<'m>>,
    /// A function's prefix data.
    pub prefix: Option<Value<'m>>,
    /// A function's prologue data.
    pub prologue: Option<Value<'m>>,
}

/// All there is to a comdat.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ComdatData<'m> {
    /// The comdat itself.
    pub handle: Comdat<'m>,
    /// Its name.
    pub name: Bytes<'m>,
    /// How the linker chooses.
    pub selection: ComdatSelection,
}

/// Whether LLVM has an intrinsic of this name, with or without the suffixes of its overloads.
pub fn is_intrinsic(name: &[u8]) -> bool {
    // SAFETY: the pointer and length are those of a slice.
    unsafe { llbridge_is_intrinsic(name.as_ptr(), name.len()) }
}

impl<'m> Type<'m> {
    /// The attributes that LLVM gives the intrinsic of this name and function type, if it has one.
    pub fn intrinsic_attributes(self, name: &[u8]) -> AttributeList<'m> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_intrinsic_attributes(name.as_ptr(), name.len(), self) }
    }
}

impl<'m> Module<'m> {
    /// The global called `name`.
    pub fn named_global(self, name: &[u8]) -> Option<Value<'m>> {
        llbridge_named_global(self, &name.into())
    }

    /// Adds a global after the others of its kind.
    pub fn add_global(self, data: &GlobalData<'_, 'm>) -> Result<Value<'m>, Invalid> {
        llbridge_add_global(self, data).get()
    }

    /// The comdat of this name, added if need be, with this selection.
    pub fn comdat(self, name: &[u8], selection: ComdatSelection) -> Comdat<'m> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_comdat(self, name.as_ptr(), name.len(), selection) }
    }

    /// The overload of an intrinsic that fits a call with the function type `call`, declared if
    /// need be. Suffixes on the name are ignored.
    pub fn declare_intrinsic(self, name: &[u8], call: Type<'m>) -> Result<Value<'m>, Invalid> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_declare_intrinsic(self, name.as_ptr(), name.len(), call) }.get()
    }
}

impl<'m> Value<'m> {
    /// The type of this value's signature, if it is a function.
    pub fn function_type(self) -> Option<Type<'m>> {
        llbridge_function_type(self)
    }

    /// What this global points at.
    pub fn global_operands(self) -> GlobalOperands<'m> {
        let mut operands = GlobalOperands::default();
        llbridge_global_operands(self, &mut operands);
        operands
    }

    /// Sets what this global points at.
    pub fn set_global_operands(self, operands: &GlobalOperands<'m>) -> Result<(), Invalid> {
        llbridge_set_global_operands(self, operands).done()
    }

    /// Attaches a node to this global, after any others of the same kind.
    pub fn attach_to_global(self, attachment: Attachment<'m>) -> Result<(), Invalid> {
        llbridge_attach_to_global(self, attachment.kind, attachment.node).done()
    }

    /// Adds an empty block to the end of this function.
    pub fn append_block(self) -> Result<Value<'m>, Invalid> {
        llbridge_append_block(self).get()
    }

    /// Names this argument or block, which has no name yet. A name that is taken gains a suffix.
    pub fn name_local(self, name: &[u8]) -> Result<(), Invalid> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_name_local(self, name.as_ptr(), name.len()) }.done()
    }

    /// The block of an instruction, or the function of a block.
    pub fn parent(self) -> Option<Value<'m>> {
        llbridge_parent(self)
    }

    /// Whether this is a block that some `blockaddress` names.
    pub fn has_address_taken(self) -> bool {
        llbridge_has_address_taken(self)
    }

    /// Frees the blocks of a function, unless the address of one is taken. The module is then fit only to be read.
    ///
    /// # Safety
    /// No handle or name of a block or an instruction in it is used again.
    pub unsafe fn delete_blocks(self) {
        // SAFETY: the caller's promise.
        unsafe { llbridge_delete_blocks(self) }
    }
}

impl Reader {
    /// A module's variables, aliases, ifuncs and functions, in that order.
    pub fn globals<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [Value<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_globals(self.scratch(), module, all) })
    }

    /// Describes a value, if it is a global.
    pub fn global<'a, 'm: 'a>(&'a mut self, value: Value<'m>) -> Option<GlobalData<'a, 'm>> {
        // SAFETY: C++ fills the description with memory of the reader or the module.
        unsafe { answer_if(|data| llbridge_global_data(self.scratch(), value, data)) }
    }

    /// The nodes attached to a global, by kind.
    pub fn global_attachments<'a, 'm: 'a>(&'a mut self, global: Value<'m>) -> &'a [Attachment<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_global_attachments(self.scratch(), global, all) })
    }

    /// A module's comdats, in no particular order.
    pub fn comdats<'a, 'm: 'a>(&'a mut self, module: Module<'m>) -> &'a [ComdatData<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_comdats(self.scratch(), module, all) })
    }

    /// The arguments of a function.
    pub fn arguments<'a, 'm: 'a>(&'a mut self, function: Value<'m>) -> &'a [Value<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_children(self.scratch(), function, true, all) })
    }

    /// The blocks of a function, or the instructions of a block.
    pub fn children<'a, 'm: 'a>(&'a mut self, parent: Value<'m>) -> &'a [Value<'m>] {
        // SAFETY: C++ answers with memory of the reader.
        list(|all| unsafe { llbridge_children(self.scratch(), parent, false, all) })
    }
}

unsafe extern "C" {
    safe fn llbridge_function_type(value: Value) -> Option<Type>;
    safe fn llbridge_add_global<'m>(module: Module<'m>, data: &GlobalData) -> OrError<Value<'m>>;
    safe fn llbridge_global_operands<'m>(global: Value<'m>, operands: &mut GlobalOperands<'m>);
    safe fn llbridge_set_global_operands(global: Value, operands: &GlobalOperands) -> OrError<Nothing>;
    safe fn llbridge_attach_to_global(global: Value, kind: u32, node: Node) -> OrError<Nothing>;
    safe fn llbridge_append_block(function: Value) -> OrError<Value>;
    safe fn llbridge_parent(value: Value) -> Option<Value>;
    safe fn llbridge_has_address_taken(value: Value) -> bool;
    safe fn llbridge_named_global<'m>(module: Module<'m>, name: &Bytes) -> Option<Value<'m>>;
    fn llbridge_delete_blocks(function: Value);
    fn llbridge_globals(scratch: Scratch, module: Module, all: &mut Slice<Value>);
    fn llbridge_global_data(scratch: Scratch, value: Value, data: *mut GlobalData) -> bool;
    fn llbridge_global_attachments(scratch: Scratch, global: Value, all: &mut Slice<Attachment>);
    fn llbridge_children(scratch: Scratch, parent: Value, arguments: bool, all: &mut Slice<Value>);
    fn llbridge_name_local(value: Value, name: *const u8, len: usize) -> OrError<Nothing>;
    fn llbridge_comdats(scratch: Scratch, module: Module, all: &mut Slice<ComdatData>);
    fn llbridge_comdat(module: Module, name: *const u8, len: usize, selection: ComdatSelection) -> Comdat;
    fn llbridge_is_intrinsic(name: *const u8, len: usize) -> bool;
    fn llbridge_intrinsic_attributes(name: *const u8, len: usize, signature: Type) -> AttributeList;
    fn llbridge_declare_intrinsic<'m>(
        module: Module<'m>,
        name: *const u8,
        len: usize,
        call: Type,
    ) -> OrError<Value<'m>>;
}

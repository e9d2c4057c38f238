//! Attributes of functions, calls, arguments and variables.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::LazyLock;

use crate::ffi::{Bits, Brand, Bytes, Invalid, OrError, Reader, Scratch, Slice, list};
use crate::module::Module;
use crate::types::Type;

/// The attributes of one function, result, argument or variable. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct AttributeSet<'m>(Option<NonNull<c_void>>, Brand<'m>);

/// The attribute sets of a function or call. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct AttributeList<'m>(Option<NonNull<c_void>>, Brand<'m>);

/// What an attribute carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum AttributeClass {
    /// Nothing.
    #[default]
    Flag,
    /// An integer, as LLVM's bitcode has it for `captures` and the like. That of `memory` is the same for
    /// every LLVM: from the lowest, a bit for reading and one for writing each of `argmem`,
    /// `inaccessiblemem`, `errnomem`, other memory, `target_mem0` and `target_mem1`.
    Integer,
    /// A type.
    Type,
    /// One range of integers.
    Range,
    /// A list of ranges of 64-bit integers.
    Ranges,
    /// A string, under a name that LLVM does not interpret.
    String,
}

/// One attribute. Only the field for its class is set.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AttributeData<'a, 'm> {
    /// The name, as LLVM's text spells it.
    pub name: Bytes<'a>,
    /// What it carries.
    pub class: AttributeClass,
    /// The integer.
    pub integer: u64,
    /// The type.
    pub ty: Option<Type<'m>>,
    /// The lower and upper bound of each range.
    pub bounds: Slice<'a, Bits<'a>>,
    /// The string.
    pub string: Bytes<'a>,
}

/// The name and class of every attribute that LLVM defines.
pub fn attribute_kinds() -> impl Iterator<Item = (&'static str, AttributeClass)> {
    (0..).map_while(|index| {
        let (mut name, mut class) = Default::default();
        llbridge_attribute_kind(index, &mut name, &mut class)
            .then(|| (str::from_utf8(name.get()).unwrap_or_default(), class))
    })
}

/// The class of the attribute that LLVM defines under this name, if there is one.
pub fn attribute_class(name: &[u8]) -> Option<AttributeClass> {
    static CLASSES: LazyLock<HashMap<&[u8], AttributeClass>> =
        LazyLock::new(|| attribute_kinds().map(|(name, class)| (name.as_bytes(), class)).collect());
    CLASSES.get(name).copied()
}

impl AttributeSet<'_> {
    /// Whether there are no attributes.
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }
}

impl<'m> AttributeList<'m> {
    fn sets(self) -> &'m [AttributeSet<'m>] {
        list(|sets| llbridge_attribute_sets(self, sets))
    }

    /// The attributes of the function, call or variable itself.
    pub fn function(self) -> AttributeSet<'m> {
        self.sets().first().copied().unwrap_or_default()
    }

    /// The attributes of the result.
    pub fn result(self) -> AttributeSet<'m> {
        self.sets().get(1).copied().unwrap_or_default()
    }

    /// The attributes of the arguments, up to the last one that has any.
    pub fn arguments(self) -> &'m [AttributeSet<'m>] {
        self.sets().get(2..).unwrap_or_default()
    }
}

impl<'m> Module<'m> {
    /// The set of these attributes. Of two with one name, the later wins.
    pub fn attribute_set(self, all: &[AttributeData<'_, 'm>]) -> Result<AttributeSet<'m>, Invalid> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_attribute_set(self, all.as_ptr(), all.len()) }.get()
    }

    /// The list of these sets.
    pub fn attribute_list(
        self,
        function: AttributeSet<'m>,
        result: AttributeSet<'m>,
        arguments: &[AttributeSet<'m>],
    ) -> AttributeList<'m> {
        // SAFETY: the pointer and length are those of a slice.
        unsafe { llbridge_attribute_list(self, function, result, arguments.as_ptr(), arguments.len()) }
    }
}

impl Reader {
    /// The attributes in a set, in LLVM's order.
    pub fn attributes<'a, 'm: 'a>(&'a mut self, set: AttributeSet<'m>) -> &'a [AttributeData<'a, 'm>] {
        // SAFETY: C++ answers with memory of the reader or the context.
        list(|all| unsafe { llbridge_attribute_data(self.scratch(), set, all) })
    }
}

unsafe extern "C" {
    safe fn llbridge_attribute_kind(index: u32, name: &mut Bytes<'static>, class: &mut AttributeClass) -> bool;
    safe fn llbridge_attribute_sets<'m>(list: AttributeList<'m>, sets: &mut Slice<'m, AttributeSet<'m>>);
    fn llbridge_attribute_data(scratch: Scratch, set: AttributeSet, all: &mut Slice<AttributeData>);
    fn llbridge_attribute_set<'m>(
        module: Module<'m>,
        all: *const AttributeData,
        count: usize,
    ) -> OrError<AttributeSet<'m>>;
    fn llbridge_attribute_list<'m>(
        module: Module<'m>,
        function: AttributeSet,
        result: AttributeSet,
        arguments: *const AttributeSet,
        count: usize,
    ) -> AttributeList<'m>;
}

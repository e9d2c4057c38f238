//! Where a bitcode file ends. A linker puts those of its inputs one after another in a section.

use crate::ffi::Bytes;

/// The first bitcode file in some data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BitcodeExtent {
    /// Its bytes; all of the data if it is cut off.
    pub length: usize,
    /// How many modules it holds.
    pub modules: usize,
}

/// Measures the file that `data` starts with. It looks inside no block, so corrupt data cannot crash it.
pub fn bitcode_extent(data: &[u8]) -> BitcodeExtent {
    let mut extent = BitcodeExtent::default();
    llbridge_bitcode_extent(&data.into(), &mut extent);
    extent
}

unsafe extern "C" {
    safe fn llbridge_bitcode_extent(data: &Bytes, extent: &mut BitcodeExtent);
}

//! The shapes that cross to C++, and the macros that declare handles and enums.

use std::ffi::{CStr, c_char, c_void};
use std::io::{self, Write};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Deref;
use std::ptr::{self, NonNull};

/// A borrowed slice with a layout that C++ knows.
#[repr(C)]
pub struct Slice<'a, T> {
    /// May be null when the slice is empty.
    pub(crate) data: *const T,
    pub(crate) len: usize,
    borrow: PhantomData<&'a [T]>,
}

/// A borrowed string. LLVM's strings are bytes, and need not be UTF-8.
pub type Bytes<'a> = Slice<'a, u8>;

impl<'a, T> Slice<'a, T> {
    /// The items, for as long as they are borrowed.
    pub fn get(self) -> &'a [T] {
        if self.len == 0 {
            return &[];
        }
        // SAFETY: a slice is made from a Rust slice, or by C++ from memory that lives for `'a`.
        unsafe { std::slice::from_raw_parts(self.data, self.len) }
    }
}

impl<T> Clone for Slice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<'_, T> {}

impl<T> Default for Slice<'_, T> {
    fn default() -> Self {
        Self::from(&[][..])
    }
}

impl<'a, T> From<&'a [T]> for Slice<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Slice { data: items.as_ptr(), len: items.len(), borrow: PhantomData }
    }
}

impl<T> Deref for Slice<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.get()
    }
}

/// A borrowed integer of any width.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bits<'a> {
    pub(crate) words: NonNull<u64>,
    pub(crate) width: u32,
    borrow: PhantomData<&'a [u64]>,
}

impl<'a> Bits<'a> {
    /// The integer of `width` bits in `words`, if LLVM has that width and they are as many as it takes.
    pub fn new(width: u32, words: &'a [u64]) -> Option<Self> {
        let fits = (1..=1 << 23).contains(&width) && words.len() == width.div_ceil(64) as usize;
        fits.then(|| Bits { words: NonNull::from(words).cast(), width, borrow: PhantomData })
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The bits, least significant word first.
    pub fn words(self) -> &'a [u64] {
        // SAFETY: both `new` and C++ give as many words as the width takes, which live for `'a`.
        unsafe { std::slice::from_raw_parts(self.words.as_ptr(), self.width.div_ceil(64) as usize) }
    }
}

/// Why LLVM cannot have an object that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub &'static str);

/// What C++ returns for a new object. `T` is a handle, or `Nothing`.
#[repr(C)]
pub(crate) struct OrError<T: Copy> {
    pub(crate) object: MaybeUninit<T>,
    pub(crate) error: *const c_char,
}

/// The object of a call that only succeeds or fails.
pub(crate) type Nothing = *const c_void;

impl<T: Copy> OrError<T> {
    pub(crate) fn get(self) -> Result<T, Invalid> {
        // SAFETY: C++ sets either the object or the error, which is a string literal.
        unsafe {
            if self.error.is_null() {
                return Ok(self.object.assume_init());
            }
            Err(Invalid(CStr::from_ptr(self.error).to_str().unwrap_or_default()))
        }
    }
}

impl OrError<Nothing> {
    pub(crate) fn done(self) -> Result<(), Invalid> {
        self.get().map(drop)
    }
}

/// Calls C++ with a place for its answer, which it fills if it returns true.
///
/// # Safety
/// When `fill` returns true, it has written a valid `T`.
pub(crate) unsafe fn answer_if<T>(fill: impl FnOnce(*mut T) -> bool) -> Option<T> {
    let mut place = MaybeUninit::uninit();
    // SAFETY: the caller's promise.
    fill(place.as_mut_ptr()).then(|| unsafe { place.assume_init() })
}

/// Calls C++ with a place for its answer.
///
/// # Safety
/// `fill` writes a valid `T`.
pub(crate) unsafe fn answer<T>(fill: impl FnOnce(*mut T)) -> T {
    let mut place = MaybeUninit::uninit();
    fill(place.as_mut_ptr());
    // SAFETY: the caller's promise.
    unsafe { place.assume_init() }
}

/// Calls C++ with a place for a slice, which it may leave empty.
pub(crate) fn list<'a, T>(fill: impl FnOnce(&mut Slice<'a, T>)) -> &'a [T] {
    let mut items = Slice::default();
    fill(&mut items);
    items.get()
}

pub(crate) type Scratch = NonNull<c_void>;

/// Reads the descriptions of objects. It owns the memory of the last one, and reuses it.
pub struct Reader(Scratch);

// SAFETY: the memory is the reader's alone, and is tied to no thread.
unsafe impl Send for Reader {}

impl Reader {
    pub(crate) fn scratch(&mut self) -> Scratch {
        // SAFETY: `&mut self` shows that no earlier description is still borrowed.
        unsafe { llbridge_scratch_reset(self.0) };
        self.0
    }
}

impl Default for Reader {
    fn default() -> Self {
        Reader(llbridge_scratch_new())
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // SAFETY: the reader owns its scratch memory.
        unsafe { llbridge_scratch_free(self.0) }
    }
}

unsafe extern "C" {
    safe fn llbridge_scratch_new() -> Scratch;
    fn llbridge_scratch_reset(scratch: Scratch);
    fn llbridge_scratch_free(scratch: Scratch);
}

/// A writer that C++ can call.
#[repr(C)]
pub(crate) struct Sink {
    pub(crate) state: *mut c_void,
    pub(crate) write: unsafe extern "C" fn(*mut c_void, *const u8, usize),
}

/// Runs `call` with a sink into `out`. After the first error, the rest of the output is discarded.
pub(crate) fn with_sink<T>(out: &mut dyn Write, call: impl FnOnce(&Sink) -> T) -> (T, io::Result<()>) {
    type State<'a> = (&'a mut dyn Write, io::Result<()>);

    unsafe extern "C" fn write(state: *mut c_void, data: *const u8, len: usize) {
        // SAFETY: this is the state made below, which outlives the sink.
        let (out, status) = unsafe { &mut *state.cast::<State>() };
        if status.is_ok() {
            *status = out.write_all(&Slice { data, len, borrow: PhantomData });
        }
    }

    let mut state: State = (out, Ok(()));
    let result = call(&Sink { state: ptr::from_mut(&mut state).cast(), write });
    (result, state.1)
}

/// Runs `call` with a sink for a message, and returns the message too.
pub(crate) fn with_message<T>(call: impl FnOnce(&Sink) -> T) -> (T, String) {
    let mut message = Vec::new();
    let (result, _) = with_sink(&mut message, call);
    (result, String::from_utf8_lossy(&message).into_owned())
}

/// Ties a handle to one [`scope`](crate::scope). `'m` is invariant, so that of another scope never fits.
pub(crate) type Brand<'m> = PhantomData<fn(&'m ()) -> &'m ()>;

/// Declares a pointer to an object that lives as long as its scope.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'m>(
            pub(crate) std::ptr::NonNull<std::ffi::c_void>,
            pub(crate) $crate::ffi::Brand<'m>,
        );
    };
}

/// Declares an enum whose numbers C++ knows. The first variant is the default.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident {
        $first:ident $(= $start:literal)?, $($variant:ident $(= $number:literal)?),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum $name {
            #[doc = concat!("LLVM's `", stringify!($first), "`.")]
            #[default]
            $first $(= $start)?,
            $(
                #[doc = concat!("LLVM's `", stringify!($variant), "`.")]
                $variant $(= $number)?,
            )*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
        }
    };
}

/// An enum that others know by its words, so that they need none of LLVM's numbers.
pub trait Keyword: Copy + Default + PartialEq {
    /// The word for this variant.
    fn keyword(self) -> &'static str;
    /// The variant with this word.
    fn from_keyword(keyword: &str) -> Option<Self>;
}

/// Declares a [`numbered`] enum with a [`Keyword`] for each variant.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $keyword:literal $(= $number:literal)?),* $(,)? }) => {
        $crate::ffi::numbered! { $(#[$doc])* $name { $($variant $(= $number)?),* } }

        impl $crate::Keyword for $name {
            fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }

            fn from_keyword(keyword: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.keyword() == keyword)
            }
        }
    };
}

/// Calls C++ with a place for a word, which it may leave empty.
pub(crate) fn word(fill: impl FnOnce(&mut Bytes<'static>)) -> Option<&'static str> {
    str::from_utf8(list(fill)).ok().filter(|word| !word.is_empty())
}

pub(crate) use {handle, keywords, numbered};

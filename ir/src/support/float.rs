//! Floating-point formats. Values are kept as their bits, so no payload is ever changed.

use rustc_apfloat::{Float, FloatConvert, ieee};

/// How an `f64` is rounded into a format, and how the format's bits are read as one.
struct Codec {
    encode: fn(f64) -> u128,
    decode: fn(u128) -> f64,
}

/// One row per format: its name in text, its width, and its [`Codec`].
macro_rules! formats {
    ($($variant:ident $name:literal $bits:literal $codec:expr,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        const FORMATS: &[(FloatKind, &str, u32, Codec)] = &[$((FloatKind::$variant, $name, $bits, $codec),)*];
    };
}

/// The codec of one of `microfloat`'s types, which have no trait in common.
macro_rules! micro {
    ($format:ident) => {
        Codec {
            encode: |value| microfloat::$format::from_f32(round_to_odd(value)).to_bits().into(),
            decode: |bits| microfloat::$format::from_bits(bits as u8).to_f64(),
        }
    };
}

formats! {
    F16 "f16" 16 apfloat::<ieee::Half>(),
    BF16 "bf16" 16 apfloat::<ieee::BFloat>(),
    F32 "f32" 32 SINGLE,
    F64 "f64" 64 DOUBLE,
    F80 "f80" 80 apfloat::<ieee::X87DoubleExtended>(),
    F128 "f128" 128 apfloat::<ieee::Quad>(),
    PpcF128 "!llvm.ppc_fp128" 128 DOUBLE,
    F8E5M2 "f8E5M2" 8 apfloat::<ieee::Float8E5M2>(),
    F8E4M3FN "f8E4M3FN" 8 apfloat::<ieee::Float8E4M3FN>(),
    F8E3M4 "f8E3M4" 8 micro!(f8e3m4),
    F8E4M3 "f8E4M3" 8 micro!(f8e4m3),
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 micro!(f8e4m3b11fnuz),
    F8E4M3FNUZ "f8E4M3FNUZ" 8 micro!(f8e4m3fnuz),
    F8E5M2FNUZ "f8E5M2FNUZ" 8 micro!(f8e5m2fnuz),
    F8E8M0FNU "f8E8M0FNU" 8 SCALE,
    F6E2M3FN "f6E2M3FN" 6 micro!(f6e2m3fn),
    F6E3M2FN "f6E3M2FN" 6 micro!(f6e3m2fn),
    F4E2M1FN "f4E2M1FN" 4 micro!(f4e2m1fn),
}

const SINGLE: Codec =
    Codec { encode: |value| (value as f32).to_bits().into(), decode: |bits| f32::from_bits(bits as u32).into() };

const DOUBLE: Codec = Codec { encode: |value| value.to_bits().into(), decode: |bits| f64::from_bits(bits as u64) };

/// A power of two. MLIR takes the least for a zero, and NaN for what rounds past the greatest.
const SCALE: Codec = {
    const POWERS: Codec = micro!(f8e8m0fnu);
    const OVERFLOW: f64 = 1.5 * (1u128 << 127) as f64;
    let encode = |value| match value {
        0.0 => 0,
        OVERFLOW.. => (POWERS.encode)(f64::NAN),
        _ => (POWERS.encode)(value),
    };
    Codec { encode, ..POWERS }
};

const fn apfloat<F: FloatConvert<ieee::Double>>() -> Codec
where
    ieee::Double: FloatConvert<F>,
{
    Codec {
        encode: |value| {
            let rounded: F = ieee::Double::from_bits(value.to_bits().into()).convert(&mut false).value;
            rounded.to_bits()
        },
        decode: |bits| f64::from_bits(F::from_bits(bits).convert(&mut false).value.to_bits() as u64),
    }
}

/// `value` as an `f32` whose last bit is set if any were lost. Rounding that to a smaller format
/// gives what rounding `value` would, where the nearest `f32` might be a tie that `value` is not.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || nearest.to_bits() % 2 == 1 {
        nearest
    } else if f64::from(nearest) < value {
        nearest.next_up()
    } else {
        nearest.next_down()
    }
}

impl FloatKind {
    /// The format that text calls `name`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        FORMATS.iter().find(|row| row.1.as_bytes() == name).map(|row| row.0)
    }

    /// The name in text.
    pub fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// The width in bits.
    pub fn bits(self) -> u32 {
        FORMATS[self as usize].2
    }

    /// The bits of the value nearest to `value`.
    pub fn encode(self, value: f64) -> u128 {
        (FORMATS[self as usize].3.encode)(value)
    }

    /// The `f64` nearest to the value with these bits.
    pub fn decode(self, bits: u128) -> f64 {
        (FORMATS[self as usize].3.decode)(bits)
    }
}

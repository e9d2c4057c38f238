//! Floating-point formats. Values are kept as their bits, so no payload is ever changed.

use rustc_apfloat::{Float, FloatConvert, ieee};

/// One row per format: its name in text, its width, and how an `f64` is rounded into it.
macro_rules! formats {
    ($($variant:ident $name:literal $bits:literal $round:expr,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        const FORMATS: &[(FloatKind, &str, u32, fn(f64) -> u128)] = &[$((FloatKind::$variant, $name, $bits, $round),)*];
    };
}

formats! {
    F16 "f16" 16 round::<ieee::Half>,
    BF16 "bf16" 16 round::<ieee::BFloat>,
    F32 "f32" 32 |value| (value as f32).to_bits().into(),
    F64 "f64" 64 |value| value.to_bits().into(),
    F80 "f80" 80 round::<ieee::X87DoubleExtended>,
    F128 "f128" 128 round::<ieee::Quad>,
    PpcF128 "!llvm.ppc_fp128" 128 |value| value.to_bits().into(),
    F8E5M2 "f8E5M2" 8 round::<ieee::Float8E5M2>,
    F8E4M3FN "f8E4M3FN" 8 round::<ieee::Float8E4M3FN>,
}

fn round<F: Float>(value: f64) -> u128
where
    ieee::Double: FloatConvert<F>,
{
    let rounded: F = ieee::Double::from_bits(value.to_bits().into()).convert(&mut false).value;
    rounded.to_bits()
}

fn widen<F: FloatConvert<ieee::Double>>(bits: u128) -> f64 {
    f64::from_bits(F::from_bits(bits).convert(&mut false).value.to_bits() as u64)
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
        FORMATS[self as usize].3(value)
    }

    /// The `f64` nearest to the value with these bits.
    pub fn decode(self, bits: u128) -> f64 {
        match self {
            Self::F16 => widen::<ieee::Half>(bits),
            Self::BF16 => widen::<ieee::BFloat>(bits),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 | Self::PpcF128 => f64::from_bits(bits as u64),
            Self::F80 => widen::<ieee::X87DoubleExtended>(bits),
            Self::F128 => widen::<ieee::Quad>(bits),
            Self::F8E5M2 => widen::<ieee::Float8E5M2>(bits),
            Self::F8E4M3FN => widen::<ieee::Float8E4M3FN>(bits),
        }
    }
}

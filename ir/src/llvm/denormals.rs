//! How a function treats denormal numbers: LLVM's `denormal_fpenv(...)` attribute.

use crate::llvm::spelling::Reader;
use crate::{Attr, Context, Enumeration, Invalid, OpRef, enumeration};

enumeration! {
    /// What becomes of a denormal number.
    pub enum DenormalMode "" {
        Ieee "ieee" 0, PreserveSign "preservesign" 1, PositiveZero "positivezero" 2, Dynamic "dynamic" 3,
    }
}

/// The modes for the results and the operands of floating-point instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DenormalEnv {
    /// For results of any type but `f32`.
    pub default_output: DenormalMode,
    /// For operands of any type but `f32`.
    pub default_input: DenormalMode,
    /// For results of type `f32`.
    pub float_output: DenormalMode,
    /// For operands of type `f32`.
    pub float_input: DenormalMode,
}

const FIELDS: [&str; 4] = ["default_output_mode", "default_input_mode", "float_output_mode", "float_input_mode"];

impl DenormalEnv {
    /// The attribute's name.
    pub const NAME: &str = "llvm.denormal_fpenv";
    /// Its key on functions.
    pub const KEY: &str = "denormal_fpenv";

    fn modes(self) -> [DenormalMode; 4] {
        [self.default_output, self.default_input, self.float_output, self.float_input]
    }

    fn from_modes([default_output, default_input, float_output, float_input]: [DenormalMode; 4]) -> Self {
        Self { default_output, default_input, float_output, float_input }
    }

    /// The number in LLVM's bitcode: two bits for each mode, in the order of the fields.
    #[doc(hidden)]
    pub fn to_number(self) -> u8 {
        self.modes().iter().rev().fold(0, |number, &mode| number << 2 | mode as u8)
    }

    /// From such a number.
    #[doc(hidden)]
    pub fn from_number(number: u8) -> Self {
        let mode = |index: usize| DenormalMode::from_value(u32::from(number >> (2 * index) & 3));
        Self::from_modes(std::array::from_fn(|index| mode(index).unwrap_or(DenormalMode::Ieee)))
    }

    /// `#llvm.denormal_fpenv<...>`, with all four modes.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        ctx.record(Self::NAME, FIELDS.into_iter().zip(self.modes().map(|mode| ctx.keyword(&mode.to_string()))))
    }

    /// Reads `#llvm.denormal_fpenv<...>`.
    pub fn from_attr(ctx: &Context, attr: Attr) -> Result<Self, Invalid> {
        let fields = Reader::new(ctx).fields(attr, Self::NAME, &FIELDS)?;
        let mut modes = [DenormalMode::Ieee; 4];
        for (mode, key) in modes.iter_mut().zip(FIELDS) {
            *mode =
                fields.required(key, "ieee, preservesign, positivezero or dynamic", |value| ctx[value].as_enum())?;
        }
        Ok(Self::from_modes(modes))
    }
}

impl OpRef<'_> {
    /// The denormal modes that this function states.
    pub fn denormal_env(self) -> Option<DenormalEnv> {
        DenormalEnv::from_attr(self.ctx, self.attrs().get(DenormalEnv::KEY)?).ok()
    }
}

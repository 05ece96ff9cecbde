//! The rounds of AES, on as many blocks as a vector holds.

use crate::Unit;

/// A unit in which each two lanes are a block of AES.
pub trait AesUnit: Unit {
    /// `block` in every two lanes.
    fn splat_block(self, block: &[u8; 16]) -> Self::Words;

    /// SubBytes, ShiftRows, MixColumns and AddRoundKey.
    fn round(self, state: Self::Words, key: Self::Words) -> Self::Words;

    /// A [`round`](Self::round) without MixColumns.
    fn last_round(self, state: Self::Words, key: Self::Words) -> Self::Words;
}

/// Work for an AES unit.
pub trait AesJob {
    /// Does the work. The unit is already entered, so mark this `#[inline(always)]`.
    fn run<A: AesUnit>(self, unit: A);
}

/// An AES unit that this CPU has. AArch64 has none, since the crate `aes` is as fast there.
#[derive(Clone, Copy)]
pub struct AesEngine(Units);

/// Takes the units, widest first.
macro_rules! engines {
    ($(#[cfg($target:meta)] $module:ident::$unit:ident,)+) => {
        #[derive(Clone, Copy)]
        enum Units {
            $(#[cfg($target)] $unit(crate::$module::$unit),)+
        }

        #[cfg_attr(not(any($($target),+)), expect(unused_variables, reason = "there is no unit"))]
        impl AesEngine {
            /// Whether any CPU of this architecture has one.
            pub const EXISTS: bool = cfg!(any($($target),+));

            /// The widest whose vectors have at most `bytes`.
            pub fn widest(bytes: usize) -> Option<Self> {
                $(#[cfg($target)]
                if crate::$module::$unit::BYTES <= bytes && let Some(unit) = crate::$module::$unit::detect() {
                    return Some(Self(Units::$unit(unit)));
                })+
                None
            }

            /// Hands the unit to `job`.
            pub fn run(self, job: impl AesJob) {
                match self.0 {
                    $(#[cfg($target)] Units::$unit(unit) => {
                        crate::unit::enter_with(unit, job, #[inline(always)] |job| job.run(unit))
                    })+
                }
            }
        }
    };
}

engines! {
    #[cfg(target_arch = "x86_64")] x86::Vaes512,
    #[cfg(target_arch = "x86_64")] x86::Vaes256,
    #[cfg(target_arch = "x86_64")] x86::AesNi,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] wasm::Simd128,
}

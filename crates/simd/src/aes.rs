//! The rounds of AES, on as many blocks as a vector holds.

use crate::Unit;
#[cfg(target_arch = "x86_64")]
use crate::x86::{AesNi, Vaes256, Vaes512};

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

/// An AES unit that this CPU has. Only x86-64 has any: elsewhere the crate `aes` is as fast.
#[derive(Clone, Copy)]
pub struct AesEngine(Units);

#[derive(Clone, Copy)]
enum Units {
    #[cfg(target_arch = "x86_64")]
    Vaes512(Vaes512),
    #[cfg(target_arch = "x86_64")]
    Vaes256(Vaes256),
    #[cfg(target_arch = "x86_64")]
    AesNi(AesNi),
}

impl AesEngine {
    /// Whether any CPU of this architecture has one.
    pub const EXISTS: bool = cfg!(target_arch = "x86_64");

    /// The widest whose vectors have at most `bytes`.
    #[cfg(target_arch = "x86_64")]
    pub fn widest(bytes: usize) -> Option<Self> {
        let vaes512 = || Vaes512::detect().filter(|_| bytes >= 64).map(Units::Vaes512);
        let vaes256 = || Vaes256::detect().filter(|_| bytes >= 32).map(Units::Vaes256);
        let aes_ni = || AesNi::detect().filter(|_| bytes >= 16).map(Units::AesNi);
        vaes512().or_else(vaes256).or_else(aes_ni).map(Self)
    }

    /// The widest whose vectors have at most `bytes`.
    #[cfg(not(target_arch = "x86_64"))]
    pub fn widest(_bytes: usize) -> Option<Self> {
        None
    }

    /// Hands the unit to `job`.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is no unit"))]
    pub fn run(self, job: impl AesJob) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Units::Vaes512(unit) => run_entered(unit, job),
            #[cfg(target_arch = "x86_64")]
            Units::Vaes256(unit) => run_entered(unit, job),
            #[cfg(target_arch = "x86_64")]
            Units::AesNi(unit) => run_entered(unit, job),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn run_entered(unit: impl AesUnit, job: impl AesJob) {
    crate::unit::enter_with(
        unit,
        job,
        #[inline(always)]
        |job| job.run(unit),
    );
}

//! Back ends: their names, which units each stands for, and which of them this CPU can run.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::integers::IntegerUnit;
use crate::portable::{Portable, PortableIntegers};
use crate::unit::{ByteUnit, Multiplier, Unit, enter_with};
use crate::{AesEngine, ProductUnit};

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use crate::neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::wasm;
#[cfg(target_arch = "x86_64")]
use crate::x86;

const VARIABLE: &str = "QUADRICA_BACKEND";

/// Every name of every architecture, so that a foreign one is not reported as a misspelling.
const NAMES: [&str; 8] =
    ["portable", "avx2", "avx2-vpclmul", "avx2-gfni", "avx512", "avx512-gfni", "neon", "simd128"];

/// Work for whichever multiplier a back end has.
pub trait MultiplierJob {
    /// What the job returns.
    type Output;

    /// Does the work.
    fn run<M: Multiplier>(self, multiplier: M) -> Self::Output;
}

/// Work for whichever byte unit a back end has.
pub trait ByteJob {
    /// What the job returns.
    type Output;

    /// Does the work. The unit is already entered, so mark this `#[inline(always)]`.
    fn run<B: ByteUnit>(self, unit: B) -> Self::Output;
}

/// Work for a product unit.
pub trait ProductJob {
    /// What the job returns.
    type Output;

    /// Does the work. The unit is already entered, so mark this `#[inline(always)]`.
    fn run<P: ProductUnit>(self, unit: P) -> Self::Output;
}

/// Work for whichever integer unit a back end has.
pub trait IntegerJob {
    /// What the job returns.
    type Output;

    /// Does the work. The unit is already entered, so mark this `#[inline(always)]`.
    fn run<I: IntegerUnit>(self, unit: I) -> Self::Output;
}

impl<const N: usize> Portable<N> {
    fn detect() -> Option<Self> {
        Some(Self)
    }
}

/// Declares the back ends, best first: a name and the three units for each. Where two rows share a
/// name, it stands for the first that the CPU can run.
macro_rules! backends {
    ($($(#[$when:meta])? $kind:ident = $name:literal: $multiplier:ty, $bytes:ty, $integers:ty;)+) => {
        #[derive(Clone, Copy)]
        enum Units {
            $($(#[$when])? $kind($multiplier, $bytes, $integers),)+
        }

        impl Units {
            const DETECTORS: &[fn() -> Option<Self>] = &[
                $($(#[$when])? || {
                    let multiplier = <$multiplier>::detect()?;
                    let bytes = <$bytes>::detect()?;
                    Some(Self::$kind(multiplier, bytes, <$integers>::detect()?))
                },)+
            ];
        }

        impl Backend {
            /// The name that `QUADRICA_BACKEND` takes.
            pub fn name(self) -> &'static str {
                match self.0 {
                    $($(#[$when])? Units::$kind(..) => $name,)+
                }
            }

            #[doc(hidden)]
            pub fn with_multiplier<J: MultiplierJob>(self, job: J) -> J::Output {
                match self.0 {
                    $($(#[$when])? Units::$kind(multiplier, ..) => job.run(multiplier),)+
                }
            }

            #[doc(hidden)]
            pub fn with_byte_unit<J: ByteJob>(self, job: J) -> J::Output {
                match self.0 {
                    $($(#[$when])? Units::$kind(_, unit, _) => run_entered(unit, job),)+
                }
            }

            /// The bytes in a vector of the byte unit.
            #[doc(hidden)]
            pub fn vector_len(self) -> usize {
                match self.0 {
                    $($(#[$when])? Units::$kind(..) => <$bytes as Unit>::BYTES,)+
                }
            }

            /// Whether the byte unit is [roomy](ByteUnit::ROOMY).
            #[doc(hidden)]
            pub fn is_roomy(self) -> bool {
                match self.0 {
                    $($(#[$when])? Units::$kind(..) => <$bytes as ByteUnit>::ROOMY,)+
                }
            }

            /// The words in a map of the byte unit.
            #[doc(hidden)]
            pub fn map_len(self) -> usize {
                match self.0 {
                    $($(#[$when])? Units::$kind(..) => size_of::<<$bytes as ByteUnit>::Map>() / 8,)+
                }
            }

            #[doc(hidden)]
            pub fn with_integer_unit<J: IntegerJob>(self, job: J) -> J::Output {
                match self.0 {
                    $($(#[$when])? Units::$kind(.., unit) => run_called(unit, job),)+
                }
            }
        }
    };
}

backends! {
    #[cfg(target_arch = "x86_64")] Avx512Gfni = "avx512-gfni": x86::Vpclmul512, x86::Avx512Gfni, x86::Avx512Gfni;
    #[cfg(target_arch = "x86_64")] Avx2Gfni = "avx2-gfni": x86::Vpclmul256, x86::Avx2Gfni, x86::Avx2;
    #[cfg(target_arch = "x86_64")] Avx2Vpclmul = "avx2-vpclmul": x86::Vpclmul256, x86::Avx2, x86::Avx2;
    #[cfg(target_arch = "x86_64")] Avx512 = "avx512": x86::Pclmul, x86::Avx512, x86::Avx512;
    #[cfg(target_arch = "x86_64")] Avx2 = "avx2": x86::Pclmul, x86::Avx2, x86::Avx2;
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    NeonSha3 = "neon": neon::PmullSha3, neon::BytesSha3, neon::Bytes;
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon = "neon": neon::Pmull, neon::Bytes, neon::Bytes;
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128 = "simd128": Portable<1>, wasm::Simd128, wasm::Simd128;
    Portable = "portable": Portable<1>, Portable<4>, PortableIntegers<16>;
    #[cfg(feature = "stand-ins")] StandIn256 = "stand-in-256": Portable<4>, Portable<4>, PortableIntegers<16>;
    #[cfg(feature = "stand-ins")] StandIn512 = "stand-in-512": Portable<8>, Portable<8>, PortableIntegers<32>;
}

#[inline(always)]
fn run_entered<B: ByteUnit, J: ByteJob>(unit: B, job: J) -> J::Output {
    enter_with(
        unit,
        job,
        #[inline(always)]
        |job| job.run(unit),
    )
}

fn run_called<I: IntegerUnit, J: IntegerJob>(unit: I, job: J) -> J::Output {
    unit.call(
        #[inline(always)]
        || job.run(unit),
    )
}

/// A set of instructions that this CPU can run. Results never depend on the choice; speed does.
#[derive(Clone, Copy)]
pub struct Backend(Units);

impl Backend {
    fn detected() -> impl Iterator<Item = Self> {
        Units::DETECTORS.iter().filter_map(|detect| detect().map(Self))
    }

    fn is_stand_in(self) -> bool {
        !NAMES.contains(&self.name())
    }

    /// Whether this is `portable`, where a vector operation is many instructions.
    #[doc(hidden)]
    pub fn is_portable(self) -> bool {
        matches!(self.0, Units::Portable(..))
    }

    /// Does `job` if this back end has a product unit, and otherwise hands it back.
    #[doc(hidden)]
    pub fn with_product_unit<J: ProductJob>(self, job: J) -> Result<J::Output, J> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Units::Avx512Gfni(_, unit, _) => Ok(unit.enter(
                #[inline(always)]
                || job.run(unit),
            )),
            #[cfg(feature = "stand-ins")]
            Units::StandIn512(_, unit, _) => Ok(job.run(unit)),
            _ => Err(job),
        }
    }

    /// The AES unit that goes with this back end, if the CPU has one. `portable` has it too, since the
    /// crate `aes` would use the same instructions.
    #[doc(hidden)]
    pub fn aes(self) -> Option<AesEngine> {
        AesEngine::widest(self.vector_len())
    }

    /// The back ends that this CPU can run, fastest first. The last is `portable`.
    pub fn available() -> Vec<Self> {
        let mut all: Vec<_> = Self::detected().filter(|backend| !backend.is_stand_in()).collect();
        all.dedup();
        all
    }

    /// Plain-Rust back ends with the vector widths of the real ones, for tests.
    #[cfg(feature = "stand-ins")]
    #[doc(hidden)]
    pub fn stand_ins() -> Vec<Self> {
        Self::detected().filter(|backend| backend.is_stand_in()).collect()
    }

    /// The fastest back end that this CPU can run.
    pub fn best() -> Self {
        Self::detected().next().unwrap_or(Self(Units::Portable(
            Portable,
            Portable,
            PortableIntegers,
        )))
    }

    /// The back end of this name, in any letter case.
    pub fn by_name(name: &str) -> Result<Self, BackendError> {
        let Some(name) = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()))
        else {
            return Err(BackendError::Unknown(name.to_owned()));
        };
        let backend = Self::detected().find(|backend| backend.name() == name);
        backend.ok_or(BackendError::Unavailable(name))
    }

    /// The back end that `QUADRICA_BACKEND` names, or the best if it is unset or empty. The
    /// variable is read once in a process, and only with the feature `std`.
    pub fn from_env() -> Result<Self, BackendError> {
        #[cfg(feature = "std")]
        {
            use std::sync::OnceLock;
            static CHOICE: OnceLock<Result<Backend, BackendError>> = OnceLock::new();
            let choose = || match std::env::var_os(VARIABLE) {
                Some(name) if !name.is_empty() => Self::by_name(&name.to_string_lossy()),
                _ => Ok(Self::best()),
            };
            CHOICE.get_or_init(choose).clone()
        }
        #[cfg(not(feature = "std"))]
        Ok(Self::best())
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Backend({self})")
    }
}

/// Why a back end cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    Unknown(String),
    /// This CPU, or this build, lacks the back end.
    Unavailable(&'static str),
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(name) => write!(f, "there is no back end named {name:?}")?,
            Self::Unavailable(name) => write!(f, "this CPU cannot run the back end {name}")?,
        }
        let names: Vec<_> = Backend::available().into_iter().map(Backend::name).collect();
        write!(f, "; {VARIABLE} can be {}", names.join(", "))
    }
}

impl core::error::Error for BackendError {}

/// The name that the CPU gives itself, where the architecture has one.
pub fn cpu_name() -> Option<String> {
    #[cfg(target_arch = "x86_64")]
    return x86::cpu_name();
    #[cfg(not(target_arch = "x86_64"))]
    None
}

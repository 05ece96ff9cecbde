//! The units of x86-64.

mod aes_units;
mod byte_units;
mod dot_units;
mod integer_units;
mod multipliers;
mod product_unit;
mod vectors;

pub(crate) use aes_units::{AesNi, Vaes256, Vaes512};
use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
pub(crate) use byte_units::{Avx2, Avx2Gfni, Avx512, Avx512Gfni};
use core::arch::x86_64::__cpuid;
pub(crate) use multipliers::{Pclmul, Vpclmul256, Vpclmul512};

/// The brand string of CPUID.
pub(crate) fn cpu_name() -> Option<String> {
    const LEAVES: core::ops::RangeInclusive<u32> = 0x8000_0002..=0x8000_0004;
    (__cpuid(0x8000_0000).eax >= *LEAVES.end()).then(|| {
        let registers = LEAVES.map(__cpuid).flat_map(|r| [r.eax, r.ebx, r.ecx, r.edx]);
        let bytes: Vec<u8> = registers.flat_map(u32::to_le_bytes).collect();
        String::from_utf8_lossy(&bytes).trim_matches(['\0', ' ']).to_owned()
    })
}

//! What `secretly` does to registers. The stack has its test with the schemes, in `crates/c/tests`.
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![expect(unsafe_code, reason = "only assembly can see registers")]

use std::arch::asm;

use quadrica_simd::{StackDepth, secretly};

const SECRET: u64 = 0x5ec2_e75e_c2e7_5ec2;

/// Compilers take registers from the first up, so nothing else touches these late ones.
#[cfg(target_arch = "x86_64")]
mod late_registers {
    use std::arch::is_x86_feature_detected;

    use super::{SECRET, asm};

    pub(crate) fn fill() {
        // SAFETY: the CPU has the instructions, and the registers are declared as clobbered.
        unsafe {
            asm!("movq xmm15, {}", in(reg) SECRET, clobber_abi("sysv64"));
            if is_x86_feature_detected!("avx512vl") {
                asm!("vpbroadcastq zmm31, {}", in(reg) SECRET, clobber_abi("sysv64"));
            }
        }
    }

    pub(crate) fn read() -> Vec<u64> {
        let mut words = [0; 9];
        // SAFETY: the CPU has the instructions, and they write within `words`.
        unsafe {
            asm!("movq [{}], xmm15", in(reg) words.as_mut_ptr());
            if is_x86_feature_detected!("avx512vl") {
                asm!("vmovdqu64 [{} + 8], zmm31", in(reg) words.as_mut_ptr());
            }
        }
        words.into()
    }
}

#[cfg(target_arch = "aarch64")]
mod late_registers {
    use super::{SECRET, asm};

    pub(crate) fn fill() {
        // SAFETY: the register is declared as clobbered.
        unsafe { asm!("dup v31.2d, {}", in(reg) SECRET, out("v31") _) };
    }

    pub(crate) fn read() -> Vec<u64> {
        let mut words = [0; 2];
        // SAFETY: it writes the 16 bytes of `words`.
        unsafe { asm!("str q31, [{}]", in(reg) words.as_mut_ptr()) };
        words.into()
    }
}

// On Windows, a callee restores xmm15.
#[cfg(not(windows))]
#[test]
fn vector_registers_are_cleared() {
    late_registers::fill();
    assert!(late_registers::read().contains(&SECRET));
    secretly(StackDepth::ANY, late_registers::fill);
    assert!(!late_registers::read().contains(&SECRET));
}

#[cfg(target_arch = "aarch64")]
#[test]
fn timing_is_independent_of_data_during_the_work_alone() {
    if !std::arch::is_aarch64_feature_detected!("dit") {
        return;
    }
    let is_on = || {
        let mode: u64;
        // SAFETY: the CPU has DIT, which this is the number of.
        unsafe { asm!("mrs {}, S3_3_C4_C2_5", out(reg) mode) };
        mode != 0
    };
    let before = is_on();
    assert!(secretly(StackDepth::ANY, || secretly(StackDepth::ANY, is_on) && is_on()));
    assert_eq!(is_on(), before);
}

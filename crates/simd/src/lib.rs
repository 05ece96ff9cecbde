//! CPU detection and the vector interface of quadrica. Internal: it has no stable API.
//!
//! A kernel is written once, in safe Rust, against a unit: a [`Multiplier`] for carry-less
//! products, a [`ByteUnit`] for bits and bytes, or an [`IntegerUnit`] for prime fields. A
//! [`Backend`] names one unit of each kind and hands it to a job. A unit is a zero-sized proof that
//! the CPU has its instructions, and a vector can only come from a unit, which is what makes the
//! operations safe to call.
//!
//! Instructions are only emitted inside [`Unit::enter`]. Everything between that call and the
//! vector operations must be `#[inline(always)]`, closures included; otherwise the result is
//! still right, but each operation becomes a function call.
//!
//! To add an instruction set, implement the traits in a module beside `x86`, `neon` and `wasm`, and give it
//! a row in `backend`.
#![allow(unsafe_code)]
#![no_std]

#[macro_use]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod aes;
mod backend;
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
mod detect;
mod dot_unit;
mod grid;
mod guard;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod hardware;
mod integers;
mod lines;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod prefetch;
mod product_unit;
mod secret;
#[allow(dead_code, reason = "some architectures have no vector unit")]
mod shuffles;
mod unit;
mod valgrind;
mod views;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use aes::{AesEngine, AesJob, AesUnit};
pub use backend::{
    Backend, BackendError, ByteJob, IntegerJob, MultiplierJob, ProductJob, cpu_name,
};
pub use dot_unit::DotUnit;
pub use grid::{Column, Grid};
pub use guard::{StackDepth, secretly};
pub use integers::{IntegerUnit, Integers, MAX_INTEGER_LANES};
pub use lines::{Lines, load_strided, store_strided};
pub use prefetch::prefetch;
pub use product_unit::ProductUnit;
pub use secret::{classify_all, declassify, declassify_all, mask};
pub use unit::{ByteUnit, MAX_LANES, Map, Multiplier, SelectUnit, Unit, Words};
pub use valgrind::{count_classified, valgrind_errors};
pub use views::{bytes_in, integers_in, operands_in};

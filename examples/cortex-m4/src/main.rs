//! Checks a signature on a Cortex-M4, with the key in flash, and prints the memory that it took.
//!
//! The environment variable `SIGNED` is a path, to which `.pub` adds up to a bare public key and `.sig`
//! to the signature of that file.
#![no_main]
#![no_std]

mod memory;

use core::panic::PanicInfo;

// It provides the critical sections of the heap.
use cortex_m as _;
use cortex_m_rt::entry;
use cortex_m_semihosting::{debug, hprintln};
use quadrica::signature::{self, Verifier};
use quadrica::{Signature, VerifyingKeyRef};

#[cfg(not(feature = "mayo"))]
type Set = quadrica::uov::IpPkc;
#[cfg(feature = "mayo")]
type Set = quadrica::mayo::Mayo1;

static MESSAGE: &[u8] = include_bytes!(env!("SIGNED"));
static PUBLIC_KEY: &[u8] = include_bytes!(concat!(env!("SIGNED"), ".pub"));
static SIGNATURE: &[u8] = include_bytes!(concat!(env!("SIGNED"), ".sig"));

fn verify(message: &[u8]) -> signature::Result<()> {
    let key = VerifyingKeyRef::<Set>::from_bytes(PUBLIC_KEY)?;
    key.verify(message, &Signature::try_from(SIGNATURE)?)
}

#[entry]
fn main() -> ! {
    memory::start();
    let is_right = verify(MESSAGE).is_ok() && verify(b"another message").is_err();
    hprintln!("stack {}\nheap {}", memory::most_stack(), memory::most_heap());
    exit(is_right)
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    exit(false)
}

fn exit(is_success: bool) -> ! {
    loop {
        debug::exit(if is_success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

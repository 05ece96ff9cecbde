//! Taint tracking. To Valgrind's Memcheck a secret is undefined memory, so it reports each branch
//! and each address that depends on one.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use quadrica::{AnyScheme, Backend, Scheme};
use quadrica_simd::valgrind_errors;

use crate::operations::{self, Secrets};

/// A way to give a secret away.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Leak {
    Branch,
    Address,
}

pub(crate) fn check(set: AnyScheme, backend: Backend) -> Result<()> {
    let name = set.name().to_owned();
    watch(|| operations::run(set, backend, &mut Secrets::new(0).tracked()))?;
    println!("{name} on {backend}: no branch or address depends on a secret");
    Ok(())
}

/// The byte is computed from the generator's output, so this also shows that the taint spreads.
pub(crate) fn leak(leak: Leak) -> Result<()> {
    let (key, _) = Scheme::by_name("uov:q=16,n=24,m=8")?
        .allow_insecure()
        .generate_with_rng(&mut Secrets::new(0))?;
    let byte = *key.as_bytes().last().context("the key is empty")?;
    watch(|| {
        match leak {
            Leak::Branch => (0..byte).for_each(|step| _ = black_box(step)),
            Leak::Address => _ = black_box(black_box([0_u8; 256])[usize::from(byte)]),
        }
        Ok(())
    })
}

fn watch(operations: impl FnOnce() -> Result<()>) -> Result<()> {
    let errors = || valgrind_errors().context("run this under Valgrind, on x86-64");
    let before = errors()?;
    operations()?;
    let found = errors()? - before;
    ensure!(found == 0, "a secret decides a branch or an address, {found} times");
    Ok(())
}

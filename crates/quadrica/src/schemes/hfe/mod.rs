//! What the schemes built on HFEv- share.

use alloc::vec::Vec;

use quadrica_algebra::gf2::{BitMatrix, BitVector};
use quadrica_algebra::hfe::{Coefficients, Expansion};
use quadrica_algebra::{Element, Field};
use quadrica_simd::Backend;
use zeroize::Zeroizing;

use crate::base::random::Random;
use crate::base::threads::Threads;
use crate::base::{Result, Security, Status};

pub(crate) mod dualmodems;
pub(crate) mod gemss;
pub(crate) mod gui;

mod attacks;
mod bare;
mod chain;
mod secrets;
mod trapdoor;

/// The attack that applies to all of HFEv-.
pub(crate) const MINRANK: Security = Security {
    status: Status::BelowClaim,
    claimed_bits: None,
    best_attack: "key recovery by MinRank with support minors",
    attack_bits: None,
    source: "Baena et al., ePrint 2021/1677, after Tao, Petzoldt and Ding, ePrint 2020/1424",
    note: None,
};

/// An attempt to invert the central map fails with a chance of at most 0.64, so a working generator
/// sees this many failures in a row with a chance below 2⁻¹⁶⁰.
pub(crate) const MAX_ATTEMPTS: usize = 256;

/// The `len` bits from position `skip` on of one draw of just enough bytes.
pub(crate) fn draw_bits(random: &mut dyn Random, skip: usize, len: usize) -> Result<BitVector> {
    let bytes = draw_bytes(random, (skip + len).div_ceil(8))?;
    Ok(BitVector::from_bytes(&bytes, skip + len).slice(skip, len))
}

pub(crate) fn draw_bytes(random: &mut dyn Random, len: usize) -> Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(vec![0; len]);
    random.fill(&mut bytes)?;
    Ok(bytes)
}

/// Key material in which every value takes a whole number of 64-bit words.
pub(crate) struct Words<'a>(pub(crate) &'a [u8]);

impl<'a> Words<'a> {
    /// The bytes that a value of `bits` bits takes.
    pub(crate) const fn len_of(bits: usize) -> usize {
        8 * bits.div_ceil(64)
    }

    /// The bytes that [`take_triangular`](Self::take_triangular) takes.
    pub(crate) fn len_of_triangular(size: usize) -> usize {
        (1..=size).map(Self::len_of).sum()
    }

    pub(crate) fn take(&mut self, bits: usize) -> &'a [u8] {
        let value;
        (value, self.0) = self.0.split_at(Self::len_of(bits));
        value
    }

    pub(crate) fn take_element(&mut self, field: &Field) -> Element {
        field.element_truncated(self.take(field.degree()))
    }

    /// A lower triangular matrix whose row i takes i + 1 bits, the last forced to one.
    pub(crate) fn take_triangular(&mut self, size: usize, backend: Backend) -> Result<BitMatrix> {
        Ok(BitMatrix::unit_lower_triangular(size, backend, |i| self.take(i + 1))?)
    }
}

/// Has `write` put each row of a public system in its place. A key of milliseconds takes threads.
pub(crate) fn expand_rows<P: Send>(
    expansion: &Expansion,
    places: &mut [P],
    threads: &Threads,
    write: impl Fn(Coefficients, &mut P) + Sync,
) -> Result<()> {
    // Each thread should have 128 rows, to repay its start.
    let most = places.len() / 128;
    let write = &write;
    threads.unobserved().for_each(
        places.chunks_mut(Expansion::BAND).enumerate().collect(),
        most,
        || {
            let mut bands = expansion.bands();
            move |(band, places): (usize, &mut [P])| {
                bands.expand(band, |a, row| write(row, &mut places[a % Expansion::BAND]));
                Ok(())
            }
        },
    )
}

/// The rows of a triangle in `bytes`, with `width` bytes to a coefficient.
pub(crate) fn triangle_rows(
    mut bytes: &mut [u8],
    variables: usize,
    width: usize,
) -> impl Iterator<Item = &mut [u8]> {
    (1..=variables).rev().map(move |len| bytes.split_off_mut(..len * width).unwrap_or_default())
}

//! The packed public key.
//!
//! With m = 8q + r, the *head* holds the first 8q equations: q bytes for each monomial, the triangle
//! by rows. The *tail* holds each of the other r as a string of N bits, the triangle by columns.
//! Each string starts on a byte, and the gap after it holds a piece cut from the end of the last.

use alloc::vec::Vec;

use quadrica_algebra::gf2::{
    BitVector, PackedSystem, PublicPoint, evaluate_equations, monomial_count,
};
use quadrica_algebra::small::Monomial;
use quadrica_algebra::small::tensor::Scratch;
use quadrica_simd::Backend;

use super::keys::ExpandedKey;
use super::params::Params;
use crate::base::threads::Threads;
use crate::base::{Error, Result};
use crate::schemes::hfe::bare::{factors, index_by_rows};
use crate::schemes::hfe::{expand_rows, triangle_rows};

/// The shape of the tail.
struct Tail {
    /// r.
    equations: usize,
    /// The bytes from one equation to the next.
    pitch: usize,
    /// The bits of a gap.
    gap: usize,
    /// The bits of the last equation that stay in place.
    kept: usize,
}

impl Tail {
    fn of(p: &Params) -> Self {
        let equations = p.m() % 8;
        let pitch = p.monomials().div_ceil(8);
        let gap = 8 * pitch - p.monomials();
        Self { equations, pitch, gap, kept: p.monomials() - equations.saturating_sub(1) * gap }
    }

    /// For each bit that is cut from the last equation, its monomial and its position in the tail.
    fn moved_bits(&self) -> impl Iterator<Item = (usize, usize)> {
        let gaps =
            (1..self.equations).flat_map(|k| 8 * k * self.pitch - self.gap..8 * k * self.pitch);
        (self.kept..).zip(gaps)
    }

    /// Bit k of `coefficients[i]` is the coefficient of monomial i in equation k.
    fn write(&self, tail: &mut [u8], coefficients: &[u8]) {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        const GATHER: u64 = 0x0102_0408_1020_4080;
        for (k, equation) in tail.chunks_mut(self.pitch).enumerate() {
            for (byte, eight) in equation.iter_mut().zip(coefficients.as_chunks().0) {
                *byte =
                    ((u64::from_le_bytes(*eight) >> k & LOW_BITS).wrapping_mul(GATHER) >> 56) as u8;
            }
        }
        for (monomial, position) in self.moved_bits() {
            tail[position / 8] |=
                (coefficients[monomial] >> (self.equations - 1) & 1) << (position % 8);
        }
        if let Some(last) = tail.last_mut() {
            *last &= !self.padding();
        }
    }

    /// Bit k is the coefficient of this monomial in equation k.
    fn read(&self, tail: &[u8], monomial: usize) -> u8 {
        let moved = monomial.checked_sub(self.kept).and_then(|nth| self.moved_bits().nth(nth));
        (0..self.equations).rfold(0, |bits, k| {
            let position = match moved {
                Some((_, position)) if k + 1 == self.equations => position,
                _ => 8 * k * self.pitch + monomial,
            };
            bits << 1 | tail[position / 8] >> (position % 8) & 1
        })
    }

    /// The unused bits of the tail's last byte.
    fn padding(&self) -> u8 {
        !(u8::MAX >> (self.kept.wrapping_neg() % 8))
    }

    /// Bit k is the value of equation k.
    fn evaluate_vartime(&self, tail: &[u8], point: &PublicPoint, backend: Backend) -> u8 {
        if self.equations == 0 {
            return 0;
        }
        let moved = self.moved_bits().fold(0, |sum, (monomial, position)| {
            sum ^ (u8::from(value_by_columns(point.x(), monomial))
                & tail[position / 8] >> (position % 8))
        });
        evaluate_equations(tail, self.pitch, point, backend) ^ moved << (self.equations - 1)
    }
}

/// The value at `x` of the monomial with this index in the order by columns. The search
/// starts at the last column, where the moved bits belong.
fn value_by_columns(x: &BitVector, index: usize) -> bool {
    let column = (0..x.len()).rfind(|&b| monomial_count(b) <= index);
    column.is_none_or(|b| x.bit(b) & x.bit(index - monomial_count(b)))
}

/// Expands P(x) = F(x·S)·T into `public_key`.
pub(super) fn write(key: &ExpandedKey, public_key: &mut [u8], threads: &Threads) -> Result<()> {
    let p = &key.params;
    let shape = Tail::of(&key.params);
    let q = p.m() / 8;
    let variables = p.variables();
    let public_bits = (1 << shape.equations) - 1;
    let (head, tail) = public_key.split_at_mut(p.monomials() * q);
    let (constant_head, head) = head.split_at_mut(q);
    let mut by_rows = Scratch::zeros(p.monomials() - 1);

    let s = key.s_inverse.forward()?;
    let t = key.t_inverse.forward()?;
    let expansion = key.f.expansion(&s, &t, p.m())?;
    let places = triangle_rows(head, variables, q).zip(triangle_rows(&mut by_rows, variables, 1));
    expand_rows(&expansion, &mut places.collect::<Vec<_>>(), threads, |row, (head, tail)| {
        row.write_packed(q, head);
        tail.iter_mut().zip(row.bytes(q)).for_each(|(to, byte)| *to = byte & public_bits);
    })?;

    let constant = expansion.constant();
    let mut by_columns = Scratch::zeros(8 * shape.pitch);
    constant.write_bytes(constant_head);
    constant.slice(8 * q, 8).write_bytes(&mut by_columns[..1]);
    let mut by_rows = by_rows.iter().copied();
    for_each_by_rows(variables, |index| by_columns[index] = by_rows.next().unwrap_or(0));
    shape.write(tail, &by_columns);
    Ok(())
}

/// Goes through the triangle by rows, with each monomial's index in the order by columns.
fn for_each_by_rows(variables: usize, mut visit: impl FnMut(usize)) {
    for a in 0..variables {
        let mut index = monomial_count(a) + a;
        for b in a..variables {
            visit(index);
            index += b + 1;
        }
    }
}

/// The whole key by rows, with the tail as one more byte of each coefficient.
pub(super) fn by_rows(p: &Params, public_key: &[u8]) -> Vec<u8> {
    let q = p.m() / 8;
    let shape = Tail::of(p);
    let (head, tail) = public_key.split_at(p.monomials() * q);
    if shape.equations == 0 {
        return head.to_vec();
    }
    let mut bytes = Vec::with_capacity(p.monomials() * (q + 1));
    let mut heads = head;
    let mut append = |index: usize| {
        bytes.extend_from_slice(heads.split_off(..q).unwrap_or_default());
        bytes.push(shape.read(tail, index));
    };
    append(0);
    for_each_by_rows(p.variables(), append);
    bytes
}

pub(super) fn check(p: &Params, public_key: &[u8]) -> Result<()> {
    let shape = Tail::of(p);
    if shape.equations > 0 && public_key[public_key.len() - 1] & shape.padding() != 0 {
        return Err(Error::MalformedKey { reason: "a padding bit of its last byte is set".into() });
    }
    Ok(())
}

/// Writes the coefficients of `monomial` in all equations.
pub(super) fn read_coefficients(p: &Params, public_key: &[u8], monomial: Monomial, to: &mut [u8]) {
    let q = p.m() / 8;
    let (head, tail) = public_key.split_at(p.monomials() * q);
    to[..q].copy_from_slice(&head[index_by_rows(p.variables(), monomial) * q..][..q]);
    if let Some(last) = to.get_mut(q) {
        *last = Tail::of(p).read(tail, factors(monomial).map_or(0, |(a, b)| monomial_count(b) + a));
    }
}

/// P(x).
pub(super) fn evaluate_vartime(
    p: &Params,
    public_key: &[u8],
    x: &BitVector,
    backend: Backend,
) -> Result<BitVector> {
    let q = p.m() / 8;
    let shape = Tail::of(p);
    let (head, tail) = public_key.split_at(p.monomials() * q);
    let point = PublicPoint::new_vartime(x);
    let low = PackedSystem::new(head, p.variables(), q, backend)?.evaluate_listed(&point)?;
    Ok(low.concat(&BitVector::from_bytes(
        &[shape.evaluate_vartime(tail, &point, backend)],
        shape.equations,
    )))
}

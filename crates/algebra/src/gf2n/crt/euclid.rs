//! Euclid's algorithm in blocks of steps, with the long polynomials in residues.
//!
//! The quotients of a block depend only on the top coefficients of u and v. So its steps are taken
//! there, by carry-less products, which also collect the 2 × 2 matrix of short polynomials that takes
//! (u, v) to the pair after the block. The byte unit applies that matrix, and reduces once.

use quadrica_simd::{ByteUnit, Words};

use super::basis::Basis;
use super::convolution::{Convolution, convolve};
use super::moduli::planes_of;
use super::multipliers::Multipliers;
use super::planes::Planes;
use crate::gf2::row::Row;
use crate::gf2n::algorithms::crossovers::BLOCKED_GCD_LEN;
use crate::gf2n::field::arithmetic::Arithmetic;
use crate::gf2n::kernel::euclid::{Block, Extent};

/// The scalars of a block's matrix.
const ENTRIES: usize = 2 * Block::COFACTORS;

/// Takes blocks of Euclid's steps, for as long as u and v are long and each remainder is one degree
/// below the last. v has one coefficient fewer than u. Both come out times a constant.
pub(super) fn shorten<B: ByteUnit>(basis: &Basis<B>, field: &Arithmetic, u: &mut Row, v: &mut Row) {
    if u.len() < BLOCKED_GCD_LEN {
        return;
    }
    let unit = basis.unit;
    let mut len = u.len();
    let mut half = len.next_multiple_of(B::BYTES);
    let mut operands = basis.room();
    let mut pair = basis.planes(2 * half);
    basis.write(&mut pair, 0, u);
    basis.write(&mut pair, half, v);
    basis.encode.apply(&mut pair, 2 * half, &mut operands);

    let mut short = basis.planes(ENTRIES);
    let mut elements = field.row(ENTRIES);
    let mut block = Block::new(field.modulus().limbs());
    let mut multipliers = Multipliers::new(unit, basis.last.end, 1, ENTRIES);
    let mut room = Planes::zeros(1, Product { unit, from: half, to: half }.room_len());
    while len >= BLOCKED_GCD_LEN {
        for i in planes_of(&basis.last) {
            let (u_top, v_top) = short.plane_mut(i).split_at_mut(Block::WINDOW);
            let tops = &pair.plane(i)[len - Block::WINDOW..];
            u_top.copy_from_slice(&tops[..Block::WINDOW]);
            v_top.copy_from_slice(&tops[half..][..Block::WINDOW]);
        }
        basis.decode.apply(&mut short, 2 * Block::WINDOW, &mut operands);
        elements.clear();
        basis.add_to(&short, 0, &mut elements);

        let [u_block, v_block] = block.start(&elements);
        if field.euclid_steps(u_block, v_block, Extent::Block) < Block::STEPS {
            break;
        }
        block.write_matrix(&mut elements);
        basis.write(&mut short, 0, &elements);
        basis.encode_scalars.apply(&mut short, ENTRIES, &mut operands);
        multipliers.fill(&short);

        len -= Block::STEPS;
        let product = Product { unit, from: half, to: len.next_multiple_of(B::BYTES) };
        unit.call(
            #[inline(always)]
            || convolve(unit, product, &mut pair, (&multipliers, 0), &mut room.bytes),
        );
        half = product.to;
        basis.fold.apply(&mut pair, 2 * half, &mut operands);
        basis.extend.apply(&mut pair, 2 * half, &mut operands);
    }

    basis.decode.apply(&mut pair, 2 * half, &mut operands);
    *u = field.row(len);
    *v = field.row(len - 1);
    basis.add_to(&pair, 0, u);
    basis.add_to(&pair, half, v);
}

/// The product of a block's matrix with (u, v), in one plane. That holds u and then v.
#[derive(Clone, Copy)]
struct Product<B> {
    unit: B,
    /// The bytes of each of u and v before the block.
    from: usize,
    /// The bytes of each after the block. Higher coefficients cancel, and are not computed.
    to: usize,
}

impl<B: ByteUnit> Product<B> {
    /// An entry of the matrix is two parts of this many terms. They share their loads, and the upper
    /// part's sum is moved by a shuffle.
    const PART: usize = Block::COFACTORS / 4;

    /// Writes `TILE` vectors of each result from byte `at` on. `carries` holds the latest vector of
    /// each upper part's sum.
    #[inline(always)]
    fn write_tile<const TILE: usize>(
        self,
        sums: &mut [u8],
        sources: &[u8],
        at: usize,
        maps: &[B::Map],
        carries: &mut [B::Words; 2],
    ) {
        let unit = self.unit;
        let len = (1 + TILE) * B::BYTES;
        let u = &sources[at..][..len];
        let v = &sources[B::BYTES + self.to + at..][..len];
        // The two parts of u, then the two of v.
        let mut parts = [[unit.zero(); TILE]; 4];
        for power in 0..Self::PART {
            for k in 0..TILE {
                let start = (1 + k) * B::BYTES - power;
                let u = unit.operand(unit.load_bytes(&u[start..]));
                let v = unit.operand(unit.load_bytes(&v[start..]));
                for (part, sums) in parts.iter_mut().enumerate() {
                    let [a, b] = &maps.as_chunks().0[part * Self::PART + power];
                    sums[k] = sums[k].xor3(unit.apply(a, &u), unit.apply(b, &v));
                }
            }
        }
        for (row, [lower, upper]) in parts.as_chunks().0.iter().enumerate() {
            let sums = &mut sums[row * self.to + at..][..TILE * B::BYTES];
            for k in 0..TILE {
                let moved = unit.funnel_bytes(upper[k], carries[row], Self::PART);
                (lower[k] ^ moved).store_bytes(&mut sums[k * B::BYTES..]);
                carries[row] = upper[k];
            }
        }
    }
}

impl<B: ByteUnit> Convolution<B> for Product<B> {
    #[inline(always)]
    fn len(self) -> usize {
        2 * self.to
    }

    /// The sources are u and v, each after a vector of zeros.
    #[inline(always)]
    fn sources_len(self) -> usize {
        2 * (B::BYTES + self.to)
    }

    #[inline(always)]
    fn arrange(self, sources: &mut [u8], plane: &[u8]) {
        for column in 0..2 {
            let (zeros, source) = sources[column * (B::BYTES + self.to)..].split_at_mut(B::BYTES);
            self.unit.zero().store_bytes(zeros);
            source[..self.to].copy_from_slice(&plane[column * self.from..][..self.to]);
        }
    }

    #[inline(always)]
    fn sum(self, sums: &mut [u8], sources: &[u8], maps: &[B::Map]) {
        let maps = &maps[..ENTRIES];
        let mut carries = [self.unit.zero(); 2];
        let mut at = 0;
        while at + 2 * B::BYTES <= self.to {
            self.write_tile::<2>(sums, sources, at, maps, &mut carries);
            at += 2 * B::BYTES;
        }
        if at < self.to {
            self.write_tile::<1>(sums, sources, at, maps, &mut carries);
        }
    }
}

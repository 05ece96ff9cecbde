//! The public key: the coefficients l₀ … l_{N−1}, then q₁₀, q₂₀, q₂₁, q₃₀, …, then c, each of m/8
//! bytes, and the length of the salt.

use alloc::vec::Vec;
use core::hint::black_box;
use core::iter::once;

use quadrica_algebra::gf2::{BitMatrix, BitVector, SystemByColumns};
use quadrica_algebra::small::tensor;
use zeroize::Zeroizing;

use super::keys::SecretMaps;
use super::params::{Params, SALT_LEN, below};
use crate::base::parts::split;
use crate::base::threads::Threads;
use crate::base::{Message, Result};
use crate::family::{Context, KeyView, Signed, Verifier};
use crate::schemes::hfe::chain::{Chain, Chained, Shape};
use crate::schemes::hfe::expand_rows;

/// Expands P(z) = F(z·T + c_T)·S + c_S into `public_key`.
pub(super) fn write(
    key: &SecretMaps,
    [t, s]: [BitMatrix; 2],
    public_key: &mut [u8],
    threads: &Threads,
) -> Result<()> {
    let p = &key.params;
    let variables = p.variables();
    let width = p.m() / 8;
    let (linear, rest) = public_key.split_at_mut(variables * width);
    let (mut quadratic, rest) = rest.split_at_mut(below(variables) * width);
    let (constant, salt_len) = rest.split_at_mut(width);
    salt_len[0] = SALT_LEN as u8;

    // With the variables reversed, a row of the triangle is a column of the key's. One more
    // variable, which is always one, carries c_T.
    let rows = (0..variables).rev().filter_map(|i| t.row(i)).chain([key.t.offset.clone()]);
    let pitch = variables.div_ceil(8);
    let backend = key.monic.field().backend();
    let mut embedded = Zeroizing::new(vec![0; (variables + 1) * pitch]);
    for (row, to) in rows.zip(embedded.chunks_mut(pitch)) {
        key.embed.apply(&row.slice(0, p.n))?.concat(&row.slice(p.n, p.v)).write_bytes(to);
    }
    let input =
        BitMatrix::from_rows(variables + 1, variables, backend, |i| &embedded[i * pitch..])?;
    let output = key.embed_scaled.inverse()?.mul(&s)?;

    let mut columns = Vec::new();
    for (i, linear) in linear.chunks_mut(width).enumerate() {
        columns.push((quadratic.split_off_mut(..i * width).unwrap_or_default(), linear));
    }
    columns.reverse();
    columns.push((&mut [], &mut *constant));
    expand_rows(
        &key.monic.expansion(&input, &output, p.m())?,
        &mut columns,
        threads,
        |row, (column, linear)| {
            // The square, the column's products, and the product with the last variable if it is another.
            let mut bytes = Zeroizing::new(vec![0; column.len() + 2 * width]);
            row.write_packed(width, &mut bytes);
            let [square, products, with_one] = split(&bytes, [width, column.len(), width]);
            column
                .chunks_mut(width)
                .zip(products.rchunks(width))
                .for_each(|(to, q)| to.copy_from_slice(q));
            linear.copy_from_slice(square);
            tensor::add(linear, with_one);
        },
    )?;
    // F has no constant term.
    let mut sum = BitVector::from_bytes(constant, p.m());
    sum ^= &key.s.offset;
    sum.write_bytes(constant);
    Ok(())
}

/// The coefficients in the order of a [`PackedSystem`](quadrica_algebra::gf2::PackedSystem).
fn by_rows(p: &Params, public_key: &[u8]) -> Vec<u8> {
    let variables = p.variables();
    let width = p.m() / 8;
    let row = |a: usize| once(a).chain((a + 1..variables).map(move |b| variables + below(b) + a));
    let mut bytes = Vec::with_capacity(public_key.len());
    for index in once(variables + below(variables)).chain((0..variables).flat_map(row)) {
        bytes.extend_from_slice(&public_key[index * width..][..width]);
    }
    bytes
}

impl Verifier for Params {
    /// The coefficients by rows.
    type Prepared = Vec<u8>;

    fn prepare(&self, public_key: &[u8], _: &Context) -> Result<Option<Vec<u8>>> {
        Ok(Some(by_rows(self, public_key)))
    }

    fn verify(
        &self,
        key: KeyView<'_, Vec<u8>>,
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        if let Some(rows) = key.prepared {
            return self.verify_by_rows(rows, message, signature, context.backend);
        }
        fetch(key.bytes);
        let coefficients = &key.bytes[..key.bytes.len() - 1];
        let system =
            SystemByColumns::new(coefficients, self.variables(), self.m() / 8, context.backend)?;
        let (chain, targets) = self.open(message, signature)?;
        chain.verify(&targets, |z| Ok(system.evaluate_vartime(z)?))
    }

    fn verify_together(
        &self,
        key: KeyView<'_, Vec<u8>>,
        signed: &[Signed<'_>],
        context: &Context,
    ) -> Option<Result<Vec<bool>>> {
        key.prepared.map(|rows| self.verify_chains(rows, signed, context.backend))
    }
}

/// Readies a key that may have left the caches. The rounds read nearly all of it, but in short runs
/// that wait for one miss after another, where these plain passes let the misses overlap.
fn fetch(public_key: &[u8]) {
    const LINE: usize = 64;
    const PAGE: usize = 4096;
    /// Past this size, most of a key would leave the second-level cache again before it is used.
    const MOST_TO_STREAM: usize = 1536 << 10;
    let touch = |step| black_box(public_key.iter().step_by(step).fold(0, |any, byte| any | byte));
    touch(PAGE + LINE);
    if public_key.len() <= MOST_TO_STREAM {
        touch(LINE);
    }
}

impl Chained for Params {
    fn shape(&self) -> Shape {
        self.chain()
    }

    fn open(&self, message: Message<'_>, signature: &[u8]) -> Result<(Chain, Vec<BitVector>)> {
        let (chain, salt) = signature.split_at(signature.len() - SALT_LEN);
        Ok((
            Chain::read(self.chain(), chain)?,
            self.targets(&self.hash.of_message(message)?, salt).collect(),
        ))
    }
}

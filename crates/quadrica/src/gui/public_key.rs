//! The public key: the coefficients l₀ … l_{N−1}, then q₁₀, q₂₀, q₂₁, q₃₀, …, then c, each of m/8
//! bytes, and the length of the salt.

use quadrica_algebra::gf2::{BitMatrix, BitVector, SystemByColumns};
use zeroize::Zeroizing;

use super::keys::Trapdoor;
use super::params::{Params, SALT_LEN, below};
use crate::chain::Chain;
use crate::{Backend, Message, Result};

/// Expands P(z) = F(z·T + c_T)·S + c_S into `public_key`.
pub(super) fn write(key: &Trapdoor, [t, s]: [BitMatrix; 2], public_key: &mut [u8]) -> Result<()> {
    let p = &key.params;
    let (variables, width) = (p.variables(), p.m() / 8);
    let (linear, rest) = public_key.split_at_mut(variables * width);
    let (quadratic, rest) = rest.split_at_mut(below(variables) * width);
    let (constant, salt_len) = rest.split_at_mut(width);
    salt_len[0] = SALT_LEN as u8;

    // With the variables reversed, a row of the triangle is a column of the key's. One more
    // variable, which is always one, carries c_T.
    let rows = (0..variables).rev().filter_map(|i| t.row(i)).chain([key.t.offset.clone()]);
    let (pitch, backend) = (variables.div_ceil(8), key.monic.field().backend());
    let mut embedded = Zeroizing::new(vec![0; (variables + 1) * pitch]);
    for (row, to) in rows.zip(embedded.chunks_mut(pitch)) {
        key.embed.apply(&row.slice(0, p.n))?.concat(&row.slice(p.n, p.v)).write_bytes(to);
    }
    let input =
        BitMatrix::from_rows(variables + 1, variables, backend, |i| &embedded[i * pitch..])?;
    let output = key.embed_scaled.inverse()?.mul(&s)?;

    let mut row = Zeroizing::new(vec![0; (variables + 1) * width]);
    // F has no constant term.
    key.monic.expand(&input, &output, p.m(), |a, coefficients| {
        coefficients.write_packed(width, &mut row);
        let mut sum = BitVector::from_bytes(&row, p.m());
        let Some(i) = (variables - 1).checked_sub(a) else {
            sum ^= &key.s.offset;
            return sum.write_bytes(constant);
        };
        let (products, with_one) = row[width..].split_at(i * width);
        let column = quadratic[below(i) * width..].chunks_exact_mut(width);
        column.zip(products.rchunks_exact(width)).for_each(|(to, q)| to.copy_from_slice(q));
        sum ^= &BitVector::from_bytes(with_one, p.m());
        sum.write_bytes(&mut linear[i * width..][..width]);
    })?;
    Ok(())
}

pub(super) fn verify(
    p: &Params,
    public_key: &[u8],
    message: Message<'_>,
    signature: &[u8],
    backend: Backend,
) -> Result<()> {
    let (chain, salt) = signature.split_at(signature.len() - SALT_LEN);
    let coefficients = &public_key[..public_key.len() - 1];
    let system = SystemByColumns::new(coefficients, p.variables(), p.m() / 8, backend)?;
    let targets = p.targets(&p.hash.of_message(message)?, salt);
    Chain::read(p.chain(), chain)?.verify(&targets, |z| Ok(system.evaluate_vartime(z)?))
}

//! The trapdoor function P(x) = C(x·L1)·L2, where C(y) = (y¹⁷ ‖ q(y)) + ρ(y·Z).

use alloc::vec::Vec;

use quadrica_algebra::small::tensor::{Scratch, Tensor};
use quadrica_algebra::small::{Matrix, Monomial, QuadraticSystem, SmallField, Vector};
use quadrica_algebra::{Element, Field};
use quadrica_simd::{Backend, declassify, mask};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

use super::{BLOCK_LEN, IMAGE_LEN, M, N, NAME, R};
use crate::base::Result;
use crate::family::part::{Part, Parts, composition, linear, named};

/// GF(2⁸⁴) is modulo X⁸⁴ + X^TAP + 1.
const TAP: usize = 5;

/// Everything that a seed stands for.
pub(crate) struct Trapdoor {
    field: Field,
    l1_inverse: Matrix,
    l2_inverse: Matrix,
    z: Matrix,
    rho: QuadraticSystem,
    q: QuadraticSystem,
}

/// The one block that might map to an image with one perturbation.
pub(crate) struct Candidate {
    pub(crate) block: Zeroizing<[u8; BLOCK_LEN]>,
    /// All ones if it does, else zero.
    pub(crate) is_preimage: Zeroizing<u8>,
}

/// The stream of a seed, read as vectors of bits.
struct Stream(Shake256Reader, SmallField);

impl Stream {
    fn vector(&mut self, bytes: &mut [u8], bits: usize) {
        self.0.read(bytes);
        bytes[bytes.len() - 1] &= u8::MAX >> (8 * bytes.len() - bits);
    }

    /// What `accept` makes of the first matrix that it does not drop.
    fn matrix<T>(&mut self, rows: usize, columns: usize, accept: fn(Matrix) -> Option<T>) -> T {
        let width = columns.div_ceil(8);
        let mut bytes = Scratch::zeros(rows * width);
        loop {
            bytes.chunks_mut(width).for_each(|row| self.vector(row, columns));
            if let Some(result) = accept(Tensor::column(self.1, width, &bytes).to_matrix(columns)) {
                return result;
            }
        }
    }

    fn system(&mut self, variables: usize, equations: usize) -> Result<QuadraticSystem> {
        let field = self.1;
        let draw = |_, entry: &mut [u8]| self.vector(entry, equations);
        Ok(QuadraticSystem::from_packed_fn(field, variables, equations, draw)?)
    }
}

impl Trapdoor {
    pub(crate) fn new(seed: &[u8], backend: Backend) -> Result<Self> {
        let shake = Shake256::default().chain(NAME).chain("/key").chain(seed);
        let mut stream = Stream(shake.finalize_xof(), SmallField::gf2(backend));
        Ok(Self {
            field: Field::with_backend(&[N, TAP, 0], backend)?,
            l1_inverse: stream.matrix(N, N, |l1| l1.inverse().ok()),
            l2_inverse: stream.matrix(M, M, |l2| l2.inverse().ok()),
            // A matrix that is dropped says nothing about the next.
            z: stream.matrix(N, R, |z| declassify(z.rank() == R).then_some(z)),
            rho: stream.system(R, M)?,
            q: stream.system(N, M - N)?,
        })
    }

    /// P.
    pub(crate) fn public_system(&self) -> Result<QuadraticSystem> {
        let (l1, input_offset) = linear(self.l1_inverse.inverse()?)?;
        let (l2, output_offset) = linear(self.l2_inverse.inverse()?)?;
        Ok(self
            .central()?
            .compose_input(&l1, &input_offset)?
            .compose_output(&l2, &output_offset)?)
    }

    pub(crate) fn parts(&self) -> Result<Parts> {
        let input = linear(self.l1_inverse.inverse()?)?;
        let mut parts = composition(input, self.central()?, linear(self.l2_inverse.inverse()?)?);
        parts.extend(named([
            ("Z", Part::Matrix(self.z.clone())),
            ("rho", Part::System(self.rho.clone())),
            ("q", Part::System(self.q.clone())),
        ]));
        Ok(parts)
    }

    /// C.
    fn central(&self) -> Result<QuadraticSystem> {
        let gf2 = self.q.field();
        let powers = powers_of_x(17 * N);
        let q = Zeroizing::new(self.q.to_packed());
        let mut added = q.as_chunks().0.iter().map(|&entry| u16::from_le_bytes(entry));
        // y¹⁷ = y¹⁶·y = Σ yᵢ·yⱼ·X^(16i + j).
        let unperturbed = QuadraticSystem::from_packed_fn(gf2, N, M, |monomial, entry| {
            let low = match monomial {
                Monomial::Constant => 0,
                Monomial::Linear(i) => powers[17 * i],
                Monomial::Quadratic(i, j) => powers[16 * i + j] ^ powers[16 * j + i],
            };
            let high = u128::from(added.next().unwrap_or_default());
            entry.copy_from_slice(&(low | high << N).to_le_bytes()[..IMAGE_LEN]);
        })?;
        Ok(unperturbed.add(&self.rho.compose_input(&self.z, &Vector::new(gf2, &[0; R])?)?)?)
    }

    /// A candidate for each z in turn. Every preimage of `image` is one of them.
    pub(crate) fn candidates(&self, image: &Vector) -> Result<Vec<Candidate>> {
        let gf2 = self.q.field();
        let bits_of_z: Vec<u8> =
            (0..1 << R).flat_map(|z| (0..R).map(move |i| z >> i & 1)).collect();
        let perturbations = self.rho.evaluate_many(&Matrix::new(gf2, 1 << R, R, &bits_of_z)?)?;
        let u = self.l2_inverse.apply(image)?;
        let row = |matrix: &Matrix, z| Vector::new(gf2, matrix.row(z).unwrap_or_default());

        let mut w = Vec::new();
        let mut roots = Scratch::zeros(BLOCK_LEN << R);
        let mut packed = Zeroizing::new([0; IMAGE_LEN]);
        for (z, root) in roots.chunks_mut(BLOCK_LEN).enumerate() {
            w.push(u.add(&row(&perturbations, z)?)?);
            w[z].pack_into(&mut *packed)?;
            let low = Zeroizing::new(self.field.element_truncated(&*packed));
            self.field.bits(&*self.root(&low)?)?.write_bytes(root);
        }
        let y = Tensor::column(gf2, BLOCK_LEN, &roots).to_matrix(N);
        let x = y.mul(&self.l1_inverse)?;
        let added = self.q.evaluate_many(&y)?;
        let seen = y.mul(&self.z)?;

        let mut candidates = Vec::with_capacity(1 << R);
        for (z, bits) in bits_of_z.chunks(R).enumerate() {
            let found = [seen.row(z), added.row(z)].into_iter().flatten().flatten();
            let expected = bits.iter().chain(&w[z][N..]);
            let differs = found.zip(expected).fold(0, |any, (a, b)| any | (a ^ b));
            let mut block = Zeroizing::new([0; BLOCK_LEN]);
            row(&x, z)?.pack_into(&mut *block)?;
            candidates.push(Candidate { block, is_preimage: (!mask(differs.into()) as u8).into() });
        }
        Ok(candidates)
    }

    /// The 17th root: the power with the exponent 0x878787878787878787878, which is 8 times a
    /// one followed by ten bytes of 15.
    fn root(&self, w: &Element) -> Result<Zeroizing<Element>> {
        let raise = |a: &Element, squarings: usize, factor: &Element| -> Result<_> {
            let power = Zeroizing::new(self.field.square_times(a, squarings)?);
            Ok(Zeroizing::new(self.field.mul(&power, factor)?))
        };
        let cube = raise(w, 1, w)?;
        let fifteenth = raise(&cube, 2, &cube)?;
        let mut power = Zeroizing::new(*w);
        for _ in 0..10 {
            power = raise(&power, 8, &fifteenth)?;
        }
        raise(&power, 3, &self.field.one())
    }
}

/// The first `count` powers of X in GF(2⁸⁴).
fn powers_of_x(count: usize) -> Vec<u128> {
    let times_x = |a: &u128| Some((a << 1) ^ ((a >> (N - 1)) * (1 << N | 1 << TAP | 1)));
    core::iter::successors(Some(1), times_x).take(count).collect()
}

//! Signing: fix the vinegar V, solve L(X) = y + Map(P11, V), and release (V + T·X, X) (section 4).

use quadrica_algebra::small::tensor::{
    self, LinearSystem, Vectors, Workspace, carve, padded, transpose_nibbles,
};
use quadrica_simd::declassify;
use shake::{ExtendableOutput, Shake256, Update};

use super::constants::places;
use super::forms::Setting;
use super::matrices::Matrices;
use super::params::{MAX_OIL, MAX_R, SECRET_KEY_PARTS, paired, transposable};
use super::terms::{Blocks, Half};
use super::verify::{digest, write_target};
use crate::base::error::malformed_key;
use crate::base::parts::{split, split_mut};
use crate::base::random::Random;
use crate::base::{Message, Result};

impl Setting<'_> {
    /// `matrices` are those of the key's public seed.
    pub(super) fn sign(
        self,
        signature: &mut [u8],
        secret_key: &[u8],
        matrices: Matrices<'_>,
        message: Message<'_>,
        random: &mut dyn Random,
    ) -> Result<()> {
        let [_, secret_seed, key_hash] = split(secret_key, SECRET_KEY_PARTS);
        let [u, salt] = split_mut(signature, self.p.signature_parts());
        random.fill(salt)?;
        // Step 1.
        let digest = digest(message)?;
        let y = &mut [0; MAX_OIL * MAX_R / 2][..self.p.e() / 2];
        write_target(y, key_hash, &digest, salt);
        // Step 2.1.
        self.invert(u, secret_seed, matrices, y, &mut |attempt, vinegar| {
            let shake = Shake256::default().chain(secret_seed).chain(digest).chain(&*salt);
            shake.chain([attempt]).finalize_xof_into(vinegar);
            Ok(())
        })
    }

    /// Writes a packed `u` with Map(P, U) = `y`. `draw` gives the vinegar of each attempt.
    pub(super) fn invert(
        self,
        u: &mut [u8],
        secret_seed: &[u8],
        matrices: Matrices<'_>,
        y: &[u8],
        draw: &mut dyn FnMut(u8, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        let Self { p, backend, .. } = self;
        let field = self.field();
        // The columns of W come first among the vectors, and the oil space's basis after them.
        let first_oil = paired(p.d * p.r);
        let count = first_oil + paired(p.oil());
        let ([first, second], forms_words) = self.forms_room(count);
        let (either, terms_words) = self.terms_room(true);
        let either = either.max(LinearSystem::room(field, p.e(), self.unknowns()));
        let either = either.max(self.release_room().into_iter().map(padded).sum());
        let shapes = [Blocks::of_w(p), Blocks::of_f21(p), Blocks::of_f12(p)];
        let block_lens = shapes.map(|shape| shape.len(p));
        let lens = [
            count * p.vector_pitch() + padded(1),
            p.side() * p.r,
            block_lens.into_iter().map(padded).sum(),
            self.equations_len(),
            p.e(),
            p.e() / 2,
            self.unknowns(),
            first.max(either),
            second.max(either),
        ];
        let mut workspace = Workspace::new(lens, forms_words.max(terms_words));
        let ([vectors, elements, blocks, equations, value, right_side, x, first, second], words) =
            workspace.parts();
        let [of_w, of_f21, of_f12] = carve(blocks, block_lens);
        let oil_start = first_oil * p.vector_pitch();
        self.write_oil(&mut vectors[oil_start..], secret_seed, [first, second]);

        for attempt in 1..u8::MAX {
            let v = &mut elements[..p.vinegar() * p.r];
            draw(attempt, &mut first[..v.len() / 2])?;
            tensor::unpack_into(field, v, first);
            self.write_w(vectors, v, first);
            let (forms, room) = self.forms(matrices, vectors, count, [first, second], words);
            self.gather_w(of_w, forms, room);
            shapes[1].gather(self, of_f21, forms, || (0..p.d).map(|b| [first_oil, b * p.r]), room);
            shapes[2].gather(self, of_f12, forms, || (0..p.d).map(|a| [a * p.r, first_oil]), room);

            // Step 2.2.
            equations.fill(0);
            self.add_half(equations, Half::Left, of_f21, [first, second], words);
            self.add_half(equations, Half::Right, of_f12, [first, second], words);
            // Step 2.4.
            tensor::unpack_into(field, value, y);
            self.add_map(value, of_w, [first, second], words);
            tensor::pack_into(field, right_side, value);
            let pitch = transposable(self.unknowns());
            let [columns, _] = transpose_nibbles([equations, first], p.e(), pitch, backend);
            let system =
                LinearSystem { field, equations: p.e(), columns, pitch: p.e() / 2, right_side };
            // Step 2.3. The specification treats the number of attempts as public.
            if declassify(system.solve(x, second) == p.e()) {
                self.add_oil(elements, x, &vectors[oil_start..], first, words);
                tensor::pack_into(field, u, elements);
                return Ok(());
            }
        }
        Err(malformed_key("it gives only singular systems"))
    }

    fn release_room(self) -> [usize; 2] {
        let p = self.p;
        [paired(p.r) * Vectors::pitch(p.oil()), paired(p.r) * padded(p.side())]
    }

    /// Adds (T·X, X) to `u`, which has one element to a byte.
    fn add_oil(self, u: &mut [u8], x: &[u8], oil: &[u8], room: &mut [u8], words: &mut [u64]) {
        let p = self.p;
        let [columns, products] = carve(room, self.release_room());
        let pitch = Vectors::pitch(p.oil());
        columns.fill(0);
        for c in 0..p.r {
            columns[c * pitch..][..p.oil()].copy_from_slice(&x[c * paired(p.oil())..][..p.oil()]);
        }
        Vectors::new(self.field(), columns, [paired(p.r), p.oil(), pitch], words).multiply_rows(
            products,
            padded(p.side()),
            oil,
            [p.oil(), p.side(), p.vector_pitch()],
        );
        for (element, (row, c)) in u.iter_mut().zip(places(p.side(), p.r)) {
            *element ^= products[c * padded(p.side()) + row];
        }
    }
}

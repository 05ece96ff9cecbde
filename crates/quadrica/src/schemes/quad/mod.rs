//! The state of [QUAD](crate::quad), and its clock.

pub(crate) mod sets;

use quadrica_algebra::small::{QuadraticSystem, SmallField};
use quadrica_simd::Backend;
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use zeroize::Zeroizing;

use crate::base::{Attack, Error, Result, Security};

/// The bytes of the state, and of a clock's output.
pub(crate) const BLOCK_LEN: usize = 20;
pub(crate) const KEY_LENS: [usize; 2] = [BLOCK_LEN / 2, BLOCK_LEN];
pub(crate) const IV_LEN: usize = 10;

/// The designers' limit of 2⁴⁰ bits.
pub(crate) const MAX_LEN: u64 = 1 << 37;

pub(crate) struct Set {
    pub(crate) name: &'static str,
    field: fn(Backend) -> SmallField,
    pub(crate) security: Security,
    /// Those whose cost is not published.
    pub(crate) attacks: &'static [Attack],
}

/// S, S0 and S1.
pub(crate) type Systems = [QuadraticSystem; 3];

impl Set {
    /// The field and the shape of S.
    pub(crate) fn parameters(&self, backend: Backend) -> [(&'static str, usize); 3] {
        let field = (self.field)(backend);
        let n = 8 * BLOCK_LEN / field.degree();
        [("q", field.order()), ("n", n), ("m", 2 * n)]
    }

    /// Each system is the start of SHAKE256("NAME/S"), and so on.
    pub(crate) fn systems(&self, backend: Backend) -> Systems {
        let field = (self.field)(backend);
        let n = 8 * BLOCK_LEN / field.degree();
        [("/S", 2 * n), ("/S0", n), ("/S1", n)].map(|(label, m)| {
            let mut stream = Shake256::default().chain(self.name).chain(label).finalize_xof();
            QuadraticSystem::from_packed_fn(field, n, m, |_, entry| stream.read(entry))
                .expect("the sizes are small, and leave no padding")
        })
    }
}

/// The state, and after it the output of the last clock.
pub(crate) struct State {
    bytes: Zeroizing<[u8; 2 * BLOCK_LEN]>,
    vartime: bool,
}

impl State {
    pub(crate) fn new([s, s0, s1]: &Systems, key: &[u8], iv: &[u8], vartime: bool) -> Result<Self> {
        if !KEY_LENS.contains(&key.len()) {
            let [short, long] = KEY_LENS;
            let reason = format!("a QUAD key has {short} or {long} bytes, not {}", key.len());
            return Err(Error::MalformedKey { reason });
        }
        if iv.len() != IV_LEN {
            return Err(Error::IvLength { expected: IV_LEN, found: iv.len() });
        }
        let mut state = Self { bytes: Zeroizing::new([0; 2 * BLOCK_LEN]), vartime };
        state.bytes[..BLOCK_LEN].chunks_mut(key.len()).for_each(|part| part.copy_from_slice(key));
        for i in 0..8 * IV_LEN {
            state.iterate(if iv[i / 8] >> (i % 8) & 1 == 0 { s0 } else { s1 }, |_| false);
        }
        let mut blank_clocks = 1..8 * IV_LEN;
        state.iterate(s, |_| blank_clocks.next().is_some());
        Ok(state)
    }

    /// Clocks, and shows the output to `again`, until that returns false.
    pub(crate) fn clock(&mut self, [s, ..]: &Systems, mut again: impl FnMut(&[u8]) -> bool) {
        self.iterate(s, |values| again(&values[BLOCK_LEN..]));
    }

    /// The output of the last clock.
    pub(crate) fn output(&self) -> &[u8] {
        &self.bytes[BLOCK_LEN..]
    }

    fn iterate(&mut self, system: &QuadraticSystem, again: impl FnMut(&[u8]) -> bool) {
        let values = &mut self.bytes[..system.field().packed_len(system.equations())];
        let result = if self.vartime {
            system.iterate_packed_vartime(values, again)
        } else {
            system.iterate_packed(values, again)
        };
        result.expect("the values start with a point");
    }
}

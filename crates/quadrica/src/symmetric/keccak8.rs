//! Keccak-f\[1600\] of FIPS 202 on eight states, one in each lane of a 512-bit vector. It takes
//! about as long as on one state.

use quadrica_simd::{ByteUnit, Words};

/// The number of states.
pub(crate) const WAYS: usize = 8;

/// The constants of ι, from their shift register (Algorithm 5).
const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let mut register = 1_u8;
    let mut step = 0;
    while step < 24 * 7 {
        constants[step / 7] |= ((register & 1) as u64) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// Word x + 5y of every state is in vector x + 5y.
pub(super) struct States<B: ByteUnit> {
    unit: B,
    words: [B::Words; 25],
}

impl<B: ByteUnit> States<B> {
    #[inline(always)]
    pub(super) fn zeros(unit: B) -> Self {
        Self { unit, words: [unit.zero(); 25] }
    }

    /// The states that [`store`](Self::store) wrote.
    #[inline(always)]
    pub(super) fn load(unit: B, rows: &[[u64; WAYS]; 25]) -> Self {
        let mut states = Self::zeros(unit);
        for i in 0..25 {
            states.words[i] = unit.load(&rows[i]);
        }
        states
    }

    /// Writes word i of every state to row i.
    #[inline(always)]
    pub(super) fn store(&self, rows: &mut [[u64; WAYS]; 25]) {
        for i in 0..25 {
            self.words[i].store(&mut rows[i]);
        }
    }

    /// The states that have absorbed and padded inputs of `N` words, less than a block.
    #[inline(always)]
    pub(super) fn after_words<const N: usize>(
        unit: B,
        input: [B::Words; N],
        rate: usize,
        suffix: u64,
    ) -> Self {
        let mut states = Self::zeros(unit);
        states.words[..N].copy_from_slice(&input);
        states.words[N] = unit.splat(suffix);
        let last = rate / 8 - 1;
        states.words[last] = states.words[last] ^ unit.splat(1 << 63);
        states
    }

    /// Adds the first `len` words of each block to its state.
    #[inline(always)]
    pub(super) fn absorb(&mut self, blocks: [&[u8]; WAYS], len: usize) {
        for start in tiles(len) {
            let mut tile = [self.unit.zero(); WAYS];
            for way in 0..WAYS {
                tile[way] = self.unit.load_bytes(&blocks[way][8 * start.min(len - WAYS)..]);
            }
            // The last tile is moved back to end with the block, and its first words are done.
            let done = (start + WAYS).saturating_sub(len);
            let words = &mut self.words[start - done..][..WAYS];
            let tile = transpose(self.unit, tile);
            for i in 0..WAYS {
                if i >= done {
                    words[i] = words[i] ^ tile[i];
                }
            }
        }
    }

    /// Writes the first `len` words of each state to its block.
    #[inline(always)]
    pub(super) fn squeeze(&self, blocks: &mut [impl AsMut<[u8]>; WAYS], len: usize) {
        for start in tiles(len).map(|start| start.min(len - WAYS)) {
            let tile = *self.words[start..].first_chunk().expect("a block is within the state");
            let tile = transpose(self.unit, tile);
            for way in 0..WAYS {
                tile[way].store_bytes(&mut blocks[way].as_mut()[8 * start..]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn permute(&mut self) {
        let unit = self.unit;
        unit.call(
            #[inline(always)]
            || {
                let mut a = self.words;
                for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
                    a = round(unit, &round(unit, &a, first), second);
                }
                self.words = a;
            },
        );
    }

    #[inline(always)]
    pub(super) fn wipe(&mut self) {
        self.words = [self.unit.zero(); 25];
        zeroize::optimization_barrier(&self.words);
    }
}

#[inline(always)]
fn tiles(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(WAYS)).map(|tile| tile * WAYS)
}

/// Swaps lane j of vector i with lane i of vector j, by three perfect shuffles.
#[inline(always)]
fn transpose<B: ByteUnit>(unit: B, mut tile: [B::Words; WAYS]) -> [B::Words; WAYS] {
    for _ in 0..3 {
        let before = tile;
        for i in 0..WAYS / 2 {
            [tile[i], tile[i + WAYS / 2]] = unit.unzip_lanes(before[2 * i], before[2 * i + 1]);
        }
    }
    tile
}

#[inline(always)]
fn rotate<W: Words>(word: W, bits: u32) -> W {
    if bits == 0 { word } else { word.shift_up(bits) ^ word.shift_down(64 - bits) }
}

#[inline(always)]
fn round<B: ByteUnit>(unit: B, a: &[B::Words; 25], constant: u64) -> [B::Words; 25] {
    /// For each word after π, the word that it was and its rotation by ρ.
    #[rustfmt::skip]
    const SOURCES: [[(usize, u32); 5]; 5] = [
        [(0, 0), (6, 44), (12, 43), (18, 21), (24, 14)],
        [(3, 28), (9, 20), (10, 3), (16, 45), (22, 61)],
        [(1, 1), (7, 6), (13, 25), (19, 8), (20, 18)],
        [(4, 27), (5, 36), (11, 10), (17, 15), (23, 56)],
        [(2, 62), (8, 55), (14, 39), (15, 41), (21, 2)],
    ];
    /// An array of five, with constant indices.
    macro_rules! five {
        ($x:ident => $value:expr) => { five!($x => $value; 0 1 2 3 4) };
        ($x:ident => $value:expr; $($index:literal)+) => { [$({ let $x: usize = $index; $value }),+] };
    }
    let c = five!(x => a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20]);
    let turned = five!(x => rotate(c[(x + 1) % 5], 1));
    let ones = unit.splat(u64::MAX);
    let planes = five!(y => {
        let b = five!(x => {
            let (from, bits) = SOURCES[y][x];
            rotate(a[from] ^ c[(from + 4) % 5] ^ turned[from % 5], bits)
        });
        five!(x => b[x] ^ ((b[(x + 1) % 5] ^ ones) & b[(x + 2) % 5]))
    });
    let mut next = *planes.as_flattened().first_chunk().expect("five planes of five");
    next[0] = next[0] ^ unit.splat(constant);
    next
}

//! The vector interface. Every operation takes the same time whatever its operands hold.

use core::ops::{BitAnd, BitXor};

use crate::DotUnit;

/// The most 64-bit lanes that any unit has. Rows padded to a multiple of it suit every unit.
pub const MAX_LANES: usize = 8;

/// A vector of 64-bit lanes.
pub trait Words: Copy + Send + Sync + BitXor<Output = Self> + BitAnd<Output = Self> {
    /// Writes the lanes to the start of `to`, which must have room for them.
    fn store(self, to: &mut [u64]);

    /// Writes the lanes as little-endian bytes to the start of `to`, which must have room for them.
    fn store_bytes(self, to: &mut [u8]);

    /// Shifts each lane up by `bits`, which is public and below 64.
    fn shift_up(self, bits: u32) -> Self;

    /// Shifts each lane down by `bits`, which is public and below 64.
    fn shift_down(self, bits: u32) -> Self;

    /// Fills each lane with copies of its top bit.
    fn spread_top_bit(self) -> Self;

    /// `self ^ a ^ b`. Where that is one instruction, a running sum keeps its register and its order.
    #[inline(always)]
    fn xor3(self, a: Self, b: Self) -> Self {
        self ^ a ^ b
    }

    /// `self ^ (a & b)`, for the same purpose as [`xor3`](Self::xor3).
    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        self ^ (a & b)
    }
}

/// A set of instructions that this CPU is known to have.
pub trait Unit: Copy + Send + Sync + 'static {
    /// The number of lanes in a vector: a power of two up to [`MAX_LANES`].
    const LANES: usize;

    /// The number of bytes in a vector.
    const BYTES: usize = 8 * Self::LANES;

    /// The unit's vector.
    type Words: Words;

    /// Runs `kernel`, which should be an `#[inline(always)]` closure, with the instructions enabled.
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// As [`enter`](Self::enter), but never inlined, so that its callers share one copy of `kernel`.
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// `word` in every lane.
    fn splat(self, word: u64) -> Self::Words;

    /// The first `LANES` words of `from`, which need no alignment.
    fn load(self, from: &[u64]) -> Self::Words;

    /// The first `BYTES` bytes of `from`, as little-endian words.
    fn load_bytes(self, from: &[u8]) -> Self::Words;

    /// Zero in every lane.
    #[inline(always)]
    fn zero(self) -> Self::Words {
        self.splat(0)
    }
}

/// [Enters](Unit::enter) `unit`, and hands `job` to `kernel` from where it lies. A copy into the closure
/// would read it in wider pieces than it was just written in, and so wait for every earlier store.
#[inline(always)]
pub(crate) fn enter_with<J, R>(unit: impl Unit, job: J, kernel: impl FnOnce(J) -> R) -> R {
    if const { core::mem::needs_drop::<J>() } {
        return unit.enter(
            #[inline(always)]
            || kernel(job),
        );
    }
    let job = &job;
    unit.enter(
        #[inline(always)]
        // SAFETY: the closure runs once, and the original is neither used again nor dropped.
        move || kernel(unsafe { core::ptr::read(job) }),
    )
}

/// A unit that multiplies 64-bit binary polynomials, lane by lane.
pub trait Multiplier: Unit {
    /// Whether one instruction sums three vectors, so that it pays to add products two at a time.
    const THREE_WAY_XOR: bool = Self::LANES == 8;

    /// The same multiplier on one lane.
    type Single: Multiplier;

    /// Runs a small step of a kernel: in line on hardware, and through a call where the multiplier
    /// is software, which would otherwise take minutes to compile.
    #[inline(always)]
    fn step<R>(step: impl FnOnce() -> R) -> R {
        step()
    }

    /// The same multiplier on one lane.
    fn single(self) -> Self::Single;

    /// The 128-bit products, in a layout of the unit's own. Sums of them can be taken with XOR.
    fn multiply(self, a: Self::Words, b: Self::Words) -> [Self::Words; 2];

    /// The low and the high words of a sum of products.
    fn halves(self, products: [Self::Words; 2]) -> [Self::Words; 2];

    /// The high word of `high:low` shifted up by `bits`, which is below 64.
    fn funnel(self, high: Self::Words, low: Self::Words, bits: u32) -> Self::Words;

    /// The even and the odd lanes of `first` followed by `second`.
    fn unzip(self, first: Self::Words, second: Self::Words) -> [Self::Words; 2];
}

/// A linear map of bytes, in a form that some unit applies. The default sends every byte to zero.
pub trait Map: Copy + Default + Send + Sync {
    /// The maps that `words` hold, so that code can store them without naming the unit.
    fn all_in(words: &[u64]) -> &[Self];

    /// As [`all_in`](Self::all_in).
    fn all_in_mut(words: &mut [u64]) -> &mut [Self];
}

macro_rules! map {
    ($type:ty $(, $len:literal)*) => {
        impl Map for $type {
            #[inline(always)]
            fn all_in(words: &[u64]) -> &[Self] {
                words $(.as_chunks::<$len>().0)*
            }

            #[inline(always)]
            fn all_in_mut(words: &mut [u64]) -> &mut [Self] {
                words $(.as_chunks_mut::<$len>().0)*
            }
        }
    };
}

map!(u64);
map!([u64; 8], 8);
map!([[u64; 2]; 2], 2, 2);

/// A unit that applies one GF(2)-linear map to every byte of a vector.
pub trait ByteUnit: DotUnit {
    /// Whether an operand is one of 32 registers, and one instruction sums three vectors. Kernels then
    /// take more terms at a time.
    const ROOMY: bool = false;

    /// A unit with four lanes, for rows too short to fill a wider vector.
    type Short: SelectUnit;

    /// The unit that is quickest at a map that changes with every vector.
    type Select: SelectUnit;

    /// A linear map of bytes, ready to apply.
    type Map: Map;

    /// A vector, ready to have many maps applied to it. Byte i of each of its parts depends only on
    /// byte i of the vector, so parts may be stored, and loaded again from any offset.
    type Operand: Copy + Send + Sync + AsMut<[Self::Words]>;

    /// The unit with four lanes.
    fn short(self) -> Self::Short;

    /// The unit that selects maps.
    fn select(self) -> Self::Select;

    /// The map that sends bit `i` of a byte to `images[i]`.
    fn map(self, images: [u8; 8]) -> Self::Map;

    /// The part of [`map`](Self::map) that can be done in all lanes at once, each with its images.
    #[inline(always)]
    fn draft_maps(self, images: Self::Words) -> Self::Words {
        images
    }

    /// The map of one lane of [`draft_maps`](Self::draft_maps).
    #[inline(always)]
    fn finish_map(self, draft: u64) -> Self::Map {
        self.map(draft.to_le_bytes())
    }

    /// Prepares a vector for [`apply`](Self::apply).
    fn operand(self, bytes: Self::Words) -> Self::Operand;

    /// The image of each byte.
    fn apply(self, map: &Self::Map, operand: &Self::Operand) -> Self::Words;

    /// The even and the odd bytes of `first` followed by `second`.
    fn unzip_bytes(self, first: Self::Words, second: Self::Words) -> [Self::Words; 2];

    /// The low nibbles of both vectors, and then the high ones, with those of the first vector in
    /// the low half of each byte. It is its own inverse.
    #[inline(always)]
    fn shuffle_nibbles(self, [first, second]: [Self::Words; 2]) -> [Self::Words; 2] {
        let low = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        let raised = second.shift_up(4);
        let lowered = first.shift_down(4);
        [raised ^ ((raised ^ first) & low), second ^ ((second ^ lowered) & low)]
    }

    /// The operands of [`shuffle_nibbles`](Self::shuffle_nibbles). Where an operand has several
    /// parts, the first half of them are from the low nibbles, and need only change places.
    #[inline(always)]
    fn shuffled_operands(self, vectors: [Self::Words; 2]) -> [Self::Operand; 2] {
        let parts = size_of::<Self::Operand>() / size_of::<Self::Words>();
        let [first, second] = if parts == 1 { self.shuffle_nibbles(vectors) } else { vectors };
        let mut first = self.operand(first);
        let mut second = self.operand(second);
        for i in 0..parts / 2 {
            let high = first.as_mut()[parts / 2 + i];
            first.as_mut()[parts / 2 + i] = second.as_mut()[i];
            second.as_mut()[i] = high;
        }
        [first, second]
    }

    /// The even and the odd lanes of `first` followed by `second`.
    #[inline(always)]
    fn unzip_lanes(self, first: Self::Words, second: Self::Words) -> [Self::Words; 2] {
        let mut both = [0; 2 * MAX_LANES];
        first.store(&mut both);
        second.store(&mut both[Self::LANES..]);
        let even: [u64; MAX_LANES] = core::array::from_fn(|lane| both[2 * lane]);
        let odd: [u64; MAX_LANES] = core::array::from_fn(|lane| both[2 * lane + 1]);
        [self.load(&even), self.load(&odd)]
    }

    /// `high` moved up by `bytes`, with the top of `low` moved in. `bytes` is a power of two below
    /// [`BYTES`](Unit::BYTES), and should be a constant.
    #[inline(always)]
    fn funnel_bytes(self, high: Self::Words, low: Self::Words, bytes: usize) -> Self::Words {
        let mut both = [0; 16 * MAX_LANES];
        low.store_bytes(&mut both);
        high.store_bytes(&mut both[Self::BYTES..]);
        self.load_bytes(&both[Self::BYTES - bytes..])
    }
}

/// A byte unit that chooses lanes and maps by secrets.
pub trait SelectUnit: ByteUnit {
    /// Eight maps, ready to choose from.
    type Choices;

    /// Lane `lane % LANES` of `words`, in every lane.
    fn spread_lane(self, words: Self::Words, lane: u64) -> Self::Words;

    /// Shifts each lane down by `bits % 64`.
    #[inline(always)]
    fn shift_by_secret(self, words: Self::Words, bits: u64) -> Self::Words {
        words.shift_down(bits as u32 % 64)
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_lanes(self, words: Self::Words) -> u64 {
        let mut lanes = [0; MAX_LANES];
        words.store(&mut lanes);
        lanes.iter().rfold(0, |bits, &lane| bits << 1 | (lane | lane.wrapping_neg()) >> 63)
    }

    /// Each word holds the images of one [`map`](ByteUnit::map).
    fn choices(self, images: &[u64; 8]) -> Self::Choices;

    /// The sum of the maps that the low eight bits of `bits` select. `bits` holds one word in every
    /// lane.
    fn select_map(self, choices: &Self::Choices, bits: Self::Words) -> Self::Map;
}

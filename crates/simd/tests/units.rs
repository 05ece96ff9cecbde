//! Every operation of every unit against its definition, bit by bit.

use quadrica_simd::{
    Backend, BackendError, ByteJob, ByteUnit, MAX_LANES, Multiplier, MultiplierJob, SelectUnit,
    Unit, Words,
};

type Lanes = [u64; MAX_LANES];

fn backends() -> Vec<Backend> {
    [Backend::available(), Backend::stand_ins()].concat()
}

/// Edge values, then a fixed pseudorandom sequence.
fn samples() -> Vec<Lanes> {
    let mut state = 1_u64;
    let mut next = move || {
        state = state.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ 0x5851_f42d;
        state
    };
    let edges = [0, 1, 1 << 63, u64::MAX].map(|word| [word; MAX_LANES]);
    edges.into_iter().chain((0..12).map(|_| std::array::from_fn(|_| next()))).collect()
}

#[track_caller]
fn assert_lanes<U: Unit>(vector: U::Words, expected: impl Fn(usize) -> u64) {
    let mut lanes = [0xa5; MAX_LANES + 1];
    vector.store(&mut lanes);
    for (i, lane) in lanes.into_iter().enumerate() {
        assert_eq!(lane, if i < U::LANES { expected(i) } else { 0xa5 }, "lane {i}");
    }
}

fn check_words<U: Unit>(unit: U, a: &Lanes, b: &Lanes) {
    let x = unit.load(a);
    let y = unit.load(b);
    assert_lanes::<U>(x ^ y, |i| a[i] ^ b[i]);
    assert_lanes::<U>(x & y, |i| a[i] & b[i]);
    assert_lanes::<U>(unit.splat(a[0]), |_| a[0]);
    assert_lanes::<U>(unit.load_bytes(a.map(u64::to_le_bytes).as_flattened()), |i| a[i]);
    let mut bytes = a.map(u64::to_le_bytes);
    y.store_bytes(bytes.as_flattened_mut());
    let written = [&b[..U::LANES], &a[U::LANES..]].concat();
    assert_eq!(bytes.map(u64::from_le_bytes), written[..]);
    assert_lanes::<U>(x.spread_top_bit(), |i| (a[i] as i64 >> 63) as u64);
    for bits in [0, 1, 31, 63] {
        assert_lanes::<U>(x.shift_up(bits), |i| a[i] << bits);
        assert_lanes::<U>(x.shift_down(bits), |i| a[i] >> bits);
    }
}

fn check_multiplier<M: Multiplier>(unit: M, a: &Lanes, b: &Lanes) {
    check_words(unit, a, b);
    let x = unit.load(a);
    let y = unit.load(b);
    let product = |i: usize| {
        let set_bits = (0..64).filter(|bit| a[i] >> bit & 1 == 1);
        set_bits.fold(0, |sum, bit| sum ^ u128::from(b[i]) << bit)
    };
    let [low, high] = unit.halves(unit.multiply(x, y));
    assert_lanes::<M>(low, |i| product(i) as u64);
    assert_lanes::<M>(high, |i| (product(i) >> 64) as u64);
    for bits in [0, 1, 31, 63] {
        let joined = |i: usize| u128::from(a[i]) << 64 | u128::from(b[i]);
        assert_lanes::<M>(unit.funnel(x, y, bits), |i| (joined(i) << bits >> 64) as u64);
    }
    let both = [&a[..M::LANES], &b[..M::LANES]].concat();
    for (parity, lanes) in unit.unzip(x, y).into_iter().enumerate() {
        assert_lanes::<M>(lanes, |i| both[2 * i + parity]);
    }
}

/// The images of a map, in every lane.
fn images_of<B: ByteUnit>(unit: B, map: &B::Map) -> B::Words {
    unit.apply(map, &unit.operand(unit.splat(0x8040_2010_0804_0201)))
}

fn check_selection<S: SelectUnit>(unit: S, a: &Lanes, b: &Lanes) {
    for lane in 0..10 {
        assert_lanes::<S>(unit.spread_lane(unit.load(a), lane as u64), |_| a[lane % S::LANES]);
    }
    for bits in [0, 1, 63, 64, 200] {
        assert_lanes::<S>(unit.shift_by_secret(unit.load(a), bits), |i| a[i] >> (bits % 64));
    }
    let sparse: Lanes = std::array::from_fn(|i| a[i] * (b[i] & 1));
    let nonzero = (0..S::LANES).filter(|&i| sparse[i] != 0).map(|i| 1 << i).sum::<u64>();
    assert_eq!(unit.nonzero_lanes(unit.load(&sparse)), nonzero);
    let selected = (0..8).filter(|i| a[0] >> i & 1 == 1).fold(0, |sum, i| sum ^ b[i]);
    let map = unit.select_map(&unit.choices(b), unit.splat(a[0]));
    assert_lanes::<S>(images_of(unit, &map), |_| selected);
}

fn check_arithmetic<B: ByteUnit>(unit: B, a: &Lanes, b: &Lanes) {
    let x = unit.load(a);
    let y = unit.load(b);
    assert_lanes::<B>(unit.add_lanes(x, y), |i| a[i].wrapping_add(b[i]));
    assert_lanes::<B>(unit.subtract_lanes(x, y), |i| a[i].wrapping_sub(b[i]));
    let each_byte =
        |word: u64, modulus: u8| u64::from_le_bytes(word.to_le_bytes().map(|byte| byte % modulus));
    for modulus in [6, 31, 126, 127] {
        let bytes = unit.load(&a.map(|word| each_byte(word, 2 * modulus)));
        let reduced = unit.reduce_bytes(bytes, unit.splat(u64::from_le_bytes([modulus; 8])));
        assert_lanes::<B>(reduced, |i| each_byte(a[i], modulus));
    }
    let divisor = [127, 516].map(|pair| unit.splat_quad(pair << 16 | pair));
    assert_lanes::<B>(unit.shrink_pairs(x, divisor), |i| {
        let shrink = |pair: u64| pair - ((pair * 516) >> 16) * 127;
        (0..4).map(|k| shrink(a[i] >> (16 * k) & 0xffff) << (16 * k)).sum()
    });
    assert_lanes::<B>(unit.add_dots(unit.zero(), x, unit.splat_quad(0x3f3f_3f3f)), |i| {
        (0..8).map(|k| (63 * (a[i] >> (8 * k) & 0xff)) << (k / 4 * 32)).sum()
    });
}

struct Check<'a>(&'a Lanes, &'a Lanes);

impl MultiplierJob for Check<'_> {
    type Output = ();

    fn run<M: Multiplier>(self, unit: M) {
        check_multiplier(unit, self.0, self.1);
        check_multiplier(unit.single(), self.0, self.1);
        assert_eq!(M::Single::LANES, 1);
    }
}

impl ByteJob for Check<'_> {
    type Output = ();

    fn run<B: ByteUnit>(self, unit: B) {
        let Self(a, b) = self;
        check_words(unit, a, b);
        check_words(unit.short(), a, b);
        assert_eq!(B::Short::LANES, 4);
        check_selection(unit.short(), a, b);
        check_selection(unit.select(), a, b);

        let images = b[0].to_le_bytes();
        let image = |byte: u8| {
            (0..8).filter(|bit| byte >> bit & 1 == 1).fold(0, |sum, bit| sum ^ images[bit])
        };
        let mapped = unit.apply(&unit.map(images), &unit.operand(unit.load(a)));
        assert_lanes::<B>(mapped, |i| u64::from_le_bytes(a[i].to_le_bytes().map(image)));
        let mut drafts = [0; MAX_LANES];
        unit.draft_maps(unit.load(b)).store(&mut drafts);
        for lane in 0..B::LANES {
            assert_lanes::<B>(images_of(unit, &unit.finish_map(drafts[lane])), |_| b[lane]);
        }

        let both = [&a[..B::LANES], &b[..B::LANES]].concat();
        let byte = |at: usize| both[at / 8].to_le_bytes()[at % 8];
        for bytes in (0..B::BYTES.ilog2()).map(|log| 1 << log) {
            assert_lanes::<B>(unit.funnel_bytes(unit.load(b), unit.load(a), bytes), |i| {
                u64::from_le_bytes(std::array::from_fn(|k| byte(B::BYTES - bytes + 8 * i + k)))
            });
        }
        check_arithmetic(unit, a, b);

        // With two bits to a byte, a quarter of them are replaced.
        let old = unit.splat(0x0303_0303_0303_0303);
        let from: Vec<u8> = (4..68).collect();
        let mut new = from.iter();
        let replace =
            |at: usize| if byte(at) & 3 == 3 { *new.next().unwrap() } else { byte(at) & 3 };
        let expected: Vec<u8> = (0..B::BYTES).map(replace).collect();
        let (replaced, count) = unit.replace_bytes(unit.load(a) & old, old, &from);
        assert_lanes::<B>(replaced, |i| u64::from_le_bytes(expected.as_chunks().0[i]));
        assert_eq!(count, from.len() - new.len());

        for (parity, half) in unit.unzip_bytes(unit.load(a), unit.load(b)).into_iter().enumerate() {
            assert_lanes::<B>(half, |i| {
                u64::from_le_bytes(std::array::from_fn(|k| byte(16 * i + 2 * k + parity)))
            });
        }
    }
}

#[test]
fn operations_match_their_definitions() {
    let samples = samples();
    for backend in backends() {
        for a in &samples {
            for b in &samples {
                backend.with_multiplier(Check(a, b));
                backend.with_byte_unit(Check(a, b));
            }
        }
    }
}

#[test]
fn back_ends_are_found_by_name() {
    let available = Backend::available();
    assert_eq!(available[0], Backend::best());
    assert_eq!(available.last().unwrap().name(), "portable");
    for backend in available {
        assert_eq!(Backend::by_name(&backend.name().to_uppercase()), Ok(backend));
    }
    assert_eq!(Backend::by_name("sse9"), Err(BackendError::Unknown("sse9".into())));
    let foreign = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    assert_eq!(Backend::by_name(foreign), Err(BackendError::Unavailable(foreign)));
}

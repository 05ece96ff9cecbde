//! A clock of QUAD by the methods of Berbain, Billet and Gilbert, on 64-bit words. All of them
//! branch on the state or index memory with it.

use quadrica::algebra::small::{Monomial, QuadraticSystem, SmallField, Vector};

/// The coefficients of one monomial in all equations, or a sum of such.
pub(crate) type Row = [u64; 5];

/// From a state, in the first 160 bits, to the next state and the output.
pub(crate) type Clock = Box<dyn Fn(&Row) -> Row>;

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    for k in 0..5 {
        sum[k] ^= row[k];
    }
}

pub(crate) fn to_row(bytes: &[u8]) -> Row {
    std::array::from_fn(|k| u64::from_le_bytes(bytes.as_chunks().0[k]))
}

fn pack(vector: &Vector) -> Row {
    let mut bytes = [0; 40];
    vector.pack_into(&mut bytes).unwrap();
    to_row(&bytes)
}

fn row(system: &QuadraticSystem, monomial: Monomial, scalar: u8) -> Row {
    pack(&system.coefficients(monomial).unwrap().scale(scalar).unwrap())
}

fn products(field: SmallField) -> Box<[[u8; 256]; 256]> {
    let row = |a: usize| std::array::from_fn(|b| field.mul(a as u8, b as u8).unwrap_or(0));
    Box::new(std::array::from_fn(row))
}

/// 1, then the variables.
#[inline(always)]
fn unpack<const N: usize>(state: &Row) -> [u8; N] {
    let bits = 160 / (N - 1);
    let mut x = [1; N];
    for i in 0..N - 1 {
        x[i + 1] = (state[i * bits / 64] >> (i * bits % 64) & ((1 << bits) - 1)) as u8;
    }
    x
}

/// GF(2): only the monomials that are one, with the differential trick.
pub(crate) fn nonzero_monomials(system: &QuadraticSystem) -> Clock {
    const N: usize = 160;
    let monomial = |i, j| if i == j { Monomial::Linear(i) } else { Monomial::Quadratic(i, j) };
    let pairs = (0..N).flat_map(|i| (i..N).map(move |j| monomial(i, j)));
    let mut triangle: Vec<Row> = pairs.map(|monomial| row(system, monomial, 1)).collect();
    // With 256 rows after each origin, a byte is an index that needs no check.
    triangle.extend([[0; 5]; 256]);
    let ones = Vector::new(system.field(), &[1; N]).unwrap();
    let polar = system.polar_matrix(&ones).unwrap();
    let slope: Vec<Row> = (0..N)
        .map(|i| pack(&Vector::new(system.field(), polar.row(i).unwrap()).unwrap()))
        .collect();
    let at_zero = row(system, Monomial::Constant, 1);
    let at_ones = pack(&system.evaluate(&ones).unwrap());
    Box::new(move |state| {
        let weight = state[0].count_ones() + state[1].count_ones() + (state[2] as u32).count_ones();
        let flip = if weight > 80 { u64::MAX } else { 0 };
        let mut set = [0_u8; N];
        let mut count = 0;
        for (k, mut word) in [state[0] ^ flip, state[1] ^ flip, (state[2] ^ flip) << 32 >> 32]
            .into_iter()
            .enumerate()
        {
            while word != 0 {
                set[count] = 64 * k as u8 + word.trailing_zeros() as u8;
                (count, word) = (count + 1, word & (word - 1));
            }
        }
        let set = &set[..count];
        let mut sum = at_zero;
        if flip != 0 {
            sum = at_ones;
            set.iter().for_each(|&i| add(&mut sum, &slope[usize::from(i)]));
        }
        for (k, i) in set.iter().map(|&i| usize::from(i)).enumerate() {
            let rows: &[Row; 256] = triangle[i * N - i * (i + 1) / 2..].first_chunk().unwrap();
            set[k..].iter().for_each(|&j| add(&mut sum, &rows[usize::from(j)]));
        }
        sum
    })
}

/// GF(16): bitsliced monomials, and a table for each of their four bits.
pub(crate) fn bitsliced(system: &QuadraticSystem) -> Clock {
    const N: usize = 41;
    let tables = [1, 2, 4, 8].map(|bit| {
        let rows = system.monomials().map(|monomial| row(system, monomial, bit));
        rows.chain([[0; 5]; 64]).collect::<Vec<Row>>()
    });
    Box::new(move |state| {
        let x = unpack::<N>(state);
        let mut multiples = [[0; 4]; 4];
        for (j, element) in x.iter().enumerate() {
            (0..4).for_each(|bit| multiples[0][bit] |= u64::from(element >> bit & 1) << j);
        }
        for e in 1..4 {
            let [a, b, c, d] = multiples[e - 1];
            multiples[e] = [d, a ^ d, b, c];
        }
        let mut sum = [0; 5];
        let mut start = 0;
        for i in 0..N {
            for bit in 0..4 {
                let rows: &[Row; 64] = tables[bit][start..].first_chunk().unwrap();
                let term = |e: usize| multiples[e][bit] & u64::from(x[i] >> e & 1).wrapping_neg();
                let mut set = (term(0) ^ term(1) ^ term(2) ^ term(3)) >> i;
                while set != 0 {
                    add(&mut sum, &rows[set.trailing_zeros() as usize]);
                    set &= set - 1;
                }
            }
            start += N - i;
        }
        sum
    })
}

/// Monomials one by one, and a table of multiples for each of their `NIBBLES`. N − 1 variables.
pub(crate) fn tables<const N: usize, const NIBBLES: usize>(system: &QuadraticSystem) -> Clock {
    let multiples = |monomial| -> [[Row; 16]; NIBBLES] {
        std::array::from_fn(|k| {
            std::array::from_fn(|v| row(system, monomial, (v as u8) << (4 * k)))
        })
    };
    let tables = system.monomials().map(multiples).collect::<Vec<_>>();
    let products = products(system.field());
    Box::new(move |state| {
        let x = unpack::<N>(state);
        let mut sum = [0; 5];
        let mut start = 0;
        for i in 0..N {
            let times = &products[usize::from(x[i])];
            for (table, &x_j) in tables[start..].iter().zip(&x[i..]) {
                let value = usize::from(times[usize::from(x_j)]);
                (0..NIBBLES).for_each(|k| add(&mut sum, &table[k][value >> (4 * k) & 15]));
            }
            start += N - i;
        }
        sum
    })
}

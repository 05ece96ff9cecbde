//! The constants of every small field, computed at compile time.

/// What the bits of an element stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    /// Powers of x, modulo the polynomial with these bits.
    Polynomial(u16),
    /// The tower of quadratic extensions of this degree.
    Tower(u32),
}

impl Basis {
    pub(super) const fn degree(self) -> u32 {
        match self {
            Self::Polynomial(modulus) => modulus.ilog2(),
            Self::Tower(degree) => degree,
        }
    }

    /// The bits that an element takes in a packed vector.
    pub(super) const fn slot(self) -> u32 {
        self.degree().next_power_of_two()
    }

    /// The product of bit `i` and bit `j`.
    const fn product_of_bits(self, i: u32, j: u32) -> u8 {
        match self {
            Self::Polynomial(modulus) => remainder(1 << (i + j), modulus) as u8,
            Self::Tower(degree) => tower_product(1 << i, 1 << j, degree),
        }
    }
}

const fn remainder(mut dividend: u16, divisor: u16) -> u16 {
    while dividend >> divisor.ilog2() != 0 {
        dividend ^= divisor << (dividend.ilog2() - divisor.ilog2());
    }
    dividend
}

const fn is_irreducible(modulus: u16) -> bool {
    let mut divisor = 2_u16;
    while 2 * divisor.ilog2() <= modulus.ilog2() {
        if remainder(modulus, divisor) == 0 {
            return false;
        }
        divisor += 1;
    }
    true
}

/// Each step adjoins a root of y² + y + c, where c is the top bit of the field below.
const fn tower_product(a: u8, b: u8, degree: u32) -> u8 {
    if degree == 1 {
        return a & b;
    }
    let half = degree / 2;
    let below = (1 << (degree / 2)) - 1;
    let a0 = a & below;
    let a1 = a >> half;
    let b0 = b & below;
    let b1 = b >> half;
    let low = tower_product(a0, b0, half);
    let high = tower_product(a1, b1, half);
    let middle = tower_product(a0 ^ a1, b0 ^ b1, half) ^ low;
    (low ^ tower_product(high, 1 << (half - 1), half)) | middle << half
}

#[derive(Clone, Copy)]
pub(super) struct Tables {
    pub(super) basis: Basis,
    /// `products[i][j]` is a packed byte with only bit i set, times the scalar with only bit j set.
    pub(super) products: [[u8; 8]; 8],
    /// The transpose of `products`, a word to a row.
    pub(super) images_by_bit: [u64; 8],
    /// The inverse of each element, and zero for zero.
    pub(super) inverses: [u8; 256],
}

impl Tables {
    pub(super) const fn new(basis: Basis) -> Self {
        let mut tables =
            Self { basis, products: [[0; 8]; 8], images_by_bit: [0; 8], inverses: [0; 256] };
        let degree = basis.degree();
        let slot = basis.slot();
        let mut pair = 0;
        while pair < 8 * degree {
            let i = pair % 8;
            let j = pair / 8;
            if i % slot < degree {
                let product = basis.product_of_bits(i % slot, j) << (i - i % slot);
                tables.products[i as usize][j as usize] = product;
                tables.images_by_bit[j as usize] |= (product as u64) << (8 * i);
            }
            pair += 1;
        }
        // In the cycle of powers of any element, inverses face each other.
        let mut element = 1;
        while element < 1 << degree {
            if tables.inverses[element] == 0 {
                tables.invert_powers(element as u8);
            }
            element += 1;
        }
        tables
    }

    const fn invert_powers(&mut self, element: u8) {
        let mut powers = [1; 256];
        let mut order = 0;
        let mut images = [0; 8];
        let mut bit = 0;
        while bit < 8 {
            images[bit] = image(&self.products[bit], element);
            bit += 1;
        }
        while order == 0 || powers[order] != 1 {
            powers[order + 1] = image(&images, powers[order]);
            order += 1;
        }
        let mut k = 0;
        while k < order {
            self.inverses[powers[k] as usize] = powers[order - k];
            k += 1;
        }
    }

    /// `None` if the modulus is reducible.
    pub(super) fn of_modulus(modulus: u16) -> Option<&'static Self> {
        ALL.iter().find(|tables| tables.basis == Basis::Polynomial(modulus))
    }
}

/// The sum of the images that the bits of `byte` select. For compile time: it branches.
pub(super) const fn image(images: &[u8; 8], mut byte: u8) -> u8 {
    let mut sum = 0;
    while byte != 0 {
        sum ^= images[byte.trailing_zeros() as usize];
        byte &= byte - 1;
    }
    sum
}

/// The irreducible polynomials of degree up to 8 that have a constant term.
const COUNT: usize = 70;

static ALL: [Tables; COUNT] = {
    let mut all = [Tables::new(Basis::Polynomial(3)); COUNT];
    let mut index = 1;
    let mut modulus = 5;
    while index < COUNT {
        if is_irreducible(modulus) {
            all[index] = Tables::new(Basis::Polynomial(modulus));
            index += 1;
        }
        modulus += 2;
    }
    all
};

//! Prints the latency of field operations and the time to find roots.
//!
//!     cargo run --release -p quadrica-algebra --example timings
//!
//! With the arguments `MODULUS FILE…`, it times that field and the roots of those polynomials.

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::time::{Duration, Instant};

use quadrica_algebra::{Element, Field, Polynomial};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    if let [modulus, files @ ..] = &arguments[..] {
        let field = modulus.parse()?;
        time_field(&field, &mut rng)?;
        for name in files {
            time_roots(name, &Polynomial::read(&field, BufReader::new(File::open(name)?))?)?;
        }
        return Ok(());
    }
    for field in [Field::new(&[174, 13, 0])?, Field::new(&[354, 99, 0])?] {
        time_field(&field, &mut rng)?;
        let hfe_exponents = (0..=513_usize).filter(|e| e.count_ones() <= 2);
        time_roots("HFE shape, degree 513", &random_polynomial(&field, hfe_exponents, &mut rng)?)?;
        for degree in [100, 1000, 10_000] {
            let f = random_polynomial(&field, 0..=degree, &mut rng)?;
            time_roots(&format!("dense, degree {degree}"), &f)?;
        }
    }
    Ok(())
}

fn time_field(field: &Field, rng: &mut impl Rng) -> Result {
    println!("{field:?} on {}", field.backend());
    let time = least_time(|| Ok(Field::new(field.modulus())?))?;
    println!("new {:.1} µs", 1e6 * time.as_secs_f64());
    // Zero would end the chain of inversions.
    let nonzero = std::iter::repeat_with(|| random_element(field, rng)).find(|y| !y.is_zero());
    let y = nonzero.unwrap_or(field.one());
    time_chain("mul_assign", y, |x| field.mul_assign(x, &y))?;
    time_chain("mul", y, |x| field.mul(x, &y).map(|product| *x = product))?;
    time_chain("square", y, |x| field.square(x).map(|square| *x = square))?;
    time_chain("invert", y, |x| field.invert(x).map(|inverse| *x = inverse))?;

    let terms: Vec<_> = (0..256).map(|_| random_element(field, rng)).collect();
    let (a, b) = terms.split_at(terms.len() / 2);
    let time = least_time(|| Ok(field.dot(black_box(a), b)?))?;
    println!("dot {:.1} ns a term", 1e9 * time.as_secs_f64() / a.len() as f64);
    Ok(())
}

/// Each result is the next operand, so this is a latency.
fn time_chain(
    name: &str,
    mut x: Element,
    operation: impl Fn(&mut Element) -> quadrica_algebra::Result<()>,
) -> Result {
    const LINKS: u32 = 10_000;
    let time = least_time(|| {
        for _ in 0..LINKS {
            operation(&mut x)?;
        }
        Ok(black_box(x))
    })?;
    println!("{name} {:.1} ns", 1e9 * time.as_secs_f64() / f64::from(LINKS));
    Ok(())
}

fn time_roots(name: &str, f: &Polynomial) -> Result {
    let time = least_time(|| Ok(f.roots_vartime()?))?;
    println!("roots, {name}: {:.3} ms", 1e3 * time.as_secs_f64());
    Ok(())
}

/// The fastest of at least three runs, which go on for a fifth of a second.
fn least_time<T>(mut work: impl FnMut() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    let mut least = Duration::MAX;
    let mut runs = 0;
    while runs < 3 || start.elapsed() < Duration::from_millis(200) {
        let run = Instant::now();
        black_box(work()?);
        (least, runs) = (least.min(run.elapsed()), runs + 1);
    }
    Ok(least)
}

fn random_element(field: &Field, rng: &mut impl Rng) -> Element {
    let mut bytes = [0; Field::MAX_DEGREE / 8];
    rng.fill_bytes(&mut bytes);
    field.element_truncated(&bytes)
}

fn random_polynomial(
    field: &Field,
    exponents: impl Iterator<Item = usize>,
    rng: &mut impl Rng,
) -> Result<Polynomial> {
    Ok(Polynomial::from_terms(field, exponents.map(|e| (e, random_element(field, rng))))?)
}

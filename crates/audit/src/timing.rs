//! A fixed secret against random ones, after Reparaz, Balasch and Verbauwhede's dudect (ePrint
//! 2016/1123). The two kinds are timed in random order, and Welch's t tells whether they differ.
//!
//! Messages and randomness are fresh in both kinds, so what a scheme reveals by design, such as its
//! retries, has the same distribution in both.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use quadrica::algebra::gf2::BitVector;
use quadrica::algebra::hfe::CentralMap;
use quadrica::algebra::small::{QuadraticSystem, SmallField};
use quadrica::algebra::{self, Field};
use quadrica::rand_core::Rng;
use quadrica::{AnyScheme, Backend, Cipher, KemScheme, KemSecretKey, Scheme};

use crate::operations::Secrets;

/// The secrets of each kind. The fixed one has as many copies, so that the caches treat both alike.
const POOL: usize = 16;

/// The |t| above which dudect calls a leak probable.
const THRESHOLD: f64 = 10.0;

/// The shares of the fastest times that are compared, as interruptions make a long tail.
const CROPS: [f64; 4] = [0.25, 0.5, 0.9, 0.99];

/// Shows that a leak is seen: `vartime` passes over the zeros of a point, and the fixed one is zero.
pub(crate) fn control(backend: Backend) -> Result<()> {
    let field = SmallField::gf2(backend);
    let system = QuadraticSystem::from_packed_fn(field, 256, 256, |_, entry| entry.fill(1))?;
    let point = |seed: [u8; 32]| Ok(seed.to_vec());
    let leaky = compare("vartime, which must leak", Duration::from_secs(1), point, |x, _| {
        Ok(system.evaluate_packed_vartime(x, black_box(&mut [0; 32]))?)
    });
    ensure!(leaky.is_err_and(|error| error.is::<Leak>()), "the control's leak was not seen");
    Ok(())
}

pub(crate) fn check(set: AnyScheme, backend: Backend, time: Duration) -> Result<()> {
    match set {
        AnyScheme::Signature(scheme) => {
            let scheme =
                scheme.allow_insecure().with_backend(backend).with_threads(NonZeroUsize::MIN);
            sign(&scheme, time)
        }
        AnyScheme::Kem(scheme) => decapsulate(&scheme.allow_insecure().with_backend(backend), time),
        AnyScheme::Cipher(cipher) => encrypt(&cipher.with_backend(backend), time),
        _ => bail!("no operations are listed for this kind of set"),
    }
}

fn sign(scheme: &Scheme, time: Duration) -> Result<()> {
    let key = |seed: [u8; 32]| Ok(scheme.generate_from_seed(&seed)?.0.as_bytes().to_vec());
    compare(&format!("{scheme} sign"), time, key, |key, random| {
        let message = random.next_u64().to_le_bytes();
        Ok(scheme.sign_with_rng(key, &message, random)?)
    })
}

/// One oblivious attempt, which has no retries to hide a leak. The fixed polynomial is X¹²⁹ alone.
pub(crate) fn attempt(backend: Backend, time: Duration) -> Result<()> {
    let field = Field::with_backend(&[175, 16, 0], backend)?;
    let seed = |seed: [u8; 32]| Ok(seed.to_vec());
    compare("an oblivious attempt", time, seed, |seed, _| -> Result<_> {
        let mut next = field.element_truncated(seed);
        let f = CentralMap::from_fn(&field, 129, 0, |_| {
            next = field.square(&next).ok()?;
            Some(next)
        })?;
        let root: algebra::Result<_> =
            f.preimage_oblivious(&next, &BitVector::zeros(0), &next, 8, &|_| 0);
        Ok(root?)
    })
}

fn decapsulate(scheme: &KemScheme, time: Duration) -> Result<()> {
    // The fixed key opens the ciphertext, and the others refuse it.
    let (ciphertext, _) = scheme.generate_from_seed(&[0; 32])?.1.encapsulate()?;
    let seeds = pools(|seed| Ok(seed.to_vec()))?;
    let load = |seed: &[u8]| Ok(scheme.generate_from_seed(seed.try_into()?)?.0);
    let open = |key: &KemSecretKey, _: &mut Secrets| Ok(key.decapsulate(&ciphertext)?);
    measure(&format!("{} decapsulate", scheme.name()), time, seeds, load, open)
}

fn encrypt(cipher: &Cipher, time: Duration) -> Result<()> {
    let len = cipher.key_lens()[0];
    let iv = vec![0; cipher.iv_len()];
    let key = |seed: [u8; 32]| Ok(seed.into_iter().cycle().take(len).collect());
    compare(cipher.name(), time, key, |key, _| {
        Ok(cipher.keystream(key, &iv)?.apply(&mut [0; 64])?)
    })
}

/// As [`measure`], for secrets that are bytes.
fn compare<R>(
    name: &str,
    time: Duration,
    secret: impl Fn([u8; 32]) -> Result<Vec<u8>>,
    operation: impl Fn(&[u8], &mut Secrets) -> Result<R>,
) -> Result<()> {
    let load = |secret: &[u8]| Ok(secret.to_vec());
    measure(name, time, pools(secret)?, load, |secret, random| operation(secret, random))
}

/// The secrets of the zero seed at the even places, and those of random seeds at the odd ones.
fn pools(secret: impl Fn([u8; 32]) -> Result<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
    let mut random = Secrets::new(1);
    let mut seeds = [[0; 32]; 2 * POOL];
    seeds.iter_mut().skip(1).step_by(2).for_each(|seed| random.fill_bytes(seed));
    seeds.into_iter().map(secret).collect()
}

#[derive(Debug)]
struct Leak;

impl std::fmt::Display for Leak {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the time depends on the secret")
    }
}

/// Each secret moves to a random place before its run, so that no address tells its kind. Left where
/// they were made, copies of one Rainbow key differ by |t| = 50. `load` is not timed.
fn measure<S, R>(
    name: &str,
    time: Duration,
    mut secrets: Vec<Vec<u8>>,
    load: impl Fn(&[u8]) -> Result<S>,
    operation: impl Fn(&S, &mut Secrets) -> Result<R>,
) -> Result<()> {
    let mut random = Secrets::new(2);
    let mut samples = Vec::new();
    let start = Instant::now();
    let mut kinds: Vec<usize> = (0..secrets.len()).map(|place| place % 2).collect();
    while samples.len() < 100 || start.elapsed() < time {
        let places = [(); 2].map(|()| random.next_u32() as usize % secrets.len());
        let Ok([here, there]) = secrets.get_disjoint_mut(places) else { continue };
        here.swap_with_slice(there);
        kinds.swap(places[0], places[1]);
        let secret = black_box(load(here)?);
        let before = Instant::now();
        let result = black_box(operation(black_box(&secret), &mut random)?);
        samples.push((before.elapsed(), kinds[places[0]]));
        drop(result);
    }
    samples.sort_by_key(|&(time, _)| time);
    let tests = CROPS.map(|share| welch(&samples[..(share * samples.len() as f64) as usize]));
    // A crop that lacks one kind has no t, and is the plainest leak of all.
    let t = tests
        .iter()
        .map(|(gap, error)| if gap.is_nan() { f64::INFINITY } else { (gap / error).abs() })
        .fold(0.0, f64::max);
    let visible = THRESHOLD * tests[CROPS.len() - 1].1 / samples[samples.len() / 2].0.as_secs_f64();
    println!(
        "{name}: |t| = {t:.1} after {} runs, which would show a gap of {:.1}%",
        samples.len(),
        100.0 * visible
    );
    ensure!(t < THRESHOLD, Leak);
    Ok(())
}

/// The difference of the two means, and its standard error.
fn welch(samples: &[(Duration, usize)]) -> (f64, f64) {
    let [(first, first_error), (second, second_error)] = [0, 1].map(|kind| {
        let times =
            samples.iter().filter(|sample| sample.1 == kind).map(|sample| sample.0.as_secs_f64());
        let count = times.clone().count() as f64;
        let mean = times.clone().sum::<f64>() / count;
        (mean, times.map(|time| (time - mean).powi(2)).sum::<f64>() / (count * (count - 1.0)))
    });
    (first - second, (first_error + second_error).sqrt())
}

//! Timing the operations of a scheme.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use quadrica::{Result, Scheme};

const MIN_ROUNDS: usize = 3;

/// The times of one operation.
pub(crate) struct Timing {
    pub(crate) operation: &'static str,
    /// In ascending order, and never empty.
    samples: Vec<Duration>,
}

impl Timing {
    pub(crate) fn count(&self) -> usize {
        self.samples.len()
    }

    pub(crate) fn median(&self) -> Duration {
        self.samples[self.count() / 2]
    }

    /// The first and third quartiles.
    pub(crate) fn spread(&self) -> (Duration, Duration) {
        (self.samples[self.count() / 4], self.samples[3 * self.count() / 4])
    }

    /// What a long run costs: signing retries, so its mean and median differ.
    pub(crate) fn mean(&self) -> Duration {
        self.samples.iter().sum::<Duration>().div_f64(self.count() as f64)
    }
}

/// Times one-off key generation, signing and verification on one thread, for about `budget`.
///
/// Each round has a new key and message, because a branch predictor learns a repeated signature.
pub(crate) fn measure(scheme: &Scheme, budget: Duration) -> Result<[Timing; 3]> {
    let scheme = scheme.clone().allow_insecure().with_threads(NonZeroUsize::MIN);
    let (mut keygen, mut sign, mut verify) = (Vec::new(), Vec::new(), Vec::new());
    let start = Instant::now();
    while keygen.len() < MIN_ROUNDS || start.elapsed() < budget {
        let message = format!("{:059}", keygen.len());
        let (secret_key, public_key) = timed(&mut keygen, || scheme.generate())?;
        let signature = timed(&mut sign, || secret_key.sign(&message))?;
        timed(&mut verify, || public_key.verify(&message, &signature))?;
    }
    Ok([("keygen", keygen), ("sign", sign), ("verify", verify)].map(|(operation, mut samples)| {
        samples.sort_unstable();
        Timing { operation, samples }
    }))
}

fn timed<T>(samples: &mut Vec<Duration>, operation: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = operation();
    samples.push(start.elapsed());
    result
}

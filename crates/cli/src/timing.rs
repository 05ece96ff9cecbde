//! Timing the operations of a scheme.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use quadrica::{Cipher, KemScheme, Result, Scheme};

const MIN_ROUNDS: usize = 3;

/// The standard error, as a share of the mean, at which a signature's retries have evened out.
const SETTLED: f64 = 0.05;

/// A standard error from fewer signatures than this is too often small by chance.
const LEAST_TO_SETTLE: usize = 8;

/// The signatures in a timed batch, if they take no more than [`BATCH_TIME`].
const BATCH: usize = 256;
const BATCH_TIME: Duration = Duration::from_millis(250);

/// The bytes of keystream that are timed together.
const KIB: usize = 1 << 10;

/// The times of one operation.
pub(crate) struct Timing {
    pub(crate) operation: &'static str,
    /// In seconds, ascending.
    samples: Vec<f64>,
}

impl Timing {
    pub(crate) fn new(operation: &'static str) -> Self {
        Self { operation, samples: Vec::new() }
    }

    /// Adds the time of `operations`, which are `count` of the kind.
    pub(crate) fn add<T>(&mut self, count: usize, operations: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = operations();
        let time = start.elapsed().as_secs_f64() / count as f64;
        self.samples.insert(self.samples.partition_point(|&other| other < time), time);
        result
    }

    pub(crate) fn count(&self) -> usize {
        self.samples.len()
    }

    /// The first quartile, the median and the third quartile.
    pub(crate) fn quartiles(&self) -> [Duration; 3] {
        [1, 2, 3].map(|k| Duration::from_secs_f64(self.samples[k * self.count() / 4]))
    }

    /// What a long run costs: signing retries, so its mean and median differ.
    pub(crate) fn mean(&self) -> Duration {
        Duration::from_secs_f64(self.samples.iter().sum::<f64>() / self.count() as f64)
    }

    /// The standard error of the mean, as a share of it.
    pub(crate) fn error(&self) -> f64 {
        let mean = self.mean().as_secs_f64();
        let count = self.count() as f64;
        let squares: f64 = self.samples.iter().map(|time| (time - mean).powi(2)).sum();
        (squares / (count * (count - 1.0))).sqrt() / mean
    }
}

/// How to time a set.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) least: Duration,
    /// How long to wait for the mean time of a signature to settle.
    pub(crate) most: Duration,
    pub(crate) threads: NonZeroUsize,
}

impl Plan {
    /// Times key generation, signing and verification, with nothing prepared.
    ///
    /// Each round has a new key and message, because a branch predictor learns a repeated signature.
    pub(crate) fn one_off(self, scheme: &Scheme) -> Result<Vec<Timing>> {
        let scheme = scheme.clone().allow_insecure().with_threads(self.threads);
        let [mut keygen, mut sign, mut verify] = ["keygen", "sign", "verify"].map(Timing::new);
        let start = Instant::now();
        while self.goes_on(start, &sign) {
            let message = message(keygen.count());
            let (secret_key, public_key) = keygen.add(1, || scheme.generate())?;
            let signature = sign.add(1, || secret_key.sign(&message))?;
            verify.add(1, || public_key.verify(&message, &signature))?;
        }
        Ok(vec![keygen, sign, verify])
    }

    /// Times the preparing of keys, and what a signature then costs in a loop and in a batch.
    pub(crate) fn prepared(self, scheme: &Scheme) -> Result<Vec<Timing>> {
        let scheme = scheme.clone().allow_insecure().with_threads(self.threads);
        let [mut secret, mut sign, mut sign_batch] =
            ["prepare-secret", "sign-prepared", "sign-batch"].map(Timing::new);
        let [mut public, mut verify_loop, mut verify, mut verify_batch] =
            ["prepare-public", "verify-loop", "verify-prepared", "verify-batch"].map(Timing::new);
        let start = Instant::now();
        while self.needs_more(start, &secret) {
            let (secret_key, public_key) = scheme.generate()?;
            let signer = secret.add(1, || secret_key.prepare())?;
            let verifier = public.add(1, || public_key.prepare())?;

            let mut signed = Vec::new();
            let signing = Instant::now();
            while signed.len() < 2 || (signed.len() < BATCH && signing.elapsed() < BATCH_TIME) {
                let message = message(signed.len());
                signed.push((message.clone(), sign.add(1, || signer.sign(&message))?));
            }
            let messages: Vec<_> = signed.iter().map(|(message, _)| message).collect();
            sign_batch.add(messages.len(), || signer.sign_batch(&messages))?;

            // Where signing is far slower than verifying, its few signatures are used again.
            let mut batch = Vec::new();
            let verifying = Instant::now();
            for pair @ (message, signature) in signed.iter().cycle().take(2 * BATCH) {
                verify_loop.add(1, || public_key.verify(message, signature))?;
                batch.push(pair.clone());
                if batch.len() > 1 && verifying.elapsed() > BATCH_TIME {
                    break;
                }
            }
            for (message, signature) in &batch {
                verify.add(1, || verifier.verify(message, signature))?;
            }
            verify_batch.add(batch.len(), || verifier.verify_batch(&batch))?.all()?;
        }
        Ok(vec![secret, sign, sign_batch, public, verify_loop, verify, verify_batch])
    }

    /// Times key generation, encapsulation and decapsulation, with a new key in each round.
    pub(crate) fn encapsulation(self, scheme: &KemScheme) -> Result<Vec<Timing>> {
        let scheme = scheme.clone().allow_insecure();
        let [mut keygen, mut encapsulate, mut decapsulate] =
            ["keygen", "encapsulate", "decapsulate"].map(Timing::new);
        let start = Instant::now();
        while self.needs_more(start, &keygen) {
            let (secret_key, public_key) = keygen.add(1, || scheme.generate())?;
            let (ciphertext, _) = encapsulate.add(1, || public_key.encapsulate())?;
            decapsulate.add(1, || secret_key.decapsulate(&ciphertext))?;
        }
        Ok(vec![keygen, encapsulate, decapsulate])
    }

    /// Times the setup of a key and an IV, and a KiB of keystream in constant and in variable time.
    pub(crate) fn keystream(self, cipher: &Cipher) -> Result<Vec<Timing>> {
        let [mut setup, mut secret, mut public] =
            ["setup", "keystream-kib", "keystream-vartime"].map(Timing::new);
        let vartime = cipher.clone().vartime();
        let mut data = [0; KIB];
        // The first use expands the cipher's systems.
        let iv = &message(0).into_bytes()[..cipher.iv_len()];
        cipher.keystream(&data[..cipher.key_lens()[0]], iv)?;
        let start = Instant::now();
        while self.needs_more(start, &setup) {
            let key = data[..cipher.key_lens()[0]].to_vec();
            let mut stream = vartime.keystream(&key, iv)?;
            public.add(1, || stream.apply(&mut [0; KIB]))?;
            let mut stream = setup.add(1, || cipher.keystream(&key, iv))?;
            secret.add(1, || stream.apply(&mut data))?;
        }
        Ok(vec![setup, secret, public])
    }

    /// Whether an operation with no retries needs another round.
    pub(crate) fn needs_more(self, start: Instant, timing: &Timing) -> bool {
        timing.count() < MIN_ROUNDS || start.elapsed() < self.least
    }

    fn goes_on(self, start: Instant, sign: &Timing) -> bool {
        let unsettled = || sign.count() < LEAST_TO_SETTLE || sign.error() > SETTLED;
        self.needs_more(start, sign) || (start.elapsed() < self.most && unsettled())
    }
}

/// 59 bytes, as in SUPERCOP.
fn message(number: usize) -> String {
    format!("{number:059}")
}

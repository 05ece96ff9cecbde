//! The steps that papers time apart from any scheme, such as `roots:n=174,d=513`.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use quadrica::algebra::small::Vector;
use quadrica::algebra::{Field, Polynomial};
use quadrica::exchange::{self, System};

use crate::timing::{Plan, Timing};

/// Each step, and its options with their defaults.
const STEPS: [(&str, &[(&str, usize)]); 4] = [
    ("frobenius", &[("n", 174), ("d", 513), ("sparse", 0)]),
    ("gcd", &[("n", 174), ("d", 513)]),
    ("roots", &[("n", 174), ("d", 513), ("sparse", 0)]),
    ("evaluate", &[("q", 2), ("n", 256), ("m", 256)]),
];

/// The evaluations that are timed together, since one can be as quick as the clock.
const POINTS: usize = 32;

/// A step, with a value for each of its options.
pub(super) struct Step {
    name: &'static str,
    options: Vec<(&'static str, usize)>,
}

impl Step {
    /// `None` if `text` names no step.
    pub(super) fn parse(text: &str) -> Option<Result<Self>> {
        let text = text.to_ascii_lowercase();
        let (base, list) = text.split_once(':').unwrap_or((&text, ""));
        let (name, defaults) = STEPS.into_iter().find(|(name, _)| *name == base)?;
        let mut step = Self { name, options: defaults.to_vec() };
        let mut options = list.split(',').filter(|option| !option.is_empty());
        let checked = options.try_for_each(|option| step.set(option)).and_then(|()| step.check());
        Some(checked.with_context(|| format!("cannot time {name}")).map(|()| step))
    }

    fn set(&mut self, option: &str) -> Result<()> {
        let parsed =
            option.split_once('=').and_then(|(key, value)| Some((key, value.parse().ok()?)));
        let (key, value) = parsed.with_context(|| format!("{option:?} is not NAME=NUMBER"))?;
        let known: Vec<_> = self.options.iter().map(|(key, _)| *key).collect();
        match self.options.iter_mut().find(|(own, _)| *own == key) {
            Some((_, place)) => *place = value,
            None => bail!("it has no option {key:?}, only {}", known.join(", ")),
        }
        Ok(())
    }

    /// Zero for an option that the step lacks.
    fn get(&self, key: &str) -> usize {
        self.options.iter().find(|(own, _)| *own == key).map_or(0, |&(_, value)| value)
    }

    fn check(&self) -> Result<()> {
        if self.name == "evaluate" {
            let most = System::MAX_SIZE;
            let fits = |key| (1..=most).contains(&self.get(key));
            ensure!(fits("n") && fits("m"), "n and m must be from 1 to {most}");
            return Ok(exchange::Field::of_order(self.get("q")).map(drop)?);
        }
        Field::default_modulus(self.get("n"))?;
        let most = Polynomial::MAX_DEGREE;
        ensure!((2..=most).contains(&self.get("d")), "d must be from 2 to {most}");
        let odd = self.hfe_exponents(0).iter().filter(|&e| e % 2 == 1).count();
        ensure!(self.get("sparse") <= odd, "sparse must be at most {odd}, the number of odd terms");
        Ok(())
    }

    /// Those below the degree that have at most two one bits, without the largest odd ones.
    fn hfe_exponents(&self, mut dropped: usize) -> Vec<usize> {
        let is_kept = |&e: &usize| {
            let is_dropped = e % 2 == 1 && dropped > 0;
            dropped -= usize::from(is_dropped);
            !is_dropped
        };
        (0..self.get("d")).rev().filter(|e| e.count_ones() <= 2).filter(is_kept).collect()
    }

    /// Each round has new operands.
    pub(super) fn measure(&self, plan: Plan) -> Result<Vec<Timing>> {
        if self.name == "evaluate" {
            return self.evaluate(plan);
        }
        let field = Field::of_degree(self.get("n"))?;
        let degree = self.get("d");
        let exponents = self.hfe_exponents(self.get("sparse"));
        let hfe = || monic(&field, degree, exponents.iter().copied());
        let mut timing = Timing::new(self.name);
        let start = Instant::now();
        while plan.needs_more(start, &timing) {
            if self.name == "gcd" {
                let f = monic(&field, degree, 0..degree)?;
                let g = monic(&field, degree - 1, 0..degree - 1)?;
                timing.add(1, || f.gcd(&g))?;
            } else if self.name == "roots" {
                let f = hfe()?;
                timing.add(1, || f.roots_vartime())?;
            } else {
                let f = hfe()?;
                timing.add(1, || f.frobenius_vartime())?;
            }
        }
        Ok(vec![timing])
    }

    fn evaluate(&self, plan: Plan) -> Result<Vec<Timing>> {
        let [q, n, m] = ["q", "n", "m"].map(|key| self.get(key));
        let system = System::generate(exchange::Field::of_order(q)?, n, m)?;
        let point = || (0..n).map(|_| (random_word() % q as u64) as u8).collect::<Vec<_>>();
        // The first use lays out the coefficients.
        system.evaluate(&point())?;
        let mut secret = Timing::new("evaluate");
        let mut public = Timing::new("evaluate-vartime");
        let start = Instant::now();
        while plan.needs_more(start, &secret) {
            let points: Vec<_> = (0..POINTS).map(|_| point()).collect();
            let Some(binary) = system.as_binary() else {
                secret
                    .add(POINTS, || points.iter().try_for_each(|x| system.evaluate(x).map(drop)))?;
                continue;
            };
            let points = points.iter().map(|x| Vector::new(binary.field(), x));
            let points = points.collect::<Result<Vec<_>, _>>()?;
            secret.add(POINTS, || points.iter().try_for_each(|x| binary.evaluate(x).map(drop)))?;
            binary.evaluate_vartime(&points[0])?;
            let each = |x| binary.evaluate_vartime(x).map(drop);
            public.add(POINTS, || points.iter().try_for_each(each))?;
        }
        Ok([secret, public].into_iter().filter(|timing| timing.count() > 0).collect())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.options.iter().filter(|&&(_, value)| value > 0);
        let options: Vec<_> = given.map(|(key, value)| format!("{key}={value}")).collect();
        f.pad(&format!("{}:{}", self.name, options.join(",")))
    }
}

/// Each new state of the standard library's hasher has its own key.
fn random_word() -> u64 {
    RandomState::new().hash_one(())
}

/// X^`degree`, and a random term for each of `exponents`.
fn monic(
    field: &Field,
    degree: usize,
    exponents: impl Iterator<Item = usize>,
) -> Result<Polynomial> {
    let element = || {
        let words = (0..field.degree().div_ceil(64)).flat_map(|_| random_word().to_le_bytes());
        field.element_truncated(&words.collect::<Vec<_>>())
    };
    let terms = exponents.map(|e| (e, element())).chain([(degree, field.one())]);
    Ok(Polynomial::from_terms(field, terms)?)
}

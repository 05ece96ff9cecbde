//! `cargo bench -p quadrica --bench systems`: QUAD against the methods of Berbain, Billet and
//! Gilbert's "Efficient Implementations of Multivariate Quadratic Systems", then that paper's other
//! schemes and the ways to evaluate a system.

mod baseline;

use std::hint::black_box;
use std::time::{Duration, Instant};

use baseline::{Clock, to_row};
use quadrica::algebra::small::{Matrix, QuadraticSystem, Vector};
use quadrica::{Cipher, KemScheme, Result, Scheme, hazmat};

const ROUNDS: usize = 31;
const TURN: Duration = Duration::from_millis(4);

type Baseline = (&'static str, fn(&QuadraticSystem) -> Clock);
type Entry<'a> = (&'static str, Box<dyn FnMut() + 'a>);

/// Runs the entries in turn, and prints the median time of each for one of the `units` in a call.
fn race(title: &str, units: usize, mut entries: Vec<Entry>) {
    let mut times = vec![Vec::new(); entries.len()];
    for _ in 0..ROUNDS {
        for ((_, run), times) in entries.iter_mut().zip(&mut times) {
            run();
            let start = Instant::now();
            let mut calls = 0;
            while start.elapsed() < TURN {
                (0..8).for_each(|_| run());
                calls += 8;
            }
            times.push(start.elapsed().as_nanos() as f64 / (calls * units) as f64);
        }
    }
    println!("\n{title}");
    for ((name, _), mut times) in entries.into_iter().zip(times) {
        times.sort_by(f64::total_cmp);
        println!("  {name:44}{:12.1} ns", times[ROUNDS / 2]);
    }
}

fn quad(name: &str, baselines: &[Baseline]) -> Result<()> {
    const CLOCKS: usize = 50;
    let cipher = Cipher::by_name(name)?;
    let system = &hazmat::cipher_systems(&cipher)[0];
    let mut entries: Vec<Entry> = Vec::new();
    for (method, prepare) in baselines {
        let clock = prepare(system);
        let mut bytes = [0; 40];
        let mut state = [0; 5];
        for _ in 0..100 {
            let x = bytes;
            system.evaluate_packed(&x[..20], &mut bytes)?;
            state = clock(&state);
            assert_eq!(state, to_row(&bytes), "{method}");
        }
        let run = move || (0..CLOCKS).for_each(|_| state = black_box(clock(&state)));
        entries.push((method, Box::new(run)));
    }
    for (method, cipher) in
        [("quadrica", cipher.clone()), ("quadrica, vartime", cipher.clone().vartime())]
    {
        let mut stream = cipher.keystream(&[1; 20], &[2; 10])?;
        let mut bytes = [0; 20 * CLOCKS];
        entries.push((method, Box::new(move || stream.apply(black_box(&mut bytes)).unwrap())));
    }
    race(&format!("{name}, a byte"), 20 * CLOCKS, entries);
    Ok(())
}

fn verification(name: &str) -> Result<()> {
    let (secret_key, public_key) =
        Scheme::by_name(name)?.allow_insecure().generate_from_seed(&[3; 32])?;
    let signature = secret_key.sign("message")?;
    let key = public_key.prepare()?;
    let verify = || key.verify("message", &signature).unwrap();
    race(name, 1, vec![("verify with a prepared key", Box::new(verify))]);
    Ok(())
}

fn pmi() -> Result<()> {
    let scheme = KemScheme::by_name("pmi-plus-84")?;
    let (secret_key, public_key) = scheme.generate_from_seed(&[3; 32])?;
    let system = hazmat::system(public_key.clone())?;
    let (ciphertext, _) = public_key.encapsulate()?;
    let entries: Vec<Entry> = vec![
        (
            "the image of a block",
            Box::new(|| system.evaluate_packed(&[5; 11], &mut [0; 13]).unwrap()),
        ),
        ("keygen", Box::new(|| drop(scheme.generate()))),
        ("encapsulate", Box::new(|| drop(public_key.encapsulate()))),
        ("decapsulate", Box::new(|| drop(secret_key.decapsulate(&ciphertext)))),
    ];
    race(scheme.name(), 1, entries);
    Ok(())
}

fn evaluation(name: &str) -> Result<()> {
    const POINTS: usize = 32;
    let cipher = Cipher::by_name(name)?;
    let system = &hazmat::cipher_systems(&cipher)[0];
    let field = system.field();
    let n = system.variables();
    let mut bytes = [0; 20 * POINTS];
    cipher.keystream(&[1; 20], &[2; 10])?.apply(&mut bytes)?;
    let all = Vector::from_packed(field, n * POINTS, &bytes)?;
    let matrix = Matrix::new(field, POINTS, n, &all)?;
    let points = all.chunks(n).map(|x| Vector::new(field, x)).collect::<Result<Vec<_>, _>>()?;
    let target = Vector::from_packed(field, 2 * n, &[0; 40])?;
    let each = |run: &dyn Fn(&Vector) -> bool| points.iter().for_each(|x| assert!(run(x)));
    let entries: Vec<Entry> = vec![
        ("evaluate", Box::new(|| each(&|x| system.evaluate(x).is_ok()))),
        ("evaluate_many", Box::new(|| drop(system.evaluate_many(&matrix)))),
        ("evaluate_vartime", Box::new(|| each(&|x| system.evaluate_vartime(x).is_ok()))),
        (
            "is_solution_vartime, rejecting",
            Box::new(|| each(&|x| system.is_solution_vartime(x, &target) == Ok(false))),
        ),
    ];
    race(&format!("{system:?}, a point"), POINTS, entries);
    Ok(())
}

fn main() -> Result<()> {
    let cpu = quadrica::cpu_name().unwrap_or_default();
    println!("{cpu}, back end {}", quadrica::Backend::from_env()?);
    quad("quad-2-160", &[("nonzero monomials, differential trick", baseline::nonzero_monomials)])?;
    quad(
        "quad-16-40",
        &[
            ("bitsliced, four tables", baseline::bitsliced),
            ("one table", baseline::tables::<41, 1>),
        ],
    )?;
    quad("quad-256-20", &[("two tables", baseline::tables::<21, 2>)])?;
    verification("sflash-v2")?;
    verification("rainbow-2005")?;
    pmi()?;
    Cipher::all()?.iter().try_for_each(|cipher| evaluation(cipher.name()))
}

//! `quadrica sign`

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrica::SecretKey;

use crate::input::{self, Input, KeyOptions, is_dash};
use crate::output::{Contents, Output, with_suffix};
use crate::{files, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    /// Where to write the signature; - is standard output [default: FILE.sig, or - if FILE is -]
    #[arg(long, value_name = "SIG")]
    out: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Replace SIG even if it seems to be a key
    #[arg(long)]
    force: bool,
    /// Give each attempt of GeMSS, Gui or DualModeMS one path, whatever its polynomial; slower
    #[arg(long)]
    oblivious: bool,
    /// The files to sign; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!(args.out.is_none() || args.files.len() == 1, "--out goes with only one file");
    let inputs: Vec<&Path> = args.files.iter().chain([&args.key]).map(PathBuf::as_path).collect();
    input::check_one_stdin(&inputs)?;
    let (key, _) = args.key_options.read::<SecretKey>(&args.key)?;
    // Nothing is signed unless every file can be.
    let mut outputs = outputs(args, &inputs)?.into_iter();

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let bar = terminal::dormant("signing".to_owned());
    let key = key.with_options(|scheme| {
        let scheme = terminal::follow(scheme, &bar);
        if args.oblivious { scheme.with_oblivious_signing() } else { scheme }
    });
    let prepared = (args.files.len() > 1).then(|| key.prepare()).transpose()?;
    for run in files::runs(&args.files) {
        let signatures = match (run, &prepared) {
            ([_, _, ..], Some(prepared)) => prepared.sign_batch(
                &run.iter().map(|file| files::read(file)).collect::<Result<Vec<_>>>()?,
            )?,
            _ => {
                let message = Input::open(&run[0])?;
                let failure = format!("cannot sign {}", message.name);
                let signature = match &prepared {
                    Some(prepared) => prepared.sign(message.into_message()),
                    None => key.sign(message.into_message()),
                };
                vec![signature.context(failure)?]
            }
        };
        for (signature, output) in signatures.iter().zip(&mut outputs) {
            output.write(signature)?;
        }
    }
    Ok(())
}

fn outputs(args: &Args, inputs: &[&Path]) -> Result<Vec<Output>> {
    // Among many inputs, an output is compared only with the one that it may be.
    let by_place: HashMap<_, _> =
        inputs.iter().filter_map(|&input| Some((input.canonicalize().ok()?, input))).collect();
    let (stdin, mut taken) = (inputs.iter().copied().find(|input| is_dash(input)), HashSet::new());
    let output = |file: &PathBuf| {
        // Opening a pipe a second time could block.
        if !file.exists() || file.is_file() || file.is_dir() {
            Input::open(file)?;
        }
        let out = match &args.out {
            Some(out) => out.clone(),
            None if is_dash(file) => "-".into(),
            None => with_suffix(file, ".sig"),
        };
        let alias = out.canonicalize().ok().and_then(|place| by_place.get(&place).copied());
        let rivals: Vec<&Path> =
            [args.key.as_path(), file].into_iter().chain(alias).chain(stdin).collect();
        ensure!(taken.insert(place(&out)), "{} would be written twice", terminal::quoted(&out));
        Output::new(&out, Contents::Signature, args.force, &rivals)?.for_binary()
    };
    args.files.iter().map(output).collect()
}

/// Where a file is or would be, with links resolved.
fn place(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

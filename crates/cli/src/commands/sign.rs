//! `quadrica sign`

use std::path::{Path, PathBuf};

use quadrica::SecretKey;
use quadrica::key_file::TextSignature;

use crate::input::{Half, Input, SecretKeyOptions};
use crate::output::{self, Contents, Output, Outputs, with_suffix};
use crate::streams::is_dash;
use crate::{files, terminal};
use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret key
    #[arg(long)]
    key: PathBuf,
    /// Where to write the signature; - is standard output [default: FILE.sig, or - if FILE is -]
    #[arg(long, value_name = "SIG")]
    out: Option<PathBuf>,
    #[command(flatten)]
    key_options: SecretKeyOptions,
    /// Write text that names the set and the key, and not bare bytes
    #[arg(long)]
    armor: bool,
    /// Replace SIG even if it is not an earlier signature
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
    let files = files::without_signatures(&args.files);
    let (key, _) = args.key_options.read::<SecretKey>(&args.key, Some(Half::Secret))?;
    let outputs = outputs(args, &files, key.scheme().signature_len())?;

    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let bar = terminal::dormant("signing".to_owned());
    let key = key.with_options(|scheme| {
        let scheme = terminal::follow(scheme, &bar);
        if args.oblivious { scheme.with_oblivious_signing() } else { scheme }
    });
    let mut signatures = sign(&key, &files)?;
    if args.armor {
        let by_this_key = TextSignature::new(&key, &[])?;
        for signature in &mut signatures {
            *signature = by_this_key.with_bytes(signature).to_pem().into_bytes();
        }
    }
    output::write_all(outputs.into_iter().zip(signatures.iter().map(Vec::as_slice)))
}

fn outputs(args: &Args, files: &[PathBuf], signature_len: usize) -> Result<Vec<Output>> {
    let inputs = args.key_options.inputs(files.iter().chain([&args.key]));
    let mut outputs = Outputs::new(args.force, &inputs);
    let output = |file: &PathBuf| {
        Input::check(file)?;
        let out = args.out.clone().unwrap_or_else(|| signature_path(file));
        let output = outputs.add(&out, Contents::Signature(signature_len))?;
        if args.armor { Ok(output) } else { output.for_binary() }
    };
    files.iter().map(output).collect()
}

/// Where the signature of `file` goes by default.
pub(super) fn signature_path(file: &Path) -> PathBuf {
    if is_dash(file) { file.to_owned() } else { with_suffix(file, ".sig") }
}

fn sign(key: &SecretKey, files: &[PathBuf]) -> Result<Vec<Vec<u8>>> {
    let prepared = (files.len() > 1).then(|| key.prepare()).transpose()?;
    let mut signatures = Vec::new();
    for run in files::runs(files) {
        if let ([_, _, ..], Some(prepared)) = (run, &prepared) {
            let messages = run.iter().map(|file| files::read(file)).collect::<Result<Vec<_>>>()?;
            signatures.extend(prepared.sign_batch(&messages)?);
            continue;
        }
        let message = Input::open(&run[0])?;
        let failure = format!("cannot sign {}", message.name);
        let signature = match &prepared {
            Some(prepared) => prepared.sign(message.into_message()),
            None => key.sign(message.into_message()),
        };
        signatures.push(signature.context(failure)?);
    }
    Ok(signatures)
}

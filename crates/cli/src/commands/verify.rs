//! `quadrica verify`

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use quadrica::{Error, Message, PreparedPublicKey, PublicKey, Scheme};
use zeroize::Zeroizing;

use crate::input::{self, Half, Input, KeyOptions, name};
use crate::output::with_suffix;
use crate::streams::is_dash;
use crate::{DoesNotHold, files, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The public key
    #[arg(long = "pub", value_name = "PUB")]
    public_key: PathBuf,
    /// The signature [default: FILE.sig]
    #[arg(long)]
    sig: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// The signed files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!(args.sig.is_none() || args.files.len() == 1, "--sig goes with only one file");
    ensure!(
        args.sig.is_some() || !args.files.iter().any(|file| is_dash(file)),
        "give --sig SIG when the message is standard input"
    );
    let files = files::without_signatures(&args.files);
    let (key, _) = args.key_options.read::<PublicKey>(&args.public_key, Some(Half::Public))?;
    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    if let [file] = &files[..] {
        let verdict =
            args.stream(file, key.scheme(), |message, signature| key.verify(message, signature));
        return verdict.and_then(|()| show(file, key.scheme()));
    }

    let (key, mut failures) = (key.prepare()?, Vec::new());
    for run in files::runs(&files) {
        for (file, verdict) in run.iter().zip(args.check_run(run, &key)?) {
            match verdict {
                Ok(()) => show(file, key.public_key().scheme())?,
                Err(error) => {
                    terminal::report("error", format_args!("{error:#}"));
                    failures.push(error.is::<DoesNotHold>());
                }
            }
        }
    }
    let summary = format!("{} of {} files are not verified", failures.len(), files.len());
    ensure!(!failures.contains(&false), summary);
    ensure!(failures.is_empty(), DoesNotHold(summary));
    Ok(())
}

/// A closed pipe must not hide a later verdict, and the exit status tells the result in any case.
fn show(file: &Path, scheme: &Scheme) -> Result<()> {
    match writeln!(io::stdout(), "valid {scheme} signature for {}", name(file)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn invalid(file: &Path, scheme: &Scheme, signature: &[u8]) -> anyhow::Error {
    let len = scheme.signature_len();
    let cause = match signature.len().cmp(&len) {
        Ordering::Less => format!("it is shorter than the {len} bytes of {scheme}"),
        Ordering::Greater => input::saved_as(signature, len)
            .unwrap_or_else(|| format!("it is longer than the {len} bytes of {scheme}")),
        Ordering::Equal => "it does not belong to this message and key".to_owned(),
    };
    anyhow!(DoesNotHold(format!("invalid signature for {}: {cause}", name(file))))
}

impl Args {
    fn signature_of(&self, file: &Path) -> PathBuf {
        self.sig.clone().unwrap_or_else(|| with_suffix(file, ".sig"))
    }

    fn read_signature(&self, file: &Path, scheme: &Scheme) -> Result<Zeroizing<Vec<u8>>> {
        Input::open(&self.signature_of(file))?.read_bare(scheme.signature_len())
    }

    fn stream(
        &self,
        file: &Path,
        scheme: &Scheme,
        verify: impl FnOnce(Message, &[u8]) -> quadrica::Result<()>,
    ) -> Result<()> {
        let (message, signature) = (Input::open(file)?, self.read_signature(file, scheme)?);
        match verify(message.into_message(), &signature) {
            Err(Error::InvalidSignature) => Err(invalid(file, scheme, &signature)),
            result => result.with_context(|| format!("cannot verify {}", name(file))),
        }
    }

    /// A verdict for each file of a [run](files::runs).
    fn check_run(&self, run: &[PathBuf], key: &PreparedPublicKey) -> Result<Vec<Result<()>>> {
        let scheme = key.public_key().scheme();
        if let [file] = run {
            return Ok(vec![
                self.stream(file, scheme, |message, signature| key.verify(message, signature)),
            ]);
        }
        let read = |file: &PathBuf| Ok((files::read(file)?, self.read_signature(file, scheme)?));
        let pairs: Vec<Result<_>> = run.iter().map(read).collect();
        let signed: Vec<_> =
            pairs.iter().flatten().map(|(message, signature)| (message, &signature[..])).collect();
        let verdicts = key.verify_batch(&signed)?;
        let mut verdicts = verdicts.each().iter();
        let verdict = |(file, pair): (&PathBuf, Result<(_, Zeroizing<Vec<u8>>)>)| {
            let (_, signature) = pair?;
            if verdicts.next() == Some(&true) {
                Ok(())
            } else {
                Err(invalid(file, scheme, &signature))
            }
        };
        Ok(run.iter().zip(pairs).map(verdict).collect())
    }
}

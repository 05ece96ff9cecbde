//! `quadrica verify`

mod verdict;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrica::{Error, Message, PreparedPublicKey, PublicKey};
use serde_json::{Value, json};

use self::verdict::{Failure, Signature, Verdict};
use crate::input::{Input, KeyOptions, name};
use crate::output::with_suffix;
use crate::streams::{self, is_dash};
use crate::{DoesNotHold, files, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The public key
    #[arg(long = "pub", value_name = "PUB")]
    public_key: PathBuf,
    /// The signature, as bare bytes or as text [default: FILE.sig]
    #[arg(long)]
    sig: Option<PathBuf>,
    #[command(flatten)]
    key_options: KeyOptions,
    /// Print an object with the verdict on each file
    #[arg(long, conflicts_with = "quiet")]
    json: bool,
    /// Print no verdict: the exit status tells it
    #[arg(long, short)]
    quiet: bool,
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
    if args.json {
        streams::stdout()?;
    }
    let files = files::without_signatures(&args.files);
    let key = args.key_options.read_public::<PublicKey>(&args.public_key)?;
    terminal::warn_if_insecure(key.scheme().name(), key.scheme().security());
    let prepared = (files.len() > 1).then(|| key.prepare()).transpose()?;

    let mut verdicts = Vec::new();
    for run in files::runs(&files) {
        let of_run = match (&prepared, run) {
            (Some(prepared), [_, _, ..]) => args.check_together(run, prepared)?,
            (Some(prepared), _) => {
                vec![args.stream(&run[0], &key, |message, bytes| prepared.verify(message, bytes))]
            }
            (None, _) => {
                vec![args.stream(&run[0], &key, |message, bytes| key.verify(message, bytes))]
            }
        };
        for (file, verdict) in run.iter().zip(&of_run) {
            args.show(file, verdict, &key)?;
        }
        verdicts.extend(of_run);
    }

    let failures = verdicts.iter().filter(|verdict| verdict.is_err()).count();
    if args.json {
        let each: Vec<_> = files.iter().zip(&verdicts).map(to_json).collect();
        let fingerprint = hex::encode(key.fingerprint());
        let object = json!({
            "valid": failures == 0, "scheme": key.scheme().name(), "fingerprint": fingerprint, "files": each,
        });
        print(format_args!("{object:#}"))?;
    }
    // With one file, its own line has said all.
    let summary = if files.len() > 1 && !args.quiet && !args.json {
        format!("{failures} of {} files are not verified", files.len())
    } else {
        String::new()
    };
    ensure!(!verdicts.iter().any(|verdict| matches!(verdict, Err(Failure::Error(_)))), summary);
    ensure!(failures == 0, DoesNotHold(summary));
    Ok(())
}

fn to_json((file, verdict): (&PathBuf, &Verdict)) -> Value {
    let (reason, message) = match verdict {
        Ok(()) => (None, None),
        Err(Failure::Invalid { reason, cause }) => (Some(*reason), Some(cause.clone())),
        Err(Failure::Error(error)) => (Some("error"), Some(format!("{error:#}"))),
    };
    let file = (!terminal::is_withheld(file)).then(|| file.to_string_lossy());
    json!({ "file": file, "valid": verdict.is_ok(), "reason": reason, "message": message })
}

/// A closed pipe must not hide a later verdict, and the exit status tells the result in any case.
fn print(line: impl std::fmt::Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

impl Args {
    fn show(&self, file: &Path, verdict: &Verdict, key: &PublicKey) -> Result<()> {
        match verdict {
            Err(Failure::Error(error)) => terminal::report("error", format_args!("{error:#}")),
            _ if self.quiet || self.json => {}
            Err(Failure::Invalid { cause, .. }) => {
                terminal::report(
                    "error",
                    format_args!("invalid signature for {}: {cause}", name(file)),
                );
            }
            Ok(()) => print(format_args!("valid {} signature for {}", key.scheme(), name(file)))?,
        }
        Ok(())
    }

    fn read_signature(&self, file: &Path, key: &PublicKey) -> Result<Signature, Failure> {
        let path = self.sig.clone().unwrap_or_else(|| with_suffix(file, ".sig"));
        let contents = Input::open(&path)?.read_signature(key.scheme().signature_len())?;
        Signature::new(contents, key).map_err(|failure| match failure {
            Failure::Error(error) => error.context(name(&path)).into(),
            invalid => invalid,
        })
    }

    fn stream(
        &self,
        file: &Path,
        key: &PublicKey,
        verify: impl FnOnce(Message, &[u8]) -> quadrica::Result<()>,
    ) -> Verdict {
        let message = Input::open(file)?;
        let signature = self.read_signature(file, key)?;
        match verify(message.into_message(), &signature.bytes) {
            Err(Error::InvalidSignature) => Err(signature.refused()),
            result => Ok(result.with_context(|| format!("cannot verify {}", name(file)))?),
        }
    }

    /// A verdict for each file of a [run](files::runs).
    fn check_together(&self, run: &[PathBuf], key: &PreparedPublicKey) -> Result<Vec<Verdict>> {
        let read =
            |file: &PathBuf| Ok((files::read(file)?, self.read_signature(file, key.public_key())?));
        let pairs: Vec<Result<_, Failure>> = run.iter().map(read).collect();
        let signed: Vec<_> = pairs
            .iter()
            .flatten()
            .map(|(message, signature)| (message, &signature.bytes))
            .collect();
        let verdicts = key.verify_batch(&signed)?;
        let mut verdicts = verdicts.each().iter();
        let verdict = |pair: Result<(_, Signature), Failure>| {
            let (_, signature) = pair?;
            if verdicts.next() == Some(&true) { Ok(()) } else { Err(signature.refused()) }
        };
        Ok(pairs.into_iter().map(verdict).collect())
    }
}

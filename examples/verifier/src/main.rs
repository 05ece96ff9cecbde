//! Checks a `uov-ip-pkc-skc` signature: `verifier BARE_PUBLIC_KEY MESSAGE SIGNATURE`.

use std::process::ExitCode;
use std::{env, fs, io};

use quadrica::signature::Verifier;
use quadrica::{Signature, VerifyingKey, uov};

fn check() -> Result<(), String> {
    let files: io::Result<Vec<_>> = env::args_os().skip(1).map(fs::read).collect();
    let [key, message, signature] = &files.map_err(|error| error.to_string())?[..] else {
        return Err("usage: verifier BARE_PUBLIC_KEY MESSAGE SIGNATURE".into());
    };
    let key = VerifyingKey::<uov::IpPkcSkc>::from_bytes(key).map_err(|error| error.to_string())?;
    Signature::try_from(&signature[..])
        .and_then(|signature| key.verify(message, &signature))
        .map_err(|_| "the signature is not valid".into())
}

fn main() -> ExitCode {
    check()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

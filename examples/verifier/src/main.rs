//! Checks a `uov-ip-pkc-skc` signature: `verifier BARE_PUBLIC_KEY MESSAGE SIGNATURE`.

use std::error::Error;
use std::{env, fs};

use quadrica::signature::Verifier;
use quadrica::{Signature, VerifyingKey, uov};

fn main() -> Result<(), Box<dyn Error>> {
    let files = env::args_os().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let [key, message, signature] = &files[..] else {
        return Err("usage: verifier BARE_PUBLIC_KEY MESSAGE SIGNATURE".into());
    };
    let key = VerifyingKey::<uov::IpPkcSkc>::from_bytes(key)?;
    Ok(key.verify(message, &Signature::try_from(&signature[..])?)?)
}

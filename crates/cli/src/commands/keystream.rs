//! `quadrica keystream`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use quadrica::Cipher;
use zeroize::Zeroizing;

use crate::input::{hex_bytes, secret_bytes};
use crate::output::Outputs;
use crate::terminal;

/// Small enough that a reader which leaves is soon noticed.
const CHUNK: usize = 16 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A stream cipher from `quadrica list`
    scheme: String,
    /// A file that holds the key, bare or in hexadecimal; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present = "key")]
    key_file: Option<PathBuf>,
    /// A key that is no secret, as in a test
    #[arg(long, value_name = "HEX", conflicts_with = "key_file")]
    key: Option<String>,
    /// The IV, which must never be used twice with one key
    #[arg(long, value_name = "HEX")]
    iv: String,
    /// The number of bytes to write
    #[arg(long, value_name = "N")]
    length: u64,
    /// Take the fastest method, even if its timing reveals the secret state
    #[arg(long)]
    vartime: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let cipher = Cipher::by_name(&args.scheme)?;
    let cipher = if args.vartime { cipher.vartime() } else { cipher };
    let key = match &args.key_file {
        Some(path) => secret_bytes(path, cipher.key_lens())?,
        None => hex_bytes("--key", args.key.as_deref().unwrap_or_default())?,
    };
    let mut stream = cipher.keystream(&key, &hex_bytes("--iv", &args.iv)?)?;
    stream.check_len(args.length)?;
    let out = Outputs::new(false, args.key_file.as_deref().as_slice()).stdout()?.file;
    ensure!(!out.is_terminal(), "refusing to write binary data to a terminal; redirect it");

    terminal::warn_if_insecure(cipher.name(), cipher.security());
    let mut left = args.length;
    let mut chunk = Zeroizing::new(vec![0; CHUNK]);
    let mut out = terminal::byte_counter(Some(args.length)).wrap_write(out);
    while left > 0 {
        let bytes = &mut chunk[..left.min(CHUNK as u64) as usize];
        bytes.fill(0);
        stream.apply(bytes)?;
        out.write_all(bytes)?;
        left -= bytes.len() as u64;
    }
    Ok(out.flush()?)
}

//! `quadrica keystream`

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use quadrica::Cipher;
use zeroize::Zeroizing;

use crate::input::hex_bytes;
use crate::terminal;

/// Small enough that a reader which leaves is soon noticed.
const CHUNK: usize = 16 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A stream cipher from `quadrica list`
    scheme: String,
    /// The key, which other users of this machine may see in the list of processes
    #[arg(long, value_name = "HEX")]
    key: String,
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
    let mut stream =
        cipher.keystream(&hex_bytes("--key", &args.key)?, &hex_bytes("--iv", &args.iv)?)?;
    stream.check_len(args.length)?;
    let out = io::stdout().lock();
    ensure!(!out.is_terminal(), "refusing to write binary data to a terminal; redirect it");

    terminal::warn_if_insecure(cipher.name(), cipher.security());
    let (mut left, mut chunk) = (args.length, Zeroizing::new(vec![0; CHUNK]));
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

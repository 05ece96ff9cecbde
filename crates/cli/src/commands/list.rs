//! `quadrica list`

use std::io::{self, Write};

use anyhow::Result;
use quadrica::Scheme;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print an array of objects, with each set's best attack and its source
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let schemes = Scheme::all()?;
    let mut out = io::stdout();
    if args.json {
        writeln!(out, "{:#}", schemes.iter().map(to_json).collect::<Value>())?;
        return Ok(());
    }
    let width = schemes.iter().map(|scheme| scheme.name().len()).max().unwrap_or(0);
    writeln!(out, "{:width$}  public key  secret key  signature  claim  status", "name")?;
    for scheme in &schemes {
        let security = scheme.security();
        writeln!(
            out,
            "{scheme:width$}  {:10}  {:10}  {:9}  {:>5}  {}",
            scheme.public_key_len(),
            scheme.secret_key_len(),
            scheme.signature_len(),
            security.claimed_bits.map_or_else(|| "-".to_owned(), |bits| bits.to_string()),
            security.status,
        )?;
    }
    Ok(())
}

pub(super) fn to_json(scheme: &Scheme) -> Value {
    let security = scheme.security();
    json!({
        "name": scheme.name(),
        "family": scheme.family(),
        "public_key_bytes": scheme.public_key_len(),
        "secret_key_bytes": scheme.secret_key_len(),
        "signature_bytes": scheme.signature_len(),
        "status": security.status.to_string(),
        "insecure": security.status.is_insecure(),
        "claimed_bits": security.claimed_bits,
        "best_attack": security.best_attack,
        "attack_bits": security.attack_bits,
        "source": security.source,
        "note": security.note,
    })
}

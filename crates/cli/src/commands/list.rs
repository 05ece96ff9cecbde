//! `quadrica list`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use quadrica::AnyScheme;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the sets of this family, such as mayo or qr-uov
    family: Option<String>,
    /// Print an array of objects, with each set's best attack and its source
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let schemes = sets_of(args.family.as_deref())?;
    let mut out = io::stdout();
    if args.json {
        writeln!(out, "{:#}", schemes.iter().map(to_json).collect::<Value>())?;
        return Ok(());
    }
    let width = schemes.iter().map(|scheme| scheme.name().len()).max().unwrap_or(0);
    writeln!(out, "{:width$}  public key  secret key  signature  claim  status", "name")?;
    for family in schemes.chunk_by(|one, next| one.family() == next.family()) {
        writeln!(out)?;
        for scheme in family {
            writeln!(out, "{scheme:width$}  {}", columns(scheme))?;
        }
    }
    Ok(())
}

/// The sets of a family, whose name may have any case and punctuation, or else every set.
fn sets_of(family: Option<&str>) -> Result<Vec<AnyScheme>> {
    let mut schemes = AnyScheme::all()?;
    let Some(family) = family else { return Ok(schemes) };
    let mut families: Vec<_> = schemes.iter().map(AnyScheme::family).collect();
    families.dedup();
    let letters = |name: &str| {
        name.to_lowercase().replace('+', "plus").replace(|c: char| !c.is_alphanumeric(), "")
    };
    schemes.retain(|scheme| letters(scheme.family()) == letters(family));
    ensure!(!schemes.is_empty(), "a family is one of {}", families.join(", "));
    Ok(schemes)
}

fn columns(scheme: &AnyScheme) -> String {
    let security = scheme.security();
    let sizes = sizes(scheme);
    let size = |wanted: &[&str]| {
        let found = sizes.iter().find(|(what, _)| wanted.contains(what));
        found.map_or_else(|| "-".to_owned(), |(_, len)| len.to_string())
    };
    format!(
        "{:>10}  {:>10}  {:>9}  {:>5}  {}",
        size(&["public key"]),
        size(&["secret key", "key"]),
        size(&["signature"]),
        security.claimed_bits.map_or_else(|| "-".to_owned(), |bits| bits.to_string()),
        security.status,
    )
}

/// What a set makes or takes, with the size of each in bytes.
pub(super) fn sizes(scheme: &AnyScheme) -> Vec<(&'static str, usize)> {
    let pair = scheme
        .key_pair_lens()
        .map(|[secret, public]| [("public key", public), ("secret key", secret)]);
    let others = match scheme {
        AnyScheme::Signature(set) => vec![("signature", set.signature_len())],
        AnyScheme::Kem(set) => vec![("ciphertext", set.ciphertext_len())],
        AnyScheme::Cipher(set) => {
            vec![("key", set.key_lens().last().copied().unwrap_or(0)), ("iv", set.iv_len())]
        }
        _ => Vec::new(),
    };
    pair.into_iter().flatten().chain(others).collect()
}

pub(super) fn to_json(scheme: &AnyScheme) -> Value {
    let security = scheme.security();
    let mut object = json!({
        "name": scheme.name(),
        "family": scheme.family(),
        "purpose": scheme.purpose(),
        "status": security.status.to_string(),
        "insecure": security.status.is_insecure(),
        "claimed_bits": security.claimed_bits,
        "best_attack": security.best_attack,
        "attack_bits": security.attack_bits,
        "source": security.source,
        "note": security.note,
    });
    for (what, len) in sizes(scheme) {
        object[format!("{}_bytes", what.replace(' ', "_"))] = len.into();
    }
    object
}

//! `quadrica demo`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use quadrica::Scheme;

use crate::terminal;
use crate::timing::Plan;

const MESSAGE: &str = "Pay Alice 10 euros.";
const ALTERED: &str = "Pay Alice 90 euros.";

/// One set of each signature family, in the catalogue's order, which has the candidates first.
pub(super) fn run() -> Result<()> {
    let mut schemes = Scheme::all()?;
    schemes.dedup_by_key(|scheme| scheme.family());
    let mut out = io::stdout();
    writeln!(
        out,
        "Each set makes a key and signs, on {}.",
        terminal::machine(schemes[0].backend())
    )?;
    writeln!(out, "Each signature is valid for {MESSAGE:?}, and refused for {ALTERED:?}")?;
    writeln!(out, "Sizes are in bytes, and times are medians.\n")?;
    let heads = ["public key", "signature", "keygen", "sign", "verify"].map(str::to_owned);
    writeln!(out, "{}  status", row("family", "set", &heads))?;
    for scheme in schemes {
        let scheme = scheme.allow_insecure();
        let status = scheme.security().status;
        let verdict = if status.is_insecure() { "INSECURE: " } else { "" };
        let row = row(scheme.family(), scheme.name(), &figures(&scheme)?);
        writeln!(out, "{row}  {verdict}{status}")?;
    }
    writeln!(out, "\n`quadrica list` shows every set, and `quadrica --help` every command.")?;
    Ok(())
}

fn row(family: &str, set: &str, figures: &[String]) -> String {
    let figures = figures.iter().map(|figure| format!("{figure:>11}"));
    format!("{family:11}{set:20}") + &figures.collect::<String>()
}

/// The sizes and times of a set, once it has shown that it works.
fn figures(scheme: &Scheme) -> Result<Vec<String>> {
    let (secret_key, public_key) = scheme.generate()?;
    let signature = secret_key.sign(MESSAGE)?;
    public_key.verify(MESSAGE, &signature)?;
    ensure!(public_key.verify(ALTERED, &signature).is_err(), "an altered message was accepted");

    let time = Duration::from_millis(200);
    let timings = Plan { least: time, most: time, threads: NonZeroUsize::MIN }.one_off(scheme)?;
    let sizes = [scheme.public_key_len(), signature.len()].map(|len| len.to_string());
    let medians = timings.iter().map(|timing| format!("{:.1?}", timing.quartiles()[1]));
    Ok(sizes.into_iter().chain(medians).collect())
}

//! `quadrica demo`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use quadrica::Scheme;

use crate::terminal;
use crate::timing::{Plan, Timing};

const MESSAGE: &str = "Pay Alice 10 euros.";
const ALTERED: &str = "Pay Alice 90 euros.";

pub(super) fn run() -> Result<()> {
    let mut schemes = Scheme::all()?;
    schemes.dedup_by_key(|scheme| scheme.family());
    for scheme in schemes {
        show(&scheme.allow_insecure())?;
    }
    writeln!(
        io::stdout(),
        "`quadrica list` shows every set, and `quadrica --help` every command."
    )?;
    Ok(())
}

fn show(scheme: &Scheme) -> Result<()> {
    let mut out = io::stdout();
    let security = scheme.security();
    let verdict = if security.status.is_insecure() { "INSECURE: " } else { "" };
    writeln!(out, "{} ({scheme}) on {}", scheme.family(), terminal::machine(scheme))?;
    writeln!(out, "  status     {verdict}{}", terminal::status(security))?;
    writeln!(out, "  attack     {}", terminal::attack(security))?;

    let (secret_key, public_key) = scheme.generate()?;
    let (secret_len, public_len) = (scheme.secret_key_len(), scheme.public_key_len());
    writeln!(out, "  keys       {secret_len} secret bytes, {public_len} public bytes")?;

    let signature = secret_key.sign(MESSAGE)?;
    writeln!(out, "  signature  {} bytes: {:.32}...", signature.len(), hex::encode(&signature))?;

    public_key.verify(MESSAGE, &signature)?;
    writeln!(out, "  check      valid for {MESSAGE:?}")?;
    ensure!(public_key.verify(ALTERED, &signature).is_err(), "an altered message was accepted");
    writeln!(out, "             refused for {ALTERED:?}")?;

    let time = Duration::from_millis(300);
    let timings = Plan { least: time, most: time, threads: NonZeroUsize::MIN }.one_off(scheme)?;
    let median = |timing: &Timing| format!("{} {:.1?}", timing.operation, timing.quartiles()[1]);
    let times: Vec<_> = timings.iter().map(median).collect();
    writeln!(out, "  times      {} (medians)\n", times.join(", "))?;
    Ok(())
}

//! The subcommands, each with its arguments in a file of its own.

mod bench;
mod completions;
mod convert;
mod decapsulate;
mod demo;
mod encapsulate;
mod estimate;
pub(crate) mod examples;
mod inspect;
mod kat;
mod keygen;
mod keystream;
mod list;
mod manpage;
mod pubkey;
mod roots;
mod sign;
mod system;
mod verify;

use std::io::{self, Write};

use anyhow::Result;
use quadrica::Backend;

use crate::streams;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make keys, sign, verify and show the times, without writing a file
    Demo,
    /// List the parameter sets with their sizes and security status
    List(list::Args),
    /// List the back ends that this CPU can run, the default first
    Backends,
    /// Make a key pair: NAME.key and NAME.pub
    Keygen(keygen::Args),
    /// Compute the public key of a secret key
    Pubkey(pubkey::Args),
    /// Write a key in another library's form, or with another passphrase
    Convert(convert::Args),
    /// Make a detached signature of a file
    Sign(sign::Args),
    /// Check a detached signature of a file
    Verify(verify::Args),
    /// Make a shared secret, and a ciphertext that carries it to the owner of a key
    Encapsulate(encapsulate::Args),
    /// Recover the shared secret from a ciphertext
    Decapsulate(decapsulate::Args),
    /// Write the keystream of a stream cipher, as raw bytes
    Keystream(keystream::Args),
    /// Show the scheme, status, sizes and fingerprint of a key or of a signature as text
    Inspect(inspect::Args),
    /// Show a set's sizes, and the cost of each known attack on it
    Estimate(estimate::Args),
    /// Write or check NIST's known answers (PQCsignKAT.rsp)
    Kat(kat::Args),
    /// Time key generation, signing and verification
    Bench(bench::Args),
    /// Find the roots of a polynomial over GF(2^n)
    Roots(roots::Args),
    /// Make, export and evaluate quadratic systems, for solvers
    #[command(subcommand)]
    System(system::Command),
    /// Print a script that completes commands, options and sets in a shell
    Completions(completions::Args),
    /// Print the manual page
    Manpage,
}

impl Command {
    /// The others give their result in a file or in their status.
    fn only_prints(&self) -> bool {
        use system::Command::{Eval, Forge};

        !matches!(
            self,
            Self::Keygen(_)
                | Self::Pubkey(_)
                | Self::Convert(_)
                | Self::Sign(_)
                | Self::Verify(_)
                | Self::System(Eval(_) | Forge(_))
        )
    }

    pub(crate) fn run(self) -> Result<()> {
        // A bad QUADRICA_BACKEND would otherwise be blamed on the first key file.
        Backend::from_env()?;
        if self.only_prints() {
            streams::stdout()?;
        }
        match self {
            Self::Demo => demo::run(),
            Self::List(args) => list::run(&args),
            Self::Backends => backends(),
            Self::Keygen(args) => keygen::run(&args),
            Self::Pubkey(args) => pubkey::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Sign(args) => sign::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::Encapsulate(args) => encapsulate::run(&args),
            Self::Decapsulate(args) => decapsulate::run(&args),
            Self::Keystream(args) => keystream::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Estimate(args) => estimate::run(&args),
            Self::Kat(args) => kat::run(&args),
            Self::Bench(args) => bench::run(&args),
            Self::Roots(args) => roots::run(&args),
            Self::System(command) => command.run(),
            Self::Completions(args) => completions::run(&args),
            Self::Manpage => manpage::run(),
        }
    }
}

fn backends() -> Result<()> {
    for backend in Backend::available() {
        writeln!(io::stdout(), "{backend}")?;
    }
    Ok(())
}

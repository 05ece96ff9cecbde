//! `quadrica roots`

use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrica::algebra::{Field, Polynomial};

use crate::input::Input;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Each line of FILE is a term, EXPONENT 0xCOEFFICIENT, and # starts a comment. Bit i of a coefficient
stands for t^i. The distinct roots are printed in the same form, ascending, one to a line.")]
pub(crate) struct Args {
    /// The exponents of the field's modulus, such as 174,13,0, or n alone for the default modulus
    #[arg(long, value_name = "EXPONENTS")]
    modulus: String,
    /// The polynomial; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let field: Field = args.modulus.parse().context("--modulus")?;
    let input = Input::open(&args.file)?;
    let name = input.name.clone();
    let f = Polynomial::read(&field, BufReader::new(input.into_reader())).context(name.clone())?;

    let spinner = terminal::spinner("finding roots".to_owned());
    let roots =
        f.roots_vartime().with_context(|| format!("{name} has no terms, or they cancel"))?;
    drop(spinner);

    let mut out = BufWriter::new(io::stdout().lock());
    for root in roots {
        writeln!(out, "{root:#x}")?;
    }
    Ok(out.flush()?)
}

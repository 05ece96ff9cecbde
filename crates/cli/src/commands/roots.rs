//! `quadrica roots`

use std::io::{self, BufWriter, Write};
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
    /// The field's modulus: 8,4,3,1,0 or x^8+x^4+x^3+x+1 or 0x11b; or its degree, for the default one
    #[arg(long)]
    modulus: String,
    /// The polynomial; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let field: Field = args.modulus.parse().context("--modulus")?;
    let input = Input::open(&args.file)?;
    let name = input.name.clone();
    let f = input.parse(|text| Polynomial::read(&field, text))?;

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

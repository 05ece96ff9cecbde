//! The verifier without quadrica, to tell how much the library adds.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let files = env::args_os().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    if files.len() == 3 { Ok(()) } else { Err("three files are needed".into()) }
}

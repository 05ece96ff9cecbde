//! The verifier without quadrica, to tell how much the library adds.

use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let files: io::Result<Vec<_>> = env::args_os().skip(1).map(fs::read).collect();
    match files {
        Ok(files) => ExitCode::from(u8::from(files.len() != 3)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

//! Passphrases, from a file or from the terminal. No message here repeats one.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quadrica::algebra::text;
use quadrica::key_file::KeyFileError;
use zeroize::Zeroizing;

use super::Input;
use crate::streams::is_dash;
use crate::terminal::report;

const MAX_FILE_LEN: usize = 4 << 10;

pub(crate) type Passphrase = Zeroizing<Vec<u8>>;

/// The one line of a file, without its end.
pub(crate) fn read(path: &Path) -> Result<Passphrase> {
    ensure!(
        is_dash(path) || path.symlink_metadata().is_ok(),
        "there is no such passphrase file; its name is left out, since it could be the passphrase"
    );
    let mut input = Input::open(path)?;
    let bytes = input.read_just_past(MAX_FILE_LEN)?;
    let name = input.name;
    ensure!(
        bytes.len() <= MAX_FILE_LEN,
        "{name}: a passphrase file has at most {MAX_FILE_LEN} bytes"
    );
    let mut decoded = Zeroizing::new(Vec::with_capacity(2 * bytes.len()));
    text::decode(&bytes[..], Zeroizing::new([0; 64]).as_mut()).read_to_end(&mut decoded)?;
    ensure!(!decoded.contains(&0), "{name} is binary, or UTF-16 without its byte-order mark");
    let mut lines =
        decoded.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty());
    let line =
        lines.next().with_context(|| format!("{name}: {}", KeyFileError::EmptyPassphrase))?;
    ensure!(lines.next().is_none(), "{name} has more than one line, and a passphrase is one");
    if line.trim_ascii() != line {
        report(
            "warning",
            format_args!("{name} starts or ends with a space, which is part of the passphrase"),
        );
    }
    Ok(line.to_vec().into())
}

/// Asks for the passphrase of the key `name`, which `option` could have given.
pub(crate) fn ask(name: &str, option: &str) -> Result<Passphrase> {
    let no_terminal =
        || format!("a passphrase is needed, and there is no terminal; give {option} FILE");
    // A script can have a terminal that nobody watches.
    ensure!(io::stdin().is_terminal() || io::stderr().is_terminal(), no_terminal());
    let typed =
        rpassword::prompt_password(format!("Passphrase {name}: ")).with_context(no_terminal)?;
    ensure!(!typed.is_empty(), KeyFileError::EmptyPassphrase);
    Ok(typed.into_bytes().into())
}

/// The passphrase for a key that is to be written, if the options call for one.
pub(crate) fn choose(asks: bool, file: Option<&Path>) -> Result<Option<Passphrase>> {
    if !asks {
        return file.map(read).transpose();
    }
    let first = ask("for the new file", "--passphrase-file")?;
    ensure!(first == ask("again", "--passphrase-file")?, "the two passphrases differ");
    Ok(Some(first))
}

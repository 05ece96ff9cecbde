//! Parsing the command line, with messages that repeat neither a secret nor a control character.

use std::env;
use std::ffi::OsStr;

use clap::FromArgMatches;
use clap::error::ErrorKind;

use crate::{Cli, grammar, terminal};

const PATH_IS_WANTED: &str = "\
an argument looks like a key or a seed, so it is not repeated here

The path of a file is wanted after --key, --pub, --key-file and --seed-file.";

const NO_PASSPHRASE_HERE: &str = "\
--passphrase takes no value: it asks on the terminal. A script gives --passphrase-file FILE.";

/// Clap repeats a wrong argument as it is, and that can be a file's name. So its message comes from
/// a second pass, over escaped arguments.
pub(crate) fn parse() -> Cli {
    let cli = grammar().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    cli.unwrap_or_else(|error| {
        let escaped = env::args_os().map(|argument| terminal::escaped(&argument.to_string_lossy()));
        let error = grammar().try_get_matches_from(escaped).err().unwrap_or(error);
        let is_surplus =
            matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::TooManyValues);
        if is_surplus && has_word_after_passphrase() {
            grammar().error(ErrorKind::InvalidValue, NO_PASSPHRASE_HERE).exit()
        }
        if error.use_stderr() && repeats_a_secret(&error) {
            grammar().error(ErrorKind::InvalidValue, PATH_IS_WANTED).exit()
        }
        error.exit()
    })
}

fn has_word_after_passphrase() -> bool {
    let arguments: Vec<_> =
        env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    arguments.iter().any(|word| word.starts_with("--passphrase="))
        || arguments
            .array_windows()
            .any(|[option, next]| option == "--passphrase" && !next.starts_with('-'))
}

fn repeats_a_secret(error: &clap::Error) -> bool {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    // Without quotes, the shell cuts a seed at its spaces.
    let is_digits =
        |text: &str| text.len() >= 2 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let runs = texts.chunk_by(|a, b| is_digits(a) && is_digits(b));
    let pieces = runs.filter(|run| run.len() > 1 && may_be_secret(run.concat().as_ref())).flatten();
    let wholes = arguments.iter().zip(&texts).filter(|(argument, _)| may_be_secret(argument));
    let secrets: Vec<_> =
        wholes.map(|(_, text)| text).chain(pieces).map(|text| terminal::escaped(text)).collect();
    error.context().any(|(_, value)| {
        let shown = value.to_string();
        let is_part = |secret: &String| shown.len() > 1 && secret.contains(&shown);
        may_be_secret(shown.as_ref()) || secrets.iter().any(is_part)
    })
}

/// Whether `argument` could be a key or a seed: a key file's text, hexadecimal, Base64 or bare bytes.
pub(crate) fn may_be_secret(argument: &OsStr) -> bool {
    /// The shortest key has 10 bytes, and a letter or two may have been mistyped.
    const FEWEST_DIGITS: usize = 18;
    let bytes = argument.as_encoded_bytes();
    let count = |is: fn(&u8) -> bool| bytes.iter().filter(|byte| is(byte)).count();
    let len = bytes.len() - count(|byte| byte.is_ascii_whitespace() || b":,".contains(byte));
    let is_path = count(|byte| b"./\\".contains(byte)) > 0;
    let digits = count(u8::is_ascii_hexdigit);
    let is_hex = digits >= FEWEST_DIGITS && !is_path && 4 * digits >= 3 * len;
    let is_base64 = len >= FEWEST_DIGITS
        && count(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte)) == len
        && (5 * count(u8::is_ascii_uppercase) >= len || bytes.ends_with(b"="));
    let is_bare =
        argument.to_str().is_none() && len >= 10 && 4 * count(u8::is_ascii_graphic) < 3 * len;
    let text = argument.to_string_lossy();
    let is_armored = text.contains("-----BEGIN") || text.contains("-----END");
    let mut runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=_-".contains(c));
    is_hex || is_base64 || is_bare || is_armored || runs.any(is_jumbled)
}

/// Whether a run mixes the cases as either alphabet of Base64 does, and as names do not.
fn is_jumbled(run: &str) -> bool {
    /// Base64 for 16 bytes.
    const SHORTEST: usize = 22;
    let is_common = |is: fn(&u8) -> bool| 6 * run.bytes().filter(is).count() >= run.len();
    run.len() >= SHORTEST && is_common(u8::is_ascii_uppercase) && is_common(u8::is_ascii_lowercase)
}

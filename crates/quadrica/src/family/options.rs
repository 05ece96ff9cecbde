//! The `key=value,…` part of a custom set's name.

use alloc::string::String;
use alloc::vec::Vec;

use quadrica_algebra::text::quote;

use crate::base::Result;
use crate::base::error::{invalid, require};

/// Longer than any name that means something.
const MAX_LEN: usize = 200;

/// Options that a family takes out one by one. The order in which it asks, without the defaults,
/// is the canonical name, so that order must never change.
pub(crate) struct Options<'a> {
    unused: Vec<(&'a str, usize)>,
    asked: Vec<&'static str>,
    base: &'a str,
    canonical: Vec<String>,
}

impl<'a> Options<'a> {
    pub(crate) fn parse(base: &'a str, list: &'a str) -> Result<Self> {
        require(
            list.len() <= MAX_LEN,
            format_args!("the options are longer than {MAX_LEN} bytes"),
        )?;
        let mut unused = Vec::new();
        for option in list.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let parsed = option.split_once('=').and_then(|(key, value)| {
                Some((key.trim(), usize::from(value.trim().parse::<u16>().ok()?)))
            });
            let (key, value) = parsed.ok_or_else(|| {
                invalid(format_args!(
                    "{} is not NAME=NUMBER, with a number below 65536",
                    quote(option)
                ))
            })?;
            require(
                unused.iter().all(|(other, _)| *other != key),
                format_args!("{key:?} is given twice"),
            )?;
            unused.push((key, value));
        }
        Ok(Self { unused, asked: Vec::new(), base, canonical: Vec::new() })
    }

    pub(crate) fn take(&mut self, key: &'static str) -> Result<usize> {
        self.resolve(key, None)
    }

    pub(crate) fn take_or(&mut self, key: &'static str, default: usize) -> Result<usize> {
        self.resolve(key, Some(default))
    }

    fn resolve(&mut self, key: &'static str, default: Option<usize>) -> Result<usize> {
        self.asked.push(key);
        let given = self.unused.extract_if(.., |(other, _)| *other == key).next();
        let value = given.map(|(_, value)| value).or(default);
        let value =
            value.ok_or_else(|| invalid(format_args!("{} needs a value for {key}", self.base)))?;
        if Some(value) != default {
            self.canonical.push(format!("{key}={value}"));
        }
        Ok(value)
    }

    /// The canonical name, if no option is left over.
    pub(crate) fn finish(self) -> Result<String> {
        if let Some((key, _)) = self.unused.first() {
            let base = self.base;
            let known = self.asked.join(", ");
            return Err(invalid(format_args!("{base} has no option {key:?}, only {known}")));
        }
        let colon = if self.canonical.is_empty() { "" } else { ":" };
        Ok(format!("{}{colon}{}", self.base, self.canonical.join(",")))
    }
}

//! A parameter set with its name and its status.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;

use ctutils::CtEq;
use quadrica_simd::declassify;

use super::{Algorithm, Context};
use crate::base::error::{check_key_len, malformed_key};
use crate::base::{Result, Security};

/// A named or custom set of the family whose parameters are `P`.
#[derive(Clone)]
pub(crate) struct Set<P: ?Sized> {
    /// The canonical name, in lower case.
    pub(crate) name: Cow<'static, str>,
    /// The version of the scheme, where sets of several are easily confused.
    pub(crate) edition: Option<&'static str>,
    pub(crate) security: Security,
    pub(crate) params: P,
}

/// The sets that [`sets!`](super::sets) has declared.
pub(crate) trait NamedSets: Sized + 'static {
    /// The most representative is first.
    const NAMED: &[&Set<Self>];

    fn named(name: &str) -> Option<&'static Set<Self>> {
        Self::NAMED.iter().copied().find(|set| set.name == name)
    }
}

impl<P> Set<P> {
    pub(crate) const fn named(name: &'static str, params: P, security: Security) -> Self {
        Self { name: Cow::Borrowed(name), edition: None, security, params }
    }

    pub(crate) fn custom(name: String, params: P, security: Security) -> Self {
        Self { name: name.into(), edition: None, security, params }
    }

    pub(crate) const fn of_edition(mut self, edition: &'static str) -> Self {
        self.edition = Some(edition);
        self
    }
}

impl<P: Algorithm + ?Sized> Set<P> {
    pub(crate) fn check_public_key(&self, key: &[u8]) -> Result<()> {
        check_key_len(&self, "public", key, self.params.sizes().public_key)?;
        self.params.check_public_key(key)
    }

    /// Checks only the form.
    pub(crate) fn check_secret_key(&self, key: &[u8]) -> Result<()> {
        check_key_len(&self, "secret", key, self.params.sizes().secret_key)?;
        self.params.check_secret_key(key)
    }

    /// Checks the form, and that the parts fit together.
    pub(crate) fn validate_secret_key(&self, key: &[u8], context: &Context) -> Result<()> {
        self.check_secret_key(key)?;
        match self.params.regenerate_secret_key(key, context) {
            // The caller learns this from the result.
            Some(own) if declassify(own[..].ct_eq(key).to_bool()) => Ok(()),
            Some(_) => Err(malformed_key(format_args!(
                "it is not the {self:#} key that its own seed gives"
            ))),
            None => self.params.validate_secret_key(key, context),
        }
    }
}

/// The name. With `{:#}`, the edition follows.
impl<P: ?Sized> fmt::Display for Set<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.edition {
            Some(edition) if f.alternate() => write!(f, "{} ({edition})", self.name),
            _ => f.pad(&self.name),
        }
    }
}

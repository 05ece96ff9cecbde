//! A parameter set of any kind, for front ends.

use alloc::vec::Vec;
use core::fmt;

use crate::api::{Key, Scheme};
use crate::base::{Attack, Evidence, Result, Security};
use crate::catalogue::{self, Kind};

#[cfg(feature = "quad")]
use super::Cipher;

#[cfg(feature = "pmi")]
use super::KemScheme;

/// Any entry of the catalogue. Two values are equal if they are the same set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyScheme {
    /// A signature scheme.
    Signature(Scheme),
    /// A key encapsulation mechanism.
    #[cfg(feature = "pmi")]
    Kem(KemScheme),
    /// A stream cipher.
    #[cfg(feature = "quad")]
    Cipher(Cipher),
}

/// Evaluates `$body` with `$set` the scheme inside, whatever its type.
macro_rules! inside {
    ($any:expr, $set:ident => $body:expr) => {
        match $any {
            AnyScheme::Signature($set) => $body,
            #[cfg(feature = "pmi")]
            AnyScheme::Kem($set) => $body,
            #[cfg(feature = "quad")]
            AnyScheme::Cipher($set) => $body,
        }
    };
}

impl AnyScheme {
    /// Every named set, kind by kind.
    pub fn all() -> Result<Vec<Self>> {
        let sets = Scheme::all()?.into_iter().map(Self::Signature);
        #[cfg(feature = "pmi")]
        let sets = sets.chain(KemScheme::all()?.into_iter().map(Self::Kem));
        #[cfg(feature = "quad")]
        let sets = sets.chain(Cipher::all()?.into_iter().map(Self::Cipher));
        Ok(sets.collect())
    }

    /// The set of this name, as [`Scheme::by_name`] reads it.
    pub fn by_name(name: &str) -> Result<Self> {
        let name = &catalogue::resolve(name)?;
        match catalogue::kind_of(name) {
            #[cfg(feature = "pmi")]
            Kind::Kem => KemScheme::by_name(name).map(Self::Kem),
            #[cfg(feature = "quad")]
            Kind::Cipher => Cipher::by_name(name).map(Self::Cipher),
            _ => Scheme::by_name(name).map(Self::Signature),
        }
    }

    /// The canonical name.
    pub fn name(&self) -> &str {
        inside!(self, set => set.name())
    }

    /// The name of the scheme that this is a set of.
    pub fn family(&self) -> &'static str {
        inside!(self, set => set.family())
    }

    /// `"signature"`, `"kem"` or `"cipher"`, as the front ends report it.
    #[doc(hidden)]
    pub fn purpose(&self) -> &'static str {
        match self {
            Self::Signature(_) => "signature",
            #[cfg(feature = "pmi")]
            Self::Kem(_) => "kem",
            #[cfg(feature = "quad")]
            Self::Cipher(_) => "cipher",
        }
    }

    /// The set's claim and the best attack on it.
    pub fn security(&self) -> &Security {
        inside!(self, set => set.security())
    }

    /// The attacks for which there is a figure, the cheapest first. Each bounds the set's security
    /// from above, and the [best one](crate::Security::best_attack) may have no figure at all.
    ///
    /// ```
    /// use quadrica::{AnyScheme, Evidence};
    ///
    /// let attacks = AnyScheme::by_name("gemss128")?.attacks();
    /// assert!(attacks.iter().any(|a| (a.evidence, a.bits) == (Evidence::Published, 72.0)));
    /// # Ok::<(), quadrica::Error>(())
    /// ```
    pub fn attacks(&self) -> Vec<Attack> {
        let mut attacks = match self {
            Self::Signature(set) => set.set.params.attacks(),
            #[cfg(feature = "pmi")]
            Self::Kem(_) => crate::schemes::pmi::ATTACKS.into(),
            #[cfg(feature = "quad")]
            Self::Cipher(set) => set.attacks().into(),
        };
        let security = self.security();
        attacks.extend(security.attack_bits.map(|bits| Attack {
            name: security.best_attack,
            bits,
            evidence: Evidence::Published,
            source: security.source,
        }));
        attacks.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        attacks
    }

    /// Known attacks that no formula of [`attacks`](Self::attacks) covers. They may be far cheaper.
    pub fn uncovered_attacks(&self) -> &'static [&'static str] {
        match self {
            Self::Signature(set) => set.set.params.uncovered_attacks(),
            #[cfg(any(feature = "pmi", feature = "quad"))]
            _ => &[],
        }
    }

    /// The numbers that define the set, under the names that a custom set gives them.
    ///
    /// ```
    /// let parameters = quadrica::AnyScheme::by_name("uov-is")?.parameters();
    /// assert_eq!(parameters, [("q", 16), ("n", 160), ("m", 64)]);
    /// # Ok::<(), quadrica::Error>(())
    /// ```
    pub fn parameters(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Signature(set) => set.set.params.parameters(),
            #[cfg(feature = "pmi")]
            Self::Kem(_) => crate::schemes::pmi::PARAMETERS.into(),
            #[cfg(feature = "quad")]
            Self::Cipher(set) => set.parameters().into(),
        }
    }

    /// The sizes in bytes of a secret key and of a public one, if the set has key pairs.
    #[doc(hidden)]
    pub fn key_pair_lens(&self) -> Option<[usize; 2]> {
        match self {
            Self::Signature(set) => Some([set.secret_key_len(), set.public_key_len()]),
            #[cfg(feature = "pmi")]
            Self::Kem(set) => Some([set.secret_key_len(), set.public_key_len()]),
            #[cfg(feature = "quad")]
            Self::Cipher(_) => None,
        }
    }

    /// Permits making keys for an [insecure](crate::Status::is_insecure) set.
    #[must_use]
    pub fn allow_insecure(self) -> Self {
        match self {
            Self::Signature(set) => Self::Signature(set.allow_insecure()),
            #[cfg(feature = "pmi")]
            Self::Kem(set) => Self::Kem(set.allow_insecure()),
            #[cfg(feature = "quad")]
            Self::Cipher(_) => self,
        }
    }

    /// Makes a secret key and its public one from the operating system's randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate(&self) -> Result<(Key, Key)> {
        match self {
            Self::Signature(set) => set.generate().map(into_keys),
            #[cfg(feature = "pmi")]
            Self::Kem(set) => set.generate().map(into_keys),
            #[cfg(feature = "quad")]
            Self::Cipher(set) => Err(catalogue::not_found(set.name(), Kind::Signature)),
        }
    }

    /// Makes the secret key and the public one that `seed` [stands for](Scheme::generate_from_seed).
    pub fn generate_from_seed(&self, seed: &[u8; 32]) -> Result<(Key, Key)> {
        match self {
            Self::Signature(set) => set.generate_from_seed(seed).map(into_keys),
            #[cfg(feature = "pmi")]
            Self::Kem(set) => set.generate_from_seed(seed).map(into_keys),
            #[cfg(feature = "quad")]
            Self::Cipher(set) => Err(catalogue::not_found(set.name(), Kind::Signature)),
        }
    }
}

fn into_keys((secret, public): (impl Into<Key>, impl Into<Key>)) -> (Key, Key) {
    (secret.into(), public.into())
}

impl PartialEq for AnyScheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for AnyScheme {}

/// As the scheme inside.
impl fmt::Display for AnyScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        inside!(self, set => fmt::Display::fmt(set, f))
    }
}

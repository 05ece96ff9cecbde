//! A parameter set of any kind, for front ends.

use std::fmt;

use crate::api::{Cipher, KemScheme, Key, Scheme};
use crate::base::{Attack, Evidence, Result, Security};
use crate::catalogue::{self, Kind};
use crate::schemes::pmi;

/// Any entry of the catalogue. Two values are equal if they are the same set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyScheme {
    /// A signature scheme.
    Signature(Scheme),
    /// A key encapsulation mechanism.
    Kem(KemScheme),
    /// A stream cipher.
    Cipher(Cipher),
}

/// Evaluates `$body` with `$set` the scheme inside, whatever its type.
macro_rules! inside {
    ($any:expr, $set:ident => $body:expr) => {
        match $any {
            AnyScheme::Signature($set) => $body,
            AnyScheme::Kem($set) => $body,
            AnyScheme::Cipher($set) => $body,
        }
    };
}

impl AnyScheme {
    /// Every named set, kind by kind.
    pub fn all() -> Result<Vec<Self>> {
        let signatures = Scheme::all()?.into_iter().map(Self::Signature);
        let kems = KemScheme::all()?.into_iter().map(Self::Kem);
        Ok(signatures.chain(kems).chain(Cipher::all()?.into_iter().map(Self::Cipher)).collect())
    }

    /// The set of this name, as [`Scheme::by_name`] reads it.
    pub fn by_name(name: &str) -> Result<Self> {
        let name = &catalogue::resolve(name)?;
        match catalogue::kind_of(name) {
            Kind::Signature => Scheme::by_name(name).map(Self::Signature),
            Kind::Kem => KemScheme::by_name(name).map(Self::Kem),
            Kind::Cipher => Cipher::by_name(name).map(Self::Cipher),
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
            Self::Kem(_) => "kem",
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
            Self::Signature(set) => set.algorithm.attacks(),
            Self::Kem(_) => pmi::ATTACKS.into(),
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

    /// The sizes in bytes of a secret key and of a public one, if the set has key pairs.
    #[doc(hidden)]
    pub fn key_pair_lens(&self) -> Option<[usize; 2]> {
        match self {
            Self::Signature(set) => Some([set.secret_key_len(), set.public_key_len()]),
            Self::Kem(set) => Some([set.secret_key_len(), set.public_key_len()]),
            Self::Cipher(_) => None,
        }
    }

    /// Permits making keys for an [insecure](crate::Status::is_insecure) set.
    #[must_use]
    pub fn allow_insecure(self) -> Self {
        match self {
            Self::Signature(set) => Self::Signature(set.allow_insecure()),
            Self::Kem(set) => Self::Kem(set.allow_insecure()),
            Self::Cipher(_) => self,
        }
    }

    /// Makes a secret key and its public one from the operating system's randomness.
    pub fn generate(&self) -> Result<(Key, Key)> {
        match self {
            Self::Signature(set) => set.generate().map(into_keys),
            Self::Kem(set) => set.generate().map(into_keys),
            Self::Cipher(set) => Err(catalogue::not_found(set.name(), Kind::Signature)),
        }
    }

    /// Makes the secret key and the public one that `seed` [stands for](Scheme::generate_from_seed).
    pub fn generate_from_seed(&self, seed: &[u8; 32]) -> Result<(Key, Key)> {
        match self {
            Self::Signature(set) => set.generate_from_seed(seed).map(into_keys),
            Self::Kem(set) => set.generate_from_seed(seed).map(into_keys),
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

//! SubjectPublicKeyInfo and PKCS#8, as other libraries lay their keys out in them.

use std::fmt;
use std::str::FromStr;

use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

use super::armor::{self, Kind};
use super::{Key, KeyFileError};
use crate::base::guard::secretly;
use crate::error::invalid;
use crate::{AnyScheme, Error, PublicKey, Result, Scheme, SecretKey};

/// Whose identifiers and layout a standard key file has. No identifier is official, and the
/// libraries do not read each other's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// The Open Quantum Safe provider for OpenSSL: UOV of round 2.
    OqsProvider,
    /// Bouncy Castle: UOV of rounds 2 and 3, and Rainbow III and V.
    BouncyCastle,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::OqsProvider, Self::BouncyCastle];

    /// The name that [`FromStr`] takes, in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::OqsProvider => "oqs-provider",
            Self::BouncyCastle => "bouncy-castle",
        }
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| invalid("a layout is oqs-provider or bouncy-castle"))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How one library stores the keys of one set.
pub(crate) struct Identifier {
    pub(crate) layout: Layout,
    pub(crate) oid: String,
    /// Whether the public key has an OCTET STRING of its own around it.
    pub(crate) wraps_public: bool,
    /// The same for the secret key.
    pub(crate) wraps_secret: bool,
    /// Whether the public key is written after the secret one. A reader takes either.
    pub(crate) appends_public: bool,
}

impl Key {
    /// The key as SubjectPublicKeyInfo or unencrypted PKCS#8, in DER. A set for which the library
    /// has no identifier is an error, so a key never passes for one of another round.
    pub fn to_der(&self, layout: Layout) -> Result<Zeroizing<Vec<u8>>> {
        let (scheme, key) = (self.scheme(), self.as_bytes());
        let identifiers = match &scheme {
            AnyScheme::Signature(set) => set.algorithm.identifiers(),
            _ => Vec::new(),
        };
        let identifier = identifiers.into_iter().find(|identifier| identifier.layout == layout);
        let identifier = identifier
            .ok_or_else(|| Error::NoIdentifier { scheme: format!("{scheme:#}"), layout })?;
        let der = if !self.is_secret() {
            encode_public(&identifier, key)
        } else if identifier.appends_public {
            let public = self.public_key()?;
            let pair = || Zeroizing::new([key, public.as_bytes()].concat());
            secretly(|| encode_secret(&identifier, &pair()))
        } else {
            secretly(|| encode_secret(&identifier, key))
        };
        Ok(der.expect("the identifiers are valid, and keys are far below the limit of DER"))
    }

    /// [`to_der`](Self::to_der) as PEM text, which [`from_pem`](Self::from_pem) opens too.
    pub fn to_standard_pem(&self, layout: Layout) -> Result<Zeroizing<String>> {
        let der = self.to_der(layout)?;
        Ok(secretly(|| armor::encode(self.kind().standard_label(), &der)).into())
    }

    /// Opens SubjectPublicKeyInfo or PKCS#8 in any [`Layout`]. A secret key is
    /// [checked](SecretKey::from_bytes), and compared with a public key that comes with it.
    pub fn from_der(der: &[u8]) -> Result<Self> {
        secretly(|| decode(kind_of(der).ok_or(KeyFileError::Damaged(NOT_DER))?, der))
    }
}

const NOT_DER: &str = "its DER is malformed or cut short";

/// The kind of key, if `start` begins as one does: a SEQUENCE, for PKCS#8 a version, and then a
/// SEQUENCE with an OID. Text never does, and a bare key with a chance of about 2⁻²⁴.
pub(super) fn kind_of(start: &[u8]) -> Option<Kind> {
    let [0x30, length, rest @ ..] = start else { return None };
    match rest.get(usize::from(length.saturating_sub(0x80))..)? {
        [0x30, _, 0x06, ..] => Some(Kind::Public),
        [0x02, 0x01, _, 0x30, _, 0x06, ..] => Some(Kind::Secret),
        _ => None,
    }
}

pub(super) fn decode(kind: Kind, der: &[u8]) -> Result<Key> {
    let not_der = |_| KeyFileError::Damaged(NOT_DER);
    if kind == Kind::Public {
        let info = SubjectPublicKeyInfoRef::from_der(der).map_err(not_der)?;
        let (scheme, identifier) = find(&info.algorithm)?;
        let bytes = info.subject_public_key.as_bytes().ok_or(KeyFileError::Damaged(NOT_DER))?;
        let bytes = unwrap(bytes, identifier.wraps_public).map_err(not_der)?;
        return PublicKey::from_bytes(&scheme, bytes).map(Key::Public);
    }
    let info = PrivateKeyInfoRef::from_der(der).map_err(not_der)?;
    let (scheme, identifier) = find(&info.algorithm)?;
    let bytes = unwrap(info.private_key.as_bytes(), identifier.wraps_secret).map_err(not_der)?;
    let (secret, appended) = match bytes.split_at_checked(scheme.secret_key_len()) {
        Some((secret, public)) if public.len() == scheme.public_key_len() => (secret, Some(public)),
        _ => (bytes, None),
    };
    let key = SecretKey::from_bytes(&scheme, secret)?;
    if let Some(stated) = appended.or(info.public_key.map(|bits| bits.raw_bytes())) {
        match key.public_key() {
            Ok(public) if public.as_bytes() != stated => {
                return Err(
                    KeyFileError::Damaged("its public key is not that of its secret key").into()
                );
            }
            Ok(_) | Err(Error::NoPublicKey { .. }) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(Key::Secret(key))
}

fn find(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<(Scheme, Identifier)> {
    let oid = algorithm.oid.to_string();
    let found = Scheme::all()?.into_iter().find_map(|scheme| {
        let identifier = scheme.algorithm.identifiers().into_iter().find(|own| own.oid == oid)?;
        Some((scheme, identifier))
    });
    let found = found.ok_or(KeyFileError::ForeignAlgorithm(oid))?;
    if algorithm.parameters.is_some() {
        return Err(KeyFileError::Damaged("its algorithm has parameters").into());
    }
    Ok(found)
}

fn encode_public(identifier: &Identifier, key: &[u8]) -> der::Result<Zeroizing<Vec<u8>>> {
    let bytes = wrap(key, identifier.wraps_public)?;
    let subject_public_key = BitStringRef::from_bytes(&bytes)?;
    let info = SubjectPublicKeyInfoRef { algorithm: algorithm(identifier)?, subject_public_key };
    info.to_der().map(Zeroizing::new)
}

fn encode_secret(identifier: &Identifier, key: &[u8]) -> der::Result<Zeroizing<Vec<u8>>> {
    let bytes = wrap(key, identifier.wraps_secret)?;
    let info = PrivateKeyInfoRef::new(algorithm(identifier)?, OctetStringRef::new(&bytes)?);
    info.to_der().map(Zeroizing::new)
}

fn algorithm(identifier: &Identifier) -> der::Result<AlgorithmIdentifierRef<'static>> {
    Ok(AlgorithmIdentifierRef { oid: ObjectIdentifier::new(&identifier.oid)?, parameters: None })
}

fn wrap(bytes: &[u8], is_wrapped: bool) -> der::Result<Zeroizing<Vec<u8>>> {
    Ok(Zeroizing::new(if is_wrapped {
        OctetStringRef::new(bytes)?.to_der()?
    } else {
        bytes.to_vec()
    }))
}

fn unwrap(bytes: &[u8], is_wrapped: bool) -> der::Result<&[u8]> {
    Ok(if is_wrapped { <&OctetStringRef>::from_der(bytes)?.as_bytes() } else { bytes })
}

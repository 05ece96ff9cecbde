//! SubjectPublicKeyInfo and PKCS#8, as other libraries lay their keys out in them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

use super::armor::{self, Kind, Label};
use super::{Key, KeyFile, KeyFileError};
use crate::api::{AnyScheme, PublicKey, Scheme, SecretKey};
use crate::base::error::malformed_key;
use crate::base::guard::{secretly, try_secretly};
use crate::base::{Error, Layout, Result};
use crate::family::Identifier;

impl Scheme {
    fn identifiers(&self) -> Vec<Identifier> {
        self.set.params.identifiers(self.name())
    }
}

impl Key {
    /// The key as SubjectPublicKeyInfo or unencrypted PKCS#8, in DER. A set for which the library
    /// has no identifier is an error.
    pub fn to_der(&self, layout: Layout) -> Result<Zeroizing<Vec<u8>>> {
        let scheme = self.scheme();
        let key = self.as_bytes();
        let identifiers = match &scheme {
            AnyScheme::Signature(set) => set.identifiers(),
            #[cfg(any(feature = "pmi", feature = "quad"))]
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
            try_secretly(|| encode_secret(&identifier, &pair()))
        } else {
            try_secretly(|| encode_secret(&identifier, key))
        };
        Ok(der.expect("the identifiers are valid, and keys are far below the limit of DER"))
    }

    /// [`to_der`](Self::to_der) as PEM text, which [`from_pem`](Self::from_pem) opens too.
    pub fn to_standard_pem(&self, layout: Layout) -> Result<Zeroizing<String>> {
        let der = self.to_der(layout)?;
        Ok(secretly(|| armor::encode(Label::Standard(self.kind()), &der)).into())
    }

    /// Opens SubjectPublicKeyInfo or PKCS#8 in any [`Layout`]. A secret key is
    /// [checked](SecretKey::from_bytes), and compared with a public key that comes with it.
    pub fn from_der(der: &[u8]) -> Result<Self> {
        kind_of(der).ok_or(KeyFileError::Damaged(NOT_DER))?;
        KeyFile::from_bytes(der)?.open()
    }
}

const NOT_DER: &str = "its DER is malformed or cut short";

/// 1.2.840.113549.1.5 and 1.2.840.113549.1.12, under which PKCS#5 and PKCS#12 have their ciphers.
const PASSWORD_ARCS: [&[u8]; 2] =
    [b"\x2a\x86\x48\x86\xf7\x0d\x01\x05", b"\x2a\x86\x48\x86\xf7\x0d\x01\x0c"];

/// The kind of key, if `start` begins as one does: a SEQUENCE, for PKCS#8 a version, and then a
/// SEQUENCE with an OID. Text never does, and a bare key with a chance of about 2⁻²⁴.
pub(super) fn kind_of(start: &[u8]) -> Option<Kind> {
    let [0x30, length, rest @ ..] = start else { return None };
    match rest.get(usize::from(length.saturating_sub(0x80))..)? {
        [0x30, _, 0x06, _, oid @ ..] | [0x30, 0x81, _, 0x06, _, oid @ ..]
            if PASSWORD_ARCS.iter().any(|arc| oid.starts_with(arc)) =>
        {
            Some(Kind::Encrypted)
        }
        [0x30, _, 0x06, ..] => Some(Kind::Public),
        [0x02, 0x01, _, 0x30, _, 0x06, ..] => Some(Kind::Secret),
        _ => None,
    }
}

/// A key as its container holds it.
struct Stored<'a> {
    kind: Kind,
    algorithm: AlgorithmIdentifierRef<'a>,
    bytes: &'a [u8],
    /// The optional field of PKCS#8.
    public_key: Option<&'a [u8]>,
}

/// An identifier may stand for several sets. Then the key must fit just one, or `chosen` decides.
pub(super) fn decode(kind: Kind, der: &[u8], chosen: Option<&AnyScheme>) -> Result<Key> {
    let stored = Stored::parse(kind, der).ok_or(KeyFileError::Damaged(NOT_DER))?;
    let mut keys = Vec::new();
    let mut failure = None;
    let sets = find(&stored.algorithm)?;
    for (scheme, identifier) in &sets {
        match stored.open(scheme, identifier) {
            Ok(key) => keys.extend(key),
            Err(error) => failure = Some(error),
        }
    }
    if let Some(key) = keys.iter().find(|key| Some(&key.scheme()) == chosen) {
        return Ok(key.clone());
    }
    let mut names: Vec<_> = sets.iter().map(|(scheme, _)| format!("{scheme:#}")).collect();
    names.dedup();
    // Sets with the same sizes throughout are one set under two names, and the last is the older.
    let are_one = sets.iter().all(|(scheme, _)| scheme.sizes == sets[0].0.sizes);
    match keys.pop() {
        Some(key) if keys.is_empty() || are_one => Ok(key),
        Some(_) => Err(KeyFileError::Ambiguous(names).into()),
        None => Err(failure.unwrap_or_else(|| {
            malformed_key(format_args!("it has the wrong length for {}", names.join(" or ")))
        })),
    }
}

impl<'a> Stored<'a> {
    fn parse(kind: Kind, der: &'a [u8]) -> Option<Self> {
        if kind == Kind::Public {
            let info = SubjectPublicKeyInfoRef::from_der(der).ok()?;
            let bytes = info.subject_public_key.as_bytes()?;
            return Some(Self { kind, algorithm: info.algorithm, bytes, public_key: None });
        }
        let info = PrivateKeyInfoRef::from_der(der).ok()?;
        let public_key = info.public_key.map(|bits| bits.raw_bytes());
        Some(Self {
            kind,
            algorithm: info.algorithm,
            bytes: info.private_key.as_bytes(),
            public_key,
        })
    }

    /// `None` if the layout is another, or the length is not that of `scheme`.
    fn open(&self, scheme: &Scheme, identifier: &Identifier) -> Result<Option<Key>> {
        if self.kind == Kind::Public {
            let Ok(bytes) = unwrap(self.bytes, identifier.wraps_public) else { return Ok(None) };
            let fits = bytes.len() == scheme.public_key_len();
            return fits.then(|| PublicKey::from_bytes(scheme, bytes).map(Key::Public)).transpose();
        }
        let Ok(bytes) = unwrap(self.bytes, identifier.wraps_secret) else { return Ok(None) };
        let (secret, stated) = match bytes.split_at_checked(scheme.secret_key_len()) {
            Some((secret, [])) => (secret, self.public_key),
            Some((secret, public)) if public.len() == scheme.public_key_len() => {
                (secret, Some(public))
            }
            _ => return Ok(None),
        };
        let key = SecretKey::from_bytes(scheme, secret)?;
        match stated.map(|stated| key.public_key().map(|own| own.as_bytes() == stated)) {
            None | Some(Ok(true) | Err(Error::NoPublicKey { .. })) => Ok(Some(Key::Secret(key))),
            Some(Ok(false)) => {
                Err(KeyFileError::Damaged("its public key is not that of its secret key").into())
            }
            Some(Err(other)) => Err(other),
        }
    }
}

/// The sets that have this identifier, once for each layout: at least one.
fn find(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<Vec<(Scheme, Identifier)>> {
    let oid = algorithm.oid.to_string();
    let mut found = Vec::new();
    for scheme in Scheme::all()? {
        let own = scheme.identifiers().into_iter().filter(|own| own.oid == oid);
        found.extend(own.map(|identifier| (scheme.clone(), identifier)));
    }
    if let Some(round) = round_not_offered(&oid) {
        return Err(malformed_key(format_args!(
            "it is for {round}, and only later rounds are offered"
        )));
    }
    if found.is_empty() {
        return Err(KeyFileError::ForeignAlgorithm(oid).into());
    }
    if algorithm.parameters.is_some() {
        return Err(KeyFileError::Damaged("its algorithm has parameters").into());
    }
    Ok(found)
}

/// The round and the family, if this is an identifier of a round that the catalogue lacks.
fn round_not_offered(oid: &str) -> Option<&'static str> {
    // What follows the number of the set, under an arc.
    let ending = |arc: &str| Some(oid.strip_prefix(arc)?.trim_start_matches(char::is_numeric));
    if ending("1.3.9999.8.") == Some(".1") {
        return Some("round 1 of MAYO");
    }
    if ending("1.3.9999.10.") == Some(".1") || ending("1.3.6.1.4.1.22554.2.11.") == Some("") {
        return Some("round 2 of SNOVA");
    }
    matches!(ending("1.3.6.1.4.1.22554.2.17."), Some("" | ".2")).then_some("round 2 of QR-UOV")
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

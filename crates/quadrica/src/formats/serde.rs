//! Public keys and signatures for serde. Their bytes are hexadecimal in a format that people read.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin_vec, serialize_hex_lower_or_bin};

use crate::api::{PublicKey, Scheme, Signature, VerifyingKey};
use crate::family::ParameterSet;

/// A key with the name of its set.
#[derive(Serialize, Deserialize)]
#[serde(rename = "PublicKey")]
struct Named {
    scheme: String,
    #[serde(
        serialize_with = "serialize_hex_lower_or_bin",
        deserialize_with = "deserialize_hex_or_bin_vec"
    )]
    key: Vec<u8>,
}

impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Named { scheme: self.scheme().name().into(), key: self.as_bytes().into() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Named { scheme, key } = Named::deserialize(deserializer)?;
        Scheme::by_name(&scheme).and_then(|set| Self::from_bytes(&set, &key)).map_err(Error::custom)
    }
}

impl<P: ParameterSet> Serialize for VerifyingKey<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(&self.as_bytes(), serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for VerifyingKey<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&deserialize_hex_or_bin_vec(deserializer)?).map_err(Error::custom)
    }
}

impl<P: ParameterSet> Serialize for Signature<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(self, serializer)
    }
}

impl<'de, P: ParameterSet> Deserialize<'de> for Signature<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = deserialize_hex_or_bin_vec(deserializer)?;
        Self::try_from(&bytes[..]).map_err(|_| {
            Error::custom(format_args!("no signature of {} has {} bytes", P::NAME, bytes.len()))
        })
    }
}

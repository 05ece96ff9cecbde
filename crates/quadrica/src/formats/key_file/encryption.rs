//! Secret keys under a passphrase, by PBES2 of RFC 8018.

use alloc::string::String;
use alloc::vec::Vec;

use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::pbes2::{Kdf, Parameters, ScryptParams};
use pkcs8::pkcs5::scrypt;
use zeroize::Zeroizing;

use super::armor::{self, Kind, Label};
use super::{Key, KeyFile, KeyFileError, Layout, native};
use crate::base::guard::{secretly, try_secretly};
use crate::base::random::os_seed;
use crate::base::{Error, Result};

/// log₂ N, r and p of scrypt. OpenSSL opens nothing that takes 32 MiB, so of the five settings that
/// OWASP rates alike, this is the one with 16 MiB.
const COST: (u8, u32, u32) = (14, 8, 5);

const SECRET: Label = Label::Native(Kind::Secret);
const ENCRYPTED: Label = Label::Native(Kind::Encrypted);

impl Key {
    /// The text of a key file that holds this secret key under `passphrase`.
    pub fn to_encrypted_pem(&self, passphrase: impl AsRef<[u8]>) -> Result<String> {
        let plain =
            secretly(|| native::pack_named(SECRET, self.scheme().name(), &[self.as_bytes()]));
        let encrypted = self.encrypt(&plain, passphrase.as_ref())?;
        Ok(armor::encode(ENCRYPTED, &native::pack(ENCRYPTED, &[&encrypted])))
    }

    /// This secret key as encrypted PKCS#8, in DER.
    pub fn to_encrypted_der(
        &self,
        layout: Layout,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Vec<u8>> {
        self.encrypt(&self.to_der(layout)?, passphrase.as_ref())
    }

    /// [`to_encrypted_der`](Self::to_encrypted_der) as PEM text.
    pub fn to_encrypted_standard_pem(
        &self,
        layout: Layout,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<String> {
        let der = self.to_encrypted_der(layout, passphrase)?;
        Ok(armor::encode(Label::Standard(Kind::Encrypted), &der))
    }

    /// An EncryptedPrivateKeyInfo that holds `plain`.
    fn encrypt(&self, plain: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
        const VALID: &str = "the parameters are valid, and keys are far below the limit of DER";
        if !self.is_secret() {
            return Err(KeyFileError::WrongKind { found: "public", needed: "secret" }.into());
        }
        check_passphrase(passphrase)?;
        let random = os_seed()?;
        let (salt, iv) = random.split_last_chunk().expect("32 bytes are two blocks");
        let cost = scrypt::Params::new(COST.0, COST.1, COST.2).expect(VALID);
        let parameters = Parameters::generate_scrypt_aes256cbc(cost, salt, *iv).expect(VALID);
        let encrypted = secretly(|| parameters.encrypt(passphrase, plain).expect(VALID));
        let info = EncryptedPrivateKeyInfoRef {
            encryption_algorithm: parameters.into(),
            encrypted_data: OctetStringRef::new(&encrypted).expect(VALID),
        };
        Ok(info.to_der().expect(VALID))
    }
}

impl KeyFile {
    /// The key, with `passphrase` if the file is encrypted.
    pub fn decrypt(&self, passphrase: impl AsRef<[u8]>) -> Result<Key> {
        if !self.is_encrypted() {
            return self.open();
        }
        check_passphrase(passphrase.as_ref())?;
        let info = self.encrypted_info()?;
        let is_native = self.label == ENCRYPTED;
        let contents = try_secretly(|| -> Result<_> {
            let mut buffer = Zeroizing::new(info.encrypted_data.as_bytes().to_vec());
            let plain = info.encryption_algorithm.decrypt_in_place(passphrase, &mut buffer);
            // One wrong passphrase in 256 leaves a valid padding.
            let plain = plain.ok().filter(|plain| match is_native {
                true => !matches!(native::unpack(SECRET, plain), Err(KeyFileError::Damaged(_))),
                false => pkcs8::PrivateKeyInfoRef::from_der(plain).is_ok(),
            });
            Ok(Zeroizing::new(plain.ok_or(KeyFileError::WrongPassphrase)?.to_vec()))
        })?;
        let label = if is_native { SECRET } else { Label::Standard(Kind::Secret) };
        Self { label, contents, chosen: self.chosen.clone() }.open()
    }

    /// The encrypted key, if the work that it asks for is within the limits.
    pub(super) fn encrypted_info(&self) -> Result<EncryptedPrivateKeyInfoRef<'_>> {
        let der = match self.label {
            ENCRYPTED => native::unpack(ENCRYPTED, &self.contents)?,
            _ => &self.contents,
        };
        let info =
            EncryptedPrivateKeyInfoRef::from_der(der).or(Err(KeyFileError::UnknownEncryption))?;
        let parameters =
            info.encryption_algorithm.pbes2().ok_or(KeyFileError::UnknownEncryption)?;
        check_cost(&parameters.kdf)?;
        Ok(info)
    }
}

fn check_passphrase(passphrase: &[u8]) -> Result<()> {
    if passphrase.is_empty() { Err(Error::from(KeyFileError::EmptyPassphrase)) } else { Ok(()) }
}

/// Each limit of time is about ten seconds.
fn check_cost(kdf: &Kdf) -> Result<(), KeyFileError> {
    let limit = match *kdf {
        Kdf::Scrypt(ScryptParams { cost_parameter, block_size, parallelization, .. }) => {
            let [n, r, p]: [u128; 3] =
                [cost_parameter.into(), block_size.into(), parallelization.into()];
            if n < 2 || !n.is_power_of_two() || r * p == 0 {
                return Err(KeyFileError::UnknownEncryption);
            }
            let memory = (128 * r * n.max(p) > 1 << 30).then_some("1 GiB of memory");
            memory.or((n * r * p > 1 << 25).then_some("2^25 steps of scrypt (N·r·p)"))
        }
        Kdf::Pbkdf2(ref params) if params.iteration_count > 0 => {
            (params.iteration_count > 10_000_000).then_some("10,000,000 iterations of PBKDF2")
        }
        _ => return Err(KeyFileError::UnknownEncryption),
    };
    limit.map_or(Ok(()), |limit| Err(KeyFileError::TooCostly(limit)))
}

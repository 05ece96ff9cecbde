//! Rainbow, as in round 3 of NIST's competition, for any number of layers.
//!
//! The variables fall into groups 0 to u and the equations into layers 1 to u. In the central map
//! F, layer ℓ is oil and vinegar: linear in group ℓ once the earlier groups are known. The public
//! key is P = S ∘ F ∘ T.
//!
//! Timing reveals how many matrices were singular, and in which layers.

mod bare;
mod keys;
mod params;
mod public_stream;
pub(crate) mod sets;
mod sign;
mod system;
mod triangular;
mod verify;

use quadrica_algebra::small::batch::Scratch;
use quadrica_simd::StackDepth;

use crate::base::random::Random;
use crate::base::{Error, Message, Result};
use crate::family::bare::Bare;
use crate::family::{
    Algorithm, Context, Description, Family, Identifier, NamedSet, Signer, Verifier,
};
use crate::formats::key_file;
use params::{Form, Params, SEED_LEN};

pub(crate) const FAMILY: Family = Family::of_named_sets::<Params>();

impl NamedSet for Params {
    const ALL: &[Self] = sets::NAMED;

    fn name(&self) -> &str {
        self.name
    }
}

impl Algorithm for Params {
    fn describe(&self) -> Description {
        Description {
            name: self.name.into(),
            family: "Rainbow",
            public_key_len: self.public_key_len(),
            secret_key_len: self.secret_key_len(),
            signature_len: self.signature_len(),
            security: self.security,
            signature_first: false,
        }
    }

    /// Those of liboqs, which once called the circumzenithal form cyclic.
    fn spellings(&self) -> Vec<String> {
        let level = self.name.trim_end_matches("-cz").trim_end_matches("-compressed");
        let forms: &[&str] = match self.form {
            Form::Classic => &["classic"],
            Form::Circumzenithal => &["circumzenithal", "cyclic"],
            Form::Compressed => &["cyclic-compressed"],
        };
        forms.iter().map(|form| format!("{level}-{form}")).collect()
    }

    /// Bouncy Castle had levels III and V, whose six sets it numbered in our order.
    fn identifiers(&self) -> Vec<Identifier> {
        let mut theirs = sets::NAMED.iter().skip_while(|set| set.name != "rainbow-iii").take(6);
        Vec::from_iter(theirs.position(|set| set.name == self.name).map(|index| Identifier {
            layout: key_file::Layout::BouncyCastle,
            oid: format!("1.3.6.1.4.1.22554.2.9.{}", index + 1),
            wraps_public: true,
            wraps_secret: true,
            appends_public: self.form != Form::Compressed,
        }))
    }

    fn bare(&self) -> Option<&dyn Bare> {
        Some(self)
    }

    fn signing_stack(&self) -> StackDepth {
        StackDepth::of::<{ 32 << 10 }>()
    }

    fn generate(
        &self,
        public_key: &mut [u8],
        secret_key: &mut [u8],
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        let mut seeds = Scratch::zeros(2 * SEED_LEN);
        let (public_seed, seed) = seeds.split_at_mut(SEED_LEN);
        random.fill(seed)?;
        if self.form != Form::Classic {
            random.fill(public_seed)?;
        }
        let secret = keys::Secret::new(self, public_seed, seed, context.backend);
        if self.form != Form::Compressed {
            secret.write(secret_key);
        }
        secret.write_public(public_key, public_seed);
        if self.form == Form::Compressed {
            secret_key.copy_from_slice(&seeds);
        }
        Ok(())
    }

    fn derive_public_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        let (public_seed, seed) = match self.form {
            Form::Classic => (&[][..], &secret_key[..SEED_LEN]),
            Form::Circumzenithal => {
                return Err(Error::NoPublicKey { scheme: self.name.to_owned() });
            }
            Form::Compressed => secret_key.split_at(SEED_LEN),
        };
        keys::Secret::new(self, public_seed, seed, context.backend)
            .write_public(public_key, public_seed);
        Ok(())
    }

    fn uncompressed_set(&self) -> Option<&str> {
        self.name.strip_suffix("-cz")
    }

    fn derive_uncompressed_key(
        &self,
        public_key: &mut [u8],
        secret_key: &[u8],
        context: &Context,
    ) -> Result<()> {
        keys::Secret::read(&self.classic(), secret_key, context.backend)
            .write_public(public_key, &[]);
        Ok(())
    }

    fn regrow_secret_key(&self, secret_key: &[u8], context: &Context) -> Option<Scratch> {
        (self.form != Form::Compressed).then(|| keys::regrow(self, secret_key, context.backend))
    }

    fn sign(
        &self,
        signature: &mut [u8],
        secret_key: &[u8],
        message: Message<'_>,
        random: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        if self.form == Form::Compressed {
            return self.signer(secret_key, context)?.sign(signature, message, random, context);
        }
        sign::sign(self, signature, secret_key, message, context.backend)
    }

    fn signer(&self, secret_key: &[u8], context: &Context) -> Result<Box<dyn Signer>> {
        let key = match self.form {
            Form::Classic | Form::Circumzenithal => secret_key.into(),
            Form::Compressed => keys::expand_secret(self, secret_key, context.backend),
        };
        Ok(Box::new(Expanded { params: self.classic(), key }))
    }

    fn verify(
        &self,
        public_key: &[u8],
        message: Message<'_>,
        signature: &[u8],
        context: &Context,
    ) -> Result<()> {
        verify::verify(self, public_key, message, signature, context.backend)
    }

    fn verifier(&self, public_key: &[u8], context: &Context) -> Result<Option<Box<dyn Verifier>>> {
        Ok((self.form != Form::Classic).then(|| {
            let key = keys::expand_public(self, public_key, context.backend);
            Box::new(Expanded { params: self.classic(), key }) as _
        }))
    }
}

/// A secret or a public key in the layout of the classic form.
struct Expanded {
    params: Params,
    key: Scratch,
}

impl Signer for Expanded {
    fn sign(
        &self,
        signature: &mut [u8],
        message: Message<'_>,
        _: &mut dyn Random,
        context: &Context,
    ) -> Result<()> {
        sign::sign(&self.params, signature, &self.key, message, context.backend)
    }
}

impl Verifier for Expanded {
    fn verify(&self, message: Message<'_>, signature: &[u8], context: &Context) -> Result<()> {
        verify::verify(&self.params, &self.key, message, signature, context.backend)
    }
}

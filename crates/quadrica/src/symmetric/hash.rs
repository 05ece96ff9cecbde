//! Hash functions chosen at run time.

use core::ops::Deref;

use sha2::{Digest as _, Sha256, Sha384, Sha512};
use zeroize::Zeroizing;

use crate::base::{Message, Result};

#[cfg(feature = "hfe")]
use sha3::{Sha3_256, Sha3_384, Sha3_512};

/// A hash function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hash {
    Sha256,
    Sha384,
    Sha512,
    #[cfg(feature = "hfe")]
    Sha3_256,
    #[cfg(feature = "hfe")]
    Sha3_384,
    #[cfg(feature = "hfe")]
    Sha3_512,
}

/// The output of any [`Hash`].
pub(crate) struct Digest {
    bytes: Zeroizing<[u8; 64]>,
    len: usize,
}

impl Digest {
    fn new(output: &[u8]) -> Self {
        let mut bytes = Zeroizing::new([0; 64]);
        bytes[..output.len()].copy_from_slice(output);
        Self { bytes, len: output.len() }
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// Evaluates `$body` with `$state` a fresh state of the function `$hash`.
macro_rules! with_state {
    ($hash:expr, $state:ident => $body:expr) => {
        with_state!($hash, $state => $body; Sha256 Sha384 Sha512
            #[cfg(feature = "hfe")] Sha3_256 #[cfg(feature = "hfe")] Sha3_384 #[cfg(feature = "hfe")] Sha3_512)
    };
    ($hash:expr, $state:ident => $body:expr; $($(#[$when:meta])? $function:ident)+) => {
        match $hash {
            $($(#[$when])? Hash::$function => {
                let mut $state = $function::new();
                $body
            })+
        }
    };
}

impl Hash {
    /// The digest of the concatenation of `parts`.
    pub(crate) fn of(self, parts: &[&[u8]]) -> Digest {
        with_state!(self, state => {
            parts.iter().for_each(|part| state.update(part));
            Digest::new(&state.finalize())
        })
    }

    pub(crate) fn of_message(self, message: Message<'_>) -> Result<Digest> {
        with_state!(self, state => {
            message.absorb(|part| state.update(part))?;
            Ok(Digest::new(&state.finalize()))
        })
    }
}

//! A type for each set, with the RustCrypto traits.

use cipher::consts::{U10, U20};
use cipher::{
    InOutBuf, InvalidLength, Iv, IvSizeUser, Key, KeyIvInit, KeySizeUser, StreamCipher,
    StreamCipherError,
};
use quadrica_simd::Backend;

use super::cipher::{Cipher, Keystream};
use crate::schemes::quad::sets::NAMED;

macro_rules! keystreams {
    ($($type:ident $name:literal = $index:literal;)+) => {
        $(
            #[doc = concat!("A keystream of `", $name, "` in constant time, with the [`cipher`] traits.")]
            ///
            /// `new_from_slices` also takes a key of 10 bytes. Each value expands the public systems
            /// anew, which a [`Cipher`] does once. The traits cannot report a bad `QUADRICA_BACKEND`,
            /// so the best back end takes its place.
            #[derive(Debug)]
            pub struct $type(Keystream);

            impl KeySizeUser for $type {
                type KeySize = U20;
            }

            impl IvSizeUser for $type {
                type IvSize = U10;
            }

            impl KeyIvInit for $type {
                fn new(key: &Key<Self>, iv: &Iv<Self>) -> Self {
                    Self::new_from_slices(key, iv).expect("the types have the right lengths")
                }

                fn new_from_slices(key: &[u8], iv: &[u8]) -> Result<Self, InvalidLength> {
                    let backend = Backend::from_env().unwrap_or_else(|_| Backend::best());
                    Cipher::new(&NAMED[$index], backend).keystream(key, iv).map(Self).map_err(|_| InvalidLength)
                }
            }

            impl StreamCipher for $type {
                fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
                    self.0.check_remaining(len)
                }

                fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
                    self.0.unchecked_apply_keystream_inout(data);
                }

                fn unchecked_write_keystream(&mut self, bytes: &mut [u8]) {
                    self.0.unchecked_write_keystream(bytes);
                }
            }
        )+
    };
}

keystreams! {
    Quad2 "quad-2-160" = 0;
    Quad16 "quad-16-40" = 1;
    Quad256 "quad-256-20" = 2;
}

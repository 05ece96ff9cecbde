//! QUAD, the stream cipher of Berbain, Gilbert and Patarin. The public systems and every byte format
//! are quadrica's own, so it interoperates with no other QUAD. It aims at 80 bits, which is too few
//! today, and it does not authenticate.
//!
//! A clock evaluates a fixed system S at the secret state. Half of the value is the next state, and
//! the other half is output. The IV is public. Timing reveals nothing else, unless the
//! [`vartime`](crate::Cipher::vartime) method was chosen.
//!
//! ```
//! use quadrica::cipher::{KeyIvInit, StreamCipher};
//! use quadrica::quad::Quad2;
//!
//! let (key, iv, mut data) = ([7; 20].into(), [1; 10].into(), *b"message");
//! Quad2::new(&key, &iv).apply_keystream(&mut data);
//! assert_ne!(&data, b"message");
//! Quad2::new(&key, &iv).apply_keystream(&mut data);
//! assert_eq!(&data, b"message");
//! ```

pub(crate) mod cipher;
pub(crate) mod typed;

pub use typed::{Quad2, Quad16};

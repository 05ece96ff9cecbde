//! What every other part of the crate builds on.

pub(crate) mod attack;
pub(crate) mod error;
pub(crate) mod guard;
pub(crate) mod key_file_error;
mod layout;
mod message;
pub(crate) mod parts;
pub(crate) mod random;
mod security;
mod text_signature_error;
pub(crate) mod threads;

pub use attack::{Attack, Evidence};
pub use error::{Error, Result};
pub use key_file_error::KeyFileError;
pub use layout::Layout;
pub use message::Message;
pub use security::{Security, Status};
pub use text_signature_error::TextSignatureError;

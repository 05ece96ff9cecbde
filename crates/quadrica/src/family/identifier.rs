//! The object identifiers of other libraries.

use alloc::string::String;

use crate::base::Layout;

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

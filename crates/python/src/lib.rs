//! The native half of the Python package. `package/quadrica` has its types and its NumPy side.
//!
//! Whatever can take more than about a microsecond runs detached from the interpreter.

#![forbid(unsafe_code)]

mod array;
mod bytes;
mod element;
mod error;
mod field;
mod hazmat;
mod keys;
mod keystream;
mod long;
mod matrix;
mod polynomial;
mod scheme;
mod system;

#[pyo3::pymodule]
mod _quadrica {
    #[pymodule_export]
    use crate::{
        array::Array,
        element::FieldElement,
        error::{InsecureScheme, InsecureSchemeWarning, InvalidSignature},
        field::{BinaryField, Field, find_field},
        hazmat::{
            cipher_systems, invert, key_system, key_target, preimages, signature, system_field,
            target, trapdoor,
        },
        keys::{PublicKey, SecretKey, load_public_key, load_secret_key},
        keystream::Keystream,
        matrix::Dense,
        polynomial::Polynomial,
        scheme::{Scheme, backends, find_scheme, schemes},
        system::System,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

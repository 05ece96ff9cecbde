//! What a family of schemes implements.

mod algorithm;
pub(crate) mod bare;
mod erased;
mod identifier;
pub(crate) mod options;
pub(crate) mod part;
mod set;
mod typed;

pub(crate) use algorithm::{Algorithm, Context, Grain, KeyView, Signed, Signer, Sizes, Verifier};
pub(crate) use erased::{AnyAlgorithm, AnyPrepared, AnySet};
pub(crate) use identifier::Identifier;
pub(crate) use set::{NamedSets, Set};
pub use typed::ParameterSet;
pub(crate) use typed::{Typed, sets};

//! What a family of schemes implements.

mod algorithm;
pub(crate) mod bare;
mod identifier;
pub(crate) mod options;
mod set;
pub(crate) mod typed;

pub(crate) use algorithm::{
    Algorithm, Context, Description, Grain, Signed, Signer, Verifier, holds,
};
pub(crate) use identifier::Identifier;
pub(crate) use set::{Family, Found, NamedSet};
pub use typed::ParameterSet;
pub(crate) use typed::parameter_sets;

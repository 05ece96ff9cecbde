//! Parameter sets as types.

use std::fmt::Debug;

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A type that names a set of the catalogue, such as those under [`insecure`](crate::insecure).
pub trait ParameterSet: sealed::Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The set's name in the catalogue.
    const NAME: &'static str;
}

/// Declares a [`ParameterSet`] for each `Type = "name"`.
macro_rules! parameter_sets {
    ($($set:ident = $name:literal),* $(,)?) => {$(
        #[doc = concat!("The parameter set `", $name, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $set {}

        impl $crate::family::typed::sealed::Sealed for $set {}

        impl $crate::ParameterSet for $set {
            const NAME: &'static str = $name;
        }
    )*};
}
pub(crate) use parameter_sets;

//! Parameter sets as types.

use core::fmt::Debug;

use super::{Algorithm, Set, Signer, Verifier};

/// A type that names a set of the catalogue, such as those under [`insecure`](crate::insecure).
#[expect(private_bounds, reason = "no other crate may implement it")]
pub trait ParameterSet: Typed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The set's name in the catalogue.
    const NAME: &'static str;
}

/// The way from a type to its set, which passes no other.
pub(crate) trait Typed {
    type Params: Algorithm + Signer + Verifier;

    const SET: &'static Set<Self::Params>;
}

/// Declares the named sets of a family, and a type for each. A row calls a `const fn` that makes the
/// [`Set`], with its name first.
macro_rules! sets {
    ($params:ty: $($(#[$doc:meta])* $visibility:vis mod $module:ident {
        $($type:ident = $make:ident($name:literal $(, $argument:expr)*);)+
    })+) => {
        impl $crate::family::NamedSets for $params {
            const NAMED: &[&$crate::family::Set<Self>] =
                &[$($(<$module::$type as $crate::family::Typed>::SET,)+)+];
        }

        $($(#[$doc])* $visibility mod $module {$(
            #[doc = concat!("The parameter set `", $name, "`.")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $type {}
        )+})+

        $($(
            impl $crate::family::ParameterSet for $module::$type {
                const NAME: &'static str = $name;
            }

            impl $crate::family::Typed for $module::$type {
                type Params = $params;

                const SET: &'static $crate::family::Set<$params> = {
                    static SET: $crate::family::Set<$params> = $make($name $(, $argument)*);
                    &SET
                };
            }
        )+)+
    };
}
pub(crate) use sets;

//! GF(q) for a Mersenne prime q below 128, and its extensions of degree 3 and 10. Internal to
//! quadrica: there is no stable API here, and sizes that do not go together panic.
//!
//! An element of GF(q) is a byte. Products are summed in 32 bits, four to an instruction, and are
//! reduced once at the end.

mod elimination;
mod extension;
mod field;
mod holes;
mod lanes;
mod linearizer;
mod oblivious;
mod packing;
mod product;
mod queue;
mod regular;
mod stream_dot;
mod strings;
mod toom;
mod vectors;

pub use elimination::Echelon;
pub use extension::Extension;
pub use field::Mersenne;
pub use holes::Fills;
pub use linearizer::Linearizer;
pub use product::{Left, Right, Sums};
pub use stream_dot::{StreamDot, Weights};
pub use toom::{Strip, Toom};

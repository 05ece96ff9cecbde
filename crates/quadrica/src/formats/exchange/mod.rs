//! Quadratic systems on their way to and from solvers: MQ Challenge files, and exports.
//!
//! Every polynomial stands for the equation "polynomial = 0". Systems here are public data: nothing
//! runs in constant time, and nothing is wiped.
//!
//! ```
//! use quadrica::exchange::{Field, Format, System};
//!
//! let (system, solution) = System::planted(Field::of_order(31)?, 5, 10, 7)?;
//! let file = system.export(Format::Challenge)?.to_string();
//! assert_eq!(System::read(file.as_bytes())?.evaluate(&solution)?, [0; 10]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod challenge;
mod dimacs;
mod export;
mod field;
mod lines;
mod points;
mod scripts;
mod system;

pub use export::Format;
pub use field::Field;
pub use lines::ReadError;
pub use system::System;

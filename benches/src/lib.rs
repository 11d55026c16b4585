//! The benchmarks of turnwise, and the peers that it is measured against.
//!
//! There is one [`catalogue()`]. criterion samples it, `cargo figures` turns it into tables, and
//! `cargo gate` counts its instructions. See `docs/benchmarks.md`.

#![forbid(unsafe_code)]

mod catalogue;
pub mod peers;
pub mod rivals;
mod workload;

pub use catalogue::{HEADLINE_SHAPES, MAPS_VARIABLE, Suite, catalogue};
pub use workload::{Contender, Id, Pass, Workload};

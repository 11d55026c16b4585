//! The benchmarks of turnwise, and the peers that it is measured against.
//!
//! There is one [`catalogue()`]. criterion samples it, `cargo figures` turns it into tables, and
//! `cargo gate` and `cargo profile` run it through the `probe` program. See `docs/benchmarks.md`.

#![forbid(unsafe_code)]

mod catalogue;
pub mod peers;
pub mod rivals;
mod workload;

pub use catalogue::{MAPS_VARIABLE, Suite, catalogue, from_file};
pub use workload::{Contender, Id, Pass, Workload};

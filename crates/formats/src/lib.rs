//! Text to mazes and back, for [`turnwise`].
//!
//! A [`Reader`] takes the judge's input as people really save it and yields one [`Case`] at a
//! time. What it cannot read becomes a [`Diagnostic`] that names the place and the cause. The
//! `write_` functions print the judge's input and output, byte for byte.
//!
//! ```
//! use turnwise_formats::{Problem, Reader, write_input};
//!
//! let saved = "  1 3\r\n  s.t\r\n  0 0";
//! let cases = Reader::new(saved.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//!
//! let mut clean = Vec::new();
//! write_input(&mut clean, Problem::Monocycle, &cases)?;
//! assert_eq!(clean, b"1 3\nS.T\n0 0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod case;
mod diagnostic;
pub mod map;
pub mod movingai;
mod read;
mod text;
mod wording;
mod write;

pub use case::{Case, Name, Problem};
pub use diagnostic::{Diagnostic, ReadError, Severity};
pub use read::Reader;
pub use write::input::write_input;
pub use write::npy::write_npy;
pub use write::output::{write_abbott_answer, write_monocycle_answer};

// Not part of the supported API: turnwise's own crates share these.
#[doc(hidden)]
pub use {
    text::{Decoder, decode, decoder},
    wording::{counted, is_binary, is_unprintable, printable, shorten},
    write::npy::{write_npy_entries, write_npy_header},
};

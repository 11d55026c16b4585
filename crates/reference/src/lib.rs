//! The slow, plain solvers that define a right answer. They share no code with `turnwise`.
//!
//! **This crate has no supported API.** It is published because `turnwise-judge` needs it, and
//! anything in it may change in any release.
//!
//! `monocycle` covers rides on a grid and `abbott` covers arrow mazes. Each can also replay a
//! route and name its first fault.
//!
//! ```
//! use turnwise_reference::monocycle::{Ride, bfs};
//!
//! let grid = vec![vec![true, true]];
//! assert_eq!(bfs(&grid, &Ride::monocycle((0, 0), (0, 1))), Some(14));
//! ```

#![forbid(unsafe_code)]

mod compass;

// Not part of the supported API: only turnwise's own crates use these.
#[doc(hidden)]
pub mod abbott;
#[doc(hidden)]
pub mod monocycle;
#[doc(hidden)]
pub use compass::{Heading, Place};

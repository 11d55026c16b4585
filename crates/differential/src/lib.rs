//! Puts the engines of `turnwise` against the naive reference, and shrinks what goes wrong.
//!
//! **This crate has no supported API.** It is published because `turnwise-judge` needs it, and
//! anything in it may change in any release.
//!
//! A `Panel` holds a solver for every engine. It panics when one of them disagrees with the
//! reference, with the smallest input that it can find, ready for the `turnwise` command.
//!
//! ```
//! use turnwise::{Grid, MonocycleMaze, Position};
//! use turnwise_differential::Panel;
//!
//! let grid = Grid::from_fn(9, 9, |at| at.row != 4 || at.col == 0)?;
//! let maze = MonocycleMaze::new(grid, Position::new(0, 8), Position::new(8, 8))?;
//! Panel::new().assert_agrees(maze);
//! # Ok::<(), turnwise::Error>(())
//! ```

#![forbid(unsafe_code)]

mod case;
mod compare;
mod panel;
mod panics;
mod report;
mod shrink;

// Not part of the supported API: only turnwise's own crates use these.
#[doc(hidden)]
pub mod convert;
#[doc(hidden)]
pub use {
    case::Case,
    panel::Panel,
    shrink::{Shrink, shrink},
};

//! The slow, plain solvers that define a right answer. They share no code with `turnwise`.
//!
//! [`monocycle`] covers rides on a grid and [`abbott`] covers arrow mazes. Each can also replay a
//! route and name its first fault.
//!
//! ```
//! use turnwise_reference::monocycle::{Ride, bfs};
//!
//! let grid = vec![vec![true, true]];
//! assert_eq!(bfs(&grid, &Ride::monocycle((0, 0), (0, 1))), Some(14));
//! ```

#![forbid(unsafe_code)]

pub mod abbott;
mod compass;
pub mod monocycle;

pub use compass::{Heading, Place};

//! Mazes, routes and distance tables as terminal text, SVG and PNG.
//!
//! ```
//! use turnwise::{Grid, Position, Rider, Solver, Trip};
//! use turnwise_render::{Picture, Terminal};
//!
//! let grid = Grid::from_fn(1, 2, |_| true)?;
//! let trip = Trip::new(Position::new(0, 0), Position::new(0, 1)).ridden_by(Rider::MONOCYCLE);
//! let mut solver = Solver::new();
//! let route = solver.route(&grid, &trip)?;
//!
//! let picture = Picture::ride(&grid, &trip, route.as_ref()).titled("Two squares");
//! assert!(picture.text(Terminal::new()).contains("S024 T130"));
//! assert!(picture.svg().contains(">Two squares</text>"));
//! assert!(picture.png().starts_with(b"\x89PNG"));
//! # Ok::<(), turnwise::Error>(())
//! ```
//!
//! A small maze is drawn in full detail. A large one becomes an overview of bounded size, in time
//! linear in its squares and its route.

#![forbid(unsafe_code)]

mod draw;
mod outputs;
mod overview;
mod palette;
mod picture;
mod png;
mod ride;
mod scene;
mod shading;
mod subject;
mod svg;
mod text;
mod track;
mod walk;
mod wording;

pub use picture::Picture;
pub use text::Terminal;

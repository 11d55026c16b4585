//! Maps as people have them: a MovingAI map, a plain grid of text, or a NumPy array of booleans.
//!
//! ```
//! use turnwise::Position;
//! use turnwise_formats::map::{self, Options};
//!
//! let maze = map::read("S.#\n..E\n".as_bytes(), &Options::default())?;
//! assert_eq!(maze.goal(), Some(Position::new(1, 2)));
//!
//! let depot = map::read("w.e\n.%.\n".as_bytes(), &Options::default().passable(".we"))?;
//! assert!(!depot.grid.is_open(Position::new(1, 1)));
//! # Ok::<(), turnwise_formats::ReadError>(())
//! ```

mod npy;
mod plain;

use std::io::Read;

pub use self::npy::read_step_costs;
use crate::ReadError;
pub use crate::movingai::Map;
use crate::movingai::{self, Symbols};
use crate::text::Lines;

/// How to read a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    passable: Option<String>,
}

impl Options {
    /// Makes each of `symbols` an open square, and every other symbol a wall.
    #[must_use]
    pub fn passable(self, symbols: &str) -> Self {
        Self { passable: Some(symbols.to_owned()) }
    }
}

/// Reads a map of any of the three kinds, which it tells apart by their content.
///
/// A [MovingAI map](movingai::read_map) begins with its header. In a plain grid `#` and `@` are
/// walls, and `.`, `G`, `S`, `E` and `T` are open. In an array, true is open.
///
/// # Errors
/// If the source fails, or the map is faulty, cut off or past the limits of a grid.
pub fn read(mut source: impl Read, options: &Options) -> Result<Map, ReadError> {
    let opening = npy::opening(&mut source)?;
    let (source, passable) = (opening.as_slice().chain(source), options.passable.as_deref());
    if opening.starts_with(npy::MAGIC) {
        return match passable {
            Some(_) => Err(ReadError::Array("an array has no symbols to name as passable".into())),
            None => npy::read_grid(source).map(Map::of),
        };
    }
    let mut lines = Lines::new(source);
    if movingai::has_header(&mut lines)? {
        movingai::read_lines(lines, passable.map_or(Symbols::MOVING_AI, Symbols::Named))
    } else {
        plain::read(lines, passable.map_or(Symbols::PLAIN, Symbols::Named))
    }
}

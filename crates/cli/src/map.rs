//! What `route` and `distances` share: a MovingAI map, and places and headings on it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use clap::builder::TypedValueParser;
use turnwise::{Heading, Position};
use turnwise_formats::movingai::{self, Map};

use crate::failure::Failure;
use crate::hint::Content;
use crate::input::Input;
use crate::{args, output};

/// Reads the map at `path`, and prints its warnings.
pub(crate) fn read(path: &Path) -> Result<Map, Failure> {
    let input = Input::open(Some(path))?;
    let name = input.name.clone();
    let map = movingai::read_map(input).map_err(|error| Content::Map.refused(&name, &error))?;
    for warning in &map.warnings {
        output::note(warning.in_file(&name));
    }
    Ok(map)
}

/// The heading for a picture of the map at `path`.
pub(crate) fn title(path: &Path) -> String {
    let name = path.file_name().filter(|&name| name != "-").unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// A position as maps give it: `X,Y`, the column first.
#[derive(Clone, Copy)]
pub(crate) struct Place(pub(crate) Position);

impl Place {
    /// The position that `flag` gave. Off the map it is an error, and on a wall a warning.
    pub(crate) fn on(self, map: &Map, flag: &str) -> Result<Position, Failure> {
        let grid = map.grid_at(self.0);
        if !grid.contains(self.0) {
            let last = Self(Position::new(grid.rows() - 1, grid.cols() - 1));
            let cause = format!("{flag} {self} is off the map, which runs from 0,0 to {last}");
            return Err(Failure::new(cause));
        }
        if !grid.is_open(self.0) {
            output::note(format!("warning: {flag} {self} is on a blocked square"));
        }
        Ok(self.0)
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        let position = |(x, y)| Some(Self(Position::new(number(y)?, number(x)?)));
        let expected = "expected X,Y: the column and the row, from 0,0 at the top left";
        text.split_once(',').and_then(position).ok_or(expected)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.col, self.0.row)
    }
}

/// A heading, or `None` for any.
#[derive(Clone, Copy)]
pub(crate) struct Facing(pub(crate) Option<Heading>);

/// Parses `N`, `E`, `S`, `W` or `any`.
pub(crate) fn facing() -> impl TypedValueParser<Value = Facing> {
    use Heading::{East, North, South, West};
    const CHOICES: [Option<Heading>; 5] = [Some(North), Some(East), Some(South), Some(West), None];
    let describe = |choice| match choice {
        Some(North) => ("N", "Up, towards y = 0"),
        Some(East) => ("E", "Right"),
        Some(South) => ("S", "Down"),
        Some(West) => ("W", "Left, towards x = 0"),
        None => ("any", "Whichever is cheapest"),
    };
    args::one_of(&CHOICES, describe).map(Facing)
}

//! A `.map` file: a header, and then a row of symbols on each line.

use std::io::Read;

use turnwise::{Grid, GridBuilder, Position};

use super::header::{self, Header};
use crate::text::{ByteVector, Line, Lines, stray_text};
use crate::wording::describe;
use crate::{Diagnostic, ReadError};

const PASSABLE: [u8; 4] = *b".GSE";
const BLOCKED: [u8; 3] = *b"@OT";
const WATER: u8 = b'W';

/// A map that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Open where the map is passable land.
    pub grid: Grid,
    /// Open where the map is water, if it has any. No step leads between land and water.
    pub water: Option<Grid>,
    /// What was passed over or assumed.
    pub warnings: Vec<Diagnostic>,
}

impl Map {
    /// Whether `position` is on water.
    pub fn is_water(&self, position: Position) -> bool {
        self.water.as_ref().is_some_and(|water| water.is_open(position))
    }

    /// The grid to search for a route that starts or ends at `position`: the water if it is on
    /// water, and otherwise the land.
    pub fn grid_at(&self, position: Position) -> &Grid {
        self.water.as_ref().filter(|water| water.is_open(position)).unwrap_or(&self.grid)
    }
}

/// Reads a map as forgivingly as a [`Reader`](crate::Reader) reads mazes. `.`, `G`, `S` and `E`
/// are passable land, `W` is water, and `@`, `O` and `T` are blocked.
///
/// # Errors
/// If the source fails, or the map is faulty, cut off or past the limits of a [`Grid`].
pub fn read_map(source: impl Read) -> Result<Map, ReadError> {
    let (mut lines, mut warnings) = (Lines::new(source), Vec::new());
    let Header { first, height, width, mut squares } = header::read(&mut lines, &mut warnings)?;
    let mut water = None;
    for rows in 0..height {
        let Some(line) = lines.next_line()? else {
            let cause = format!("this map is cut off: it has {rows} of its {height} rows");
            return Err(first.error(0, &cause, "as many rows as its height").into());
        };
        let has_water = read_row(&line, width, &mut squares)?;
        if has_water || water.is_some() {
            let water = water.get_or_insert_with(|| dry_rows(height, width, rows));
            for chunk in line.text().as_bytes().chunks(ByteVector::LEN) {
                water.push(ByteVector::load(chunk).find(WATER).into(), chunk.len() as u32);
            }
        }
    }

    const IGNORED: &str = "the text after the map's last row is ignored";
    match lines.next_line() {
        Ok(None) => {}
        // A height that is too small would silently cut the map.
        Ok(Some(line))
            if line.text().len() == width as usize && first_stranger(&line).is_none() =>
        {
            let expected = format!("{height} rows, as the height says");
            return Err(line.error(0, "the map has a row too many", &expected).into());
        }
        Ok(Some(line)) => warnings.push(line.warning(0, IGNORED)),
        Err(ReadError::Input(fault)) => {
            warnings.push(Diagnostic::warning(fault.line(), 1, IGNORED))
        }
        Err(error) => return Err(error),
    }
    let build = |squares: GridBuilder| squares.build().expect("every row had the map's width");
    Ok(Map { grid: build(squares), water: water.map(build), warnings })
}

/// The start of a map's water, whose first `rows` have none.
fn dry_rows(height: u32, width: u32, rows: u32) -> GridBuilder {
    let mut water = Grid::builder(height, width).expect("the land has the same size");
    let squares = rows * width;
    (0..squares).step_by(64).for_each(|done| water.push(0, (squares - done).min(64)));
    water
}

/// Adds the row's land to `squares`, and says whether it has water.
fn read_row(line: &Line, width: u32, squares: &mut GridBuilder) -> Result<bool, Diagnostic> {
    let row = line.text().as_bytes();
    let (mut known, mut has_water) = (0, false);
    for chunk in row.chunks(2 * ByteVector::LEN) {
        let (low, high) = chunk.split_at(chunk.len().min(ByteVector::LEN));
        let (low, high) = (ByteVector::load(low), ByteVector::load(high));
        let find = |byte| u64::from(low.find(byte)) | u64::from(high.find(byte)) << ByteVector::LEN;
        // Most maps have only these two symbols.
        let (mut open, mut blocked) = (find(b'.'), find(b'@'));
        if open | blocked != u64::MAX {
            open = PASSABLE.map(find).into_iter().sum();
            blocked = BLOCKED.map(find).into_iter().sum::<u64>() | find(WATER);
            has_water |= find(WATER) != 0;
        }
        known += (open | blocked).count_ones();
        squares.push(open, chunk.len() as u32);
    }
    if known == width && row.len() == width as usize {
        Ok(has_water)
    } else {
        Err(faulty_row(line, width))
    }
}

#[cold]
fn faulty_row(line: &Line, width: u32) -> Diagnostic {
    if let Some(error) = stray_text(line, width) {
        return error;
    }
    if let Some((offset, symbol)) = first_stranger(line) {
        let expected = "one of `.GSE` (passable), `W` (water) or `@OT` (blocked)";
        let cause = format!("{} is not a symbol of a map", describe(symbol));
        return line.error(offset, &cause, expected);
    }
    let found = line.text().len();
    let cause = format!("the map's width is {width}, but this row's is {found}");
    line.error(found.min(width as usize), &cause, &format!("a row of width {width}"))
}

/// The first character that is no symbol of a map, and its offset.
fn first_stranger(line: &Line) -> Option<(usize, char)> {
    let is_symbol =
        |c| PASSABLE.iter().chain(&BLOCKED).chain([&WATER]).any(|&symbol| char::from(symbol) == c);
    line.text().char_indices().find(|&(_, c)| !is_symbol(c))
}

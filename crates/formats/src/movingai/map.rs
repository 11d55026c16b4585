//! A `.map` file: a header, and then a row of symbols on each line.

use std::io::Read;

use turnwise::{Grid, GridBuilder};

use super::header::{self, Header};
use crate::text::{Block, Line, Lines};
use crate::{Diagnostic, ReadError};

const PASSABLE: [u8; 4] = *b".GSE";
const BLOCKED: [u8; 4] = *b"@OTW";

/// A map that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Open where the map is passable.
    pub grid: Grid,
    /// What was passed over or assumed.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a map as forgivingly as a [`Reader`](crate::Reader) reads mazes. `.`, `G`, `S` and `E`
/// are passable, and `@`, `O`, `T` and `W` are blocked.
///
/// # Errors
/// If the source fails, or the map is faulty, cut off or past the limits of a [`Grid`].
pub fn read_map(source: impl Read) -> Result<Map, ReadError> {
    let (mut lines, mut warnings) = (Lines::new(source), Vec::new());
    let Header { first, height, width, mut squares } = header::read(&mut lines, &mut warnings)?;
    for rows in 0..height {
        let Some(line) = lines.next_line()? else {
            let cause = format!("this map is cut off: it has {rows} of its {height} rows");
            return Err(first.error(0, &cause, "as many rows as its height").into());
        };
        read_row(&line, width, &mut squares)?;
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
    let grid = squares.build().expect("every row had the map's width");
    Ok(Map { grid, warnings })
}

fn read_row(line: &Line, width: u32, squares: &mut GridBuilder) -> Result<(), Diagnostic> {
    let row = line.text().as_bytes();
    let mut known = 0;
    for chunk in row.chunks(2 * Block::LEN) {
        let (low, high) = chunk.split_at(chunk.len().min(Block::LEN));
        let (low, high) = (Block::load(low), Block::load(high));
        let find = |byte| u64::from(low.find(byte)) | u64::from(high.find(byte)) << Block::LEN;
        // Most maps have only these two symbols.
        let (mut open, mut blocked) = (find(b'.'), find(b'@'));
        if open | blocked != u64::MAX {
            open = PASSABLE.map(find).into_iter().sum();
            blocked = BLOCKED.map(find).into_iter().sum();
        }
        known += (open | blocked).count_ones();
        squares.push(open, chunk.len() as u32);
    }
    if known == width && row.len() == width as usize {
        Ok(())
    } else {
        Err(faulty_row(line, width))
    }
}

#[cold]
fn faulty_row(line: &Line, width: u32) -> Diagnostic {
    if let Some((offset, symbol)) = first_stranger(line) {
        let expected = "one of `.GSE` (passable) or `@OTW` (blocked)";
        return line.error(offset, &format!("`{symbol}` is not a symbol of a map"), expected);
    }
    let found = line.text().len();
    let cause = format!("the map's width is {width}, but this row's is {found}");
    line.error(found.min(width as usize), &cause, &format!("a row of width {width}"))
}

/// The first character that is no symbol of a map, and its offset.
fn first_stranger(line: &Line) -> Option<(usize, char)> {
    let is_symbol = |c| PASSABLE.iter().chain(&BLOCKED).any(|&symbol| char::from(symbol) == c);
    line.text().char_indices().find(|&(_, c)| !is_symbol(c))
}

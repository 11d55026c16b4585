//! A grid of text with no header: its size is that of the text.

use std::io::Read;

use turnwise::{Grid, Position};

use crate::movingai::{Map, Symbols, is_fence};
use crate::text::{Line, Lines};
use crate::{Diagnostic, ReadError};

pub(super) fn read<R: Read>(mut lines: Lines<R>, symbols: Symbols<'_>) -> Result<Map, ReadError> {
    let mut warnings = Vec::new();
    if let Some(fence) = lines.peek(0)?.filter(|line| is_fence(line)) {
        warnings.push(fence.warning(0, "this fence is ignored"));
        lines.next_line()?;
    }
    let Some(first) = lines.peek(0)?.filter(|line| !is_fence(line)).cloned() else {
        return Err(Diagnostic::error(1, "", 0, "the map is empty", "rows of squares").into());
    };
    if lines.peeked_at_binary() {
        return Err(Diagnostic::binary(first.number(), "a map").into());
    }
    let width = u32::try_from(first.text().chars().count()).unwrap_or(u32::MAX);
    let (mut height, mut words, mut marks) = (0, Vec::new(), Marks::default());
    while let Some(line) = lines.next_line()? {
        if is_fence(&line) {
            warnings
                .push(line.warning(0, "this fence ends the map, and is ignored with all after it"));
            break;
        }
        height += 1;
        let squares = u64::from(height) * u64::from(width);
        if height.max(width) > Grid::MAX_SIDE || squares > Grid::MAX_SQUARES {
            let cause = turnwise::Error::GridSize { rows: height, cols: width }.to_string();
            return Err(line.error(0, &cause, "a smaller map").into());
        }
        symbols.read_row(&line, width, |open, _| words.push(open))?;
        marks.note(&line, height - 1);
    }
    if !matches!(symbols, Symbols::Named(_)) {
        warnings.extend(marks.second_tree);
    }

    let mut squares = Grid::builder(height, width).expect("the size was checked");
    for (word, first) in words.into_iter().zip((0..width).step_by(64).cycle()) {
        squares.push(word, (width - first).min(64));
    }
    let grid = squares.build().expect("every row had the map's width");
    Ok(Map { warnings, marks: marks.ends, ..Map::of(grid) })
}

#[derive(Default)]
struct Marks {
    /// The first two starts, and the first two goals.
    ends: [Vec<Position>; 2],
    trees: usize,
    /// The warning for a grid with several `T`s, which may be a MovingAI map without its header.
    second_tree: Option<Diagnostic>,
}

impl Marks {
    fn note(&mut self, line: &Line, row: u32) {
        let is_mark = |byte: &u8| b"SET".contains(byte);
        if !line.text().as_bytes().iter().fold(false, |any, byte| any | is_mark(byte)) {
            return;
        }
        for (col, (offset, symbol)) in (0..).zip(line.text().char_indices()) {
            let ends = &mut self.ends[usize::from(symbol != 'S')];
            if "SET".contains(symbol) && ends.len() < 2 {
                ends.push(Position::new(row, col));
            }
            self.trees += usize::from(symbol == 'T');
            if self.trees == 2 && self.second_tree.is_none() {
                let cause = "`T` is open in a grid with no header; if it is a tree, name the open symbols with --passable";
                self.second_tree = Some(line.warning(offset, cause));
            }
        }
    }
}

//! A large maze as text, with one character for each block of squares.

use anstyle::Style;

use super::{Page, on, shade};
use crate::overview::{Axis, Block, Overview};
use crate::{Picture, palette};

const MAX_LINES: u32 = 100;

/// From no walls to nothing but walls.
const WALLS: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub(super) fn write(page: &mut Page, picture: &Picture) {
    let (rows, cols) = picture.subject.size();
    let across = cols.div_ceil(page.terminal.width as u32 - 2);
    // A character is about twice as tall as it is wide. One for each square is exact, so better.
    let down = if across == 1 { 1 } else { 2 * across };
    let down = down.max(rows.div_ceil(MAX_LINES));
    let across = across.max((down / 2).min(cols.div_ceil(8)));
    let overview = Overview { picture, rows: Axis::new(rows, down), cols: Axis::new(cols, across) };

    let line =
        |row| (0..overview.cols.blocks()).map(|col| mark(&overview.block(row, col))).collect();
    let mut lines: Vec<Vec<_>> = (0..overview.rows.blocks()).map(line).collect();
    overview
        .trace(|_, _, (row, col), colour| lines[row as usize][col as usize] = ('•', on(colour)));
    for (position, end) in picture.subject.ends() {
        let (row, col) = overview.block_of(position);
        lines[row as usize][col as usize] = (end.letter(), on(end.colour()).bold());
    }

    let width = overview.cols.blocks() as usize;
    page.rule('┌', width, '┐');
    for line in lines {
        page.plain("│");
        for run in line.chunk_by(|a, b| a.1 == b.1) {
            page.put(&run.iter().map(|&(mark, _)| mark).collect::<String>(), run[0].1);
        }
        page.plain("│");
        page.end_line();
    }
    page.rule('└', width, '┘');
    if let Some(note) = overview.scale_note("character") {
        page.note(&format!("Scaled down: {note}."));
    }
}

fn mark(block: &Block) -> (char, Style) {
    match block.heat {
        Some(share) => (shade(share), on(palette::heat(share))),
        None => (WALLS[(block.walls * 4.0).round() as usize], Style::new()),
    }
}

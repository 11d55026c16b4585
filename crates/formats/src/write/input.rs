//! Mazes as the judge's input.

use std::borrow::Borrow;
use std::io::{self, Write};

use turnwise::{AbbottMaze, Heading, MonocycleMaze, Position, Turn};

use super::write_number;
use crate::{Case, Name, Problem};

/// Writes a whole input: `cases`, which should all be of `problem`, and the terminator.
///
/// # Errors
/// Those of `out`.
pub fn write_input(
    out: &mut impl Write,
    problem: Problem,
    cases: impl IntoIterator<Item = impl Borrow<Case>>,
) -> io::Result<()> {
    for case in cases {
        match case.borrow() {
            Case::Monocycle(maze) => write_monocycle(out, maze)?,
            Case::Abbott { name, maze } => write_abbott(out, name, maze)?,
        }
    }
    writeln!(out, "{}", problem.terminator())
}

/// Writes the size and the rows of a Monocycle maze.
fn write_monocycle(out: &mut impl Write, maze: &MonocycleMaze) -> io::Result<()> {
    let grid = maze.grid();
    writeln!(out, "{} {}", grid.rows(), grid.cols())?;
    let mut line = vec![b'\n'; grid.cols() as usize + 1];
    for row in 0..grid.rows() {
        for (col, square) in (0..grid.cols()).zip(&mut line) {
            *square = if grid.is_open(Position::new(row, col)) { b'.' } else { b'#' };
        }
        for (end, letter) in [(maze.start(), b'S'), (maze.target(), b'T')] {
            if end.row == row {
                line[end.col as usize] = letter;
            }
        }
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes an Abbott maze, from its name to its closing `0`.
fn write_abbott(out: &mut impl Write, name: &Name, maze: &AbbottMaze) -> io::Result<()> {
    let (entrance, heading, goal) = (maze.entrance(), maze.heading().letter(), maze.goal());
    out.write_all(name.as_bytes())?;
    writeln!(out, "\n{} {} {heading} {} {}", entrance.row, entrance.col, goal.row, goal.col)?;
    let mut line = Vec::new();
    for (position, signs) in maze.intersections() {
        line.clear();
        write_number(&mut line, position.row)?;
        line.push(b' ');
        write_number(&mut line, position.col)?;
        for heading in Heading::ALL {
            let turns = [Turn::Left, Turn::Forward, Turn::Right].into_iter();
            let mut turns = turns.filter(|&turn| signs.allows(heading, turn)).peekable();
            if turns.peek().is_some() {
                line.extend([b' ', heading.letter() as u8]);
                line.extend(turns.map(|turn| turn.letter() as u8));
            }
        }
        line.extend(b" *\n");
        out.write_all(&line)?;
    }
    out.write_all(b"0\n")
}

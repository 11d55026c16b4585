//! Shrinks a grid by its rows, columns and walls, and moves its ends.

use std::ops::Range;

use turnwise::{Grid, MonocycleMaze, Position};

use super::{Descent, Fails, Shrink, Size, without};
use crate::convert;

impl Shrink for MonocycleMaze {
    fn shrink_while(self, fails: Fails<'_, Self>) -> Self {
        let ends = [self.start(), self.target()];
        let build = |grid, [start, target]: [Position; 2]| Self::new(grid, start, target).ok();
        shrink_grid(self.grid(), ends, build, fails).unwrap_or(self)
    }
}

/// Shrinks anything that `build` makes of a grid and two of its squares.
pub(super) fn shrink_grid<T>(
    grid: &Grid,
    ends: [Position; 2],
    build: impl Fn(Grid, [Position; 2]) -> Option<T>,
    fails: Fails<'_, T>,
) -> Option<T> {
    let build = |sketch: &Sketch| build(sketch.grid()?, sketch.ends.map(position));
    let mut fails = |sketch: &Sketch| build(sketch).map_or(Some(false), |input| fails(&input));
    let ends = ends.map(|end| [end.row as usize, end.col as usize]);
    let mut descent =
        Descent::new(Sketch { open: convert::grid(grid), ends }, Sketch::size, &mut fails);
    // Many faults show on the very smallest mazes, which a descent would be slow to reach.
    descent.offer_any(tiny_sketches());
    build(&descent.repeat(|descent| {
        for axis in [ROWS, COLS] {
            descent.cut(|best| best.side(axis), |best, range| best.without_lines(axis, range));
        }
        descent.cut(|best| best.walls().count(), |best, range| Some(best.without_walls(range)));
        for which in [&[0, 1][..], &[0], &[1]] {
            for axis in [ROWS, COLS] {
                while descent.offer_any(descent.best.ends_moved(which, axis)) {}
            }
        }
    }))
}

const ROWS: usize = 0;
const COLS: usize = 1;

/// A row and a column.
type Square = [usize; 2];

fn position([row, col]: Square) -> Position {
    Position::new(row as u32, col as u32)
}

/// Open strips of two and three squares, with their ends everywhere.
fn tiny_sketches() -> impl Iterator<Item = Sketch> {
    [(1, 2), (2, 1), (1, 3), (3, 1)].into_iter().flat_map(|(rows, cols)| {
        let squares = rows * cols;
        (0..squares * squares).map(move |pair| Sketch {
            open: vec![vec![true; cols]; rows],
            ends: [pair / squares, pair % squares].map(|index| [index / cols, index % cols]),
        })
    })
}

/// A grid that is easy to edit.
#[derive(Clone, PartialEq)]
struct Sketch {
    open: Vec<Vec<bool>>,
    ends: [Square; 2],
}

impl Sketch {
    fn side(&self, axis: usize) -> usize {
        [self.open.len(), self.open[0].len()][axis]
    }

    fn size(&self) -> Size {
        let from_corner = self.ends.as_flattened().iter().sum();
        [self.side(ROWS) * self.side(COLS), self.walls().count(), from_corner].map(|n| n as u64)
    }

    fn grid(&self) -> Option<Grid> {
        let is_open = |at: Position| self.open[at.row as usize][at.col as usize];
        Grid::from_fn(self.side(ROWS) as u32, self.side(COLS) as u32, is_open).ok()
    }

    fn walls(&self) -> impl Iterator<Item = Square> {
        self.open.iter().enumerate().flat_map(|(row, squares)| {
            (0..squares.len()).filter(|&col| !squares[col]).map(move |col| [row, col])
        })
    }

    fn without_walls(&self, range: Range<usize>) -> Self {
        let mut sketch = self.clone();
        for [row, col] in self.walls().skip(range.start).take(range.len()) {
            sketch.open[row][col] = true;
        }
        sketch
    }

    /// An end that stood on one of the lines moves to the nearest that is left, and opens it.
    fn without_lines(&self, axis: usize, range: Range<usize>) -> Option<Self> {
        let last = self.side(axis).checked_sub(range.len() + 1)?;
        let open = match axis {
            ROWS => without(&self.open, range.clone()),
            _ => self.open.iter().map(|row| without(row, range.clone())).collect(),
        };
        let mut sketch = Self { open, ends: self.ends };
        for end in &mut sketch.ends {
            if end[axis] >= range.end {
                end[axis] -= range.len();
            } else if end[axis] >= range.start {
                end[axis] = range.start.min(last);
                sketch.open[end[ROWS]][end[COLS]] = true;
            }
        }
        Some(sketch)
    }

    /// The ends that `which` lists, moved towards the top left: all the way, half way, one square.
    fn ends_moved(&self, which: &[usize], axis: usize) -> Vec<Self> {
        let room = which.iter().map(|&end| self.ends[end][axis]).min().unwrap_or(0);
        let moved = |distance: usize| {
            let mut sketch = self.clone();
            for &end in which {
                sketch.ends[end][axis] -= distance;
            }
            sketch
        };
        [room, room / 2, room.min(1)].map(moved).into()
    }
}

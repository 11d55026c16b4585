//! Bit planes that carry a walker along a corridor one straight run at a time.

use std::hint::select_unpredictable as select;

use super::corridor::Corridor;
use super::stops::{Stops, Word};
use super::transpose::{column_stride, transpose};
use crate::bitset::BitSet;
use crate::grid::GridId;
use crate::simd::{Kernel, Simd};
use crate::{Grid, Heading, Position};

/// A square, as an index into the planes by row and into the plane by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) cell: u32,
    by_column: u32,
}

impl Spot {
    pub(super) fn new(grid: &Grid, position: Position) -> Self {
        let by_column = position.col * column_stride(grid) + position.row;
        Self { cell: grid.cell(position) as u32, by_column }
    }
}

/// What is known of a grid before any trip, plus the two ends of the current one.
#[derive(Default)]
pub(super) struct Streets {
    prepared_for: Option<GridId>,
    stops: Stops,
    stops_by_column: BitSet,
    /// The ends of the trip, each with what it covers up.
    ends: Vec<(Spot, Word)>,
}

/// Fills the planes, unless they are already those of the grid.
pub(super) struct Survey<'a>(pub(super) &'a mut Streets, pub(super) &'a Grid);

impl Kernel for Survey<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.0.survey(self.1);
    }
}

impl Streets {
    /// Makes every walk stop on `ends`, in place of those of the last trip.
    #[inline(always)]
    pub(super) fn set_ends(&mut self, ends: [Spot; 2]) {
        while let Some((spot, covered)) = self.ends.pop() {
            let cell = spot.cell as usize;
            self.stops.restore(cell, covered);
            self.stops_by_column.put(spot.by_column as usize, self.stops.is_stop(cell));
        }
        for spot in ends {
            self.ends.push((spot, self.stops.make_end(spot.cell as usize)));
            self.stops_by_column.put(spot.by_column as usize, true);
        }
    }

    #[inline(always)]
    fn survey(&mut self, grid: &Grid) {
        if self.prepared_for.replace(grid.id()) == Some(grid.id()) {
            return;
        }
        self.ends.clear();
        self.stops.survey(grid);
        transpose(grid, &self.stops, &mut self.stops_by_column);
    }

    pub(super) fn junction_count(&self) -> usize {
        self.stops.junction_count()
    }

    /// The number of the junction on `spot`, if it is one.
    #[inline(always)]
    pub(super) fn junction(&self, spot: Spot) -> Option<usize> {
        self.stops.junction(spot.cell as usize)
    }

    /// Follows the corridor that leaves `spot` towards `heading`, whose first square must be open.
    /// Returns it, with the spot and the heading on which it ends.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        grid: &Grid,
        from: Spot,
        heading: Heading,
    ) -> (Corridor, Spot, Heading) {
        let (down, across) = (grid.stride() as isize, column_stride(grid) as isize);
        let (mut cell, mut by_column) = (from.cell as usize, from.by_column as usize);
        let (columns, mut corridor) = (self.stops_by_column.words(), Corridor::default());
        // Whether the run goes east or south.
        let mut rising = matches!(heading, Heading::East | Heading::South);
        let mut skip_row = heading.axis() == 0;
        let arrival = loop {
            if !std::mem::take(&mut skip_row) {
                let run = run(|index| self.stops.word(index), cell, rising);
                (cell, by_column) =
                    (cell.wrapping_add_signed(run), by_column.wrapping_add_signed(run * across));
                corridor.extend(run.unsigned_abs() as u32);
                if self.stops.is_end(cell) {
                    break select(rising, Heading::East, Heading::West);
                }
                rising = grid.open().get(cell + down as usize);
            }
            let run = run(|index| columns[index], by_column, rising);
            (cell, by_column) =
                (cell.wrapping_add_signed(run * down), by_column.wrapping_add_signed(run));
            corridor.extend(run.unsigned_abs() as u32);
            if self.stops.is_end(cell) {
                break select(rising, Heading::South, Heading::North);
            }
            rising = grid.open().get(cell + 1);
        };
        (corridor, Spot { cell: cell as u32, by_column: by_column as u32 }, arrival)
    }

    /// The heading of each step along the corridor that leaves `cell` towards `heading`.
    pub(super) fn steps(
        &self,
        grid: &Grid,
        cell: usize,
        heading: Heading,
    ) -> impl Iterator<Item = Heading> {
        let step = |cell: usize, heading: Heading| {
            cell.wrapping_add_signed(grid.steps()[heading as usize])
        };
        let next = move |&(from, heading): &(usize, Heading)| {
            let cell = step(from, heading);
            match (self.stops.is_stop(cell), self.stops.is_end(cell)) {
                (false, _) => Some((cell, heading)),
                (true, true) => None,
                (true, false) if grid.open().get(step(cell, heading.left())) => {
                    Some((cell, heading.left()))
                }
                (true, false) => Some((cell, heading.right())),
            }
        };
        std::iter::successors(Some((cell, heading)), next).map(|(_, heading)| heading)
    }
}

/// The offset from `at` to the nearest set bit above it if `rising`, or else below it, in the plane
/// whose words `stops` gives.
#[inline(always)]
fn run(stops: impl Fn(usize) -> u64, at: usize, rising: bool) -> isize {
    // Corners turn either way, so look both ways before asking which.
    let word = stops(at / 64);
    let (above, below) = (word >> (at % 64) & !1, word << (63 - at % 64) << 1);
    if select(rising, above, below) == 0 {
        return long_run(stops, at, rising);
    }
    select(rising, above.trailing_zeros() as isize, -1 - below.leading_zeros() as isize)
}

/// [`run`], when the bit is in another word.
#[inline(always)]
fn long_run(stops: impl Fn(usize) -> u64, at: usize, rising: bool) -> isize {
    let mut index = at / 64;
    loop {
        index = index.wrapping_add_signed(select(rising, 1, -1));
        let word = stops(index);
        if word != 0 {
            let bit = select(rising, word.trailing_zeros(), word.ilog2());
            return (index * 64 + bit as usize) as isize - at as isize;
        }
    }
}

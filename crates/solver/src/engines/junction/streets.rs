//! Bit planes that carry a walker along a corridor one straight run at a time.

use std::hint::select_unpredictable as select;

use super::corridor::Corridor;
use super::transpose::{column_stride, transpose};
use crate::bitset::{BitSet, low_bits};
use crate::engines::shapes::Shapes;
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
    /// The squares on which a straight run ends.
    stops: BitSet,
    stops_by_column: BitSet,
    /// The stops that a corridor goes on from.
    corners: BitSet,
    junctions: BitSet,
    /// The number of junctions before each word.
    ranks: Vec<u32>,
    junction_count: u32,
    /// The ends of the trip, each with whether it is a stop and a corner by its own shape.
    ends: Vec<(Spot, bool, bool)>,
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
        while let Some((spot, stop, corner)) = self.ends.pop() {
            self.reshape(spot, stop, corner);
        }
        for spot in ends {
            let cell = spot.cell as usize;
            self.ends.push((spot, self.stops.get(cell), self.corners.get(cell)));
            self.reshape(spot, true, false);
        }
    }

    #[inline(always)]
    fn survey(&mut self, grid: &Grid) {
        if self.prepared_for.replace(grid.id()) == Some(grid.id()) {
            return;
        }
        self.ends.clear();
        for plane in [&mut self.stops, &mut self.corners, &mut self.junctions] {
            plane.reset(grid.cell_count() + 64);
        }
        let words = Shapes::words(grid);
        let stops = &mut self.stops.words_mut()[words.clone()];
        let corners = &mut self.corners.words_mut()[words.clone()];
        let junctions = self.junctions.words_mut();
        let planes = stops.iter_mut().zip(corners).zip(&mut junctions[words.clone()]);
        for (((stops, corners), junctions), shapes) in planes.zip(Shapes::of(grid, words)) {
            (*stops, *corners, *junctions) =
                (shapes.open & !shapes.straights, shapes.corners, shapes.junctions);
        }
        self.ranks.resize(junctions.len(), 0);
        self.junction_count = 0;
        for (rank, word) in self.ranks.iter_mut().zip(junctions) {
            *rank = self.junction_count;
            self.junction_count += word.count_ones();
        }
        transpose(grid, &self.stops, &mut self.stops_by_column);
    }

    #[inline(always)]
    fn reshape(&mut self, spot: Spot, stop: bool, corner: bool) {
        self.stops.put(spot.cell as usize, stop);
        self.stops_by_column.put(spot.by_column as usize, stop);
        self.corners.put(spot.cell as usize, corner);
    }

    pub(super) fn junction_count(&self) -> usize {
        self.junction_count as usize
    }

    /// The number of the junction on `spot`, if it is one.
    #[inline(always)]
    pub(super) fn junction(&self, spot: Spot) -> Option<usize> {
        let (word, bit) = (spot.cell as usize / 64, spot.cell % 64);
        let junctions = self.junctions.words()[word];
        let earlier = (junctions & low_bits(bit)).count_ones();
        (junctions >> bit & 1 != 0).then(|| (self.ranks[word] + earlier) as usize)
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
        let mut corridor = Corridor::default();
        // Whether the run goes east or south.
        let mut rising = matches!(heading, Heading::East | Heading::South);
        let mut skip_row = heading.axis() == 0;
        let arrival = loop {
            if !std::mem::take(&mut skip_row) {
                let run = run(&self.stops, cell, rising);
                (cell, by_column) =
                    (cell.wrapping_add_signed(run), by_column.wrapping_add_signed(run * across));
                corridor.extend(run.unsigned_abs() as u32);
                if !self.corners.get(cell) {
                    break select(rising, Heading::East, Heading::West);
                }
                rising = grid.open().get(cell + down as usize);
            }
            let run = run(&self.stops_by_column, by_column, rising);
            (cell, by_column) =
                (cell.wrapping_add_signed(run * down), by_column.wrapping_add_signed(run));
            corridor.extend(run.unsigned_abs() as u32);
            if !self.corners.get(cell) {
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
            match (self.stops.get(cell), self.corners.get(cell)) {
                (false, _) => Some((cell, heading)),
                (true, false) => None,
                (true, true) if grid.open().get(step(cell, heading.left())) => {
                    Some((cell, heading.left()))
                }
                (true, true) => Some((cell, heading.right())),
            }
        };
        std::iter::successors(Some((cell, heading)), next).map(|(_, heading)| heading)
    }
}

/// The offset from `at` to the nearest set bit above it if `rising`, or else below it.
#[inline(always)]
fn run(stops: &BitSet, at: usize, rising: bool) -> isize {
    // Corners turn either way, so look both ways before asking which.
    let word = stops.words()[at / 64];
    let (above, below) = (word >> (at % 64) & !1, word << (63 - at % 64) << 1);
    if select(rising, above, below) == 0 {
        return long_run(stops, at, rising);
    }
    select(rising, above.trailing_zeros() as isize, -1 - below.leading_zeros() as isize)
}

/// [`run`], when the bit is in another word.
#[inline(always)]
fn long_run(stops: &BitSet, at: usize, rising: bool) -> isize {
    let mut index = at / 64;
    loop {
        index = index.wrapping_add_signed(select(rising, 1, -1));
        let word = stops.words()[index];
        if word != 0 {
            let bit = select(rising, word.trailing_zeros(), word.ilog2());
            return (index * 64 + bit as usize) as isize - at as isize;
        }
    }
}

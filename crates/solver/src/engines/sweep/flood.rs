//! A flood fill of the squares near one end of a trip. It takes a fraction of a sweep's time.

use super::plane::{Half, Plane, SIDE, is_empty, moved_each_way};
use super::window::within;
use crate::simd::{Backend, Simd, vectorize};
use crate::{Grid, Position};

/// A flood along a corridor gains at most this many squares for each step.
const CORRIDORS: u32 = 3;

/// What lies within a few steps of an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engines) enum Surroundings {
    OtherEnd,
    /// Everything that is connected to it, and so no ride is possible.
    Enclosed,
    /// It leads on, by little more than one corridor.
    Corridor,
    /// It leads on, and spreads.
    Wide,
}

impl Surroundings {
    /// These rounds stay inside a window that is centred on the end.
    pub(in crate::engines) const ROUNDS: u32 = (SIDE / 2 - 1) / 2;

    pub(in crate::engines) fn of(
        grid: &Grid,
        end: Position,
        other: Position,
        isa: Backend,
    ) -> Self {
        let corner = corner_around(end);
        let (end, other) =
            (Position::new(end.row - corner.row, end.col - corner.col), within(other, corner));
        vectorize!(isa, up to avx2, |simd| {
            Self::on_tile(simd, &Plane::of_open_squares(simd, grid, corner), end, other, Self::ROUNDS)
        })
    }

    /// By so many `rounds` of two steps over the `open` squares of a tile. `other` may be off it.
    #[inline(always)]
    pub(in crate::engines) fn on_tile<S: Simd>(
        simd: S,
        open: &Plane,
        end: Position,
        other: Option<Position>,
        rounds: u32,
    ) -> Self {
        let ([mut even, mut odd], open) =
            (Plane::of(simd, end, true).halves(simd), open.halves(simd));
        let mut before = [even, odd];
        for _ in 0..rounds {
            before = [even, odd];
            odd |= neighbours(even, 0) & open[1];
            even |= neighbours(odd, 1) & open[0];
        }
        if other.is_some_and(|other| Plane::from_halves([even, odd]).get(other)) {
            Self::OtherEnd
        } else if is_empty(even ^ before[0] | odd ^ before[1]) {
            Self::Enclosed
        } else if Plane::from_halves([even, odd]).count_ones() <= (CORRIDORS * 2 * rounds) as usize
        {
            Self::Corridor
        } else {
            Self::Wide
        }
    }
}

/// The top left square of a window that has `position` in its middle, or nearer the grid's edge.
#[inline(always)]
pub(super) fn corner_around(position: Position) -> Position {
    let before = |line: u32| line.saturating_sub(SIDE / 2 - 1);
    Position::new(before(position.row), before(position.col))
}

#[inline(always)]
fn neighbours<S: Simd>(squares: Half<S>, half: usize) -> Half<S> {
    let [north, east, south, west] = moved_each_way(squares, half);
    north | east | south | west
}

//! A flood fill of the squares near one end of a trip.

use super::plane::{Half, Plane, SIDE, is_empty, moved_each_way};
use super::window::within;
use crate::simd::{Backend, Simd, vectorize};
use crate::{Grid, Position};

/// A round takes two steps. These stay inside a window that is centred on the end.
const ROUNDS: u32 = (SIDE / 2 - 1) / 2;

/// What lies within a few steps of an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engines) enum Surroundings {
    OtherEnd,
    /// Everything that is connected to it, and so no ride is possible.
    Enclosed,
    Unknown,
}

impl Surroundings {
    pub(in crate::engines) fn of(
        grid: &Grid,
        end: Position,
        other: Position,
        isa: Backend,
    ) -> Self {
        vectorize!(isa, |simd| flood(simd, grid, end, other))
    }
}

/// The top left square of a window that has `position` in its middle, or nearer the grid's edge.
#[inline(always)]
pub(super) fn corner_around(position: Position) -> Position {
    let before = |line: u32| line.saturating_sub(SIDE / 2 - 1);
    Position::new(before(position.row), before(position.col))
}

#[inline(always)]
fn flood<S: Simd>(simd: S, grid: &Grid, end: Position, other: Position) -> Surroundings {
    let corner = corner_around(end);
    let open = Plane::of_open_squares(simd, grid, corner).halves(simd);
    let end = Position::new(end.row - corner.row, end.col - corner.col);
    let [mut even, mut odd] = Plane::of(simd, end, true).halves(simd);
    let mut before = [even, odd];
    for _ in 0..ROUNDS {
        before = [even, odd];
        odd |= neighbours(even, 0) & open[1];
        even |= neighbours(odd, 1) & open[0];
    }
    if within(other, corner).is_some_and(|other| Plane::from_halves([even, odd]).get(other)) {
        Surroundings::OtherEnd
    } else if is_empty(even ^ before[0] | odd ^ before[1]) {
        Surroundings::Enclosed
    } else {
        Surroundings::Unknown
    }
}

#[inline(always)]
fn neighbours<S: Simd>(squares: Half<S>, half: usize) -> Half<S> {
    let [north, east, south, west] = moved_each_way(squares, half);
    north | east | south | west
}

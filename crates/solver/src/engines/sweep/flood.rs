//! A flood fill of a grid that fits in one tile, in four registers.

use super::plane::Plane;
use crate::engines::GaveUp;
use crate::simd::{Block, Kernel, Simd, Vector};
use crate::{Grid, Position, Trip};

/// Gives the open squares if the ends of the trip are connected.
pub(super) struct Flood<'a> {
    pub(super) grid: &'a Grid,
    pub(super) trip: &'a Trip,
    /// When to give up.
    pub(super) rounds: usize,
}

impl Kernel for Flood<'_> {
    type Output = Result<Option<Plane>, GaveUp>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let squares = Plane::of_open_squares(self.grid, Position::new(0, 0));
        let (mut wet, mut goal) = (Plane::EMPTY, Plane::EMPTY);
        wet.set(self.trip.start);
        goal.set(self.trip.goal);
        let [mut a, mut b, mut c, mut d] = wet.load(simd);
        let (open, goal, none) = (squares.load(simd), goal.load(simd), simd.load(&Block::ZERO));
        for _ in 0..self.rounds {
            let before = [b, c];
            // Quarters 0 and 3 border only on 1 and 2, so a round goes two steps.
            a = a | open[0] & (b | b.east(none) | c | c.south(none));
            d = d | open[3] & (c | c.west(none) | b | b.north(none));
            b = b | open[1] & (a | a.west(none) | d | d.south(none));
            c = c | open[2] & (d | d.east(none) | a | a.north(none));
            if !(a & goal[0] | b & goal[1] | c & goal[2] | d & goal[3]).equals(none) {
                return Ok(Some(squares));
            }
            if (b.without(before[0]) | c.without(before[1])).equals(none) {
                return Ok(None);
            }
        }
        Err(GaveUp)
    }
}

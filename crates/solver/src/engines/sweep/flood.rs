//! Flood fills from the ends of a trip, which take a fraction of a sweep's time.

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
    const ROUNDS: u32 = (SIDE / 2 - 1) / 2;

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
            Self::on_tile(simd, &Plane::of_open_squares(simd, grid, corner), end, other)
        })
    }

    /// By a flood over the `open` squares of a tile. `other` may be off it.
    #[inline(always)]
    fn on_tile<S: Simd>(simd: S, open: &Plane, end: Position, other: Option<Position>) -> Self {
        let (mut flood, open) = (Flood::from(simd, end), open.halves(simd));
        for _ in 0..Self::ROUNDS {
            flood.spread(open);
        }
        let reached = Plane::from_halves(flood.reached);
        if other.is_some_and(|other| reached.get(other)) {
            Self::OtherEnd
        } else if flood.has_stopped() {
            Self::Enclosed
        } else if reached.count_ones() <= (CORRIDORS * 2 * Self::ROUNDS) as usize {
            Self::Corridor
        } else {
            Self::Wide
        }
    }
}

/// Whether so many `rounds` of a flood from each of the `ends` show that no `open` squares join them.
#[inline(always)]
pub(super) fn are_apart<S: Simd>(simd: S, open: &Plane, ends: [Position; 2], rounds: u32) -> bool {
    let (mut one, mut other) = (Flood::from(simd, ends[0]), Flood::from(simd, ends[1]));
    let open = open.halves(simd);
    for _ in 0..rounds.div_ceil(2) {
        for _ in 0..2 {
            one.spread(open);
            other.spread(open);
        }
        if !is_empty(one.reached[0] & other.reached[0]) {
            return false;
        }
        if one.has_stopped() | other.has_stopped() {
            return true;
        }
    }
    false
}

/// The squares that are reached, by half.
struct Flood<S: Simd> {
    reached: [Half<S>; 2],
    /// The first half, a round ago.
    before: Half<S>,
}

impl<S: Simd> Flood<S> {
    #[inline(always)]
    fn from(simd: S, end: Position) -> Self {
        let reached = Plane::of(simd, end, true).halves(simd);
        Self { reached, before: reached[0] }
    }

    /// One round: a step into each half.
    #[cfg_attr(optimised, inline(always))]
    fn spread(&mut self, open: [Half<S>; 2]) {
        let [even, odd] = &mut self.reached;
        self.before = *even;
        *odd |= neighbours(*even, 0) & open[1];
        *even |= neighbours(*odd, 1) & open[0];
    }

    /// If the first half has gained nothing, the second has nothing more to gain from it.
    #[inline(always)]
    fn has_stopped(&self) -> bool {
        is_empty(self.reached[0] ^ self.before)
    }
}

/// The top left square of a window that has `position` in its middle, or nearer the grid's edge.
/// Its row and column are even, so the window's halves are those of the grid.
#[inline(always)]
pub(super) fn corner_around(position: Position) -> Position {
    let before = |line: u32| line.saturating_sub(SIDE / 2 - 2) & !1;
    Position::new(before(position.row), before(position.col))
}

#[inline(always)]
fn neighbours<S: Simd>(squares: Half<S>, half: usize) -> Half<S> {
    let [north, east, south, west] = moved_each_way(squares, half);
    north | east | south | west
}

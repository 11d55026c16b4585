//! Brings a given first or last heading into the axis graph.
//!
//! That graph lets a rider reverse for nothing. After a turn it gains nothing by that, since it
//! could have turned the other way. So only the straight *run* out from an end needs care. It is
//! walked here, and each of its squares seeds the other axis, a turn later. Once going out and back
//! costs more than a half turn, reversing is harmless: that square seeds its own axis too, and the
//! walk stops.

use super::tiling::State;
use crate::table_query::Direction;
use crate::{Grid, Heading, Position};

/// The runs from all the starts, or back from all the goals.
#[derive(Default)]
pub(super) struct Runs {
    heading: Option<Heading>,
    turn_cost: u64,
    /// Sorted. No square is on two runs.
    squares: Vec<RunSquare>,
}

#[derive(Clone, Copy)]
struct RunSquare {
    at: Position,
    /// The start or the goal.
    end: Position,
    cost: u64,
    may_reverse: bool,
}

impl Runs {
    /// `ends` are open and sorted.
    #[inline]
    pub(super) fn walk(
        &mut self,
        grid: &Grid,
        ends: &[Position],
        heading: Option<Heading>,
        direction: Direction,
        turn_cost: u64,
    ) {
        (self.heading, self.turn_cost) = (heading, turn_cost);
        self.squares.clear();
        for &end in ends {
            let mut square = RunSquare { at: end, end, cost: 0, may_reverse: false };
            self.squares.push(square);
            let Some(heading) = heading else { continue };
            let mut way_back = 0u64;
            while !square.may_reverse
                && let Some((at, step)) = direction.step(grid, square.at, heading)
                && (ends.len() == 1 || ends.binary_search(&at).is_err())
            {
                let back = direction.step(grid, at, heading.reverse());
                way_back = back.map_or(u64::MAX, |(_, back)| way_back + back);
                let cost = square.cost + step;
                let may_reverse = cost.saturating_add(way_back) > 2 * turn_cost;
                square = RunSquare { at, end, cost, may_reverse };
                self.squares.push(square);
            }
        }
        self.squares.sort_unstable_by_key(|square| square.at);
    }

    /// Calls `seed` with each state at which a ride joins the axis graph, and its cost so far.
    #[inline(always)]
    pub(super) fn for_each_seed(&self, mut seed: impl FnMut(State, u64)) {
        let (axis, turning) = self.heading.map_or((0, 0), |h| (h.axis(), self.turn_cost));
        for &RunSquare { at, cost, may_reverse, .. } in &self.squares {
            seed(State { at, axis: axis ^ 1 }, cost + turning);
            if may_reverse || self.heading.is_none() {
                seed(State { at, axis }, cost);
            }
        }
    }

    /// The states on the runs themselves, with their true costs.
    pub(super) fn states(&self) -> impl Iterator<Item = (State, u64)> {
        let axis = self.heading.map_or(0, Heading::axis);
        self.squares.iter().map(move |square| (State { at: square.at, axis }, square.cost))
    }

    /// The cheapest ride that goes from a first run straight onto a last one, and where it does so.
    /// The axis graph may miss these.
    #[inline]
    pub(super) fn meet(&self, last: &Self) -> Option<(u64, Position)> {
        let turns = self.heading.zip(last.heading).map_or(0, |(first, last)| first.turns_to(last));
        let ride = |square: &RunSquare| {
            let rest = last.find(square.at)?.cost;
            Some((square.cost + u64::from(turns) * self.turn_cost + rest, square.at))
        };
        self.squares.iter().filter_map(ride).min()
    }

    /// The end whose run has the square `at`, and the steps of the ride between the two.
    pub(super) fn between_end_and(
        &self,
        at: Position,
    ) -> (Position, impl Iterator<Item = Heading>) {
        let end = self.find(at).expect("a seed is on a run").end;
        (end, self.heading.into_iter().cycle().take(end.manhattan(at) as usize))
    }

    #[inline]
    fn find(&self, at: Position) -> Option<&RunSquare> {
        let index = self.squares.binary_search_by_key(&at, |square| square.at).ok()?;
        Some(&self.squares[index])
    }
}

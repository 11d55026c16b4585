//! The `pathfinding` crate, given small `Copy` states and successors that do not allocate.

use pathfinding::prelude::{astar, bfs};
use turnwise::{AbbottMaze, Heading, Position, Trip, Turn};

use super::flat::{Arrows, Bordered};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    row: i32,
    col: i32,
    heading: u8,
    colour: u8,
}

/// A trip that starts facing north and ends facing any way.
pub(crate) struct Ride<'a> {
    pub(crate) floor: &'a Bordered<bool>,
    pub(crate) trip: &'a Trip,
}

impl Ride<'_> {
    /// The cost by breadth-first search, for a turn cost of 1.
    pub(crate) fn bfs(&self) -> Option<u64> {
        let moves = |&state: &State| self.moves(state).map(|(next, _)| next);
        bfs(&self.start(), moves, |state| self.is_goal(state)).map(|path| path.len() as u64 - 1)
    }

    /// The cost by A* with the Manhattan distance.
    pub(crate) fn astar(&self) -> Option<u64> {
        let (moves, estimate) =
            (|&state: &State| self.moves(state), |state: &State| self.manhattan(state));
        astar(&self.start(), moves, estimate, |state| self.is_goal(state))
            .map(|(_, cost)| cost.into())
    }

    fn start(&self) -> State {
        State {
            row: self.trip.start.row as i32,
            col: self.trip.start.col as i32,
            heading: 0,
            colour: 0,
        }
    }

    fn manhattan(&self, state: &State) -> u32 {
        state.row.abs_diff(self.trip.goal.row as i32)
            + state.col.abs_diff(self.trip.goal.col as i32)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.colour == 0 && self.manhattan(state) == 0
    }

    fn moves(&self, state: State) -> impl Iterator<Item = (State, u32)> + use<> {
        let rider = self.trip.rider;
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][usize::from(state.heading)];
        let colour =
            if u32::from(state.colour) + 1 == rider.wheel() { 0 } else { state.colour + 1 };
        let ahead = State { row: state.row + down, col: state.col + right, colour, ..state };
        let turn = |by| (State { heading: (state.heading + by) % 4, ..state }, rider.turn_cost());
        let possible = if self.floor.is_open(ahead.row, ahead.col) { 3 } else { 2 };
        [turn(1), turn(3), (ahead, 1)].into_iter().take(possible)
    }
}

/// An Abbott maze. Both searches give the number of intersections on a shortest route.
pub(crate) struct Walk {
    arrows: Arrows,
    first: (Position, Heading),
    goal: Position,
}

impl Walk {
    pub(crate) fn new(maze: &AbbottMaze) -> Self {
        let first = maze.entrance().step(maze.heading()).expect("coordinates start at 1");
        Self { arrows: Arrows::new(maze), first: (first, maze.heading()), goal: maze.goal() }
    }

    pub(crate) fn bfs(&self) -> Option<usize> {
        let path = bfs(&self.first, |&state| self.exits(state), |&(at, _)| at == self.goal)?;
        Some(path.len() + 1)
    }

    pub(crate) fn astar(&self) -> Option<usize> {
        let (path, _) = astar(
            &self.first,
            |&state| self.exits(state).map(|next| (next, 1)),
            |&(at, _)| at.row.abs_diff(self.goal.row) + at.col.abs_diff(self.goal.col),
            |&(at, _)| at == self.goal,
        )?;
        Some(path.len() + 1)
    }

    fn exits(
        &self,
        (at, heading): (Position, Heading),
    ) -> impl Iterator<Item = (Position, Heading)> + use<> {
        let signs = self.arrows.at(at);
        let turns = Turn::ALL.into_iter().filter(move |&turn| signs.allows(heading, turn));
        turns.filter_map(move |turn| Some((at.step(turn.apply(heading))?, turn.apply(heading))))
    }
}

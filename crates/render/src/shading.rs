//! A number for each square: when a search first reaches it, or what it costs to leave it for a goal.

use std::collections::VecDeque;

use turnwise::{AbbottMaze, Distances, Error, Grid, Heading, Position, Solver, Trip, Turn};

pub(crate) struct Shading<'a> {
    value: Box<dyn Fn(Position) -> Option<u64> + 'a>,
    pub(crate) max: u64,
    /// What the numbers are, for the legend.
    pub(crate) meaning: &'static str,
}

const SEARCH_TIME: &str = "search time";

impl<'a> Shading<'a> {
    pub(crate) fn at(&self, position: Position) -> Option<u64> {
        (self.value)(position)
    }

    pub(crate) fn cost_to_goal(distances: &'a Distances) -> Self {
        let value = Box::new(|position| least_cost(distances, position));
        Self { value, max: largest_cost(distances), meaning: "cost" }
    }

    /// A ride backwards is a ride: reaching a square from the start costs what it costs to come
    /// back from there and arrive facing the other way. The wheel never delays a first arrival.
    pub(crate) fn grid_search(
        solver: &mut Solver,
        grid: &Grid,
        trip: &Trip,
    ) -> Result<Self, Error> {
        let arrive = trip.facing.map(Heading::reverse);
        let distances = solver.distances(grid, trip.start, arrive, trip.rider.turn_cost())?;
        let max = largest_cost(&distances);
        let value = Box::new(move |position| least_cost(&distances, position));
        Ok(Self { value, max, meaning: SEARCH_TIME })
    }

    /// Steps from the entrance, for every intersection that a walker can come to.
    pub(crate) fn abbott_search(maze: &AbbottMaze) -> Self {
        let Position { row: rows, col: cols } = maze.extent();
        let index = move |at: Position| {
            let inside = (1..=rows).contains(&at.row) && (1..=cols).contains(&at.col);
            inside.then(|| (at.row - 1) as usize * cols as usize + (at.col - 1) as usize)
        };
        // Both start as zeros, so the parts that the walker never sees take no memory.
        let mut first_arrivals = vec![0_u32; rows as usize * cols as usize];
        let mut headings_seen = vec![0_u8; first_arrivals.len()];
        let (entrance, mut max) = (maze.entrance(), 0);

        let mut departures = VecDeque::from([(entrance, maze.heading(), 1)]);
        while let Some((from, heading, time)) = departures.pop_front() {
            let Some((at, square)) = from.step(heading).and_then(|at| Some((at, index(at)?)))
            else {
                continue;
            };
            let (seen, bit) = (headings_seen[square], 1 << heading as u8);
            headings_seen[square] |= bit;
            if seen == 0 && at != entrance {
                (first_arrivals[square], max) = (time, time);
            }
            if seen & bit == 0 && at != maze.goal() {
                let signs = maze.signs_at(at);
                let allowed = Turn::ALL.into_iter().filter(|&turn| signs.allows(heading, turn));
                departures.extend(allowed.map(|turn| (at, turn.apply(heading), time + 1)));
            }
        }

        let value = Box::new(move |at| {
            let time = first_arrivals[index(at)?];
            (time > 0 || at == entrance).then_some(time.into())
        });
        Self { value, max: max.into(), meaning: SEARCH_TIME }
    }
}

fn least_cost(distances: &Distances, position: Position) -> Option<u64> {
    Heading::ALL.into_iter().filter_map(|heading| distances.get(position, heading)).min()
}

fn largest_cost(distances: &Distances) -> u64 {
    let row = |row| (0..distances.cols()).map(move |col| Position::new(row, col));
    let squares = (0..distances.rows()).flat_map(row);
    squares.filter_map(|position| least_cost(distances, position)).max().unwrap_or(0)
}

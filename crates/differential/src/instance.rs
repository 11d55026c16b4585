//! One live solver, with whatever it remembers of earlier queries.

use turnwise::{AbbottMaze, Grid, MonocycleMaze, Position, Solver, Trip};

use crate::compare::Miss;

type SolveMonocycle = dyn FnMut(&MonocycleMaze) -> Option<u64>;
type SolveAbbott = dyn FnMut(&AbbottMaze) -> Option<Vec<Position>>;
type SolveTrip = dyn FnMut(&Grid, &Trip) -> Option<u64>;

/// What an engine is asked about a trip. Each is a search of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asks {
    /// The cost alone.
    Cost,
    /// The route, which has a cost too.
    Route,
    /// The one and then the other.
    Both,
}

pub(crate) enum Instance {
    Turnwise(Box<Solver>, Asks),
    Monocycle(Box<SolveMonocycle>),
    Abbott(Box<SolveAbbott>),
    Router(Box<SolveTrip>),
}

impl Instance {
    /// For what only turnwise's engines are asked.
    pub(crate) fn turnwise(&mut self) -> Result<&mut Solver, Miss> {
        match self {
            Self::Turnwise(solver, _) => Ok(solver),
            _ => Err(Miss::Declined),
        }
    }

    pub(crate) fn asks(&self) -> Asks {
        if let Self::Turnwise(_, asks) = self { *asks } else { Asks::Cost }
    }

    pub(crate) fn cost(&mut self, grid: &Grid, trip: &Trip) -> Result<Option<u64>, Miss> {
        match self {
            Self::Monocycle(solve) => {
                Ok(solve(&MonocycleMaze::new(grid.clone(), trip.start, trip.goal)?))
            }
            Self::Router(solve) => Ok(solve(grid, trip)),
            _ => Ok(self.turnwise()?.cost(grid, trip)?),
        }
    }

    pub(crate) fn abbott_route(
        &mut self,
        maze: &AbbottMaze,
    ) -> Result<Option<Vec<Position>>, Miss> {
        match self {
            Self::Abbott(solve) => Ok(solve(maze)),
            _ => Ok(self.turnwise()?.abbott_route(maze)?.map(<[_]>::to_vec)),
        }
    }
}

//! A case, solved.

use turnwise::{Error, Position, Route, Solver};
use turnwise_formats::{Case, Name};

pub(super) enum Answer<'a> {
    /// The time of a Monocycle ride.
    Time(Option<u64>),
    /// A Monocycle ride with its moves.
    Ride(Option<Route>),
    /// The route through an Abbott maze.
    Walk(&'a Name, Option<&'a [Position]>),
}

impl<'a> Answer<'a> {
    #[inline]
    pub(super) fn find(
        solver: &'a mut Solver,
        case: &'a Case,
        with_moves: bool,
    ) -> Result<Self, Error> {
        Ok(match case {
            Case::Monocycle(maze) if with_moves => {
                Self::Ride(solver.route(maze.grid(), &maze.trip())?)
            }
            Case::Monocycle(maze) => Self::Time(solver.cost(maze.grid(), &maze.trip())?),
            Case::Abbott { name, maze } => Self::Walk(name, solver.abbott_route(maze)?),
        })
    }
}

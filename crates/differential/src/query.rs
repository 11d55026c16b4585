//! One question for a solver.

use std::sync::Arc;

use turnwise::{AbbottMaze, Grid, Heading, MonocycleMaze, Position, Rider, Trip};
use turnwise_generators::Size;

use crate::Errand;

/// One question for a solver. It is cheap to clone, and several may share a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// The cost and the route of a trip whose ends are on the grid.
    Ride(Arc<Grid>, Trip),
    /// A table of the costs to one goal.
    Table {
        /// The walls.
        grid: Arc<Grid>,
        /// A square of the grid.
        goal: Position,
        /// The heading at the goal, or `None` for any.
        arrive: Option<Heading>,
        /// The cost of a quarter turn.
        turn_cost: u32,
    },
    /// The only kind whose grid may have step costs.
    Errand(Arc<Grid>, Errand),
    /// The route through an arrow maze.
    Abbott(Arc<AbbottMaze>),
}

impl Query {
    /// The rows and columns of its maze.
    pub fn size(&self) -> Size {
        match self {
            Self::Ride(grid, _) | Self::Table { grid, .. } | Self::Errand(grid, _) => {
                Size::new(grid.rows(), grid.cols())
            }
            Self::Abbott(maze) => Size::new(maze.extent().row, maze.extent().col),
        }
    }

    pub(crate) fn grid(&self) -> Option<&Arc<Grid>> {
        match self {
            Self::Ride(grid, _) | Self::Table { grid, .. } | Self::Errand(grid, _) => Some(grid),
            Self::Abbott(_) => None,
        }
    }

    fn grid_mut(&mut self) -> Option<&mut Arc<Grid>> {
        match self {
            Self::Ride(grid, _) | Self::Table { grid, .. } | Self::Errand(grid, _) => Some(grid),
            Self::Abbott(_) => None,
        }
    }

    /// Whether it is a maze of UVa 10047.
    pub(crate) fn is_monocycle(&self) -> bool {
        matches!(self, Self::Ride(grid, trip)
            if *trip == Trip::new(trip.start, trip.goal).ridden_by(Rider::MONOCYCLE)
                && trip.start != trip.goal
                && grid.is_open(trip.start)
                && grid.is_open(trip.goal))
    }

    pub(crate) fn as_monocycle(&self) -> Option<MonocycleMaze> {
        match self {
            Self::Ride(grid, trip) if self.is_monocycle() => {
                MonocycleMaze::new(Grid::clone(grid), trip.start, trip.goal).ok()
            }
            _ => None,
        }
    }

    /// Whether `next` asks the same of the very same maze, and not of an equal one.
    pub(crate) fn is_repeated_by(&self, next: &Self) -> bool {
        let same_maze = match (self, next) {
            (Self::Ride(a, _), Self::Ride(b, _))
            | (Self::Errand(a, _), Self::Errand(b, _))
            | (Self::Table { grid: a, .. }, Self::Table { grid: b, .. }) => Arc::ptr_eq(a, b),
            (Self::Abbott(a), Self::Abbott(b)) => Arc::ptr_eq(a, b),
            _ => false,
        };
        same_maze && self == next
    }
}

/// `queries` with one grid for all that are equal. A solver knows a grid by its identity, which
/// text cannot hold, so this is how a report and its replay agree on it.
pub(crate) fn sharing_equal_grids(queries: &[Query]) -> Vec<Query> {
    let (mut queries, mut known) = (queries.to_vec(), Vec::new());
    for grid in queries.iter_mut().filter_map(Query::grid_mut) {
        match known.iter().find(|&other| Arc::ptr_eq(other, grid) || other == grid) {
            Some(equal) => *grid = Arc::clone(equal),
            None => known.push(Arc::clone(grid)),
        }
    }
    queries
}

impl From<MonocycleMaze> for Query {
    fn from(maze: MonocycleMaze) -> Self {
        Self::Ride(Arc::new(maze.grid().clone()), maze.trip())
    }
}

impl From<AbbottMaze> for Query {
    fn from(maze: AbbottMaze) -> Self {
        Self::Abbott(maze.into())
    }
}

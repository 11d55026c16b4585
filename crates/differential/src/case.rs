//! One question for a solver.

use std::sync::Arc;

use turnwise::{AbbottMaze, Grid, Heading, MonocycleMaze, Position, Trip};

/// One question for a solver. Cases may share a grid, as a planner's queries do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Case {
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
    /// The route through an arrow maze.
    Abbott(AbbottMaze),
}

impl Case {
    /// This case as a maze of UVa 10047, if it is one.
    pub(crate) fn as_monocycle(&self) -> Option<MonocycleMaze> {
        let Self::Ride(grid, trip) = self else { return None };
        let maze = MonocycleMaze::new(Grid::clone(grid), trip.start, trip.goal).ok()?;
        (maze.trip() == *trip).then_some(maze)
    }
}

impl From<MonocycleMaze> for Case {
    fn from(maze: MonocycleMaze) -> Self {
        Self::Ride(Arc::new(maze.grid().clone()), maze.trip())
    }
}

impl From<AbbottMaze> for Case {
    fn from(maze: AbbottMaze) -> Self {
        Self::Abbott(maze)
    }
}

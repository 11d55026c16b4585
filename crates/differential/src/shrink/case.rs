//! Shrinks a [`Case`]: first its options, then its maze.

use turnwise::{Grid, Heading, Position, Rider, Trip};

use super::grid::shrink_grid;
use super::{Shrink, shrink};
use crate::Case;

impl Shrink for Case {
    fn shrink_while(self, fails: &mut dyn FnMut(&Self) -> bool) -> Self {
        let case = with_plain_options(self, fails);
        if let Some(maze) = case.as_monocycle() {
            let small = shrink(maze.clone(), |maze| fails(&maze.clone().into()));
            return if small == maze { case } else { small.into() };
        }
        let small = match case {
            Self::Ride(ref grid, trip) => {
                let build = |grid: Grid, ends: [Position; 2]| {
                    let mut trip = trip;
                    [trip.start, trip.goal] = ends;
                    Some(Self::Ride(grid.into(), trip))
                };
                shrink_grid(grid, [trip.start, trip.goal], build, fails)
            }
            Self::Table { ref grid, goal, arrive, turn_cost } => {
                let build = |grid: Grid, [goal, _]: [Position; 2]| {
                    Some(Self::Table { grid: grid.into(), goal, arrive, turn_cost })
                };
                shrink_grid(grid, [goal; 2], build, fails)
            }
            Self::Abbott(maze) => {
                return shrink(maze, |maze| fails(&maze.clone().into())).into();
            }
        };
        // An equal grid built anew is a stranger to a solver that has prepared the old one.
        small.filter(|small| *small != case).unwrap_or(case)
    }
}

/// Moves a trip's options to the judge's, as far as it still fails.
fn with_plain_options(mut case: Case, fails: &mut dyn FnMut(&Case) -> bool) -> Case {
    let simplifications: [fn(Trip) -> Option<Trip>; 4] = [
        |trip| Some(trip.arriving(None)),
        |trip| Some(trip.facing(Some(Heading::North))),
        |trip| Some(trip.ridden_by(Rider::new(trip.rider.wheel(), 1).ok()?)),
        |trip| Some(trip.ridden_by(Rider::MONOCYCLE)),
    ];
    for simplify in simplifications {
        if let Case::Ride(grid, trip) = &case
            && let Some(plainer) = simplify(*trip).filter(|plainer| plainer != trip)
            && let candidate = Case::Ride(grid.clone(), plainer)
            && fails(&candidate)
        {
            case = candidate;
        }
    }
    case
}

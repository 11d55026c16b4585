//! Shrinks a [`Query`]: first its options, then its maze.

use turnwise::{Grid, Heading, Position, Rider, Trip};

use super::grid::shrink_grid;
use super::{Fails, Shrink, shrink_until};
use crate::Query;

impl Shrink for Query {
    fn shrink_while(self, fails: Fails<'_, Self>) -> Self {
        let query = with_plain_options(self, fails);
        if let Some(maze) = query.as_monocycle() {
            let small = shrink_until(maze.clone(), |maze| fails(&maze.clone().into()));
            return if small == maze { query } else { small.into() };
        }
        let small = match query {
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
                return shrink_until((*maze).clone(), |maze| fails(&maze.clone().into())).into();
            }
        };
        // An equal grid built anew is a stranger to a solver that has prepared the old one.
        small.filter(|small| *small != query).unwrap_or(query)
    }
}

/// Moves a trip's options to the judge's, as far as it still fails.
fn with_plain_options(mut query: Query, fails: Fails<'_, Query>) -> Query {
    let simplifications: [fn(Trip) -> Option<Trip>; 4] = [
        |trip| Some(trip.arriving(None)),
        |trip| Some(trip.facing(Some(Heading::North))),
        |trip| Some(trip.ridden_by(Rider::new(trip.rider.wheel(), 1).ok()?)),
        |trip| Some(trip.ridden_by(Rider::MONOCYCLE)),
    ];
    for simplify in simplifications {
        if let Query::Ride(grid, trip) = &query
            && let Some(plainer) = simplify(*trip).filter(|plainer| plainer != trip)
            && let candidate = Query::Ride(grid.clone(), plainer)
            && fails(&candidate) == Some(true)
        {
            query = candidate;
        }
    }
    query
}

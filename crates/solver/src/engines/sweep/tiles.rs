//! The sweep of a grid of any size, in two passes.
//!
//! The first has no colours, so it does a fifth of the Monocycle's work. It runs back from the goal
//! and learns whether the start is connected, roughly what the ride costs, and how far each tile is
//! from the goal. The second has colours, and closes each tile once a rider in it would be too late.

use super::layer::{depth_of, layer_of};
use super::try_axis_by_axis;
use super::wave::{Sweep, Wave};
use crate::engines::contract::{GaveUp, Job, Search, TripSearch};
use crate::engines::rules::Rules;
use crate::geometry::Headings;
use crate::route::Trail;
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Tiles {
    wave: Wave,
}

impl Tiles {
    /// The most memory that a search for a cost can take. A route takes twice as much.
    pub(crate) fn bytes_needed(grid: &Grid, trip: &Trip) -> usize {
        Wave::bytes_needed(grid, depth_of(trip))
    }

    /// The least cost, unless the ride without colours takes over about `seconds`.
    pub(in crate::engines) fn search_within(
        &mut self,
        job: &mut Job<'_>,
        seconds: u32,
    ) -> Result<Option<u64>, GaveUp> {
        try_axis_by_axis(job, |job, openings| {
            let Job { grid, trip, keep_trail, isa, .. } = *job;
            let depth = depth_of(trip);
            self.wave.cover(grid, depth, keep_trail);
            if depth > 1 && !self.close_hopeless_tiles(job, seconds)? {
                return Ok(None);
            }
            let arrival = Sweep {
                wave: &mut self.wave,
                grid,
                depth,
                start: trip.start,
                start_layer: layer_of(trip, trip.start, 0),
                openings,
                goal: trip.goal,
                keep_trail,
                deadline: if depth > 1 { u32::MAX } else { seconds },
                tally: job.tally,
            }
            .run(isa)?;
            Ok(arrival.map(|(time, last_steps)| u64::from(time) + trip.closing_cost(last_steps)))
        })
    }

    /// Runs the first pass, and leaves the tiles ready for the second. Says whether there is a ride.
    fn close_hopeless_tiles(&mut self, job: &mut Job<'_>, deadline: u32) -> Result<bool, GaveUp> {
        let Job { grid, trip, isa, .. } = *job;
        let arrival = Sweep {
            wave: &mut self.wave,
            grid,
            depth: 1,
            start: trip.goal,
            start_layer: 0,
            openings: Headings::VERTICAL,
            goal: trip.start,
            keep_trail: false,
            deadline,
            tally: job.tally,
        }
        .run(isa)?;
        let Some((colourless, _)) = arrival else { return Ok(false) };
        let latest_finish = colourless + trip.rider.most_slack();
        // A tile's first epoch begins before its first arrival, which allows for the other axis.
        self.wave.tiles.reopen(|first_epoch| latest_finish - first_epoch.unwrap_or(colourless - 1));
        Ok(true)
    }
}

impl Search for Tiles {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }
}

impl TripSearch for Tiles {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        self.search_within(job, u32::MAX).ok()?
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(grid, trip, |position, colour, leaving| {
            self.wave.first_arrivals(position, layer_of(trip, position, colour)).nearest(leaving)
        })
    }
}

//! The sweep of a grid of any size, in two passes.
//!
//! The first has no colours, so it does a fifth of the Monocycle's work. It runs back from the goal
//! and learns whether the start is connected, roughly what the ride costs, and how far each tile is
//! from the goal. The second has colours, and closes each tile once a rider in it would be too late.

use super::wave::{Sweep, Wave};
use crate::engines::contract::{Job, Search, TripSearch};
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
        Wave::bytes_needed(grid, trip.rider.wheel())
    }

    /// Runs the first pass, and leaves the tiles ready for the second.
    fn close_hopeless_tiles(&mut self, job: &mut Job<'_>) -> Option<()> {
        let Job { grid, trip, isa, .. } = *job;
        let (colourless, _) = Sweep {
            wave: &mut self.wave,
            grid,
            wheel: 1,
            start: trip.goal,
            openings: Headings::VERTICAL,
            goal: trip.start,
            keep_trail: false,
            tally: job.tally,
        }
        .run(isa)?;
        let latest_finish = colourless + trip.rider.most_slack();
        // A tile's first epoch begins before its first arrival, which allows for the other axis.
        self.wave.tiles.reopen(|first_epoch| latest_finish - first_epoch.unwrap_or(colourless - 1));
        Some(())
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
        job.axis_by_axis(|job, openings| {
            let Job { grid, trip, keep_trail, isa, .. } = *job;
            let wheel = trip.rider.wheel();
            self.wave.cover(grid, wheel, keep_trail);
            if wheel > 1 {
                self.close_hopeless_tiles(job)?;
            }
            let (time, last_steps) = Sweep {
                wave: &mut self.wave,
                grid,
                wheel,
                start: trip.start,
                openings,
                goal: trip.goal,
                keep_trail,
                tally: job.tally,
            }
            .run(isa)?;
            Some(u64::from(time) + trip.closing_cost(last_steps))
        })
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(grid, trip, |position, colour, leaving| {
            self.wave.first_arrivals(position, colour).nearest(leaving)
        })
    }
}

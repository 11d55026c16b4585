//! A search over junctions instead of squares, for mazes of narrow corridors.
//!
//! Cut a ride wherever it is on a junction, the start or the goal. Each piece then crosses one
//! corridor or comes back to where it began, and a few numbers for each corridor say what those can
//! cost and do to the colour. The first pass finds distances without colours. The second adds
//! colours, only where a ride could be within a few seconds of that distance.

mod corridor;
mod graph;
mod labels;
mod retrace;
mod streets;
mod transpose;

use self::corridor::DEPTHS;
use self::graph::{Graph, Node, START};
use self::labels::Labels;
use super::{Job, Search, require, require_unit_turns};
use crate::simd::{Block, Kernel, Simd};
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Junction {
    graph: Graph,
    labels: Labels,
}

impl Junction {
    /// A node, its labels, and its entries in tables and heaps.
    pub(super) const BYTES_PER_JUNCTION: usize = size_of::<Node>() + size_of::<Block>() + 8;
}

impl Search for Junction {
    fn accepts(&self, _: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(trip.rider.detour_period() as usize <= DEPTHS + 1, "wheels other than 7")?;
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.isa.run(Passes { junction: self, job })
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        self.route(grid, trip)
    }
}

struct Passes<'a, 'job> {
    junction: &'a mut Junction,
    job: &'a mut Job<'job>,
}

impl Kernel for Passes<'_, '_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<u64> {
        let Self { junction: Junction { graph, labels }, job } = self;
        let slack = job.trip.rider.most_slack();
        if !graph.explore(job, slack) {
            return None;
        }
        let wasted = labels.spread(simd, job, &graph.nodes, slack);
        Some((graph.nodes[START].distance + wasted).into())
    }
}

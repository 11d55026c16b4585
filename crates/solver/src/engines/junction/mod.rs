//! A search over junctions instead of squares, for mazes of narrow corridors.
//!
//! Cut a ride wherever it is on a junction, the start or the goal. Each piece then crosses one
//! corridor or comes back to where it began, and a few numbers for each corridor say what those can
//! cost and do to the colour. The first pass finds distances without colours. The second adds
//! colours, only where a ride could be within a few seconds of that distance.

mod colourless;
mod corridor;
mod graph;
mod labels;
mod link;
mod moves;
mod retrace;
mod stops;
mod streets;
mod transpose;

use self::colourless::{Colourless, Explore};
use self::corridor::DEPTHS;
use self::graph::{Graph, Node};
use self::labels::{Labels, Spread};
use self::streets::Survey;
use super::shapes::Shapes;
use super::{Job, Search, require, require_unit_turns};
use crate::simd::Block;
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Junction {
    graph: Graph,
    colourless: Colourless,
    labels: Labels,
}

/// A node, its labels, and its entries in tables and heaps.
const BYTES_PER_JUNCTION: usize = size_of::<Node>() + size_of::<Block>() + 32;
/// Nodes are numbered in 24 bits.
const MOST_JUNCTIONS: usize = 16_000_000;

impl Junction {
    pub(super) fn takes_wheel(trip: &Trip) -> bool {
        trip.rider.detour_period() as usize <= DEPTHS + 1
    }

    /// The most memory that a search can take. Finding out does work that the search then skips.
    pub(super) fn bytes_needed(&mut self, job: &Job<'_>) -> usize {
        job.isa.run(Survey(&mut self.graph.streets, job.grid));
        job.grid.squares() + self.graph.streets.junction_count() * BYTES_PER_JUNCTION
    }
}

impl Search for Junction {
    fn accepts(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(Self::takes_wheel(trip), "wheels other than 7")?;
        require_unit_turns(trip)?;
        let junctions =
            Shapes::of(grid, Shapes::words(grid)).map(|word| word.junctions.count_ones() as usize);
        let few = grid.squares() <= MOST_JUNCTIONS || junctions.sum::<usize>() <= MOST_JUNCTIONS;
        require(few, "grids with up to 16 million junctions")
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        let (Self { graph, colourless, labels }, isa) = (self, job.isa);
        let most_slack = job.trip.rider.most_slack();
        isa.run(Survey(&mut graph.streets, job.grid));
        let distance = isa.run(Explore { colourless, graph, job, slack: most_slack })?;
        // Half of it is enough for any ride with a straight stretch, and prunes far more.
        let mut spread =
            |slack| isa.run(Spread { labels, job, nodes: &graph.nodes, colourless, slack });
        let wasted = spread(most_slack / 2).or_else(|| spread(most_slack));
        Some((distance + wasted.expect("connected ends have a ride")).into())
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        self.route(grid, trip)
    }
}

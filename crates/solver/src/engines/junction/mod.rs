//! A search over junctions instead of squares, for mazes of narrow corridors.
//!
//! Cut a ride wherever it is on a junction, the start or the goal. Each piece then crosses one
//! corridor or comes back to where it began, and a few numbers for each corridor say what those can
//! cost and do to the colour. The first pass finds distances without colours. The second adds
//! colours, only where a ride could be within a few seconds of that distance.

mod colourless;
mod corridor;
mod graph;
mod index;
mod labels;
mod link;
mod moves;
mod retrace;
mod run_ends;
mod transpose;

use self::colourless::Colourless;
use self::corridor::DEPTHS;
use self::graph::{Graph, Node};
use self::index::CorridorIndex;
use self::labels::Labels;
use super::contract::{Job, Search, TripSearch, require};
use super::rules::Rules;
use super::shapes::Shapes;
use crate::prepared::Prepared;
use crate::simd::{Block, vectorize};
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Junction {
    index: Prepared<CorridorIndex>,
    graph: Graph,
    colourless: Colourless,
    labels: Labels,
}

/// A node, its labels, and its entries in tables and heaps.
const BYTES_PER_JUNCTION: usize = size_of::<Node>() + size_of::<Block>() + 32;
/// Nodes are numbered in 24 bits.
const MOST_JUNCTIONS: usize = 16_000_000;

impl Junction {
    /// Finding out does work that a search then skips.
    pub(super) fn count_junctions(&mut self, job: &Job<'_>) -> usize {
        self.index.of(job.grid, job.isa).junction_count()
    }

    /// The most memory that a search can take.
    pub(super) fn bytes_needed(grid: &Grid, junctions: usize) -> usize {
        grid.squares() + junctions * BYTES_PER_JUNCTION
    }

    /// The first pass.
    fn distance(&mut self, job: &mut Job<'_>, slack: u32) -> Option<u32> {
        let index = self.index.of(job.grid, job.isa);
        vectorize!(job.isa, up to avx2, |_| self.colourless.search(&mut self.graph, index, job, slack))
    }

    /// The second pass: what the best ride costs beyond that distance.
    fn excess(&mut self, job: &mut Job<'_>, slack: u32) -> Option<u32> {
        let Self { graph, colourless, labels, .. } = self;
        vectorize!(job.isa, up to avx2, |simd| labels.search(simd, job, &graph.nodes, colourless, slack))
    }
}

impl Search for Junction {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }
}

impl TripSearch for Junction {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    #[inline]
    fn check_limits(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(trip.rider.detour_period() as usize <= DEPTHS + 1, "wheels other than 7")?;
        let few = grid.squares() <= MOST_JUNCTIONS || count_junctions(grid) <= MOST_JUNCTIONS;
        require(few, "grids with up to 16 million junctions")
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        let most_slack = job.trip.rider.most_slack();
        let distance = self.distance(job, most_slack)?;
        // Half of it is enough for any ride with a straight stretch, and prunes far more.
        let excess = self.excess(job, most_slack / 2).or_else(|| self.excess(job, most_slack));
        Some((distance + excess.expect("connected ends have a ride")).into())
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        self.route(grid, trip)
    }
}

fn count_junctions(grid: &Grid) -> usize {
    Shapes::of(grid, Shapes::words(grid)).map(|word| word.junctions.count_ones() as usize).sum()
}

//! The contraction hierarchies of the `fast_paths` crate, with its default settings.
//!
//! It gets the smaller graph that has two states on each square, one for each axis. A query joins
//! that graph by a turn, anywhere on the first straight run.

use fast_paths::{FastGraph, InputGraph, PathCalculator};
use turnwise::Trip;

use super::floor::Floor;

pub(crate) struct Hierarchy {
    floor: Floor,
    turn_cost: usize,
    /// For each open square, its node for north and south. The next is for east and west.
    nodes: Vec<usize>,
    graph: FastGraph,
}

impl Hierarchy {
    /// For steps of 1, and turns of 1 or more.
    pub(crate) fn new(floor: Floor, turn_cost: u32) -> Self {
        let number =
            |next: &mut usize, &open| Some(std::mem::replace(next, *next + 2 * usize::from(open)));
        let nodes: Vec<_> = floor.open.iter().scan(0, number).collect();
        let (mut input, turn_cost) = (InputGraph::new(), turn_cost as usize);
        for square in (0..nodes.len()).filter(|&square| floor.open[square]) {
            input.add_edge_bidir(nodes[square], nodes[square] + 1, turn_cost);
            for (axis, next) in [(0, square + floor.steps()[2]), (1, square + 1)] {
                if floor.open[next] {
                    input.add_edge_bidir(nodes[square] + axis, nodes[next] + axis, 1);
                }
            }
        }
        input.freeze();
        Self { floor, turn_cost, nodes, graph: fast_paths::prepare(&input) }
    }

    pub(crate) fn calculator(&self) -> PathCalculator {
        fast_paths::create_calculator(&self.graph)
    }

    /// The cost of a trip that starts facing north and ends facing any way.
    pub(crate) fn cost(&self, calculator: &mut PathCalculator, trip: &Trip) -> Option<u64> {
        let (mut square, goal) = (self.floor.square(trip.start), self.floor.square(trip.goal));
        let mut sources = Vec::new();
        for steps in 0..=self.turn_cost {
            if square == goal {
                return Some(steps as u64);
            }
            sources.push((self.nodes[square] + 1, steps + self.turn_cost));
            // From here, coming back costs as much as a half turn.
            sources.extend((steps == self.turn_cost).then_some((self.nodes[square], steps)));
            square = square.wrapping_add(self.floor.steps()[0]);
            if !self.floor.open[square] {
                break;
            }
        }
        let targets = vec![(self.nodes[goal], 0), (self.nodes[goal] + 1, 0)];
        let path =
            calculator.calc_path_multiple_sources_and_targets(&self.graph, sources, targets)?;
        Some(path.get_weight() as u64)
    }
}

//! Recovers a route from the labels: each label is explained by the move that gave it.

use super::Junction;
use super::corridor::{BOUNCES, DEPTHS, ZIGZAGS};
use super::graph::{GOAL, START};
use crate::geometry::Headings;
use crate::route::Trail;
use crate::{Grid, Heading, Route, Trip};

#[derive(Clone, Copy)]
struct State {
    node: usize,
    heading: Heading,
    colour: u32,
}

/// How a ride came to a state. A detour goes back over this many steps.
#[derive(Clone, Copy)]
enum Leg {
    Turn,
    Bounce(usize),
    Crossing { zigzag: usize },
}

impl Junction {
    pub(super) fn route(&self, grid: &Grid, trip: &Trip) -> Route {
        let on_goal = |heading| State { node: GOAL, heading, colour: 0 };
        let endings = Headings::matching(trip.arrive).iter().map(on_goal);
        let mut state =
            endings.min_by_key(|&state| self.label(state)).expect("a heading is allowed");
        let mut trail = Trail::new(trip);
        let mut behind = Vec::new();
        let mut legs_left = Trail::most_steps(grid, trip);
        while (state.node, state.colour) != (START, 0) {
            legs_left = legs_left.checked_sub(1).expect("the labels lead round in a circle");
            let (before, leg) = self.explain(state, trip.rider.wheel());
            // The corridor behind the rider, as a walk back along it.
            let cell = self.graph.nodes[state.node].spot.cell as usize;
            let walk_back = self.index.last().steps(
                grid,
                cell,
                state.heading.reverse(),
                self.graph.trip_ends(),
            );
            behind.clear();
            match leg {
                Leg::Turn => {}
                Leg::Bounce(depth) => {
                    behind.extend(walk_back.take(depth));
                    trail.prepend_there_and_back(behind.iter().copied());
                }
                Leg::Crossing { zigzag } => {
                    behind.extend(walk_back);
                    let (later, earlier) = behind.split_at(straightest(&behind, zigzag));
                    later.iter().for_each(|step| trail.prepend_step(step.reverse()));
                    trail.prepend_there_and_back(earlier[..zigzag].iter().copied());
                    earlier.iter().for_each(|step| trail.prepend_step(step.reverse()));
                }
            }
            state = before;
        }
        trail.finish()
    }

    fn label(&self, state: State) -> u32 {
        self.labels.get(state.node, state.heading, state.colour).into()
    }

    /// A state that leads to `state` early enough to account for its label, and how.
    fn explain(&self, state: State, wheel: u32) -> (State, Leg) {
        let nodes = &self.graph.nodes;
        let link = nodes[state.node].links[state.heading.reverse() as usize];
        let detours = &link.profile().detours();
        let colour_before = |steps: usize| (state.colour + 16 * wheel - steps as u32) % wheel;

        let turns = [state.heading.left(), state.heading.right()]
            .map(|heading| (State { heading, ..state }, 1, Leg::Turn));
        let bounces =
            (1..).zip(detours[BOUNCES..][..DEPTHS].iter().copied()).map(|(depth, cost)| {
                let (heading, colour) = (state.heading.reverse(), colour_before(2 * depth));
                (State { heading, colour, ..state }, cost.into(), Leg::Bounce(depth))
            });
        let crossings = link.far().into_iter().flat_map(|node| {
            let zigzags = [0].into_iter().chain(detours[ZIGZAGS..].iter().copied());
            zigzags.enumerate().map(move |(zigzag, cost)| {
                let colour = colour_before(link.colours() + 2 * zigzag);
                let before = State { node, heading: link.arrival().reverse(), colour };
                (before, link.cost() + u32::from(cost), Leg::Crossing { zigzag })
            })
        });

        // Up to a constant, a state's time is its label minus its node's distance.
        let time = |state: State| {
            i64::from(self.label(state)) - i64::from(self.colourless.distance(state.node))
        };
        let mut candidates = crossings.chain(turns).chain(bounces);
        let found =
            candidates.find(|&(before, cost, _)| time(before) + i64::from(cost) <= time(state));
        found.map(|(before, _, leg)| (before, leg)).expect("every label came from another")
    }
}

/// Where the `length` consecutive steps with the fewest corners begin.
fn straightest(steps: &[Heading], length: usize) -> usize {
    let corners =
        |&at: &usize| steps[at..][..length].windows(2).filter(|pair| pair[0] != pair[1]).count();
    if length < 2 { 0 } else { (0..=steps.len() - length).min_by_key(corners).unwrap_or(0) }
}

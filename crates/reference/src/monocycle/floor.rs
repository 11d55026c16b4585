//! Rides with a cost for each step, and with several starts and goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Move, Ride, State, is_open, replay, suits};
use crate::{Heading, Place};

/// A cost for each row, column and heading.
pub type Table = Vec<Vec<[Option<u64>; 4]>>;

/// A grid whose steps have costs.
pub struct Floor {
    /// Its rows of squares.
    pub open: Vec<Vec<bool>>,
    /// The cost of leaving each square each way, or 0 if that is forbidden.
    pub leaving: Vec<Vec<[u64; 4]>>,
}

impl Floor {
    /// The least cost of `ride`, with its own ends replaced by any of `starts` and `goals`.
    pub fn cheapest(&self, ride: &Ride, starts: &[Place], goals: &[Place]) -> Option<u64> {
        let table = self.costs_from(ride, starts);
        let goals = goals.iter().filter(|&&goal| is_open(&self.open, goal));
        let last_states = states_on(goals.copied(), ride.arrive);
        let cost =
            |State { at, heading, .. }| table[at.0 as usize][at.1 as usize][heading as usize];
        last_states.filter_map(cost).min()
    }

    /// The least cost from any of `starts` to each square and heading, on colour 0.
    pub fn costs_from(&self, ride: &Ride, starts: &[Place]) -> Table {
        self.dijkstra(ride, states_on(starts.iter().copied(), ride.facing), |state, taken| {
            Some((self.cost_of(ride, state, taken)?, ride.after(state, taken)))
        })
    }

    /// The least cost from each square and heading to any of `goals`, for a wheel of 1.
    pub fn costs_to(&self, ride: &Ride, goals: &[Place]) -> Table {
        assert_eq!(ride.wheel, 1, "the search runs backwards without colours");
        self.dijkstra(ride, states_on(goals.iter().copied(), ride.arrive), |state, taken| {
            let before = match taken {
                Move::Forward => {
                    State { at: state.heading.right().right().step(state.at), ..state }
                }
                Move::Left => ride.after(state, Move::Right),
                Move::Right => ride.after(state, Move::Left),
            };
            Some((self.cost_of(ride, before, taken)?, before))
        })
    }

    /// The cost of `moves`, begun with `heading`, if they are a legal way to make `ride`.
    ///
    /// # Errors
    /// A sentence about the first fault.
    pub fn replay(&self, ride: &Ride, heading: Heading, moves: &[Move]) -> Result<u64, String> {
        replay(&self.open, ride, heading, moves.iter().copied())
            .map_err(|fault| fault.to_string())?;
        let (mut state, mut cost) = (State { at: ride.start, heading, colour: 0 }, 0);
        for (number, &taken) in (1..).zip(moves) {
            cost +=
                self.cost_of(ride, state, taken).ok_or(format!("move {number} is forbidden"))?;
            state = ride.after(state, taken);
        }
        Ok(cost)
    }

    fn cost_of(&self, ride: &Ride, state: State, taken: Move) -> Option<u64> {
        if !is_open(&self.open, state.at) || !is_open(&self.open, ride.after(state, taken).at) {
            return None;
        }
        let step = self.leaving[state.at.0 as usize][state.at.1 as usize][state.heading as usize];
        if taken == Move::Forward { (step > 0).then_some(step) } else { Some(ride.turn_cost) }
    }

    fn dijkstra(
        &self,
        ride: &Ride,
        first: impl Iterator<Item = State>,
        next: impl Fn(State, Move) -> Option<(u64, State)>,
    ) -> Table {
        let empty: Table = self.open.iter().map(|row| vec![[None; 4]; row.len()]).collect();
        let mut by_colour = vec![empty; ride.wheel];
        let first = first.filter(|state| is_open(&self.open, state.at));
        let mut heap: BinaryHeap<_> = first.map(|state| Reverse((0, state))).collect();
        while let Some(Reverse((cost, state))) = heap.pop() {
            let (row, col) = (state.at.0 as usize, state.at.1 as usize);
            let known = &mut by_colour[state.colour][row][col][state.heading as usize];
            if known.is_none() {
                *known = Some(cost);
                let moves =
                    [Move::Forward, Move::Left, Move::Right].map(|taken| next(state, taken));
                heap.extend(
                    moves.into_iter().flatten().map(|(more, to)| Reverse((cost + more, to))),
                );
            }
        }
        by_colour.swap_remove(0)
    }
}

fn states_on(
    places: impl Iterator<Item = Place>,
    wanted: Option<Heading>,
) -> impl Iterator<Item = State> {
    let all = places.flat_map(|at| Heading::ALL.map(|heading| State { at, heading, colour: 0 }));
    all.filter(move |state| suits(wanted, state.heading))
}

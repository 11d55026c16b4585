//! The textbook searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Move, Ride, State, is_open, suits};
use crate::{Heading, Place};

const MOVES: [Move; 3] = [Move::Forward, Move::Left, Move::Right];

/// The least cost of `ride`, by breadth-first search.
///
/// # Panics
/// Unless a turn costs 1.
pub fn bfs(grid: &[Vec<bool>], ride: &Ride) -> Option<u64> {
    assert_eq!(ride.turn_cost, 1, "a breadth-first search counts moves");
    let mut seen = Seen::new(grid, ride.wheel);
    let mut queue: VecDeque<_> = ride.first_states().map(|state| (0, state)).collect();
    while let Some((time, state)) = queue.pop_front() {
        if !is_open(grid, state.at) || !seen.insert(state) {
            continue;
        }
        if ride.ends_in(state) {
            return Some(time);
        }
        for taken in MOVES {
            queue.push_back((time + 1, ride.after(state, taken)));
        }
    }
    None
}

/// The least cost of `ride` at any turn cost, by Dijkstra's algorithm.
pub fn dijkstra(grid: &[Vec<bool>], ride: &Ride) -> Option<u64> {
    let mut seen = Seen::new(grid, ride.wheel);
    let mut heap: BinaryHeap<_> = ride.first_states().map(|state| Reverse((0, state))).collect();
    while let Some(Reverse((cost, state))) = heap.pop() {
        if !is_open(grid, state.at) || !seen.insert(state) {
            continue;
        }
        if ride.ends_in(state) {
            return Some(cost);
        }
        for taken in MOVES {
            heap.push(Reverse((cost + ride.cost_of(taken), ride.after(state, taken))));
        }
    }
    None
}

/// The least cost to `goal` for a wheel of 1, indexed by row, column and heading.
///
/// This is Dijkstra's algorithm run backwards from the goal.
pub fn distances(
    grid: &[Vec<bool>],
    goal: Place,
    arrive: Option<Heading>,
    turn_cost: u64,
) -> Vec<Vec<[Option<u64>; 4]>> {
    let mut table: Vec<_> = grid.iter().map(|row| vec![[None; 4]; row.len()]).collect();
    let last_headings = Heading::ALL.into_iter().filter(|&heading| suits(arrive, heading));
    let mut heap: BinaryHeap<_> = last_headings.map(|last| Reverse((0, goal, last))).collect();
    while let Some(Reverse((cost, at, heading))) = heap.pop() {
        if !is_open(grid, at) {
            continue;
        }
        let known = &mut table[at.0 as usize][at.1 as usize][heading as usize];
        if known.is_none() {
            *known = Some(cost);
            let behind = heading.right().right().step(at);
            heap.push(Reverse((cost + 1, behind, heading)));
            heap.push(Reverse((cost + turn_cost, at, heading.left())));
            heap.push(Reverse((cost + turn_cost, at, heading.right())));
        }
    }
    table
}

/// A set of states, indexed by colour, row, column and heading. Hashing them instead would
/// take most of the time of a fuzzing run.
struct Seen(Vec<Vec<Vec<[bool; 4]>>>);

impl Seen {
    fn new(grid: &[Vec<bool>], wheel: usize) -> Self {
        Self(vec![grid.iter().map(|row| vec![[false; 4]; row.len()]).collect(); wheel])
    }

    /// Adds `state`, and says whether it is new.
    fn insert(&mut self, State { at: (row, col), heading, colour }: State) -> bool {
        !std::mem::replace(&mut self.0[colour][row as usize][col as usize][heading as usize], true)
    }
}

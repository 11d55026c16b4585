//! Abbott's Revenge (UVa 816).

mod replay;

use std::collections::{BTreeSet, HashMap, VecDeque};

pub use replay::{Fault, replay, replay_by};

use crate::{Heading, Place};

/// A way to leave an intersection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Turn {
    /// Straight on.
    Forward,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Turn {
    /// Every turn, in the order that breaks ties.
    pub const ALL: [Self; 3] = [Self::Forward, Self::Left, Self::Right];

    /// The heading on leaving, after arriving with `heading`.
    pub fn apply(self, heading: Heading) -> Heading {
        match self {
            Self::Forward => heading,
            Self::Left => heading.left(),
            Self::Right => heading.right(),
        }
    }
}

/// An arrow maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// Where the route begins.
    pub entrance: Place,
    /// The heading of the forced first step.
    pub heading: Heading,
    /// Where the route ends.
    pub goal: Place,
    /// Every turn that is allowed: where, and with what heading on arrival.
    pub signs: BTreeSet<(Place, Heading, Turn)>,
}

/// The shortest route that a FIFO search trying forward, left, right finds, entrance included.
pub fn bfs(maze: &Maze) -> Option<Vec<Place>> {
    let first = (maze.heading.step(maze.entrance), maze.heading);
    let mut came_from = HashMap::from([(first, None)]);
    let mut queue = VecDeque::from([first]);
    while let Some(state @ (at, heading)) = queue.pop_front() {
        if at == maze.goal {
            let trail = std::iter::successors(Some(state), |state| came_from[state]);
            let mut route: Vec<_> = trail.map(|(at, _)| at).chain([maze.entrance]).collect();
            route.reverse();
            return Some(route);
        }
        for turn in Turn::ALL {
            let next = (turn.apply(heading).step(at), turn.apply(heading));
            if maze.signs.contains(&(at, heading, turn)) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(state));
                queue.push_back(next);
            }
        }
    }
    None
}

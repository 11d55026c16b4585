//! A route through an Abbott maze, indexed by intersection.

use std::collections::BTreeMap;

use turnwise::{Heading, Position, Turn};

pub(crate) struct Walk {
    /// Each intersection's places in the route, from 1.
    numbers: BTreeMap<Position, Vec<usize>>,
    /// Every arrival, with the turn taken after it. A shortest route repeats none.
    turns: BTreeMap<(Position, Heading), Option<Turn>>,
}

impl Walk {
    pub(crate) fn new(route: &[Position]) -> Self {
        let mut walk = Self { numbers: BTreeMap::new(), turns: BTreeMap::new() };
        for (index, &at) in route.iter().enumerate() {
            walk.numbers.entry(at).or_default().push(index + 1);
            let Some(&next) = route.get(index + 1) else { break };
            if let Some(heading) = Heading::ALL.into_iter().find(|&h| at.step(h) == Some(next)) {
                let onward = route.get(index + 2).copied();
                let leads_on = |turn: &Turn| next.step(turn.apply(heading)) == onward;
                walk.turns.insert((next, heading), Turn::ALL.into_iter().find(leads_on));
            }
        }
        walk
    }

    pub(crate) fn numbers_at(&self, at: Position) -> &[usize] {
        self.numbers.get(&at).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn arrivals(&self) -> impl Iterator<Item = (Position, Heading)> {
        self.turns.keys().copied()
    }

    /// The turn that the route takes after arriving at `at` with `heading`, if it does so.
    pub(crate) fn turn_at(&self, at: Position, heading: Heading) -> Option<Turn> {
        *self.turns.get(&(at, heading))?
    }
}

/// Numbers with commas between them.
pub(crate) fn listed(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
}

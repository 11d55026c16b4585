//! Judges the answer to one Abbott maze, by walking the route that it gives.

use turnwise::{AbbottMaze, Heading, Position, Turn};
use turnwise_differential::convert;
use turnwise_formats::Name;
use turnwise_reference::abbott::{Fault, replay_by};

use super::words::{Mistake, Words, quote};

const NO_SOLUTION: &str = "No Solution Possible";
const AN_ITEM: &str = "an intersection such as `(1,2)`";

/// A maze, with the number of intersections on a shortest route.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub(super) name: &'a Name,
    pub(super) maze: &'a AbbottMaze,
    pub(super) shortest: Option<usize>,
}

impl Expected<'_> {
    /// Returns the route that the output gives, if the answer is right.
    pub(super) fn check(
        &self,
        words: &mut Words,
        next_name: Option<&Name>,
    ) -> Result<Option<Vec<Position>>, Mistake> {
        if !words.eat(self.name.as_bytes()) {
            return Err(words.unexpected(&format!("the name {}", quote(self.name.as_bytes()))));
        }
        let shortest = self.shortest;
        if words.eat(NO_SOLUTION) {
            let solvable = |len| words.wrong(format!("there is a route, of {len} intersections"));
            return shortest.map_or(Ok(None), |len| Err(solvable(len)));
        }

        let start = *words;
        let route = self.read_route(words, next_name);
        if route.is_empty() {
            let expected = format!("`{NO_SOLUTION}`");
            return Err(words.unexpected(if shortest.is_some() { "a route" } else { &expected }));
        }
        match self.replay(&route) {
            // The route only seems to stop early: its next item is malformed.
            Err(Fault::TooShort | Fault::WrongEnd { .. }) if { *words }.mark(b'(') => {
                Err(words.unexpected(AN_ITEM))
            }
            Err(fault) => Err(start.wrong_ahead(fault.to_string())),
            Ok(()) => match shortest.and_then(|len| route.len().checked_sub(len)) {
                Some(0) => Ok(Some(route)),
                Some(extra) => {
                    Err(start.wrong_ahead(format!("legal, but {extra} longer than the shortest")))
                }
                None => unreachable!("no legal route is shorter than the solver's"),
            },
        }
    }

    /// The reference walks the route. Its own form of a large maze would take sixty times the room.
    fn replay(&self, route: &[Position]) -> Result<(), Fault> {
        let maze = self.maze;
        let start = (convert::place(maze.entrance()), convert::heading(maze.heading()));
        let places = route.iter().copied().map(convert::place);
        replay_by(start, convert::place(maze.goal()), places, |at, heading, turn| {
            let (heading, turn) = (Heading::ALL[heading as usize], Turn::ALL[turn as usize]);
            convert::position(at).is_some_and(|at| maze.signs_at(at).allows(heading, turn))
        })
    }

    fn read_route(&self, words: &mut Words, next_name: Option<&Name>) -> Vec<Position> {
        let mut route = Vec::new();
        while let Some(position) = words.attempt(item) {
            route.push(position);
            // The next maze may have a name that looks like an intersection.
            let arrived = route.len() > 1 && position == self.maze.goal();
            if arrived && next_name.is_some_and(|name| { *words }.eat(name.as_bytes())) {
                break;
            }
        }
        route
    }
}

fn item(words: &mut Words) -> Option<Position> {
    let row = words.mark(b'(').then(|| words.number())??;
    let col = words.mark(b',').then(|| words.number())??;
    words.mark(b')').then_some(Position::new(row, col))
}

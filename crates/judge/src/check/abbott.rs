//! Judges the answer to one Abbott maze, by walking the route that it gives.

use turnwise::{AbbottMaze, Position};
use turnwise_differential::convert;
use turnwise_formats::Name;
use turnwise_reference::abbott::{Fault, replay};

use super::words::{Mistake, Words, quote};

const NO_SOLUTION: &str = "No Solution Possible";
const AN_ITEM: &str = "an intersection such as `(1,2)`";

/// A maze with one of its shortest routes.
#[derive(Clone, Debug)]
pub(super) struct Solved {
    pub(super) name: Name,
    pub(super) maze: AbbottMaze,
    pub(super) route: Option<Vec<Position>>,
}

impl Solved {
    /// Returns the route that the output gives, if the answer is right.
    pub(super) fn check(
        &self,
        words: &mut Words,
        next_name: Option<&Name>,
    ) -> Result<Option<Vec<Position>>, Mistake> {
        if !words.eat(self.name.as_bytes()) {
            return Err(words.unexpected(&format!("the name {}", quote(self.name.as_bytes()))));
        }
        let shortest = self.route.as_ref().map(Vec::len);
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
        let places: Vec<_> = route.iter().copied().map(convert::place).collect();
        match replay(&convert::abbott(&self.maze), &places) {
            // The route only seems to stop early: its next item is malformed.
            Err(Fault::TooShort | Fault::WrongEnd { .. }) if { *words }.eat("(") => {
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
    let row = words.eat("(").then(|| words.number())??;
    let col = words.eat(",").then(|| words.number())??;
    words.eat(")").then_some(Position::new(row, col))
}

//! Shrinks an arrow maze by its signs, rows and columns, and moves its entrance and goal.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use turnwise::AbbottMaze;
use turnwise_reference::abbott::{Maze, Turn, bfs};
use turnwise_reference::{Heading, Place};

use super::{Descent, Fails, Shrink, Size};
use crate::convert;

const JUDGE_COORDINATES: RangeInclusive<i64> = 1..=9;

impl Shrink for AbbottMaze {
    fn shrink_while(self, fails: Fails<'_, Self>) -> Self {
        let maze = convert::abbott(&self);
        let may_leave = leads_outside(&maze);
        let mut fails = |maze: &Maze| {
            let valid =
                convert::abbott_maze(maze).ok().filter(|_| may_leave || !leads_outside(maze));
            valid.map_or(Some(false), |maze| fails(&maze))
        };
        let mut descent = Descent::new(maze, size, &mut fails);
        descent.offer_any(tiny_mazes());
        convert::abbott_maze(&descent.repeat(round)).unwrap_or(self)
    }
}

fn round(descent: &mut Descent<'_, Maze>) {
    descent.offer_any(only_the_route(&descent.best));
    descent.cut(|maze| bfs(maze).map_or(0, |route| route.len()), without_route_end);
    descent.cut(|maze| maze.signs.len(), |maze, range| Some(without_signs(maze, range)));
    while descent.offer_any(ends_moved(&descent.best)) {}
    for axis in [Axis::Rows, Axis::Cols] {
        descent.cut(
            |maze| places(maze).map(|at| axis.of(at)).max().unwrap_or(0) as usize,
            |maze, range| Some(without_lines(maze, axis, range)),
        );
    }
}

fn places(maze: &Maze) -> impl Iterator<Item = Place> {
    maze.signs.iter().map(|&(at, ..)| at).chain([maze.entrance, maze.goal])
}

fn size(maze: &Maze) -> Size {
    [maze.signs.len() as u64, places(maze).map(|(row, col)| (row + col) as u64).sum(), 0]
}

/// Whether a step leaves the judge's grid, as none does in strictly valid input.
fn leads_outside(maze: &Maze) -> bool {
    let exits = maze.signs.iter().map(|&(at, heading, turn)| turn.apply(heading).step(at));
    exits
        .chain([maze.heading.step(maze.entrance)])
        .any(|(row, col)| !JUDGE_COORDINATES.contains(&row) || !JUDGE_COORDINATES.contains(&col))
}

/// Mazes with no sign: one step long, or with the goal at the entrance or out of reach.
fn tiny_mazes() -> impl Iterator<Item = Maze> {
    let maze = |goal| Maze { entrance: (1, 1), heading: Heading::East, goal, signs: [].into() };
    [(1, 1), (1, 2), (2, 1)].into_iter().map(maze)
}

fn heading_between(from: Place, to: Place) -> Option<Heading> {
    Heading::ALL.into_iter().find(|heading| heading.step(from) == to)
}

/// The maze with no sign but those that its shortest route obeys.
fn only_the_route(maze: &Maze) -> Option<Maze> {
    let sign = |places: &[Place]| {
        let arrival = heading_between(places[0], places[1])?;
        let leads_on = |turn: &Turn| turn.apply(arrival).step(places[1]) == places[2];
        Some((places[1], arrival, Turn::ALL.into_iter().find(leads_on)?))
    };
    Some(Maze { signs: bfs(maze)?.windows(3).filter_map(sign).collect(), ..*maze })
}

/// The maze with its entrance or goal moved along the route, if `range` is one end of that route.
fn without_route_end(maze: &Maze, range: Range<usize>) -> Option<Maze> {
    let route = bfs(maze).filter(|route| route.len() >= range.len() + 2)?;
    let (kept, dropped) = match range {
        Range { start: 0, end } => (&route[end..], &route[..end]),
        Range { start, end } if end == route.len() => (&route[..start], &route[start..]),
        _ => return None,
    };
    let unused: BTreeSet<_> = dropped.iter().filter(|at| !kept.contains(at)).collect();
    Some(Maze {
        entrance: kept[0],
        heading: heading_between(kept[0], kept[1])?,
        goal: *kept.last()?,
        signs: maze.signs.iter().filter(|(at, ..)| !unused.contains(at)).copied().collect(),
    })
}

fn without_signs(maze: &Maze, range: Range<usize>) -> Maze {
    let kept = maze.signs.iter().enumerate().filter(|(index, _)| !range.contains(index));
    Maze { signs: kept.map(|(_, &sign)| sign).collect(), ..*maze }
}

/// The maze begun one sign later, or ended one sign sooner, whether or not it has a route.
fn ends_moved(maze: &Maze) -> Vec<Maze> {
    let mut moved = Vec::new();
    for &sign @ (at, heading, turn) in &maze.signs {
        let others = || maze.signs.iter().copied().filter(|&other| other != sign).collect();
        if (at, heading) == (maze.heading.step(maze.entrance), maze.heading) {
            let heading = turn.apply(heading);
            moved.push(Maze { entrance: at, heading, signs: others(), ..*maze });
        }
        if turn.apply(heading).step(at) == maze.goal {
            moved.push(Maze { goal: at, signs: others(), ..*maze });
        }
    }
    moved
}

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Cols,
}

impl Axis {
    fn of(self, (row, col): Place) -> i64 {
        [row, col][self as usize]
    }

    fn with(self, (row, col): Place, line: i64) -> Place {
        [(line, col), (row, line)][self as usize]
    }
}

/// Closes the gap that the lines leave. Their signs go, and an end moves to the line that follows.
fn without_lines(maze: &Maze, axis: Axis, range: Range<usize>) -> Maze {
    let lines = range.start as i64 + 1..range.end as i64 + 1;
    let moved = |at| {
        let line = axis.of(at);
        axis.with(at, line - (line - lines.start).clamp(0, range.len() as i64))
    };
    let kept = maze.signs.iter().filter(|&&(at, ..)| !lines.contains(&axis.of(at)));
    Maze {
        entrance: moved(maze.entrance),
        heading: maze.heading,
        goal: moved(maze.goal),
        signs: kept.map(|&(at, heading, turn)| (moved(at), heading, turn)).collect(),
    }
}

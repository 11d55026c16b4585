//! The facts about the Monocycle that the fast engines rely on, checked against the reference.

use std::collections::BTreeSet;

use turnwise::{Heading, MonocycleMaze, Position};
use turnwise_differential::convert;
use turnwise_reference::monocycle::{Ride, bfs};

use crate::support::{connected, monocycle_mazes};

/// A square, a heading and a colour.
type State = (Position, Heading, u8);

fn reference(maze: &MonocycleMaze, wheel: usize) -> Option<u64> {
    bfs(&convert::grid(maze.grid()), &Ride { wheel, ..convert::ride(&maze.trip()) })
}

/// Solvable mazes small enough to sweep naively, with their answers.
fn small_mazes(seed: u64) -> impl Iterator<Item = (MonocycleMaze, usize)> {
    let small = monocycle_mazes(seed).filter(|maze| maze.grid().rows() * maze.grid().cols() <= 30);
    small.filter_map(|maze| reference(&maze, 5).map(|time| (maze, time as usize))).take(40)
}

/// The states in which a ride can be after exactly 0, 1, 2... seconds. There is no visited set.
fn levels(maze: &MonocycleMaze) -> impl Iterator<Item = BTreeSet<State>> {
    let moves = |&(at, heading, colour): &State| {
        let ahead = at.step(heading).filter(|&ahead| maze.grid().is_open(ahead));
        let turns = [(at, heading.left(), colour), (at, heading.right(), colour)];
        ahead.map(|ahead| (ahead, heading, (colour + 1) % 5)).into_iter().chain(turns)
    };
    let first = BTreeSet::from([(maze.start(), Heading::North, 0)]);
    std::iter::successors(Some(first), move |level| Some(level.iter().flat_map(moves).collect()))
}

#[test]
fn the_target_is_reachable_exactly_when_it_is_connected() {
    let mut unreachable = 0;
    for maze in monocycle_mazes(1).take(500) {
        let connected = connected(maze.grid(), &maze.trip());
        assert_eq!(reference(&maze, 5).is_some(), connected, "{maze:?}");
        unreachable += u32::from(!connected);
    }
    assert!((10..490).contains(&unreachable), "{unreachable} mazes were unreachable");
}

#[test]
fn every_move_flips_the_parity_of_row_plus_column_plus_heading() {
    for (maze, answer) in small_mazes(2) {
        let parity = |at: Position, heading| (at.row + at.col + heading as u32) as usize % 2;
        let first = parity(maze.start(), Heading::North);
        for (time, level) in levels(&maze).take(answer + 1).enumerate() {
            assert!(
                level.iter().all(|&(at, heading, _)| parity(at, heading) == (first + time) % 2)
            );
        }
        for last in Heading::ALL {
            let ride = convert::ride(&maze.trip().arriving(Some(last)));
            let time = bfs(&convert::grid(maze.grid()), &ride).unwrap() as usize;
            assert_eq!(parity(maze.target(), last), (first + time) % 2, "{maze:?}");
        }
    }
}

#[test]
fn each_level_lies_inside_the_next_but_one_so_a_sweep_needs_no_visited_set() {
    for (maze, answer) in small_mazes(3) {
        let levels: Vec<_> = levels(&maze).take(answer + 1).collect();
        assert!(levels.windows(3).all(|levels| levels[0].is_subset(&levels[2])), "{maze:?}");
        let arrived = |&(at, _, colour): &State| at == maze.target() && colour == 0;
        assert_eq!(levels.iter().position(|level| level.iter().any(arrived)), Some(answer));
    }
}

#[test]
fn the_wheel_adds_at_most_24_seconds() {
    let mut most = 0;
    for maze in monocycle_mazes(4).take(1_000) {
        if let (Some(colourless), Some(answer)) = (reference(&maze, 1), reference(&maze, 5)) {
            assert!((colourless..=colourless + 24).contains(&answer), "{maze:?}");
            most = most.max(answer - colourless);
        }
    }
    assert!(most >= 12, "the wheel never added more than {most}, so the bound was hardly tested");
}

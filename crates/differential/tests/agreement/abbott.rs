//! Abbott's Revenge: the same route as the reference's, ties included.

use turnwise::{AbbottMaze, Engine, Heading, Position, Signs};
use turnwise_differential::{Tester, convert};
use turnwise_generators::{ABBOTT, Size};
use turnwise_reference::abbott::Maze;

use crate::support::{Random, abbott_mazes};

#[test]
fn mixed_mazes_within_the_judges_limits() {
    let mut tester = Tester::new();
    abbott_mazes(1).take(3_000).for_each(|maze| tester.assert_agrees(maze));
    assert_eq!(tester.taken_by(Engine::Queue), 3_000);
}

#[test]
fn every_family_at_awkward_sizes() {
    let mut tester = Tester::new();
    let sides = [8, 16, 32, 64, 128].into_iter().flat_map(|edge| edge - 2..=edge + 1);
    let sizes = sides.flat_map(|side| [(side, 3), (4, side)]).chain([(9, 9), (1, 9), (65, 65)]);
    for (seed, (rows, cols)) in (0..).zip(sizes) {
        for family in ABBOTT {
            tester.assert_agrees(family.generate(Size::new(rows, cols), seed).unwrap());
        }
    }
}

/// The generators keep every step on the grid. These signs do not.
#[test]
fn steps_off_the_grid_lead_nowhere() {
    let (mut random, mut tester) = (Random::new(2), Tester::new());
    for _ in 0..3_000 {
        let (rows, cols) = (random.between(1, 6), random.pick(&[1, 2, 3, 4, 7, 8, 15, 16]));
        let mut place = || Position::new(random.between(1, rows), random.between(1, cols));
        let (entrance, goal) = (place(), place());
        let mut maze = AbbottMaze::builder(entrance, random.pick(&Heading::ALL), goal).unwrap();
        for _ in 0..2 * rows * cols {
            let at = Position::new(random.between(1, rows), random.between(1, cols));
            maze.add(at, Signs::from_bits(random.between(0, 0xFFFF) as u16)).unwrap();
        }
        tester.assert_agrees(maze.build());
    }
}

/// A maze far from the origin is mostly empty, which a solver may store in another way.
#[test]
fn mazes_far_from_the_origin_or_from_their_goal() {
    let (mut random, mut tester) = (Random::new(3), Tester::new());
    let last = AbbottMaze::MAX_COORDINATE;
    for maze in abbott_mazes(3).take(600) {
        let mut shift = |extent| i64::from(random.pick(&[0, 7, 60, 250, 4_090, last - extent]));
        let (down, right) = (shift(maze.extent().row), shift(maze.extent().col));
        let moved = |(row, col)| (row + down, col + right);
        let near = convert::abbott(&maze);
        let far = Maze {
            entrance: moved(near.entrance),
            heading: near.heading,
            goal: moved(near.goal),
            signs: near
                .signs
                .iter()
                .map(|&(at, heading, turn)| (moved(at), heading, turn))
                .collect(),
        };
        tester.assert_agrees(convert::abbott_maze(&far).unwrap());
        tester.assert_agrees(convert::abbott_maze(&Maze { goal: far.goal, ..near }).unwrap());
    }
}

//! Seeded random mazes, and every family of the generators.

use std::sync::Arc;

use turnwise::Solver;
use turnwise_differential::{Query, Tester};
use turnwise_generators::{MONOCYCLE, Size};

use crate::support::{Random, assert_every_engine_took, monocycle_mazes};

#[test]
fn mixed_mazes_within_the_judges_limits() {
    let mut tester = Tester::new();
    monocycle_mazes(1).take(400).for_each(|maze| tester.assert_agrees(maze));
    assert_every_engine_took(&tester, 400);
}

#[test]
fn small_boards_of_every_density() {
    let (mut random, mut tester) = (Random::new(2), Tester::without_stats());
    for round in 0..5_000 {
        let (rows, cols) = (random.between(2, 10), random.between(2, 10));
        let grid = random.rubble(rows, cols, round % 50);
        let trip = random.monocycle_trip(&grid);
        tester.assert_agrees(Query::Ride(grid, trip));
    }
    assert_every_engine_took(&tester, 5_000);
}

#[test]
fn every_family_between_its_own_ends_and_others() {
    let (mut random, mut tester) = (Random::new(3), Tester::without_stats());
    for family in MONOCYCLE {
        for (seed, (rows, cols)) in (0..).zip([(25, 25), (8, 31), (35, 70), (67, 20)]) {
            let maze = family.generate(Size::new(rows, cols), seed).unwrap();
            let grid = Arc::new(maze.grid().clone());
            for trip in [maze.trip(), random.monocycle_trip(&grid), random.trip(&grid)] {
                tester.assert_agrees(Query::Ride(grid.clone(), trip));
            }
        }
    }
    assert_every_engine_took(&tester, 4 * MONOCYCLE.len() as u64);
}

#[test]
fn long_corridors_with_answers_in_the_thousands() {
    let mut tester = Tester::new();
    for name in ["serpentine", "spiral", "staircase"] {
        for (seed, (rows, cols)) in (0..).zip([(70, 70), (7, 700), (700, 7)]) {
            let family = turnwise_generators::monocycle(name).unwrap();
            let maze = family.generate(Size::new(rows, cols), seed).unwrap();
            let cost = Solver::new().cost(maze.grid(), &maze.trip()).unwrap();
            assert!(cost > Some(1_000), "{name} at {rows}x{cols} takes {cost:?}");
            tester.assert_agrees(maze);
        }
    }
}

#[test]
fn wide_frontiers_that_make_a_queue_grow() {
    let mut tester = Tester::without_stats();
    for name in ["tree", "open", "sealed"] {
        let family = turnwise_generators::monocycle(name).unwrap();
        tester.assert_agrees(family.generate(Size::new(127, 127), 4).unwrap());
    }
}

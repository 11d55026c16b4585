//! Wheels, turn costs, headings and distance tables.

use std::sync::Arc;

use turnwise::{Engine, Grid, Position, Rider, Trip};
use turnwise_differential::{Query, Tester};
use turnwise_generators::Size;

use crate::support::{HEADINGS, Random, TURN_COSTS, assert_every_engine_took, squares};

fn riders() -> impl Iterator<Item = Rider> {
    let wheels = 1..=Rider::MAX_WHEEL;
    wheels.flat_map(|wheel| TURN_COSTS.map(|turn_cost| Rider::new(wheel, turn_cost).unwrap()))
}

fn with_every_heading(trip: Trip) -> impl Iterator<Item = Trip> {
    let facings = HEADINGS.into_iter().map(move |facing| trip.facing(facing));
    facings.flat_map(|trip| HEADINGS.map(|arrive| trip.arriving(arrive)))
}

/// The ends include a wall, and a start that is the goal.
#[test]
fn every_option_between_any_squares_of_a_corner() {
    let grid = Arc::new(Grid::from_slice(2, 2, &[true, true, false, true]).unwrap());
    let mut tester = Tester::without_stats();
    for rider in riders() {
        for (start, goal) in squares(2, 2).flat_map(|a| squares(2, 2).map(move |b| (a, b))) {
            for trip in with_every_heading(Trip::new(start, goal).ridden_by(rider)) {
                tester.assert_agrees(Query::Ride(grid.clone(), trip));
            }
        }
    }
    assert_every_engine_took(&tester, 16);
}

#[test]
fn every_option_on_small_mazes() {
    let (mut random, mut tester) = (Random::new(1), Tester::without_stats());
    for rider in riders() {
        for mut trip in with_every_heading(Trip::new(Position::new(0, 0), Position::new(0, 0))) {
            let grid = random.grid_up_to(9);
            (trip.start, trip.goal) = (random.open_square(&grid), random.open_square(&grid));
            tester.assert_agrees(Query::Ride(grid, trip.ridden_by(rider)));
        }
    }
    assert_every_engine_took(&tester, 1);
}

/// `board` answers these by a rule, in which every option plays a part.
#[test]
fn every_option_on_mazes_without_loops() {
    let (mut random, mut tester) = (Random::new(7), Tester::without_stats());
    let trees = turnwise_generators::monocycle("cramped").unwrap();
    for seed in 0..400 {
        let size = Size::new(random.between(2, 7), random.between(2, 7));
        let grid = Arc::new(trees.generate(size, seed).unwrap().grid().clone());
        for mut trip in with_every_heading(Trip::new(Position::new(0, 0), Position::new(0, 0))) {
            (trip.start, trip.goal) = (random.open_square(&grid), random.open_square(&grid));
            let rider = Rider::new(random.between(3, Rider::MAX_WHEEL), 1).unwrap();
            tester.assert_agrees(Query::Ride(grid.clone(), trip.ridden_by(rider)));
        }
    }
    assert_every_engine_took(&tester, 1);
}

#[test]
fn many_trips_on_each_grid_through_one_solver() {
    let (mut random, mut tester) = (Random::new(2), Tester::new());
    for most in [12, 12, 12, 30, 45].repeat(6) {
        let grid = random.grid_up_to(most);
        for _ in 0..20 {
            tester.assert_agrees(Query::Ride(grid.clone(), random.trip(&grid)));
        }
    }
    assert_every_engine_took(&tester, 1);
}

/// The `route` command's own settings, on grids of several tiles.
#[test]
fn a_wheel_of_one_on_larger_maps() {
    let (mut random, mut tester) = (Random::new(3), Tester::without_stats());
    for _ in 0..16 {
        let (rows, cols) = (random.between(33, 100), random.between(33, 100));
        let grid = random.grid(rows, cols);
        for turn_cost in [1, 1, 1, 0, 10] {
            let trip = random.trip(&grid).ridden_by(Rider::new(1, turn_cost).unwrap());
            tester.assert_agrees(Query::Ride(grid.clone(), trip));
        }
    }
}

#[test]
fn tables_for_every_turn_cost_and_arrival() {
    let (mut random, mut tester) = (Random::new(4), Tester::new());
    for turn_cost in TURN_COSTS.into_iter().chain([1, 1, u32::MAX / 2, u32::MAX / 3]) {
        for (arrive, most) in HEADINGS.into_iter().flat_map(|h| [(h, 3), (h, 9), (h, 36)]) {
            let grid = random.grid_up_to(most);
            // Now and then the goal is a wall.
            let goal = if most == 9 { random.square(&grid) } else { random.open_square(&grid) };
            tester.assert_agrees(Query::Table { grid, goal, arrive, turn_cost });
        }
    }
    assert!(tester.taken_by(Engine::Queue) >= 45);
}

/// With any arrival, ways of both parities meet, and the later one may face the better way.
#[test]
fn tables_where_ways_meet_head_on() {
    let (mut random, mut tester) = (Random::new(6), Tester::without_stats());
    for _ in 0..1_000 {
        let grid = random.rubble(8, 8, 20);
        let goal = random.open_square(&grid);
        tester.assert_agrees(Query::Table { grid, goal, arrive: None, turn_cost: 1 });
    }
}

#[test]
fn tables_across_word_edges() {
    let (mut random, mut tester) = (Random::new(5), Tester::without_stats());
    for side in [31, 32, 33, 63, 64, 65, 127, 128, 129] {
        for (rows, cols, turn_cost) in [(side, 9, 1), (9, side, 1), (9, side, 4)] {
            let grid = random.grid(rows, cols);
            let (goal, arrive) = (random.open_square(&grid), random.pick(&HEADINGS));
            tester.assert_agrees(Query::Table { grid, goal, arrive, turn_cost });
        }
    }
}

/// The largest value of a type marks "unreachable", so a cost that equals it needs a wider type.
#[test]
fn tables_whose_largest_cost_is_near_32_bits() {
    let mut tester = Tester::without_stats();
    for (cols, turn_cost) in (1..=3).flat_map(|cols| [(cols, u32::MAX / 2), (cols, 1 << 31)]) {
        let grid = Grid::from_fn(1, cols, |_| true).unwrap().into();
        for arrive in HEADINGS {
            let (grid, goal) = (Arc::clone(&grid), Position::new(0, 0));
            tester.assert_agrees(Query::Table { grid, goal, arrive, turn_cost });
        }
    }
}

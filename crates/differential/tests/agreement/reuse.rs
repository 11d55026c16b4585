//! A reused solver gives what a new one gives, whatever it did before.

use turnwise::{Engine, Grid, Solver};
use turnwise_differential::{Query, Tester};

use crate::support::{HEADINGS, Random, abbott_mazes};

#[test]
fn routes_and_statistics_equal_a_new_solvers() {
    for &engine in Engine::ALL {
        let new = || Solver::with_engine(engine).with_stats();
        let (mut random, mut used) = (Random::new(1), new());
        for most in [70, 4, 30, 10].repeat(25) {
            let grid = random.grid_up_to(most);
            let trip = random.monocycle_trip(&grid);
            let mut fresh = new();
            let route = fresh.route(&grid, &trip);
            assert_eq!(used.route(&grid, &trip), route, "{engine}: {trip:?} on {grid:?}");
            if route.is_ok() {
                assert_eq!(used.stats(), fresh.stats(), "{engine}: {trip:?} on {grid:?}");
            }
        }
    }
}

#[test]
fn rides_tables_and_arrow_mazes_of_changing_sizes() {
    let (mut random, mut tester) = (Random::new(2), Tester::new());
    for (most, arrows) in [40, 3, 20, 8].repeat(40).into_iter().zip(abbott_mazes(2)) {
        let grid = random.grid_up_to(most);
        let (goal, arrive) = (random.open_square(&grid), random.pick(&HEADINGS));
        let turn_cost = random.between(0, 2);
        tester.assert_agrees(Query::Ride(grid.clone(), random.trip(&grid)));
        tester.assert_agrees(Query::Table { grid: grid.clone(), goal, arrive, turn_cost });
        tester.assert_agrees(arrows);
        tester.assert_agrees(Query::Ride(grid.clone(), random.monocycle_trip(&grid)));
    }
}

/// A solver that recognised a grid by its size, or by its address, would keep the old walls.
#[test]
fn one_changed_square_makes_a_new_grid() {
    let (mut random, mut tester) = (Random::new(3), Tester::without_stats());
    for (rows, cols) in [(6, 6), (5, 40), (40, 5)] {
        let mut grid = random.rubble(rows, cols, 15);
        let trip = random.monocycle_trip(&grid);
        for _ in 0..60 {
            let flipped = random.square(&grid);
            let is_open = |at| grid.is_open(at) != (at == flipped);
            grid = Grid::from_fn(rows, cols, is_open).unwrap().into();
            tester.assert_agrees(Query::Ride(grid.clone(), trip));
        }
    }
}

//! What a solver allocates.

use allocation_counter::measure;
use turnwise::{Engine, Grid, MonocycleMaze, Rider, Solver};
use turnwise_generators::{ABBOTT, MONOCYCLE, Size};

use crate::{at, generated};

#[test]
fn nothing_is_allocated_for_the_same_ride_again() {
    for (family, side) in MONOCYCLE.iter().flat_map(|family| [(family, 25), (family, 70)]) {
        let maze = generated(family.name(), side, side);
        for &engine in Engine::ALL {
            let mut solver = Solver::with_engine(engine);
            let first = solver.cost(maze.grid(), &maze.trip());
            let again = measure(|| assert_eq!(solver.cost(maze.grid(), &maze.trip()), first));
            assert_eq!(again.count_total, 0, "{engine} on {} at {side}", family.name());
        }
    }
}

#[test]
fn nothing_is_allocated_for_the_same_abbott_maze_again() {
    for family in ABBOTT {
        let (maze, mut solver) = (family.generate(Size::new(9, 9), 1).unwrap(), Solver::new());
        let mut length = || solver.abbott_route(&maze).unwrap().map(<[_]>::len);
        let first = length();
        assert_eq!(measure(|| assert_eq!(length(), first)).count_total, 0, "{}", family.name());
    }
}

/// Windows would take 12 bytes a square here, tiles 45, and junctions about 100.
#[test]
fn a_long_strip_keeps_to_six_bytes_a_square() {
    let (rows, cols) = (2, 500_000);
    let grid = Grid::from_fn(rows, cols, |at| at.row == 0 || at.col % 8 != 0).unwrap();
    let maze = MonocycleMaze::new(grid, at(0, 0), at(0, cols - 1)).unwrap();
    let mut solver = Solver::new().with_stats();
    let used = measure(|| assert_eq!(solver.cost(maze.grid(), &maze.trip()), Ok(Some(500_010))));
    assert!(used.bytes_max < 6 * u64::from(rows * cols) + 4_000_000, "{used:?}");
    assert_eq!(solver.stats().unwrap().engine, Engine::Queue);
}

#[test]
fn the_buffers_for_one_large_grid_go_when_the_next_needs_another_engine() {
    let (rubble, corridor) = (generated("walls", 1024, 1024), generated("serpentine", 1024, 1024));
    let mut solver = Solver::new();
    let mut held = |maze: &MonocycleMaze, rider| {
        measure(|| assert!(solver.cost(maze.grid(), &maze.trip().ridden_by(rider)).is_ok()))
            .bytes_current
    };
    assert!(held(&rubble, Rider::MONOCYCLE) > 2_500_000);
    assert!(
        (0..100_000).contains(&held(&generated("walls", 1024, 1025), Rider::default())),
        "the engine is the same"
    );
    assert!(held(&corridor, Rider::MONOCYCLE) < -1_500_000);
}

#[test]
fn asking_whether_a_goal_is_cut_off_takes_no_colours_and_no_trail() {
    let trip = generated("sealed", 1024, 1024).trip().ridden_by(Rider::new(5, 10).unwrap());
    let bytes_a_square = |search: &dyn Fn(&mut Solver, &Grid) -> bool| {
        let (mut solver, maze) = (Solver::new(), generated("sealed", 1024, 1024));
        measure(|| assert!(search(&mut solver, maze.grid()))).bytes_current as f64 / 1024.0 / 1024.0
    };
    let for_cost = bytes_a_square(&|solver, grid| solver.cost(grid, &trip) == Ok(None));
    let for_route = bytes_a_square(&|solver, grid| solver.route(grid, &trip) == Ok(None));
    // The first A* sets aside 3.1 for its states and 6.25 for its trail, and the search without
    // colours 4.25. A second A* would take as much as the first.
    assert!(for_cost < 7.6, "{for_cost}");
    assert_eq!(for_route - for_cost, 6.25);
}

/// Growing would copy them, and so touch twice the memory.
#[test]
fn the_planes_of_tiles_are_allocated_once() {
    let maze = generated("open", 33, 25);
    let mut solver = Solver::with_engine(Engine::Tiles);
    let used = measure(|| assert!(solver.cost(maze.grid(), &maze.trip()).unwrap().is_some()));
    assert_eq!(used.bytes_total as i64, used.bytes_current, "{used:?}");
}

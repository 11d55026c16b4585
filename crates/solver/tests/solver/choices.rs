//! What `auto` picks where the benchmarks show one engine well ahead.

use turnwise::{Engine, Grid, Isa, Position, Rider, Solver, Trip};

use crate::{at, generated};

#[test]
fn each_shape_gets_its_fastest_engine() {
    use Engine::{Auto, Board, Filling, Junction, Tiles, Weighted, Windows};
    let table = [
        ((25, 25), Board, "open walls braided corridors2 rooms warehouse sealed"),
        ((25, 25), Filling, "perfect tree cramped"),
        ((64, 64), Weighted, "open"),
        ((64, 64), Tiles, "walls rooms sealed"),
        ((64, 64), Windows, "corridors2 corridors3"),
        ((64, 64), Filling, "perfect tree cramped"),
        ((64, 64), Junction, "serpentine spiral staircase"),
        ((256, 256), Weighted, "open warehouse"),
        ((256, 256), Tiles, "walls braided rooms sealed"),
        ((256, 256), Windows, "corridors2 corridors3"),
        ((256, 256), Filling, "perfect cramped"),
        ((256, 256), Junction, "serpentine spiral staircase"),
        ((1024, 1024), Tiles, "tree"),
        ((4, 4000), Weighted, "open"),
        ((4, 4000), Windows, "corridors2 rooms"),
        ((4, 4000), Filling, "perfect tree cramped"),
        ((4, 4000), Junction, "braided spiral"),
        ((4, 4000), Auto, "sealed"),
    ];
    for ((rows, cols), engine, families) in table {
        // In narrower vectors a window costs more, and on a strip it is no longer well ahead.
        let is_ahead = |&isa: &Isa| isa == Isa::Avx512 || (rows, engine) != (4, Windows);
        for family in families.split(' ') {
            let maze = generated(family, rows, cols);
            for isa in Isa::available().filter(is_ahead) {
                let mut solver = Solver::new().with_isa(isa).unwrap().with_stats();
                solver.cost(maze.grid(), &maze.trip()).unwrap();
                assert_eq!(
                    solver.stats().unwrap().engine,
                    engine,
                    "{family} at {rows}x{cols}, {isa}"
                );
            }
        }
    }
}

#[test]
fn a_small_staircase_is_swept_only_in_registers() {
    let maze = generated("staircase", 25, 25);
    for isa in Isa::available() {
        let mut solver = Solver::new().with_isa(isa).unwrap().with_stats();
        solver.cost(maze.grid(), &maze.trip()).unwrap();
        let fastest = if isa == Isa::Avx512 { Engine::Board } else { Engine::Junction };
        assert_eq!(solver.stats().unwrap().engine, fastest, "{isa}");
        solver.route(maze.grid(), &maze.trip()).unwrap();
        assert_eq!(solver.stats().unwrap().engine, Engine::Junction, "with the route, {isa}");
    }
}

#[test]
fn the_rider_can_rule_an_engine_out() {
    let pick = |side, wheel, turn_cost| {
        let (maze, mut solver) = (generated("serpentine", side, side), Solver::new().with_stats());
        solver
            .cost(maze.grid(), &maze.trip().ridden_by(Rider::new(wheel, turn_cost).unwrap()))
            .unwrap();
        solver.stats().unwrap().engine
    };
    assert_eq!([pick(25, 7, 1), pick(65, 7, 1)], [Engine::Filling; 2]);
    assert_eq!([pick(25, 5, 2), pick(65, 1, 0)], [Engine::Weighted, Engine::MinPlus]);
    assert_eq!(pick(65, 5, 1), Engine::Junction);
}

/// The engine that answers on a large perfect maze with `walls` added, and the answer.
fn on_a_large_maze(goal: Position, walls: impl Fn(Position) -> bool) -> (Engine, Option<u64>) {
    let maze = generated("perfect", 601, 601);
    let grid = Grid::from_fn(601, 601, |at| maze.grid().is_open(at) && !walls(at)).unwrap();
    let trip = Trip::new(at(300, 300), goal).ridden_by(Rider::MONOCYCLE);
    let mut solver = Solver::new().with_stats();
    let cost = solver.cost(&grid, &trip).unwrap();
    assert_eq!(Solver::with_engine(Engine::Queue).cost(&grid, &trip), Ok(cost));
    (solver.stats().unwrap().engine, cost)
}

#[test]
fn an_end_that_is_walled_in_costs_only_its_own_ground() {
    let ring = |middle: u32, radius| {
        move |at: Position| at.row.abs_diff(middle).max(at.col.abs_diff(middle)) == radius
    };
    assert_eq!(on_a_large_maze(at(10, 10), ring(300, 1)), (Engine::Auto, None));
    assert_eq!(on_a_large_maze(at(10, 10), ring(10, 1)), (Engine::Auto, None));
    assert_eq!(on_a_large_maze(at(10, 10), ring(300, 25)), (Engine::Windows, None));
}

#[test]
fn a_goal_that_is_walled_in_does_not_cost_the_ground_of_the_start() {
    let maze = generated("corridors3", 1024, 1024);
    let goal = at(41, 41);
    let in_ring = |at: Position| at.row.abs_diff(goal.row).max(at.col.abs_diff(goal.col)) == 30;
    let grid = Grid::from_fn(1024, 1024, |at| maze.grid().is_open(at) && !in_ring(at)).unwrap();
    let mut solver = Solver::new().with_stats();
    let trip = Trip::new(at(501, 501), goal).ridden_by(Rider::MONOCYCLE);
    assert!(grid.is_open(trip.start) && grid.is_open(goal));
    assert_eq!(solver.cost(&grid, &trip), Ok(None));
    let states = solver.stats().unwrap().states;
    assert!(states < 50_000, "{states} of about 12 million");
}

#[test]
fn a_start_in_a_closed_hall_does_not_cost_the_field_of_the_goal() {
    let start = at(100, 100);
    let in_ring = |at: Position| at.row.abs_diff(start.row).max(at.col.abs_diff(start.col)) == 30;
    let grid = Grid::from_fn(600, 600, |at| !in_ring(at)).unwrap();
    let mut solver = Solver::new().with_stats();
    let trip = Trip::new(start, at(500, 500)).ridden_by(Rider::MONOCYCLE);
    assert_eq!(solver.cost(&grid, &trip), Ok(None));
    assert_eq!(solver.stats().unwrap().engine, Engine::Windows);
}

#[test]
fn ends_that_are_a_few_steps_apart_take_one_window() {
    let maze = generated("perfect", 601, 601);
    let goal = [at(299, 300), at(301, 300), at(300, 299), at(300, 301)]
        .into_iter()
        .find(|&goal| maze.grid().is_open(goal));
    assert_eq!(on_a_large_maze(goal.unwrap(), |_| false).0, Engine::Board);
}

#[test]
fn the_window_at_the_edge_of_a_grid_lies_inside_it() {
    let grid = Grid::from_fn(80, 80, |at| at.row == 79).unwrap();
    let trip = Trip::new(at(79, 79), at(79, 66)).ridden_by(Rider::MONOCYCLE);
    let mut solver = Solver::new().with_stats();
    assert_eq!(solver.cost(&grid, &trip), Solver::with_engine(Engine::Queue).cost(&grid, &trip));
    assert_eq!(solver.stats().unwrap().engine, Engine::Board);
}

/// From the goal the whole field is as near as the start, which sees only its corridor.
#[test]
fn a_short_way_out_of_a_corridor_is_not_searched_from_the_goal() {
    let is_open = |at: Position| at.row >= 60 || at.col == 100 || (at.row, at.col) == (0, 101);
    let grid =
        Grid::from_fn(300, 300, |at| is_open(at) && (at.row % 4, at.col % 4) != (3, 3)).unwrap();
    let trip = Trip::new(at(0, 101), at(61, 101)).ridden_by(Rider::MONOCYCLE);
    let mut solver = Solver::new().with_stats();
    assert_eq!(solver.cost(&grid, &trip), Solver::with_engine(Engine::Queue).cost(&grid, &trip));
    assert_eq!(solver.stats().unwrap().engine, Engine::Windows);
}

/// Each staircase that leaves the top row is one more front.
#[test]
fn many_fronts_do_not_end_the_probe_from_the_start() {
    let maze = generated("staircase", 512, 512);
    let in_hall = |at: Position| at.row >= 100 && (100..160).contains(&at.col);
    let grid = Grid::from_fn(512, 512, |at| at.row == 0 || in_hall(at) || maze.grid().is_open(at))
        .unwrap();
    let trip = Trip::new(at(0, 511), at(0, 200)).ridden_by(Rider::MONOCYCLE);
    let mut solver = Solver::new().with_stats();
    assert_eq!(solver.cost(&grid, &trip), Solver::with_engine(Engine::Queue).cost(&grid, &trip));
    assert_eq!(solver.stats().unwrap().engine, Engine::Windows);
}

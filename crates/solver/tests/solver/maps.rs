//! Tables, step costs and the index: what they refuse, and what they cost.

use std::num::NonZeroUsize;

use allocation_counter::measure;
use turnwise::{
    Engine, Error, Grid, Heading, Index, MultiTrip, OwnedCosts, Rider, Solver, StepCosts,
    TableQuery, Trip,
};

use crate::{at, generated, open_grid};

#[test]
fn headings_are_printed_and_read() {
    for heading in Heading::ALL {
        assert_eq!(heading.to_string().parse(), Ok(heading));
        assert_eq!(format!("{heading:?}").parse(), Ok(heading));
    }
    assert_eq!(format!("{:>2}", "w".parse::<Heading>().unwrap()), " W");
    assert_eq!("up".parse::<Heading>(), Err(Error::UnknownHeading("up".into())));
}

#[test]
fn costs_and_buffers_must_fit_the_grid() {
    let (grid, mut solver, goals) = (open_grid(1, 2), Solver::new(), [at(0, 0)]);
    let short = grid.clone().with_step_costs(StepCosts::Leaving(vec![1; 2]));
    assert_eq!(short, Err(Error::StepCostCount { expected: 8, found: 2 }));
    let query = TableQuery::to_goals(&goals);
    let refused = solver.table_into(&grid, &query, &mut [0u32; 9]);
    assert_eq!(refused, Err(Error::BufferLength { expected: 8, found: 9 }));
    let refused = solver.table_into(&grid, &query.turn_cost(32_767), &mut [0u16; 8]);
    assert_eq!(refused, Err(Error::TooNarrow { bits: 16 }));
    let costs = solver.table(&grid, &query.turn_cost(32_767)).unwrap().into_costs();
    assert_eq!(costs, OwnedCosts::U32(vec![0, 0, 0, 0, 32_768, 65_535, 32_768, 1]));
}

#[test]
fn a_step_has_a_cost_only_between_open_squares() {
    let grid = Grid::from_fn(1, 4, |at| at.col != 3).unwrap();
    let grid = grid.with_step_costs(StepCosts::Entering(vec![0, 7, 8, 9])).unwrap();
    let from_each = |heading| [0, 1, 2, 3].map(|col| grid.step_cost(at(0, col), heading));
    assert_eq!(from_each(Heading::East), [Some(7), Some(8), None, None]);
    assert_eq!(from_each(Heading::West), [None, None, Some(7), None]);
    assert_eq!(from_each(Heading::South), [None; 4]);
}

#[test]
fn an_index_is_expected_to_take_time_as_the_cube_of_the_side() {
    let expected = |side| Index::builder(&open_grid(side, side), 1).estimated_time();
    let growth = expected(512).div_duration_f64(expected(256));
    assert!((7.0..10.0).contains(&growth), "{growth}");
}

#[test]
fn with_no_open_end_nothing_is_reachable() {
    let (grid, wall) = (Grid::from_fn(1, 2, |at| at.col == 0).unwrap(), [at(0, 1); 2]);
    for engine in [Engine::Auto, Engine::Weighted, Engine::MinPlus] {
        let mut solver = Solver::with_engine(engine);
        for ends in [&[][..], &wall] {
            assert_eq!(solver.best_route(&grid, &MultiTrip::new(&[at(0, 0)], ends)), Ok(None));
            let table = solver.table(&grid, &TableQuery::from_starts(ends)).unwrap();
            assert_eq!(table.into_costs(), OwnedCosts::U32(vec![u32::MAX; 8]));
        }
    }
}

/// The turn costs lead to `queue`, narrow lanes, wide lanes, and Dijkstra's search in 64 bits.
#[test]
fn a_table_keeps_to_twice_its_size() {
    for (rows, cols) in [(1024, 1024), (1, 500_000)] {
        let (grid, goals) = (open_grid(rows, cols), [at(0, 1)]);
        for (turn_cost, entry) in [(1, 4), (10, 4), (100_000, 4), (u32::MAX, 8)] {
            let query = TableQuery::to_goals(&goals).turn_cost(turn_cost);
            let used = measure(|| assert!(Solver::new().table(&grid, &query).is_ok())).bytes_max;
            assert!(used <= 2 * 4 * entry * u64::from(rows * cols), "{used} at {turn_cost}");
        }
    }
}

#[test]
fn queue_expands_a_long_row_as_dijkstra_does() {
    let grid = Grid::from_fn(3, 2500, |at| at.row != 1 || at.col % 5 < 3).unwrap();
    let table =
        |engine| Solver::with_engine(engine).distances(&grid, at(2, 1300), None, 1).unwrap();
    assert!(table(Engine::Queue) == table(Engine::Weighted));
}

#[test]
fn a_table_goes_to_tiles_unless_the_corridors_wind() {
    for (family, engine) in
        [("warehouse", Engine::MinPlus), ("rooms", Engine::MinPlus), ("perfect", Engine::Queue)]
    {
        let (maze, mut solver) = (generated(family, 64, 160), Solver::new().with_stats());
        solver.distances(maze.grid(), maze.target(), None, 1).unwrap();
        assert_eq!(solver.stats().unwrap().engine, engine, "{family}");
    }
}

#[test]
fn a_short_trip_visits_few_tiles_of_a_large_map() {
    let grid = Grid::from_fn(2000, 2000, |at| at.row % 7 != 3 || at.col % 5 == 0).unwrap();
    for turn_cost in [0, 1, 10] {
        let trip =
            Trip::new(at(1000, 1001), at(1030, 1022)).ridden_by(Rider::with_turn_cost(turn_cost));
        let mut solver = Solver::new().with_stats();
        assert!(solver.cost(&grid, &trip).unwrap().is_some());
        let stats = solver.stats().unwrap();
        assert!(stats.engine == Engine::MinPlus && stats.levels < 20, "{stats:?}");
    }
}

#[test]
fn an_index_answers_without_a_search_on_any_number_of_threads() {
    let maze = generated("walls", 150, 200);
    let grid = maze.grid();
    let open = Vec::from_iter(
        (0..300).map(|i| at(i * 7 % 150, i * 31 % 200)).filter(|&at| grid.is_open(at)),
    );
    for threads in [1, 3].map(|threads| NonZeroUsize::new(threads).unwrap()) {
        let index = Index::builder(grid, 5).threads(threads).build().unwrap();
        let (mut solver, mut unreachable) = (Solver::new().with_stats(), 0);
        for pair in open.windows(2) {
            let trip = Trip::new(pair[0], pair[1]).ridden_by(index.rider());
            let expected = Solver::with_engine(Engine::Weighted).cost(grid, &trip);
            assert_eq!(index.cost(&mut solver, &trip), expected);
            assert_eq!(solver.stats().unwrap().states, 0);
            unreachable += usize::from(expected == Ok(None));
        }
        assert!((1..open.len() / 2).contains(&unreachable), "{unreachable}");
        assert_eq!(index.cost(&mut solver, &maze.trip()), Solver::new().cost(grid, &maze.trip()));
    }
}

#[test]
fn an_index_keeps_to_its_memory_limit() {
    let grid = generated("walls", 100, 100).grid().clone();
    let build =
        |limit| Index::builder(&grid, 5).memory_limit(limit).build().map(|index| index.bytes());
    let bytes = build(usize::MAX).unwrap();
    assert_eq!(build(bytes), Ok(bytes));
    assert_eq!(build(bytes - 1), Err(Error::IndexTooLarge { limit: bytes - 1 }));

    let large = open_grid(3000, 3000);
    let refuse = || assert!(matches!(Index::new(&large, 5), Err(Error::IndexTooLarge { .. })));
    assert!(measure(refuse).bytes_max < 30_000_000);
}

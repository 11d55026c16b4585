//! The searches for slow inputs find a slow spot that was put there. They read the processor time
//! of the whole process, so this file has one test.

use std::time::Duration;

use turnwise::{AbbottMaze, Engine, Isa, MonocycleMaze, Solver};
use turnwise_differential::{Problem, Query, Race, SolverUnderTest, transcript};
use turnwise_timing::Stopwatch;

/// Wastes far more time than a search takes, if there is no answer.
fn dawdling<T>(answer: Option<T>) -> Option<T> {
    let clock = Stopwatch::start();
    while answer.is_none() && clock.seconds() < 2e-3 {}
    answer
}

fn has_no_answer(query: &Query) -> bool {
    match query {
        Query::Ride(grid, trip) => Solver::new().cost(grid, trip).unwrap().is_none(),
        Query::Abbott(maze) => Solver::new().abbott_route(maze).unwrap().is_none(),
        _ => false,
    }
}

#[test]
fn a_solver_that_dawdles_on_sealed_mazes_is_given_one() {
    let monocycle = SolverUnderTest::monocycle("slow", || {
        |maze: &MonocycleMaze| dawdling(Solver::new().cost(maze.grid(), &maze.trip()).unwrap())
    });
    let abbott = SolverUnderTest::abbott("slow", || {
        |maze: &AbbottMaze| dawdling(Solver::new().abbott_route(maze).unwrap().map(<[_]>::to_vec))
    });
    let budget = Duration::from_millis(300);
    for solver in [&monocycle, &abbott] {
        let text = solver.slowest(9, 9, budget).to_string();
        assert!(has_no_answer(&transcript::read(&text).unwrap()[0]), "{text}");
    }

    let rivals = vec![SolverUnderTest::engine(Engine::Auto, Isa::default()).unwrap()];
    let race = Race { subject: abbott, rivals, problem: Problem::Abbott, squares: 600..=1_000 };
    let findings = race.run(1, 3 * budget, 1, |_| ());
    assert!(findings[0].queries.iter().any(has_no_answer));
}

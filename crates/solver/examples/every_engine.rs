//! Rides through mazes of every family with every engine, and checks that they agree.
//!
//! It needs no operating system, so it is also the test of a WebAssembly build.

use turnwise::{Engine, Error, Heading, Solver};
use turnwise_generators::{ABBOTT, MONOCYCLE, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solvers: Vec<_> = Engine::ALL.iter().copied().map(Solver::with_engine).collect();
    for size in [Size::new(9, 14), Size::new(40, 70)] {
        for family in MONOCYCLE.iter().filter(|family| family.name() != "longest") {
            let maze = family.generate(size, 1)?;
            let (grid, trip) = (maze.grid(), maze.trip());
            let cost = agreed(&mut solvers, |solver| solver.cost(grid, &trip));
            let moves = agreed(&mut solvers, |solver| {
                Ok(solver.route(grid, &trip)?.map(|route| route.moves().len() as u64))
            });
            assert_eq!(cost, moves);
            agreed(&mut solvers, |solver| {
                Ok(solver.distances(grid, trip.goal, None, 3)?.get(trip.start, Heading::North))
            });
            println!("{} at {size}: {cost:?}", family.name());
        }
        for family in ABBOTT {
            let maze = family.generate(size, 1)?;
            agreed(&mut solvers, |solver| Ok(solver.abbott_route(&maze)?.map(<[_]>::to_vec)));
        }
    }
    Ok(())
}

/// The one answer of all the solvers that take the query.
fn agreed<T: PartialEq>(
    solvers: &mut [Solver],
    ask: impl Fn(&mut Solver) -> Result<T, Error>,
) -> T {
    let taken = |answer: &Result<T, Error>| !matches!(answer, Err(Error::Declined { .. }));
    let mut answers = solvers.iter_mut().map(ask).filter(taken).map(Result::unwrap);
    let first = answers.next().expect("`auto` takes everything");
    assert!(answers.all(|answer| answer == first), "the engines disagree");
    first
}

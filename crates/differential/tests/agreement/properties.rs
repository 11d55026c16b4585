//! What must hold of any right solver. These do not rest on the reference.

use turnwise::{Grid, Heading, Position, Solver, Trip};
use turnwise_differential::convert;

use crate::support::{Random, abbott_mazes, connected, squares};

/// Calls `check` with a source of chance, a grid and a trip with any options.
fn for_many_trips(seed: u64, mut check: impl FnMut(&mut Random, &Grid, Trip)) {
    let mut random = Random::new(seed);
    for most in [8, 25, 25, 70].repeat(150) {
        let grid = random.grid_up_to(most);
        for trip in [random.monocycle_trip(&grid), random.trip(&grid)] {
            check(&mut random, &grid, trip);
        }
    }
}

fn cost(grid: &Grid, trip: Trip) -> Option<u64> {
    Solver::new().cost(grid, &trip).unwrap()
}

#[test]
fn mirroring_left_to_right_keeps_the_answer() {
    for_many_trips(1, |_, grid, trip| {
        let flip = |at: Position| Position::new(at.row, grid.cols() - 1 - at.col);
        let reflect = |heading| match heading {
            Heading::East | Heading::West => heading.reverse(),
            _ => heading,
        };
        let mirror = Grid::from_fn(grid.rows(), grid.cols(), |at| grid.is_open(flip(at))).unwrap();
        let mirrored = Trip::new(flip(trip.start), flip(trip.goal))
            .ridden_by(trip.rider)
            .facing(trip.facing.map(reflect))
            .arriving(trip.arrive.map(reflect));
        assert_eq!(cost(&mirror, mirrored), cost(grid, trip), "{trip:?} on {grid:?}");
    });
}

#[test]
fn riding_back_costs_the_same() {
    for_many_trips(2, |_, grid, trip| {
        let back = Trip::new(trip.goal, trip.start)
            .ridden_by(trip.rider)
            .facing(trip.arrive.map(Heading::reverse))
            .arriving(trip.facing.map(Heading::reverse));
        assert_eq!(cost(grid, back), cost(grid, trip), "{trip:?} on {grid:?}");
    });
}

#[test]
fn a_wall_never_shortens_a_ride() {
    let mut lengthened = 0;
    for_many_trips(3, |random, grid, trip| {
        // A wall matters most on the route.
        let route = Solver::new().route(grid, &trip).unwrap();
        let passed = route.iter().flat_map(|route| route.poses()).map(|(at, _)| at);
        let candidates: Vec<_> = passed.chain([random.square(grid)]).collect();
        let wall = random.pick(&candidates);
        let walled = Grid::from_fn(grid.rows(), grid.cols(), |at| at != wall && grid.is_open(at));
        let [before, after] = [grid, &walled.unwrap()].map(|grid| cost(grid, trip));
        let (before, after) = (before.unwrap_or(u64::MAX), after.unwrap_or(u64::MAX));
        assert!(after >= before, "{trip:?} on {grid:?}, with a wall at {wall:?}");
        lengthened += u32::from(before < after && after < u64::MAX);
    });
    assert!(lengthened > 30, "only {lengthened} walls forced a detour");
}

#[test]
fn a_removed_sign_never_shortens_a_route() {
    let (mut random, mut solver, mut lengthened) = (Random::new(4), Solver::new(), 0);
    let mut length = |maze: &_| solver.abbott_route(maze).unwrap().map_or(usize::MAX, <[_]>::len);
    for maze in abbott_mazes(4).take(500) {
        let (mut plain, mut before) = (convert::abbott(&maze), length(&maze));
        for _ in 0..plain.signs.len().min(10) {
            let sign = random.pick(&Vec::from_iter(plain.signs.iter().copied()));
            plain.signs.remove(&sign);
            let after = length(&convert::abbott_maze(&plain).unwrap());
            assert!(after >= before, "removing {sign:?} left {plain:?}");
            lengthened += u32::from(after > before);
            before = after;
        }
    }
    assert!(lengthened > 30, "only {lengthened} of the signs mattered");
}

#[test]
fn flood_fill_agrees_on_reachability() {
    for_many_trips(5, |_, grid, trip| {
        // An even wheel needs an even number of steps, which keeps to one colour of a checkerboard.
        let shade = |at: Position| (at.row + at.col) % 2;
        let in_step = trip.rider.wheel() % 2 == 1 || shade(trip.start) == shade(trip.goal);
        let reachable = in_step && connected(grid, &trip);
        assert_eq!(cost(grid, trip).is_some(), reachable, "{trip:?} on {grid:?}");
    });
}

#[test]
fn a_table_holds_the_cost_of_every_trip_to_its_goal() {
    let (mut random, mut solver) = (Random::new(6), Solver::new());
    for _ in 0..40 {
        let grid = random.grid_up_to(10);
        let Trip { goal, arrive, rider, .. } = random.trip(&grid);
        let rider = turnwise::Rider::new(1, rider.turn_cost()).unwrap();
        let table = solver.distances(&grid, goal, arrive, rider.turn_cost()).unwrap();
        for start in squares(grid.rows(), grid.cols()) {
            for heading in Heading::ALL {
                let trip = Trip::new(start, goal).facing(Some(heading)).arriving(arrive);
                let cost = solver.cost(&grid, &trip.ridden_by(rider)).unwrap();
                assert_eq!(table.get(start, heading), cost, "{trip:?} on {grid:?}");
            }
        }
    }
}

//! Maps: `map` answers a list of queries, and `table` builds a whole table of distances.

mod source;

use std::rc::Rc;

use turnwise::{Grid, Heading, Position, Rider, Solver, Trip};
use turnwise_differential::convert;
use turnwise_reference::monocycle as naive;

use self::source::Map;
use super::{Suite, engines_for, engines_that_take};
use crate::peers::flat::{Bordered, FlatBfs};
use crate::peers::{self, general::Ride};
use crate::workload::{Cases, Id, Workload, cases};

pub use source::MAPS_VARIABLE;

const TURN_COSTS: [u32; 2] = [1, 10];

pub(super) fn workloads(suite: Suite) -> anyhow::Result<Vec<Workload>> {
    let maps: Vec<_> = source::maps(suite)?.into_iter().map(Rc::new).collect();
    let mut workloads = Vec::new();
    for map in &maps {
        workloads.extend(TURN_COSTS.map(|turn_cost| queries(suite, map, turn_cost)));
        workloads.extend(TURN_COSTS.map(|turn_cost| table(suite, map, turn_cost)));
    }
    workloads.push(every_option(&maps[0]));
    Ok(workloads)
}

fn queries(suite: Suite, map: &Rc<Map>, turn_cost: u32) -> Workload {
    let rider = Rider::new(1, turn_cost).expect("a wheel may have one colour");
    let astar = |(floor, trips): &(Bordered<bool>, Vec<Trip>)| -> Vec<_> {
        trips.iter().map(|trip| Ride { floor, trip }.astar()).collect()
    };
    let flat = |(floor, trips): &(Bordered<bool>, Vec<Trip>)| -> Vec<_> {
        let mut flat = FlatBfs::default();
        trips.iter().map(|trip| flat.time::<1>(floor, trip)).collect()
    };
    let bordered = |(map, trips): &Queries| (Bordered::from_grid(&map.grid), trips.clone());

    let input = (Rc::clone(map), map.trips.iter().map(|trip| trip.ridden_by(rider)).collect());
    let mut race = Race::new(format!("turn{turn_cost}"), input, move |input| {
        if turn_cost == 1 { flat(&bordered(input)) } else { astar(&bordered(input)) }
    });
    if suite.has_peers() {
        if turn_cost == 1 {
            race.workload.enter(peers::FLAT_BFS, (&race.cases, 1), bordered, move || flat);
        }
        race.workload.enter(peers::PATHFINDING_ASTAR, (&race.cases, 1), bordered, move || astar);
    }
    race.finish()
}

/// A wheel, a free first heading and a fixed last one, which only the reference can check.
fn every_option(map: &Rc<Map>) -> Workload {
    let rider = Rider::new(3, 1).expect("a wheel may have three colours");
    let vary = |trip: &Trip| trip.ridden_by(rider).facing(None).arriving(Some(Heading::East));
    let input = (Rc::clone(map), map.trips.iter().map(vary).collect());
    let race = Race::new("wheel3-any-east".to_owned(), input, |(map, trips)| {
        let grid = convert::grid(&map.grid);
        trips.iter().map(|trip| naive::bfs(&grid, &convert::ride(trip))).collect()
    });
    race.finish()
}

type Queries = (Rc<Map>, Vec<Trip>);

/// One list of queries, with the engines entered. A pass starts from a new solver, so it pays for
/// the buffers and for preparing the map.
struct Race {
    workload: Workload,
    cases: Cases<Queries, Vec<Option<u64>>>,
    queries: usize,
}

impl Race {
    fn new(
        variant: String,
        input: Queries,
        answer: impl FnOnce(&Queries) -> Vec<Option<u64>> + 'static,
    ) -> Self {
        let (map, trips) = &input;
        let mut workload = Workload::new(Id::new("map", &map.name, variant), map.size().squares());
        let (engines, queries) = (engines_for(map.size(), &trips[0]), trips.len());
        let cases = cases(move || vec![(input.clone(), answer(&input))]);
        for engine in engines {
            workload.enter(engine.name(), (&cases, 1), Clone::clone, move || {
                move |(map, trips): &Queries| {
                    let mut solver = Solver::with_engine(engine);
                    let cost =
                        |trip| solver.cost(&map.grid, trip).expect("the engine takes these trips");
                    trips.iter().map(cost).collect()
                }
            });
        }
        Self { workload, cases, queries }
    }

    /// Reports time by the query, though a pass takes the list whole.
    fn finish(mut self) -> Workload {
        self.workload.contenders.iter_mut().for_each(|contender| contender.items = self.queries);
        self.workload
    }
}

/// Tables to the goals of the last two queries, each checked at the start of every query.
fn table(suite: Suite, map: &Rc<Map>, turn_cost: u32) -> Workload {
    let id = Id::new("table", &map.name, format!("turn{turn_cost}"));
    let mut workload = Workload::new(id, map.size().squares());
    let count = map.trips.len().min(2);
    let shared = Rc::clone(map);
    let cases = cases(move || {
        let grid = convert::grid(&shared.grid);
        let case = |trip: &Trip| {
            let table = naive::distances(&grid, convert::place(trip.goal), None, turn_cost.into());
            let get = |at: Position, way| table[at.row as usize][at.col as usize][way as usize];
            ((Rc::clone(&shared), trip.goal), sample(&shared, get))
        };
        shared.trips.iter().rev().take(count).map(case).collect()
    });

    let square = Grid::from_slice(1, 1, &[true]).expect("one square is a grid");
    let origin = Position::new(0, 0);
    for engine in
        engines_that_take(|solver| solver.distances(&square, origin, None, turn_cost).err())
    {
        workload.enter(engine.name(), (&cases, count), Clone::clone, move || {
            move |(map, goal): &(Rc<Map>, Position)| {
                let table =
                    Solver::with_engine(engine).distances(&map.grid, *goal, None, turn_cost);
                let table = table.expect("the engine builds tables");
                sample(map, |at, heading| table.get(at, heading))
            }
        });
    }
    if suite.has_peers() && turn_cost == 1 {
        let bordered = |(map, goal): &(Rc<Map>, Position)| {
            (Rc::clone(map), Bordered::from_grid(&map.grid), *goal)
        };
        workload.enter(peers::FLAT_BFS, (&cases, count), bordered, || {
            |(map, floor, goal): &(Rc<Map>, Bordered<bool>, Position)| {
                let table = FlatBfs::default().table(floor, *goal);
                sample(map, |at, heading| table.get(at, heading))
            }
        });
    }
    workload
}

fn sample(map: &Map, get: impl Fn(Position, Heading) -> Option<u64>) -> Vec<Option<u64>> {
    map.trips.iter().flat_map(|trip| Heading::ALL.map(|heading| get(trip.start, heading))).collect()
}

//! Distance tables, each checked at the start of every query.
//!
//! Everybody allocates each table anew. A peer's arrays for the map are made before the timing, and
//! an engine likewise keeps its solver.

use std::rc::Rc;

use turnwise::{Heading, Position, Rider, Solver, TableQuery};
use turnwise_differential::convert;

use super::USUAL_TURN_COST;
use super::source::{Map, random_trips};
use crate::catalogue::{Suite, engines_that_take};
use crate::peers;
use crate::peers::flat::{Bordered, FlatBfs};
use crate::peers::flat_dijkstra::FlatDijkstra;
use crate::peers::floor::Floor;
use crate::workload::{Cases, Id, Workload, cases};

const MANY_GOALS: usize = 300;

type Goals = (Rc<Map>, Vec<Position>);

/// To the goals of the last two queries, one at a time.
pub(super) fn plain(suite: Suite, map: &Rc<Map>, turn_cost: u32) -> Workload {
    let goals = last_goals(map);
    let count = goals.len();
    let (mut workload, cases) = race(suite, map, &format!("turn{turn_cost}"), goals, turn_cost);
    if suite.has_peers() && turn_cost == 1 {
        let bordered =
            |(map, goals): &Goals| (Rc::clone(map), Bordered::from_grid(&map.grid), goals[0]);
        workload.enter(peers::FLAT_BFS, (&cases, count), bordered, || {
            let mut search = FlatBfs::default();
            move |(map, floor, goal): &(Rc<Map>, Bordered<bool>, Position)| {
                let table = search.table(floor, *goal);
                sample(map, |at, heading| table.get(at, heading))
            }
        });
    }
    workload
}

pub(super) fn with_step_costs(suite: Suite, map: &Rc<Map>) -> Workload {
    race(suite, map, "steps", last_goals(map), USUAL_TURN_COST).0
}

pub(super) fn to_many_goals(suite: Suite, map: &Rc<Map>) -> Workload {
    let goals = random_trips(&map.grid, MANY_GOALS).iter().map(|trip| trip.goal).collect();
    race(suite, map, &format!("goals{MANY_GOALS}"), vec![goals], USUAL_TURN_COST).0
}

fn last_goals(map: &Map) -> Vec<Vec<Position>> {
    map.trips.iter().rev().take(2).map(|trip| vec![trip.goal]).collect()
}

/// One table for each list of goals, with the engines and Dijkstra's search entered.
fn race(
    suite: Suite,
    map: &Rc<Map>,
    variant: &str,
    lists: Vec<Vec<Position>>,
    turn_cost: u32,
) -> (Workload, Cases<Goals, Vec<Option<u64>>>) {
    let mut workload = Workload::new(Id::new("table", &map.name, variant), map.size().squares());
    let (count, shared) = (lists.len(), Rc::clone(map));
    let cases = cases(move || {
        let floor = convert::floor(&shared.grid);
        let ride = convert::ride(&shared.trips[0].ridden_by(Rider::with_turn_cost(turn_cost)));
        let case = |goals: Vec<Position>| {
            let table =
                floor.costs_to(&ride, &Vec::from_iter(goals.iter().copied().map(convert::place)));
            let get = |at: Position, way| table[at.row as usize][at.col as usize][way as usize];
            ((Rc::clone(&shared), goals), sample(&shared, get))
        };
        lists.into_iter().map(case).collect()
    });

    let (square, origin) = (map.one_square(), Position::new(0, 0));
    for engine in
        engines_that_take(|solver| solver.distances(&square, origin, None, turn_cost).err())
    {
        workload.enter(engine.name(), (&cases, count), Clone::clone, move || {
            let mut solver = Solver::with_engine(engine);
            move |(map, goals): &Goals| {
                let table =
                    solver.table(&map.grid, &TableQuery::to_goals(goals).turn_cost(turn_cost));
                let table = table.expect("the engine builds tables");
                sample(map, |at, heading| table.get(at, heading))
            }
        });
    }
    if suite.has_peers() {
        let flat = |(map, goals): &Goals| (Rc::clone(map), Floor::new(&map.grid), goals.clone());
        workload.enter(peers::FLAT_DIJKSTRA, (&cases, count), flat, move || {
            let mut search = FlatDijkstra::default();
            move |(map, floor, goals): &(Rc<Map>, Floor, Vec<Position>)| {
                let table = search.table(floor, goals, turn_cost);
                let cost = |at, heading: Heading| table[4 * floor.square(at) + heading as usize];
                sample(map, |at, heading| {
                    Some(cost(at, heading)).filter(|&cost| cost != u32::MAX).map(u64::from)
                })
            }
        });
    }
    (workload, cases)
}

fn sample(map: &Map, get: impl Fn(Position, Heading) -> Option<u64>) -> Vec<Option<u64>> {
    map.trips.iter().flat_map(|trip| Heading::ALL.map(|heading| get(trip.start, heading))).collect()
}

//! Building an index on one core, and looking up random pairs in it.

use std::cell::LazyCell;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::time::Duration;

use turnwise::{Engine, Index, Rider, Solver, Trip};

use super::source::{Map, random_trips};
use crate::catalogue::Suite;
use crate::peers;
use crate::peers::floor::Floor;
use crate::peers::hierarchy::Hierarchy;
use crate::workload::{Id, Workload, cases};

const NAME: &str = "index";

/// Both kinds of index take longer to build the wider a map's separators are. Where ours is
/// estimated at more than this, `fast_paths` takes over a minute.
const FAST_PATHS_LIMIT: Duration = Duration::from_millis(150);

pub(super) fn workloads(suite: Suite, map: &Rc<Map>, turn_cost: u32) -> [Workload; 2] {
    // Enough pairs that their labels do not all stay in the cache.
    let count = if suite == Suite::Full { 2_000 } else { 20 };
    let shared = Rc::clone(map);
    let pairs = cases(move || {
        let (mut solver, rider) =
            (Solver::with_engine(Engine::MinPlus), Rider::with_turn_cost(turn_cost));
        let trips = random_trips(&shared.grid, count).into_iter().map(|trip| trip.ridden_by(rider));
        trips.map(|trip| (trip, solver.cost(&shared.grid, &trip).expect("it takes them"))).collect()
    });
    let workload = |task| {
        Workload::new(Id::new(task, &map.name, format!("turn{turn_cost}")), map.size().squares())
    };
    let (mut building, mut lookups) = (workload("index"), workload("lookup"));
    let look_up = |index: &Index, solver: &mut Solver, trip: &Trip| {
        index.cost(solver, trip).expect("the ends are on the grid")
    };

    let shared = Rc::clone(map);
    building.enter(
        NAME,
        (&pairs, 1),
        move |&trip| (Rc::clone(&shared), trip),
        move || {
            move |(map, trip): &(Rc<Map>, Trip)| {
                look_up(&build(map, turn_cost), &mut Solver::new(), trip)
            }
        },
    );
    let shared = Rc::clone(map);
    lookups.enter(NAME, (&pairs, count), Clone::clone, move || {
        let (index, mut solver) = (build(&shared, turn_cost), Solver::new());
        move |trip: &Trip| look_up(&index, &mut solver, trip)
    });
    if suite.has_peers() && Index::builder(&map.grid, turn_cost).estimated_time() < FAST_PATHS_LIMIT
    {
        let shared = Rc::clone(map);
        let built =
            Rc::new(LazyCell::new(move || Hierarchy::new(Floor::new(&shared.grid), turn_cost)));
        lookups.enter(peers::FAST_PATHS, (&pairs, count), Clone::clone, move || {
            let (built, mut calculator) = (Rc::clone(&built), built.calculator());
            move |trip: &Trip| built.cost(&mut calculator, trip)
        });
    }
    [building, lookups]
}

fn build(map: &Map, turn_cost: u32) -> Index {
    let builder = Index::builder(&map.grid, turn_cost).threads(NonZeroUsize::MIN);
    builder.memory_limit(usize::MAX).build().expect("there is the memory for an index")
}

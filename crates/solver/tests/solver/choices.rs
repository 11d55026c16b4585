//! What `auto` picks where the benchmarks show one engine well ahead.

use turnwise::{Engine, Rider, Solver};

use crate::{generated, stats};

#[test]
fn each_shape_gets_its_fastest_engine() {
    use Engine::{Board, Junction, Tiles, Weighted};
    let table = [
        ((25, 25), Board, "open walls braided corridors2 rooms warehouse sealed"),
        ((25, 25), Board, "perfect serpentine spiral tree cramped"),
        ((25, 25), Junction, "staircase"),
        ((64, 64), Weighted, "open"),
        ((64, 64), Tiles, "walls corridors2 corridors3 rooms sealed"),
        ((64, 64), Junction, "perfect serpentine spiral staircase cramped"),
        ((256, 256), Weighted, "open warehouse"),
        ((256, 256), Tiles, "walls braided corridors2 corridors3 rooms sealed"),
        ((256, 256), Junction, "perfect serpentine spiral staircase cramped"),
        ((4, 4000), Weighted, "open"),
        ((4, 4000), Tiles, "corridors2 rooms"),
        ((4, 4000), Junction, "perfect braided serpentine staircase tree cramped"),
    ];
    for ((rows, cols), engine, families) in table {
        for family in families.split(' ') {
            let picked = stats(Engine::Auto, &generated(family, rows, cols)).engine;
            assert_eq!(picked, engine, "{family} at {rows}x{cols}");
        }
    }
}

#[test]
fn the_rider_can_rule_an_engine_out() {
    let pick = |side, wheel, turn_cost| {
        let (maze, mut solver) = (generated("perfect", side, side), Solver::new().with_stats());
        solver
            .cost(maze.grid(), &maze.trip().ridden_by(Rider::new(wheel, turn_cost).unwrap()))
            .unwrap();
        solver.stats().unwrap().engine
    };
    assert_eq!([pick(25, 7, 1), pick(65, 7, 1)], [Engine::Board, Engine::Tiles]);
    assert_eq!([pick(25, 5, 2), pick(65, 1, 0)], [Engine::Weighted; 2]);
    assert_eq!(pick(65, 1, 1), Engine::Junction);
}

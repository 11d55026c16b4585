//! Every small board, with every S and T.

use std::sync::Arc;
use std::thread;

use turnwise::{Engine, Grid, Position, Rider, Trip};
use turnwise_differential::{Query, Tester};

use crate::support::{assert_every_engine_took, squares};

/// Checks every board of this size, on every core, and counts them.
fn check_every_board(rows: u32, cols: u32) -> u64 {
    let threads = thread::available_parallelism().map_or(1, |count| count.get().min(4));
    let check_share = |first: usize| {
        let mut tester = Tester::without_stats();
        for walls in (first..1 << (rows * cols)).step_by(threads) {
            let is_open = |at: Position| walls >> (at.row * cols + at.col) & 1 == 0;
            let grid = Arc::new(Grid::from_fn(rows, cols, is_open).unwrap());
            let open = squares(rows, cols).filter(|&at| is_open(at));
            for start in open.clone() {
                for goal in open.clone().filter(|&goal| goal != start) {
                    let trip = Trip::new(start, goal).ridden_by(Rider::MONOCYCLE);
                    tester.assert_agrees(Query::Ride(grid.clone(), trip));
                }
            }
        }
        assert_every_engine_took(&tester, tester.taken_by(Engine::Auto));
        tester.taken_by(Engine::Auto)
    };
    thread::scope(|scope| {
        let shares: Vec<_> =
            (0..threads).map(|first| scope.spawn(move || check_share(first))).collect();
        shares.into_iter().map(|share| share.join().unwrap()).sum()
    })
}

#[test]
fn every_board_of_up_to_nine_squares() {
    for rows in 1..=9 {
        for cols in (1..=9 / rows).filter(|cols| rows * cols > 1) {
            let squares = u64::from(rows * cols);
            assert_eq!(check_every_board(rows, cols), (squares * (squares - 1)) << (squares - 2));
        }
    }
}

#[test]
fn every_board_of_3x4() {
    assert_eq!(check_every_board(3, 4), 135_168);
}

#[test]
fn every_board_of_4x3() {
    assert_eq!(check_every_board(4, 3), 135_168);
}

#[test]
#[ignore = "takes minutes"]
fn every_board_of_4x4() {
    assert_eq!(check_every_board(4, 4), 3_932_160);
}

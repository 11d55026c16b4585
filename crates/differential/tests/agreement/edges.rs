//! Sizes and shapes that straddle the edges of bytes, words, vectors and tiles.

use std::sync::Arc;

use turnwise::{Grid, Position, Rider, Trip};
use turnwise_differential::{Query, Tester};

use crate::support::{Random, assert_every_engine_took};

/// Two either side of each power of two, since an engine may pad a grid by a square all round.
fn awkward_sides() -> impl Iterator<Item = u32> {
    [8, 16, 32, 64, 128].into_iter().flat_map(|edge| edge - 2..=edge + 2)
}

fn corner_to_corner(grid: &Grid) -> [Trip; 4] {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    [(0, 0), (0, right), (bottom, 0), (bottom, right)].map(|(row, col)| {
        Trip::new(Position::new(row, col), Position::new(bottom - row, right - col))
            .ridden_by(Rider::MONOCYCLE)
    })
}

#[test]
fn each_awkward_width_and_height() {
    let (mut random, mut tester) = (Random::new(1), Tester::without_stats());
    for long in awkward_sides() {
        for short in [1, 2, 5] {
            for (rows, cols) in [(long, short), (short, long)] {
                let grid = random.rubble(rows, cols, 3 * (short - 1));
                for trip in corner_to_corner(&grid).into_iter().chain([random.trip(&grid)]) {
                    tester.assert_agrees(Query::Ride(grid.clone(), trip));
                }
            }
        }
    }
    assert_every_engine_took(&tester, 250);
}

#[test]
fn both_sides_awkward() {
    let (mut random, mut tester) = (Random::new(2), Tester::without_stats());
    let sides: Vec<_> = awkward_sides().collect();
    for &side in &sides {
        let other = random.pick(&sides[..15]);
        for (rows, cols) in [(side, side), (side, other), (other, side)] {
            let grid = random.grid(rows, cols);
            let trip = random.monocycle_trip(&grid);
            tester.assert_agrees(Query::Ride(grid, trip));
        }
    }
    assert_every_engine_took(&tester, 20);
}

/// A bit that leaks from the end of one row to the start of the next finds a way round this wall.
#[test]
fn nothing_leaks_round_a_wall_from_edge_to_edge() {
    let mut tester = Tester::without_stats();
    for side in awkward_sides() {
        let upright = Grid::from_fn(3, side, |at| at.col != side / 2).unwrap();
        let level = Grid::from_fn(side, 3, |at| at.row != side / 2).unwrap();
        for grid in [upright, level].map(Arc::new) {
            for trip in corner_to_corner(&grid) {
                tester.assert_agrees(Query::Ride(grid.clone(), trip));
            }
        }
    }
    assert_every_engine_took(&tester, 100);
}

/// A small maze, with its loops and detours, laid across a corner where four tiles meet.
#[test]
fn a_small_maze_across_each_corner_of_tiles() {
    let (mut random, mut tester) = (Random::new(3), Tester::without_stats());
    for corner in [32, 64].repeat(200) {
        let small = random.grid_up_to(9);
        let (top, left) = (corner - random.between(0, 9), corner - random.between(0, 9));
        let (rows, cols) = (top + small.rows() + corner % 3, left + small.cols());
        let is_open = |at: Position| {
            small.is_open(Position::new(at.row.wrapping_sub(top), at.col.wrapping_sub(left)))
        };
        let grid = Arc::new(Grid::from_fn(rows, cols, is_open).unwrap());
        for mut trip in [random.monocycle_trip(&small), random.trip(&small)] {
            for end in [&mut trip.start, &mut trip.goal] {
                *end = Position::new(end.row + top, end.col + left);
            }
            tester.assert_agrees(Query::Ride(grid.clone(), trip));
        }
    }
}

/// `auto` sweeps 8 x 8 squares for these, and the best ride may leave them.
#[test]
fn ends_a_few_squares_apart() {
    let (mut random, mut tester) = (Random::new(4), Tester::without_stats());
    let is_near = |Trip { start, goal, .. }: &Trip| {
        start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col) <= 6
    };
    for walls in [20, 30, 40].repeat(20) {
        let grid = random.rubble(14, 14, walls);
        let trips = std::iter::repeat_with(|| random.monocycle_trip(&grid));
        for trip in trips.filter(is_near).take(30) {
            tester.assert_agrees(Query::Ride(grid.clone(), trip));
        }
    }
}

#[test]
fn straight_runs_of_every_length_past_two_words() {
    let mut tester = Tester::without_stats();
    for length in 2..=135 {
        for (rows, cols) in [(length, 3), (3, length)] {
            let on_rim =
                |at: Position| [0, rows - 1].contains(&at.row) || [0, cols - 1].contains(&at.col);
            let ring = Arc::new(Grid::from_fn(rows, cols, on_rim).unwrap());
            let trip = corner_to_corner(&ring)[length as usize % 4];
            tester.assert_agrees(Query::Ride(ring, trip));
        }
    }
    assert_every_engine_took(&tester, 50);
}

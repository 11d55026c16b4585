//! A design built at one size, as valid queries.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use turnwise::{AbbottMaze, Grid, Heading, Position, Rider, Signs, Trip, Turn};
use turnwise_generators::Size;

use super::design::{Design, Patch, Spot};
use super::pattern::{OPEN, Square, WALL};
use crate::Query;

pub(super) struct Canvas {
    size: Size,
    squares: Vec<Square>,
    /// Two different open squares.
    ends: [Position; 2],
    rng: Pcg32,
}

impl Canvas {
    /// `size` has at least two squares. Each `variant` has other random walls.
    pub(super) fn new(design: &Design, size: Size, arrows: bool, variant: u64) -> Self {
        let (squares, origin) = (vec![OPEN; size.squares() as usize], Position::new(0, 0));
        let rng = Pcg32::seed_from_u64(design.seed.wrapping_add(variant));
        let mut canvas = Self { size, squares, ends: [origin; 2], rng };
        design.patches.iter().for_each(|patch| canvas.paint(patch, arrows));
        for &flip in &design.flips {
            let square = canvas.square(canvas.at(flip));
            *square = if *square == WALL { OPEN } else { WALL };
        }
        canvas.ends = design.ends.map(|end| canvas.open_near(canvas.at(end.spot)));
        if canvas.ends[0] == canvas.ends[1] {
            let beside = canvas.neighbours(canvas.ends[0]).next();
            canvas.ends[1] = beside.expect("there are two squares");
        }
        for (at, end) in canvas.ends.into_iter().zip(design.ends) {
            end.pen.into_iter().for_each(|radius| canvas.build_pen(at, radius));
        }
        for at in canvas.ends {
            let square = canvas.square(at);
            *square = if *square == WALL { OPEN } else { *square };
        }
        canvas
    }

    fn at(&self, [down, across]: Spot) -> Position {
        let scale = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
        Position::new(scale(down, self.size.rows), scale(across, self.size.cols))
    }

    fn index(&self, at: Position) -> usize {
        at.row as usize * self.size.cols as usize + at.col as usize
    }

    fn square(&mut self, at: Position) -> &mut Square {
        let index = self.index(at);
        &mut self.squares[index]
    }

    fn step(&self, at: Position, heading: Heading) -> Option<Position> {
        at.step(heading).filter(|next| next.row < self.size.rows && next.col < self.size.cols)
    }

    fn neighbours(&self, at: Position) -> impl Iterator<Item = Position> {
        Heading::ALL.into_iter().filter_map(move |heading| self.step(at, heading))
    }

    /// The squares within `radius` of `at`, in reading order.
    fn around(&self, at: Position, radius: u32) -> impl Iterator<Item = Position> + use<> {
        let span = |at: u32, side: u32| at.saturating_sub(radius)..side.min(at + radius + 1);
        let (rows, cols) = (span(at.row, self.size.rows), span(at.col, self.size.cols));
        rows.flat_map(move |row| cols.clone().map(move |col| Position::new(row, col)))
    }

    fn open_near(&self, at: Position) -> Position {
        let open = self.around(at, 3).filter(|&near| self.squares[self.index(near)] != WALL);
        open.min_by_key(|near| near.row.abs_diff(at.row) + near.col.abs_diff(at.col)).unwrap_or(at)
    }

    fn paint(&mut self, patch: &Patch, arrows: bool) {
        let [a, b] = patch.corners.map(|corner| self.at(corner));
        let size = Size::new(a.row.abs_diff(b.row) + 1, a.col.abs_diff(b.col) + 1);
        let mut painter = patch.pattern.painter(size, arrows, self.rng.random());
        for row in 0..size.rows {
            let first = self.index(Position::new(a.row.min(b.row) + row, a.col.min(b.col)));
            for (col, square) in (0..size.cols).zip(&mut self.squares[first..]) {
                *square = painter(Position::new(row, col));
            }
        }
    }

    fn build_pen(&mut self, centre: Position, radius: u32) {
        for at in self.around(centre, radius) {
            if at.row.abs_diff(centre.row).max(at.col.abs_diff(centre.col)) == radius {
                *self.square(at) = WALL;
            }
        }
    }

    /// The squares that a flood from the start covers before it reaches the goal.
    pub(super) fn effort(&self) -> usize {
        let (mut dry, mut queue) = (self.squares.clone(), VecDeque::from([self.ends[0]]));
        let mut count = 1;
        while let Some(at) = queue.pop_front().filter(|&at| at != self.ends[1]) {
            count += 1;
            let mut flood = |next: &Position| mem::take(&mut dry[self.index(*next)]) != WALL;
            queue.extend(self.neighbours(at).filter(&mut flood));
        }
        count
    }

    /// `count` trips on one grid, each between two different open squares.
    pub(super) fn rides(mut self, design: &Design, rider: Rider, count: usize) -> Vec<Query> {
        let grid = Grid::from_fn(self.size.rows, self.size.cols, |at| *self.square(at) != WALL);
        let grid = Arc::new(grid.expect("the size is in range"));
        let mut ends = self.ends;
        let mut ride = |_| {
            let trip = Trip::new(ends[0], ends[1]).ridden_by(rider);
            for (which, end) in design.ends.iter().enumerate() {
                let moved = self.scattered(self.ends[which], end.scatter);
                if grid.is_open(moved) && moved != ends[1 - which] {
                    ends[which] = moved;
                }
            }
            Query::Ride(Arc::clone(&grid), trip)
        };
        (0..count).map(&mut ride).collect()
    }

    fn scattered(&mut self, at: Position, radius: u32) -> Position {
        let mut along = |at: u32, side: u32| {
            self.rng
                .random_range(at.saturating_sub(radius)..=at.saturating_add(radius).min(side - 1))
        };
        Position::new(along(at.row, self.size.rows), along(at.col, self.size.cols))
    }

    /// An arrow maze in which no step leaves the grid.
    pub(super) fn arrow_maze(self) -> Query {
        let place = |at: Position| Position::new(at.row + 1, at.col + 1);
        let ahead =
            |&way: &Heading| self.step(self.ends[0], way).map(|at| self.squares[self.index(at)]);
        let heading = Heading::ALL.into_iter().max_by_key(ahead).expect("there are four");
        let maze = AbbottMaze::builder(place(self.ends[0]), heading, place(self.ends[1]));
        let mut maze = maze.expect("the size is in range");
        for at in self.around(Position::new(0, 0), self.size.rows.max(self.size.cols)) {
            let mut signs = Signs::from_bits(self.squares[self.index(at)]);
            for outwards in Heading::ALL.into_iter().filter(|&way| self.step(at, way).is_none()) {
                signs = signs
                    .without(outwards, Turn::Forward)
                    .without(outwards.right(), Turn::Left)
                    .without(outwards.left(), Turn::Right);
            }
            maze.add(place(at), signs).expect("the size is in range");
        }
        maze.build().into()
    }
}

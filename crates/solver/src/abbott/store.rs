//! The signs of a maze: an array where they fill most of their rectangle, and else a list.

use super::frame::{Frame, SMALL_CELLS};
use super::signs::Signs;
use crate::Position;

/// Equal mazes have equal stores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SignStore {
    Dense(SignArray),
    /// In reading order, one for each position.
    Sparse(Vec<Signpost>),
}

/// A store, the number of intersections that have a sign, and the maze's extent.
type Built = (SignStore, usize, Position);

impl SignStore {
    /// For the signs, the entrance and the goal of a maze of the judge's size.
    #[inline]
    pub(super) fn of_small(bits: Box<[u16; SMALL_CELLS]>, ends: [Position; 2]) -> Built {
        // In lanes of 16 bits, this loop becomes vector code.
        static COORDINATES: [[i16; SMALL_CELLS]; 2] = {
            let (mut table, mut cell) = ([[0; SMALL_CELLS]; 2], 0);
            while cell < SMALL_CELLS {
                let Position { row, col } = Frame::SMALL.position(cell);
                (table[0][cell], table[1][cell]) = (row as i16, col as i16);
                cell += 1;
            }
            table
        };
        let (mut count, mut row, mut col) = (0, 0, 0);
        for (cell, &bits) in bits.iter().enumerate() {
            let signed = -i16::from(bits != 0);
            count -= signed;
            row = row.max(COORDINATES[0][cell] & signed);
            col = col.max(COORDINATES[1][cell] & signed);
        }
        let extent = ends.into_iter().fold(Position::new(row as u32, col as u32), bottom_right);
        let array = SignArray { frame: Frame::SMALL, bits };
        (Self::Dense(array), count as usize, extent)
    }

    /// For the signs, in any order, the entrance and the goal of a larger maze.
    pub(super) fn of_list(mut list: Vec<Signpost>, ends: [Position; 2]) -> Built {
        sort_and_merge(&mut list);
        let positions = list.iter().map(Signpost::position).chain([ends[1]]);
        let (first, last) = positions.fold((ends[0], ends[0]), |(first, last), at| {
            (top_left(first, at), bottom_right(last, at))
        });
        let (frame, count) = (Frame::around(first, last), list.len());
        if frame.cells() > most_dense_cells(count) {
            return (Self::Sparse(list), count, last);
        }
        let mut bits = vec![0; frame.cells() + SignArray::PADDING].into_boxed_slice();
        for post in list {
            bits[frame.cell(post.position())] = post.signs.bits();
        }
        (Self::Dense(SignArray { frame, bits }), count, last)
    }
}

/// The largest frame for which `count` intersections with signs get an array.
fn most_dense_cells(count: usize) -> usize {
    // Filling the array must take about as long as reading the signs did.
    let by_time = 16 * count + 256;
    // It and its search take 6 bytes a cell, so this is 9 bytes a sign and 12 MB.
    let by_memory = count + count / 2 + 2_000_000;
    by_time.min(by_memory)
}

fn sort_and_merge(list: &mut Vec<Signpost>) {
    let key = |post: &Signpost| u32::from(post.row) << 16 | u32::from(post.col);
    if list.is_sorted_by(|a, b| key(a) < key(b)) {
        return;
    }
    list.sort_unstable_by_key(key);
    list.dedup_by(|later, kept| {
        let repeated = key(later) == key(kept);
        if repeated {
            kept.signs |= later.signs;
        }
        repeated
    });
}

#[inline]
fn top_left(a: Position, b: Position) -> Position {
    Position::new(a.row.min(b.row), a.col.min(b.col))
}

#[inline]
fn bottom_right(a: Position, b: Position) -> Position {
    Position::new(a.row.max(b.row), a.col.max(b.col))
}

/// The signs of every cell of a frame that holds the entrance and the goal too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SignArray {
    pub(crate) frame: Frame,
    /// [`Signs::bits`] by cell: [`SMALL_CELLS`] of them, or else the frame's and the padding.
    pub(crate) bits: Box<[u16]>,
}

impl SignArray {
    /// Lets a vector be loaded from any cell.
    pub(crate) const PADDING: usize = 32;

    /// The bits, if the maze is of the judge's size.
    #[inline]
    pub(crate) fn as_small(&self) -> Option<&[u16; SMALL_CELLS]> {
        self.bits.first_chunk().filter(|_| self.frame == Frame::SMALL)
    }

    pub(super) fn get(&self, at: Position) -> Signs {
        Signs::from_bits(if self.frame.contains(at) { self.bits[self.frame.cell(at)] } else { 0 })
    }

    /// The first intersection with a sign after `cell`, to which that then moves.
    pub(super) fn next_signed(&self, cell: &mut usize) -> (Position, Signs) {
        *cell += 1;
        while self.bits[*cell] == 0 {
            *cell += 1;
        }
        (self.frame.position(*cell), Signs::from_bits(self.bits[*cell]))
    }
}

/// An intersection with its signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signpost {
    row: u16,
    col: u16,
    pub(crate) signs: Signs,
}

impl Signpost {
    #[inline]
    pub(super) fn new(position: Position, signs: Signs) -> Self {
        Self { row: position.row as u16, col: position.col as u16, signs }
    }

    #[inline]
    pub(crate) fn position(&self) -> Position {
        Position::new(self.row.into(), self.col.into())
    }
}

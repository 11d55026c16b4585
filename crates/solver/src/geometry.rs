//! Positions and headings, shared by both problems.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A square of a grid or an intersection of an Abbott maze. Rows run south and columns east.
///
/// Grids count from 0. Abbott mazes count from 1, as the judge does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Grows southward.
    pub row: u32,
    /// Grows eastward.
    pub col: u32,
}

impl Position {
    /// The position at `row` and `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The neighbour towards `heading`, or `None` if a coordinate would leave the range of `u32`.
    #[inline]
    pub fn step(self, heading: Heading) -> Option<Self> {
        let (down, right) = heading.offset();
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }

    /// [`Self::step`] without the check, for a result that is known to be on a grid.
    #[inline(always)]
    pub(crate) fn wrapping_step(self, heading: Heading) -> Self {
        let (down, right) = heading.offset();
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The number of steps to `other` if nothing is in the way.
    pub(crate) fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

/// A compass direction. As a number, it counts right turns from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    /// Towards the first row.
    North,
    /// Towards the last column.
    East,
    /// Towards the last row.
    South,
    /// Towards the first column.
    West,
}

impl Heading {
    /// Every heading, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after a quarter turn to the left.
    #[inline]
    pub const fn left(self) -> Self {
        Self::from_index(self as usize + 3)
    }

    /// The heading after a quarter turn to the right.
    #[inline]
    pub const fn right(self) -> Self {
        Self::from_index(self as usize + 1)
    }

    /// The heading after a half turn.
    #[inline]
    pub const fn reverse(self) -> Self {
        Self::from_index(self as usize + 2)
    }

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// The heading `index` right turns from north.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// What a step adds to the row and to the column.
    #[inline]
    pub(crate) const fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// 0 for north and south, 1 for east and west.
    #[inline]
    pub(crate) const fn axis(self) -> usize {
        self as usize % 2
    }

    /// The fewest quarter turns that lead to `other`.
    #[inline]
    pub(crate) const fn turns_to(self, other: Self) -> u32 {
        [0, 1, 2, 1][(other as usize + 4 - self as usize) % 4]
    }
}

/// Its [letter](Self::letter).
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Reads `N` or `north`, and so on, in any case.
impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is =
            |name: &str| text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1]);
        let index = ["north", "east", "south", "west"].into_iter().position(is);
        index.map(Self::from_index).ok_or_else(|| Error::UnknownHeading(text.to_owned()))
    }
}

/// A set of headings, in which bit `heading` marks a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Headings(pub(crate) u8);

impl Headings {
    pub(crate) const VERTICAL: Self = Self(0b0101);
    pub(crate) const HORIZONTAL: Self = Self(0b1010);

    /// Just `heading`, or all four for `None`.
    pub(crate) fn matching(heading: Option<Heading>) -> Self {
        Self(heading.map_or(0b1111, |heading| 1 << heading as u8))
    }

    #[inline]
    pub(crate) fn contains(self, heading: Heading) -> bool {
        self.0 >> heading as u8 & 1 != 0
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Heading> {
        Heading::ALL.into_iter().filter(move |&heading| self.contains(heading))
    }

    /// The member that is the fewest turns from `wanted`, or the first for `None`.
    #[inline(always)]
    pub(crate) fn nearest(self, wanted: Option<Heading>) -> Option<Heading> {
        // A nibble of members for each number of turns. The lowest bit that is left wins.
        const BY_TURNS: [u32; 4] = [0x4a1, 0x852, 0x1a4, 0x258];
        let ranked = (u32::from(self.0) * 0x111) & wanted.map_or(0xf, |to| BY_TURNS[to as usize]);
        (ranked != 0).then(|| Heading::from_index(ranked.trailing_zeros() as usize))
    }
}

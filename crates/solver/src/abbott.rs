//! Abbott's Revenge (UVa 816): intersections whose signs say which turns are allowed.

use std::ops::{BitOr, BitOrAssign};

use crate::{Error, Heading, Position};

/// A way to leave an intersection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Straight on.
    Forward,
    /// A quarter turn to the left.
    Left,
    /// A quarter turn to the right.
    Right,
}

impl Turn {
    /// Every turn, in the order that breaks ties between shortest routes.
    pub const ALL: [Self; 3] = [Self::Forward, Self::Left, Self::Right];

    /// The heading on leaving, for a walker who arrived with `heading`.
    #[inline]
    pub const fn apply(self, heading: Heading) -> Heading {
        match self {
            Self::Forward => heading,
            Self::Left => heading.left(),
            Self::Right => heading.right(),
        }
    }

    /// `F`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['F', 'L', 'R'][self as usize]
    }
}

/// The signs at one intersection: the turns allowed for each heading on arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signs(u16);

impl Signs {
    /// No way out.
    pub const NONE: Self = Self(0);

    /// Signs from a bit mask, in which bit `4 * heading + turn` allows that turn. Other bits are
    /// dropped.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x7777)
    }

    /// These signs, also allowing `turn` to a walker who arrives with `heading`.
    #[must_use]
    #[inline]
    pub const fn with(self, heading: Heading, turn: Turn) -> Self {
        Self(self.0 | Self::bit(heading, turn))
    }

    /// These signs, forbidding `turn` to a walker who arrives with `heading`.
    #[must_use]
    pub const fn without(self, heading: Heading, turn: Turn) -> Self {
        Self(self.0 & !Self::bit(heading, turn))
    }

    /// Whether a walker who arrives with `heading` may take `turn`.
    #[inline]
    pub const fn allows(self, heading: Heading, turn: Turn) -> bool {
        self.0 & Self::bit(heading, turn) != 0
    }

    /// The mask that [`Self::from_bits`] takes.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    const fn bit(heading: Heading, turn: Turn) -> u16 {
        1 << (4 * heading as u16 + turn as u16)
    }
}

impl BitOr for Signs {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signs {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// An intersection with its signs, packed: a large maze is a long list of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signpost {
    pub(crate) row: u16,
    pub(crate) col: u16,
    pub(crate) signs: Signs,
}

impl Signpost {
    #[inline]
    fn position(&self) -> Position {
        Position::new(self.row.into(), self.col.into())
    }
}

/// A walk-through arrow maze. Its size follows its signs, not its coordinates.
///
/// The first step leaves the entrance with the given heading, whatever its signs say. The route
/// ends on its first arrival at the goal.
///
/// ```
/// use turnwise::{AbbottMaze, Heading, Position, Signs, Solver, Turn};
///
/// let mut maze = AbbottMaze::builder(Position::new(2, 1), Heading::North, Position::new(1, 2))?;
/// maze.add(Position::new(1, 1), Signs::NONE.with(Heading::North, Turn::Right))?;
///
/// let mut solver = Solver::new();
/// let route = solver.abbott_route(&maze.build())?.expect("the right turn leads to the goal");
/// assert_eq!(route, [Position::new(2, 1), Position::new(1, 1), Position::new(1, 2)]);
/// # Ok::<(), turnwise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AbbottMaze {
    entrance: Position,
    heading: Heading,
    goal: Position,
    extent: Position,
    /// In reading order, one for each position.
    signposts: Vec<Signpost>,
}

impl AbbottMaze {
    /// The largest row or column.
    pub const MAX_COORDINATE: u32 = 8192;

    /// Starts a maze with no signs.
    ///
    /// # Errors
    /// [`Error::Coordinate`] if the entrance or the goal is out of range.
    #[inline]
    pub fn builder(
        entrance: Position,
        heading: Heading,
        goal: Position,
    ) -> Result<AbbottBuilder, Error> {
        check_coordinates(entrance)?;
        check_coordinates(goal)?;
        let extent = Position::new(entrance.row.max(goal.row), entrance.col.max(goal.col));
        // Room for a judge's maze in one allocation.
        let signposts = Vec::with_capacity(81);
        Ok(AbbottBuilder(Self { entrance, heading, goal, extent, signposts }))
    }

    /// Where the route begins.
    pub fn entrance(&self) -> Position {
        self.entrance
    }

    /// The heading of the forced first step.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// Where the route ends.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The largest row and the largest column among the entrance, the goal and the signs.
    pub fn extent(&self) -> Position {
        self.extent
    }

    /// The signs at `position`, found by binary search.
    pub fn signs_at(&self, position: Position) -> Signs {
        let found = self.signposts.binary_search_by_key(&position, Signpost::position);
        found.map_or(Signs::NONE, |index| self.signposts[index].signs)
    }

    /// Every intersection that has a sign, in reading order.
    pub fn intersections(&self) -> impl ExactSizeIterator<Item = (Position, Signs)> + '_ {
        self.signposts.iter().map(|post| (post.position(), post.signs))
    }

    pub(crate) fn signposts(&self) -> &[Signpost] {
        &self.signposts
    }
}

/// Collects the signs of an [`AbbottMaze`], in any order.
#[derive(Clone, Debug)]
pub struct AbbottBuilder(AbbottMaze);

impl AbbottBuilder {
    /// Adds `signs` to those already at `position`.
    ///
    /// # Errors
    /// [`Error::Coordinate`] if the position is out of range.
    #[inline]
    pub fn add(&mut self, position: Position, signs: Signs) -> Result<(), Error> {
        check_coordinates(position)?;
        if signs != Signs::NONE {
            let (row, col) = (position.row as u16, position.col as u16);
            self.0.signposts.push(Signpost { row, col, signs });
        }
        Ok(())
    }

    /// The finished maze. Takes linear time if the signs came in reading order.
    pub fn build(self) -> AbbottMaze {
        let Self(mut maze) = self;
        let key = |post: &Signpost| u32::from(post.row) << 16 | u32::from(post.col);
        if !maze.signposts.is_sorted_by(|a, b| key(a) < key(b)) {
            maze.signposts.sort_unstable_by_key(key);
            maze.signposts.dedup_by(|later, kept| {
                let repeated = key(later) == key(kept);
                if repeated {
                    kept.signs |= later.signs;
                }
                repeated
            });
        }
        let last_row = maze.signposts.last().map_or(0, |post| post.row);
        let last_col = maze.signposts.iter().map(|post| post.col).max().unwrap_or(0);
        maze.extent.row = maze.extent.row.max(last_row.into());
        maze.extent.col = maze.extent.col.max(last_col.into());
        maze
    }
}

#[inline]
fn check_coordinates(position: Position) -> Result<(), Error> {
    let range = 1..=AbbottMaze::MAX_COORDINATE;
    if range.contains(&position.row) && range.contains(&position.col) {
        Ok(())
    } else {
        Err(Error::Coordinate(position))
    }
}

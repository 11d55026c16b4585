//! The turns that an intersection allows.

use std::ops::{BitOr, BitOrAssign};

use crate::Heading;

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

    #[inline]
    pub(crate) const fn bit(heading: Heading, turn: Turn) -> u16 {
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

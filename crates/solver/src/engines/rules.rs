//! The rules that a query can add to the plain problem, in which every move costs 1.
//!
//! An engine lists those that it implements. So it declines a rule that is added here later, and
//! cannot ignore it.

use std::ops::BitOr;

use crate::Trip;

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules(u8);

impl Rules {
    pub(crate) const NONE: Self = Self(0);
    /// A quarter turn costs something other than 1.
    pub(crate) const TURN_COST: Self = Self(1 << 0);
    /// The wheel has more than one colour.
    pub(crate) const WHEEL: Self = Self(1 << 1);

    /// For each rule, what an engine that lacks it "takes only".
    const WITHOUT: [&str; 2] = ["a turn cost of 1", "a wheel of 1"];

    /// The rules in play.
    #[inline]
    pub(crate) fn of_trip(trip: &Trip) -> Self {
        // Without `..`, so that a new field does not compile until it is considered here.
        let Trip { start: _, goal: _, facing: _, arrive: _, rider } = *trip;
        Self::TURN_COST.only_if(rider.turn_cost() != 1) | Self::WHEEL.only_if(rider.wheel() != 1)
    }

    #[inline]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Whether these include all of `needed`. `Err` completes "this engine takes only ...".
    #[inline]
    pub(crate) fn cover(self, needed: Self) -> Result<(), &'static str> {
        match needed.0 & !self.0 {
            0 => Ok(()),
            missing => Err(Self::WITHOUT[missing.trailing_zeros() as usize]),
        }
    }
}

impl BitOr for Rules {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

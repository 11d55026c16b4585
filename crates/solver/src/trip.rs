//! What is asked of a grid: who rides, from where and to where.

use std::slice;

use crate::geometry::Headings;
use crate::{Error, Heading, Position};

/// The rules of movement. A step costs 1, unless the grid has [`StepCosts`](crate::StepCosts).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rider {
    wheel: u32,
    turn_cost: u32,
}

impl Rider {
    /// The most colours that a wheel can have.
    pub const MAX_WHEEL: u32 = 8;

    /// The rider of UVa 10047: five colours, and a quarter turn costs 1.
    pub const MONOCYCLE: Self = Self { wheel: 5, turn_cost: 1 };

    /// A rider whose steps must number a multiple of `wheel`, and who pays `turn_cost` for a
    /// quarter turn. A wheel of 1 puts no rule on the steps.
    ///
    /// # Errors
    /// [`Error::Wheel`] unless `wheel` is from 1 to [`Self::MAX_WHEEL`].
    pub const fn new(wheel: u32, turn_cost: u32) -> Result<Self, Error> {
        match wheel {
            1..=Self::MAX_WHEEL => Ok(Self { wheel, turn_cost }),
            _ => Err(Error::Wheel(wheel)),
        }
    }

    /// A rider with no rule on the steps, who pays `turn_cost` for a quarter turn.
    pub const fn with_turn_cost(turn_cost: u32) -> Self {
        Self { wheel: 1, turn_cost }
    }

    /// The number of colours on the wheel.
    pub const fn wheel(self) -> u32 {
        self.wheel
    }

    /// The cost of a quarter turn.
    pub const fn turn_cost(self) -> u32 {
        self.turn_cost
    }

    /// A step out and back adds 2 to the colour. This many of them restore it.
    pub(crate) const fn detour_period(self) -> u32 {
        if self.wheel.is_multiple_of(2) { self.wheel / 2 } else { self.wheel }
    }

    /// The fewest of them that end a ride of `steps` on colour 0. An even wheel needs even `steps`.
    #[inline]
    pub(crate) fn detours_needed(self, steps: u32) -> u32 {
        let short = self.wheel - 1 - (steps + self.wheel - 1) % self.wheel;
        (short + short % 2 * self.wheel) / 2
    }

    /// With a turn cost of 1, the most that a best ride costs beyond the distance with no wheel and
    /// free headings: a half turn at each end, and detours of two steps and two half turns each.
    pub(crate) const fn most_slack(self) -> u32 {
        2 * 2 + 6 * (self.detour_period() - 1)
    }
}

/// A wheel of 1, and a quarter turn costs 1.
impl Default for Rider {
    fn default() -> Self {
        Self { wheel: 1, turn_cost: 1 }
    }
}

/// One query on a [`Grid`](crate::Grid).
///
/// ```
/// use turnwise::{Heading, Position, Rider, Trip};
///
/// let trip = Trip::new(Position::new(0, 0), Position::new(4, 7))
///     .facing(None)
///     .arriving(Some(Heading::East))
///     .ridden_by(Rider::new(1, 10)?);
/// assert_eq!(trip.rider.turn_cost(), 10);
/// # Ok::<(), turnwise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trip {
    /// Where the ride begins.
    pub start: Position,
    /// Where it ends.
    pub goal: Position,
    /// The heading at the start, or `None` for whichever is best.
    pub facing: Option<Heading>,
    /// The heading at the end, or `None` for any.
    pub arrive: Option<Heading>,
    /// The rules of movement.
    pub rider: Rider,
}

impl Trip {
    /// A trip for the default [`Rider`], who starts facing north and may arrive facing any way.
    pub fn new(start: Position, goal: Position) -> Self {
        Self { start, goal, facing: Some(Heading::North), arrive: None, rider: Rider::default() }
    }

    /// Sets the heading at the start.
    #[must_use]
    pub fn facing(self, facing: Option<Heading>) -> Self {
        Self { facing, ..self }
    }

    /// Sets the heading at the end.
    #[must_use]
    pub fn arriving(self, arrive: Option<Heading>) -> Self {
        Self { arrive, ..self }
    }

    /// Sets the rules of movement.
    #[must_use]
    pub fn ridden_by(self, rider: Rider) -> Self {
        Self { rider, ..self }
    }

    /// The quarter turns before a first step towards `heading`.
    #[inline]
    pub(crate) fn opening_turns(&self, heading: Heading) -> u32 {
        self.facing.map_or(0, |facing| facing.turns_to(heading))
    }

    /// The quarter turns after a last step towards `heading`.
    #[inline]
    pub(crate) fn closing_turns(&self, heading: Heading) -> u32 {
        self.arrive.map_or(0, |arrive| heading.turns_to(arrive))
    }

    /// The fewest quarter turns after any one of `last_steps`.
    #[inline]
    pub(crate) fn closing_cost(&self, last_steps: Headings) -> u64 {
        last_steps.nearest(self.arrive).map_or(0, |step| self.closing_turns(step).into())
    }
}

/// A ride from any one of some starts to any one of some goals. The cheapest pair wins, and an end
/// on a wall counts for nothing.
///
/// ```
/// use turnwise::{Grid, Heading, MultiTrip, Position, Solver};
///
/// let aisle = Grid::from_fn(1, 7, |_| true)?;
/// let (robot, stations) = ([Position::new(0, 3)], [Position::new(0, 1), Position::new(0, 6)]);
/// let trip = MultiTrip::new(&robot, &stations).facing(Some(Heading::East));
/// let route = Solver::new().best_route(&aisle, &trip)?.unwrap();
/// assert_eq!((route.cost(), route.goal()), (3, stations[1]));
/// # Ok::<(), turnwise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MultiTrip<'a> {
    /// Where the ride may begin.
    pub starts: &'a [Position],
    /// Where it may end.
    pub goals: &'a [Position],
    /// The heading at the start, or `None` for whichever is best.
    pub facing: Option<Heading>,
    /// The heading at the end, or `None` for any.
    pub arrive: Option<Heading>,
    /// The rules of movement.
    pub rider: Rider,
}

impl<'a> MultiTrip<'a> {
    /// A trip with the defaults of [`Trip::new`].
    pub fn new(starts: &'a [Position], goals: &'a [Position]) -> Self {
        Self { starts, goals, facing: Some(Heading::North), arrive: None, rider: Rider::default() }
    }

    /// Sets the heading at the start.
    #[must_use]
    pub fn facing(self, facing: Option<Heading>) -> Self {
        Self { facing, ..self }
    }

    /// Sets the heading at the end.
    #[must_use]
    pub fn arriving(self, arrive: Option<Heading>) -> Self {
        Self { arrive, ..self }
    }

    /// Sets the rules of movement.
    #[must_use]
    pub fn ridden_by(self, rider: Rider) -> Self {
        Self { rider, ..self }
    }

    /// The trip between one pair of ends.
    pub fn between(&self, start: Position, goal: Position) -> Trip {
        Trip { start, goal, facing: self.facing, arrive: self.arrive, rider: self.rider }
    }

    #[inline]
    pub(crate) fn of(trip: &'a Trip) -> Self {
        let Trip { ref start, ref goal, facing, arrive, rider } = *trip;
        Self { starts: slice::from_ref(start), goals: slice::from_ref(goal), facing, arrive, rider }
    }
}

//! A set of squares of one tile, held in four registers.

use std::ops::{BitAnd, BitOr};

use super::plane::Plane;
use crate::simd::{Block, Simd, Vector};
use crate::{Heading, Position};

/// A [`Plane`] that is being worked on. Nothing lies beyond its edges.
#[derive(Clone, Copy)]
pub(super) struct Field<S: Simd> {
    simd: S,
    quarters: [Vector<S>; 4],
}

impl<S: Simd> Field<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, plane: &Plane) -> Self {
        Self { simd, quarters: plane.load(simd) }
    }

    #[inline(always)]
    pub(super) fn store(self) -> Plane {
        let [a, b, c, d] = self.quarters;
        Plane([a.store(), b.store(), c.store(), d.store()])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        let [a, b, c, d] = self.quarters;
        (a | b | c | d).equals(Vector::load(self.simd, &Block::ZERO))
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.store().0.iter().map(Block::count_ones).sum::<usize>() as u32
    }

    /// A field of just `position`.
    #[inline(always)]
    pub(super) fn only(self, position: Position) -> Self {
        let mut plane = Plane::EMPTY;
        plane.set(position);
        Self::load(self.simd, &plane)
    }

    /// Every square, moved one step.
    #[inline(always)]
    pub(super) fn moved(self, heading: Heading) -> Self {
        let ([a, b, c, d], none) = (self.quarters, Vector::load(self.simd, &Block::ZERO));
        let quarters = match heading {
            Heading::North => [c, d, a.north(none), b.north(none)],
            Heading::East => [b.east(none), a, d.east(none), c],
            Heading::South => [c.south(none), d.south(none), a, b],
            Heading::West => [b, a.west(none), d, c.west(none)],
        };
        Self { quarters, ..self }
    }

    /// [`Self::moved`] by each heading.
    #[inline(always)]
    pub(super) fn moved_each_way(self) -> [Self; 4] {
        let [north, east, south, west] = Heading::ALL;
        [self.moved(north), self.moved(east), self.moved(south), self.moved(west)]
    }

    /// Applies a `rule` that decides each square by its neighbours: first where row + column is
    /// even, then where it is odd. So news travels two steps for the work of one.
    #[inline(always)]
    pub(super) fn round(self, rule: impl Fn(Self) -> Self) -> Self {
        let ([_, b, c, _], [a, _, _, d]) = (self.quarters, rule(self).quarters);
        let [_, b, c, _] = rule(Self { quarters: [a, b, c, d], ..self }).quarters;
        Self { quarters: [a, b, c, d], ..self }
    }

    /// Whether this follows `before` by a [`Self::round`] after which no other can change anything.
    #[inline(always)]
    pub(super) fn is_settled(self, before: Self) -> bool {
        let ([_, b, c, _], [_, f, g, _]) = (self.quarters, before.quarters);
        b.equals(f) & c.equals(g)
    }

    /// Repeats [`Self::round`] until nothing changes.
    #[inline(always)]
    pub(super) fn settle(mut self, rule: impl Fn(Self) -> Self + Copy) -> Self {
        loop {
            let before = self;
            self = self.round(rule);
            if self.is_settled(before) {
                return self;
            }
        }
    }

    /// The squares of `open` that are in this set or next to it.
    #[inline(always)]
    pub(super) fn spread(self, open: Self) -> Self {
        let [north, east, south, west] = self.moved_each_way();
        (self | east | west | north | south) & open
    }
}

impl<S: Simd> BitAnd for Field<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.quarters, other.quarters);
        Self { quarters: [a & e, b & f, c & g, d & h], ..self }
    }
}

impl<S: Simd> BitOr for Field<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.quarters, other.quarters);
        Self { quarters: [a | e, b | f, c | g, d | h], ..self }
    }
}

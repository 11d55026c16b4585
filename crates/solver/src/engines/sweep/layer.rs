//! The states of one tile on one colour, and the second that advances them.

use fearless_simd::prelude::*;

use super::Phase;
use super::plane::{Half, Plane, is_empty, moved, rolled};
use crate::geometry::Headings;
use crate::simd::or_and;
use crate::{Heading, Position};

/// Riders who face north or west, then those who face south or east. The [`Phase`] says which.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layer(pub(super) [Plane; 2]);

impl Layer {
    pub(super) const EMPTY: Self = Self([Plane::EMPTY; 2]);

    /// Whether a rider is on `position`, facing any way.
    #[inline(always)]
    pub(super) fn holds(&self, position: Position) -> bool {
        self.0[0].get(position) | self.0[1].get(position)
    }

    #[inline(always)]
    pub(super) fn headings_at(&self, position: Position, phase: Phase) -> Headings {
        let [falling, rising] = phase.headings(position);
        let bit = |plane: &Plane, heading| u8::from(plane.get(position)) << heading as u8;
        Headings(bit(&self.0[0], falling) | bit(&self.0[1], rising))
    }

    /// Riders on `position` alone, for the phase that suits their `headings`.
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, position: Position, headings: Headings) -> Self {
        let [falling, rising] = Phase::holding(position, headings).headings(position);
        let falling = Plane::of(simd, position, headings.contains(falling));
        Self([falling, Plane::of(simd, position, headings.contains(rising))])
    }

    pub(super) fn count_states(layers: &[Self]) -> usize {
        layers.iter().flat_map(|layer| &layer.0).map(Plane::count_ones).sum()
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Riders<S> {
        Riders([self.0[0].halves(simd), self.0[1].halves(simd)])
    }

    /// Whether a rider is on any of `squares`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn meets<S: Simd>(&self, simd: S, squares: &Plane) -> bool {
        let [even, odd] = self.load(simd).squares();
        !is_empty(even & squares.half(simd, 0) | odd & squares.half(simd, 1))
    }

    /// Adds the first arrivals: the riders of `now` who are not on the squares held `before`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_arrivals<S: Simd>(&mut self, simd: S, before: [Half<S>; 2], now: Riders<S>) {
        let ([even, odd], [[a, b], [c, d]]) = (before, self.load(simd).0);
        let [[e, f], [g, h]] = now.0;
        *self = Riders([[a | e & !even, b | f & !odd], [c | g & !even, d | h & !odd]]).store();
    }
}

/// The headings of the first arrivals on `position`, from a layer of them for each phase.
#[inline(always)]
pub(super) fn first_arrivals(trail: [&Layer; 2], position: Position) -> Headings {
    let [even, odd] = Phase::BOTH;
    Headings(trail[0].headings_at(position, even).0 | trail[1].headings_at(position, odd).0)
}

/// A [`Layer`] in registers, by plane and half.
#[derive(Clone, Copy)]
pub(super) struct Riders<S: Simd>(pub(super) [[Half<S>; 2]; 2]);

impl<S: Simd> Riders<S> {
    #[inline(always)]
    pub(super) fn store(self) -> Layer {
        Layer([Plane::from_halves(self.0[0]), Plane::from_halves(self.0[1])])
    }

    /// The squares that have a rider.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn squares(self) -> [Half<S>; 2] {
        let [[a, b], [c, d]] = self.0;
        [a | c, b | d]
    }

    /// The next colour, one second after `phase`. These riders have stepped where it is `open`, and
    /// so have those of their colour in any tiles `around`, which are to the north, east, south and
    /// west. The riders who were on the next colour have turned either way on the squares `held`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn advanced(
        self,
        phase: Phase,
        held: [Half<S>; 2],
        around: Option<[&Layer; 4]>,
        open: &Plane,
    ) -> Self {
        let (simd, mut next) = (held[0].simd, self);
        for (from, to) in [(1, 0), (0, 1)] {
            let headings = match phase.is_horizontal(from) {
                true => [Heading::West, Heading::East],
                false => [Heading::North, Heading::South],
            };
            for (plane, heading) in [(0, headings[0]), (1, headings[1])] {
                let (riders, open) = (self.0[plane][from], open.half(simd, to));
                let (stepped, open) = if let Some(around) = around {
                    let entering = around[heading.reverse() as usize].0[plane].half(simd, from);
                    (moved(riders, from, heading, entering), open)
                } else {
                    let [stepped, inside] = rolled(riders, from, heading);
                    (stepped, open & inside)
                };
                next.0[plane][to] = or_and(held[to], stepped, open);
            }
        }
        next
    }

    /// The states that are not in `older`, with planes and halves laid over one another.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn beyond(self, older: Self) -> Half<S> {
        let ([[a, b], [c, d]], [[e, f], [g, h]]) = (self.0, older.0);
        a & !e | b & !f | c & !g | d & !h
    }
}

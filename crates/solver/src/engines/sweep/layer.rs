//! The states of one tile on one colour, and the second that advances them.

use fearless_simd::prelude::*;

use super::Phase;
use super::plane::{Half, Plane, is_empty, moved};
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

    /// Becomes `own` one second after `phase`. Its riders have turned either way, and those of the
    /// colour `behind` have stepped where it is `open`. So have those of that colour in the tiles
    /// `around`, which are to the north, east, south and west.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn follow<S: Simd>(
        &mut self,
        simd: S,
        phase: Phase,
        own: &Self,
        behind: &Self,
        around: [&Self; 4],
        open: &Plane,
    ) {
        for (from, to) in [(1, 0), (0, 1)] {
            let headings = match phase.is_horizontal(from) {
                true => [Heading::West, Heading::East],
                false => [Heading::North, Heading::South],
            };
            let turned = own.0[0].half(simd, to) | own.0[1].half(simd, to);
            for (plane, heading) in [(0, headings[0]), (1, headings[1])] {
                let entering = around[heading.reverse() as usize].0[plane].half(simd, from);
                let stepped = moved(behind.0[plane].half(simd, from), from, heading, entering);
                self.0[plane].0[to] = or_and(turned, stepped, open.half(simd, to)).to_array();
            }
        }
    }

    /// Adds the first arrivals: the riders of `now` who are on squares that `before` did not hold.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn add_arrivals<S: Simd>(&mut self, simd: S, before: Riders<S>, now: Riders<S>) {
        let ([even, odd], [[a, b], [c, d]]) = (before.squares(), self.load(simd).0);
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

    /// The states that are not in `older`, with planes and halves laid over one another.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn beyond(self, older: Self) -> Half<S> {
        let ([[a, b], [c, d]], [[e, f], [g, h]]) = (self.0, older.0);
        a & !e | b & !f | c & !g | d & !h
    }
}

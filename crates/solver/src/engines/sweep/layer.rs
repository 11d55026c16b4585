//! The states of one tile on one colour, and the second that advances them.

use super::Phase;
use super::plane::Plane;
use crate::geometry::Headings;
use crate::simd::{Block, Simd, Vector};
use crate::{Heading, Position};

/// Riders who face north or west, then those who face south or east. The [`Phase`] says which.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layer([Plane; 2]);

impl Layer {
    pub(super) const EMPTY: Self = Self([Plane::EMPTY; 2]);

    /// Whether a rider is on `position`, facing any way.
    #[inline(always)]
    pub(super) fn holds(&self, position: Position) -> bool {
        self.0[0].get(position) || self.0[1].get(position)
    }

    #[inline]
    pub(super) fn headings_at(&self, position: Position, phase: Phase) -> Headings {
        let held = self.0.iter().zip(phase.headings(position));
        Headings(held.map(|(plane, heading)| u8::from(plane.get(position)) << heading as u8).sum())
    }

    /// Puts riders on `position`, in a layer whose phase suits their `headings`.
    #[inline]
    pub(super) fn place(&mut self, position: Position, headings: Headings) {
        let phase = Phase::holding(position, headings);
        for (plane, heading) in self.0.iter_mut().zip(phase.headings(position)) {
            if headings.contains(heading) {
                plane.set(position);
            }
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, quarter: usize) -> [Vector<S>; 2] {
        [Vector::load(simd, &self.0[0].0[quarter]), Vector::load(simd, &self.0[1].0[quarter])]
    }

    /// The squares that have a rider, by quarter. After a turn, each has one in both planes.
    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S) -> [Vector<S>; 4] {
        let (a, b) = (self.0[0].load(simd), self.0[1].load(simd));
        [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
    }

    pub(super) fn count_states(layers: &[Self]) -> usize {
        layers
            .iter()
            .flat_map(|layer| &layer.0)
            .flat_map(|plane| &plane.0)
            .map(Block::count_ones)
            .sum()
    }
}

/// The headings of the first arrivals on `position`, from a layer of them for each phase.
pub(super) fn first_arrivals(trail: [&Layer; 2], position: Position) -> Headings {
    let [even, odd] = Phase::BOTH.map(|phase| trail[phase.index()].headings_at(position, phase));
    Headings(even.0 | odd.0)
}

/// A tile and its neighbours at one time. Each has a layer for each colour.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood<'a> {
    pub(super) open: &'a Plane,
    pub(super) here: &'a [Layer],
    /// The tiles to the north, east, south and west, unless there are none.
    pub(super) around: Option<[&'a [Layer]; 4]>,
}

impl Neighbourhood<'_> {
    /// Writes the next second, which is in `phase`, over the one before this. Adds the first
    /// arrivals to `trail`, and returns the new states with the quarters laid over one another.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        self,
        simd: S,
        phase: Phase,
        next: &mut [Layer],
        mut trail: Option<&mut [Layer]>,
    ) -> Vector<S> {
        let open = self.open.load(simd);
        let mut front = Vector::load(simd, &Block::ZERO);
        // A colour gets its own riders after a turn, and those of the colour before after a step.
        // Going down the colours, one load of a layer serves both.
        let mut colour = 0;
        let mut turned = self.here[0].turned(simd);
        for before in (0..self.here.len()).rev() {
            let mut turned_before = turned;
            for quarter in 0..4 {
                let from = quarter ^ if phase.is_horizontal(quarter) { 1 } else { 2 };
                let riders = self.here[before].load(simd, from);
                turned_before[from] = riders[0] | riders[1];
                let stepped = self.step(simd, phase, before, from, riders);
                for (plane, stepped) in stepped.into_iter().enumerate() {
                    let now = turned[quarter] | stepped & open[quarter];
                    let stored = &mut next[colour].0[plane].0[quarter];
                    front = front | now.without(Vector::load(simd, stored));
                    *stored = now.store();
                    if let Some(trail) = &mut trail {
                        let first = &mut trail[colour].0[plane].0[quarter];
                        *first = (Vector::load(simd, first) | now.without(turned[quarter])).store();
                    }
                }
            }
            (colour, turned) = (before, turned_before);
        }
        front
    }

    /// Where a step would take the `riders` of the quarter `from`, and those who come in over the
    /// edge, if there were no walls.
    #[inline(always)]
    fn step<S: Simd>(
        self,
        simd: S,
        phase: Phase,
        colour: usize,
        from: usize,
        riders: [Vector<S>; 2],
    ) -> [Vector<S>; 2] {
        let beyond = |side: Heading, plane: usize| match self.around {
            Some(around) => &around[side as usize][colour].0[plane].0[from],
            None => &Block::ZERO,
        };
        let [falling, rising] = riders;
        // The riders are still in the phase before.
        match (phase.next().is_horizontal(from), from / 2, from % 2) {
            (false, 0, _) => [falling.north(Vector::load(simd, beyond(Heading::South, 0))), rising],
            (false, _, _) => [falling, rising.south(Vector::load(simd, beyond(Heading::North, 1)))],
            (true, _, 0) => [falling.west(Vector::load(simd, beyond(Heading::East, 0))), rising],
            (true, _, _) => [falling, rising.east(Vector::load(simd, beyond(Heading::West, 1)))],
        }
    }
}

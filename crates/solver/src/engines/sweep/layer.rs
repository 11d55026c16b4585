//! The states of one tile on one colour, and the second that advances them.

use super::Phase;
use super::plane::Plane;
use crate::Position;
use crate::geometry::Headings;
use crate::simd::{Block, Simd, Vector};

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

/// What a layer is computed from: everything one second earlier.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub(super) open: &'a Plane,
    /// This tile on the same colour, whose riders turn.
    pub(super) turning: &'a Layer,
    /// This tile on the colour before, whose riders step.
    pub(super) stepping: &'a Layer,
    /// The tiles to the north, east, south and west, on the colour before.
    pub(super) around: [&'a Layer; 4],
}

impl Sources<'_> {
    /// Computes `next`, a layer in `phase`, and adds its first arrivals to `trail`. Returns, by
    /// quarter, the squares that are on this colour for the first time.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        self,
        simd: S,
        phase: Phase,
        next: &mut Layer,
        mut trail: Option<&mut Layer>,
    ) -> [S::Vector; 4] {
        let mut news = [simd.load(&Block::ZERO); 4];
        for (quarter, news) in news.iter_mut().enumerate() {
            let [a, b] = &self.turning.0;
            let turned = simd.load(&a.0[quarter]) | simd.load(&b.0[quarter]);
            let open = simd.load(&self.open.0[quarter]);
            let stepped = self.steps_into(simd, phase, quarter);
            for (plane, stepped) in stepped.into_iter().enumerate() {
                next.0[plane].0[quarter] = (turned | stepped & open).store();
                if let Some(trail) = &mut trail {
                    let first = &mut trail.0[plane].0[quarter];
                    *first = (simd.load(first) | (stepped & open).without(turned)).store();
                }
            }
            *news = ((stepped[0] | stepped[1]) & open).without(turned);
        }
        news
    }

    /// The riders who would step into `quarter` if it had no walls, for each plane.
    #[inline(always)]
    fn steps_into<S: Simd>(self, simd: S, phase: Phase, quarter: usize) -> [S::Vector; 2] {
        let (odd_row, odd_col) = (quarter & 2 != 0, quarter & 1 != 0);
        let horizontal = phase.even_horizontal == (odd_row == odd_col);
        let from = quarter ^ if horizontal { 1 } else { 2 };
        let [up, down] = &self.stepping.0;
        let (up, down) = (simd.load(&up.0[from]), simd.load(&down.0[from]));
        let [north, east, south, west] = self.around;
        match (horizontal, odd_row, odd_col) {
            (false, false, _) => [up, down.south(simd.load(&north.0[1].0[from]))],
            (false, true, _) => [up.north(simd.load(&south.0[0].0[from])), down],
            (true, _, false) => [up, down.east(simd.load(&west.0[1].0[from]))],
            (true, _, true) => [up.west(simd.load(&east.0[0].0[from])), down],
        }
    }
}

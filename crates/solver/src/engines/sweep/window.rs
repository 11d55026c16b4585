//! The sweep of 32 x 32 squares that nobody enters from outside. With AVX-512, the twenty vectors
//! of a Monocycle's states stay in registers throughout.

use fearless_simd::prelude::*;

use super::Phase;
use super::layer::Layer;
use super::plane::{Half, Plane, SIDE, crossings, is_empty, lines};
use crate::{Position, Rider, Trip};

/// The seconds between two looks at the goal and the front. A rider's steps off a square are all
/// taken within three seconds of the arrival, so the last three of these show the whole front.
pub(super) const STRIDE: u32 = 4;

/// The side of a window, and how far a stride can take a rider, in blocks of 2 x 2 squares.
pub(super) const WINDOW: u32 = SIDE / 2;
pub(super) const MARGIN: u32 = STRIDE / 2;

/// A sweep that cannot pause needs its front only to learn that nothing is left.
const SECONDS_BETWEEN_IDLE_CHECKS: u32 = 4 * STRIDE;

pub(super) const COLOURS: usize = Rider::MAX_WHEEL as usize;

/// A window's states at one time, by colour.
pub(super) type Layers = [Layer; COLOURS];

/// For routes: the first arrivals, by phase.
pub(super) type Arrivals = [Layers; 2];

/// The states in each second of the last stride.
pub(super) struct Stride {
    earlier: [Layers; STRIDE as usize - 1],
    pub(super) now: Layers,
}

impl Stride {
    pub(super) const EMPTY: Self =
        Self { earlier: [[Layer::EMPTY; COLOURS]; _], now: [Layer::EMPTY; COLOURS] };
}

/// Where and until when a window is swept. The clock is in the first phase at even times.
pub(super) struct Sweep<'a, S: Simd> {
    pub(super) trip: &'a Trip,
    /// That of the trip, as a constant where the caller has one.
    pub(super) wheel: usize,
    /// The squares that may be entered, by colour.
    pub(super) open: &'a [Plane; COLOURS],
    /// The goal within the window.
    pub(super) goal: Option<Position>,
    /// The sweep stops once the front is on one of these squares.
    pub(super) margin: Half<S>,
    /// A multiple of [`STRIDE`], or one less for states that begin in the second phase.
    pub(super) clock: u32,
    pub(super) until: u32,
}

pub(super) enum Stop<S: Simd> {
    /// The ride can end at this time, closing turns included.
    Goal(u32),
    /// Nothing more can be reached.
    Exhausted,
    /// With the squares that were reached on some colour in the last three seconds, both halves
    /// laid over one another.
    Paused { clock: u32, front: Half<S> },
}

/// The time at which a ride that begins in `phase` is started.
pub(super) fn starting_clock(phase: Phase) -> u32 {
    (STRIDE - 1) * phase.index() as u32
}

/// The squares from which a stride can leave a window, if the grid goes on `before` and `after` it,
/// down and across.
#[inline(always)]
pub(super) fn margin<S: Simd>(simd: S, before: [bool; 2], after: [bool; 2]) -> Half<S> {
    let inner = |axis: usize| {
        let (before, after) = (MARGIN * u32::from(before[axis]), MARGIN * u32::from(after[axis]));
        lines(before, WINDOW - before - after)
    };
    let blocks = !crossings(simd, [inner(0), inner(1)]);
    blocks.combine(blocks)
}

/// Where `position` is in the window whose top left square is `corner`.
#[inline(always)]
pub(super) fn within(position: Position, corner: Position) -> Option<Position> {
    let (row, col) = (position.row.wrapping_sub(corner.row), position.col.wrapping_sub(corner.col));
    (row.max(col) < SIDE).then_some(Position::new(row, col))
}

impl<S: Simd> Sweep<'_, S> {
    /// Advances `stride.now`, and shows the states to `watch` each second.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn run(
        mut self,
        simd: S,
        stride: &mut Stride,
        mut arrivals: Option<&mut Arrivals>,
        mut watch: impl FnMut(&[Layer]),
    ) -> Stop<S> {
        let Stride { earlier: [first, second, third], now } = stride;
        let ([even, odd], wheel) = (Phase::BOTH, self.wheel);
        let goal = self.goal.unwrap_or(Position::new(0, 0));
        let goal_square = Plane::of(simd, goal, true);
        if self.clock % 2 == 1 {
            self.advance(simd, odd, (now, first), &mut arrivals, &mut watch);
            if self.goal.is_some() && first[0].meets(simd, &goal_square) {
                return self.finish(goal, &[first[0].load(simd).store()]);
            }
            for (now, first) in now[..wheel].iter_mut().zip(&*first) {
                *now = first.load(simd).store();
            }
        }
        let can_pause = !is_empty(self.margin) || self.until != u32::MAX;
        loop {
            self.advance(simd, even, (now, first), &mut arrivals, &mut watch);
            self.advance(simd, odd, (first, second), &mut arrivals, &mut watch);
            self.advance(simd, even, (second, third), &mut arrivals, &mut watch);
            self.advance(simd, odd, (third, now), &mut arrivals, &mut watch);
            if self.goal.is_some() && now[0].meets(simd, &goal_square) {
                let (first, second) = (first[0].load(simd).store(), second[0].load(simd).store());
                let (third, now) = (third[0].load(simd).store(), now[0].load(simd).store());
                return self.finish(goal, &[first, second, third, now]);
            }

            if !can_pause && !self.clock.is_multiple_of(SECONDS_BETWEEN_IDLE_CHECKS) {
                continue;
            }
            let mut front = Half::splat(simd, 0);
            for (before, now) in first[..wheel].iter().zip(&*now) {
                let ([a, b], [c, d]) = (before.load(simd).squares(), now.load(simd).squares());
                front = front | c & !a | d & !b;
            }
            if is_empty(front) {
                return Stop::Exhausted;
            }
            if !is_empty(front & self.margin) || self.clock >= self.until {
                return Stop::Paused { clock: self.clock, front };
            }
        }
    }

    /// One second, from `phase`.
    #[cfg_attr(optimised, inline(always))]
    fn advance(
        &mut self,
        simd: S,
        phase: Phase,
        (before, after): (&Layers, &mut Layers),
        arrivals: &mut Option<&mut Arrivals>,
        watch: &mut impl FnMut(&[Layer]),
    ) {
        let (before, after) = (&before[..self.wheel], &mut after[..self.wheel]);
        let mut behind = before[self.wheel - 1].load(simd);
        for (colour, (own, after)) in before.iter().zip(&mut *after).enumerate() {
            let own = own.load(simd);
            let now = behind.advanced(phase, own.squares(), None, &self.open[colour]);
            *after = now.store();
            if let Some(arrivals) = arrivals {
                arrivals[phase.next().index()][colour].add_arrivals(simd, own.squares(), now);
            }
            behind = own;
        }
        self.clock += 1;
        watch(after);
    }

    /// The end of the ride, from colour 0 in each of the last seconds.
    #[inline(always)]
    fn finish(&self, goal: Position, seconds: &[Layer]) -> Stop<S> {
        let mut first = 0;
        for layer in seconds {
            first += usize::from(!layer.holds(goal));
        }
        let time = self.clock + 1 - (seconds.len() - first) as u32;
        let headings = seconds[first].headings_at(goal, Phase::BOTH[time as usize % 2]);
        Stop::Goal(time + self.trip.closing_cost(headings) as u32)
    }
}

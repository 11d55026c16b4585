//! The sweep of 32 x 32 squares that nobody enters from outside. With AVX-512, the twenty vectors
//! of a Monocycle's states stay in registers throughout.

use fearless_simd::prelude::*;

use super::Phase;
use super::layer::{Layer, MOST_LAYERS, depth_of};
use super::plane::{Half, Plane, SIDE, crossings, is_empty, is_one_register, lines};
use crate::{Position, Trip};

/// The seconds between two looks at the goal and the front. A rider's steps off a square are all
/// taken within three seconds of the arrival, so the last three of these show the whole front.
pub(super) const STRIDE: u32 = 4;

/// The side of a window, and how far a stride can take a rider, in blocks of 2 x 2 squares.
pub(super) const WINDOW: u32 = SIDE / 2;
pub(super) const MARGIN: u32 = STRIDE / 2;

/// A sweep that cannot pause needs its front only to learn that nothing is left.
const SECONDS_BETWEEN_IDLE_CHECKS: u32 = 4 * STRIDE;

/// A window's states at one time.
pub(super) type Layers = [Layer; MOST_LAYERS];

/// For routes: the first arrivals, by phase.
pub(super) type Arrivals = [Layers; 2];

/// The states in each second of the last stride.
pub(super) struct Stride {
    earlier: [Layers; STRIDE as usize - 1],
    pub(super) now: Layers,
}

impl Stride {
    pub(super) const EMPTY: Self =
        Self { earlier: [[Layer::EMPTY; MOST_LAYERS]; _], now: [Layer::EMPTY; MOST_LAYERS] };
}

/// Where and until when a window is swept. The clock is in the first phase at even times.
pub(super) struct Sweep<'a, S: Simd, const DEPTH: usize> {
    pub(super) trip: &'a Trip,
    /// The squares that may be entered, by layer.
    pub(super) open: &'a [Plane; MOST_LAYERS],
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

/// Kernels are compiled for a constant `DEPTH` where that pays, and for this one otherwise.
pub(super) const ANY_DEPTH: usize = 0;

#[inline(always)]
pub(super) fn depth<const DEPTH: usize>(trip: &Trip) -> usize {
    if DEPTH == ANY_DEPTH { depth_of(trip) } else { DEPTH }
}

/// Left to itself, the compiler may keep the loop, and then the layers cannot be registers.
#[inline(always)]
fn for_each_layer<S: Simd, const DEPTH: usize>(depth: usize, mut visit: impl FnMut(usize)) {
    if const { DEPTH == 5 && is_one_register::<S>() } {
        visit(0);
        visit(1);
        visit(2);
        visit(3);
        visit(4);
    } else {
        for layer in 0..depth {
            visit(layer);
        }
    }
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

impl<S: Simd, const DEPTH: usize> Sweep<'_, S, DEPTH> {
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
        let ([even, odd], depth) = (Phase::BOTH, depth::<DEPTH>(self.trip));
        let goal = self.goal.unwrap_or(Position::new(0, 0));
        let goal_square = Plane::of(simd, goal, true);
        let last = &mut now[depth - 1].load(simd).on_half(1);
        if self.clock % 2 == 1 {
            self.advance(simd, odd, last, (now, first), &mut arrivals, &mut watch);
            if self.goal.is_some() && first[0].meets(simd, &goal_square) {
                return self.finish(goal, &[first[0].copied(simd)]);
            }
            for (now, first) in now[..depth].iter_mut().zip(&*first) {
                *now = first.copied(simd);
            }
        }
        let can_pause = !is_empty(self.margin) || self.until != u32::MAX;
        loop {
            self.advance(simd, even, last, (now, first), &mut arrivals, &mut watch);
            self.advance(simd, odd, last, (first, second), &mut arrivals, &mut watch);
            self.advance(simd, even, last, (second, third), &mut arrivals, &mut watch);
            self.advance(simd, odd, last, (third, now), &mut arrivals, &mut watch);
            if self.goal.is_some() && now[0].meets(simd, &goal_square) {
                let (first, second) = (first[0].copied(simd), second[0].copied(simd));
                let (third, now) = (third[0].copied(simd), now[0].copied(simd));
                return self.finish(goal, &[first, second, third, now]);
            }

            if !can_pause && !self.clock.is_multiple_of(SECONDS_BETWEEN_IDLE_CHECKS) {
                continue;
            }
            let mut front = Half::splat(simd, 0);
            for (before, now) in first[..depth].iter().zip(&*now) {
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

    /// One second, from `phase`. The first layer needs the `last` half at once, so that is kept
    /// in registers.
    #[cfg_attr(optimised, inline(always))]
    fn advance(
        &mut self,
        simd: S,
        phase: Phase,
        last: &mut [Half<S>; 2],
        (before, after): (&Layers, &mut Layers),
        arrivals: &mut Option<&mut Arrivals>,
        watch: &mut impl FnMut(&[Layer]),
    ) {
        let (depth, mut behind) = (depth::<DEPTH>(self.trip), *last);
        let (before, after) = (&before[..depth], &mut after[..depth]);
        for_each_layer::<S, DEPTH>(
            depth,
            #[inline(always)]
            |layer| {
                let own = before[layer].load(simd);
                let now = own.advanced(phase, behind, None, &self.open[layer]);
                after[layer] = now.store();
                if let Some(arrivals) = arrivals {
                    arrivals[phase.next().index()][layer].add_arrivals(simd, own.squares(), now);
                }
                (behind, *last) = (own.on_half(1), now.on_half(1));
            },
        );
        self.clock += 1;
        watch(after);
    }

    /// The end of the ride, from the first layer in each of the last seconds.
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

//! The sweep of a grid that fits in one tile, as every judge's Monocycle maze does.

use super::Phase;
use super::layer::{Layer, Sources, first_arrivals};
use super::plane::{Plane, SIDE};
use crate::engines::{Job, Search, require, require_unit_turns};
use crate::geometry::Headings;
use crate::route::Trail;
use crate::simd::{Block, Kernel, Simd, Vector};
use crate::{Grid, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Board {
    /// The states, by phase and colour.
    layers: [Vec<Layer>; 2],
    /// For routes: the first arrivals, likewise.
    trail: [Vec<Layer>; 2],
}

impl Board {
    pub(crate) fn fits(grid: &Grid) -> bool {
        grid.rows() <= SIDE && grid.cols() <= SIDE
    }
}

impl Search for Board {
    fn accepts(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(Self::fits(grid), "grids up to 32 x 32")?;
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.axis_by_axis(|job, openings| job.isa.run(Sweep { board: self, job, openings }))
    }

    fn retrace(&mut self, _: &Grid, trip: &Trip) -> Route {
        Trail::retrace(trip, |position, colour, leaving| {
            let trail = self.trail.each_ref().map(|layers| &layers[colour as usize]);
            first_arrivals(trail, position).nearest(leaving)
        })
    }
}

struct Sweep<'a, 'job> {
    board: &'a mut Board,
    job: &'a mut Job<'job>,
    openings: Headings,
}

impl Kernel for Sweep<'_, '_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<u64> {
        let Self { board: Board { layers, trail }, job, openings } = self;
        let Job { grid, trip, keep_trail, .. } = *job;
        let open = Plane::of_open_squares(grid, Position::new(0, 0));
        if !connected(simd, &open, trip.start, trip.goal) {
            return None;
        }

        let wheel = trip.rider.wheel() as usize;
        let used = layers.iter_mut().chain(trail.iter_mut().filter(|_| keep_trail));
        for layers in used {
            layers.clear();
            layers.resize(wheel, Layer::EMPTY);
        }
        let mut phase = Phase::holding(trip.start, openings);
        layers[phase.index()][0].place(trip.start, openings);

        let (mut time, mut counted) = (0, 0);
        loop {
            job.tally.level(|| {
                let total = Layer::count_states(&layers[0]) + Layer::count_states(&layers[1]);
                total - std::mem::replace(&mut counted, total)
            });
            let now = &layers[phase.index()][0];
            if now.holds(trip.goal) {
                return Some(time + trip.closing_cost(now.headings_at(trip.goal, phase)));
            }
            (time, phase) = (time + 1, phase.next());
            let [even, odd] = layers;
            // Each call has constant arguments, and so compiles to straight code.
            match (phase.even_horizontal, keep_trail) {
                (false, false) => advance(simd, Phase::BOTH[0], &open, odd, even, None),
                (true, false) => advance(simd, Phase::BOTH[1], &open, even, odd, None),
                (false, true) => {
                    advance(simd, Phase::BOTH[0], &open, odd, even, Some(&mut trail[0]))
                }
                (true, true) => {
                    advance(simd, Phase::BOTH[1], &open, even, odd, Some(&mut trail[1]))
                }
            }
        }
    }
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    phase: Phase,
    open: &Plane,
    before: &[Layer],
    after: &mut [Layer],
    mut trail: Option<&mut [Layer]>,
) {
    let mut stepping = &before[before.len() - 1];
    for (colour, (turning, next)) in before.iter().zip(after).enumerate() {
        let sources = Sources { open, turning, stepping, around: [&Layer::EMPTY; 4] };
        sources.advance(simd, phase, next, trail.as_mut().map(|trail| &mut trail[colour]));
        stepping = turning;
    }
}

/// A flood fill in four registers. Connected squares always have a ride, so a sweep that follows
/// this needs no test for having run dry.
#[inline(always)]
fn connected<S: Simd>(simd: S, open: &Plane, start: Position, goal: Position) -> bool {
    let (mut wet, mut target) = (Plane::EMPTY, Plane::EMPTY);
    wet.set(start);
    target.set(goal);
    let [mut a, mut b, mut c, mut d] = load(simd, &wet);
    let (open, target, none) = (load(simd, open), load(simd, &target), simd.load(&Block::ZERO));
    loop {
        let before = [a, b, c, d];
        // Quarters 0 and 3 border only on 1 and 2, so a round goes two steps.
        a = a | open[0] & (b | b.east(none) | c | c.south(none));
        d = d | open[3] & (c | c.west(none) | b | b.north(none));
        b = b | open[1] & (a | a.west(none) | d | d.south(none));
        c = c | open[2] & (d | d.east(none) | a | a.north(none));
        if !(a & target[0] | b & target[1] | c & target[2] | d & target[3]).equals(none) {
            return true;
        }
        if (b.without(before[1]) | c.without(before[2])).equals(none) {
            return false;
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, plane: &Plane) -> [S::Vector; 4] {
    let [a, b, c, d] = &plane.0;
    [simd.load(a), simd.load(b), simd.load(c), simd.load(d)]
}

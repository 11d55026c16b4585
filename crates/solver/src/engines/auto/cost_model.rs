//! Rough times in nanoseconds, fitted to the benchmarks. Only their ratios matter.

use super::sample::GridSample;
use crate::engines::contract::Job;
use crate::simd::Isa;

/// One expansion of A*.
pub(super) const EXPANSION: f32 = 50.0;

/// One second of `windows` without colours.
pub(super) const COLOURLESS_WINDOW: f32 = 5.0;

/// One second of `tiles` without colours, while the front is thin.
pub(super) const COLOURLESS_SECOND: f32 = 25.0;

/// What `tiles` pays for a square where the front is broad.
pub(super) const TILED_SQUARE: f32 = 4.0;

pub(super) fn junction(sample: &GridSample) -> f32 {
    const SETUP: f32 = 440.0;
    const PER_TILE: f32 = 60.0;
    const PER_JUNCTION: f32 = 80.0;
    // On open ground the heap is deep.
    const PER_BLOCK: f32 = 100.0;
    const PER_CORNER: f32 = 12.0;
    const PER_STAIR: f32 = 2.0;
    let corners = PER_CORNER * (sample.corners - sample.stairs) + PER_STAIR * sample.stairs;
    // The second pass visits the junctions near the ride again, which in a strip are most of them.
    let visits = sample.junctions * (1.0 + 2.0 / sample.breadth);
    SETUP + PER_TILE * sample.tiles + PER_JUNCTION * visits + PER_BLOCK * sample.blocks + corners
}

/// `filling` pays for the walls too, which shows when there is little else.
pub(super) fn filling(sample: &GridSample) -> f32 {
    const PER_OPEN_SQUARE: f32 = 3.0;
    const PER_SQUARE: f32 = 1.0;
    (PER_OPEN_SQUARE * sample.open).max(PER_SQUARE * sample.squares)
}

/// `board` pays for each second of the ride, and as much again to keep a trail.
pub(super) fn board(sample: &GridSample, job: &Job<'_>) -> f32 {
    let seconds =
        if sample.has_many_loops() { direct_ride(sample, job) } else { winding_ride(sample) };
    seconds * Second::of(job).on_board * if job.keep_trail { 2.0 } else { 1.0 }
}

/// Following its fronts, `windows` pays for each second that it takes to ride every passage.
pub(super) fn windows(sample: &GridSample, job: &Job<'_>) -> f32 {
    winding_ride(sample) * Second::of(job).in_windows
}

/// `tiles` pays for each second of the ride and for each square. It pays far more for squares in a
/// maze with few loops, where few of a tile's squares are on the front together.
pub(super) fn tiles(sample: &GridSample, job: &Job<'_>) -> f32 {
    const PER_SECOND: f32 = 55.0;
    const PER_WINDING_SECOND: f32 = 40.0;
    let winding = if sample.has_many_loops() { 0.0 } else { winding_ride(sample) };
    let time = PER_SECOND * direct_ride(sample, job) + PER_WINDING_SECOND * winding;
    (time + TILED_SQUARE * sample.open) * share_of_layers(job)
}

/// The seconds of a ride that goes much as the crow flies.
fn direct_ride(sample: &GridSample, job: &Job<'_>) -> f32 {
    const STRETCH_BY_CORNERS: f32 = 4.0;
    let distance = job.trip.start.manhattan(job.trip.goal) as f32;
    distance * (1.0 + STRETCH_BY_CORNERS * sample.corner_share())
}

/// The seconds of a ride along every passage.
fn winding_ride(sample: &GridSample) -> f32 {
    (sample.open + sample.corners) / sample.width().max(1.0)
}

/// One second of a ride on 32 x 32 squares.
struct Second {
    on_board: f32,
    /// With its share of moving the windows.
    in_windows: f32,
}

impl Second {
    fn of(job: &Job<'_>) -> Self {
        let in_registers = job.trip.rider.detour_period() == 5 && !job.keep_trail;
        let (on_board, in_windows) = match job.isa.isa() {
            Isa::Avx512 if in_registers => (5.0, 20.0),
            Isa::Avx512 => (8.0, 20.0),
            Isa::Avx2 => (16.0, 24.0),
            Isa::Portable | Isa::Neon => (32.0, 56.0),
        };
        let share = share_of_layers(job);
        Self { on_board: on_board * share, in_windows: in_windows * share }
    }
}

/// A sweep's time, as a share of the Monocycle's.
fn share_of_layers(job: &Job<'_>) -> f32 {
    (job.trip.rider.detour_period() + 1) as f32 / 6.0
}

//! Rough times in nanoseconds, fitted to the benchmarks. Only their ratios matter.

use super::sample::GridSample;
use crate::engines::contract::Job;
use crate::simd::Isa;

/// One expansion of A*.
pub(super) const EXPANSION: f32 = 50.0;

/// One window of `windows` without colours, from its loading to its pause.
pub(super) const COLOURLESS_WINDOW: f32 = 250.0;

/// One second of `tiles` without colours, while the front is thin.
pub(super) const COLOURLESS_SECOND: f32 = 25.0;

/// What `tiles` pays for a square where the front is broad.
pub(super) const TILED_SQUARE: f32 = 4.0;

pub(super) fn junction(sample: &GridSample) -> f32 {
    const SETUP: f32 = 440.0;
    const PER_TILE: f32 = 60.0;
    const PER_JUNCTION: f32 = 80.0;
    const PER_CORNER: f32 = 12.0;
    const PER_STAIR: f32 = 2.0;
    let corners = PER_CORNER * (sample.corners - sample.stairs) + PER_STAIR * sample.stairs;
    SETUP + PER_TILE * sample.tiles + PER_JUNCTION * sample.junctions + corners
}

pub(super) fn filling(sample: &GridSample) -> f32 {
    const PER_SQUARE: f32 = 3.0;
    PER_SQUARE * sample.open
}

/// `board` pays for each second of the ride.
pub(super) fn board(sample: &GridSample, job: &Job<'_>) -> f32 {
    let seconds =
        if sample.has_many_loops() { direct_ride(sample, job) } else { winding_ride(sample) };
    seconds * second_of_a_window(job)
}

/// Following its fronts, `windows` pays for each second that it takes to ride every passage.
pub(super) fn windows(sample: &GridSample, job: &Job<'_>) -> f32 {
    /// The share of the time that goes to moving windows.
    const OVERHEAD: f32 = 2.5;
    OVERHEAD * winding_ride(sample) * second_of_a_window(job)
}

/// `tiles` pays for each second of the ride and for each square. It pays far more for squares in a
/// maze with few loops, where few of a tile's squares are on the front together.
pub(super) fn tiles(sample: &GridSample, job: &Job<'_>) -> f32 {
    const PER_SECOND: f32 = 55.0;
    const PER_WINDING_SECOND: f32 = 40.0;
    let winding = if sample.has_many_loops() { 0.0 } else { winding_ride(sample) };
    let time = PER_SECOND * direct_ride(sample, job) + PER_WINDING_SECOND * winding;
    (time + TILED_SQUARE * sample.open) * share_of_colours(job)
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

fn second_of_a_window(job: &Job<'_>) -> f32 {
    let for_five_colours = match job.isa.isa() {
        Isa::Avx512 => 8.0,
        Isa::Avx2 => 16.0,
        Isa::Portable | Isa::Neon => 32.0,
    };
    for_five_colours * share_of_colours(job)
}

/// A sweep's time, as a share of the Monocycle's.
fn share_of_colours(job: &Job<'_>) -> f32 {
    (job.trip.rider.wheel() + 1) as f32 / 6.0
}

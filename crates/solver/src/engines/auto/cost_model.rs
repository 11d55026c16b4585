//! Rough times in nanoseconds, fitted to the benchmarks. Only their ratios matter.

use super::sample::GridSample;
use crate::Trip;

/// One expansion of A*.
pub(super) const EXPANSION: f32 = 50.0;

pub(super) fn junction(sample: &GridSample) -> f32 {
    const SETUP: f32 = 400.0;
    const PER_JUNCTION: f32 = 100.0;
    const PER_CORNER: f32 = 12.0;
    SETUP + PER_JUNCTION * sample.junctions + PER_CORNER * sample.corners
}

/// A board's sweep of a maze without loops. The more it twists, the longer its rides.
pub(super) fn board_on_tree(sample: &GridSample) -> f32 {
    const LEAST: f32 = 2500.0;
    const PER_CORNER: f32 = 18.0;
    sample.winding() * (LEAST + PER_CORNER * sample.corners)
}

/// The sweeping that one round of the board's flood fill stands for: two steps and their corners.
pub(super) fn board_round(sample: &GridSample) -> f32 {
    const STRAIGHT: f32 = 50.0;
    const CORNERS: f32 = 37.5;
    STRAIGHT + CORNERS * sample.corner_share()
}

/// A sweep pays for each second of the ride and for each square, and pays far more for squares in
/// a maze without loops, where few of a tile's squares are on the front together.
pub(super) fn tiles(sample: &GridSample, trip: &Trip) -> f32 {
    const PER_SECOND: f32 = 55.0;
    const PER_SQUARE: f32 = 4.0;
    const PER_WINDING_SQUARE: f32 = 45.0;
    /// How much corners lengthen a ride.
    const STRETCH_BY_CORNERS: f32 = 6.0;
    const SAVING_WITHOUT_COLOURS: f32 = 3.0;

    let (distance, winding) = (trip.start.manhattan(trip.goal) as f32, sample.winding());
    let seconds = distance * (1.0 + winding + STRETCH_BY_CORNERS * sample.corner_share());
    let time = PER_SECOND * seconds + sample.open * (PER_SQUARE + PER_WINDING_SQUARE * winding);
    if trip.rider.wheel() == 1 { time / SAVING_WITHOUT_COLOURS } else { time }
}

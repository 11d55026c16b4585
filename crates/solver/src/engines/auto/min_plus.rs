//! Where min-plus tiles are the choice.

use super::memory::attempt;
use super::sample::GridSample;
use crate::engines::contract::{GaveUp, Job};
use crate::engines::minplus::MinPlus;
use crate::engines::{Engine, Engines};

/// In passages narrower than this, a ride enters a tile many times and turns often in it. The
/// engines that need every move to cost 1 are then faster.
const LEAST_WIDTH: f32 = 1.75;
const LEAST_WIDTH_FOR_TABLES: f32 = 1.2;
const THIN_STRIP: u32 = 32;

pub(super) fn beats_unit_cost_table(sample: &GridSample) -> bool {
    sample.width() >= LEAST_WIDTH_FOR_TABLES || has_aisles(sample)
}

/// Narrow but straight passages that cross, as in a warehouse. One sweep takes each whole.
fn has_aisles(sample: &GridSample) -> bool {
    const MOST_CORNERS: f32 = 0.03;
    sample.has_many_loops() && sample.corner_share() < MOST_CORNERS
}

/// For a trip on which every move costs 1. It keeps to 16 bits, and so to the limit on memory.
pub(super) fn on_broad_ground(
    engines: &mut Engines,
    job: &mut Job<'_>,
    sample: &GridSample,
) -> Result<(Option<u64>, Engine), GaveUp> {
    let broad = (sample.width() >= LEAST_WIDTH || has_aisles(sample))
        && job.grid.rows().min(job.grid.cols()) > THIN_STRIP;
    if !broad || !engines.takes(Engine::MinPlus, job) {
        return Err(GaveUp);
    }
    attempt(Engine::MinPlus, MinPlus::narrow_bytes(job.grid), engines, job, |engines, job| {
        job.as_multi(|job| engines.minplus.search_narrow(job))
    })
}

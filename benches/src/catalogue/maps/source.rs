//! Where maps and their queries come from: the generators, and a folder of the user's own.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use turnwise::{Grid, Position, Trip};
use turnwise_generators::Size;

use crate::Suite;

/// The environment variable that names a folder of MovingAI maps to add to the benchmarks.
pub const MAPS_VARIABLE: &str = "TURNWISE_MAPS";

/// A grid with at least one query, between open squares.
pub(super) struct Map {
    pub(super) name: String,
    pub(super) grid: Grid,
    pub(super) trips: Vec<Trip>,
}

impl Map {
    pub(super) fn size(&self) -> Size {
        Size::new(self.grid.rows(), self.grid.cols())
    }
}

/// The smallest warehouse comes first.
pub(super) fn maps(suite: Suite) -> anyhow::Result<Vec<Map>> {
    let (sizes, queries): (&[_], _) = match suite {
        Suite::Full => (&[Size::new(64, 160), Size::new(512, 512)], 40),
        Suite::Smoke | Suite::Gate => (&[Size::new(40, 70)], 6),
    };
    let mut maps = Vec::new();
    for &size in sizes {
        let grid = turnwise_generators::monocycle("warehouse")?.generate(size, 1)?.grid().clone();
        let trips = random_trips(&grid, queries);
        maps.push(Map { name: format!("warehouse-{size}"), grid, trips });
    }
    Ok(maps)
}

/// Trips between random open squares, or none if there is no such square.
fn random_trips(grid: &Grid, count: usize) -> Vec<Trip> {
    let squares =
        (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Position::new(row, col)));
    let open: Vec<_> = squares.filter(|&at| grid.is_open(at)).collect();
    let mut rng = Pcg32::seed_from_u64(1);
    let mut end = || open.get(rng.random_range(0..open.len().max(1))).copied();
    (0..count).map_while(|_| Some(Trip::new(end()?, end()?))).collect()
}

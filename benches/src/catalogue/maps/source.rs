//! Where maps and their queries come from: the generators, and a folder of the user's own.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use turnwise::{Grid, Position, StepCosts, Trip};
use turnwise_formats::movingai::{self, Scenario};
use turnwise_formats::{ReadError, printable};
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

    /// The same map, with a random cost from 1 to 5 for leaving each square each way.
    pub(super) fn with_step_costs(&self) -> Self {
        let mut rng = Pcg32::seed_from_u64(1);
        let costs = (0..4 * self.size().squares()).map(|_| rng.random_range(1..=5)).collect();
        let grid = self.grid.clone().with_step_costs(StepCosts::Leaving(costs));
        Self { name: self.name.clone(), grid: grid.expect("they fit"), trips: self.trips.clone() }
    }

    /// A grid with the map's kind of step costs, on which to ask engines what they take.
    pub(super) fn one_square(&self) -> Grid {
        let step = if *self.grid.step_costs() == StepCosts::Uniform(1) { 1 } else { 2 };
        let square = Grid::from_slice(1, 1, &[true]).expect("one square is a grid");
        square.with_step_costs(StepCosts::Uniform(step)).expect("one cost fits any grid")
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
    if let Some(folder) = env::var_os(MAPS_VARIABLE).filter(|_| suite != Suite::Gate) {
        // cargo runs a benchmark in its package's folder, which is not where the user stands.
        let folder = Path::new(&env::var_os("PWD").unwrap_or_default()).join(folder);
        maps.extend(read_folder(&folder, queries)?);
    }
    Ok(maps)
}

fn read_folder(folder: &Path, queries: usize) -> anyhow::Result<Vec<Map>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("map")));
    paths.sort();
    ensure!(!paths.is_empty(), "{} holds no .map file", folder.display());
    paths.iter().map(|path| read_map(path, queries)).collect()
}

/// A map, with queries spread evenly over its scenario, or random ones if it has none.
fn read_map(path: &Path, queries: usize) -> anyhow::Result<Map> {
    let open =
        |path: &Path| File::open(path).with_context(|| format!("cannot read {}", path.display()));
    let fault = |path: &Path, error: ReadError| anyhow!(error.in_file(&path.to_string_lossy()));
    let grid = movingai::read_map(open(path)?).map_err(|error| fault(path, error))?.grid;

    let mut trips = Vec::new();
    let scenarios = ["map.scen", "scen"].map(|ending| path.with_extension(ending));
    if let Some(path) = scenarios.iter().find(|path| path.exists()) {
        for query in Scenario::new(open(path)?, &grid) {
            let query = query.map_err(|error| fault(path, error))?;
            if grid.is_open(query.start) && grid.is_open(query.goal) {
                trips.push(Trip::new(query.start, query.goal));
            }
        }
    }
    let trips = match trips.len() {
        0 => random_trips(&grid, queries),
        all if all <= queries => trips,
        all => (0..queries).map(|nth| trips[(2 * nth + 1) * all / (2 * queries)]).collect(),
    };
    ensure!(!trips.is_empty(), "{} has no open square", path.display());
    let name =
        printable(&path.file_stem().unwrap_or_default().to_string_lossy()).replace('\t', " ");
    Ok(Map { name, grid, trips })
}

/// Trips between random open squares, or none if there is no such square.
pub(super) fn random_trips(grid: &Grid, count: usize) -> Vec<Trip> {
    let squares =
        (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Position::new(row, col)));
    let open: Vec<_> = squares.filter(|&at| grid.is_open(at)).collect();
    let mut rng = Pcg32::seed_from_u64(1);
    let mut end = || open.get(rng.random_range(0..open.len().max(1))).copied();
    (0..count).map_while(|_| Some(Trip::new(end()?, end()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "type octile\nheight 1\nwidth 4\nmap\n...@\n";

    fn read(files: &[(&str, &str)]) -> anyhow::Result<Vec<Map>> {
        let folder = tempfile::tempdir()?;
        files.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        read_folder(folder.path(), 5)
    }

    #[test]
    fn a_map_takes_the_possible_queries_of_its_scenario_or_else_random_ones() {
        let scenario = "version 1\n0 a.map 4 1 0 0 2 0 2\n0 a.map 4 1 0 0 3 0 3\n";
        let maps = read(&[("b.map", MAP), ("a.map", MAP), ("a.map.scen", scenario)]).unwrap();
        assert_eq!(maps[0].trips, [Trip::new(Position::new(0, 0), Position::new(0, 2))]);
        assert_eq!((maps[1].name.as_str(), maps[1].trips.len()), ("b", 5));
    }

    #[test]
    fn a_folder_without_usable_maps_is_refused() {
        let refusal = |files| read(files).err().unwrap().to_string();
        let (faulty, solid) = (MAP.replace('@', "?"), MAP.replace('.', "@"));
        let (faulty, solid) = ([("a.map", faulty.as_str())], [("a.map", solid.as_str())]);
        assert!(refusal(&[]).contains("holds no .map file"));
        assert!(refusal(&faulty).contains("a.map:5:4"));
        assert!(refusal(&solid).contains("has no open square"));
    }
}

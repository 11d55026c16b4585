//! The list of engines, through which every query goes.

mod arrows;
mod auto;
mod bounding_box;
mod contract;
mod filling;
mod junction;
mod minplus;
mod queue;
mod radix_heap;
mod rules;
mod shapes;
mod sweep;
mod weighted;

use std::fmt;
use std::str::FromStr;

pub(crate) use self::contract::{AbbottJob, Job, MultiJob, TableJob};
use self::contract::{AbbottSearch, MultiSearch, Search, TableSearch, TripSearch};
pub(crate) use self::minplus::{Labels, Lookup, Plan, Unbuilt};
use self::rules::Rules;
use crate::grid_cache::GridId;
use crate::table_query::Output;
use crate::{Error, Grid, Route, Trip};

/// Declares [`Engine`] and [`Engines`] from one list.
macro_rules! engines {
    ($($variant:ident($name:ident: $search:ty) $summary:literal,)*) => {
        /// A way to search. All engines are exact; they differ in speed and in what they take.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Engine {
            /// Picks an engine for each search, and takes everything.
            #[default]
            Auto,
            $(#[doc = $summary] $variant,)*
        }

        impl Engine {
            /// Every engine, with [`Self::Auto`] first.
            pub const ALL: &'static [Self] = &[Self::Auto, $(Self::$variant),*];

            /// The name that [`FromStr`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    Self::Auto => "auto",
                    $(Self::$variant => stringify!($name),)*
                }
            }

            /// One line about the engine, for help text.
            pub const fn summary(self) -> &'static str {
                match self {
                    Self::Auto => "Picks an engine for each search",
                    $(Self::$variant => $summary,)*
                }
            }
        }

        /// The buffers of every engine. Those of an unused one stay empty.
        #[derive(Default)]
        pub(crate) struct Engines {
            $($name: $search,)*
            /// The last large grid, and the engine that `auto` gave it to.
            last_large: Option<(GridId, Engine)>,
        }

        impl Engines {
            #[inline(always)]
            fn get(&mut self, engine: Engine) -> &mut dyn Search {
                match engine {
                    Engine::Auto => unreachable!("`auto` hands every search to another engine"),
                    $(Engine::$variant => &mut self.$name,)*
                }
            }

            /// Frees the buffers of `engine`.
            fn release(&mut self, engine: Engine) {
                $(if engine == Engine::$variant {
                    self.$name = Default::default();
                })*
            }
        }
    };
}

// A line here puts an engine in `--engine`, the differential tests, the fuzz targets, the
// benchmarks and the gate, for every kind of query that it implements. Add new ones at the end.
engines! {
    Queue(queue: queue::Queue) "Breadth-first search on a packed bitset and a ring buffer",
    Board(board: sweep::Board) "Bit-parallel sweep of a grid up to 32 x 32",
    Tiles(tiles: sweep::Tiles) "Bit-parallel sweep of any grid, in tiles",
    Junction(junction: junction::Junction) "Search over junctions, for narrow corridors",
    Weighted(weighted: weighted::Weighted) "A* search, for any rules",
    Arrows(arrows: arrows::Arrows) "Bit-parallel search of an Abbott maze, back from its goal",
    Windows(windows: sweep::Windows) "Bit-parallel sweeps that follow each front, for wide corridors",
    Filling(filling: filling::Filling) "Dead-end filling, for mazes without loops",
    MinPlus(minplus: minplus::MinPlus) "Min-plus sweeps of tiles, for any turn cost and step costs",
}

/// What an engine that only takes Abbott mazes says of a trip or a table.
const NO_GRIDS: &str = "Abbott mazes, not grids";

/// Each method that takes an `engine` hands [`Engine::Auto`] to `auto`, which takes everything.
impl Engines {
    /// Fails unless `engine` takes `trip`.
    #[inline]
    pub(crate) fn check(&mut self, engine: Engine, grid: &Grid, trip: &Trip) -> Result<(), Error> {
        if engine != Engine::Auto {
            self.for_trip(engine, grid, trip).map_err(declined(engine))?;
        }
        Ok(())
    }

    /// The least cost of a trip that `engine` takes, and the engine that found it.
    #[inline]
    pub(crate) fn search(&mut self, engine: Engine, job: &mut Job<'_>) -> (Option<u64>, Engine) {
        match engine {
            Engine::Auto => auto::trip(self, job),
            engine => self.search_with(engine, job),
        }
    }

    /// The route of the last search, which `engine` answered.
    pub(crate) fn retrace(&mut self, engine: Engine, grid: &Grid, trip: &Trip) -> Route {
        self.get(engine).trips().expect("it has searched").retrace(grid, trip)
    }

    /// A cheapest route among several ends. The job must keep its trail.
    pub(crate) fn best_route(
        &mut self,
        engine: Engine,
        job: &mut MultiJob<'_>,
    ) -> Result<Option<Route>, Error> {
        let engine = if engine == Engine::Auto { auto::multi_engine(self, job) } else { engine };
        let search = self.for_multi_trip(engine, job).map_err(declined(engine))?;
        job.tally.begin(engine);
        if job.trip.starts.is_empty() || job.trip.goals.is_empty() {
            return Ok(None);
        }
        Ok(search.search(job).map(|_| search.retrace(job.grid, job.trip)))
    }

    pub(crate) fn table(
        &mut self,
        engine: Engine,
        job: &mut TableJob<'_>,
        output: Output<'_>,
    ) -> Result<(), Error> {
        let engine = if engine == Engine::Auto { auto::table_engine(self, job) } else { engine };
        let search = self.for_table(engine, job).map_err(declined(engine))?;
        job.tally.begin(engine);
        search.table(job, output)
    }

    /// Says whether there is a route, and if so leaves it in the job.
    #[inline]
    pub(crate) fn abbott(
        &mut self,
        engine: Engine,
        job: &mut AbbottJob<'_>,
    ) -> Result<bool, Error> {
        let engine = if engine == Engine::Auto { auto::ABBOTT_ENGINE } else { engine };
        let search = self.for_abbott(engine).map_err(declined(engine))?;
        job.tally.begin(engine);
        Ok(search.search(job))
    }

    #[inline]
    fn search_with(&mut self, engine: Engine, job: &mut Job<'_>) -> (Option<u64>, Engine) {
        job.tally.begin(engine);
        (self.get(engine).trips().expect("it takes the trip").search(job), engine)
    }

    #[inline(always)]
    fn takes(&mut self, engine: Engine, job: &Job<'_>) -> bool {
        self.for_trip(engine, job.grid, job.trip).is_ok()
    }

    #[inline(always)]
    fn for_trip(
        &mut self,
        engine: Engine,
        grid: &Grid,
        trip: &Trip,
    ) -> Result<&mut dyn TripSearch, &'static str> {
        let search = self.get(engine).trips().ok_or(NO_GRIDS)?;
        search.takes(grid, trip)?;
        Ok(search)
    }

    fn for_multi_trip(
        &mut self,
        engine: Engine,
        job: &MultiJob<'_>,
    ) -> Result<&mut dyn MultiSearch, &'static str> {
        let engine = self.get(engine);
        let instead = engine.trips().map_or(NO_GRIDS, |_| "one start and one goal");
        let search = engine.multi_trips().ok_or(instead)?;
        search.supports().cover(Rules::of_multi_trip(job.grid, job.trip))?;
        Ok(search)
    }

    fn for_table(
        &mut self,
        engine: Engine,
        job: &TableJob<'_>,
    ) -> Result<&mut dyn TableSearch, &'static str> {
        let engine = self.get(engine);
        let instead = engine.trips().map_or(NO_GRIDS, |_| "trips, not distance tables");
        let search = engine.tables().ok_or(instead)?;
        search.supports().cover(Rules::of_table(job.grid, &job.query))?;
        Ok(search)
    }

    #[inline]
    fn for_abbott(&mut self, engine: Engine) -> Result<&mut dyn AbbottSearch, &'static str> {
        self.get(engine).abbott().ok_or("grids, not Abbott mazes")
    }
}

fn declined(engine: Engine) -> impl Fn(&'static str) -> Error {
    move |takes_only| Error::Declined { engine, takes_only }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|engine| engine.name() == name);
        found.copied().ok_or_else(|| Error::UnknownEngine(name.to_owned()))
    }
}

//! The list of engines, and what each of them must do.

mod auto;
mod junction;
mod queue;
mod radix_heap;
mod shapes;
mod sweep;
mod weighted;

use std::fmt;
use std::str::FromStr;

use crate::geometry::Headings;
use crate::grid::GridId;
use crate::simd::Isa;
use crate::stats::Tally;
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
            $(pub(crate) $name: $search,)*
            /// The last large grid, and the engine that `auto` gave it to.
            last_large: Option<(GridId, Engine)>,
        }

        impl Engines {
            pub(crate) fn get(&mut self, engine: Engine) -> &mut dyn Search {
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
// benchmarks and the gate.
engines! {
    Queue(queue: queue::Queue) "Breadth-first search on a packed bitset and a ring buffer",
    Board(board: sweep::Board) "Bit-parallel sweep of a grid up to 32 x 32",
    Tiles(tiles: sweep::Tiles) "Bit-parallel sweep of any grid, in tiles",
    Junction(junction: junction::Junction) "Search over junctions, for narrow corridors",
    Weighted(weighted: weighted::Weighted) "A* search, for any turn cost",
}

/// What an engine does.
pub(crate) trait Search {
    /// `Err` completes the sentence "this engine takes only ...".
    fn accepts(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str>;

    /// The least cost of an accepted job.
    fn search(&mut self, job: &mut Job<'_>) -> Option<u64>;

    /// A route of the cost just found, by a search that kept its trail.
    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route;
}

/// A trip between two different open squares. If they are connected, the wheel allows a ride.
pub(crate) struct Job<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) trip: &'a Trip,
    /// Whether [`Search::retrace`] will follow.
    pub(crate) keep_trail: bool,
    pub(crate) isa: Isa,
    pub(crate) tally: &'a mut Tally,
}

/// A search used up its budget.
struct GaveUp;

impl Job<'_> {
    /// Serves engines that rely on parity, and so must start on one axis: calls `search` with the
    /// starting headings, once for each axis if the rider may face any way.
    fn axis_by_axis(
        &mut self,
        mut search: impl FnMut(&mut Self, Headings) -> Option<u64>,
    ) -> Option<u64> {
        if self.trip.facing.is_some() {
            return search(self, Headings::matching(self.trip.facing));
        }
        let vertical = search(self, Headings::VERTICAL)?;
        let horizontal = search(self, Headings::HORIZONTAL)?;
        if self.keep_trail && vertical < horizontal {
            return search(self, Headings::VERTICAL);
        }
        Some(vertical.min(horizontal))
    }
}

fn require(condition: bool, takes_only: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(takes_only) }
}

fn require_unit_turns(trip: &Trip) -> Result<(), &'static str> {
    require(trip.rider.turn_cost() == 1, "a turn cost of 1")
}

impl Engines {
    #[inline]
    pub(crate) fn check(&mut self, engine: Engine, grid: &Grid, trip: &Trip) -> Result<(), Error> {
        if engine == Engine::Auto {
            return Ok(());
        }
        let verdict = self.get(engine).accepts(grid, trip);
        verdict.map_err(|takes_only| Error::Declined { engine, takes_only })
    }

    /// The least cost, and the engine that found it.
    pub(crate) fn search(&mut self, engine: Engine, job: &mut Job<'_>) -> (Option<u64>, Engine) {
        if engine == Engine::Auto {
            return auto::search(self, job);
        }
        job.tally.begin(engine);
        (self.get(engine).search(job), engine)
    }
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

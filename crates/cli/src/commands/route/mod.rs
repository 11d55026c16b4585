//! `turnwise route`: cheapest routes on a MovingAI map.

mod answer;
mod queries;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{iter, thread};

use clap::ArgGroup;
use turnwise::{Engine, Grid, Rider, Route, Solver, Trip};
use turnwise_formats::movingai::Map;
use turnwise_render::Picture;

use self::answer::{Answer, Format};
use self::queries::{Query, Step};
use crate::batch::{self, Batch, Sink, Until};
use crate::failure::Failure;
use crate::input::Input;
use crate::map::{self, Facing, Place};
use crate::progress::Progress;
use crate::{args, output, picture};

const EXAMPLES: &str = "\
Each query gets one line: its cost, or `unreachable`.

Examples:
  turnwise route depot.map --from 1,1 --to 12,7 --route
  turnwise route depot.map --from 1,1 --to 12,7 --turn-cost 10 --arrive W -o route.png
  turnwise route depot.map --scen depot.map.scen --facing any --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("queries").required(true).args(["from", "scen"]))]
#[command(
    override_usage = "turnwise route [OPTIONS] <MAP> (--from <X,Y> --to <X,Y> | --scen <FILE>)"
)]
pub(crate) struct Args {
    /// A MovingAI .map file, or - for standard input
    map: PathBuf,

    /// The start: its column and row, from 0,0 at the top left
    #[arg(long, value_name = "X,Y", requires = "to", allow_hyphen_values = true)]
    from: Option<Place>,

    /// The goal
    #[arg(long, value_name = "X,Y", conflicts_with = "scen", allow_hyphen_values = true)]
    to: Option<Place>,

    /// A MovingAI .scen file of queries, or - for standard input
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,

    /// The steps must number a multiple of this; 5 is the Monocycle
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = args::whole(1..=Rider::MAX_WHEEL))]
    wheel: u32,

    /// The cost of a quarter turn; a step costs 1
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = args::cost(0..=u32::MAX))]
    turn_cost: u32,

    /// The heading at the start
    #[arg(long, value_name = "HEADING", default_value = "N", ignore_case = true)]
    #[arg(value_parser = map::facing())]
    facing: Facing,

    /// The heading at the goal
    #[arg(long, value_name = "HEADING", default_value = "any", ignore_case = true)]
    #[arg(value_parser = map::facing())]
    arrive: Facing,

    /// Also print the first heading and the moves: F a step, L and R quarter turns
    #[arg(long)]
    route: bool,

    /// How to print the answers
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also draw the routes, as PICTURE.svg or PICTURE.png
    #[arg(short, long, value_name = "PICTURE")]
    #[arg(value_parser = picture::path_ending_in(&["svg", "png"]))]
    output: Option<PathBuf>,

    /// The search to use
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = args::engine())]
    engine: Engine,

    #[command(flatten)]
    processor: args::Processor,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::count::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if args.scen.as_ref().is_some_and(|scen| scen == Path::new("-") && scen == &args.map) {
        return Err(Failure::new("the map and the scenario cannot both be on standard input"));
    }
    let map = map::read(&args.map)?;
    let rider = Rider::new(args.wheel, args.turn_cost)?;
    let job = Job { args, map: &map, rider, to_draw: Mutex::default() };

    if let (Some(from), Some(to)) = (args.from, args.to) {
        let (start, goal) = (from.on(&map, "--from")?, to.on(&map, "--to")?);
        if map.is_water(start) != map.is_water(goal) {
            let (flag, end) = if map.is_water(start) { ("--from", from) } else { ("--to", to) };
            output::note(format!("warning: {flag} {end} is on water, which joins only water"));
        }
        let query = Step::Answer(Query { number: 1, line: None, start, goal });
        let _progress = Progress::new("routing", None);
        job.work_through(NonZeroUsize::MIN, iter::once(vec![query]))?;
    } else {
        let input = Input::open(args.scen.as_deref())?;
        let progress = Progress::new("routing", input.len);
        let threads = args.threads.or_else(|| thread::available_parallelism().ok());
        let batches = queries::in_batches(input, &map, &progress);
        job.work_through(threads.unwrap_or(NonZeroUsize::MIN), batches)?;
    }
    args.output.as_deref().map_or(Ok(()), |path| job.draw(path))
}

struct Job<'a> {
    args: &'a Args,
    map: &'a Map,
    rider: Rider,
    /// The queries answered so far, by number, if a picture is wanted.
    to_draw: Mutex<Vec<(u64, Trip, Option<Route>)>>,
}

impl Job<'_> {
    fn work_through(
        &self,
        threads: NonZeroUsize,
        batches: impl Iterator<Item = Vec<Step>> + Send,
    ) -> Result<(), Failure> {
        let weight = u64::from(self.map.grid.rows()) * u64::from(self.map.grid.cols());
        // With more threads, each would have to give up its preparation of a large map.
        let threads = threads.min(batch::side_by_side(weight));
        batch::run_until(
            if self.args.output.is_some() { Until::Done } else { Until::ReaderLeaves },
            Some(threads),
            batches.map(|work| Batch { work, weight }),
            // One for land and one for water, so that each keeps its preparation.
            || [(); 2].map(|()| self.args.processor.solver(self.args.engine)),
            |solvers, steps, sink| {
                steps.into_iter().try_for_each(|step| match step {
                    Step::Answer(query) => {
                        let solver = &mut solvers[usize::from(self.map.is_water(query.start))];
                        self.answer(solver, query, sink)
                    }
                    Step::Warn(warning) => {
                        sink.note(warning);
                        Ok(())
                    }
                    Step::Fail(failure) => Err(failure),
                })
            },
        )
    }

    fn answer(&self, solver: &mut Solver, query: Query, sink: &mut Sink) -> Result<(), Failure> {
        let Args { facing, arrive, format, route: with_moves, output, .. } = self.args;
        let trip = Trip::new(query.start, query.goal).ridden_by(self.rider);
        let trip = trip.facing(facing.0).arriving(arrive.0);
        let grid = self.map.grid_at(query.start);
        let (cost, route) = if *with_moves || output.is_some() {
            let route = solver.route(grid, &trip)?;
            (route.as_ref().map(Route::cost), route)
        } else {
            (solver.cost(grid, &trip)?, None)
        };
        let answer = Answer { query, cost, route: with_moves.then_some(route.as_ref()) };
        answer.write(sink, *format).map_err(Failure::output)?;
        if output.is_some() {
            let mut to_draw = self.to_draw.lock().unwrap_or_else(PoisonError::into_inner);
            to_draw.push((query.number, trip, route));
        }
        Ok(())
    }

    fn draw(self, path: &Path) -> Result<(), Failure> {
        let mut rides = self.to_draw.into_inner().unwrap_or_else(PoisonError::into_inner);
        rides.sort_unstable_by_key(|&(number, ..)| number);
        // Water is drawn as a wall unless a route starts on it.
        let is_afloat = rides.iter().any(|(_, trip, _)| self.map.is_water(trip.start));
        let land = &self.map.grid;
        let is_open = |at| land.is_open(at) || self.map.is_water(at);
        let both =
            is_afloat.then(|| Grid::from_fn(land.rows(), land.cols(), is_open)).transpose()?;
        let rides = rides.iter().map(|(_, trip, route)| (*trip, route.as_ref()));
        picture::save(
            &Picture::rides(both.as_ref().unwrap_or(land), rides)
                .titled(&map::title(&self.args.map)),
            path,
        )
    }
}

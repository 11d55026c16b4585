//! Answers a scenario's queries, on every core.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use cpu_time::ThreadTime;
use turnwise::{Engine, Route, Solver, Trip};
use turnwise_formats::map::Map;
use turnwise_render::Picture;

use super::Args;
use super::answer::Answer;
use super::indexing::Indexing;
use super::queries::{self, Query, Step};
use crate::batch::{self, Batch, Sink, Until};
use crate::failure::Failure;
use crate::input::Input;
use crate::progress::Progress;
use crate::{map, picture};

struct Job<'a> {
    args: &'a Args,
    map: &'a Map,
    /// `None` if an index would not serve.
    indexing: Option<Indexing<'a>>,
    /// The queries answered so far, by number, if a picture is wanted.
    to_draw: Mutex<Vec<(u64, Trip, Option<Route>)>>,
}

pub(super) fn run(args: &Args, map: &Map, path: &Path) -> Result<(), Failure> {
    let input = Input::open(Some(path))?;
    let progress = Progress::new("routing", input.len);
    let all_threads = batch::thread_count(args.threads).try_into().expect("there is one at least");
    let indexing = (!args.needs_routes() && args.wheel == 1 && args.engine == Engine::Auto)
        .then(|| Indexing::new(&map.grid, args.rules.turn_cost, all_threads, args.solver().isa()));
    let job = Job { args, map, indexing, to_draw: Mutex::default() };

    let weight = u64::from(map.grid.rows()) * u64::from(map.grid.cols());
    // With more threads, each would have to give up its preparation of a large map.
    let threads = batch::side_by_side(weight).min(all_threads);
    batch::run_until(
        if args.output.is_some() { Until::Done } else { Until::ReaderLeaves },
        Some(threads),
        queries::in_batches(input, map, &progress).map(|work| Batch { work, weight }),
        // One for land and one for water, so that each keeps its preparation.
        || [(); 2].map(|()| args.solver()),
        |solvers, (steps, done), sink| {
            let began = ThreadTime::now();
            steps.into_iter().try_for_each(|step| job.take(step, solvers, sink))?;
            job.indexing.iter().for_each(|indexing| indexing.after_batch(began.elapsed(), done));
            Ok(())
        },
    )?;
    args.output.as_deref().map_or(Ok(()), |path| job.draw(path))
}

impl Job<'_> {
    fn take(&self, step: Step, solvers: &mut [Solver; 2], sink: &mut Sink) -> Result<(), Failure> {
        match step {
            Step::Answer(query) => self.answer(query, solvers, sink)?,
            Step::Warn(warning) => sink.note(warning),
            Step::Fail(failure) => return Err(failure),
        }
        Ok(())
    }

    fn answer(
        &self,
        query: Query,
        solvers: &mut [Solver; 2],
        sink: &mut Sink,
    ) -> Result<(), Failure> {
        let (args, afloat) = (self.args, self.map.is_water(query.start));
        let (grid, solver) = (self.map.grid_at(query.start), &mut solvers[usize::from(afloat)]);
        let trip = args.trip(&[], &[])?.between(query.start, query.goal);
        let (cost, route) = if args.needs_routes() {
            let route = solver.route(grid, &trip)?;
            (route.as_ref().map(Route::cost), route)
        } else if let Some(index) =
            self.indexing.as_ref().and_then(Indexing::index).filter(|_| !afloat)
        {
            (index.cost(solver, &trip)?, None)
        } else {
            (solver.cost(grid, &trip)?, None)
        };
        let Query { number, line, start, goal } = query;
        let (ends, shown) = ([Some(start), Some(goal)], args.route.then_some(route.as_ref()));
        let answer = Answer { number, line: Some(line), ends, cost, route: shown };
        answer.write(sink, args.format).map_err(Failure::output)?;
        if args.output.is_some() {
            self.to_draw.lock().unwrap_or_else(PoisonError::into_inner).push((number, trip, route));
        }
        Ok(())
    }

    fn draw(self, path: &Path) -> Result<(), Failure> {
        let mut rides = self.to_draw.into_inner().unwrap_or_else(PoisonError::into_inner);
        rides.sort_unstable_by_key(|&(number, ..)| number);
        let starts = Vec::from_iter(rides.iter().map(|(_, trip, _)| trip.start));
        let grid = map::grid_to_draw(self.map, &starts)?;
        let rides = rides.iter().map(|(_, trip, route)| (*trip, route.as_ref()));
        picture::save(&Picture::rides(&grid, rides).titled(&map::title(&self.args.map)), path)
    }
}

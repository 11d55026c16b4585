//! Every engine, in every setting, against the reference.

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use turnwise::{Engine, Solver};

use crate::compare::{Examiner, Miss, examiner};
use crate::report::AsInput;
use crate::{Case, panics, shrink};

/// How many cases are kept, to reproduce a fault that only a used solver has.
const HISTORY: usize = 32;

/// After this long, a failure is reported as small as it has become.
const SHRINKING_TIME: Duration = Duration::from_secs(5);

/// One reused solver for each engine of [`Engine::ALL`], vector and portable, with and without
/// statistics.
#[derive(Debug)]
pub struct Panel {
    seats: Vec<Seat>,
    history: VecDeque<Case>,
}

#[derive(Debug)]
struct Seat {
    setup: Setup,
    solver: Solver,
    taken: u64,
}

impl Panel {
    /// A panel of new solvers.
    pub fn new() -> Self {
        Self::seating(&[false, true])
    }

    /// The half of a panel that keeps no statistics, for runs of millions of cases.
    pub fn without_stats() -> Self {
        Self::seating(&[false])
    }

    fn seating(stats: &[bool]) -> Self {
        let mut seats = Vec::new();
        // `auto` comes last, so that a fault is laid at the door of the engine that has it.
        for &engine in Engine::ALL.iter().rev() {
            for portable in [false, true] {
                for &stats in stats {
                    let setup = Setup { engine, portable, stats };
                    seats.push(Seat { setup, solver: setup.solver(), taken: 0 });
                }
            }
        }
        Self { seats, history: VecDeque::new() }
    }

    /// Puts `case` to every solver. Costs, tables and Abbott routes must equal the reference's,
    /// and every route must replay. Any engine but `auto` may decline.
    ///
    /// # Panics
    /// If a solver is wrong or panics. The message has the shrunk case as the command's input,
    /// after any earlier cases without which it does not fail.
    #[track_caller]
    pub fn assert_agrees(&mut self, case: impl Into<Case>) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        let case = case.into();
        let examiner = examiner(&case);
        let failure = self.seats.iter_mut().find_map(|seat| {
            let taken = seat.setup.examine(&mut seat.solver, &examiner);
            taken.map(|taken| seat.taken += u64::from(taken)).err().map(|why| (seat.setup, why))
        });
        drop(examiner);
        self.history.push_back(case);
        if let Some((setup, why)) = failure {
            let cases = self.history.iter().cloned().collect();
            panic!("{setup} is wrong: {}", explain(cases, why, |cases| setup.first_fault(cases)));
        }
    }

    /// How many cases `engine` has answered rather than declined.
    pub fn taken_by(&self, engine: Engine) -> u64 {
        let seats = self.seats.iter().filter(|seat| seat.setup.engine == engine);
        seats.map(|seat| seat.taken).min().unwrap_or(0)
    }
}

impl Default for Panel {
    fn default() -> Self {
        Self::new()
    }
}

/// The fault of the smallest cases found that have one, followed by those cases.
fn explain(cases: Vec<Case>, why: String, fault: impl Fn(&[Case]) -> Option<String>) -> String {
    let Some(mut why) = fault(&cases) else {
        let (count, last) = (cases.len(), AsInput(&cases[cases.len() - 1..]));
        return format!("{why}\nA new solver gets the last {count} cases right. The last:\n{last}");
    };
    let deadline = Instant::now() + SHRINKING_TIME;
    let cases = shrink(cases, |cases| {
        Instant::now() < deadline && fault(cases).map(|smaller| why = smaller).is_some()
    });
    format!("{why}\n{}", AsInput(&cases))
}

/// One way to make a solver.
#[derive(Clone, Copy, Debug)]
struct Setup {
    engine: Engine,
    portable: bool,
    stats: bool,
}

impl Setup {
    fn solver(self) -> Solver {
        let solver = Solver::with_engine(self.engine);
        let solver = if self.portable { solver.portable() } else { solver };
        if self.stats { solver.with_stats() } else { solver }
    }

    /// Whether `solver` took the case, or else what it did wrong.
    fn examine(self, solver: &mut Solver, examiner: &Examiner<'_>) -> Result<bool, String> {
        match panics::catch(|| examiner(solver))? {
            Ok(()) => self.compare_effort(solver, examiner).map(|()| true),
            Err(Miss::Declined) if self.engine == Engine::Auto => Err("it declines".to_owned()),
            Err(Miss::Declined) => Ok(false),
            Err(Miss::Wrong(why)) => Err(why),
        }
    }

    /// Stale state seldom changes an answer, but it shows in how much a search visits.
    fn compare_effort(self, used: &Solver, examiner: &Examiner<'_>) -> Result<(), String> {
        let Some(found) = used.stats().filter(|_| !self.portable) else { return Ok(()) };
        let mut new = self.solver();
        _ = panics::catch(|| examiner(&mut new))?;
        match new.stats() {
            Some(wanted) if wanted != found => {
                Err(format!("it counts {found:?}, but a new solver {wanted:?}"))
            }
            _ => Ok(()),
        }
    }

    /// The first thing that one new solver does wrong, given `cases` in order.
    fn first_fault(self, cases: &[Case]) -> Option<String> {
        let mut solver = self.solver();
        cases.iter().find_map(|case| self.examine(&mut solver, &examiner(case)).err())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = if self.portable { "portable" } else { "vector" };
        let stats = if self.stats { ", with statistics" } else { "" };
        write!(f, "the {} engine ({path}{stats})", self.engine)
    }
}

#[cfg(test)]
mod tests {
    use turnwise::{Grid, MonocycleMaze, Position};

    use super::*;

    fn field(side: u32) -> Case {
        let grid = Grid::from_fn(side, side, |_| true).unwrap();
        MonocycleMaze::new(grid, Position::new(0, 0), Position::new(side - 1, 1)).unwrap().into()
    }

    #[test]
    fn a_fault_of_a_used_solver_is_shown_with_the_case_before_it() {
        let second_fails = |cases: &[Case]| (cases.len() > 1).then(|| "stale".to_owned());
        let report = explain(vec![field(9), field(5), field(7)], String::new(), second_fails);
        assert_eq!(report, "stale\n$ turnwise solve --route\n1 2\nST\n1 2\nST\n0 0\n");
    }

    #[test]
    fn a_fault_that_does_not_repeat_is_reported_whole() {
        let report = explain(vec![field(3), field(2)], "odd".to_owned(), |_| None);
        assert!(report.starts_with("odd\nA new solver gets the last 2 cases right."), "{report}");
        assert!(report.ends_with("2 2\nS.\n.T\n0 0\n"), "{report}");
    }

    #[test]
    fn a_panic_is_a_fault_with_its_place() {
        let setup = Setup { engine: Engine::Auto, portable: false, stats: false };
        let examiner: Examiner<'_> = Box::new(|_| panic!("out of bounds"));
        let why = setup.examine(&mut setup.solver(), &examiner).unwrap_err();
        assert!(why.contains("panel.rs") && why.ends_with("out of bounds"), "{why}");
    }

    #[test]
    fn only_a_forced_engine_may_decline() {
        let examiner: Examiner<'_> = Box::new(|_| Err(Miss::Declined));
        for &engine in Engine::ALL {
            let setup = Setup { engine, portable: false, stats: false };
            let verdict = setup.examine(&mut setup.solver(), &examiner);
            assert_eq!(verdict.ok(), (engine != Engine::Auto).then_some(false));
        }
    }
}

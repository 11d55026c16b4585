//! The mazes that are timed, and inputs of any length made from them.

use turnwise_formats::{Case, Problem, Reader, write_input};
use turnwise_generators::{ABBOTT, Error, MONOCYCLE, Options, Size};
use turnwise_judge::Checker;

use crate::commands::generate;

/// Fixed, so that two runs time the same mazes.
const SEED: u64 = 1;

/// A longer input goes round these again. They are too many for a branch predictor to learn.
const MOST_DISTINCT: usize = 128;

/// No input is longer, unless it is a single round of the mazes.
const MOST_BYTES: usize = 16 << 20;

/// An input with its answers.
pub(super) struct Workload {
    pub(super) text: Vec<u8>,
    pub(super) mazes: usize,
    /// How many of them differ. The rest repeat those, each equally often.
    pub(super) distinct: usize,
    /// The squares of each.
    pub(super) squares: u64,
    pub(super) checker: Checker,
    pub(super) answer: Vec<u8>,
}

impl Workload {
    fn new(problem: Problem, cases: &[Case], rounds: usize, squares: u64) -> Self {
        let (once, end) = (written(problem, cases), written(problem, &[]));
        let mut text = once[..once.len() - end.len()].repeat(rounds);
        text.extend(end);
        let checker = Checker::from_iter((0..rounds).flat_map(|_| cases));
        let (mazes, distinct) = (cases.len() * rounds, cases.len());
        Self { text, mazes, distinct, squares, answer: checker.answer(), checker }
    }

    /// One maze that takes no time, so that a run on it is all start-up.
    pub(super) fn trivial(problem: Problem) -> Self {
        let input: &[u8] = match problem {
            Problem::Monocycle => b"6 1\nT\n.\n.\n.\n.\nS\n0 0\n",
            Problem::Abbott => b"Corner\n2 1 N 1 2\n1 1 NR *\n0\nEND\n",
        };
        let cases: Result<Vec<_>, _> = Reader::new(input).collect();
        Self::new(problem, &cases.expect("the trivial mazes are valid"), 1, 6)
    }
}

/// The mazes of one family at one size, drawn as they are needed.
pub(super) struct Family {
    pub(super) name: &'static str,
    problem: Problem,
    size: Size,
    source: Box<dyn Iterator<Item = Case>>,
    drawn: Vec<Case>,
}

impl Family {
    /// The families with these `names` or, for none, all that have mazes of `size` but `mixed`.
    pub(super) fn named(
        problem: Problem,
        names: &[String],
        size: Size,
    ) -> Result<Vec<Self>, Error> {
        let known: Vec<_> = match problem {
            Problem::Monocycle => MONOCYCLE.iter().map(|family| family.name()).collect(),
            Problem::Abbott => ABBOTT.iter().map(|family| family.name()).collect(),
        };
        let open = |name: &str| {
            let source = generate::cases(problem, name, Options::default().size(size), SEED)?;
            let name = known.iter().find(|known| known.eq_ignore_ascii_case(name));
            let name = name.expect("a family that has mazes is listed");
            Ok(Self { name, problem, size, source, drawn: Vec::new() })
        };
        if names.is_empty() {
            // `mixed` has every size that any family has, so its error stands for all.
            open("mixed")?;
            return Ok(known
                .iter()
                .filter(|&&name| name != "mixed")
                .flat_map(|it| open(it))
                .collect());
        }
        let mut families = Vec::<Self>::new();
        for name in names {
            let family = open(name)?;
            if families.iter().all(|other| other.name != family.name) {
                families.push(family);
            }
        }
        Ok(families)
    }

    /// An input of about so many `mazes`, or as many as fit.
    pub(super) fn workload(&mut self, mazes: usize) -> Workload {
        let distinct = mazes.min(MOST_DISTINCT).min(self.most_mazes());
        self.repeated(distinct, mazes)
    }

    /// The same, made of only the first `distinct` mazes.
    pub(super) fn repeated(&mut self, distinct: usize, mazes: usize) -> Workload {
        let rounds = (mazes.min(self.most_mazes()) / distinct).max(1);
        let (problem, squares) = (self.problem, self.size.squares());
        Workload::new(problem, self.first(distinct), rounds, squares)
    }

    /// The command that writes the first `count` mazes.
    pub(super) fn command(&self, count: usize) -> String {
        let Self { problem, name, size, .. } = self;
        format!(
            "turnwise generate {problem} --family {name} --size {size} --cases {count} --seed {SEED}"
        )
    }

    fn first(&mut self, count: usize) -> &[Case] {
        let missing = count.saturating_sub(self.drawn.len());
        self.drawn.extend(self.source.by_ref().take(missing));
        &self.drawn[..count]
    }

    fn most_mazes(&mut self) -> usize {
        (MOST_BYTES / written(self.problem, self.first(1)).len()).max(1)
    }
}

fn written(problem: Problem, cases: &[Case]) -> Vec<u8> {
    let mut text = Vec::new();
    write_input(&mut text, problem, cases).expect("writing to memory cannot fail");
    text
}

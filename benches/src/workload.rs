//! One input, and the programs that race on it.

use std::cell::LazyCell;
use std::fmt::{self, Debug};
use std::hint::black_box;
use std::rc::Rc;

/// Names a workload as `task/shape/variant`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Id {
    /// What is timed, such as `solve` or `parse`.
    pub task: String,
    /// The family of mazes, or the map.
    pub shape: String,
    /// The size of the mazes, or the rider on the map.
    pub variant: String,
}

impl Id {
    /// The id with these three parts.
    pub fn new(task: &str, shape: &str, variant: impl ToString) -> Self {
        Self { task: task.to_owned(), shape: shape.to_owned(), variant: variant.to_string() }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.task, self.shape, self.variant)
    }
}

/// What is timed: goes once through a workload's items, and panics on a wrong answer.
pub type Pass = Box<dyn FnMut()>;

/// An engine or a peer, entered for one workload.
pub struct Contender {
    /// The last part of the benchmark's name.
    pub name: String,
    /// The mazes, queries or tables in one pass.
    pub items: usize,
    prepare: Box<dyn Fn() -> Pass>,
}

impl Contender {
    /// Builds the inputs, their right answers and the contender's buffers. None of this is timed.
    pub fn prepare(&self) -> Pass {
        (self.prepare)()
    }
}

/// An input with its contenders. The input is built on first use and freed with the workload.
pub struct Workload {
    /// Its name.
    pub id: Id,
    /// The area of one item, for throughput.
    pub squares: u64,
    /// Everyone who can take it.
    pub contenders: Vec<Contender>,
}

/// Inputs with their right answers, built on first use.
pub(crate) type Cases<I, A> = Rc<LazyCell<Vec<(I, A)>, Box<dyn FnOnce() -> Vec<(I, A)>>>>;

pub(crate) fn cases<I, A>(build: impl FnOnce() -> Vec<(I, A)> + 'static) -> Cases<I, A> {
    Rc::new(LazyCell::new(Box::new(build)))
}

impl Workload {
    pub(crate) fn new(id: Id, squares: u64) -> Self {
        Self { id, squares, contenders: Vec::new() }
    }

    /// Enters a contender whose pass is its own to build and check.
    pub(crate) fn enter_pass(
        &mut self,
        name: &str,
        items: usize,
        prepare: impl Fn() -> Pass + 'static,
    ) {
        self.contenders.push(Contender {
            name: name.to_owned(),
            items,
            prepare: Box::new(prepare),
        });
    }

    /// Enters a contender that answers the first `items` of `cases`. Before the timing, `convert`
    /// puts each input in the contender's own form, and `solver` makes the function to time.
    pub(crate) fn enter<I: 'static, J: 'static, A: PartialEq + Debug + 'static, S>(
        &mut self,
        name: &str,
        (cases, items): (&Cases<I, A>, usize),
        convert: impl Fn(&I) -> J + 'static,
        solver: impl Fn() -> S + 'static,
    ) where
        S: FnMut(&J) -> A + 'static,
    {
        let (cases, label) = (Rc::clone(cases), format!("{}/{name}", self.id));
        self.enter_pass(name, items, move || {
            let inputs: Vec<_> = cases[..items].iter().map(|(input, _)| convert(input)).collect();
            let (cases, label, mut solve) = (Rc::clone(&cases), label.clone(), solver());
            Box::new(move || {
                for (input, (_, expected)) in inputs.iter().zip(cases.iter()) {
                    assert_eq!(solve(black_box(input)), *expected, "wrong answer in {label}");
                }
            })
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "wrong answer in square/numbers/2/doubler")]
    fn a_wrong_answer_stops_the_benchmark() {
        let mut workload = Workload::new(Id::new("square", "numbers", 2), 1);
        let squares = cases(|| vec![(2, 4), (3, 9)]);
        workload.enter("doubler", (&squares, 2), |&n| n, || |n: &i32| n + n);
        workload.contenders[0].prepare()();
    }
}

//! The mazes that solutions are tried on. Every one of them is strictly valid.

mod abbott;
mod monocycle;

use turnwise::{AbbottMaze, MonocycleMaze};
use turnwise_formats::{Case, Problem, Reader};
use turnwise_generators::{Family, Options, Size};

const SUITE_SEED: u64 = 10_047;
const MIXED: &str = "mixed";

/// A few cases with one purpose.
pub(crate) struct Probe {
    pub(crate) name: String,
    pub(crate) cases: Vec<Case>,
}

impl Probe {
    fn new(name: &str, cases: impl IntoIterator<Item = Case>) -> Self {
        Self { name: name.to_owned(), cases: cases.into_iter().collect() }
    }

    /// From the judge's input, which may be indented and needs no terminator.
    fn parse(name: &str, input: &str) -> Self {
        Self::new(name, Reader::new(input.as_bytes()).map(|case| case.expect("probes are valid")))
    }
}

/// Cases that are made when they are needed.
pub(crate) type Cases = Box<dyn Iterator<Item = Case>>;

/// What each problem brings.
trait Maze: Sized + 'static {
    /// The sizes at which each family is tried. The last is the judge's largest.
    const SIZES: &[Size];

    fn families() -> &'static [Family<Self>];

    /// Every maze of the smallest kinds, simplest first.
    fn tiny() -> Vec<Self>;

    /// One probe for each rule that solutions often get wrong.
    fn pitfalls() -> Vec<Probe>;

    /// The maze as a case, which takes `label` and `number` for its name if it needs one.
    fn into_case(self, label: &str, number: usize) -> Case;
}

/// What `suite` writes.
pub(crate) fn for_suite(problem: Problem) -> Vec<Probe> {
    match problem {
        Problem::Monocycle => suite::<MonocycleMaze>(),
        Problem::Abbott => suite::<AbbottMaze>(),
    }
}

/// The tiny mazes, the worst cases, and random mazes without end.
pub(crate) fn for_stress(problem: Problem, seed: u64) -> [Cases; 3] {
    match problem {
        Problem::Monocycle => stages::<MonocycleMaze>(seed),
        Problem::Abbott => stages::<AbbottMaze>(seed),
    }
}

fn suite<M: Maze>() -> Vec<Probe> {
    let largest = M::SIZES.last().copied();
    let mut probes = M::pitfalls();
    // More than 100, for case numbers of three digits.
    probes.push(Probe::new("many-cases", random::<M>(Some(Size::new(2, 3)), SUITE_SEED).take(120)));
    probes.push(Probe::new("mixed-sizes", random::<M>(None, SUITE_SEED).take(24)));
    probes.extend(shaped::<M>().map(|family| {
        Probe::new(
            &format!("full-size-{}", family.name()),
            draw(family, largest, SUITE_SEED).take(2),
        )
    }));
    probes
}

fn stages<M: Maze>(seed: u64) -> [Cases; 3] {
    let tiny = M::tiny().into_iter().zip(1..).map(|(maze, number)| maze.into_case("tiny", number));
    let pitfalls = M::pitfalls().into_iter().flat_map(|probe| probe.cases);
    let families = M::SIZES.iter().flat_map(move |&size| {
        shaped::<M>().flat_map(move |family| draw(family, Some(size), seed).take(2))
    });
    [Box::new(tiny), Box::new(pitfalls.chain(families)), Box::new(random::<M>(None, seed))]
}

fn shaped<M: Maze>() -> impl Iterator<Item = &'static Family<M>> {
    M::families().iter().filter(|family| family.name() != MIXED)
}

fn random<M: Maze>(size: Option<Size>, seed: u64) -> impl Iterator<Item = Case> {
    let mixed = M::families().iter().find(|family| family.name() == MIXED);
    draw(mixed.expect("both problems have a mixed family"), size, seed)
}

fn draw<M: Maze>(
    family: &'static Family<M>,
    size: Option<Size>,
    seed: u64,
) -> impl Iterator<Item = Case> {
    let mazes = family.mazes(Options::default().size(size), seed);
    let mazes = mazes.expect("every family fits the sizes that are tried");
    mazes.zip(1..).map(|(maze, number)| maze.into_case(family.name(), number))
}

#[cfg(test)]
mod tests {
    use turnwise_formats::write_input;

    use super::*;
    use crate::{to_bytes, validate};

    #[test]
    fn stress_is_given_only_strictly_valid_input() {
        for problem in Problem::ALL {
            let [tiny, worst, random] = for_stress(problem, 1);
            let cases = tiny.chain(worst).chain(random.take(500));
            let input = to_bytes(|out| write_input(out, problem, cases));
            assert!(validate(problem, &input[..]).unwrap() > 3000);
        }
    }

    #[test]
    fn no_tiny_grid_is_left_out() {
        // For each shape of n squares: n (n - 1) pairs of ends, and 2^(n - 2) choices of walls.
        assert_eq!(MonocycleMaze::tiny().len(), 2 * 2 + 2 * 12 + 3 * 48 + 2 * 160 + 4 * 480);
    }
}

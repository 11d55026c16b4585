//! The output checker: first the words of every case, then their layout.

mod abbott;
mod layout;
mod monocycle;
mod words;

use std::borrow::{Borrow, Cow};

use turnwise::Solver;
use turnwise_formats::{Case, Name, decode, write_abbott_answer, write_monocycle_answer};

use self::words::{Mistake, Words};
use crate::{Fault, Verdict, to_bytes};

const ALWAYS_TAKEN: &str = "the default engine takes every maze";

/// Knows the answers to one input, and judges outputs for it. Collect it from the cases, which
/// may be past the judge's limits.
#[derive(Clone, Debug)]
pub struct Checker(Vec<Solved>);

#[derive(Clone, Debug)]
enum Solved {
    Monocycle(Option<u64>),
    Abbott(abbott::Solved),
}

impl<C: Borrow<Case>> FromIterator<C> for Checker {
    fn from_iter<I: IntoIterator<Item = C>>(cases: I) -> Self {
        let mut solver = Solver::new();
        let solve = |case: C| match case.borrow() {
            Case::Monocycle(maze) => {
                Solved::Monocycle(solver.cost(maze.grid(), &maze.trip()).expect(ALWAYS_TAKEN))
            }
            Case::Abbott { name, maze } => {
                let route = solver.abbott_route(maze).expect(ALWAYS_TAKEN).map(<[_]>::to_vec);
                Solved::Abbott(abbott::Solved { name: name.clone(), maze: maze.clone(), route })
            }
        };
        Self(cases.into_iter().map(solve).collect())
    }
}

impl Checker {
    /// The number of cases in the input.
    pub fn cases(&self) -> usize {
        self.0.len()
    }

    /// A right output.
    pub fn answer(&self) -> Vec<u8> {
        to_bytes(|out| {
            self.0.iter().zip(1..).try_for_each(|(solved, number)| match solved {
                Solved::Monocycle(time) => write_monocycle_answer(out, number, *time),
                Solved::Abbott(it) => write_abbott_answer(out, &it.name, it.route.as_deref()),
            })
        })
    }

    /// Judges `output`. Every shortest route through an Abbott maze is right.
    ///
    /// # Errors
    /// The first wrong answer or, if there is none, the first presentation error.
    pub fn check(&self, output: &[u8]) -> Result<(), Fault> {
        let text = decode(output);
        let (right, case_ends) = self.lay_out(&text)?;
        if text != output {
            let reason = "the output is UTF-16, or starts with a byte-order mark";
            return Err(Fault::new(Verdict::PresentationError, reason, None));
        }
        let text = native_line_ends(&text);
        layout::compare(&text, &right).map_or(Ok(()), |mistake| {
            // A stray empty line between two cases was printed by the first of them.
            let stray = usize::from(text.get(mistake.offset) == Some(&b'\n'));
            let case = case_ends.iter().position(|&end| mistake.offset < end + stray);
            Err(self.fault(Verdict::PresentationError, case, &text, &mistake))
        })
    }

    /// Judges the words of `text`. Returns them in their right layout, and where each case ends.
    fn lay_out(&self, text: &[u8]) -> Result<(Vec<u8>, Vec<usize>), Fault> {
        let mut words = Words::new(text);
        let (mut right, mut case_ends) = (Vec::new(), Vec::new());
        for (index, solved) in self.0.iter().enumerate() {
            let wrong = |mistake| self.fault(Verdict::WrongAnswer, Some(index), text, &mistake);
            right.extend(match solved {
                Solved::Monocycle(time) => {
                    let number = index as u64 + 1;
                    monocycle::check(&mut words, number, *time).map_err(wrong)?;
                    to_bytes(|out| write_monocycle_answer(out, number, *time))
                }
                Solved::Abbott(solved) => {
                    let route = solved.check(&mut words, self.name(index + 1)).map_err(wrong)?;
                    to_bytes(|out| write_abbott_answer(out, &solved.name, route.as_deref()))
                }
            });
            case_ends.push(right.len());
        }
        if !words.is_empty() {
            let mistake = words.unexpected("nothing after the last case");
            return Err(self.fault(Verdict::WrongAnswer, None, text, &mistake));
        }
        Ok((right, case_ends))
    }

    fn name(&self, index: usize) -> Option<&Name> {
        match self.0.get(index)? {
            Solved::Monocycle(_) => None,
            Solved::Abbott(solved) => Some(&solved.name),
        }
    }

    fn fault(&self, verdict: Verdict, case: Option<usize>, text: &[u8], what: &Mistake) -> Fault {
        let line = 1 + text[..what.offset].iter().filter(|&&byte| byte == b'\n').count();
        let case_label = case.map_or_else(String::new, |index| match self.name(index) {
            Some(name) => format!("case {} ({name}), ", index + 1),
            None => format!("case {}, ", index + 1),
        });
        Fault::new(verdict, &format!("{case_label}line {line}: {}", what.reason), case)
    }
}

/// On Windows the runtime turns a program's line feeds into CRLF, which is not the program's fault.
fn native_line_ends(text: &[u8]) -> Cow<'_, [u8]> {
    if !cfg!(windows) {
        return text.into();
    }
    let kept = (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n"));
    kept.map(|at| text[at]).collect()
}

//! What is wrong with a solution.

use std::fmt;

use turnwise_formats::printable;

/// A way to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The output has the wrong words.
    WrongAnswer,
    /// The output has the right words with the wrong white space.
    PresentationError,
    /// The program ended on a signal, or with an exit status other than 0.
    Crash,
    /// The program ran for too long.
    TimeLimit,
    /// The program printed too much.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong answer",
            Self::PresentationError => "presentation error",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::OutputLimit => "output limit",
        })
    }
}

/// A verdict with its reason. It holds no control codes, so it is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{verdict}: {reason}")]
pub struct Fault {
    verdict: Verdict,
    reason: String,
    case: Option<usize>,
}

impl Fault {
    pub(crate) fn new(verdict: Verdict, reason: &str, case: Option<usize>) -> Self {
        Self { verdict, reason: printable(reason).into_owned(), case }
    }

    /// The kind of fault.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Where the fault is and what it is, in a sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The index, from 0, of the case at fault, if it is known.
    pub fn case(&self) -> Option<usize> {
        self.case
    }

    /// Whether this is an output that stops before its last answer.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.reason.contains(": the output ends before ")
    }

    /// Whether this is an output that does not have the form of the answers.
    pub(crate) fn is_malformed(&self) -> bool {
        self.is_cut_off() || self.reason.contains(": expected ")
    }
}

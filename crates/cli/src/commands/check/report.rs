//! The outcome of a call, and the file that a judge reads it from.

use std::fmt::{self, Write};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use turnwise_formats::counted;
use turnwise_judge::Verdict;

use crate::failure::Failure;
use crate::{file, output};

/// The encoding is the one that testlib declares. The text is ASCII.
const XML_OPENING: &str = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = ""#;

pub(super) enum Outcome {
    Right {
        cases: usize,
    },
    /// With the reason.
    Faulty(Verdict, String),
    /// With the whole message.
    CannotJudge(String),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right { cases } => write!(f, "ok: {}", counted(*cases as u64, "case")),
            Self::Faulty(verdict, reason) => write!(f, "{verdict}: {reason}"),
            Self::CannotJudge(message) => f.write_str(message),
        }
    }
}

pub(super) struct Report {
    pub(super) path: PathBuf,
    pub(super) as_xml: bool,
}

impl Report {
    /// A call that cannot be judged may have its arguments out of place, so it spares a file that
    /// is not a report.
    pub(super) fn write(&self, outcome: &Outcome) -> Result<(), Failure> {
        if matches!(outcome, Outcome::CannotJudge(_)) && !may_be_replaced(&self.path) {
            let name = output::shown(&self.path);
            output::note(format!("note: {name} is not a report, so it is left as it was"));
            return Ok(());
        }
        let text = if self.as_xml { xml(outcome) } else { format!("{outcome}\n") };
        match file::write(&self.path, text.as_bytes()) {
            // The reader of a pipe has left, and the verdict stands.
            Err(failure) if failure.message().is_empty() => Ok(()),
            written => written,
        }
    }
}

fn xml(outcome: &Outcome) -> String {
    let name = match outcome {
        Outcome::Right { .. } => "accepted",
        Outcome::Faulty(Verdict::PresentationError, _) => "presentation-error",
        Outcome::Faulty(..) => "wrong-answer",
        Outcome::CannotJudge(_) => "fail",
    };
    let mut xml = format!("{XML_OPENING}{name}\">");
    for c in outcome.to_string().chars() {
        match c {
            '\u{fffe}' | '\u{ffff}' => xml.push('?'),
            '&' | '<' | '>' | '\n' | '\x7f'.. => _ = write!(xml, "&#{};", u32::from(c)),
            _ => xml.push(c),
        }
    }
    xml + "</result>\n"
}

/// The start of an ordinary file. Reading anything else could wait, or take its text away.
pub(super) fn opening(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    file.take(8 << 10).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether nothing is lost by writing to `path`: it is no ordinary file, is empty, or is a report.
pub(super) fn may_be_replaced(path: &Path) -> bool {
    let Some(text) = opening(path) else { return !path.is_file() };
    let starts = ["ok: ", "wrong answer: ", "presentation error: ", "error: ", XML_OPENING];
    match text.lines().filter(|line| !line.starts_with("note: ")).collect::<Vec<_>>()[..] {
        [] => text.is_empty(),
        [line] => starts.iter().any(|start| line.starts_with(start)) || line.contains(": error: "),
        [first, last] | [first, _, last] => {
            first.contains(": error: ") && last.contains(" expected ")
        }
        _ => false,
    }
}

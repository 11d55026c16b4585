//! The report of a failure: short, and with a way to see it again.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::under_test::Kind;
use crate::{Query, SolverUnderTest, transcript};

/// Longer mazes go to a file.
const MOST_INLINE_BYTES: usize = 2_000;
const MOST_REASON_CHARS: usize = 500;

pub(crate) fn failure(solver: &SolverUnderTest, why: &str, queries: &[Query]) -> String {
    let why = match why.char_indices().nth(MOST_REASON_CHARS) {
        Some((end, _)) => format!("{}...", &why[..end]),
        None => why.to_owned(),
    };
    let text = transcript::write(queries);
    let file = (text.len() > MOST_INLINE_BYTES).then(|| save(&text).ok()).flatten();
    let mazes = match (replay_command(solver), file) {
        (Some(command), Some(file)) => format!("{command} '{}'", file.display()),
        (Some(command), None) => format!("{command} - <<'EOF'\n{text}EOF"),
        (None, Some(file)) => format!("The input, for `replay`, is in {}", file.display()),
        (None, None) => text,
    };
    let order = match queries {
        [only] => format!("on a maze of {}", only.size()),
        _ => format!("on the last of {} mazes in a row", queries.len()),
    };
    format!("{solver} is wrong {order}: {why}\n\n{mazes}\n")
}

fn replay_command(solver: &SolverUnderTest) -> Option<String> {
    let Kind::Engine { engine, isa, .. } = solver.kind else { return None };
    Some(format!("cargo campaign replay --engine {engine} --isa {isa}"))
}

fn save(text: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("turnwise-").suffix(".txt").tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1)
}

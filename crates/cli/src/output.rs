//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use turnwise::Route;
use turnwise_formats::printable;

use crate::failure::Failure;
use crate::progress;

/// On Unix the standard library's handle splits writes at line ends, and hides the failure of one
/// to a descriptor that is not open for writing. Elsewhere a console needs its conversions.
#[cfg(unix)]
pub(crate) type Stdout = &'static std::fs::File;
#[cfg(not(unix))]
pub(crate) type Stdout = io::Stdout;

#[cfg(unix)]
pub(crate) fn stdout() -> io::Result<Stdout> {
    static FILE: std::sync::OnceLock<std::fs::File> = std::sync::OnceLock::new();
    match FILE.get() {
        Some(file) => Ok(file),
        None => crate::input::as_file(&io::stdout()).map(|file| FILE.get_or_init(|| file)),
    }
}

#[cfg(not(unix))]
pub(crate) fn stdout() -> io::Result<Stdout> {
    Ok(io::stdout())
}

/// Lets `write` write to standard output through a buffer, then flushes it. A closed pipe ends the
/// command quietly, and any other failed write is an error.
pub(crate) fn print(
    write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(64 << 10, stdout().map_err(Failure::output)?);
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)
}

/// Prints a line on standard error, clear of the progress bar.
pub(crate) fn note(line: impl Display) {
    // If standard error is gone, there is nowhere to say so.
    progress::hidden(|| _ = io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// One letter for each move, a piece at a time, since a ride can be longer than its grid is large.
pub(crate) fn write_moves(out: &mut impl Write, route: &Route) -> io::Result<()> {
    let mut letters = [0; 256];
    route.moves().chunks(letters.len()).try_for_each(|piece| {
        for (letter, step) in letters.iter_mut().zip(piece) {
            *letter = step.letter() as u8;
        }
        out.write_all(&letters[..piece.len()])
    })
}

/// `path` as a message shows it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

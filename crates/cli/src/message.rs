//! Lines for standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use turnwise_formats::printable;

use crate::progress;

/// Prints a line on standard error, clear of the progress bar.
pub(crate) fn note(line: impl Display) {
    // If standard error is gone, there is nowhere to say so.
    progress::hidden(|| _ = io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// `path` as a message shows it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

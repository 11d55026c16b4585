//! Somebody's own program, as `stress` and `bench` take it and speak of it.

use std::ffi::OsStr;
use std::fmt::{Display, Write};
use std::path::Path;
use std::time::Duration;

use turnwise_formats::is_unprintable;

use crate::failure::Failure;
use crate::output;

/// The exit status for a program that is wrong, or slower than it was.
pub(crate) const FOUND: u8 = 1;
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.filter(|it| !it.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

pub(crate) fn cannot_start(program: &Path, error: impl Display) -> Failure {
    let name = output::shown(program);
    let hint = if program.is_file() && program.components().count() == 1 {
        format!("; for the file in this folder, write ./{name}")
    } else if name.contains(' ') && !program.exists() {
        "; no shell is used, so give the program and each argument as a word of its own".to_owned()
    } else {
        String::new()
    };
    Failure::new(format!("cannot start {name}: {error}{hint}"))
}

/// `words` as they are typed into the platform's usual shell. The result is safe to print.
pub(crate) fn typed(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &OsStr) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:+,@".contains(c) || std::path::is_separator(c);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if cfg!(windows) => format!("\"{}\"", output::shown(word.as_ref()).replace('"', "\"\"")),
        _ => for_posix_shell(word.as_encoded_bytes()),
    }
}

/// Text goes in single quotes, its line breaks too. Other bytes that a terminal would not show are
/// made by `printf`, since not every shell has `$'...'`.
fn for_posix_shell(word: &[u8]) -> String {
    let printed = |bytes: &[u8]| {
        let octal = bytes.iter().fold(String::new(), |mut octal, byte| {
            _ = write!(octal, "\\{byte:03o}");
            octal
        });
        format!(r#"'"$(printf '{octal}')"'"#)
    };
    let mut quoted = String::from("'");
    for chunk in word.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\'' => quoted += r"'\''",
                _ if c != '\n' && is_unprintable(c) => quoted += &printed(c.to_string().as_bytes()),
                _ => quoted.push(c),
            }
        }
        if !chunk.invalid().is_empty() {
            quoted += &printed(chunk.invalid());
        }
    }
    quoted + "'"
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_shell_reads_back_every_byte() {
        let every_byte: Vec<u8> = (1..=255).collect();
        let text = "é \u{9b}\u{202e}'\t$(x) \\n%s\n\n".as_bytes();
        for word in [&every_byte[..], text, b"", b"a=b", b"~", b"\xff\n"] {
            let line = typed(["printf".as_ref(), "%s|".as_ref(), OsStr::from_bytes(word)]);
            assert!(line.chars().all(|c| c == '\n' || !is_unprintable(c)), "{line:?}");
            let printed = Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
            assert_eq!(printed, [word, b"|"].concat(), "{line}");
        }
    }
}

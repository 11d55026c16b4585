//! What `stress` prints. Everything that the program wrote is escaped on the way.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use turnwise_formats::{counted, printable, shorten};
use turnwise_judge::{Finding, Tally, Verdict};

/// Enough for the largest Abbott maze.
const INPUT_LINES: usize = 90;
/// Enough for its route.
const OUTPUT_LINES: usize = 32;
const STDERR_LINES: usize = 12;
const LINE_CHARS: usize = 160;

pub(super) fn tried(tally: &Tally, seed: u64) -> String {
    format!(
        "passing {} ({} tiny, {} worst, {} random) in {} and {:.1} s, with seed {seed}",
        counted(tally.cases(), "case"),
        tally.tiny,
        tally.worst,
        tally.random,
        counted(tally.runs, "run"),
        tally.elapsed.as_secs_f64(),
    )
}

pub(super) fn nothing_found(out: &mut impl Write, tally: &Tally, seed: u64) -> io::Result<()> {
    writeln!(out, "Nothing found after {}.", tried(tally, seed))?;
    if !tally.thorough {
        writeln!(
            out,
            "Some tiny mazes or worst cases were not reached; a longer search tries them."
        )?;
    }
    Ok(())
}

pub(super) fn finding(out: &mut impl Write, finding: &Finding, drawing: &str) -> io::Result<()> {
    writeln!(out, "{}", finding.fault)?;
    for remark in remarks(finding) {
        writeln!(out, "{remark}")?;
    }
    // White space is the whole story of a presentation error, so line ends are then shown.
    let (mark, legend) = match finding.fault.verdict() {
        Verdict::PresentationError => ("$", " ($ ends a line)"),
        _ => ("", ""),
    };
    block(out, "Input", &lines(&finding.input, ""), INPUT_LINES)?;
    block(out, &format!("Expected{legend}"), &lines(&finding.answer, mark), OUTPUT_LINES)?;
    block(out, &format!("Actual{legend}"), &lines(&finding.output, mark), OUTPUT_LINES)?;
    if !finding.stderr.is_empty() {
        let lines = lines(&finding.stderr, "");
        let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
        block(out, "The end of its standard error", last, STDERR_LINES)?;
    }
    writeln!(out, "\nThe right answer:\n{drawing}")
}

fn remarks(finding: &Finding) -> Vec<String> {
    let &Finding { repeats, reruns, shrinking_cut_short, .. } = finding;
    let of_reruns = counted(reruns.into(), "rerun");
    let mut remarks = Vec::new();
    if repeats == 0 {
        remarks.push(format!(
            "The failure did not repeat in {of_reruns}. Look for uninitialised memory, randomness \
             or a busy machine."
        ));
    } else if repeats < reruns {
        remarks.push(format!("The failure does not repeat every time: {repeats} of {of_reruns}."));
    } else if finding.cases.len() > 1 && !shrinking_cut_short {
        remarks.push(format!(
            "It takes {} cases in one run: look at what one case leaves behind for the next.",
            finding.cases.len()
        ));
    }
    if shrinking_cut_short {
        remarks.push("Shrinking ran out of time; a longer --shrink-time may go further.".into());
    }
    remarks
}

/// The first of `files` is the input.
pub(super) fn reproduce(
    out: &mut impl Write,
    command: &[OsString],
    files: &[PathBuf],
) -> io::Result<()> {
    let names: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
    writeln!(out, "Saved {}.", printable(&names.join(", ")))?;
    let words: Vec<_> = command.iter().map(|word| quoted(&word.to_string_lossy())).collect();
    writeln!(out, "To reproduce:\n  {} < {}", words.join(" "), quoted(&names[0]))
}

/// `word` as it is typed into the platform's usual shell.
fn quoted(word: &str) -> String {
    let plain =
        |c: char| c.is_alphanumeric() || "-_./:+,@".contains(c) || std::path::is_separator(c);
    if !word.is_empty() && word.chars().all(plain) {
        return word.to_owned();
    }
    // Inside quotes, a script's own line breaks are harmless and must stay as they are.
    let word = word.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn block(out: &mut impl Write, title: &str, lines: &[String], most: usize) -> io::Result<()> {
    writeln!(out, "\n{title}:{}", if lines.is_empty() { " nothing" } else { "" })?;
    for line in lines.iter().take(most) {
        writeln!(out, "{}{line}", if line.is_empty() { "" } else { "  " })?;
    }
    match lines.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "  ... and {}", counted(more as u64, "more line")),
    }
}

/// The lines of `bytes`, short and safe to print, with `mark` in place of each line feed.
fn lines(bytes: &[u8], mark: &str) -> Vec<String> {
    let shown = |line: &str| {
        let (line, end) = line.strip_suffix('\n').map_or((line, ""), |line| (line, mark));
        let line = shorten(line, LINE_CHARS);
        format!("{}{end}", printable(&line.replace('\t', r"\t").replace('\r', r"\r")))
    };
    String::from_utf8_lossy(bytes).split_inclusive('\n').map(shown).collect()
}

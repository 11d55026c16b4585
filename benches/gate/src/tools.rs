//! The outside programs that the gate runs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

/// The standard output of a command that succeeds. Its standard error goes to ours.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed ({})", output.status);
    String::from_utf8(output.stdout).with_context(|| format!("{name} wrote text that is not UTF-8"))
}

pub(crate) fn require_valgrind() -> Result<()> {
    version("valgrind").map(drop).context(
        "counting needs valgrind (`apt install valgrind`); `cargo gate --time` runs without it",
    )
}

fn version(program: &str) -> Result<String> {
    output(Command::new(program).arg("--version"))
}

/// A hash of what a side's programs and counts depend on besides its sources. That includes the
/// gate's own list of commands.
pub(crate) fn environment() -> Result<u64> {
    let mut settings: Vec<_> = env::vars_os()
        .map(|(name, value)| format!("{}={}", name.display(), value.display()))
        .filter(|setting| setting.contains("RUSTFLAGS=") || setting.starts_with("CARGO_PROFILE_"))
        .collect();
    settings.sort();
    // The solver and the C library both choose their code by the processor's features.
    let processor = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let features = processor.lines().find(|line| line.starts_with("flags"));
    let optional = ["valgrind", "ldd"].map(|program| version(program).ok());
    let mut hasher = DefaultHasher::new();
    (version("rustc")?, optional, settings, features, include_str!("commands.rs"))
        .hash(&mut hasher);
    Ok(hasher.finish())
}

/// Makes `folder` anew.
pub(crate) fn empty_folder(folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    Ok(folder.to_owned())
}

/// A bar, which only a terminal shows.
pub(crate) fn progress(benchmarks: usize) -> ProgressBar {
    eprintln!("Measuring {benchmarks} benchmarks");
    ProgressBar::new(benchmarks as u64)
}

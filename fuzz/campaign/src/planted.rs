//! The experiment that shows the fuzzers can fail. It edits only a copy of the workspace.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{bail, ensure};
use wait4::Wait4;

use crate::bugs::{self, Bug};
use crate::compile::{self, Sanitizer};
use crate::fuzzer::{self, Log};
use crate::{Result, root};

/// In processor time, so that a busy machine misses no bug.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) fn run(names: &[String], scratch: &Path) -> Result {
    let mut bugs = bugs::all()?;
    if let Some(unknown) = names.iter().find(|name| bugs.iter().all(|bug| bug.name != **name)) {
        let known: Vec<_> = bugs.iter().map(|bug| bug.name.as_str()).collect();
        bail!("no bug is named {unknown}; the bugs are {}", known.join(", "));
    }
    bugs.retain(|bug| names.is_empty() || names.contains(&bug.name));
    fs::create_dir_all(scratch)?;
    let scratch = &scratch.canonicalize()?;
    // Two experiments at once would build each other's bugs.
    let lock = File::create(scratch.join("lock"))?;
    lock.lock()?;

    println!("| Bug | Target | Caught after | Runs |\n|---|---|---|---|");
    let mut missed = 0;
    for bug in &bugs {
        let catch = hunt(bug, scratch)?;
        missed += u32::from(catch.is_none());
        let outcome = catch.map_or("MISSED | ".into(), |(time, runs)| {
            format!("{:.1} s | {runs}", time.as_secs_f64())
        });
        println!("| `{}`: {} | {} | {outcome} |", bug.name, bug.story, bug.target()?.name);
    }
    eprintln!("The fuzzer's reports are in {}", scratch.display());
    ensure!(missed == 0, "{missed} of the bugs went uncaught");
    Ok(())
}

/// The time and the runs that it takes to catch `bug` from an empty corpus, shrinking included.
fn hunt(bug: &Bug, scratch: &Path) -> Result<Option<(Duration, u64)>> {
    let (target, tree) = (bug.target()?, scratch.join("tree"));
    copy_with(bug, &tree)?;
    let binaries = compile::targets(&tree, Sanitizer::None, Some(target))?;

    let work = fuzzer::empty_folder(&scratch.join(&bug.name))?;
    let (finding, report) = (work.join(target.name).join("finding"), work.join("report.txt"));
    let mut fuzzer = fuzzer::command(&binaries, target, &work)?;
    fuzzer.arg(format!("-exact_artifact_path={}", finding.display()));
    fuzzer.arg("-seed=1");
    let usage = time_limited(&fuzzer).stderr(File::create(&report)?).spawn()?.wait4()?.rusage;
    if !finding.exists() {
        return Ok(None);
    }

    // This program is linked to the solver as it should be.
    let bytes = fs::read(&finding)?;
    let is_sound = std::panic::catch_unwind(|| target.run(&bytes)).is_ok();
    ensure!(is_sound, "{} fails even with no planted bug", finding.display());
    Ok(Some((usage.utime + usage.stime, Log::read(&report)?.executions().unwrap_or(0))))
}

/// `command`, to be killed once it has used up [`TIME_LIMIT`].
fn time_limited(command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("ulimit -t {} && exec \"$0\" \"$@\"", TIME_LIMIT.as_secs()));
    shell.arg(command.get_program()).args(command.get_args());
    shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

/// Makes `tree` the working tree with only this bug in it. Files that are already right keep
/// their dates, so that little is rebuilt.
fn copy_with(bug: &Bug, tree: &Path) -> Result {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let listed = Command::new("git").current_dir(root()).args(list).output()?;
    ensure!(listed.status.success(), "this needs a git checkout, to know which files to copy");
    let names = String::from_utf8(listed.stdout)?;
    let names: Vec<_> = names.split('\0').filter(|name| root().join(name).is_file()).collect();

    // A file that has since been moved or deleted would break the build.
    let record = tree.with_extension("files");
    for old in fs::read_to_string(&record).unwrap_or_default().split_terminator('\0') {
        if !names.contains(&old) && fs::remove_file(tree.join(old)).is_ok() {
            // cargo would take an empty folder for a broken member of the workspace.
            _ = tree.join(old).ancestors().skip(1).try_for_each(fs::remove_dir);
        }
    }
    fs::write(record, names.join("\0"))?;

    let mut planted = bug.planted()?;
    for name in names {
        let wanted = match planted.remove(name) {
            Some(text) => text.into_bytes(),
            None => fs::read(root().join(name))?,
        };
        let copy = tree.join(name);
        if fs::read(&copy).ok().as_ref() != Some(&wanted) {
            fs::create_dir_all(copy.parent().unwrap_or(tree))?;
            fs::write(copy, wanted)?;
        }
    }
    Ok(())
}

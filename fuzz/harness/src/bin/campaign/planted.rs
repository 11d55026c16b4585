//! The experiment that shows the fuzzers can fail. It edits only a copy, under `target/`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::bugs::{BUGS, Bug};
use crate::fuzzer::{self, Sanitizer};
use crate::{Result, root, target};

const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) fn run(names: &[String]) -> Result {
    if let Some(unknown) = names.iter().find(|name| BUGS.iter().all(|bug| bug.name != *name)) {
        let known: Vec<_> = BUGS.iter().map(|bug| bug.name).collect();
        return Err(format!("no bug is named {unknown}; the bugs are {}", known.join(", ")).into());
    }
    let sound = fuzzer::build(root(), Sanitizer::None, None)?;
    let scratch = root().join("target/fuzz/planted");

    println!("| Bug | Target | Caught after | Runs |\n|---|---|---|---|");
    let mut missed = 0;
    for bug in BUGS.iter().filter(|bug| names.is_empty() || names.contains(&bug.name.into())) {
        let catch = hunt(bug, &scratch, &sound)?;
        missed += u32::from(catch.is_none());
        let outcome =
            catch.map_or("MISSED | ".into(), |(time, runs)| format!("{time:.1?} | {runs}"));
        println!("| `{}`: {} | {} | {outcome} |", bug.name, bug.story, bug.target);
    }
    eprintln!("The fuzzer's reports are in {}", scratch.display());
    if missed == 0 { Ok(()) } else { Err(format!("{missed} of the bugs went uncaught").into()) }
}

/// The time and the runs that it takes to catch `bug` from an empty corpus, shrinking included.
fn hunt(bug: &Bug, scratch: &Path, sound: &Path) -> Result<Option<(Duration, String)>> {
    let (target, tree) = (target(bug.target)?, scratch.join("tree"));
    copy_with(bug, &tree)?;
    let binaries = fuzzer::build(&tree, Sanitizer::None, Some(target))?;

    let work = fuzzer::empty_folder(&scratch.join(bug.name))?;
    let finding = work.join("finding");
    let mut fuzzer = fuzzer::command(&binaries, target, &work)?;
    fuzzer.arg(format!("-exact_artifact_path={}", finding.display()));
    fuzzer.args(["-seed=1", "-print_final_stats=1"]);
    fuzzer.arg(format!("-max_total_time={}", TIME_LIMIT.as_secs()));
    let began = Instant::now();
    let log = String::from_utf8_lossy(&fuzzer.output()?.stderr).into_owned();
    let time = began.elapsed();
    fs::write(work.join("report.txt"), &log)?;
    if !finding.exists() || time > TIME_LIMIT {
        return Ok(None);
    }

    if !fuzzer::command(sound, target, &work)?.arg(&finding).output()?.status.success() {
        return Err(format!("{} fails even with no planted bug", finding.display()).into());
    }
    let runs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
    Ok(Some((time, runs.unwrap_or("?").trim().to_owned())))
}

/// Makes `tree` the working tree with only this bug in it. Files that are already right keep
/// their dates, so that little is rebuilt.
fn copy_with(bug: &Bug, tree: &Path) -> Result {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let listed = Command::new("git").current_dir(root()).args(list).output()?;
    if !listed.status.success() {
        return Err("this needs a git checkout, to know which files to copy".into());
    }
    let names = String::from_utf8(listed.stdout)?;
    let names: Vec<_> = names.split('\0').filter(|name| root().join(name).is_file()).collect();

    // A file that has since been moved or deleted would break the build.
    let (record, listing) = (tree.with_extension("files"), names.join("\0"));
    if fs::read_to_string(&record).ok().as_ref() != Some(&listing) {
        fuzzer::empty_folder(tree)?;
        fs::write(record, listing)?;
    }
    for name in names {
        let wanted = if name == bug.path() {
            bug.planted()?.into_bytes()
        } else {
            fs::read(root().join(name))?
        };
        let copy = tree.join(name);
        if fs::read(&copy).ok().as_ref() != Some(&wanted) {
            fs::create_dir_all(copy.parent().unwrap_or(tree))?;
            fs::write(copy, wanted)?;
        }
    }
    Ok(())
}

//! Measures one run of a program, from a fresh process that does nothing else.
//!
//! Linux starts a child's peak memory at its parent's. The command holds large inputs, so it leaves
//! the starting and the waiting to a second copy of itself, which reports on standard error.

use std::ffi::OsString;
use std::process::Command;

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use crate::failure::Failure;
use crate::output;

/// Sets the report apart from what the program wrote.
const MARK: &str = "\nturnwise-usage: ";

/// What came of starting a program.
#[derive(Serialize, Deserialize)]
pub(super) enum Launched {
    NotStarted(String),
    /// With an exit status other than 0.
    Crashed(String),
    /// The usage covers the children that it waited for.
    Finished {
        cpu_seconds: f64,
        peak_bytes: u64,
    },
}

pub(super) fn launch(command: &[OsString]) -> Result<(), Failure> {
    let mut program = Command::new(&command[0]);
    #[cfg(unix)]
    crate::process::start_by_fork(&mut program);
    let ended = program.args(&command[1..]).spawn().and_then(|mut it| it.wait4());
    let launched = match ended {
        Err(error) => Launched::NotStarted(error.to_string()),
        Ok(ended) if !ended.status.success() => Launched::Crashed(ended.status.to_string()),
        Ok(ended) => Launched::Finished {
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            peak_bytes: ended.rusage.maxrss,
        },
    };
    output::note(format!("{MARK}{}", serde_json::to_string(&launched).map_err(Failure::new)?));
    Ok(())
}

/// The report in the end of a launcher's standard error.
pub(super) fn read(stderr: &[u8]) -> Option<Launched> {
    let stderr = String::from_utf8_lossy(stderr);
    serde_json::from_str(stderr.rsplit_once(MARK)?.1.lines().next()?).ok()
}

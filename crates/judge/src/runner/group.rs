//! A child with everything that it starts: a process group on Unix, a job object on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Dropping this ends every process of the group, on whichever path the run ends.
pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// The pipes that the command asked for. Call it once.
    pub(super) fn take_pipes(&mut self) -> (ChildStdout, ChildStderr) {
        let pipes = self.0.stdout().take().zip(self.0.stderr().take());
        pipes.expect("the command pipes both of its outputs")
    }

    /// The status of the first process, once it has ended. Others may live on.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // An error means that the group is already empty.
        let _ = self.0.start_kill();
        // The first process may have moved to another group, and waiting would then hang.
        let first = self.0.inner_mut();
        let _ = first.start_kill();
        let _ = first.wait();
    }
}

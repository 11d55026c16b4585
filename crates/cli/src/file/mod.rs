//! Every file that a command writes is whole or untouched, whether the disk fills, memory runs out
//! or a signal comes. It is written as a draft beside its place, and then renamed.

mod draft;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use self::draft::folder_of;
use crate::failure::Failure;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Makes `bytes` the contents of `path`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_with(path, |out| out.write_all(bytes))
}

/// Makes what `write` writes the contents of `path`. `write` must write no other file.
pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(64 << 10, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let written = destination(path).and_then(|destination| match destination {
        Destination::File(path) => draft::replace(&path, fill),
        Destination::Stream(stream) => fill(&stream),
    });
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::output(error),
        _ => Failure::file("write", path, &error),
    })
}

enum Destination {
    /// An ordinary file, or the place for one. It is not a link.
    File(PathBuf),
    /// A device, a pipe or an open descriptor, which must stay what it is.
    Stream(File),
}

fn destination(path: &Path) -> io::Result<Destination> {
    match path.metadata() {
        Ok(found) if !found.is_file() => return File::create(path).map(Destination::Stream),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // Link by link, since the last may lead to a file that is still to be made.
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if is_descriptor(&path) {
            // The shell has emptied the file already, unless the user asked it to append.
            return File::options().append(true).open(path).map(Destination::Stream);
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    Ok(Destination::File(path))
}

/// Whether `path` names one of the process's open files, as `/dev/stdout` does in the end.
fn is_descriptor(path: &Path) -> bool {
    let is_descriptors =
        |folder: PathBuf| folder.starts_with("/proc") || folder == Path::new("/dev/fd");
    folder_of(path).canonicalize().is_ok_and(is_descriptors)
}

//! A file that the user named, or standard input.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use turnwise_formats::{Problem, Reader};

use crate::failure::Failure;
use crate::progress::Progress;
use crate::stdio;

/// An open input, with no buffer of its own.
pub(crate) struct Input {
    /// What messages call it.
    pub(crate) name: String,
    /// Its length if it is an ordinary file. Anything else may keep a reader waiting.
    pub(crate) len: Option<u64>,
    file: File,
}

impl Input {
    /// Opens `path`, or standard input if it is `None` or `-`.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let (path, file) = match path.filter(|&path| !is_standard(path)) {
            Some(path) => (path, File::open(path)),
            None => (Path::new("<stdin>"), stdio::stdin()),
        };
        let file = file.map_err(|error| Failure::file("read", path, &error))?;
        let len = file_len(file.metadata());
        Ok(Self { name: path.to_string_lossy().into_owned(), len, file })
    }

    /// Its cases, which must be of `problem` if that is given.
    pub(crate) fn cases(self, problem: Option<Problem>) -> Reader<Self> {
        let typed = self.len.is_none() && self.file.is_terminal();
        Reader::new(self).expecting(problem).interactive(typed)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }

    /// The default would double its buffer, and fill all of that with zeros.
    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        self.file.read_to_end(buffer)
    }
}

/// A bar over the bytes of `paths`. Somebody who is typing gets none.
pub(crate) fn progress(label: &'static str, paths: &[PathBuf]) -> Progress {
    let is_typed = |path: &PathBuf| is_standard(path) && io::stdin().is_terminal();
    if !io::stderr().is_terminal() || paths.iter().any(is_typed) {
        return Progress::none();
    }
    let len = |path: &PathBuf| match is_standard(path) {
        true => file_len(stdio::stdin().ok()?.metadata()),
        false => file_len(path.metadata()),
    };
    Progress::new(label, paths.iter().map(len).sum())
}

/// Whether `path` is `-`, which stands for a standard stream.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

fn file_len(metadata: io::Result<Metadata>) -> Option<u64> {
    metadata.ok().filter(Metadata::is_file).map(|metadata| metadata.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_file_takes_no_more_memory_than_its_length() {
        let (file, mut bytes) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
        file.as_file().set_len(70_000).unwrap();
        Input::open(Some(file.path())).ok().unwrap().read_to_end(&mut bytes).unwrap();
        assert_eq!(bytes.len(), 70_000);
        assert!(bytes.capacity() < 71_000, "{}", bytes.capacity());
    }
}

//! Writes a file whole or not at all, so that a full disk costs nobody the file that was there.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::failure::Failure;

/// Makes `bytes` the contents of `path`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_with(path, |out| out.write_all(bytes))
}

/// Makes what `write` writes the contents of `path`.
pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(64 << 10, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let written = match path.symlink_metadata() {
        Ok(found) if found.is_file() => replace(path, fill),
        // A device, a pipe or a link, such as /dev/stdout, must stay what it is.
        Ok(_) => File::create(path).and_then(|file| fill(&file)),
        Err(_) => File::create_new(path)
            .and_then(|file| fill(&file).inspect_err(|_| _ = fs::remove_file(path))),
    };
    written.map_err(|error| Failure::file("write", path, &error))
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // Renaming alone would replace a file that is protected against writing.
    let permissions = OpenOptions::new().write(true).open(path)?.metadata()?.permissions();
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft = match tempfile::Builder::new().prefix("turnwise-").tempfile_in(folder) {
        // A file may be writable in a folder that is not.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            return fill(&File::create(path)?);
        }
        draft => draft?,
    };
    fill(draft.as_file())?;
    // Some file systems have no permissions to set.
    _ = draft.as_file().set_permissions(permissions);
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let old = folder.path().join("old");
        fs::write(&old, "precious").unwrap();
        for path in [&old, &folder.path().join("new")] {
            let written = write_with(path, |out| {
                out.write_all(&vec![0; 1 << 20])?;
                Err(io::ErrorKind::StorageFull.into())
            });
            assert!(written.unwrap_err().message().contains("cannot write"));
        }
        assert_eq!(fs::read(&old).unwrap(), b"precious");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn permissions_and_links_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write(&file, b"the first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        for (path, text) in [(&file, "second"), (&link, "third")] {
            write(path, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        }
    }
}

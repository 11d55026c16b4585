//! Saves a finding, replacing only files that an earlier finding left and nobody has changed.

use std::fs::{self, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::file;

/// Has a line with the name and the hash of each file that was written. If a later release hashes
/// differently, it merely takes the old files for somebody else's.
const RECORD: &str = ".turnwise-stress";

/// Writes `failure.EXTENSION` for each of `contents`, or `failure-2.EXTENSION` and so on if one of
/// those names is taken. Returns the paths.
pub(super) fn save(dir: &Path, contents: &[(&str, &[u8])]) -> Result<Vec<PathBuf>, Failure> {
    fs::create_dir_all(dir).map_err(|error| Failure::file("create", dir, &error))?;
    let record_path = dir.join(RECORD);
    let record = fs::read_to_string(&record_path).unwrap_or_default();
    let is_free = |name: &String| match dir.join(name).symlink_metadata() {
        Ok(found) if found.is_file() => fs::read(dir.join(name)).is_ok_and(|bytes| {
            record.split_inclusive('\n').any(|line| line == entry(name, &bytes))
        }),
        Ok(_) => false,
        Err(_) => true,
    };
    let names = (1..).map(|attempt| {
        let stem = if attempt == 1 { "failure".to_owned() } else { format!("failure-{attempt}") };
        contents.iter().map(|(extension, _)| format!("{stem}.{extension}")).collect::<Vec<_>>()
    });
    let names = { names }.find(|names| names.iter().all(is_free)).expect("the names never run out");

    let mut entries = String::new();
    for (name, (_, bytes)) in names.iter().zip(contents) {
        file::write(&dir.join(name), bytes)?;
        entries += &entry(name, bytes);
    }
    let record = OpenOptions::new().create(true).append(true).open(&record_path);
    // Without the record, the next finding only gets other names.
    _ = record.and_then(|mut record| record.write_all(entries.as_bytes()));
    Ok(names.iter().map(|name| dir.join(name)).collect())
}

fn entry(name: &str, bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{name} {:016x}\n", hasher.finish())
}

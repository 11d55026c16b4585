//! Simpler names for Abbott mazes, so that a name in a finding is odd only where that matters.

use turnwise_formats::{Case, Name};

use crate::entry::Entry;

/// `A` to `Z`, then `A1` to `Z1` and so on.
fn plain(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => letter.into(),
        round => format!("{letter}{round}"),
    }
}

pub(super) fn of(entry: &Entry) -> Option<&Name> {
    let Case::Abbott { name, .. } = &entry.case else { return None };
    Some(name)
}

fn renamed(entry: &Entry, new_name: String) -> Entry {
    let mut entry = entry.clone();
    if let Case::Abbott { name, .. } = &mut entry.case {
        *name = new_name.into();
    }
    entry
}

/// The same mazes, named `A`, `B` and so on.
pub(super) fn all_plain(entries: &[Entry]) -> Vec<Entry> {
    entries.iter().enumerate().map(|(index, entry)| renamed(entry, plain(index))).collect()
}

/// The entry at `index` under simpler names, the simplest first: its plain name, each shorter
/// start of its own, its own less one character, and its own with one character made an `A`.
pub(super) fn simpler(entry: &Entry, index: usize) -> impl Iterator<Item = Entry> + use<> {
    let name = of(entry).map(|name| name.to_text().into_owned()).filter(|it| *it != plain(index));
    let names = name.map_or_else(Vec::new, |name| {
        let places =
            || name.char_indices().map(|(at, it)| (&name[..at], &name[at + it.len_utf8()..]));
        let starts = places().map(|(before, _)| before.to_owned());
        let edits = |with| places().map(move |(before, after)| format!("{before}{with}{after}"));
        let names = [plain(index)].into_iter().chain(starts).chain(edits("")).chain(edits("A"));
        names.filter(|it| !["", "END", &name].contains(&it.as_str()) && it.trim() == it).collect()
    });
    let entry = entry.clone();
    names.into_iter().map(move |name| renamed(&entry, name))
}

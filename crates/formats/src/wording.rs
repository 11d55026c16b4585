//! Users' text and counts, as messages show them.

use std::borrow::Cow;

/// `text` made safe for a terminal. A tab becomes a space. Other control codes, and the marks
/// that reorder text, become escapes such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if acts(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// A word of the input, quoted for a message.
pub(crate) fn quote(word: &str) -> String {
    format!("`{}`", shorten(word, 24))
}

/// At most so many `characters` of `text`, and `...` if there were more.
pub fn shorten(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}...", &text[..cut]).into(),
        None => text.into(),
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

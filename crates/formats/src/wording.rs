//! Users' text and counts, as messages show them.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

/// Whether a terminal may act on `c`: a control code, or a mark that reorders text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` made safe for a terminal. A tab becomes a space. Other control codes, and the marks
/// that reorder text, become escapes such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if is_unprintable(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// Whether `bytes` hold control codes that no text would, so that showing them helps nobody.
pub fn is_binary(bytes: &[u8]) -> bool {
    // White space, Ctrl-Z and the escape that starts a colour all occur in text.
    let is_code = |byte: &&u8| byte.is_ascii_control() && !matches!(byte, 9..=13 | 0x1a | 0x1b);
    match bytes.iter().filter(is_code).take(2).count() {
        0 => false,
        1 => str::from_utf8(bytes).is_err(),
        _ => true,
    }
}

/// Whether `c` takes no room on a screen.
pub(crate) fn is_invisible(c: char) -> bool {
    c != '\t' && (c == '\u{ad}' || c.width().unwrap_or(0) == 0)
}

/// Whether `c` is the form of an ASCII character that East Asian keyboards type.
fn is_full_width(c: char) -> bool {
    matches!(c, '\u{ff01}'..='\u{ff5e}')
}

/// A character of the input, named so that it cannot be missed or taken for another.
pub(crate) fn describe(c: char) -> String {
    match c {
        '\t' => "a tab".to_owned(),
        _ if is_invisible(c) => format!("the invisible character U+{:04X}", u32::from(c)),
        _ if c.is_whitespace() => "a space".to_owned(),
        _ if is_full_width(c) => format!("the full-width `{c}`"),
        _ => format!("`{c}`"),
    }
}

/// Says that `word`, which messages call `what`, is not the `kind` of number that it should be.
pub(crate) fn not_a_number(what: &str, word: &str, kind: &str) -> String {
    let fault = match word.chars().find(|c| !c.is_ascii_digit()) {
        Some(c) if is_invisible(c) => format!("holds {}", describe(c)),
        Some(c) if c.is_numeric() && is_full_width(c) => "has full-width digits".to_owned(),
        Some(c) if c.is_numeric() => "has digits other than 0 to 9".to_owned(),
        _ => format!("is not {kind}"),
    };
    format!("{what} is {}, which {fault}", quote(word))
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

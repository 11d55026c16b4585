//! What makes a row of squares longer than it should be.

use super::{Line, is_blank};
use crate::Diagnostic;
use crate::wording::{describe, is_invisible, quote};

/// The error for a row that is too long because of something that was never meant as a square.
#[cold]
pub(crate) fn stray_text(line: &Line, width: u32) -> Option<Diagnostic> {
    let (text, width) = (line.text(), width as usize);
    if text.chars().count() <= width {
        return None;
    }
    if let Some((offset, found)) = text.char_indices().find(|&(_, c)| is_invisible(c)) {
        let cause = format!("this row holds {}", describe(found));
        return Some(line.error(offset, &cause, "nothing but squares"));
    }
    let separates = |c: char| is_blank(c) || matches!(c, ',' | ';' | '|');
    let (offset, separator) = text.char_indices().find(|&(_, c)| separates(c))?;
    let rest = text[offset..].trim_start_matches(is_blank);
    let (offset, cause) = if text[..offset].chars().count() == width {
        (text.len() - rest.len(), format!("{} follows the row's last square", quote(rest)))
    } else if text.chars().filter(|&c| !separates(c)).count() == width {
        let separators = match separator {
            '\t' => "tabs".to_owned(),
            _ if is_blank(separator) => "spaces".to_owned(),
            _ => format!("`{separator}`"),
        };
        (offset, format!("this row has {separators} between its squares"))
    } else {
        return None;
    };
    Some(line.error(offset, &cause, "the squares side by side, alone on their line"))
}

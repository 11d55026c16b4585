//! Judges the answer to one Monocycle case.

use super::words::{Mistake, Words};

pub(super) fn check(words: &mut Words, number: u64, right: Option<u64>) -> Result<(), Mistake> {
    let heading = format!("Case #{number}");
    if !words.eat(&heading) {
        return Err(words.unexpected(&format!("`{heading}`")));
    }
    let Some(claimed) = words.attempt(claim) else {
        return Err(words.unexpected(&match right {
            Some(time) => format!("`minimum time = {time} sec`"),
            None => "`destination not reachable`".to_owned(),
        }));
    };
    Err(words.wrong(match (right, claimed) {
        (Some(time), Some(claimed)) if time != claimed => {
            format!("the minimum time is {time} sec, not {claimed}")
        }
        (Some(time), None) => format!("the destination is reachable, in {time} sec"),
        (None, Some(claimed)) => {
            format!("the destination is not reachable, but the output says {claimed} sec")
        }
        _ => return Ok(()),
    }))
}

/// What the output says, if it has either of the two forms.
fn claim(words: &mut Words) -> Option<Option<u64>> {
    if words.eat("destination not reachable") {
        return Some(None);
    }
    let time = words.eat("minimum time =").then(|| words.number())??;
    words.eat("sec").then_some(Some(time))
}

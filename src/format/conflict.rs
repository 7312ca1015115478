//! Finds the markers that git leaves in a file when a merge fails.

use super::fault::Fault;
use crate::text::Span;

/// The fault at the first marker. A row of a grid can look like one marker, so one alone
/// counts only if `is_suspect`: the file has other faults, or its format has no such rows.
pub fn merge_conflict(text: &str, is_suspect: bool) -> Option<Fault> {
    let [opening, closing] = ["<<<<<<< ", ">>>>>>> "].map(|marker| {
        memchr::memmem::find_iter(text.as_bytes(), marker)
            .find(|&at| at == 0 || text[..at].ends_with(['\n', '\r']))
    });
    let at = opening.or(closing).filter(|_| is_suspect || opening.is_some() && closing.is_some())?;
    Some(Fault::syntax(Span::new(at, at + 7), "a merge conflict is still open here"))
}

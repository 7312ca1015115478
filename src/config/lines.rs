//! `toml_edit` prints a config with LF and with its dotted keys gathered. So only the lines that an edit
//! changes in that print are taken into the file.

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::text::line_ending;

/// Applies to `file` the change from `before` to `after`, which are `toml_edit`'s prints of it.
pub fn carry_over(before: &str, after: &str, file: &str) -> String {
    let own: Vec<&str> = file.split_inclusive('\n').collect();
    let printing = compare(file, before);
    let mut kept = (0..own.len()).filter(|&line| !printing.is_removed(line as u32));
    // For each line of `before`, the same line in `file`.
    let sources: Vec<Option<usize>> = (0..before.lines().count())
        .map(|line| if printing.is_added(line as u32) { None } else { kept.next() })
        .collect();

    let (new, newline) = (Vec::from_iter(after.lines()), line_ending(file));
    let (mut added_above, mut is_removed) = (vec![String::new(); own.len() + 1], vec![false; own.len()]);
    for hunk in compare(before, after).hunks() {
        let (start, end) = (hunk.before.start as usize, hunk.before.end as usize);
        sources[start..end].iter().flatten().for_each(|&line| is_removed[line] = true);
        let place = sources[start..].iter().find_map(|&line| line).unwrap_or(own.len());
        added_above[place].extend(hunk.after.flat_map(|line| [new[line as usize], newline]));
    }

    let mut text = String::with_capacity(after.len());
    for (line, added) in added_above.iter().enumerate() {
        if !added.is_empty() && !text.is_empty() && !text.ends_with('\n') {
            text += newline;
        }
        text += added;
        text.extend(own.get(line).copied().filter(|_| !is_removed[line]));
    }
    text
}

fn compare(old: &str, new: &str) -> Diff {
    let mut lines = InternedInput::default();
    lines.update_before(old.lines());
    lines.update_after(new.lines());
    Diff::compute(Algorithm::Myers, &lines)
}

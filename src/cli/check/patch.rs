//! The change to a file, as a patch for `patch -p0`.

use std::borrow::Cow;
use std::io::IsTerminal;
use std::ops::Range;
use std::path::Path;

use anstyle::Style;
use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};

use crate::cli::output::{BAD, BOLD, GOOD, Paint};
use crate::text::escape;

/// How many unchanged lines stand on each side of a change.
const CONTEXT: u32 = 3;

pub fn patch(path: &Path, old: &str, new: &str) -> String {
    let lines = InternedInput::new(old, new);
    let hunks: Vec<Hunk> = Diff::compute(Algorithm::Myers, &lines).hunks().collect();
    let (paint, is_terminal) = (Paint::for_stdout(), std::io::stdout().is_terminal());
    let name = name(path);
    let mut patch =
        ["---", "+++"].map(|sign| format!("{}\n", paint.with(BOLD, format!("{sign} {name}")))).concat();
    let write = |patch: &mut String, sign: char, style: Style, side: &[Token], range: Range<u32>| {
        for &token in &side[range.start as usize..range.end as usize] {
            let line: &str = lines.interner[token];
            let content = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
            let ending = match &line[content.len()..] {
                "" => "\n\\ No newline at end of file\n",
                ending => ending,
            };
            // `patch` needs every byte as it is, and a terminal must not obey any.
            let content = if is_terminal { escape::controls(content) } else { Cow::Borrowed(content) };
            *patch += &format!("{}{ending}", paint.with(style, format!("{sign}{content}")));
        }
    };
    for group in hunks.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let lead = CONTEXT.min(first.before.start);
        let trail = CONTEXT.min(lines.before.len() as u32 - last.before.end);
        patch += &format!(
            "@@ -{} +{} @@\n",
            place(first.before.start - lead..last.before.end + trail),
            place(first.after.start - lead..last.after.end + trail)
        );
        let mut written = first.before.start - lead;
        for hunk in group {
            write(&mut patch, ' ', Style::new(), &lines.before, written..hunk.before.start);
            write(&mut patch, '-', BAD, &lines.before, hunk.before.clone());
            write(&mut patch, '+', GOOD, &lines.after, hunk.after.clone());
            written = hunk.before.end;
        }
        write(&mut patch, ' ', Style::new(), &lines.before, written..written + trail);
    }
    patch
}

fn place(lines: Range<u32>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

/// A name as `patch` reads it: up to a tab, or else quoted as in C.
fn name(path: &Path) -> String {
    let is_special = |character| escape::is_unprintable(character) || matches!(character, '"' | '\\');
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if path.to_str().is_some() && !text.contains(is_special) && text.trim() == text {
        return if text.contains(' ') { text + "\t" } else { text };
    }
    let quoted = path.as_os_str().as_encoded_bytes().iter().map(|&byte| match byte {
        b' '..=b'~' if !is_special(byte.into()) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", quoted.collect::<String>())
}

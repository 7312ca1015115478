//! Rewrites a line of a `.gitignore` so that `globset` reads it as git does.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::Chars;

use crate::text::globs;

/// None for a line that git would never match.
pub fn to_glob(line: &str) -> Option<String> {
    let line = Some(globs::trim_end(line)).filter(|line| !line.starts_with('#'))?;
    let (negation, pattern) = line.split_at(usize::from(line.starts_with('!')));
    // A rewritten class may gain or lose a slash, so whether the line is anchored is settled first.
    let name = Some(pattern.strip_suffix('/').unwrap_or(pattern)).filter(|name| !name.is_empty())?;
    let mut glob = format!("{negation}/{}", if name.contains('/') { "" } else { "**/" });
    let mut rest = pattern.strip_prefix('/').unwrap_or(pattern).chars().peekable();
    while let Some(character) = rest.next() {
        match character {
            '\\' => glob.extend(['\\', rest.next()?]),
            '{' | '}' => glob.extend(['\\', character]),
            '[' => glob += &class(&mut rest)?,
            '*' if rest.peek() == Some(&'*') => {
                while rest.next_if_eq(&'*').is_some() {}
                glob += "**";
            }
            _ => glob.push(character),
        }
    }
    Some(glob)
}

/// Reads a class after its `[`. In git it may hold escapes, must be closed, and never matches a slash.
fn class(rest: &mut Peekable<Chars>) -> Option<String> {
    let is_negated = rest.next_if(|character| matches!(character, '!' | '^')).is_some();
    let (mut members, mut named, mut range_start) = (BTreeSet::new(), String::new(), None::<char>);
    let unescape = |character, rest: &mut Peekable<Chars>| match character {
        '\\' => rest.next(),
        _ => Some(character),
    };
    loop {
        let ahead: String = rest.clone().take("[:xdigit:]".len()).collect();
        match (rest.next()?, range_start.take()) {
            (']', _) if !(members.is_empty() && named.is_empty()) => break,
            ('-', Some(start)) if rest.peek() != Some(&']') => {
                // Git compares bytes, so a range means something only in ASCII.
                members.extend(start..=unescape(rest.next()?, rest)?.min('\x7f'));
            }
            ('[', _) if ahead.starts_with("[:") && ahead.contains(":]") => {
                named.push('[');
                named.extend(rest.by_ref().take_while(|&character| character != ']').chain([']']));
            }
            (character, _) => {
                range_start = Some(unescape(character, rest)?);
                members.extend(range_start);
            }
        }
    }
    // globset takes `]` literally only at the start, and `-` at the end. No path holds a NUL, which
    // keeps a `!` from coming first.
    members.remove(&'/');
    let [bracket, dash] = [']', '-'].map(|special| String::from_iter(members.take(&special)));
    let (negation, slash) = if is_negated { ("!", "/") } else { ("", "") };
    Some(format!("[{negation}{bracket}\0{slash}{}{named}{dash}]", String::from_iter(members)))
}

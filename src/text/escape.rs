//! Keeps text from a level as text, wherever it is shown.

use std::borrow::Cow;

use serde::Serialize;

use super::phrase;

/// Characters that steer a terminal, reorder text, show as nothing or are illegal in XML.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn rewrite(text: &str, replacement: impl Fn(char) -> Option<String>) -> Cow<'_, str> {
    if !text.chars().any(|character| replacement(character).is_some()) {
        return Cow::Borrowed(text);
    }
    let mut result = String::with_capacity(text.len() + 16);
    for character in text.chars() {
        match replacement(character) {
            Some(escaped) => result.push_str(&escaped),
            None => result.push(character),
        }
    }
    Cow::Owned(result)
}

fn unprintable(character: char) -> Option<String> {
    is_unprintable(character).then(|| match character {
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ => format!("\\u{:04x}", u32::from(character)),
    })
}

/// Text that is safe on one line of a terminal.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.into()
    } else {
        rewrite(text, unprintable)
    }
}

/// As `plain`, but tabs and no-break spaces stay, for a line of a patch or a file's name in an annotation.
pub fn controls(text: &str) -> Cow<'_, str> {
    rewrite(text, |character| unprintable(character).filter(|_| !matches!(character, '\t' | '\u{a0}')))
}

/// A name from a level, safe to print and short enough for a message.
pub fn name(text: &str) -> Cow<'_, str> {
    match (text.len() > 48).then(|| text.char_indices().nth(48)).flatten() {
        Some((cut, _)) => Cow::Owned(format!("{}…", plain(&text[..cut]))),
        None => plain(text),
    }
}

/// A rule, safe to print and short enough for a list.
pub fn rule(text: &str) -> String {
    phrase::shorten(&plain(text), 200)
}

/// For XML, SVG and HTML, in content and in attributes.
pub fn xml(text: &str) -> Cow<'_, str> {
    rewrite(text, |character| match character {
        '&' => Some("&amp;".into()),
        '<' => Some("&lt;".into()),
        '>' => Some("&gt;".into()),
        '"' => Some("&quot;".into()),
        '\'' => Some("&apos;".into()),
        _ => unprintable(character),
    })
}

/// A Markdown code span, inside which nothing is markup, a link or a mention.
pub fn code_span(text: &str) -> String {
    let text = plain(text);
    let ticks = "`".repeat(longest_backtick_run(&text) + 1);
    let pad = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// A line of Markdown that shows just this text: a code span, unless it is all plain words.
pub fn markdown(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || " ,;()…'".contains(character);
    if text.split(": ").flat_map(str::chars).all(is_plain) { text.into() } else { code_span(text) }
}

/// A fenced Markdown block that its content cannot close.
pub fn code_block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// A message for a place that shows plain text, with quotes for its backticks.
pub fn without_markdown(message: &str) -> String {
    message.replace('`', "'")
}

/// Text for a CI log, where GitHub's runner obeys `##[command]` anywhere in a line.
pub fn without_commands(text: &str) -> String {
    text.replace("##[", "## [")
}

/// A message for an editor's notification, where VS Code makes a link of `[text](target)`.
pub fn without_links(message: &str) -> String {
    without_markdown(message).replace("](", "] (")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// A JSON string literal that is safe in a terminal.
pub fn json(text: &str) -> String {
    to_json(text)
}

/// A value as JSON on one line, safe in a terminal.
pub fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    let written = serde_json::to_string(value).expect("keys are strings, so this is JSON");
    match within_json(&written) {
        Cow::Owned(escaped) => escaped,
        Cow::Borrowed(_) => written,
    }
}

/// JSON text of the same value, with what JSON allows raw in a string but a terminal acts on escaped.
fn within_json(json: &str) -> Cow<'_, str> {
    if json.is_ascii() && !json.contains('\x7f') {
        return json.into();
    }
    rewrite(json, |character| unprintable(character).filter(|_| character >= '\x7f'))
}

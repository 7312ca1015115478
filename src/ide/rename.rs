//! Renames a noun throughout one level: its words, its objects, and what its `expect` says of it.

use super::object_at;
use crate::analysis::update::PuzzleUpdate;
use crate::analysis::{Analysis, CompiledLevel};
use crate::config::FileSettings;
use crate::config::storing::{self, SolutionEdits};
use crate::engine::{Expect, Lexicon, ObjectId, Role, Word, WordId, word_kind, word_name};
use crate::format::edit::Change;
use crate::text::{self, Edit, Span, escape};

/// A noun under the cursor, as a word or as an object.
pub struct RenameTarget<'a> {
    level: &'a CompiledLevel,
    noun: WordId,
    /// The name within the kind, or the whole symbol that stands for it.
    pub span: Span,
    /// In capitals for a word, and in small letters for an object.
    pub name: &'a str,
}

#[derive(Default)]
pub struct Renamed {
    pub edits: Vec<Edit>,
    /// The level's index and its new `expect`, if that stands in the config.
    in_config: Option<(usize, PuzzleUpdate)>,
}

impl Renamed {
    pub fn config_edits(&self, analysis: &Analysis, file: &FileSettings) -> Result<Vec<Edit>, String> {
        let Some((level, update)) = &self.in_config else { return Ok(Vec::new()) };
        Ok(match storing::plan(file, analysis, *level, update, &file.path)? {
            SolutionEdits::InConfig { edits, .. } => edits,
            SolutionEdits::InLevel(_) => Vec::new(),
        })
    }
}

/// An error is a sentence for the author.
pub fn target(analysis: &Analysis, offset: usize) -> Result<RenameTarget<'_>, String> {
    const ADVICE: &str = "Put the cursor on a noun, such as ROCK, or on one of its objects.";
    let (level, object) = object_at(analysis, offset).ok_or(ADVICE)?;
    let (book, symbol) = (&level.book, level.map.of(object).ok_or(ADVICE)?.kind);
    let noun = noun_of(level, object).filter(|&word| book.lexicon.role(word) == Role::Noun).ok_or(ADVICE)?;
    refuse_special(&book.lexicon, noun)?;
    if let Some(reason) = analysis.read_only_reason(level) {
        return Err(reason);
    }
    let name = book.board.name(object);
    let start = symbol.of(analysis.text()).rfind(name).map(|at| symbol.start() + at);
    let span = start.map_or(symbol, |start| Span::new(start, start + name.len()));
    Ok(RenameTarget { level, noun, span, name })
}

/// `typed` may be `KEKE`, `keke` or `text:KEKE`.
pub fn rename(analysis: &Analysis, offset: usize, typed: &str) -> Result<Renamed, String> {
    let RenameTarget { level, noun, .. } = target(analysis, offset)?;
    let (board, lexicon) = (&level.book.board, &*level.book.lexicon);
    let typed = word_name(typed.trim()).unwrap_or(typed.trim());
    let name = if lexicon.get(typed).is_some() { typed.to_owned() } else { typed.to_uppercase() };
    if name.is_empty() || !name.chars().all(is_part_of_name) {
        return Err("A noun is one word, of letters and digits.".into());
    }
    if level.notes.lacks_part() {
        return Err("Mend the level first: the noun may be in the part that cannot be read.".into());
    }
    let old = lexicon.name(noun);
    let mentions = |within: Option<Span>| mentions(analysis.text(), within.unwrap_or_default(), old);
    let replace = |span| Change::Text(Edit::replace(span, &*name));
    let mut changes = match lexicon.get(&name) {
        Some(same) if same == noun => return Ok(Renamed::default()),
        Some(word) if lexicon.role(word) != Role::Noun => {
            return Err(format!(
                "{} is {}, not a noun.",
                escape::name(&name),
                lexicon.role(word).described()
            ));
        }
        Some(word) => refuse_special(lexicon, word).map(|()| Vec::new())?,
        None if level.notes.words.iter().any(|word| word.name == old) => {
            let exact = mentions(level.map.words).into_iter().filter(|span| span.of(analysis.text()) == old);
            exact.map(replace).collect()
        }
        None if level.notes.traits.carries_marks => vec![Change::Define(Word::new(&name, Role::Noun))],
        None => return Err(format!("{} is not a word. Add it to the word list first.", escape::name(&name))),
    };
    // Under `uses`, a name without `text:` is the kind of an object.
    let is_object = |span: Span| {
        let mut kinds =
            level.map.expected.iter().filter(|it| it.key == "uses" && word_name(&it.text).is_none());
        kinds.any(|kind| kind.span.touches(span.start()))
    };
    changes.extend(mentions(level.map.expect).into_iter().map(|span| match is_object(span) {
        true => Change::Text(Edit::replace(span, name.to_lowercase())),
        false => replace(span),
    }));
    let renamed = board.objects().filter(|&object| noun_of(level, object) == Some(noun));
    changes.extend(renamed.map(|object| {
        let kind =
            if word_name(board.kind(object)).is_some() { word_kind(&name) } else { name.to_lowercase() };
        Change::SetKind(object, kind)
    }));
    let edits = analysis.try_edits(level, &changes)?;
    let expect =
        Vec::from_iter(level.puzzle.expect.iter().map(|table| renamed_in(table.clone(), old, &name)));
    let is_in_config = level.notes.expect.is_empty() && expect != level.puzzle.expect;
    let update = PuzzleUpdate { solutions: None, expect: Some(expect) };
    Ok(Renamed { edits, in_config: is_in_config.then_some((level.index, update)) })
}

fn renamed_in(mut table: Expect, old: &str, new: &str) -> Expect {
    let rename = |entry: &mut String, new: &str| {
        let places = mentions(entry, Span::new(0, entry.len()), old);
        *entry = text::apply(entry, places.into_iter().map(|span| Edit::replace(span, new)).collect());
    };
    let Expect { forms, breaks, uses, never, moves: _ } = &mut table;
    [forms, breaks, never].into_iter().flatten().for_each(|rule| rename(rule, new));
    for kind in uses {
        rename(kind, &if word_name(kind).is_some() { new.into() } else { new.to_lowercase() });
    }
    table
}

fn noun_of(level: &CompiledLevel, object: ObjectId) -> Option<WordId> {
    let book = &level.book;
    book.word(object).or_else(|| book.lexicon.noun_for(book.board.kind(object)))
}

fn refuse_special(lexicon: &Lexicon, noun: WordId) -> Result<(), String> {
    match lexicon.is_ordinary(noun) {
        true => Ok(()),
        false => Err(format!(
            "{} has a meaning of its own, and names no object.",
            escape::name(lexicon.name(noun))
        )),
    }
}

fn is_part_of_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// Each whole word `old` in the values of a part of the text, in any letter case.
fn mentions(text: &str, within: Span, old: &str) -> Vec<Span> {
    let (part, old) = (within.of(text).to_ascii_uppercase(), old.to_ascii_uppercase());
    let starts = part.match_indices(&old).map(|(at, _)| within.start() + at);
    let spans = starts.map(|start| Span::new(start, start + old.len()));
    let is_whole = |span: &Span| {
        let (before, after) = (&text[..span.start()], &text[span.end()..]);
        let is_key = after.strip_prefix('"').is_some_and(|rest| rest.trim_start().starts_with(':'));
        !before.ends_with(is_part_of_name) && !after.starts_with(is_part_of_name) && !is_key
    };
    spans.filter(is_whole).collect()
}

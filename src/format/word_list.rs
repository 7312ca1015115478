//! Reads a list of words: a `words.json`, or the `words` of a level.

use super::json::layout::{self, Layout};
use super::json::{Fields, Scanner, Token, Value};
use super::keys::slips::{is_meaning, misspelt};
use super::keys::unread::{OwnKeys, UnreadKey, is_slip};
use super::sink::Faults;
use super::{Decoded, Fault};
use crate::engine::{Accepts, Dialect, Lexicon, Role, Word, word_name};
use crate::text::{Edit, Span, escape, suggest};

/// The name of a word, and a key of its entry that cannot be read.
pub type UnreadInWord = (String, UnreadKey);

#[derive(Debug, Default)]
pub struct WordList {
    pub words: Vec<Word>,
    pub faults: Vec<Fault>,
    pub unread: Vec<UnreadInWord>,
    /// Where the list stands in its text.
    pub span: Span,
}

pub fn read_file(text: &Decoded) -> WordList {
    let mut scanner = Scanner::new(text.content());
    let root = scanner.root();
    let (mut faults, mut unread) = (Faults::default(), Vec::new());
    let words = read_list(&mut scanner, &root, &mut faults, &mut unread);
    let span = scanner.skip(&root);
    let faults = [scanner.finish(&root), faults.into_vec()].concat();
    WordList { words, unread, faults: text.fault().cloned().map_or(faults, |fault| vec![fault]), span }
}

/// Adds a word to the word list at `list`, laid out like the last one.
pub fn add_word(text: &str, list: Span, word: &Word) -> Option<Edit> {
    let layout = layout::last_item(text, list).map_or(Layout::plain(true), |last| Layout::of(text, last));
    layout::push(text, list, &entry(&layout, word))
}

pub(super) fn entry(layout: &Layout, word: &Word) -> String {
    let mut fields = vec![("name", escape::json(&word.name)), ("role", escape::json(word.role.name()))];
    fields.extend(word.means.as_deref().map(|means| ("means", escape::json(means))));
    layout.object(&fields)
}

pub(super) fn read_list(
    scanner: &mut Scanner,
    list: &Token,
    faults: &mut Faults,
    unread: &mut Vec<UnreadInWord>,
) -> Vec<Word> {
    let expected = r#"words are a list of entries like {"name": "SLIME", "role": "noun"}"#;
    let mut words = Vec::new();
    if list.value != Value::Array {
        faults.extend(list.new_mismatch(expected));
        return words;
    }
    scanner.entries(list, |scanner, item| {
        match item.value {
            Value::Object => words.extend(read_word(scanner, item, faults, unread)),
            _ => faults.extend(item.new_mismatch(expected)),
        }
        scanner.stop_if_full(faults);
    });
    words
}

fn read_word<'a>(
    scanner: &mut Scanner<'a>,
    open: &Token,
    faults: &mut Faults,
    unread: &mut Vec<UnreadInWord>,
) -> Option<Word> {
    let mut fields = Fields::new(["name", "role"]);
    let mut spellable = None;
    let (mut accepts, mut means, mut found) = (None, None, Vec::new());
    let closed = scanner.members(open, |scanner, key, token| match &*key.name {
        "accepts" => accepts = read_accepts(scanner, token, faults),
        "spellable" => spellable = read_flag(token, "spellable", faults),
        "means" => means = Some((token.clone(), scanner.skip(token))),
        _ => {
            fields.note(scanner, key, token, faults);
            found.extend(misspelt(scanner, key, token, ["means", "accepts"]));
        }
    });
    if closed.intact {
        fields.report_missing("this word", closed.span, faults);
    }
    let [name, role] = fields.values;
    let (name_token, role_token) = (name?, role?);
    let name = string(&name_token, "a word's name", faults)?;
    let meaning = means.as_ref().and_then(|(token, _)| token.as_str()).map(str::to_owned);
    let word = Word {
        name: name.to_owned(),
        role: read_role(&role_token, faults)?,
        accepts,
        means: meaning,
        spellable,
    };
    if let Some(problem) = problem_with(&word) {
        faults.push(Fault::shape(name_token.span, problem));
        return None;
    }
    let is_taken = |key| if key == "means" { means.is_some() } else { word.accepts.is_some() };
    found.iter_mut().filter(|slip| is_taken(slip.key)).for_each(|slip| slip.repair = None);
    found.extend(means.and_then(|(token, span)| unread_meaning(&word, &token, span)));
    unread.extend(found.into_iter().map(|key| (word.name.clone(), key)));
    Some(word)
}

fn unread_meaning(word: &Word, token: &Token, span: Span) -> Option<UnreadKey> {
    let Some(typed) = token.as_str() else {
        let problem = format!("it is {}, not a built-in word such as \"DEFEAT\"", token.describe());
        return (token.value != Value::Null).then(|| UnreadKey::value("means", span, &problem));
    };
    let unread = UnreadKey::value("means", span, &problem_with_meaning(word)?);
    Some(match nearest_meanings(word)[..] {
        [ref meant] => {
            unread.repaired_by(meant, is_slip(typed, meant), Edit::replace(span, escape::json(meant)))
        }
        _ => unread,
    })
}

/// Drops what the words of a JSON list say under keys that are the engine's own.
pub fn forget_own_keys(words: &mut [Word], own_keys: &OwnKeys) {
    words.iter_mut().filter(|_| own_keys.contains("means")).for_each(|word| word.means = None);
}

/// What a word's `means` may be a slip for.
fn nearest_meanings(word: &Word) -> Vec<String> {
    let Some(means) = word.means.as_deref().filter(|means| !is_meaning(means)) else { return Vec::new() };
    let lexicon = Lexicon::built_in(Dialect::Game);
    let alike = lexicon.words().filter(|&stock| lexicon.role(stock) == word.role);
    let names = alike.map(|stock| lexicon.name(stock)).chain(["nothing"]);
    suggest::nearest(means, names).into_iter().map(str::to_owned).collect()
}

/// Why a well-formed entry still cannot be meant as it stands.
pub fn problem_with(word: &Word) -> Option<String> {
    let name = escape::name(&word.name);
    let stock_role = Lexicon::stock_word(&word.name).map(|stock| stock.role);
    if word.role == Role::Operator && matches!(stock_role, None | Some(Role::Noun | Role::Property)) {
        return Some(format!(
            "{name} is not a built-in joining word such as IS or AND; give it a role such as \"verb\""
        ));
    }
    word_name(&word.name).map(|_| format!("write the name {name} without \"text:\""))
}

/// Why a word cannot mean what it says it does.
pub fn problem_with_meaning(word: &Word) -> Option<String> {
    let means = word.means.as_deref().filter(|&means| !matches!(means, "nothing" | "unknown"))?;
    let (name, shown) = (escape::name(&word.name), escape::name(means));
    match Lexicon::stock_word(means) {
        Some(stock) if stock.role == word.role => None,
        Some(stock) => Some(format!(
            "{name} has the role \"{}\", so it cannot mean {shown}, whose role is \"{}\"",
            word.role.name(),
            stock.role.name()
        )),
        None => {
            let hint = nearest_meanings(word).first().map(|name| format!("; did you mean `{name}`?"));
            Some(format!("`{shown}` is not a built-in word, nor \"nothing\"{}", hint.unwrap_or_default()))
        }
    }
}

fn read_role(token: &Token, faults: &mut Faults) -> Option<Role> {
    let name = string(token, "a role", faults)?;
    let named = |name: &str| Role::ALL.into_iter().find(|role| role.name() == name);
    named(name).or_else(|| {
        let names = Role::ALL.map(Role::name);
        let problem = format!("there is no role \"{}\"", escape::name(name));
        faults.push(match suggest::nearest(name, names).first() {
            Some(meant) => Fault::shape(token.span, format!("{problem}; did you mean \"{meant}\"?"))
                .repaired_by(
                    format!("Write \"{meant}\""),
                    meant.eq_ignore_ascii_case(name),
                    Edit::replace(token.span, escape::json(meant)),
                ),
            None => Fault::shape(token.span, format!("{problem}; the roles are {}", names.join(", "))),
        });
        None
    })
}

fn read_accepts(scanner: &mut Scanner, open: &Token, faults: &mut Faults) -> Option<Accepts> {
    let wrong = |span| Fault::shape(span, r#""accepts" must look like {"roles": ["noun"], "words": ["UP"]}"#);
    if open.value != Value::Object {
        faults.push(wrong(open.span));
        return None;
    }
    let mut accepts = Accepts::default();
    scanner.members(open, |scanner, key, token| {
        if token.value != Value::Array || !matches!(&*key.name, "roles" | "words") {
            faults.push(wrong(key.span));
            return scanner.stop_if_full(faults);
        }
        scanner.entries(token, |scanner, item| {
            match &*key.name {
                "roles" => {
                    accepts.roles.extend(read_role(item, faults).filter(|role| !accepts.roles.contains(role)))
                }
                _ => accepts.words.extend(string(item, "an accepted word", faults).map(str::to_owned)),
            }
            scanner.stop_if_full(faults);
        });
    });
    Some(accepts)
}

fn read_flag(token: &Token, key: &str, faults: &mut Faults) -> Option<bool> {
    if let Value::Bool(flag) = token.value {
        return Some(flag);
    }
    faults.extend(token.new_mismatch(&format!(r#""{key}" must be true or false"#)));
    None
}

fn string<'t>(token: &'t Token, what: &str, faults: &mut Faults) -> Option<&'t str> {
    if token.as_str().is_none() {
        faults.extend(token.new_mismatch(&format!("{what} must be a string")));
    }
    token.as_str()
}

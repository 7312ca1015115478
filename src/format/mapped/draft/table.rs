//! Writes the drafted table.

use foldhash::HashMap;

use super::sample::Sample;
use super::{json, names, text};
use crate::engine::{Axis, Cell, Dialect, Lexicon, Role, Word, word_name};
use crate::format::Text;
use crate::format::mapped::pattern::Pattern;
use crate::format::mapped::symbols::{Alphabet, SymbolTable, UNNAMED};
use crate::text::escape;

pub struct TableDraft {
    /// The table as TOML.
    pub table: String,
    /// How many symbols only the author can name.
    pub unnamed: usize,
    /// The sample has words that only the `game` dialect reads.
    pub needs_game_dialect: bool,
}

/// `path` is the sample's, from the config's folder, with slashes. The error says why there is no draft.
pub fn draft(path: &str, content: &str) -> Result<TableDraft, String> {
    if content.len() > Text::SHAPE_BYTES {
        return Err("it is larger than 1 MiB; pick a smaller level".into());
    }
    let mut sample = match serde_json::from_str(content) {
        Ok(root @ (serde_json::Value::Object(_) | serde_json::Value::Array(_))) => json::sample(&root)
            .ok_or("it has no entries with a name and two coordinates, and no list of rows")?,
        Err(error) if content.trim_start().starts_with('{') && content.contains("\":") => {
            return Err(format!("it is not valid JSON: {error}"));
        }
        _ => text::sample(content).ok_or("it has neither lines of objects nor a grid")?,
    };
    let symbols = names::symbols_of(&sample);
    let sources =
        |patterns: &[Pattern]| patterns.iter().map(|pattern| pattern.source().to_owned()).collect::<Vec<_>>();
    sample.set("word", &sources(&symbols.word), "text_{name}");
    sample.set("object", &sources(&symbols.object), "{name}");
    let words = words(&sample, &symbols);
    sample.keys.extend(reads_upwards(&words).then(|| ("y-up", "true".to_owned())));

    let mut table = format!("[[format]]\nfiles = [{}]\n", escape::json(&files_like(path)));
    table.extend(sample.keys.iter().map(|(key, value)| format!("{key} = {value}\n")));
    let unnamed = symbols.legend.values().filter(|kind| *kind == UNNAMED).count();
    if !symbols.legend.is_empty() {
        table += "\n[format.legend]\n";
    }
    if unnamed > 0 {
        table += "# Put a kind in place of each \"?\": \"wall\" for an object, \"text:WALL\" for a word, \"\" for nothing.\n";
    }
    for (symbol, kind) in &symbols.legend {
        let is_bare = !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_alphanumeric());
        table += &format!(
            "{} = {}\n",
            if is_bare { symbol.clone() } else { escape::json(symbol) },
            escape::json(kind)
        );
    }
    Ok(TableDraft {
        table,
        unnamed,
        needs_game_dialect: words.values().any(|word| !Dialect::Classic.has(word)),
    })
}

fn words(sample: &Sample, symbols: &SymbolTable) -> HashMap<Cell, &'static Word> {
    let word = |symbol, is_text| Lexicon::stock_word(word_name(&symbols.meaning(symbol, is_text).kind)?);
    sample
        .symbols
        .iter()
        .filter_map(|placed| Some((placed.cell, word(&placed.symbol, placed.is_text)?)))
        .collect()
}

/// Whether more of the sentences in columns read with y falling than with y growing.
fn reads_upwards(words: &HashMap<Cell, &Word>) -> bool {
    let sentences = |step: i64| {
        let is = |cell: Cell, tiles: i64, role| {
            words.get(&cell.step(Axis::Down, tiles * step)).is_some_and(|word| word.role == role)
        };
        words
            .keys()
            .filter(|&&cell| {
                is(cell, 0, Role::Noun) && is(cell, 1, Role::Verb) && is(cell, 2, Role::Property)
            })
            .count()
    };
    sentences(-1) > sentences(1)
}

/// A pattern for the files beside the sample that are likely to be levels too.
fn files_like(path: &str) -> String {
    let literal = |text: &str| {
        text.chars()
            .map(|c| if "[]*?{}".contains(c) { "?".into() } else { c.to_string() })
            .collect::<String>()
    };
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, ending) = name
        .rsplit_once('.')
        .map_or((name, String::new()), |(stem, ending)| (stem, format!(".{}", literal(ending))));
    if !folder.is_empty() {
        return format!("{}/*{ending}", literal(folder));
    }
    // The top of a project has other files with the common endings, so there only a number may differ.
    let is_common = ["", ".json", ".txt", ".csv", ".md"].contains(&&*ending);
    let parts: Vec<_> = stem.split(|c: char| c.is_ascii_digit()).map(literal).collect();
    let numbered = parts.join("*").split('*').filter(|part| !part.is_empty()).count();
    match is_common {
        true if numbered > 0 => {
            format!("/{}{ending}", parts.join("*").replace("***", "*").replace("**", "*"))
        }
        true => format!("/{}", literal(name)),
        false => format!("*{ending}"),
    }
}

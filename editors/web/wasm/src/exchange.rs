//! Levels on their way in and out: opened, shared, or exported as a pack.

use std::path::Path;

use babalint::__core::analysis::{CompiledLevel, convert};
use babalint::__core::ide::pack::Pack;
use babalint::__core::text::escape;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{self, File, Files};

/// The text to edit for a file that was chosen or dropped, or why there is none.
pub fn open(file: &File) -> Result<Value, String> {
    let analysis = file.analysis;
    if let Some(fault) = analysis.source.as_ref().and_then(|source| source.fault()) {
        return Err(fault.message.clone());
    }
    // A mistake in a text is what the editor is for. A binary file cannot be mended here.
    let is_fatal = |code| code == "limit-exceeded" || analysis.source.is_none();
    if let Some(fault) = analysis.faults().find(|fault| is_fatal(fault.lint.code)) {
        return Err(fault.message.clone());
    }
    if analysis.source.is_some() {
        return Ok(json!({ "name": file.name, "text": analysis.text() }));
    }
    let level = analysis.levels.first().ok_or("it holds no level")?;
    let lost = if level.notes.links.is_empty() { "" } else { ", without its links to other levels" };
    let mut converted = as_native(file, level);
    converted["note"] = json!(format!("{} was converted to JSON{lost}.", escape::name(file.name)));
    Ok(converted)
}

/// A file that holds one level, and needs no other file.
pub fn share(file: &File, level: &CompiledLevel) -> Value {
    let stands_alone = !file.analysis.is_set && file.settings.config.file.is_none();
    // Converting would drop the part that cannot be read, which may be what the link is about.
    if stands_alone || !level.is_whole {
        json!({ "name": file.name, "text": file.analysis.text() })
    } else {
        as_native(file, level)
    }
}

fn as_native(file: &File, level: &CompiledLevel) -> Value {
    let stem = Path::new(file.name).file_stem().unwrap_or_default().to_string_lossy();
    let name =
        if file.analysis.is_set { format!("{stem}-{}.json", level.index) } else { format!("{stem}.json") };
    json!({ "name": name, "text": convert::to_native(level, &file.settings.resolve()) })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExportParams {
    uris: Vec<String>,
    title: String,
    has_hints: bool,
    page: String,
}

pub fn export(files: &Files, params: ExportParams) -> Result<Value, String> {
    let (mut pack, mut losses) = (Pack::new(params.title, params.has_hints), Vec::new());
    for name in &params.uris {
        let File { analysis, settings, .. } = files.get(name)?;
        if files::holds_settings(&settings) {
            continue;
        }
        let name = escape::name(name);
        if let Some(fault) = analysis.faults().next() {
            return Err(format!("{name}: {}", fault.message));
        }
        for level in analysis.levels.iter() {
            let title = analysis.title_of(level).filter(|_| analysis.is_set);
            let place = title.map_or_else(|| name.to_string(), |title| format!("{name}, {title}"));
            let lost =
                pack.add(&settings.path, analysis, level).map_err(|cause| format!("{place}: {cause}"))?;
            losses.extend(lost.into_iter().map(|loss| format!("{place}: {loss}")));
        }
    }
    Ok(json!({ "html": pack.in_page(&params.page)?, "losses": losses }))
}

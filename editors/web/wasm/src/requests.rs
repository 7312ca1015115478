//! Routes each request. Those of the board go to the code that answers them in the server too.

use std::collections::BTreeMap;
use std::path::Path;

use babalint::__core::analysis::CompiledLevel;
use babalint::__core::ide::board::{self, AdviceRequest, LevelChoice, Request, Scope};
use babalint::__core::ide::ranges::Ranges;
use babalint::__core::text::Unit;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::{self, Content, File, Files};
use crate::{exchange, searches, text};

#[derive(Deserialize)]
pub struct Message {
    /// The files that have changed since the last request.
    changed: BTreeMap<String, Option<Content>>,
    method: String,
    params: Value,
}

pub fn reply(files: &mut Files, Message { changed, method, params }: Message) -> Value {
    changed.into_iter().for_each(|(name, content)| files.set(&name, content));
    match answer(files, &method, &params) {
        Ok(result) => json!({ "result": result }),
        Err(refusal) => json!({ "refusal": refusal }),
    }
}

/// The error is for the author.
fn answer(files: &mut Files, method: &str, params: &Value) -> Result<Value, String> {
    let name = params["uri"].as_str().unwrap_or_default();
    match method {
        "export" => return exchange::export(files, parse(params)?),
        "record" => return searches::record(files, name, parse(params)?),
        _ => {}
    }
    let file = &files.get(name)?;
    let ranges = &Ranges::new(file.analysis.text(), Unit::Utf16);
    let level =
        || -> Result<&CompiledLevel, String> { parse::<LevelChoice>(params)?.level(file.analysis, ranges) };
    Ok(match method {
        "actions" => text::actions(file, ranges, parse(params)?),
        "completions" => text::completions(file, ranges, parse(params)?),
        "diagnostics" => text::diagnostics(file, ranges, files.problems()),
        "hints" => text::hints(file, ranges, parse(params)?),
        "hover" => text::hover(file, ranges, parse(params)?),
        "open" => exchange::open(file)?,
        "puzzle" => searches::puzzle(file, level()?),
        "review" => searches::review(level()?)?,
        "search" => searches::search(level()?, parse(params)?)?,
        "share" => exchange::share(file, level()?),
        _ if board::ADVICE_METHODS.contains(&method) => {
            let (_, request) =
                AdviceRequest::parse(method, params.clone()).map_err(|error| error.to_string())?;
            request.answer(level()?, &searches::Clock)?
        }
        _ => for_board(files, file, ranges, method, params)?,
    })
}

fn parse<'a, T: Deserialize<'a>>(params: &'a Value) -> Result<T, String> {
    T::deserialize(params).map_err(|error| error.to_string())
}

fn for_board(
    files: &Files,
    file: &File,
    ranges: &Ranges,
    method: &str,
    params: &Value,
) -> Result<Value, String> {
    let (place, request) = Request::parse(method, params.clone()).map_err(|error| error.to_string())?;
    let File { version, ref settings, analysis, searched, .. } = *file;
    let is_drawing = matches!(request, Request::Board { .. });
    let config_uri = &|path: &Path| files.problems().is_empty().then(|| files::name_of(path));
    let root = Path::new(files::ROOT);
    match request.answer(place, &Scope { analysis, settings, searched, ranges, version, root, config_uri }) {
        Err(_) if is_drawing && files::holds_settings(settings) => {
            Ok(json!({ "reason": "This file holds settings for the other files." }))
        }
        Err(reason) if is_drawing => {
            let starter = analysis.text().trim().is_empty().then(|| board::starter(settings)).flatten();
            Ok(json!({ "reason": reason, "starter": starter.map(|text| json!({ "text": text })) }))
        }
        answer => answer,
    }
}

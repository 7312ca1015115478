//! The JSON scanner and the formats on top of it.

use serde_json::Value as Json;

use super::exercise::exercise;
use crate::analysis::Analysis;
use crate::format::json::{Scanner, Token, Value};
use crate::format::{Decoded, FaultKind};
use crate::settings::Settings;

/// Any bytes as a JSON file: the scanner agrees with serde_json, and nothing after it panics.
pub fn json(bytes: &[u8]) {
    let text = Decoded::new(bytes);
    let content = text.content().strip_prefix('\u{feff}').unwrap_or(text.content());
    let mut scanner = Scanner::new(text.content());
    let root = scanner.root();
    let value = tree(&mut scanner, &root);
    let faults = scanner.finish(&root);
    match serde_json::from_str::<Json>(content) {
        Ok(expected) => assert_eq!((faults.len(), value), (0, expected), "{faults:?}"),
        // These are limits of serde_json's own, not faults of the JSON.
        Err(error)
            if ["number out of range", "recursion limit"]
                .iter()
                .any(|limit| error.to_string().starts_with(limit)) => {}
        Err(error) => assert!(!faults.is_empty(), "the scanner missed: {error}"),
    }

    let analysis = Analysis::of_text(text.clone(), &Settings::default());
    let syntax_faults = Settings::default()
        .format
        .read(&text)
        .faults
        .iter()
        .filter(|fault| fault.kind == FaultKind::Syntax)
        .count();
    assert!(
        syntax_faults == 0 || !faults.is_empty() || text.fault().is_some(),
        "the short cut disagrees with the scanner"
    );
    assert!(faults.is_empty() || analysis.faults().next().is_some(), "a fault got lost");
    if let (Ok(expected), None) = (serde_json::from_str::<crate::Level>(content), analysis.faults().next()) {
        let board = &analysis.levels[0].book.board;
        let object = |id| crate::Object::new(board.kind(id), board.cell(id).x, board.cell(id).y);
        assert!(
            analysis.is_set || board.objects().map(object).eq(expected.objects),
            "the objects differ from serde's"
        );
    }
    exercise(&analysis, bytes.len());
}

fn tree(scanner: &mut Scanner, token: &Token) -> Json {
    match &token.value {
        Value::Object => {
            let mut members = serde_json::Map::new();
            scanner.members(token, |scanner, key, value| {
                _ = members.insert(key.name.to_string(), tree(scanner, value))
            });
            members.into()
        }
        Value::Array => {
            let mut items = Vec::new();
            scanner.items(token, |scanner, item| items.push(tree(scanner, item)));
            items.into()
        }
        Value::String(text) => text.as_ref().into(),
        Value::Number(number) => number.parse().unwrap_or_default(),
        Value::Bool(value) => (*value).into(),
        Value::Null | Value::Broken => Json::Null,
    }
}

//! Completion items, in the form that the client has declared.

use tower_lsp::lsp_types::{
    Command, CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, InsertTextFormat,
    Position,
};

use super::convert::Converter;
use super::session::Session;
use super::snapshot::Buffer;
use super::view::FileView;
use crate::format::Notes;
use crate::ide::completion::{self, Completion};
use crate::project::{Resolver, paths};
use crate::text::Edit;

const OPEN_LIST: &str = "editor.action.triggerSuggest";

pub fn in_level(view: &FileView, position: Position) -> CompletionResponse {
    let offset = view.converter.offset(position);
    let has_rival = view.session.has_json_service();
    match completion::kinds(view.analysis, offset, has_rival) {
        // The order and the filters depend on what is typed, so the client is to ask again as that grows.
        Some(kinds) => {
            CompletionList { is_incomplete: true, items: items(kinds, &view.converter, view.session) }.into()
        }
        None => items(completion::new_objects(view.analysis, offset), &view.converter, view.session).into(),
    }
}

/// Unlike the other features, completion has something to offer in a file that is no level yet.
pub fn starter(
    buffer: &Buffer,
    resolver: &Resolver,
    session: &Session,
    position: Position,
) -> Option<CompletionResponse> {
    let path = buffer.key.path().cloned().unwrap_or_default();
    let is_json = path.extension().is_none() || paths::has_extension(&path, "json");
    let lexicon = || resolver.settings(path).resolve().vocabulary.lexicon(&Notes::default());
    let (text, converter) = (&buffer.text.content, Converter::new(&buffer.text.content, session));
    let starter = completion::new_level(text, converter.offset(position), lexicon).filter(|_| is_json)?;
    Some(items(vec![starter], &converter, session).into())
}

fn items(completions: Vec<Completion>, converter: &Converter, session: &Session) -> Vec<CompletionItem> {
    let item = |(rank, completion): (usize, Completion)| {
        let kind = match completion.snippet {
            Some(_) => CompletionItemKind::SNIPPET,
            None if session.has_enum_member_completions => CompletionItemKind::ENUM_MEMBER,
            None => CompletionItemKind::VALUE,
        };
        let snippet = completion.snippet.filter(|_| session.has_snippets);
        let opens_list =
            snippet.as_ref().is_some_and(|snippet| snippet.stops_at_kind) && session.client_runs(OPEN_LIST);
        let text = snippet.as_ref().map_or(completion.edit.text, |snippet| {
            match session.keeps_snippet_indentation {
                true => snippet.text.clone(),
                false => snippet.unindented(),
            }
        });
        CompletionItem {
            label: completion.label,
            kind: Some(kind),
            detail: Some(completion.detail),
            sort_text: Some(format!("{rank:06}")),
            filter_text: Some(completion.filter),
            insert_text_format: snippet.map(|_| InsertTextFormat::SNIPPET),
            text_edit: Some(converter.edit(Edit::replace(completion.edit.span, text)).into()),
            additional_text_edits: completion.extra_edit.map(|edit| vec![converter.edit(edit)]),
            command: opens_list.then(|| Command::new("Pick a kind".into(), OPEN_LIST.into(), None)),
            ..CompletionItem::default()
        }
    };
    completions.into_iter().enumerate().map(item).collect()
}

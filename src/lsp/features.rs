//! Answers requests about one version of a level, by converting what `ide` says.

use std::collections::HashMap;

use tower_lsp::lsp_types::*;

use super::convert::Converter;
use super::documents::{Checked, Key, Snapshot};
use super::state::State;
use crate::ide::{self, actions, completion, hints, hover, outline};
use crate::text::{Edit, escape};

/// The lens's command. The plug-ins handle it; in other editors the server points to `babalint show`.
pub const OPEN_BOARD: &str = "babalint.openBoard";

pub struct View<'a> {
    pub state: &'a State,
    pub snapshot: &'a Snapshot,
    pub checked: &'a Checked,
    pub converter: Converter<'a>,
}

impl View<'_> {
    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let width =
            self.state.session().options.hint_line_width.map_or(hints::LINE_WIDTH, |width| width.max(20));
        let hints =
            hints::hints(&self.checked.analysis, self.converter.lines(), self.converter.span(range), width);
        let convert = |hint: hints::Hint| InlayHint {
            position: self.converter.position(hint.offset),
            label: InlayHintLabel::String(hint.label),
            tooltip: Some(InlayHintTooltip::MarkupContent(markdown(escape::code_block(
                "text",
                &hint.tooltip,
            )))),
            padding_left: Some(!hint.is_leading),
            padding_right: Some(hint.is_leading),
            kind: None,
            text_edits: None,
            data: None,
        };
        hints.into_iter().map(convert).collect()
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let hover = hover::hover(&self.checked.analysis, self.converter.offset(position))?;
        Some(Hover {
            contents: HoverContents::Markup(markdown(hover.markdown)),
            range: Some(self.converter.range(hover.span)),
        })
    }

    pub fn sentence_words(&self, position: Position, with_own: bool) -> impl Iterator<Item = Range> {
        let words = ide::sentence_words(&self.checked.analysis, self.converter.offset(position));
        words
            .into_iter()
            .filter(move |&(_, is_own)| with_own || !is_own)
            .map(|(span, _)| self.converter.range(span))
    }

    pub fn symbols(&self) -> DocumentSymbolResponse {
        let symbols: Vec<_> =
            outline::outline(&self.checked.analysis).into_iter().map(|entry| self.symbol(entry)).collect();
        if self.state.session().has_nested_symbols {
            return DocumentSymbolResponse::Nested(symbols);
        }
        #[expect(deprecated, reason = "the field must be named to build the struct")]
        let flat = |symbol: &DocumentSymbol, container_name| SymbolInformation {
            name: symbol.name.clone(),
            kind: symbol.kind,
            location: Location::new(self.snapshot.uri.clone(), symbol.range),
            container_name,
            tags: None,
            deprecated: None,
        };
        let with_children = symbols.iter().flat_map(|symbol| {
            std::iter::once(flat(symbol, None))
                .chain(symbol.children.iter().flatten().map(|child| flat(child, Some(symbol.name.clone()))))
        });
        DocumentSymbolResponse::Flat(with_children.collect())
    }

    #[expect(deprecated, reason = "the field must be named to build the struct")]
    fn symbol(&self, entry: outline::Entry) -> DocumentSymbol {
        DocumentSymbol {
            name: entry.name,
            detail: Some(entry.detail),
            kind: if entry.children.is_some() { SymbolKind::MODULE } else { SymbolKind::OPERATOR },
            range: self.converter.range(entry.span),
            selection_range: self.converter.range(entry.focus),
            children: entry
                .children
                .map(|children| children.into_iter().map(|child| self.symbol(child)).collect()),
            tags: None,
            deprecated: None,
        }
    }

    pub fn lenses(&self) -> Vec<CodeLens> {
        let lens = |(span, title)| {
            let range = self.converter.range(span);
            let arguments = vec![serde_json::json!(self.snapshot.uri), serde_json::json!(range.start)];
            CodeLens {
                range,
                command: Some(Command::new(title, OPEN_BOARD.into(), Some(arguments))),
                data: None,
            }
        };
        outline::lenses(&self.checked.analysis).map(lens).collect()
    }

    pub fn actions(&self, range: Range, only: Option<&[CodeActionKind]>) -> CodeActionResponse {
        let Checked { analysis, settings } = self.checked;
        let is_asked = |kind: &str| {
            only.is_none_or(|only| {
                only.iter().any(|asked| format!("{kind}.").starts_with(&format!("{}.", asked.as_str())))
            })
        };
        let mut response = Vec::new();
        if is_asked("quickfix") {
            response.extend(
                actions::actions(analysis, settings, self.converter.span(range))
                    .into_iter()
                    .filter_map(|action| self.quick_fix(action)),
            );
        }
        let mut kinds =
            [CodeActionKind::SOURCE_FIX_ALL, CodeActionKind::new("source.fixAll.babalint")].into_iter();
        if let Some(kind) = kinds.find(|kind| is_asked(kind.as_str()))
            && let Some(edits) = actions::fix_all(analysis, settings)
        {
            let edit = Some(self.own_edit(edits));
            response.push(CodeAction {
                title: "Apply all safe fixes".into(),
                kind: Some(kind),
                edit,
                ..CodeAction::default()
            });
        }
        response.into_iter().map(CodeActionOrCommand::CodeAction).collect()
    }

    fn quick_fix(&self, action: actions::Action) -> Option<CodeAction> {
        let edit = match &action.file {
            None => self.own_edit(action.edits),
            Some(file) => {
                let open = self.state.snapshot(&Key::File(file.path.clone()));
                // The settings may lag behind a buffer that is broken for now.
                if open.as_ref().is_some_and(|open| open.text.content != file.text.content()) {
                    return None;
                }
                let uri = open
                    .as_ref()
                    .map(|open| open.uri.clone())
                    .or_else(|| Url::from_file_path(&file.path).ok())?;
                let edits =
                    Converter::new(file.text.content(), self.state.session().unit).edits(action.edits);
                self.workspace_edit(uri, open.map(|open| open.version), edits)
            }
        };
        Some(CodeAction {
            title: action.title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![self.converter.diagnostic(
                &self.checked.analysis,
                action.finding,
                &self.snapshot.uri,
            )]),
            edit: Some(edit),
            is_preferred: action.is_preferred.then_some(true),
            ..CodeAction::default()
        })
    }

    fn own_edit(&self, edits: Vec<Edit>) -> WorkspaceEdit {
        self.workspace_edit(
            self.snapshot.uri.clone(),
            Some(self.snapshot.version),
            self.converter.edits(edits),
        )
    }

    fn workspace_edit(&self, uri: Url, version: Option<i32>, edits: Vec<TextEdit>) -> WorkspaceEdit {
        if !self.state.session().has_versioned_edits {
            return WorkspaceEdit::new(HashMap::from([(uri, edits)]));
        }
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version };
        let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Edits(vec![edit])),
            ..WorkspaceEdit::default()
        }
    }
}

/// Unlike the other features, completion has something to offer in a file that is no level yet.
pub fn completions(state: &State, snapshot: &Snapshot, position: Position) -> Option<CompletionResponse> {
    let converter = Converter::new(&snapshot.text.content, state.session().unit);
    let offset = converter.offset(position);
    let starter = completion::new_level(&snapshot.text.content, offset)
        .filter(|_| !snapshot.uri.path().ends_with(".toml"));
    let completions = starter
        .map(|starter| vec![starter])
        .or_else(|| Some(completion::complete(&snapshot.checked()?.analysis, offset)))?;
    let item = |(rank, completion): (usize, completion::Completion)| {
        let kind = if completion.snippet.is_some() {
            CompletionItemKind::SNIPPET
        } else {
            CompletionItemKind::ENUM_MEMBER
        };
        let snippet = completion.snippet.filter(|_| state.session().has_snippets);
        CompletionItem {
            label: completion.label,
            kind: Some(kind),
            detail: Some(completion.detail),
            sort_text: Some(format!("{rank:06}")),
            filter_text: Some(completion.filter),
            insert_text_format: snippet.as_ref().map(|_| InsertTextFormat::SNIPPET),
            insert_text_mode: snippet.as_ref().map(|_| InsertTextMode::AS_IS),
            text_edit: Some(
                converter
                    .edit(Edit { text: snippet.unwrap_or(completion.edit.text), ..completion.edit })
                    .into(),
            ),
            additional_text_edits: completion.extra_edit.map(|edit| vec![converter.edit(edit)]),
            ..CompletionItem::default()
        }
    };
    Some(CompletionResponse::Array(completions.into_iter().enumerate().map(item).collect()))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

//! Answers requests about one version of a level, by converting what `ide` says.

use std::collections::HashMap;

use tower_lsp::lsp_types::*;

use super::convert::Converter;
use super::session::Session;
use super::snapshot::Buffer;
use super::view::{FileEdits, View};
use crate::ide::{self, actions, completion, hints, hover, outline};
use crate::text::{Edit, escape};

/// The lens's command. The plug-ins handle it; in other editors the server points to `babalint show`.
pub const OPEN_BOARD: &str = "babalint.openBoard";

impl View<'_> {
    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let width = self.session.options.hint_line_width.map_or(hints::LINE_WIDTH, |width| width.max(20));
        let hints = hints::hints(self.analysis, self.converter.lines(), self.converter.span(range), width);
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
        let hover = hover::hover(self.analysis, self.converter.offset(position))?;
        Some(Hover {
            contents: HoverContents::Markup(markdown(hover.markdown)),
            range: Some(self.converter.range(hover.span)),
        })
    }

    pub fn sentence_words(&self, position: Position, with_own: bool) -> impl Iterator<Item = Range> {
        let words = ide::sentence_words(self.analysis, self.converter.offset(position));
        words
            .into_iter()
            .filter(move |&(_, is_own)| with_own || !is_own)
            .map(|(span, _)| self.converter.range(span))
    }

    pub fn symbols(&self) -> DocumentSymbolResponse {
        let symbols: Vec<_> =
            outline::outline(self.analysis).into_iter().map(|entry| self.symbol(entry)).collect();
        if self.session.has_nested_symbols {
            return DocumentSymbolResponse::Nested(symbols);
        }
        #[expect(deprecated, reason = "the field must be named to build the struct")]
        let flat = |symbol: &DocumentSymbol, container_name| SymbolInformation {
            name: symbol.name.clone(),
            kind: symbol.kind,
            location: Location::new(self.uri.clone(), symbol.range),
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
            let arguments = vec![serde_json::json!(self.uri), serde_json::json!(range.start)];
            CodeLens {
                range,
                command: Some(Command::new(title, OPEN_BOARD.into(), Some(arguments))),
                data: None,
            }
        };
        outline::lenses(self.analysis).map(lens).collect()
    }

    pub fn actions(&self, range: Range, only: Option<&[CodeActionKind]>) -> CodeActionResponse {
        let Self { analysis, settings, .. } = *self;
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
            let edit = Some(self.workspace_edit(self.own_edits(edits)));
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
        let edits = match &action.file {
            None => self.own_edits(action.edits),
            Some(file) => self.settings_edits(file, action.edits)?,
        };
        Some(CodeAction {
            title: action.title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![self.converter.diagnostic(self.analysis, action.finding, self.uri)]),
            edit: Some(self.workspace_edit(edits)),
            is_preferred: action.is_preferred.then_some(true),
            ..CodeAction::default()
        })
    }

    pub fn completions(&self, position: Position) -> CompletionResponse {
        let completions = completion::complete(self.analysis, self.converter.offset(position));
        completion_items(completions, &self.converter, self.session)
    }

    fn workspace_edit(&self, FileEdits { uri, version, edits }: FileEdits) -> WorkspaceEdit {
        if !self.session.has_versioned_edits {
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
pub fn starter(buffer: &Buffer, session: &Session, position: Position) -> Option<CompletionResponse> {
    let converter = Converter::new(&buffer.text.content, session);
    let starter = completion::new_level(&buffer.text.content, converter.offset(position))
        .filter(|_| !buffer.uri.path().ends_with(".toml"))?;
    Some(completion_items(vec![starter], &converter, session))
}

fn completion_items(
    completions: Vec<completion::Completion>,
    converter: &Converter,
    session: &Session,
) -> CompletionResponse {
    let item = |(rank, completion): (usize, completion::Completion)| {
        let kind = if completion.snippet.is_some() {
            CompletionItemKind::SNIPPET
        } else {
            CompletionItemKind::ENUM_MEMBER
        };
        let snippet = completion.snippet.filter(|_| session.has_snippets);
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
    CompletionResponse::Array(completions.into_iter().enumerate().map(item).collect())
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

//! Answers requests about one version of a level, by converting what `ide` says.

use std::time::{Duration, Instant};

use serde_json::json;
use tower_lsp::lsp_types::*;

use super::session::{OPEN_BOARD, REVIEW, SOLVE, STOP_SEARCH};
use super::view::{FileView, workspace_edit};
use crate::ide::hover::Markup;
use crate::ide::lenses::{Lens, LensKind, lenses};
use crate::ide::{self, hints, hover, outline, rename};
use crate::text::escape;

/// The levels of a set that are not reached in this time get no verdict.
const REPLAY_TIME: Duration = Duration::from_secs(2);

impl FileView<'_> {
    /// Also returns the levels whose permanent rules they mark.
    pub fn hints(&self, range: Range) -> (Vec<InlayHint>, Vec<usize>) {
        let options = &self.session.options;
        let room = hints::HintSpace {
            line_width: options.hint_line_width.map_or(hints::LINE_WIDTH, |width| width.max(20)),
            columns: options.hint_columns.map(|columns| columns.max(24)),
        };
        let (hints, levels) = hints::hints(
            self.analysis,
            self.permanent,
            self.converter.lines(),
            self.converter.span(range),
            room,
        );
        let tooltip = |text: String| match self.session.has_markdown {
            true => {
                MarkupContent { kind: MarkupKind::Markdown, value: escape::code_block("text", &text) }.into()
            }
            false => InlayHintTooltip::String(text),
        };
        let convert = |hint: hints::Hint| InlayHint {
            position: self.converter.position(hint.offset),
            label: InlayHintLabel::String(hint.label),
            tooltip: Some(tooltip(hint.tooltip)),
            padding_left: Some(!hint.is_leading),
            padding_right: Some(hint.is_leading),
            kind: None,
            text_edits: None,
            data: None,
        };
        (hints.into_iter().map(convert).collect(), levels)
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let (markup, kind) = match self.session.has_markdown {
            true => (Markup::Markdown, MarkupKind::Markdown),
            false => (Markup::Plain, MarkupKind::PlainText),
        };
        let hover = hover::hover(self.analysis, self.converter.offset(position), markup)?;
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value: hover.text }),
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
    fn symbol(&self, entry: outline::OutlineEntry) -> DocumentSymbol {
        DocumentSymbol {
            name: entry.name,
            detail: Some(entry.detail),
            kind: match entry.children {
                Some(_) => SymbolKind::MODULE,
                None if self.session.has_operator_symbols => SymbolKind::OPERATOR,
                None => SymbolKind::STRING,
            },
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
        let start = Instant::now();
        let convert = |Lens { span, title, kind }| {
            let range = self.converter.range(span);
            let (command, arguments) = match kind {
                LensKind::Search(level) => (SOLVE, vec![json!(self.uri), json!(level)]),
                LensKind::Review(level) => (REVIEW, vec![json!(self.uri), json!(level)]),
                LensKind::StopSearch => (STOP_SEARCH, Vec::new()),
                LensKind::PickLevel => (OPEN_BOARD, vec![json!(self.uri), json!(range.start), json!(true)]),
                LensKind::OpenBoard | LensKind::Rules => {
                    (OPEN_BOARD, vec![json!(self.uri), json!(range.start)])
                }
            };
            // Neovim's plug-in draws the rules itself, since Neovim shows no lenses by default.
            let data = (kind == LensKind::Rules).then(|| json!("rules"));
            CodeLens { range, command: Some(Command::new(title, command.into(), Some(arguments))), data }
        };
        let has_time = || start.elapsed() < REPLAY_TIME;
        lenses(self.analysis, self.converter.lines(), self.searched, has_time)
            .into_iter()
            .map(convert)
            .collect()
    }

    pub fn prepare_rename(&self, position: Position) -> Result<PrepareRenameResponse, String> {
        let target = rename::target(self.analysis, self.converter.offset(position))?;
        let (range, placeholder) = (self.converter.range(target.span), target.name.to_owned());
        Ok(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder })
    }

    pub fn rename(&self, position: Position, name: &str) -> Result<WorkspaceEdit, String> {
        let renamed = rename::rename(self.analysis, self.converter.offset(position), name)?;
        let config_edits = renamed.config_edits(self.analysis, self.settings)?;
        let mut files = vec![self.own_edits(renamed.edits)];
        if let Some(config) = self.settings.config.file.as_ref().filter(|_| !config_edits.is_empty()) {
            let edits = self.settings_edits(config, config_edits);
            files.push(edits.ok_or("Mend babalint.toml first: this changes it too.")?);
        }
        Ok(workspace_edit(files, self.session))
    }
}

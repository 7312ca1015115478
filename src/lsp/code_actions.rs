//! Code actions, in the form that the client has declared.

use serde_json::json;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionOrCommand, CodeActionResponse,
    CodeActionTriggerKind, Command, Diagnostic, Range,
};

use super::session;
use super::view::{FileEdits, FileView};
use crate::analysis::{CompiledLevel, LocatedFinding, solving};
use crate::ide::actions::{self, Accept};
use crate::ide::verdict::LevelVerdict;
use crate::text::escape;

struct EditAction {
    title: String,
    kind: CodeActionKind,
    edits: FileEdits,
    mends: Option<Diagnostic>,
    is_preferred: bool,
}

pub fn actions(view: &FileView, range: Range, context: &CodeActionContext) -> CodeActionResponse {
    let is_asked = |kind: &CodeActionKind| {
        let is_within = |asked: &CodeActionKind| {
            format!("{}.", kind.as_str()).starts_with(&format!("{}.", asked.as_str()))
        };
        context.only.as_ref().is_none_or(|only| only.iter().any(is_within))
    };
    let mut edit_actions = Vec::new();
    if is_asked(&CodeActionKind::QUICKFIX) {
        let fixes = actions::actions(view.analysis, view.settings, view.converter.span(range));
        edit_actions.extend(fixes.into_iter().filter_map(|action| quick_fix(view, action)));
        let accepts =
            actions::accepts(view.analysis, view.settings, view.searched, view.converter.span(range));
        edit_actions.extend(accepts.into_iter().filter_map(|accept| accept_action(view, accept)));
    }
    let kinds = [CodeActionKind::SOURCE_FIX_ALL, CodeActionKind::new("source.fixAll.babalint")];
    if let Some(kind) = kinds.into_iter().find(is_asked)
        && let Some(edits) = actions::fix_all(view.analysis, view.settings)
    {
        let (title, edits) = ("Apply all safe fixes".into(), view.own_edits(edits));
        edit_actions.push(EditAction { title, kind, edits, mends: None, is_preferred: false });
    }
    let mended = actions::mended_by_search(view.analysis, view.converter.span(range));
    let mending = mended
        .filter(|_| is_asked(&CodeActionKind::QUICKFIX))
        .and_then(|finding| search(view, view.analysis.level_of(finding)?, Some(finding)));
    let level = level_to_search(view, range, context).filter(|_| is_asked(&CodeActionKind::REFACTOR));
    let offered = level.filter(|_| mending.is_none()).and_then(|level| search(view, level, None));
    // An action that is always there would keep the light bulb on.
    let is_unasked = context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC);
    let review = level.filter(|level| !is_unasked && solving::is_solvable(level));
    let review =
        review.map(|level| level_action(view, level, ("Review the level".into(), session::REVIEW), None));
    let edits = edit_actions.into_iter().filter_map(|action| convert(view, action));
    mending.into_iter().chain(edits).chain(offered).chain(review).collect()
}

/// When the editor asks by itself, a search is offered only on the line of the lens. Otherwise the
/// light bulb would follow the cursor everywhere.
fn level_to_search<'a>(
    view: &'a FileView,
    range: Range,
    context: &CodeActionContext,
) -> Option<&'a CompiledLevel> {
    let level = view.analysis.level_at(view.converter.offset(range.start))?;
    let is_unasked = context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC);
    (!is_unasked || view.converter.position(level.map.anchor.start()).line == range.start.line)
        .then_some(level)
}

/// The action that searches a level and stores the win. If it mends a finding, it is that finding's best fix.
fn search(
    view: &FileView,
    level: &CompiledLevel,
    mends: Option<&LocatedFinding>,
) -> Option<CodeActionOrCommand> {
    let title = LevelVerdict::of(level, view.searched)?.offer?.title;
    Some(level_action(view, level, (title, session::SOLVE), mends))
}

fn level_action(
    view: &FileView,
    level: &CompiledLevel,
    (title, command): (String, &str),
    mends: Option<&LocatedFinding>,
) -> CodeActionOrCommand {
    let command =
        Command::new(title.clone(), command.into(), Some(vec![json!(view.uri), json!(level.index)]));
    if !view.session.has_action_literals {
        return command.into();
    }
    let action = CodeAction {
        title,
        kind: Some(if mends.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR }),
        diagnostics: mends.map(|finding| vec![view.converter.diagnostic(view.analysis, finding, view.uri)]),
        is_preferred: (mends.is_some() && view.session.has_preferred_actions).then_some(true),
        command: Some(command),
        ..CodeAction::default()
    };
    action.into()
}

fn accept_action(view: &FileView, Accept { title, file, edits }: Accept) -> Option<EditAction> {
    let edits = match file {
        None => view.own_edits(edits),
        Some(file) => view.settings_edits(file, edits)?,
    };
    Some(EditAction { title, kind: CodeActionKind::QUICKFIX, edits, mends: None, is_preferred: false })
}

fn quick_fix(view: &FileView, action: actions::Action) -> Option<EditAction> {
    Some(EditAction {
        title: escape::without_markdown(&action.title),
        kind: CodeActionKind::QUICKFIX,
        edits: match &action.file {
            None => view.own_edits(action.edits),
            Some(file) => view.settings_edits(file, action.edits)?,
        },
        mends: Some(view.converter.diagnostic(view.analysis, action.finding, view.uri)),
        is_preferred: action.is_preferred,
    })
}

/// None for a client that has no way to take an edit.
fn convert(
    view: &FileView,
    EditAction { title, kind, edits, mends, is_preferred }: EditAction,
) -> Option<CodeActionOrCommand> {
    let (uri, is_elsewhere) = (json!(edits.uri), edits.uri != *view.uri);
    let edit = edits.for_client(view.session);
    if !view.session.has_action_literals {
        let arguments = vec![uri, json!(edit), json!(is_elsewhere)];
        return view
            .session
            .can_apply_edits
            .then(|| Command::new(title, session::APPLY.into(), Some(arguments)).into());
    }
    let action = CodeAction {
        title,
        kind: Some(kind),
        diagnostics: mends.map(|diagnostic| vec![diagnostic]),
        edit: Some(edit),
        command: is_elsewhere.then(|| Command::new("Save".into(), session::SAVE.into(), Some(vec![uri]))),
        is_preferred: (is_preferred && view.session.has_preferred_actions).then_some(true),
        ..CodeAction::default()
    };
    Some(action.into())
}

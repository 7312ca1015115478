//! One file, read, compiled and checked.

use std::sync::Arc;

use super::{CompiledLevel, LocatedFinding};
use crate::engine::{self, Lexicon};
use crate::format::edit::{Change, Editor, LevelText, Refusal};
use crate::format::mapped::unknown_symbols;
use crate::format::{self, Decoded, Document, Fault, FaultKind, Notes, Text};
use crate::lint::{self, Linter};
use crate::settings::{Allowance, ConfigLine, Settings};
use crate::text::{Edit, Span, cancel, escape, limits};

/// How much of the analysis to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Read and compile it. The only findings say what could not be read.
    Rules,
    /// Also check the keys that say how a level is played and won, as `play` and `solve` need.
    Keys,
    /// Run the lints that need neither play nor reach. `Analysis::completed` runs them all.
    Quick,
    /// Run all the lints.
    Findings,
}

#[derive(Debug, Default)]
pub struct Analysis {
    /// None for the game's binary files.
    pub source: Option<Decoded>,
    /// A quick analysis shares them with the one that completes it.
    pub levels: Arc<Vec<CompiledLevel>>,
    /// Findings about limits come first. Both groups are in the order of the file.
    pub findings: Vec<LocatedFinding>,
    silenced_faults: Vec<LocatedFinding>,
    /// At `Depth::Quick`, what the reader found in the file as a whole and in each level.
    kept_faults: (Vec<Fault>, Vec<Vec<Fault>>),
    pub is_set: bool,
    pub has_syntax_fault: bool,
    pub looks_like_level: bool,
}

impl Analysis {
    pub fn of_text(text: impl Into<Decoded>, settings: &Settings) -> Self {
        let text = text.into();
        Self::new(settings.format.read(&text), Some(text), settings, Depth::Findings)
    }

    /// The analysis at `Depth::Quick`, with less work where `earlier` is the analysis of much the same text.
    pub fn after(earlier: &Analysis, text: impl Into<Decoded>, settings: &Settings) -> Self {
        let text = text.into();
        let earlier = earlier.levels.first().map(|level| LevelText {
            text: earlier.text(),
            board: &level.book.board,
            map: &level.map,
        });
        Self::new(settings.format.read_after(&text, earlier), Some(text), settings, Depth::Quick)
    }

    /// Takes an analysis from `Depth::Quick` to `Depth::Findings`, under the same settings.
    pub fn completed(&self, settings: &Settings) -> Self {
        let (file_faults, faults_by_level) = self.kept_faults.clone();
        let mut linter = Linter::new(settings, file_faults);
        for (level, faults) in self.levels.iter().zip(faults_by_level) {
            linter.check_level(level.index, level.view(), faults);
        }
        let [findings, silenced_faults] = locate(linter, &self.levels, self.source.is_some());
        let (source, levels) = (self.source.clone(), self.levels.clone());
        Self { source, levels, findings, silenced_faults, kept_faults: Default::default(), ..*self }
    }

    /// The findings on a config file: its entries for files and levels that do not exist. None if there are
    /// none.
    pub fn of_config<'a>(
        text: &Decoded,
        without_file: impl Iterator<Item = &'a Allowance>,
        idle_solutions: Vec<(Span, String)>,
        settings: &Settings,
    ) -> Option<Self> {
        let finding = |line: ConfigLine| {
            Some(LocatedFinding::at(line.span, lint::allowance_without_file(line, settings)?))
        };
        let mut findings: Vec<_> = without_file.filter_map(|entry| finding(entry.written_at?)).collect();
        let idle =
            |(span, message)| Some(LocatedFinding::at(span, lint::idle_solution(span, message, settings)?));
        findings.extend(idle_solutions.into_iter().filter_map(idle));
        findings.sort_by_key(LocatedFinding::order);
        (!findings.is_empty()).then(|| Self { source: Some(text.clone()), findings, ..Self::default() })
    }

    pub fn new(document: Document, source: Option<Decoded>, settings: &Settings, depth: Depth) -> Self {
        let has_syntax_fault = document.faults.iter().any(|fault| fault.kind == FaultKind::Syntax);
        let mut faults_by_level: Vec<Vec<Fault>> = document.levels.iter().map(|_| Vec::new()).collect();
        let mut file_faults = Vec::new();
        for fault in document.faults {
            fault
                .level
                .and_then(|level| faults_by_level.get_mut(level))
                .unwrap_or(&mut file_faults)
                .push(fault);
        }

        let is_file_whole = file_faults.is_empty();
        let mut kept_faults =
            (if depth == Depth::Quick { file_faults.clone() } else { Vec::new() }, Vec::new());
        let mut linter = Linter::new(settings, file_faults);
        let mut levels: Vec<CompiledLevel> = Vec::with_capacity(document.levels.len());
        for (format::ParsedLevel { board, mut notes, map }, mut faults) in
            document.levels.into_iter().zip(faults_by_level)
        {
            cancel::checkpoint();
            settings.vocabulary.note_unread_keys(&board, &mut notes);
            let (index, puzzle) = (levels.len(), settings.play.puzzle(&notes, levels.len()));
            let book = engine::read(board, lexicon_for(&notes, levels.last(), settings), puzzle.physics);
            faults.extend(unknown_symbols(&book.board, &map, &mut notes, &book.lexicon, &settings.scenery));
            let is_whole = is_file_whole && faults.is_empty() && !notes.lacks_part() && !book.overflowed;
            let level =
                CompiledLevel { index, book, notes, map, puzzle, is_whole, bounds: Default::default() };
            match depth {
                Depth::Rules => linter.check_reading(index, level.view(), faults),
                Depth::Keys => {
                    linter.check_reading(index, level.view(), faults);
                    linter.check_keys(index, level.view(), !is_whole);
                }
                Depth::Quick => {
                    kept_faults.1.push(faults.clone());
                    linter.check_quickly(index, level.view(), faults);
                }
                Depth::Findings => linter.check_level(index, level.view(), faults),
            }
            levels.push(level);
        }

        let [findings, silenced_faults] = locate(linter, &levels, source.is_some());
        Self {
            source,
            levels: Arc::new(levels),
            findings,
            silenced_faults,
            kept_faults,
            is_set: document.is_set,
            has_syntax_fault,
            looks_like_level: document.looks_like_level,
        }
    }

    /// A quick look at the start of a text, for when there is no time to analyse it.
    pub fn starts_like_level(text: &str) -> bool {
        Settings::default().format.parse(&text[..text.floor_char_boundary(4096)]).looks_like_level
    }

    /// The file's text; empty for a binary file.
    pub fn text(&self) -> &str {
        self.source.as_ref().map_or("", Decoded::content)
    }

    /// The file's text, if it can be changed and stored again.
    pub fn exact_text(&self) -> Option<&Text> {
        self.source.as_ref()?.exact()
    }

    /// Keeps one level of a set, and the findings of that level and of the whole file.
    pub fn keep_level(&mut self, index: usize) {
        let levels = Arc::get_mut(&mut self.levels).expect("only the server shares levels");
        levels.retain(|level| level.index == index);
        for findings in [&mut self.findings, &mut self.silenced_faults] {
            findings.retain(|finding| finding.level.is_none_or(|level| level == index));
        }
    }

    pub fn level(&self, index: usize) -> Option<&CompiledLevel> {
        self.levels.binary_search_by_key(&index, |level| level.index).ok().map(|found| &self.levels[found])
    }

    pub fn level_of(&self, finding: &LocatedFinding) -> Option<&CompiledLevel> {
        self.level(finding.level?)
    }

    /// The level that a cursor is in, or else the one before it, or else the first.
    pub fn level_at(&self, offset: usize) -> Option<&CompiledLevel> {
        self.levels
            .get(self.levels.partition_point(|level| level.map.whole.start() <= offset).saturating_sub(1))
    }

    pub fn findings_in(&self, level: &CompiledLevel) -> impl Iterator<Item = &LocatedFinding> {
        // The levels of a set follow each other in the file, and so do their findings.
        let before = |finding: &LocatedFinding| {
            self.is_set && finding.span.is_some_and(|span| span.start() < level.map.whole.start())
        };
        let is_within = move |finding: &&LocatedFinding| {
            !self.is_set || finding.span.is_some_and(|span| span.start() < level.map.whole.end())
        };
        let (limits, others) =
            self.findings.split_at(self.findings.partition_point(|finding| finding.lint.is_about_limits()));
        let within =
            [limits, others].map(|part| part[part.partition_point(before)..].iter().take_while(is_within));
        let within = within.into_iter().flatten();
        within.filter(|finding| finding.level == Some(level.index))
    }

    /// The findings that say why part of the file could not be read, allowed or not.
    pub fn faults(&self) -> impl Iterator<Item = &LocatedFinding> {
        self.findings.iter().filter(|finding| finding.lint.is_about_reading()).chain(&self.silenced_faults)
    }

    /// At `Depth::Keys`, the findings on the keys of a level.
    pub fn key_findings(&self, level: &CompiledLevel) -> impl Iterator<Item = &LocatedFinding> {
        self.findings_in(level).filter(|finding| !finding.lint.is_about_reading())
    }

    /// The findings that a person is shown, worst first, and the number left out.
    pub fn shown_findings(&self) -> (Vec<&LocatedFinding>, usize) {
        let mut shown: Vec<_> = self.findings.iter().collect();
        shown.sort_by_key(|finding| finding.urgency());
        shown.truncate(limits::SHOWN_FINDINGS);
        let left_out = self.findings.len() - shown.len();
        (shown, left_out)
    }

    /// How output names a level within its file or pack: `level 3, "Swamp"`.
    pub fn title_of(&self, level: &CompiledLevel) -> Option<String> {
        let name = level.notes.name.as_ref().map(|name| format!("\"{}\"", escape::name(name)));
        match (self.is_set, name) {
            (true, Some(name)) => Some(format!("level {}, {name}", level.index)),
            (true, None) => Some(format!("level {}", level.index)),
            (false, name) => name,
        }
    }

    /// None for a level whose board cannot be edited.
    pub fn editor<'a>(&'a self, level: &'a CompiledLevel) -> Option<Editor<'a>> {
        self.any_editor(level).ok().filter(|_| level.notes.traits.is_editable)
    }

    /// Why a level's board cannot be edited, as a sentence for the author.
    pub fn read_only_reason(&self, level: &CompiledLevel) -> Option<Refusal> {
        self.any_editor(level).map_or_else(Some, |editor| editor.notation.read_only_reason().map(Into::into))
    }

    fn any_editor<'a>(&'a self, level: &'a CompiledLevel) -> Result<Editor<'a>, Refusal> {
        let notation = level.notes.notation.as_deref();
        let notation =
            notation.ok_or("This file is never written. `babalint convert` gives a level that can be.")?;
        let text = &self.exact_text().ok_or("Save this file as UTF-8 first.")?.content;
        Ok(Editor { level: LevelText { text, board: &level.book.board, map: &level.map }, notation })
    }

    /// The text edits that make any number of changes at once, or why they cannot be made.
    pub fn try_edits(&self, level: &CompiledLevel, changes: &[Change]) -> Result<Vec<Edit>, Refusal> {
        let is_own = |key: &&str| level.notes.own_keys.contains(key);
        match changes.iter().filter_map(key_written_by).find(is_own) {
            Some(key) => Err(format!("\"{key}\" is listed under `own-keys`, so babalint never writes it.")),
            None => self.any_editor(level)?.edits(changes),
        }
    }

    /// The edits of a finding's safe fix, if it has one that can be made.
    pub fn safe_edits(&self, finding: &LocatedFinding) -> Option<Vec<Edit>> {
        // Text that was not UTF-8 cannot be written back as it was.
        let is_writable = self.exact_text().is_some();
        let fix = finding.fixes.iter().find(|fix| fix.safe && is_writable)?;
        self.edits(self.level_of(finding), &fix.changes)
    }

    /// The text edits that make all of `changes`, if all can be made.
    pub fn edits(&self, level: Option<&CompiledLevel>, changes: &[Change]) -> Option<Vec<Edit>> {
        let ready_made = |change: &Change| match change {
            Change::Text(edit) => Some(edit.clone()),
            _ => None,
        };
        changes.iter().map(ready_made).collect::<Option<_>>().or_else(|| self.try_edits(level?, changes).ok())
    }
}

/// The findings in order, and the faults that are silenced.
fn locate(linter: Linter, levels: &[CompiledLevel], is_text: bool) -> [Vec<LocatedFinding>; 2] {
    let locate = |report| LocatedFinding::locate(report, levels, is_text);
    let mut lists = linter.finish().map(|reports| Vec::from_iter(reports.into_iter().map(locate)));
    lists[0].sort_by_cached_key(LocatedFinding::order);
    lists
}

fn key_written_by(change: &Change) -> Option<&'static str> {
    match change {
        Change::SetSolutions(_) => Some("solution"),
        Change::SetExpect(_) => Some("expect"),
        Change::Turn(..) => Some("facing"),
        Change::Add(_, _, facing) => (*facing != engine::Direction::default()).then_some("facing"),
        Change::Define(_) => Some("words"),
        Change::Allow(..) => Some("allow"),
        Change::SetKind(..)
        | Change::Move(..)
        | Change::Remove(_)
        | Change::Resize { .. }
        | Change::Text(_) => None,
    }
}

/// The levels of a set nearly always have the same words, so they share one lexicon.
fn lexicon_for(notes: &Notes, previous: Option<&CompiledLevel>, settings: &Settings) -> Arc<Lexicon> {
    let same = previous
        .filter(|previous| previous.notes.dialect == notes.dialect && previous.notes.words == notes.words);
    same.map_or_else(|| settings.vocabulary.lexicon(notes), |previous| previous.book.lexicon.clone())
}

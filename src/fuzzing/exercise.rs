//! What every target does with a file once it is read.

use crate::analysis::{Analysis, rewrite};
use crate::config::FileSettings;
use crate::render::Theme;
use crate::settings::Settings;
use crate::text::{self, LineIndex, Span, Unit};
use crate::{format, ide};

/// Runs every feature, and checks that no edit breaks valid JSON and that fixes settle.
pub fn exercise(analysis: &Analysis, cursor: usize) {
    let (settings, content) = (Settings::default(), analysis.text());
    let cursor = content.floor_char_boundary(cursor * 7 % (content.len() + 1));
    let lines = LineIndex::new(content, Unit::Utf16);
    for span in analysis.findings.iter().filter_map(|finding| finding.span) {
        assert!(content.get(span.start()..span.end()).is_some(), "a finding lies outside the text");
    }
    let everything = Span::new(0, content.len());
    for columns in [None, Some(45)] {
        ide::hints::hints(
            analysis,
            &ide::permanence::renewed(analysis, &[0], &Default::default()).0,
            &lines,
            everything,
            ide::hints::HintSpace { line_width: ide::hints::LINE_WIDTH, columns },
        );
    }
    ide::hover::hover(analysis, cursor, ide::hover::Markup::Markdown);
    let _ = ide::rename::rename(analysis, cursor, "ZOG");
    ide::outline::outline(analysis);
    if let Some(level) = analysis.levels.first() {
        for theme in [None, Some(Theme::Dark)] {
            let look =
                ide::board::DrawOptions { theme, small_tiles: cursor.is_multiple_of(2), columns: None };
            ide::board::board(analysis, level, &Default::default(), (Some(cursor), None), look, |span| {
                lines.position(span.end())
            });
        }
        let scenes = crate::render::SceneBuilder::new(level);
        analysis
            .findings_in(level)
            .take(4)
            .filter_map(|finding| scenes.of_finding(finding))
            .for_each(|scene| _ = crate::render::text::plain(&scene));
        format::cursor::kind_at(content, cursor);
    }

    let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    let was_json = is_json(content);
    for action in ide::actions::actions(analysis, &FileSettings::default(), everything).into_iter().take(8) {
        assert!(
            is_json(&text::apply(content, action.edits)) || !was_json,
            "`{}` broke the JSON",
            action.title
        );
    }
    for rewrite in [rewrite::fix, rewrite::add_marks] {
        if let Some(result) = rewrite(analysis, &settings) {
            assert!(is_json(result.analysis.text()) || !was_json, "a rewrite broke the JSON");
            assert!(rewrite(&result.analysis, &settings).is_none(), "a second run changed something");
        }
    }
}

//! What `--fix` and `--add-allow` have done, in words.

use std::path::Path;

use crate::analysis::Analysis;
use crate::project::paths;
use crate::text::phrase;

#[derive(Default)]
pub struct RewriteSummary {
    pub fixed: usize,
    marked: usize,
    /// Each without its first word, which depends on whether it was only shown.
    removals: Vec<String>,
    marked_in_configs: Vec<String>,
}

impl RewriteSummary {
    /// Notes the marks that a file has gained and lost.
    pub fn compare_marks(&mut self, shown: &Path, before: &Analysis, after: &Analysis) {
        for (old, new) in before.levels.iter().filter_map(|old| Some((old, after.level(old.index)?))) {
            let mut left: foldhash::HashMap<_, usize> = Default::default();
            new.notes.marks.iter().for_each(|mark| *left.entry((mark.object, &mark.code)).or_default() += 1);
            for mark in &old.notes.marks {
                match left.get_mut(&(mark.object, &mark.code)).filter(|count| **count > 0) {
                    Some(count) => *count -= 1,
                    None => {
                        let tile = mark.object.map(|object| format!(" at {}", old.book.board.cell(object)));
                        let (code, tile, file) = (&mark.code, tile.unwrap_or_default(), paths::shown(shown));
                        self.removals.push(format!("the stale mark `{code}`{tile} from {file}"));
                    }
                }
            }
            self.marked += left.values().sum::<usize>();
        }
    }

    pub fn removed_entry(&mut self, config: &Path, code: &str, file: &str) {
        self.removals.push(format!("the stale `{code}` entry for {file} from {}", paths::shown(config)));
    }

    pub fn added_entries(&mut self, config: &Path, count: usize) {
        let line = || format!("{} as intended in {}", phrase::count(count, "finding"), paths::shown(config));
        self.marked_in_configs.extend((count > 0).then(line));
    }

    pub fn add(&mut self, other: RewriteSummary) {
        self.fixed += other.fixed;
        self.marked += other.marked;
        self.removals.extend(other.removals);
        self.marked_in_configs.extend(other.marked_in_configs);
    }

    pub fn lines(&self, is_preview: bool) -> String {
        let [fix, remove, mark] = match is_preview {
            true => ["Would fix", "Would remove", "Would mark"],
            false => ["Fixed", "Removed", "Marked"],
        };
        let findings = |count| (count > 0).then(|| phrase::count(count, "finding"));
        let mut lines = String::new();
        lines.extend(findings(self.fixed).map(|findings| format!("{fix} {findings}.\n")));
        lines.extend(self.removals.iter().map(|what| format!("{remove} {what}.\n")));
        lines.extend(findings(self.marked).map(|findings| format!("{mark} {findings} as intended.\n")));
        lines.extend(self.marked_in_configs.iter().map(|what| format!("{mark} {what}.\n")));
        lines
    }
}

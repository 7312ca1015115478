//! Writes down what `--write` and `--accept` have worked out.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::result::LevelResult;
use crate::cli::context::Context;
use crate::cli::outcome::{CommandError, ExitStatus};
use crate::project::paths;
use crate::project::solutions::{Batch, LevelId, WriteResult};
use crate::text::phrase;

/// Returns lines that say what was stored.
pub fn store(context: &Context, entries: &mut [LevelResult], outcome: &mut ExitStatus) -> String {
    let mut batch = Batch::default();
    for file in entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file)) {
        let to_write = file.iter().filter(|entry| entry.is_written);
        let updates = Vec::from_iter(to_write.map(|entry| (entry.job.level.index, &entry.solved.update)));
        batch.add(&file[0].job.file.settings, file[0].job.analysis, &updates, &context.cwd);
    }
    // A level's solution and its `expect` may go to two files.
    let (mut places, mut failed) = (HashMap::<LevelId, Vec<String>>::default(), HashSet::default());
    for WriteResult { path, levels, result } in batch.write() {
        let shown = paths::shown(&paths::relative(&context.cwd, &path));
        match result {
            Ok(()) => {
                levels.into_iter().for_each(|level| places.entry(level).or_default().push(shown.clone()))
            }
            Err(cause) => {
                *outcome = CommandError::from(format!("{shown} was left alone: {cause}")).report();
                failed.extend(levels);
            }
        }
    }
    let id = |entry: &LevelResult| (entry.job.file.settings.path.clone(), entry.job.level.index);
    entries.iter_mut().for_each(|entry| entry.is_written &= !failed.contains(&id(entry)));
    let line = |is_new: &dyn Fn(&LevelResult) -> bool,
                what: &dyn Fn(usize) -> String,
                pick: fn(&[String]) -> Option<&String>| {
        let stored = Vec::from_iter(entries.iter().filter(|entry| is_new(entry)));
        let files =
            BTreeSet::from_iter(stored.iter().filter_map(|entry| pick(places.get(&id(entry))?)).cloned());
        let files = match files.len() {
            0 => return String::new(),
            1..=3 => phrase::list(&Vec::from_iter(files), "and"),
            count => phrase::count(count, "file"),
        };
        format!("Stored {} in {files}.\n", what(stored.len()))
    };
    line(&|entry| entry.has_new_solution(), &|count| phrase::count(count, "solution"), <[_]>::first)
        + &line(
            &|entry| entry.has_new_expect(),
            &|count| format!("an `expect` for {}", phrase::count(count, "level")),
            <[_]>::last,
        )
}

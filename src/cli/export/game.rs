//! `export --to game`: a pair of files for each level.

use std::path::Path;

use foldhash::HashMap;

use super::plan::{ExportPlan, Source};
use crate::analysis::{CompiledLevel, export};
use crate::cli::context::STDIN;
use crate::cli::parallel;
use crate::project::paths;
use crate::text::phrase;

pub fn plan(sources: &[Source], folder: &Path) -> Result<ExportPlan, String> {
    let shown = paths::shown(folder);
    if folder.exists() && !folder.is_dir() {
        return Err(format!("{shown} is not a folder; with --to game, --out names the folder to write to"));
    }
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    if Path::new(&real.to_string_lossy().to_lowercase()).ends_with("data/worlds/baba") {
        return Err(format!("{shown} holds the game's own levels; yours go in Data/Worlds/levels"));
    }
    let mut plan = ExportPlan::default();
    // In small letters, since Windows and macOS take `A.l` and `a.l` for one file.
    let mut taken: HashMap<String, String> = HashMap::default();
    let written =
        parallel::map(sources, |source| export::to_game(&source.analysis, |level| stem(source, level)));
    for (source, pairs) in sources.iter().zip(written) {
        for (level, pair) in source.analysis.levels.iter().zip(pairs) {
            let (name, stem) = (source.name_of(level), stem(source, level));
            let [board, metadata] = ["l", "ld"].map(|ending| folder.join(format!("{stem}.{ending}")));
            match (pair, taken.insert(stem.to_lowercase(), name.clone())) {
                (Err(cause), _) => plan.refusals.push(format!("cannot export {name}: {cause}")),
                (_, Some(other)) => plan.refusals.push(format!(
                    "{other} and {name} would both be {}; rename one, or export them to two folders",
                    paths::shown(&board)
                )),
                (Ok(pair), None) => {
                    pair.losses.into_iter().for_each(|loss| plan.lose(name.clone(), loss));
                    plan.groups.push(vec![(metadata, pair.metadata.into()), (board, pair.board)]);
                }
            }
        }
    }
    let levels = phrase::count(plan.groups.len(), "level");
    plan.summary =
        format!("Wrote {levels} to {shown}. The game lists the levels in its folder Data/Worlds/levels.");
    Ok(plan)
}

/// The name of a level's files, without their endings.
fn stem(source: &Source, level: &CompiledLevel) -> String {
    let own = source.file.shown.file_stem().filter(|&stem| stem != STDIN);
    let own = own.map_or("level".into(), |stem| stem.to_string_lossy());
    if source.analysis.is_set { format!("{own}-{}", level.index) } else { own.into_owned() }
}

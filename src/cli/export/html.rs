//! `export --to html`: one page that plays all the levels.

use std::borrow::Cow;
use std::path::Path;

use super::plan::{ExportPlan, Source};
use crate::ide::pack::Pack;
use crate::project::{describe, paths};
use crate::text::phrase;

/// Empty unless `BABALINT_PAGE` named a page when this binary was built.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/player.html"));
const NO_PAGE: &str = "\
this babalint was built without the page that plays a pack. In babalint's repository, run `npm ci && npm run build` \
in editors/web, and set BABALINT_PAGE to the dist/player.html that it writes";

pub fn plan(
    sources: &[Source],
    out: &Path,
    title: Option<&str>,
    has_hints: bool,
) -> Result<ExportPlan, String> {
    let shown = paths::shown(out);
    if out.is_dir() {
        return Err(format!("{shown} is a folder; with --to html, --out names a file, such as pack.html"));
    }
    let page = page()?;
    let title = title.map_or_else(|| out.file_stem().unwrap_or_default().to_string_lossy(), Cow::from);
    let (mut plan, mut pack) = (ExportPlan::default(), Pack::new(title.into_owned(), has_hints));
    for source @ Source { file, analysis } in sources {
        for level in analysis.levels.iter() {
            let name = source.name_of(level);
            match pack.add(&file.shown, analysis, level) {
                Ok(losses) => losses.into_iter().for_each(|loss| plan.lose(name.clone(), loss)),
                Err(cause) => plan.refusals.push(format!("cannot export {name}: {cause}")),
            }
        }
    }
    if plan.refusals.is_empty() {
        plan.groups.push(vec![(out.to_owned(), pack.in_page(&page)?.into())]);
    }
    let levels = phrase::count(pack.level_count(), "level");
    plan.summary = format!("Wrote {levels} to {shown}. Open it in a browser to play.");
    Ok(plan)
}

fn page() -> Result<Cow<'static, str>, String> {
    match std::env::var_os("BABALINT_PAGE").filter(|path| !path.is_empty()) {
        Some(path) => std::fs::read_to_string(&path).map(Cow::from).map_err(|error| {
            format!("cannot read BABALINT_PAGE, {}: {}", paths::shown(path.as_ref()), describe(&error))
        }),
        None => Some(BUILT_IN.into()).filter(|page: &Cow<str>| !page.is_empty()).ok_or(NO_PAGE.into()),
    }
}

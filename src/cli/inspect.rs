//! `babalint rules`, `show` and `convert`: the commands that print what a level holds.

use std::path::PathBuf;

use super::arguments::{OneLevel, Reading, Rules, RulesFormat, Show};
use super::context::{Context, no_level_found};
use super::output::{self, BAD, BOLD, DIM, Paint};
use super::report::{self, concise};
use super::{Failure, Outcome};
use crate::analysis::{Analysis, CompiledLevel, Depth, convert};
use crate::project::{Candidate, paths};
use crate::render::{Scene, SceneBuilder, Theme, svg, text};
use crate::text::{escape, phrase};

/// How many rules are listed under a board.
const MAX_RULES: usize = 200;

/// Runs `work` on every level, and reports on standard error what could not be read.
fn each_level<T: Send>(
    named: &[PathBuf],
    reading: &Reading,
    depth: Depth,
    work: impl Fn(&Candidate, &Analysis, &CompiledLevel) -> T + Sync,
) -> Result<(Vec<T>, Outcome), Failure> {
    let context = Context { depth, ..Context::new(reading, None)? };
    let (files, mut outcome) = context.each_level(&context.inputs(named, false)?, |file, analysis| {
        let results: Vec<T> = analysis.levels.iter().map(|level| work(file, &analysis, level)).collect();
        (results, concise::faults(&file.shown, &analysis))
    });
    if files.is_empty() && outcome == Outcome::Clean {
        return Err(no_level_found(named));
    }
    for (_, faults) in files.iter().filter(|(_, faults)| !faults.is_empty()) {
        output::log(faults);
        outcome = outcome.max(Outcome::Findings);
    }
    Ok((files.into_iter().flat_map(|(results, _)| results).collect(), outcome))
}

fn heading(paint: Paint, file: &Candidate, analysis: &Analysis, level: &CompiledLevel) -> String {
    paint.with(BOLD, report::name_of(&file.shown, analysis.title_of(level))).to_string()
}

pub fn rules(arguments: &Rules) -> Result<Outcome, Failure> {
    if arguments.format == RulesFormat::Json {
        let entry = |file: &Candidate, _: &Analysis, level: &CompiledLevel| {
            serde_json::json!(level.rules_entry(&file.shown)).to_string()
        };
        let (entries, outcome) = each_level(&arguments.paths, &arguments.reading, Depth::Rules, entry)?;
        output::print_all(report::json_array(entries))?;
        return Ok(outcome);
    }
    let paint = Paint::for_stdout();
    let named = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
        (heading(paint, file, analysis, level), level.book.rule_texts())
    };
    let (levels, outcome) = each_level(&arguments.paths, &arguments.reading, Depth::Rules, named)?;
    let groups = levels.iter().enumerate().map(|(index, (heading, rules))| {
        let (mut text, indent) = match levels.len() {
            1 => (String::new(), ""),
            _ => (format!("{}{heading}\n", if index == 0 { "" } else { "\n" }), "  "),
        };
        text.extend(rules.iter().map(|rule| format!("{indent}{}\n", escape::plain(rule))));
        text
    });
    output::print_all(groups)?;
    Ok(outcome)
}

pub fn show(arguments: &Show) -> Result<Outcome, Failure> {
    if arguments.svg {
        let theme = if arguments.light { Theme::Light } else { Theme::Dark };
        return print_one(&arguments.level, Depth::Findings, |analysis, level| {
            svg::draw(&scene(analysis, level), theme, &listed_rules(level))
        });
    }
    let paint = Paint::for_stdout();
    let OneLevel { path, reading } = &arguments.level;
    let (boards, outcome) =
        each_level(std::slice::from_ref(path), reading, Depth::Findings, |file, analysis, level| {
            let (scene, size) = (scene(analysis, level), SceneBuilder::size_of(level));
            let is_cropped =
                (scene.window.columns.len() as i64) < size.x || (scene.window.rows.len() as i64) < size.y;
            let size = format!("{} × {}{}", size.x, size.y, if is_cropped { ", cropped" } else { "" });
            let mut text =
                format!("{}  {}\n\n", heading(paint, file, analysis, level), paint.with(DIM, size));
            paint.scene(&scene, "", &mut text);
            text.push('\n');
            for (rule, is_cancelled) in listed_rules(level) {
                let mark =
                    if is_cancelled { paint.with(BAD, "  ✗ cancelled").to_string() } else { String::new() };
                text += &format!("{}{mark}\n", escape::plain(&rule));
            }
            text + "\n"
        })?;
    let legend = (!boards.is_empty()).then(|| format!("{}\n", paint.with(DIM, text::LEGEND)));
    output::print_all(boards.into_iter().chain(legend))?;
    Ok(outcome)
}

fn scene(analysis: &Analysis, level: &CompiledLevel) -> Scene {
    SceneBuilder::new(level).whole(&analysis.findings_in(level).collect::<Vec<_>>(), None)
}

/// Each rule, and whether it is cancelled.
fn listed_rules(level: &CompiledLevel) -> Vec<(String, bool)> {
    let (rules, cancelled) = (level.book.rule_texts(), level.book.cancelled_texts());
    let rest = (rules.len() > MAX_RULES)
        .then(|| (format!("… and {} more", phrase::thousands(rules.len() - MAX_RULES)), false));
    rules
        .iter()
        .take(MAX_RULES)
        .map(|rule| (phrase::shorten(rule, 200), cancelled.binary_search(rule).is_ok()))
        .chain(rest)
        .collect()
}

pub fn convert(arguments: &OneLevel) -> Result<Outcome, Failure> {
    // A level with a part missing would pass for a whole one, so none is printed.
    print_one(arguments, Depth::Rules, |analysis, level| {
        if analysis.faults().next().is_some() { String::new() } else { convert::to_native(level) }
    })
}

fn print_one(
    arguments: &OneLevel,
    depth: Depth,
    write: impl Fn(&Analysis, &CompiledLevel) -> String + Sync,
) -> Result<Outcome, Failure> {
    let only = |_: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
        (analysis.levels.len() == 1).then(|| write(analysis, level))
    };
    let (levels, outcome) =
        each_level(std::slice::from_ref(&arguments.path), &arguments.reading, depth, only)?;
    if levels.len() > 1 {
        let advice = if arguments.path.is_dir() {
            "name one file"
        } else {
            "pick one with --level N, counting from 0"
        };
        return Err(format!(
            "{} holds {}; {advice}",
            paths::shown(&arguments.path),
            phrase::count(levels.len(), "level")
        )
        .into());
    }
    output::print_all(levels.into_iter().flatten())?;
    Ok(outcome)
}

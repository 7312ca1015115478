//! The output formats of `review`.

use clap::ValueEnum;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::analysis::review::{Review, Section, Spare};
use crate::cli::json;
use crate::cli::output::{BOLD, DIM, Paint};
use crate::cli::searching::LevelJob;
use crate::engine::write_moves;
use crate::text::{escape, phrase};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReviewFormat {
    Human,
    Markdown,
    Json,
}

const COLUMNS: [&str; 5] = ["Level", "Shortest win", "Rule changes", "Ways", "Spare"];
const LEGEND: &str =
    "A ? marks what is not proved: the search ran out before it could rule out something else.";

pub fn write(format: ReviewFormat, reviews: &[(LevelJob, Review)], skipped: usize) -> Vec<String> {
    let mut parts = match (format, reviews) {
        (ReviewFormat::Json, _) => {
            return json::array(reviews.iter().map(|(job, review)| json_entry(job, review)));
        }
        (_, []) => Vec::new(),
        (ReviewFormat::Human, [(job, review)]) => vec![human(job, review, Paint::for_stdout())],
        (ReviewFormat::Markdown, [(job, review)]) => vec![markdown(job, review)],
        (_, _) => {
            let rows = Vec::from_iter(reviews.iter().map(|(job, review)| row(job, review)));
            let mut parts =
                if format == ReviewFormat::Human { aligned(&rows) } else { markdown_table(&rows) };
            parts.push("\n".into());
            parts.extend(
                rows.iter()
                    .any(|row| row[1..].iter().any(|cell| cell.contains('?')))
                    .then(|| format!("{LEGEND}\n")),
            );
            parts.push("`babalint review FILE` tells all about one level.\n".into());
            parts
        }
    };
    let levels = phrase::count(skipped, "level");
    parts.extend(
        (skipped > 0).then(|| {
            format!("Skipped {levels}: world maps, and levels that are damaged or have no physics.\n")
        }),
    );
    parts
}

fn human(job: &LevelJob, review: &Review, paint: Paint) -> String {
    let mut text = format!("{}\n", paint.with(BOLD, job.name()));
    for Section { heading, moves, lines } in review.sections() {
        text += &format!("\n{}\n", paint.with(BOLD, heading));
        for line in lines {
            text += &format!("  {}\n", line.text);
            // The best way's moves have been given already.
            let other = line.way.filter(|way| Some(&way.moves) != review.solved.win.as_ref());
            text.extend(other.map(|way| format!("    {}\n", paint.with(DIM, write_moves(&way.moves)))));
        }
        text.extend(moves.map(|moves| format!("  {}\n", paint.with(DIM, write_moves(moves)))));
    }
    text
}

fn markdown(job: &LevelJob, review: &Review) -> String {
    let mut text = format!("## {}\n", escape::code_span(&job.name()));
    let code = |moves| format!(": {}", escape::code_span(&write_moves(moves)));
    for Section { heading, moves, lines } in review.sections() {
        let moves = moves.filter(|moves| !moves.is_empty()).map(code).unwrap_or_default();
        text += &format!(
            "\n**{}**{moves}\n{}",
            escape::markdown(&heading),
            if lines.is_empty() { "" } else { "\n" }
        );
        for line in lines {
            text += &format!(
                "- {}{}\n",
                escape::markdown(&line.text),
                line.way.map(|way| code(&way.moves)).unwrap_or_default()
            );
        }
    }
    text
}

fn row(job: &LevelJob, review: &Review) -> [String; 5] {
    let Review { solved, ways, has_all_ways, spare, untested, .. } = review;
    let Some(win) = &solved.win else {
        return [job.name(), solved.status.name().into(), String::new(), String::new(), String::new()];
    };
    let figure = |count, is_proved| phrase::thousands(count) + if is_proved { "" } else { "?" };
    [
        job.name(),
        figure(win.len(), solved.is_shortest),
        figure(review.rule_changes(), true),
        figure(ways.len(), *has_all_ways),
        figure(
            spare.len(),
            solved.is_shortest && *untested == 0 && spare.iter().all(|spare| spare.is_proved),
        ),
    ]
}

fn aligned(rows: &[[String; 5]]) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].width()).fold(COLUMNS[column].len(), usize::max);
    let widths = [0, 1, 2, 3, 4].map(width);
    let line = |cells: [&str; 5]| {
        let padded = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    let heading = format!("{}\n", Paint::for_stdout().with(BOLD, line(COLUMNS).trim_end()));
    [heading].into_iter().chain(rows.iter().map(|row| line(row.each_ref().map(String::as_str)))).collect()
}

fn markdown_table(rows: &[[String; 5]]) -> Vec<String> {
    let heading = format!("| {} |\n|---|--:|--:|--:|--:|\n", COLUMNS.join(" | "));
    let line = |[name, figures @ ..]: &[String; 5]| {
        format!("| {} | {} |\n", escape::code_span(name).replace('|', "\\|"), figures.join(" | "))
    };
    [heading].into_iter().chain(rows.iter().map(line)).collect()
}

fn json_entry(job: &LevelJob, review: &Review) -> String {
    let Review { solved, steps, ways, spare, .. } = review;
    let steps = steps.iter().map(|step| json!({"at": step.at, "forms": step.gained, "breaks": step.lost}));
    let ways = ways.iter().map(|way| json!({"moves": write_moves(&way.moves), "forms": way.expect.forms, "breaks": way.expect.breaks}));
    let spare = spare.iter().map(|Spare { what, cells, is_proved, .. }| {
        json!({"what": what, "cells": Vec::from_iter(cells.iter().map(|cell| [cell.x, cell.y])), "proved": is_proved})
    });
    escape::to_json(&json!({
        "path": job.file.shown.to_string_lossy(),
        "level": job.level.index,
        "status": solved.status.name(),
        "moves": solved.win.as_deref().map(write_moves),
        "shortest": solved.is_shortest,
        "steps": Vec::from_iter(steps),
        "ways": Vec::from_iter(ways),
        "all_ways": review.has_all_ways,
        "spare": Vec::from_iter(spare),
        "untested": review.untested,
        "chance": solved.involves_chance(),
    }))
}

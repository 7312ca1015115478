//! The command line: beside its peers, beside itself at ten times the size, and on extreme input.

use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::measure::{entries, medians, peak_of, time_and_peak};
use crate::{Bench, babalint, extremes, levels, peer, server};

pub const FLOOR_MODE: &str = "only-decode";

#[derive(Deserialize)]
struct Level<'a> {
    width: u32,
    height: u32,
    #[serde(borrow)]
    objects: Vec<Object<'a>>,
}

#[derive(Deserialize)]
struct Object<'a> {
    kind: &'a str,
    x: u32,
    y: u32,
}

/// The floor: one thread that reads a folder's files and decodes them.
pub fn only_decode(folder: &Path) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        let level: Level = serde_json::from_slice(&bytes).unwrap();
        std::hint::black_box((
            level.width,
            level.height,
            level.objects.last().map(|last| (last.kind, last.x, last.y)),
        ));
    }
}

pub fn beside_peers(bench: &Bench) {
    let (pack, solved) = (bench.path("pack"), bench.path("solved"));
    levels::write_pack(&pack, levels::PACK);
    // Finding such solutions is slow, so each level stands ten times.
    let distinct: Vec<String> = levels::solved(levels::ROOM_OBJECTS).take(levels::PACK / 10).collect();
    levels::write_all(&solved, "json", distinct.into_iter().cycle().take(levels::PACK));
    let replays = entries(&mut babalint(&["play", "--stored"], &solved));
    assert!(replays.len() == levels::PACK && replays.iter().all(|entry| entry["at"] == 100));
    let floor = |folder| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(FLOOR_MODE).arg(folder);
        command
    };
    let mut ajv = peer("ajv");
    ajv.arg("validate").arg("-s").arg(&bench.schema).arg("-d").arg(pack.join("*.json"));
    assert!(ajv.output().unwrap().status.success(), "ajv should accept the schema and the levels");
    let [ours, unplayed, possible, floor, replaying, replaying_floor, ajv] = medians(
        [
            babalint(&["check"], &pack),
            babalint(&["check", "--physics", "none"], &pack),
            babalint(&["rules", "--possible"], &pack),
            floor(&pack),
            babalint(&["check"], &solved),
            floor(&solved),
            ajv,
        ],
        15,
    );
    println!("| `check`, 2,000 levels of 130 objects | babalint | Peer | Ratio |\n|---|--:|--:|--:|");
    time_row("beside reading and serde_json on one thread", ours, floor);
    time_row("the same with a 100-move solution in every level", replaying, replaying_floor);
    println!(
        "| without solutions, beside `--physics none` | {ours:.0} ms | {unplayed:.0} ms | {:.2}× the time |",
        ours / unplayed
    );
    println!(
        "| `rules --possible`, beside `check` | {possible:.0} ms | {ours:.0} ms | {:.1}× the time |",
        possible / ours
    );
    println!("| beside `ajv-cli` | {ours:.0} ms | {ajv:.0} ms | {:.1}× faster |", ajv / ours);
}

pub fn time_row(work: &str, ours: f64, theirs: f64) {
    println!("| {work} | {ours:.0} ms | {theirs:.0} ms | {:.2}× the time |", ours / theirs);
}

pub fn scaling(bench: &Bench) {
    type Make = fn(&Path, usize);
    let cases: [(&str, usize, Make); 3] = [
        ("objects", 50_000, |path, size| std::fs::write(path, levels::level(size, 1)).unwrap()),
        ("files", 1000, levels::write_pack),
        ("findings", 10_000, |path, size| std::fs::write(path, extremes::half_sentences(size)).unwrap()),
    ];
    println!("| Ten times the | Time | Ratio | Peak memory | Ratio |\n|---|--:|--:|--:|--:|");
    for (what, size, make) in cases {
        let mut commands = [size, 10 * size].map(|size| {
            let path = bench.path(&format!("{what}-{size}"));
            make(&path, size);
            babalint(&["check", "--format", "json"], &path)
        });
        let [small, large] = commands.each_mut().map(peak_of);
        let [quick, slow] = medians(commands, 9);
        let (time, memory) = (slow / quick, large / small);
        println!(
            "| {what}, from {size} | {quick:.0} → {slow:.0} ms | {time:.1}× | {small:.0} → {large:.0} MiB | {memory:.1}× |"
        );
    }
}

pub fn extreme_input(bench: &Bench) {
    println!(
        "| Input, on one line | Slowest command | Peak memory | Server | Peak memory |\n|---|--:|--:|--:|--:|"
    );
    let both_dialects =
        extremes::past_limits().into_iter().chain(extremes::below_limits(1)).map(|(name, text)| {
            (name, "extreme.json", vec![text.replacen('{', r#"{"dialect":"game","#, 1), text])
        });
    let played =
        extremes::in_play(false).into_iter().map(|(name, text, _)| (name, "extreme.json", vec![text]));
    let grid =
        ("a full grid of 1,000 × 1,000, on as many lines", "extreme.baba", vec![extremes::full_grid(1000)]);
    let set =
        ("a Keke set of 100,000 such levels", "extreme.json", vec![extremes::keke_set(100_000, 100_000)]);
    let crowded =
        ("88 × 88 tiles of three things each", "extreme.json", vec![extremes::crowded_for_export(88)]);
    let out = bench.path("exported");
    for (name, file, texts) in both_dialects.chain(played).chain([set, grid, crowded]) {
        let path = bench.path(file);
        let (mut time, mut memory, mut server_time, mut server_memory) = (0.0_f64, 0.0_f64, 0.0_f64, 0.0_f64);
        for text in texts {
            std::fs::write(&path, &text).unwrap();
            for arguments in extremes::COMMANDS.into_iter().chain(extremes::PLAY_COMMANDS) {
                // A picture is of one level, so a set is a usage error.
                if arguments == "show --svg" && text.starts_with(r#"{"levels""#) {
                    continue;
                }
                let mut command = babalint(&arguments.split(' ').collect::<Vec<_>>(), &path);
                let measured = time_and_peak(command.stdout(Stdio::null()));
                (time, memory) = (time.max(measured.0), memory.max(measured.1));
            }
            let mut export = babalint(&extremes::EXPORT.split(' ').collect::<Vec<_>>(), &out);
            let measured = crate::measure::time_and_peak_up_to(2, export.arg(&path));
            (time, memory) = (time.max(measured.0), memory.max(measured.1));
            let (time, memory) = server::every_feature(file, &text);
            (server_time, server_memory) = (server_time.max(time), server_memory.max(memory));
        }
        println!(
            "| {name} | {time:.0} ms | {memory:.0} MiB | {server_time:.0} ms | {server_memory:.0} MiB |"
        );
    }
}

//! The command line: beside its peers, beside itself at ten times the size, and on extreme input.

use std::path::Path;
use std::process::Command;

use serde::Deserialize;

use crate::measure::{medians, peak_of, time_of, verdict};
use crate::{BINARY, Bench, extremes, levels, peer, server};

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

fn babalint(arguments: &[&str], path: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).arg(path);
    command
}

pub fn beside_peers(bench: &Bench) {
    let pack = bench.path("pack");
    levels::write_pack(&pack, 2000);
    let mut floor = Command::new(std::env::current_exe().unwrap());
    floor.arg(FLOOR_MODE).arg(&pack);
    let mut ajv = peer("ajv");
    ajv.arg("validate").arg("-s").arg(&bench.schema).arg("-d").arg(pack.join("*.json"));
    assert!(ajv.output().unwrap().status.success(), "ajv should accept the schema and the levels");
    let [ours, floor, ajv] = medians([babalint(&["check"], &pack), floor, ajv], 15);
    println!(
        "| `check`, 2,000 levels of 130 objects | babalint | Peer | Ratio | Goal | Met |\n|---|--:|--:|--:|---|---|"
    );
    println!(
        "| beside reading and serde_json on one thread | {ours:.0} ms | {floor:.0} ms | {:.2}× the time | at most 1.5× | {} |",
        ours / floor,
        verdict(ours <= 1.5 * floor)
    );
    println!(
        "| beside `ajv-cli` | {ours:.0} ms | {ajv:.0} ms | {:.1}× faster | 10× | {} |",
        ajv / ours,
        verdict(ajv >= 10.0 * ours)
    );
}

pub fn scaling(bench: &Bench) {
    type Make = fn(&Path, usize);
    let cases: [(&str, usize, Make); 3] = [
        ("objects", 50_000, |path, size| std::fs::write(path, levels::level(size, 1)).unwrap()),
        ("files", 1000, levels::write_pack),
        ("findings", 10_000, |path, size| std::fs::write(path, extremes::half_sentences(size)).unwrap()),
    ];
    println!(
        "| Ten times the | Time | Ratio | Peak memory | Ratio | At most 12× |\n|---|--:|--:|--:|--:|---|"
    );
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
            "| {what}, from {size} | {quick:.0} → {slow:.0} ms | {time:.1}× | {small:.0} → {large:.0} MiB | {memory:.1}× | {} |",
            verdict(time <= 12.0 && memory <= 12.0)
        );
    }
}

pub fn extreme_input(bench: &Bench) {
    println!(
        "| Input, on one line | Slowest command | Peak memory | Server | Peak memory | Under 5 s and 1 GiB |\n|---|--:|--:|--:|--:|---|"
    );
    for (name, text) in extremes::past_limits().into_iter().chain(extremes::below_limits(1)) {
        let path = bench.path("extreme.json");
        let (mut time, mut memory, mut server_time, mut server_memory) = (0.0_f64, 0.0_f64, 0.0_f64, 0.0_f64);
        for text in [text.clone(), text.replacen('{', r#"{"dialect":"game","#, 1)] {
            std::fs::write(&path, &text).unwrap();
            for arguments in extremes::COMMANDS {
                let mut command = babalint(&arguments.split(' ').collect::<Vec<_>>(), &path);
                (time, memory) = (time.max(time_of(&mut command)), memory.max(peak_of(&mut command)));
            }
            let (time, memory) = server::every_feature(&text);
            (server_time, server_memory) = (server_time.max(time), server_memory.max(memory));
        }
        let holds = time.max(server_time) < 5000.0 && memory.max(server_memory) < 1024.0;
        println!(
            "| {name} | {time:.0} ms | {memory:.0} MiB | {server_time:.0} ms | {server_memory:.0} MiB | {} |",
            verdict(holds)
        );
    }
}

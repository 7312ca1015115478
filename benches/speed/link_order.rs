//! Records which functions the server runs, and writes the linker script that keeps them together.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use regex::Regex;
use serde_json::{Value, json};

use crate::session::Session;
use crate::{BINARY, Bench, extremes, levels};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// What every user does comes first, so that a server maps only as far as it is used.
pub fn write(bench: &Bench) {
    let bare = json!({ "capabilities": {}, "initializationOptions": { "search": false } });
    let uses: [(_, _, fn(&mut Session)); _] = [
        ("Starting, and checking each edit", bare.clone(), edit),
        ("Every lint", bare, |session| open_samples(session, false)),
        ("A project, and hints", editor(false), |session| open_samples(session, true)),
        ("The search, and other requests", editor(true), ask_everything),
    ];
    // Each build inlines a few functions that another does not.
    let builds = ["release", "dist"].map(|profile| std::thread::spawn(|| build(profile)));
    let binaries =
        Vec::from_iter(builds.map(|build| build.join().unwrap()).into_iter().chain([BINARY.into()]));
    // Plain `.text` is the C runtime's start-up code.
    let mut script = String::from(
        "/* Written by `cargo bench -- link-order`. */\nSECTIONS { .text.server : {\n*(.text)\n",
    );
    let mut listed = BTreeSet::new();
    for (name, params, work) in uses {
        let functions =
            BTreeSet::from_iter(binaries.iter().flat_map(|binary| record(bench, binary, &params, work)));
        script += &format!("/* {name} */\n");
        for function in functions.into_iter().filter(|function| listed.insert(function.clone())) {
            script += &format!("*(.text*.{function})\n");
        }
    }
    script += "} } INSERT BEFORE .text;\n";
    fs::write(Path::new(PROJECT).join(".cargo/link-order.lds"), script).unwrap();
    println!("{} functions are in order.", listed.len());
}

fn build(profile: &str) -> String {
    let folder = format!("{}/link-order-{profile}", env!("CARGO_TARGET_TMPDIR"));
    let arguments = ["build", "--locked", "--profile", profile, "--target-dir", &folder];
    assert!(Command::new(env!("CARGO")).args(arguments).status().unwrap().success());
    format!("{folder}/{profile}/babalint")
}

/// The functions that run, as patterns that fit the names of another build too.
fn record(bench: &Bench, binary: &str, params: &Value, work: fn(&mut Session)) -> Vec<String> {
    let profile = bench.path("callgrind.out");
    let mut command = Command::new("valgrind");
    command.args([
        "--quiet",
        "--tool=callgrind",
        "--fair-sched=yes",
        "--demangle=no",
        "--compress-strings=no",
    ]);
    command.arg(format!("--callgrind-out-file={}", profile.display())).args([binary, "lsp", "--stdio"]);
    let mut session = Session::spawn(&mut command, params.clone());
    work(&mut session);
    // `wait` closes the server's input, which ends it.
    session.wire.child.wait().unwrap();

    let profile = fs::read_to_string(profile).unwrap();
    // A recursive call has its depth after a quote.
    let called = profile.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
    // A crate's hash, a back reference, or the number of an `impl` or a closure.
    let varying = Regex::new(r"(Cs[[:alnum:]]{1,11}_|[Bs][[:alnum:]]{0,2}_)+").unwrap();
    names_of(binary, called.collect()).iter().map(|name| varying.replace_all(name, "*").into()).collect()
}

/// Every name that these functions have in the binary. The compiler merges functions that are alike, and the
/// linker knows the result by any one of their names.
fn names_of(binary: &str, called: BTreeSet<&str>) -> Vec<String> {
    let table =
        Command::new("nm").args(["--defined-only", "--numeric-sort", binary]).output().unwrap().stdout;
    let table = String::from_utf8(table).unwrap();
    assert!(table.contains("_8babalint3lsp"), "RUSTFLAGS must be unset, or it hides .cargo/config.toml");
    let symbols: Vec<Vec<&str>> = table.lines().map(|line| line.split(' ').collect()).collect();
    symbols
        .chunk_by(|one, next| one[0] == next[0])
        .filter(|aliases| aliases.iter().any(|alias| called.contains(alias[2])))
        .flat_map(|aliases| aliases.iter().map(|alias| alias[2].to_owned()))
        .collect()
}

fn editor(searches: bool) -> Value {
    let refreshes = json!({ "refreshSupport": true });
    json!({
        "processId": std::process::id(),
        "rootUri": format!("file://{PROJECT}/levels"),
        "initializationOptions": { "search": searches, "hintColumns": 80, "clientCommands": [] },
        "capabilities": {
            "general": { "positionEncodings": ["utf-16"] },
            "workspace": { "inlayHint": refreshes, "codeLens": refreshes },
            "textDocument": {
                "publishDiagnostics": { "relatedInformation": true },
                "hover": { "contentFormat": ["markdown"] },
            },
        },
    })
}

/// Edits come one by one and in bursts, since stopping a check runs code of its own.
fn edit(session: &mut Session) {
    let texts =
        (2..12).map(|seed| levels::level(30 * seed * seed, seed as u64)).chain(levels::solved(200).take(1));
    for text in texts {
        session.open(&text);
        session.diagnostics();
        for burst in 0..24 {
            for _ in 0..burst % 4 {
                let frame = session.edit_frame();
                session.wire.write(&frame);
            }
            session.edit(1 + burst % 3);
        }
    }
}

fn open_samples(session: &mut Session, with_hints: bool) {
    let list = |folder| fs::read_dir(format!("{PROJECT}/levels/{folder}")).unwrap();
    for path in list("pack").chain(list("broken")).map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|ending| ending == "json") {
            // Not in its own folder, which the config may exclude.
            session.uri = format!("file://{PROJECT}/levels/{}", path.file_name().unwrap().display());
            session.open(&fs::read_to_string(path).unwrap());
            session.diagnostics();
            if with_hints {
                session.hints();
            }
            session.notify("textDocument/didClose", json!({ "textDocument": { "uri": session.uri } }));
        }
    }
}

fn ask_everything(session: &mut Session) {
    for seed in 1..=3 {
        let text = levels::level(levels::ROOM_OBJECTS, seed).replace('\n', " ");
        session.open(&text);
        session.wait(|message| message["method"] == "babalint/verdict");
        for (method, params) in extremes::requests(&session.uri, &text) {
            session.request(method, params);
        }
    }
}

//! The language server: beside the JSON language server, and under load.

use serde_json::{Value, json};

use crate::measure::{median, milliseconds};
use crate::session::Session;
use crate::{Bench, extremes, levels};

pub fn beside_peer(bench: &Bench) {
    let schema: Value = serde_json::from_slice(&std::fs::read(&bench.schema).unwrap()).unwrap();
    let servers = [None, Some(&schema)];
    let row = |work: &str, [ours, theirs]: [f64; 2], unit: &str| {
        let (ratio, better) = (theirs / ours, if unit == "ms" { "faster" } else { "less" });
        println!("| {work} | {ours:.1} {unit} | {theirs:.1} {unit} | {ratio:.1}× {better} |");
    };
    println!("| Server, beside `vscode-json-language-server` | babalint | Peer | Ratio |\n|---|--:|--:|--:|");
    let small = levels::level(1000, 1);
    let start = |schema| {
        let mut kept = None;
        milliseconds(|| {
            let session = kept.insert(Session::start(schema, None));
            session.open(&small);
            session.diagnostics();
        })
    };
    row(
        "start to first diagnostics, 1,000 objects",
        servers.map(|schema| median((0..9).map(|_| start(schema)).collect())),
        "ms",
    );
    // The two take turns, since one session is over too soon to even out a busy moment.
    let in_turns = |text: &str, rounds: usize, edit: &dyn Fn(&mut Session) -> f64| {
        let measure = |schema| {
            let mut session = Session::start(schema, None);
            session.open(text);
            session.diagnostics();
            [edit(&mut session), session.memory("VmHWM"), session.memory("RssAnon")]
        };
        let results: Vec<_> = (0..rounds).map(|_| servers.map(measure)).collect();
        [0, 1, 2].map(|figure| {
            [0, 1].map(|server| median(results.iter().map(|round| round[server][figure]).collect()))
        })
    };
    for (name, text, rounds, edits) in
        [("1,000", &small, 7, 200), ("100,000", &levels::level(100_000, 1), 1, 15)]
    {
        let [times, peaks, own] = in_turns(text, rounds, &|session| session.edit(edits));
        row(&format!("edit to diagnostics, {name} objects"), times, "ms");
        row(&format!("peak memory, {name} objects"), peaks, "MiB");
        row(&format!("memory without the program's files, {name} objects"), own, "MiB");
    }
    // A level with a fault is not played, so only the edits that mend it count.
    let mend =
        |session: &mut Session| median(session.edit_times(200).into_iter().skip(1).step_by(2).collect());
    let [times, ..] = in_turns(&levels::solved(1000).next().unwrap(), 7, &mend);
    row("edit to diagnostics, 1,000 objects and a 100-move solution", times, "ms");
}

pub fn under_load(bench: &Bench) {
    println!("| Server under load | Result |\n|---|---|");
    let (text, workspace) = (levels::level(1000, 1), bench.path("workspace"));
    levels::write_pack(&workspace, 10_000);
    let first_hints = |root| {
        let mut session = Session::start(None, root);
        milliseconds(|| {
            session.open(&text);
            assert_ne!(session.hints(), json!([]));
        })
    };
    let [alone, scanning] =
        [None, Some(&*workspace)].map(|root| median((0..9).map(|_| first_hints(root)).collect()));
    println!(
        "| open to hints: alone, and while 10,000 levels are scanned | {alone:.1} ms, {scanning:.1} ms |"
    );

    let mut session = Session::start(None, None);
    session.open(&text);
    session.diagnostics();
    session.edit(1000);
    let early = session.memory("VmRSS");
    session.edit(9000);
    println!(
        "| memory after 1,000 and after 10,000 edits | {early:.1} MiB, {:.1} MiB |",
        session.memory("VmRSS")
    );

    let alone = session.edit(1000);
    start_endless_search(&mut session);
    let searching = session.edit(1000);
    assert_eq!(session.replies, session.requests - 1, "the search should still be running");
    println!("| edit to diagnostics: alone, and while a search runs | {alone:.2} ms, {searching:.2} ms |");
    drop(session);

    let mut session = Session::start(None, None);
    session.open(&levels::level(100_000, 1));
    session.diagnostics();
    let (burst, before): (Vec<u8>, _) =
        ((0..200).flat_map(|_| session.edit_frame()).collect(), session.published);
    let time = milliseconds(|| {
        session.wire.write(&burst);
        session.diagnostics();
    });
    println!(
        "| a burst of 200 edits, 100,000 objects | {time:.0} ms, published {}× |",
        session.published - before
    );
}

/// Opens a second level, whose rocks give no end of states. The one that plugs the way ends up on the flag.
fn start_endless_search(session: &mut Session) {
    let rocks = (1..6).flat_map(|x| [2, 4, 6].map(|y| ("rock", 2 * x, y)));
    let room = rocks.chain([("baba", 0, 0), ("wall", 0, 8), ("wall", 1, 8), ("rock", 1, 9), ("flag", 0, 9)]);
    let text = extremes::to_play((12, 11), &["BABA IS YOU FLAG IS WIN WALL IS STOP ROCK IS PUSH"], room, "w");
    let uri = "file:///bench/endless.json";
    let document = json!({ "uri": uri, "languageId": "json", "version": 0, "text": text });
    session.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let command = json!({ "command": "babalint.solve", "arguments": [uri], "workDoneToken": "search" });
    session.ask("workspace/executeCommand", command);
    session.wait(|message| message["params"]["value"]["kind"] == "report");
}

/// The slowest of opening a text and of each request on it, and the server's peak memory.
pub fn every_feature(file: &str, text: &str) -> (f64, f64) {
    let mut session = Session::start(None, None);
    session.uri = format!("file:///bench/{file}");
    let opening = milliseconds(|| {
        session.open(text);
        session.diagnostics();
    });
    let times = extremes::requests(&session.uri, text)
        .map(|(method, params)| milliseconds(|| drop(session.request(method, params))));
    (times.into_iter().fold(opening, f64::max), session.memory("VmHWM"))
}

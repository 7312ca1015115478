//! Data flows one way: each layer imports only from those before it, and no files import each
//! other in a circle. The first layers, the core, use no files, clock or threads.

mod imports;

use std::collections::BTreeSet;

use imports::{Crate, Graph};

const LAYERS: [&str; 20] = [
    "text",
    "engine/model",
    "engine/grammar",
    "engine/meaning",
    "engine/play",
    "engine/reading",
    "engine/reach",
    "engine/search",
    "engine",
    "format",
    "settings",
    "replay",
    "lint",
    "analysis",
    "config",
    "render",
    "ide",
    "project",
    "lsp",
    "cli",
];

/// The layers before this one are the core. It must run in a browser, where most of what follows
/// compiles, and then fails or panics.
const FIRST_WITH_IO: &str = "project";
const IO_MODULES: [&str; 6] = ["std::fs", "std::env", "std::process", "std::net", "std::thread", "rayon"];
const CLOCKS_AND_STREAMS: [&str; 7] =
    ["Instant", "SystemTime", "stdin", "stdout", "stderr", "println", "eprintln"];
/// The methods of `Path` that ask the disk.
const DISK_METHODS: [&str; 10] = [
    "exists",
    "try_exists",
    "is_file",
    "is_dir",
    "is_symlink",
    "canonicalize",
    "metadata",
    "symlink_metadata",
    "read_dir",
    "read_link",
];

fn source() -> Crate {
    Crate::read(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref())
}

/// The crate's root and the fuzz targets come after every layer.
fn layer_of(module: &str) -> usize {
    let found = LAYERS.iter().position(|layer| format!("{module}/").starts_with(&format!("{layer}/")));
    assert!(
        found.is_some() || ["", "main", "fuzzing"].contains(&module.split('/').next().unwrap()),
        "{module} is in no layer"
    );
    found.unwrap_or(LAYERS.len())
}

fn imports_from_later_layers(graph: &Graph) -> Vec<String> {
    let pairs = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    pairs
        .filter(|(from, to)| layer_of(to) > layer_of(from))
        .map(|(from, to)| format!("{from} -> {to}"))
        .collect()
}

/// The shortest circle through each file that is in one, and in none that is listed before it.
fn circles(graph: &Graph) -> Vec<String> {
    let (mut found, mut listed) = (Vec::new(), BTreeSet::new());
    for start in graph.keys() {
        let (mut paths, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(path) = paths.pop_front().filter(|_| !listed.contains(start)) {
            let next = &graph[path[path.len() - 1]];
            if next.contains(start) {
                found.push(path.iter().map(|module| format!("{module} -> ")).collect::<String>() + start);
                listed.extend(path);
            } else {
                paths.extend(next.iter().filter(|&to| seen.insert(to)).map(|to| [&path[..], &[to]].concat()));
            }
        }
    }
    found
}

fn io_in_core(source: &Crate) -> Vec<String> {
    let is_io = |path: &str| {
        IO_MODULES.iter().any(|io| format!("{path}::").starts_with(&format!("{io}::")))
            || path.split("::").any(|name| CLOCKS_AND_STREAMS.contains(&name))
            || DISK_METHODS.iter().any(|method| path.ends_with(&format!("Path::{method}")))
    };
    let used = source.paths().chain(source.methods());
    used.filter(|(module, path)| is_io(path) && layer_of(module) < layer_of(FIRST_WITH_IO))
        .map(|(module, path)| format!("{module} uses {path}"))
        .collect()
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    assert_eq!(imports_from_later_layers(&source().graph()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&source().graph()), [""; 0]);
}

#[test]
fn the_core_uses_no_files_clock_or_threads() {
    assert_eq!(io_in_core(&source()), [""; 0]);
    for code in [
        "use std::{fs, io};",
        "use std::time; fn f() { time::Instant::now(); }",
        "fn f() { std::thread::scope(g) }",
        "fn f(path: &Path) -> bool { path.exists() }",
    ] {
        let found = |module| io_in_core(&Crate::of([(module, code)].into_iter())).len();
        assert_eq!([found("ide"), found("project")], [1, 0], "{code}");
    }
}

#[test]
fn only_the_server_knows_the_protocol() {
    for (module, path) in source().paths() {
        assert!(
            !path.starts_with("tower_lsp") || layer_of(module) == layer_of("lsp"),
            "{module} uses {path}"
        );
    }
}

#[test]
fn the_checks_see_through_every_way_to_name_an_item() {
    let graph = |files: &[(&str, &str)]| Crate::of(files.iter().copied()).graph();
    let folder = ("text", "mod a; mod b; pub mod c; pub use a::A; pub use b::{self as bee, B as Bee};");
    let [a, b, c] = ["text/a", "text/b", "text/c"];
    let with = |code| {
        circles(&graph(&[
            ("", "mod text;"),
            folder,
            (a, "use super::Bee;"),
            (b, code),
            (c, "pub use super::A;"),
        ]))
    };
    for code in
        ["use super::A;", "use crate::text::{self}; fn f(a: text::A) {}", "use super::c::*; fn f(a: A) {}"]
    {
        assert_eq!(with(code), ["text/a -> text/b -> text/a"], "{code}");
    }
    assert_eq!(
        with("// use super::A;\nconst B: [&str; 2] = [\"super::A \\\" super::A\", r#\"\" super::A\"#];"),
        [""; 0]
    );
    let parent = ("text", "mod a; pub use a::A; pub struct Outer(A);");
    assert_eq!(circles(&graph(&[parent, (a, "use super::Outer;")])), ["text -> text/a -> text"]);
    let upward = graph(&[("", "mod text; mod cli;"), ("text", "use crate::{cli::run};"), ("cli", "")]);
    assert_eq!(imports_from_later_layers(&upward), ["text -> cli"]);
}

//! Measures babalint beside its peers, in one run, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench -- check mapped turns server scale load extreme` picks parts; the default is all of these.
//! `solve`, or one of its rows, runs only when it is named, since it takes minutes.
//! `link-order` measures nothing, and writes `.cargo/link-order.lds` anew.
//! It needs Linux, for `/proc`, npm, for the peers, and Valgrind for `link-order`.

mod batch;
#[path = "../../tests/product/support/extremes.rs"]
mod extremes;
mod levels;
mod link_order;
mod mapped;
mod measure;
#[path = "../../tests/product/support/random.rs"]
mod random;
mod server;
mod session;
mod solve;
mod turns;
#[path = "../../tests/product/support/wire.rs"]
mod wire;

use std::path::{Path, PathBuf};
use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_babalint");

struct Bench {
    scratch: tempfile::TempDir,
    schema: PathBuf,
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

fn babalint(arguments: &[&str], path: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).arg(path);
    command
}

/// A peer's program, which is installed on first use.
fn peer(name: &str) -> Command {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches");
    let program = folder.join("node_modules/.bin").join(name);
    if !program.exists() {
        let installed = Command::new("npm").args(["ci", "--silent"]).current_dir(&folder).status();
        assert!(installed.is_ok_and(|status| status.success()), "npm could not install the peers");
    }
    Command::new(program)
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [mode, folder] = &arguments[..]
        && mode == batch::FLOOR_MODE
    {
        return batch::only_decode(folder.as_ref());
    }
    let scratch = tempfile::Builder::new().prefix("babalint-bench").tempdir().unwrap();
    let schema = scratch.path().join("level.schema.json");
    std::fs::write(&schema, Command::new(BINARY).args(["schema", "level"]).output().unwrap().stdout).unwrap();
    let bench = Bench { scratch, schema };
    let parts = [
        ("check", batch::beside_peers as fn(&Bench)),
        ("mapped", mapped::beside_native),
        ("turns", turns::a_second),
        ("server", server::beside_peer),
        ("scale", batch::scaling),
        ("load", server::under_load),
        ("extreme", batch::extreme_input),
    ];
    for (name, part) in parts {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            part(&bench);
            println!();
        }
    }
    solve::named_rows(&bench, &arguments);
    if arguments.iter().any(|argument| argument == "link-order") {
        link_order::write(&bench);
    }
}

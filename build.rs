//! Puts the page for `export --to html` into the binary, and orders the binary's functions.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let folder = PathBuf::from(variable("OUT_DIR"));
    let has_front_ends = env::var_os("CARGO_FEATURE_FRONT_ENDS").is_some();
    // The page holds the core, so a build of the core alone must not wait for it.
    embed_page(&folder, has_front_ends);
    if has_front_ends && variable("CARGO_CFG_TARGET_OS") == "linux" && variable("OPT_LEVEL") != "0" {
        order_functions(&folder);
    }
}

fn variable(name: &str) -> String {
    env::var(name).expect("Cargo sets it")
}

/// The page is empty unless `BABALINT_PAGE` names one.
fn embed_page(folder: &Path, is_wanted: bool) {
    println!("cargo::rerun-if-env-changed=BABALINT_PAGE");
    let mut page = Vec::new();
    if let Some(path) = env::var_os("BABALINT_PAGE").filter(|path| is_wanted && !path.is_empty()) {
        println!("cargo::rerun-if-changed={}", path.display());
        match fs::read(&path) {
            Ok(read) => page = read,
            Err(error) => println!("cargo::error=cannot read BABALINT_PAGE, {}: {error}", path.display()),
        }
    }
    fs::write(folder.join("player.html"), page).expect("Cargo's folder is writable");
}

/// Linux maps 64 KiB or more around each function that runs, so those of the server are kept together.
/// Some linkers, such as mold and gold, refuse the script. They keep their own order.
fn order_functions(folder: &Path) {
    let script = Path::new(&variable("CARGO_MANIFEST_DIR")).join(".cargo/link-order.lds");
    println!("cargo::rerun-if-changed={}", script.display());
    let argument = format!("-T{}", script.display());
    if can_link_with(&argument, folder) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

fn can_link_with(argument: &str, folder: &Path) -> bool {
    fs::write(folder.join("probe.rs"), "fn main() {}").expect("Cargo's folder is writable");
    Command::new(variable("RUSTC"))
        .arg(folder.join("probe.rs"))
        .arg("--out-dir")
        .arg(folder)
        .args(["--target", &variable("TARGET"), &format!("-Clink-arg={argument}")])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'))
        .output()
        .is_ok_and(|output| output.status.success())
}

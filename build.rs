//! Puts the page for `export --to html` into the binary, if `BABALINT_PAGE` names one.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=BABALINT_PAGE");
    let mut page = Vec::new();
    // The page holds the core, so a build of the core alone must not wait for it.
    let is_wanted = env::var_os("CARGO_FEATURE_FRONT_ENDS").is_some();
    if let Some(path) = env::var_os("BABALINT_PAGE").filter(|path| is_wanted && !path.is_empty()) {
        println!("cargo::rerun-if-changed={}", path.display());
        match fs::read(&path) {
            Ok(read) => page = read,
            Err(error) => println!("cargo::error=cannot read BABALINT_PAGE, {}: {error}", path.display()),
        }
    }
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("player.html"), page).expect("Cargo's folder is writable");
}

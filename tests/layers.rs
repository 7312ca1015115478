//! Data flows one way: each module of `src/` imports only from those before it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 11] =
    ["text", "engine", "format", "settings", "lint", "analysis", "project", "render", "ide", "lsp", "cli"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        assert!(!files.is_empty(), "{layer}");
        for path in files {
            let code = std::fs::read_to_string(&path).unwrap();
            let later = LAYERS[index + 1..].iter().find(|later| code.contains(&format!("crate::{later}")));
            assert_eq!(later, None, "{path:?}");
            assert!(*layer == "lsp" || !code.contains("tower_lsp"), "{path:?}");
        }
    }
}

//! Makes a config's `[[allow]]` and `[[solution]]` entries follow a level, or a folder, that is renamed.

use std::path::Path;
use std::sync::Arc;

use super::paths;
use super::resolver::Resolver;
use crate::config::{self, ConfigFile, SettingsFile};
use crate::text::{Edit, Span};

type ConfigEdits = (Arc<SettingsFile>, Vec<Edit>);

/// None if the config has no entry for `old`. The error tells the author why entries stay.
pub fn follow(resolver: &Resolver, old: &Path, new: &Path) -> Result<Option<ConfigEdits>, String> {
    let [config, new_config] = [old, new].map(|path| resolver.settings(path.to_owned()).config);
    let Some(file) = config.file.clone() else { return Ok(None) };
    let stay = |why: &str| {
        let name = paths::shown(&paths::relative(&config.root, old));
        format!("babalint.toml still has entries for {name}: {why}. Please change them by hand.")
    };
    let ConfigFile { allow, solution, .. } = toml_edit::de::from_str(file.text.content()).unwrap_or_default();
    let names = allow.into_iter().map(|entry| entry.file).chain(solution.into_iter().map(|entry| entry.file));
    let mut edits = Vec::new();
    for name in names {
        let path = paths::absolute(&config.root, name.get_ref().replace('\\', "/").as_ref());
        let Ok(inside) = path.strip_prefix(old) else { continue };
        let path = paths::absolute(new, inside);
        if !config.solutions(&path).is_empty() {
            return Err(stay("the new name has a solution already"));
        }
        let quoted = toml_edit::Value::from(config::name_for(&config.root, &path).map_err(stay)?);
        edits.push(Edit::replace(Span::from(name.span()), quoted.to_string()));
    }
    if edits.is_empty() {
        Ok(None)
    } else if new_config.file.as_ref().is_none_or(|other| other.path != file.path) {
        Err(stay("that config does not apply in the new place"))
    } else if resolver.problems().iter().any(|problem| problem.file.path == file.path) {
        Err(stay("the config has a mistake"))
    } else {
        edits.sort();
        Ok(Some((file, edits)))
    }
}

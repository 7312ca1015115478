//! A file's next content. There is no way to make one that skips its check.

use std::path::{Path, PathBuf};

use super::atomic;
use crate::analysis::intent::{self, Intent};
use crate::config::{self, ConfigChange};
use crate::format::{Format, Text};
use crate::project::files::{Disk, Files, describe};
use crate::project::workflow::ActionSource;

/// How often a config is read anew, when other runs keep changing it first.
const ATTEMPTS: usize = 100;

pub struct FileDraft {
    path: PathBuf,
    /// None for a file that does not exist yet.
    old: Option<Text>,
    new: Text,
    /// These can be made again, in a config that has changed since it was read.
    config_changes: Vec<ConfigChange>,
}

impl FileDraft {
    /// A level file as it was read, to `revise`.
    pub fn of_level(path: &Path, text: &Text) -> Self {
        Self { path: path.to_owned(), old: Some(text.clone()), new: text.clone(), config_changes: Vec::new() }
    }

    pub fn revise(&mut self, format: &dyn Format, content: &str, intent: Intent) -> Result<(), String> {
        intent.check(format, &self.new.content, content)?;
        self.new = self.new.with_content(content.to_owned());
        Ok(())
    }

    /// `text` is None for a config that does not exist yet.
    pub fn of_config(path: &Path, text: Option<&Text>, changes: Vec<ConfigChange>) -> Result<Self, String> {
        let old = text.cloned().unwrap_or_default();
        let new = old.with_content(config::edit(&old.content, &old.content, &changes)?);
        Ok(Self { path: path.to_owned(), old: text.cloned(), new, config_changes: changes })
    }

    pub fn new_level(path: &Path, format: &dyn Format, content: String) -> Result<Self, String> {
        intent::parsed(format, &content)?;
        Ok(Self::new_file(path, content))
    }

    pub fn new_config(path: &Path, content: String) -> Result<Self, String> {
        config::check(&content)?;
        Ok(Self::new_file(path, content))
    }

    pub fn new_workflow(path: &Path, source: &ActionSource) -> Self {
        Self::new_file(path, source.workflow())
    }

    /// A file of babalint's own, which no user edits. `old` is None if it does not exist yet.
    pub fn of_state(path: &Path, old: Option<Text>, content: String) -> Self {
        Self { old, ..Self::new_file(path, content) }
    }

    fn new_file(path: &Path, content: String) -> Self {
        Self { path: path.to_owned(), old: None, new: Text::new(content), config_changes: Vec::new() }
    }

    /// Empty for a file that does not exist yet.
    pub fn old_bytes(&self) -> Vec<u8> {
        self.old.as_ref().map(Text::encode).unwrap_or_default()
    }

    pub fn new_bytes(&self) -> Vec<u8> {
        self.new.encode()
    }

    /// On failure the file is as it was, and the error says why.
    pub fn write(&self) -> Result<(), String> {
        let (mut old, mut new) = (self.old.clone(), self.new.clone());
        for _ in 0..ATTEMPTS {
            let written = match &old {
                Some(old) => atomic::replace(&self.path, &old.encode(), &new.encode()),
                None => atomic::create(&self.path, &new.encode()),
            };
            if written.map_err(|error| describe(&error))? {
                return Ok(());
            }
            if self.config_changes.is_empty() {
                break;
            }
            let now = Disk.read(&self.path).map_err(|error| describe(&error))?.decode();
            let Some(now) = now.exact() else { break };
            let as_read = self.old.as_ref().map_or("", |text| &text.content);
            new = now.with_content(config::edit(as_read, &now.content, &self.config_changes)?);
            old = Some(now.clone());
        }
        Err(if self.old.is_some() { "it changed in the meantime" } else { "it already exists" }.into())
    }
}

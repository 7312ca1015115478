//! Reads a `.ld` file: `[section]` and `key=value` lines, with no quoting.

use compact_str::{CompactString, format_compact};
use foldhash::HashMap;

use crate::text::limits;

/// The other sections hold editor state. `[currobjlist]` has names too, but often stale ones.
const SECTIONS: [&str; 4] = ["general", "levels", "specials", "tiles"];

pub struct Metadata<'a> {
    /// By `section.key` in lower case. The first of repeated keys counts, as in Windows INI files.
    values: HashMap<CompactString, &'a str>,
    has_sections: bool,
}

impl<'a> Metadata<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut metadata = Self { values: HashMap::default(), has_sections: false };
        let mut section = None;
        for line in text.split(['\n', '\r']).map(str::trim) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                metadata.has_sections = true;
                section = SECTIONS.into_iter().find(|known| known.eq_ignore_ascii_case(name));
            } else if let Some(section) = section.filter(|_| metadata.len() < limits::FAULTS)
                && let Some((key, value)) = line.split_once('=')
            {
                let mut key = format_compact!("{section}.{}", key.trim_end());
                key.make_ascii_lowercase();
                metadata.values.entry(key).or_insert(value.trim_start());
            }
        }
        metadata
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&'a str> {
        self.values.get(&format_compact!("{section}.{key}")).copied()
    }

    pub fn number(&self, section: &str, key: &str) -> Option<i64> {
        self.get(section, key)?.parse().ok()
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_sections
    }
}

//! A config that several folders link to. Its entries name files by relative paths, so what is in use
//! in one of them looks stale from another.

use std::path::Path;

use super::paths::CONFIG_NAME;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    None,
    /// Other folders may use the same file.
    Shared,
    /// It links to the config of another folder, where nothing tells that it is shared.
    Borrowed,
}

impl Sharing {
    /// `is_linked_to` says whether a config that is known has this real path, and is a link.
    pub fn of(config: &Path, is_linked_to: impl Fn(&Path) -> bool) -> Self {
        let real = |path: &Path| path.canonicalize().ok();
        let Some(target) = real(config) else { return Self::None };
        if target.parent() == config.parent().and_then(real).as_deref() {
            if !config.is_symlink() && is_linked_to(&target) { Self::Shared } else { Self::None }
        } else if target.ends_with(CONFIG_NAME) {
            Self::Borrowed
        } else {
            Self::Shared
        }
    }

    pub fn no_additions(self) -> Option<&'static str> {
        (self == Self::Borrowed)
            .then_some("the config is a link to that of another folder, where a new entry would be stale")
    }

    pub fn no_removals(self) -> Option<&'static str> {
        (self != Self::None)
            .then_some("the config is shared through a link, and another folder may need the entry")
    }
}

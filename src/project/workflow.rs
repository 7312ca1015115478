//! The GitHub workflow that `init --ci` writes. It names babalint's repository itself, since GitHub gives no
//! variables or secrets to a pull request from a fork.

use crate::text::escape;

/// From the root of the repository.
pub const PATH: &str = ".github/workflows/levels.yml";
/// Stands for the repository where that is not known.
pub const PLACEHOLDER: &str = "OWNER/babalint";
pub const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// Where the workflow gets the action.
pub enum ActionSource<'a> {
    /// `owner/name`.
    GitHub(&'a str),
    /// `uses` takes no other host, so the workflow clones this URL and builds it.
    Elsewhere(&'a str),
    Unknown,
}

impl<'a> ActionSource<'a> {
    pub fn of(url: &'a str) -> Self {
        let address = url.split_once("://").map_or(url, |(_, address)| address.trim_start_matches("git@"));
        let name = address.trim_start_matches("www.").strip_prefix("github.com/");
        let is_plain = |part: &str| {
            !part.is_empty()
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        };
        let is_repository =
            |name: &&str| name.split_once('/').is_some_and(|(a, b)| is_plain(a) && is_plain(b));
        let name = name.map(|name| name.trim_end_matches('/').trim_end_matches(".git")).filter(is_repository);
        name.map_or(Self::Elsewhere(url), Self::GitHub)
    }

    pub fn workflow(&self) -> String {
        let steps = match self {
            Self::GitHub(name) => vec![format!("- uses: {name}@{TAG}")],
            Self::Unknown => vec![format!("- uses: {PLACEHOLDER}@{TAG}")],
            Self::Elsewhere(url) => vec![
                r#"- run: git clone --depth 1 "$BABALINT_GIT" .babalint"#.into(),
                "  env:".into(),
                format!("    BABALINT_GIT: {}", escape::json(url)),
                "- uses: ./.babalint".into(),
                "  with:".into(),
                "    install: source".into(),
            ],
        };
        let steps = String::from_iter(steps.iter().map(|line| format!("      {line}\n")));
        format!("{}{steps}", include_str!("workflow.yml"))
    }
}

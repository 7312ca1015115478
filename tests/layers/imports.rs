//! Works out which file's items each file of a crate names, through any number of re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// For each module, such as `engine/model/board`, the modules that define what it names.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

type ItemPath = Vec<String>;

pub struct Crate(BTreeMap<String, Module>);

#[derive(Default)]
struct Module {
    /// By the name that a `use` gives. Globs go by `*`.
    imports: Vec<(String, ItemPath)>,
    /// All paths but those that are only re-exported.
    named: Vec<ItemPath>,
    methods: BTreeSet<String>,
}

enum Target<'a> {
    Module(&'a str),
    ItemOf(&'a str),
}

impl Crate {
    pub fn read(root: &Path) -> Self {
        let mut files = Vec::new();
        for file in files_in(root) {
            let path = file.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            if let Some(module) = path.strip_suffix(".rs").filter(|path| !path.contains("tests")) {
                let module = if module == "lib" { "" } else { module.trim_end_matches("/mod") };
                files.push((module.to_owned(), std::fs::read_to_string(&file).unwrap()));
            }
        }
        Self::of(files.iter().map(|(module, code)| (module.as_str(), code.as_str())))
    }

    pub fn of<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(files.map(|(name, code)| (name.to_owned(), Module::parse(code))).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = (&str, String)> {
        self.0
            .iter()
            .flat_map(|(name, module)| module.named.iter().map(|path| (name.as_str(), path.join("::"))))
    }

    /// The methods that each module calls. Types are not known here, so each is written as one of `Path`.
    pub fn methods(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().flat_map(|(name, module)| {
            module.methods.iter().map(|method| (name.as_str(), format!("Path::{method}")))
        })
    }

    pub fn graph(&self) -> Graph {
        let imported = |name: &str, module: &Module| {
            let owners = module.named.iter().filter_map(|path| match self.resolve(name, path)? {
                Target::ItemOf(owner) if owner != name => Some(owner.to_owned()),
                _ => None,
            });
            owners.collect()
        };
        self.0.iter().map(|(name, module)| (name.clone(), imported(name, module))).collect()
    }

    /// None for a local name, and for another crate's.
    fn resolve(&self, within: &str, path: &[String]) -> Option<Target<'_>> {
        let mut target = self.look_up(within, &path[0], path.len() > 1)?;
        for (index, name) in path.iter().enumerate().skip(1) {
            let Target::Module(module) = target else { break };
            target = self.look_up(module, name, index + 1 < path.len()).unwrap_or(Target::ItemOf(module));
        }
        Some(target)
    }

    /// A module and a function may share a name; only the module can be followed by more.
    fn look_up(&self, within: &str, name: &str, is_followed: bool) -> Option<Target<'_>> {
        let module = |path: &str| self.0.get_key_value(path).map(|(path, _)| Target::Module(path));
        let imports = |of: &str, name: &str| {
            self.0[of]
                .imports
                .iter()
                .filter(|(alias, _)| alias == name)
                .map(|(_, path)| path)
                .collect::<Vec<_>>()
        };
        let child = || module(format!("{within}/{name}").trim_start_matches('/'));
        let imported = || {
            let path = imports(within, name)
                .into_iter()
                .find(|path| path[0] != name || !is_followed && path.len() > 1)?;
            self.resolve(within, path)
        };
        let through_glob = || {
            // Only a module has imports to follow. Looking up an enum could recurse for ever.
            let is_of_module =
                |glob: &&ItemPath| glob[0] != name && glob[glob.len() - 2].starts_with(char::is_lowercase);
            imports(within, "*").into_iter().filter(is_of_module).find_map(|glob| {
                let Target::Module(source) = self.resolve(within, glob)? else { return None };
                self.resolve(source, imports(source, name).first()?)
            })
        };
        match name {
            "crate" => module(""),
            "self" | "*" => module(within),
            "super" => module(within.rsplit_once('/').map_or("", |(parent, _)| parent)),
            "std" => None,
            _ if is_followed => child().or_else(imported).or_else(through_glob),
            _ => imported().or_else(child).or_else(through_glob),
        }
    }
}

impl Module {
    fn parse(code: &str) -> Self {
        let tokens = tokens(code.split("#[cfg(test)]\nmod tests {").next().unwrap());
        let (mut module, mut rest, mut previous) = (Self::default(), &tokens[..], "");
        while let [token, after @ ..] = rest {
            if *token == "use" && after.first() != Some(&"<") {
                let first = module.imports.len();
                rest = module.use_tree(after, Vec::new());
                if !["pub", ")"].contains(&previous) {
                    module.named.extend(module.imports[first..].iter().map(|(_, path)| path.clone()));
                }
            } else {
                if previous == "." && after.first() == Some(&"(") {
                    module.methods.insert(token.to_string());
                }
                match previous {
                    "::" => module.named.last_mut().unwrap().push(token.to_string()),
                    "." | "mod" | "fn" => module.named.push(vec![String::new()]),
                    _ if *token != "::" => module.named.push(vec![token.to_string()]),
                    _ => {}
                }
                rest = after;
            }
            previous = token;
        }
        module.named.retain(|path| path[0].starts_with(char::is_alphabetic));
        module.named.sort();
        module.named.dedup();
        module
    }

    /// Reads one tree such as `a::{b, c as d}`, and returns what follows it.
    fn use_tree<'a>(&mut self, mut tokens: &'a [&'a str], mut path: ItemPath) -> &'a [&'a str] {
        while let [name, "::", rest @ ..] = tokens {
            path.push(name.to_string());
            tokens = rest;
        }
        if tokens[0] == "{" {
            while tokens[0] != "}" && tokens[1] != "}" {
                tokens = self.use_tree(&tokens[1..], path.clone());
            }
            return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
        }
        path.extend((tokens[0] != "self").then(|| tokens[0].to_owned()));
        let (alias, rest) = match &tokens[1..] {
            ["as", alias, rest @ ..] => (alias.to_string(), rest),
            rest => (path[path.len() - 1].clone(), rest),
        };
        self.imports.push((alias, path));
        rest
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Names and punctuation, without comments and literals.
fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let through =
            |end: &str, from: usize| code[from..].find(end).map_or(code.len(), |at| from + at + end.len());
        let hashes = code
            .strip_prefix("br")
            .or(code.strip_prefix('r'))
            .map(|rest| (rest, rest.trim_start_matches('#')));
        let (length, is_kept) = match (first, hashes) {
            ('/', _) if code.starts_with("//") => (through("\n", 0), false),
            (_, Some((rest, quoted))) if quoted.starts_with('"') => {
                let end = format!("\"{}", &rest[..rest.len() - quoted.len()]);
                (through(&end, code.len() - quoted.len() + 1), false)
            }
            ('"', _) => {
                let mut is_escaped = true;
                let end = code.find(|c| {
                    let ends = c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    ends
                });
                (end.unwrap() + 1, false)
            }
            ('\'', _) if code.starts_with("'\\") => (through("'", 3), false),
            ('\'', _) if code.chars().nth(2) == Some('\'') => (through("'", 1), false),
            (':', _) if code.starts_with("::") => (2, true),
            _ if is_in_name(first) => (code.find(|c| !is_in_name(c)).unwrap_or(code.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_kept.then(|| &code[..length]));
        code = &code[length..];
    }
    tokens
}

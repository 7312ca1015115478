//! A scratch folder to run the binary in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// `BABALINT_BIN` names another binary to test, such as an optimised one for the corpus.
pub fn binary() -> PathBuf {
    std::env::var_os("BABALINT_BIN").unwrap_or(env!("CARGO_BIN_EXE_babalint").into()).into()
}

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Run {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The command may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            code: output.status.code().expect("no signal"),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert!(!run.err.contains("panicked"), "{}", run.err);
        run
    }

    pub fn json(&self) -> Vec<Value> {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn codes(&self) -> Vec<String> {
        self.json().iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Asserts the exit code, and that either stream holds this text.
    #[track_caller]
    pub fn expect(&self, code: i32, text: &str) -> &Self {
        assert!(
            self.code == code && (self.out.contains(text) || self.err.contains(text)),
            "wanted {code} and {text:?}, got {}\n{}{}",
            self.code,
            self.out,
            self.err
        );
        self
    }
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("babalint test é").tempdir().unwrap())
    }

    pub fn with(path: &str, content: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.write(path, content);
        project
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `arguments` are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary());
        command.args(arguments.split_whitespace()).current_dir(self.root());
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }

    /// The codes that `check` reports with these arguments.
    pub fn codes(&self, arguments: &str) -> Vec<String> {
        self.run(&format!("check --format json {arguments}")).codes()
    }

    pub fn git(&self, arguments: &str) -> &Self {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        let run = Run::of(git.args(arguments.split(' ')).current_dir(self.root()), b"");
        assert_eq!(run.code, 0, "{run:?}");
        self
    }
}

pub fn check(level: impl AsRef<[u8]>) -> Run {
    Project::new().pipe("check --format json -", level)
}

pub fn codes(level: impl AsRef<[u8]>) -> Vec<String> {
    check(level).codes()
}

/// Each finding as `line:column code: message`.
pub fn findings(level: impl AsRef<[u8]>) -> Vec<String> {
    let line = |finding: &Value| {
        let (start, text) = (&finding["start"], |key: &str| finding[key].as_str().unwrap().to_owned());
        format!("{}:{} {}: {}", start["line"], start["column"], text("code"), text("message"))
    };
    check(level).json().iter().map(line).collect()
}

/// The rules of one level, without the base rule.
pub fn rules(level: impl AsRef<[u8]>) -> Vec<String> {
    Project::new()
        .pipe("rules -", level)
        .out
        .lines()
        .filter(|&rule| rule != "TEXT IS PUSH")
        .map(str::to_owned)
        .collect()
}

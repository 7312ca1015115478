//! The commands that read no level: `new`, `explain`, `schema` and `completions`.

use std::io::ErrorKind;
use std::path::Path;

use clap::CommandFactory;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

use super::arguments::{Arguments, SchemaOf};
use super::output::{self, BOLD, Paint};
use super::{Failure, Outcome};
use crate::engine::Word;
use crate::format::{schema, write};
use crate::lint;
use crate::project::{self, config, describe, paths};

pub fn new_level(path: &Path) -> Result<Outcome, Failure> {
    let shown = paths::shown(path);
    let written =
        std::path::absolute(path).and_then(|path| project::create(&path, write::starter().as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists if path.symlink_metadata().is_ok() => {
            format!("{shown} already exists, and was left alone")
        }
        _ => format!("cannot write {shown}: {}", describe(&error)),
    })?;
    output::log(&format!("Wrote {shown}. `babalint show` draws it.\n"));
    if !crate::format::may_be_level(path) || crate::format::is_binary(path) {
        output::warning("only files that end in .json are found in a folder or an editor");
    }
    Ok(Outcome::Clean)
}

pub fn explain(code: Option<&str>, markdown: bool) -> Result<Outcome, Failure> {
    let paint = Paint::for_stdout();
    let row = |lint: &&lint::Lint| {
        format!(
            "{} {:8} {}\n",
            paint.with(BOLD, format!("{:20}", lint.code)),
            lint.default_name(),
            lint.summary
        )
    };
    output::print(match code {
        Some(code) => {
            let lint = lint::by_code(code).ok_or_else(|| lint::unknown_code(code))?;
            format!("{}\n\n{}", paint.with(BOLD, format!("# {code}")), lint.explanation())
        }
        None if markdown => lint::reference::markdown(),
        None => lint::ALL.iter().map(row).collect(),
    })?;
    Ok(Outcome::Clean)
}

pub fn schema(of: SchemaOf) -> Result<Outcome, Failure> {
    // Draft 7 is what editors and validators all read, and strict ones refuse formats like `int64`.
    let without_formats = RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
    let generator = SchemaSettings::draft07().with_transform(without_formats).into_generator();
    let schema = match of {
        SchemaOf::Level => generator.into_root_schema_for::<schema::NativeLevel>(),
        SchemaOf::Words => generator.into_root_schema_for::<Vec<Word>>(),
        SchemaOf::Config => generator.into_root_schema_for::<config::ConfigFile>(),
    };
    output::print(format!("{:#}\n", schema.as_value()))?;
    Ok(Outcome::Clean)
}

pub fn completions(shell: clap_complete::Shell) -> Result<Outcome, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "babalint", &mut script);
    output::print(script)?;
    Ok(Outcome::Clean)
}

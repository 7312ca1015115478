//! `babalint schema`.

use clap::{Args, ValueEnum};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

use super::outcome::{CommandResult, ExitStatus};
use super::output;
use crate::config;
use crate::engine::Word;
use crate::format::schema;

/// Print a JSON Schema
#[derive(Args)]
#[command(after_help = "Example:\n  babalint schema level > level.schema.json")]
pub struct SchemaArgs {
    /// The kind of file to describe
    of: SchemaOf,
}

#[derive(Clone, Copy, ValueEnum)]
enum SchemaOf {
    Level,
    Words,
    Config,
}

impl SchemaArgs {
    pub fn run(&self) -> CommandResult {
        // Draft 7 is what editors and validators all read, and strict ones refuse formats like `int64`.
        let without_formats =
            RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
        let generator = SchemaSettings::draft07().with_transform(without_formats).into_generator();
        let schema = match self.of {
            SchemaOf::Level => generator.into_root_schema_for::<schema::NativeLevel>(),
            SchemaOf::Words => generator.into_root_schema_for::<Vec<Word>>(),
            SchemaOf::Config => generator.into_root_schema_for::<config::ConfigFile>(),
        };
        output::print(format!("{:#}\n", schema.as_value()))?;
        Ok(ExitStatus::Clean)
    }
}

//! `babalint export`. Start at `command.rs`. Each target has a file that fills an `ExportPlan`, and `plan.rs` writes it.

mod command;
mod game;
mod html;
mod plan;

pub use command::ExportArgs;

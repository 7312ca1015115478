//! Keeps each command's `--help` to one screen. `babalint help COMMAND` has the flags that this leaves out.

use clap::{Arg, ArgAction, Command};

use super::context::READING;
use crate::text::phrase;

pub fn shorten(command: Command) -> Command {
    let is_shared = |flag: &Arg| flag.get_help_heading() == Some(READING);
    let ending = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let more = command.get_arguments().any(is_shared).then(|| {
        format!(
            "\n\nFor --config, --level and other shared flags, run `babalint help {}`.",
            command.get_name()
        )
    });
    let help = Arg::new("help").short('h').long("help").action(ArgAction::HelpShort).help("Print help");
    command
        .mut_args(|flag| {
            let is_hidden = is_shared(&flag);
            with_choices(flag).hide_short_help(is_hidden)
        })
        .disable_help_flag(true)
        .arg(help.hide_short_help(true))
        .after_help(ending.clone() + &more.unwrap_or_default())
        .after_long_help(ending)
}

/// Ends a flag's help with its values, in fewer words than clap takes.
fn with_choices(flag: Arg) -> Arg {
    let values = flag.get_possible_values();
    if values.is_empty() || !flag.get_action().takes_values() {
        return flag;
    }
    let choice = |name: &str| match flag.get_default_values() {
        [default] if default == name => format!("{name} (default)"),
        _ => name.to_owned(),
    };
    let choices = Vec::from_iter(values.iter().map(|value| choice(value.get_name())));
    let help = format!("{}: {}", flag.get_help().cloned().unwrap_or_default(), phrase::list(&choices, "or"));
    flag.help(help).hide_possible_values(true).hide_default_value(true)
}

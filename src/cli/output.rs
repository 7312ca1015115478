//! Standard output and standard error, and the colours used on them.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use crate::project::describe;
use crate::render::fit::FitOptions;
use crate::render::text::{Ink, InkLine};
use crate::settings::Severity;
use crate::text::escape;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => AnsiColor::BrightRed,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Cyan,
    }
    .on_default()
    .bold()
}

pub fn ink_style(ink: Ink) -> Style {
    let (noun, property) = (AnsiColor::Magenta.on_default(), AnsiColor::Cyan.on_default());
    match ink {
        Ink::Plain | Ink::Object => Style::new(),
        Ink::Axis | Ink::Empty | Ink::LooseOperator => DIM,
        Ink::Outline => GOOD,
        Ink::Noun => AnsiColor::BrightMagenta.on_default().bold(),
        Ink::Property => AnsiColor::BrightCyan.on_default().bold(),
        Ink::Operator | Ink::Focus => BOLD,
        Ink::LooseNoun => noun.dimmed(),
        Ink::LooseProperty => property.dimmed(),
        Ink::Cancelled => BAD.strikethrough(),
        Ink::Gap | Ink::Warning => severity_style(Severity::Warning),
        Ink::Error => severity_style(Severity::Error),
    }
}

/// Adds colour, or does not. Deciding before the text is made saves stripping it afterwards.
#[derive(Clone, Copy)]
pub struct Paint(bool);

impl Paint {
    pub const NONE: Self = Self(false);

    pub fn for_stdout() -> Self {
        Self(AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    }

    pub fn for_stderr() -> Self {
        Self(AutoStream::choice(&io::stderr()) != ColorChoice::Never)
    }

    pub fn with(self, style: Style, text: impl Display) -> impl Display {
        fmt::from_fn(move |f| if self.0 { write!(f, "{style}{text}{style:#}") } else { text.fmt(f) })
    }

    /// Appends a board, with `indent` before each line.
    pub fn lines(self, lines: &[InkLine], indent: &str, out: &mut String) {
        for line in lines {
            out.push_str(indent);
            for stroke in line {
                if self.0 {
                    out.push_str(&self.with(ink_style(stroke.ink), &stroke.text).to_string());
                } else {
                    out.push_str(&stroke.text);
                }
            }
            out.push('\n');
        }
    }
}

/// The width that `COLUMNS` gives, or else that of the terminal. A pipe has no limit.
pub fn room() -> FitOptions {
    let given = std::env::var("COLUMNS").ok().and_then(|columns| columns.trim().parse().ok());
    let width = given.filter(|&columns| columns > 0).or_else(|| Some(terminal_size()?.0));
    FitOptions { width, wants_compact: false }
}

/// The columns and rows of standard output, if that is a terminal and knows them.
pub fn terminal_size() -> Option<(usize, usize)> {
    // crossterm asks the controlling terminal, which need not be this one.
    #[cfg(unix)]
    let size = rustix::termios::tcgetwinsize(io::stdout()).ok().map(|size| (size.ws_col, size.ws_row));
    #[cfg(not(unix))]
    let size = crossterm::terminal::size().ok();
    let (columns, rows) = size.filter(|&(columns, _)| columns > 0 && io::stdout().is_terminal())?;
    Some((columns.into(), rows.into()))
}

/// Writes results. A reader that has stopped reading is no failure.
pub fn print_all<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Result<(), String> {
    let stdout = AutoStream::always(io::stdout().lock());
    let mut stdout = BufWriter::with_capacity(1 << 16, stdout);
    match parts.into_iter().try_for_each(|part| stdout.write_all(part.as_ref())).and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Ordering::Relaxed),
        Err(error) => return Err(format!("cannot write the output: {}", describe(&error))),
        Ok(()) => {}
    }
    Ok(())
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

pub fn print(text: impl AsRef<[u8]>) -> Result<(), String> {
    print_all([text])
}

/// Writes to standard error, where a failure to write has nowhere to be reported.
pub fn log(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn error(message: &str) {
    complain(Severity::Error, message);
}

pub fn warning(message: &str) {
    complain(Severity::Warning, message);
}

fn complain(severity: Severity, message: &str) {
    let message =
        escape::without_commands(&Vec::from_iter(message.split('\n').map(escape::plain)).join("\n"));
    log(&format!("{}: {message}\n", Paint::for_stderr().with(severity_style(severity), severity.name())));
}

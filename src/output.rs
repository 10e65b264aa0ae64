//! Results, which go to standard output.

use std::io::{self, BufWriter, Write};

use console::Term;
use landgrab::render::{self, TextOptions};
use landgrab::{Answer, Document};

use crate::failure::{Failure, Result};
use crate::files::Output;
use crate::{spelling, stderr};

/// How a result is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Json,
    /// With what has no cell on standard error.
    Csv,
}

impl Form {
    pub fn of(json: bool, csv: bool) -> Form {
        match (json, csv) {
            (true, _) => Form::Json,
            (_, true) => Form::Csv,
            _ => Form::Text,
        }
    }
}

pub fn answer(answer: impl Into<Answer>, form: Form) -> Result<()> {
    const OFFERED: &str = "a command offers only the forms that its answer has";
    let (answer, options) = (answer.into(), text_options());
    let text = match form {
        Form::Text => render::text(&answer, &options),
        Form::Json => return print(answer.to_json().expect(OFFERED) + "\n"),
        Form::Csv => {
            render::caption(&answer, &options).into_iter().for_each(stderr::note);
            render::csv(&answer).expect(OFFERED)
        }
    };
    print_with(|out| out.write_all(text.as_bytes()))
}

/// Prints a range, and says how to get it narrower.
pub fn range(is_exact: bool, found: impl Into<Answer>, json: bool) -> Result<()> {
    answer(found, Form::of(json, false))?;
    if !is_exact && !json {
        stderr::note("The search stopped before the range was exact. A longer `--time-limit` narrows it.");
    }
    Ok(())
}

/// Writes a scenario after its notes. What the file held may have the user's edits, so it is kept as a backup.
pub fn document(scenario: &Document, file: &Output) -> Result<()> {
    stderr::notes(&scenario.notes);
    let backup = file.back_up_unless(scenario.text.as_bytes())?;
    file.write_text(&scenario.text)?;
    if !file.is_stdout() {
        stderr::note(format!("Wrote {file}."));
    }
    if let Some(backup) = backup {
        stderr::note(format!("What it held before, with any edits, is kept as the backup {}.", backup.display()));
    }
    Ok(())
}

/// Text as wide as the terminal, or else as `COLUMNS` asks.
pub fn text_options() -> TextOptions {
    let terminal = Term::stdout().size_checked().map(|(_, width)| usize::from(width));
    let asked = || std::env::var("COLUMNS").ok()?.parse().ok().filter(|&width| width > 0);
    let mut options = TextOptions::default();
    (options.width, options.hints) = (terminal.or_else(asked).unwrap_or(options.width), spelling::hints());
    options
}

/// Prints text as it is, but for control characters. Use it in place of `print!`, which panics on
/// a closed pipe.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    print_with(|out| out.write_all(render::parts::safe_lines(text.as_ref()).as_bytes()))
}

/// Lends standard output to `write`. A reader that has gone, such as `head`, is no failure.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::within("standard output", error)),
        _ => Ok(()),
    }
}

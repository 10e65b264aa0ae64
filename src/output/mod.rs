//! How results look. Results go to standard output, and all else to standard error.

pub mod csv;
pub mod json;
pub mod line;
pub mod played;
pub mod position;
pub mod progress;
pub mod range;
pub mod solution;
pub mod stress;
pub mod study;
pub mod table;
pub mod text;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::failure::{Failure, Result};

/// Prints text as it is, but for control characters. Use it in place of `print!`, which panics on
/// a closed pipe.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    print_with(|out| out.write_all(text::safe_lines(text.as_ref()).as_bytes()))
}

/// Lends standard output to `write`. A reader that has gone, such as `head`, is no failure.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out: BufWriter<io::StdoutLock> = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::within("standard output", error)),
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub fn note(message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", text::safe_lines(&message.to_string()));
}

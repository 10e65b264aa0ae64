//! All that is not a result goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use landgrab::render::parts::safe_lines;
use landgrab::{Note, NoteKind};

use crate::spelling::flag;

/// Prints a line.
pub fn note(message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", safe_lines(&message.to_string()));
}

/// Prints what the library has noted.
pub fn notes(notes: &[Note]) {
    for each in notes {
        let lead = match each.kind {
            NoteKind::Warning => "warning: ",
            NoteKind::Detail => "  - ",
            _ => "",
        };
        note(format!("{lead}{}", each.spelt(flag)));
    }
}

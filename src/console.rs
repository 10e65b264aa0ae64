//! Lines that a person types, with completion and history on a terminal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use landgrab::formats::{MAX_INPUT_BYTES, decode};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, CompletionType, Config, Context, Editor, Helper};
use signal_hook::consts::SIGTERM;

use crate::failure::Result;
use crate::stderr;

/// Standard input.
pub struct Console {
    history: Vec<String>,
    stop: Arc<AtomicBool>,
    /// The editor cannot be woken, so SIGTERM must end the process while it waits.
    editing: Arc<AtomicBool>,
}

impl Console {
    /// A console that gives no more lines once `stop` is set.
    pub fn open(stop: Arc<AtomicBool>) -> Result<Console> {
        let editing = Arc::<AtomicBool>::default();
        signal_hook::flag::register_conditional_default(SIGTERM, editing.clone())?;
        Ok(Console { history: Vec::new(), stop, editing })
    }

    /// The next line, trimmed, with Tab completing `words`. `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str, words: Vec<String>) -> Option<String> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        } else if io::stdin().is_terminal() {
            return self.edited_line(prompt, words).ok().map(|line| line.trim().to_owned());
        }
        let line = self.piped_line()?.trim().to_owned();
        stderr::note(format!("{prompt}{line}"));
        Some(line)
    }

    /// An editor takes Ctrl-C over for as long as it lives, so each line has a new one.
    fn edited_line(&mut self, prompt: &str, words: Vec<String>) -> rustyline::Result<String> {
        let config = Config::builder().behavior(Behavior::PreferTerm).completion_type(CompletionType::List).build();
        let mut editor = Editor::<Words, DefaultHistory>::with_config(config)?;
        editor.set_helper(Some(Words(words)));
        for line in &self.history {
            editor.add_history_entry(line)?;
        }
        self.editing.store(true, Ordering::SeqCst);
        let line = editor.readline(prompt);
        self.editing.store(false, Ordering::SeqCst);
        line.inspect(|line| self.history.push(line.clone()))
    }

    /// A signal does not interrupt a read, so the read has a thread of its own.
    fn piped_line(&self) -> Option<String> {
        let (sender, receiver) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            let mut bytes = Vec::new();
            if let Ok(1..) = io::stdin().lock().take(MAX_INPUT_BYTES as u64).read_until(b'\n', &mut bytes) {
                // Nobody listens any more if the user has stopped the game.
                let _ = sender.send(bytes);
            }
        });
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(bytes) => {
                    return Some(decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes)).into_owned());
                }
                Err(RecvTimeoutError::Timeout) if !self.stop.load(Ordering::Relaxed) => {}
                Err(_) => return None,
            }
        }
    }
}

/// What Tab offers.
struct Words(Vec<String>);

impl Words {
    /// Where the word at the end of `typed` begins, and what it may become. A word may hold
    /// spaces, so the longest ending that begins any word is the one.
    fn after(&self, typed: &str) -> (usize, Vec<String>) {
        let starts = [0].into_iter().chain(typed.match_indices([' ', ',']).map(|(at, _)| at + 1));
        let matches = |start: usize| -> (usize, Vec<String>) {
            let begun = typed[start..].to_lowercase();
            (start, self.0.iter().filter(|word| word.to_lowercase().starts_with(&begun)).cloned().collect())
        };
        starts.map(matches).find(|(_, words)| !words.is_empty()).unwrap_or_default()
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.after(&line[..cursor]))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}
impl Validator for Words {}
impl Helper for Words {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completes_the_last_name_even_if_it_holds_spaces() {
        let words = Words(["Old Mill", "Mill", "Ávila"].map(String::from).to_vec());
        assert_eq!(words.after("Mill, old m"), (6, vec!["Old Mill".into()]));
        assert_eq!(words.after("Mill á"), (5, vec!["Ávila".into()]));
        assert_eq!(words.after("x").1.len(), 0);
    }
}

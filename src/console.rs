//! Lines that a person types, with completion and history on a terminal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use landgrab_formats::{MAX_INPUT_BYTES, decode};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, CompletionType, Config, Context, Editor, Helper};
use signal_hook::consts::SIGTERM;

use crate::failure::Result;
use crate::output;

/// Standard input.
pub struct Console {
    /// `None` if the input is a pipe or a file.
    editor: Option<Editor<Words, DefaultHistory>>,
    stop: Arc<AtomicBool>,
    /// The editor cannot be woken, so SIGTERM must end the process while it waits.
    editing: Arc<AtomicBool>,
}

impl Console {
    /// A console that gives no more lines once `stop` is set.
    pub fn open(stop: Arc<AtomicBool>) -> Result<Console> {
        let config: Config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        let editor = io::stdin().is_terminal().then(|| Editor::with_config(config)).transpose()?;
        let editing: Arc<AtomicBool> = Arc::default();
        signal_hook::flag::register_conditional_default(SIGTERM, editing.clone())?;
        Ok(Console { editor, stop, editing })
    }

    /// The next line, trimmed, with Tab completing `words`. `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str, words: Vec<String>) -> Option<String> {
        let line: String = match &mut self.editor {
            _ if self.stop.load(Ordering::Relaxed) => return None,
            Some(editor) => {
                editor.set_helper(Some(Words(words)));
                self.editing.store(true, Ordering::SeqCst);
                let line: rustyline::Result<String> = editor.readline(prompt);
                self.editing.store(false, Ordering::SeqCst);
                line.ok()?
            }
            None => {
                let line: String = self.piped_line()?;
                output::note(format!("{prompt}{}", line.trim()));
                line
            }
        };
        Some(line.trim().to_owned())
    }

    /// A signal does not interrupt a read, so the read has a thread of its own.
    fn piped_line(&self) -> Option<String> {
        let (sender, receiver) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            let mut bytes: Vec<u8> = Vec::new();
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
            let begun: String = typed[start..].to_lowercase();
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

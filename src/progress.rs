//! The live line on standard error while a search runs.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use console::Term;
use landgrab::Progress;
use landgrab::formats::write_count;

/// How often the line is redrawn. A search that ends sooner shows none.
const PERIOD: Duration = Duration::from_millis(250);

/// The seconds gone and the positions searched. It is wiped when dropped.
pub struct ProgressLine {
    nodes: Arc<AtomicU64>,
    done: Sender<()>,
    drawer: Option<JoinHandle<io::Result<()>>>,
}

impl ProgressLine {
    /// A line, if standard error is a terminal. It has its own clock, since some stages of a search
    /// have nothing to report.
    pub fn on_terminal(time_limit: Option<Duration>) -> Option<ProgressLine> {
        if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|kind| kind == "dumb") {
            return None;
        }
        let (nodes, (done, waiting)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let (counted, started) = (nodes.clone(), Instant::now());
        let draw = move || -> io::Result<()> {
            let terminal = Term::buffered_stderr();
            while waiting.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let mut line = message(started.elapsed(), time_limit, counted.load(Ordering::Relaxed));
                // Room for the ^C that the terminal echoes: a line that wraps cannot be wiped.
                line.truncate(usize::from(terminal.size().1).saturating_sub(3));
                terminal.clear_line()?;
                terminal.write_str(&line)?;
                terminal.flush()?;
            }
            terminal.clear_line()?;
            terminal.flush()
        };
        Some(ProgressLine { nodes, done, drawer: thread::Builder::new().spawn(draw).ok() })
    }

    /// What a search reports to.
    pub fn sink(&self) -> Arc<dyn Fn(&Progress) + Send + Sync> {
        let nodes = self.nodes.clone();
        Arc::new(move |progress: &Progress| nodes.store(progress.nodes, Ordering::Relaxed))
    }
}

fn message(elapsed: Duration, time_limit: Option<Duration>, nodes: u64) -> String {
    let limit = time_limit.map_or(String::new(), |limit| format!(" of {}", limit.as_secs_f64()));
    let positions = if nodes == 0 { String::new() } else { format!(", {}", write_count(nodes, "position")) };
    format!("Searching: {}{limit} s{positions}. Ctrl-C prints what is known.", elapsed.as_secs())
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        // A terminal that has gone needs no wiping.
        let _ = self.done.send(());
        let _ = self.drawer.take().map(JoinHandle::join);
    }
}

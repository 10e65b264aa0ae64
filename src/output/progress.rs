//! The live line on standard error while a search runs.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use landgrab_solver::Progress;

use super::text;

/// Shows nothing until the first report, and is wiped when dropped.
pub struct ProgressLine {
    bar: ProgressBar,
    time_limit: Option<Duration>,
}

impl ProgressLine {
    /// A line, if standard error is a terminal.
    pub fn on_terminal(time_limit: Option<Duration>) -> Option<ProgressLine> {
        let style = || ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
        io::stderr()
            .is_terminal()
            .then(|| ProgressLine { bar: ProgressBar::new_spinner().with_style(style()), time_limit })
    }

    /// What a search reports to.
    pub fn sink(&self) -> Arc<dyn Fn(&Progress) + Send + Sync> {
        let bar: ProgressBar = self.bar.clone();
        let limit: String = self.time_limit.map_or(String::new(), |limit| format!(" of {}", limit.as_secs_f64()));
        Arc::new(move |progress: &Progress| {
            let (seconds, positions) = (bar.elapsed().as_secs(), text::count(progress.nodes, "position"));
            bar.set_message(format!("Searching: {seconds}{limit} s, {positions}. Ctrl-C prints what is known."));
            bar.tick();
        })
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

//! What a search may use, and how the user stops it.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use landgrab::{Limits, Session};
use parse_size::Config;

use crate::progress::ProgressLine;
use crate::signals;

const MAX_THREADS: usize = 1024;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Starts the time limit running, so that reading and setup count toward it.
pub fn start_clock() {
    LazyLock::force(&STARTED);
}

/// A duration, or no limit. The alias keeps clap from reading it as an optional argument.
type TimeLimit = Option<Duration>;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Search limits")]
pub struct LimitArgs {
    /// Stop after this long and print what is known, as Ctrl-C does
    #[arg(long, value_name = "SECONDS|none", default_value = "60", allow_negative_numbers = true, value_parser = time)]
    time_limit: TimeLimit,
    /// How many threads to search on; with 1, runs are reproducible [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = threads)]
    threads: Option<usize>,
    /// The most memory for the tables of the search, as 256M or 2G; a bare number is in MiB [default: 1G]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = memory)]
    memory: Option<usize>,
    /// Whether each search has the whole time limit, as each turn has in a game with a person.
    #[arg(skip)]
    is_for_each: bool,
}

impl LimitArgs {
    /// The default limits, but for time.
    pub fn without_time_limit() -> LimitArgs {
        LimitArgs { time_limit: None, threads: None, memory: None, is_for_each: false }
    }

    /// The same limits, but with the whole time for each search.
    pub fn for_each_search(&self) -> LimitArgs {
        LimitArgs { is_for_each: true, ..self.clone() }
    }

    /// Runs `search` under these limits, with a progress line on a terminal until it returns.
    pub fn run<T>(&self, search: impl FnOnce(&Limits) -> T) -> T {
        let mut limits = self.limits();
        let line = ProgressLine::on_terminal(self.time_limit);
        limits.sink = line.as_ref().map(ProgressLine::sink);
        search(&limits)
    }

    /// [`LimitArgs::run`] for a question to `session`.
    pub fn ask<T>(&self, session: &mut Session, question: impl FnOnce(&mut Session) -> T) -> T {
        self.run(|limits| {
            *session.limits_mut() = limits.clone();
            question(session)
        })
    }

    /// The limits alone. From now on, Ctrl-C and SIGTERM set their `stop` and do not end the process.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        let gone = if self.is_for_each { Duration::ZERO } else { STARTED.elapsed() };
        limits.time_limit = self.time_limit.map(|limit| limit.saturating_sub(gone));
        limits.threads = self.threads.unwrap_or(limits.threads);
        limits.memory = self.memory.unwrap_or(limits.memory);
        limits.stop = signals::stop_flag();
        limits
    }
}

fn time(text: &str) -> Result<TimeLimit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.map(Some).ok_or("give a number of seconds, such as 10 or 0.5, or \"none\"")
}

fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

fn memory(text: &str) -> Result<usize, &'static str> {
    const HELP: &str = "give a size from 1M to 64T, such as 256M or 2G; a bare number is in MiB";
    let parser = Config::new().with_binary().with_default_factor(1 << 20);
    // The parser takes no sign, and needs a digit before the point.
    let text = format!("0{}", text.trim().trim_start_matches('+'));
    let bytes = parser.parse_size(text).ok().filter(|bytes| (1 << 20..=1 << 46).contains(bytes));
    bytes.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)).ok_or(HELP)
}

#[cfg(test)]
mod tests {
    use super::memory;

    #[test]
    fn sizes_are_binary_and_a_bare_one_is_in_mib() {
        for text in ["512", "512M", "512 mb", "512MiB", "0.5G", ".5g", "+512", "512.", "524288k", "536870912B"] {
            assert_eq!(memory(text), Ok(512 << 20), "{text}");
        }
        for text in ["", "M", "lots", "-1", "0.5", "100B", "65T", "1P"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}

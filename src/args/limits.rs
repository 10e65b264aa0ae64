//! What a search may use, and how the user stops it.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use landgrab_solver::Options;

use crate::output::progress::ProgressLine;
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
    /// The most memory for the table of positions, as 256M or 2G; a bare number is in MiB [default: 1G]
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
    pub fn run<T>(&self, search: impl FnOnce(&Options) -> T) -> T {
        let mut options: Options = self.options();
        let line: Option<ProgressLine> = ProgressLine::on_terminal(self.time_limit);
        options.progress = line.as_ref().map(ProgressLine::sink);
        search(&options)
    }

    /// The limits alone. From now on, Ctrl-C and SIGTERM set their `stop` and do not end the process.
    pub fn options(&self) -> Options {
        let mut options: Options = Options::default();
        let gone = if self.is_for_each { Duration::ZERO } else { STARTED.elapsed() };
        options.time_limit = self.time_limit.map(|limit| limit.saturating_sub(gone));
        options.threads = self.threads.unwrap_or(options.threads);
        options.memory = self.memory.unwrap_or(options.memory);
        options.stop = signals::stop_flag();
        options
    }
}

fn time(text: &str) -> Result<TimeLimit, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let seconds: Option<f64> = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let limit: Option<Duration> = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.map(Some).ok_or("give a number of seconds, such as 10 or 0.5, or \"none\"")
}

fn threads(text: &str) -> Result<usize, String> {
    let count: Option<usize> = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

fn memory(text: &str) -> Result<usize, &'static str> {
    const HELP: &str = "give a size from 1M to 64T, such as 256M or 2G; a bare number is in MiB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power: i32 = match unit.to_ascii_lowercase().as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 1,
        "" | "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(HELP),
    };
    let bytes: f64 = number.trim().parse::<f64>().map_err(|_| HELP)? * 1024f64.powi(power);
    (2f64.powi(20)..=2f64.powi(46)).contains(&bytes).then_some(bytes as usize).ok_or(HELP)
}

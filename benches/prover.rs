//! The prover beside each strategy of the `minimax` crate, naming the winner of the same games.
//! Both have one thread, and times are processor times.
//!
//! `cargo bench --bench prover [-- SUITE...]`

mod common;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use landgrab_solver::Options;
use minimax::{BEST_EVAL, Evaluation, Evaluator, IterativeOptions, IterativeSearch, Negamax, Strategy, WORST_EVAL};

use crate::common::minimax_game::{Expansion, Rules, State};
use crate::common::suites::{self, Case};

/// The crate knows a won position only within this many turns of the end.
const DEPTH: u8 = 98;
/// The crate's table is made before its clock starts.
const TABLE_BYTES: usize = 16 << 20;
/// How long the first strategy may take on a suite.
const PATIENCE: Duration = Duration::from_secs(120);
/// Every time is the best of this many runs, unless one takes over a second.
const RUNS: usize = 5;

#[derive(Clone, Copy)]
enum Method {
    Negamax,
    Deepening(IterativeOptions),
}

/// Scores an open position by the mover's lead in gain, in this many steps to the target. With no
/// steps all open positions are equal, which prunes most when only the winner is wanted.
#[derive(Clone, Copy)]
struct Lead(i16);

impl Evaluator for Lead {
    type G = Expansion;

    fn evaluate(&self, state: &State) -> Evaluation {
        let (me, target) = (state.mover.index(), state.rules.game.target());
        let lead = (state.gain[me] - state.gain[1 - me]).clamp(-target, target);
        (lead as f64 * f64::from(self.0) / target as f64) as Evaluation
    }
}

fn main() {
    for name in suites::chosen(&["market-12", "thesis-14"]) {
        compare(&name, &suites::load(&name));
    }
}

fn strategies() -> Vec<(String, Method, Lead)> {
    let plain = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
    let mtdf = plain.with_mtdf();
    let small = mtdf.with_table_byte_size(TABLE_BYTES / 64);
    let methods = [
        ("MTD(f), two turns a step", Method::Deepening(mtdf.with_double_step_increment())),
        ("MTD(f), two turns a step, small table", Method::Deepening(small.with_double_step_increment())),
        ("MTD(f)", Method::Deepening(mtdf)),
        ("MTD(f), countermoves", Method::Deepening(mtdf.with_countermoves().with_countermove_history())),
        ("PVS, two turns a step", Method::Deepening(plain.with_double_step_increment())),
        ("PVS", Method::Deepening(plain)),
        ("negamax", Method::Negamax),
    ];
    let scores = [("flat", Lead(0)), ("coarse", Lead(8)), ("fine", Lead(1000))];
    let with_scores = |(name, method)| scores.map(|(score, lead)| (format!("{name}, {score} score"), method, lead));
    methods.into_iter().flat_map(with_scores).collect()
}

fn compare(name: &str, suite: &[Case]) {
    println!("{name}: {} games", suite.len());
    let ours = best_time(|| Some(suite.iter().map(prove).sum())).expect("the prover has no time limit");
    println!("  {:52} {:10.3} ms", "landgrab, one thread, with the printed game", millis(ours));
    let mut best = None;
    for (strategy, method, lead) in strategies() {
        // A strategy that has used twice the best one's time cannot be the best.
        let allowed = best.as_ref().map_or(PATIENCE, |(time, _)| *time * 2);
        let run = || -> Option<Duration> {
            suite.iter().try_fold(Duration::ZERO, |used, case| {
                Some(used + search(case, method, lead, allowed.checked_sub(used)?)?)
            })
        };
        let Some(time) = best_time(run) else {
            println!("  {strategy:52} unfinished after {:.0} ms", millis(allowed));
            continue;
        };
        println!("  {strategy:52} {:10.3} ms", millis(time));
        best = best.into_iter().chain([(time, strategy)]).min();
    }
    match best {
        Some((time, strategy)) => println!("  {:.1} times as fast as {strategy}\n", time.div_duration_f64(ours)),
        None => println!("  no strategy of the crate finished\n"),
    }
}

fn best_time(run: impl Fn() -> Option<Duration>) -> Option<Duration> {
    let first = run()?;
    let more = if first > Duration::from_secs(1) { 0 } else { RUNS - 1 };
    (0..more).filter_map(|_| run()).chain([first]).min()
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn prove(case: &Case) -> Duration {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, None);
    let started = ProcessTime::now();
    let solution = landgrab_solver::solve(&case.game, &case.game.start(), &options);
    let time = started.elapsed();
    assert!(solution.proved && case.winner.is_none_or(|known| known == solution.winner), "the prover is wrong");
    time
}

/// How long the crate takes to name the winner, if it does so within `allowed`.
fn search(case: &Case, method: Method, lead: Lead, allowed: Duration) -> Option<Duration> {
    let game = &case.game;
    let rules = Rules::of(game);
    let root = rules.state(&game.start());
    let (done, waiting) = mpsc::channel::<()>();
    thread::spawn(move || {
        let started = ProcessTime::now();
        while waiting.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            rules.abandoned.store(started.elapsed() > allowed, Ordering::Relaxed);
        }
    });
    let (time, value) = match method {
        Method::Negamax => timed(Negamax::new(lead, DEPTH), &root, Negamax::root_value),
        Method::Deepening(options) => timed(IterativeSearch::new(lead, options), &root, IterativeSearch::root_value),
    };
    drop(done);
    let winner = match value {
        _ if rules.abandoned.load(Ordering::Relaxed) => return None,
        BEST_EVAL => game.scenario().first,
        WORST_EVAL => game.scenario().first.other(),
        _ => return None,
    };
    assert!(case.winner.is_none_or(|known| known == winner), "the crate names the wrong winner");
    Some(time)
}

fn timed<S: Strategy<Expansion>>(mut strategy: S, root: &State, value: fn(&S) -> Evaluation) -> (Duration, Evaluation) {
    strategy.set_max_depth(DEPTH);
    let started = ProcessTime::now();
    strategy.choose_move(root);
    (started.elapsed(), value(&strategy))
}

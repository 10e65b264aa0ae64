//! The two studies of the thesis (section 5.4): how often a player is right, and how often it wins.
//!
//! Instances are shared out among the threads. Counts depend on neither their number nor the
//! machine; only the times do.

mod instance;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use landgrab_game::{Firm, Formula, Game, Position};
use rayon::prelude::*;

pub use self::instance::Instance;
use crate::allowance::Allowance;
use crate::engine::{Intent, play_out};
use crate::options::Options;
use crate::prover::Prover;
use crate::thesis::players::{Player, Seat};
use crate::thesis::qbf;

/// One instance of the accuracy study.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accuracy {
    /// The proved winner.
    pub truth: Firm,
    /// How long the proof took.
    pub proof_time: Duration,
    /// For each player, who won when it played both firms.
    pub winners: Vec<Firm>,
    /// How long each player thought.
    pub times: Vec<Duration>,
}

/// One instance of the tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tournament {
    /// `winners[a][b]` won when player `a` was us and player `b` the rival.
    pub winners: Vec<Vec<Firm>>,
    /// How long each player thought, counting a position again each time that it met it.
    pub times: Vec<Duration>,
}

/// Proves the winner of each instance, and has each player play it against itself.
///
/// `on_game` is called after each game. An instance that the limits cut short gives `None`.
pub fn accuracy(
    instances: &[Instance],
    players: &[Player],
    options: &Options,
    on_game: &(dyn Fn() + Sync),
) -> Vec<Option<Accuracy>> {
    each(instances, players, options, |arena| {
        let started = Instant::now();
        let (truth, proof_time) = (arena.truth()?, started.elapsed());
        let play = |player: usize| arena.play([player; 2]).inspect(|_| on_game());
        let winners = (0..players.len()).map(play).collect::<Option<_>>()?;
        Some(Accuracy { truth, proof_time, winners, times: arena.times.clone() })
    })
}

/// Has each player meet each, itself included, from both seats on each instance.
///
/// `on_game` is called after each game. An instance that the limits cut short gives `None`.
pub fn tournament(
    instances: &[Instance],
    players: &[Player],
    options: &Options,
    on_game: &(dyn Fn() + Sync),
) -> Vec<Option<Tournament>> {
    each(instances, players, options, |arena| {
        let row = |us: usize| -> Option<Vec<Firm>> {
            (0..players.len()).map(|rival| arena.play([us, rival]).inspect(|_| on_game())).collect()
        };
        let winners = (0..players.len()).map(row).collect::<Option<_>>()?;
        Some(Tournament { winners, times: arena.times.clone() })
    })
}

/// Studies each instance on one thread, with that thread's share of the memory.
fn each<T: Send>(
    instances: &[Instance],
    players: &[Player],
    options: &Options,
    study: impl Fn(&mut Arena) -> Option<T> + Sync,
) -> Vec<Option<T>> {
    let (allowance, threads) = (Allowance::new(options), options.threads.clamp(1, instances.len().max(1)));
    let alone = Options { threads: 1, memory: options.memory / threads, progress: None, ..options.clone() };
    let one = |instance: &Instance| -> Option<T> {
        let (game, formula) = (!allowance.is_spent()).then(|| instance.build())?;
        study(&mut Arena::new(&game, formula.as_deref(), players, &alone, &allowance))
    };
    match rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build() {
        Ok(pool) => pool.install(|| instances.par_iter().with_max_len(1).map(one).collect()),
        Err(_) => instances.iter().map(one).collect(),
    }
}

/// The players at one instance.
struct Arena<'a> {
    game: &'a Game,
    formula: Option<&'a Formula>,
    options: &'a Options,
    allowance: &'a Allowance,
    seats: Vec<Seat<'a>>,
    /// Games of a tournament share their openings, and a player always chooses the same there.
    choices: HashMap<(usize, Position), (Intent, Duration)>,
    times: Vec<Duration>,
}

impl<'a> Arena<'a> {
    fn new(
        game: &'a Game,
        formula: Option<&'a Formula>,
        players: &[Player],
        options: &'a Options,
        allowance: &'a Allowance,
    ) -> Arena<'a> {
        let seat = |&player: &Player| Seat::new(game, player, formula.is_some(), options);
        let (seats, times) = (players.iter().map(seat).collect(), vec![Duration::ZERO; players.len()]);
        Arena { game, formula, options, allowance, seats, choices: HashMap::new(), times }
    }

    fn truth(&self) -> Option<Firm> {
        let game = self.game;
        let Some(formula) = self.formula else {
            return Some(Prover::new(game, self.options).decide(&game.start(), self.allowance)?.winner);
        };
        let options = Options {
            time_limit: self.allowance.time_left(),
            node_limit: self.allowance.nodes(),
            ..self.options.clone()
        };
        let truth = qbf::decide(formula, qbf::Moves::Strategy, &options).ok()?.truth?;
        Some(if truth { qbf::champion(formula) } else { qbf::champion(formula).other() })
    }

    /// The winner of a game between the players with these indices, unless it was cut short.
    fn play(&mut self, players: [usize; 2]) -> Option<Firm> {
        let game = Some(self.game).filter(|_| !self.allowance.is_spent())?;
        let (_, outcome) = play_out(game, &game.start(), |now| self.choose(players[now.mover().index()], now));
        (!self.allowance.is_spent()).then_some(outcome.winner)
    }

    fn choose(&mut self, player: usize, position: &Position) -> Intent {
        let (intent, time) = self.choices.entry((player, position.clone())).or_insert_with(|| {
            let started = Instant::now();
            (self.seats[player].choose(position, self.allowance), started.elapsed())
        });
        self.times[player] += *time;
        intent.clone()
    }
}

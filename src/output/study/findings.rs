//! An experiment's games, counted by kind of instance and by player.

use std::iter::Sum;
use std::time::Duration;

use landgrab_game::Firm;
use landgrab_solver::experiment::{Accuracy, Instance, Tournament};

/// How many games were won, or came out right.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub games: u64,
    pub hits: u64,
}

impl Score {
    fn count(&mut self, hit: bool) {
        self.games += 1;
        self.hits += u64::from(hit);
    }

    pub fn percent(self) -> Option<f64> {
        (self.games > 0).then(|| 100.0 * self.hits as f64 / self.games as f64)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores
            .fold(Score::default(), |sum, score| Score { games: sum.games + score.games, hits: sum.hits + score.hits })
    }
}

/// One player's results.
#[derive(Clone)]
pub struct Tally {
    /// By opponent in a tournament, and by true winner in the accuracy study.
    pub groups: Vec<Score>,
    pub time: Duration,
}

impl Tally {
    pub fn total(&self) -> Score {
        self.groups.iter().copied().sum()
    }
}

/// The results on one kind of instance.
pub struct Kind {
    pub name: &'static str,
    pub instances: u64,
    pub proof_time: Duration,
    /// One for each player.
    pub tallies: Vec<Tally>,
}

impl Kind {
    /// Counts one more instance, and the time that each player took on it.
    fn add(&mut self, times: &[Duration], groups: usize) {
        self.instances += 1;
        self.tallies.resize(times.len(), Tally { groups: vec![Score::default(); groups], time: Duration::ZERO });
        self.tallies.iter_mut().zip(times).for_each(|(tally, &time)| tally.time += time);
    }
}

pub struct Findings {
    pub is_tournament: bool,
    /// `all`, `market` and `formula`, without those that have no finished instance.
    pub kinds: Vec<Kind>,
    pub unfinished: usize,
}

impl Findings {
    pub fn of_accuracy(instances: &[Instance], results: Vec<Option<Accuracy>>) -> Findings {
        Findings::count(false, instances, &results, |kind, result| {
            kind.add(&result.times, Firm::BOTH.len());
            kind.proof_time += result.proof_time;
            for (tally, &winner) in kind.tallies.iter_mut().zip(&result.winners) {
                tally.groups[result.truth.index()].count(winner == result.truth);
            }
        })
    }

    pub fn of_tournament(instances: &[Instance], results: Vec<Option<Tournament>>) -> Findings {
        Findings::count(true, instances, &results, |kind, result| {
            kind.add(&result.times, result.times.len());
            for (us, row) in result.winners.iter().enumerate() {
                for (rival, &winner) in row.iter().enumerate() {
                    kind.tallies[us].groups[rival].count(winner == Firm::Us);
                    kind.tallies[rival].groups[us].count(winner == Firm::Rival);
                }
            }
        })
    }

    fn count<T>(
        is_tournament: bool,
        instances: &[Instance],
        results: &[Option<T>],
        add: fn(&mut Kind, &T),
    ) -> Findings {
        let empty = |name: &'static str| Kind { name, instances: 0, proof_time: Duration::ZERO, tallies: Vec::new() };
        let mut kinds: Vec<Kind> = ["all", "market", "formula"].map(empty).into();
        for (instance, result) in instances.iter().zip(results) {
            if let Some(result) = result {
                add(&mut kinds[0], result);
                add(&mut kinds[1 + usize::from(instance.is_formula())], result);
            }
        }
        kinds.retain(|kind| kind.instances > 0);
        Findings { is_tournament, kinds, unfinished: results.iter().filter(|result| result.is_none()).count() }
    }
}

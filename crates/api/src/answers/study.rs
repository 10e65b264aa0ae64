//! An experiment's games, counted by kind of instance and by player.

use std::iter::Sum;
use std::time::Duration;

use landgrab_game::Firm;
use landgrab_solver::Player;
use landgrab_solver::experiment::{Accuracy, Instance, Tournament};
use serde::{Deserialize, Serialize};

use crate::players::by_name;

/// One of the thesis's two studies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StudyKind {
    /// How often a player that takes both sides finds the proved winner.
    #[default]
    Accuracy,
    /// How often each player beats each other, from both seats.
    Tournament,
}

/// An experiment's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Study {
    /// Which study it is.
    pub kind: StudyKind,
    /// A sentence on where the instances came from.
    pub origin: String,
    /// Who took part.
    #[serde(with = "by_name")]
    pub players: Vec<Player>,
    /// `all`, `market` and `formula`, without those that have no finished instance.
    pub cohorts: Vec<Cohort>,
    /// How many instances were left out because the study was stopped.
    pub unfinished: usize,
    /// Whether times were taken.
    pub times: bool,
}

/// The results on one kind of instance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cohort {
    /// `all`, `market` or `formula`.
    pub name: String,
    /// How many were finished.
    pub instances: u64,
    /// How long their proofs took in the accuracy study, unless times were left out.
    pub proof_time: Option<Duration>,
    /// One for each player.
    pub records: Vec<PlayerRecord>,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerRecord {
    /// By opponent in a tournament, and by true winner in the accuracy study.
    pub groups: Vec<Score>,
    /// How long it thought, unless times were left out.
    pub time: Option<Duration>,
}

/// How many games were won, or came out right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// How many were played.
    pub games: u64,
    /// How many of those count for the player.
    pub hits: u64,
}

/// One player's score against one group, as a line of a flat table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyRow {
    /// `all`, `market` or `formula`.
    pub cohort: String,
    /// Its name.
    pub player: String,
    /// The opponent, or the true winner of the instances counted; or `all`.
    pub group: String,
    /// The games, and how many were won or right.
    pub score: Score,
    /// Their ratio to two decimals, if there were any games.
    pub percent: Option<f64>,
    /// How long the player thought, on its row for `all`.
    pub seconds: Option<f64>,
}

impl StudyKind {
    /// What its groups and its hits are called in a flat table.
    pub fn headings(self) -> [&'static str; 2] {
        match self {
            StudyKind::Accuracy => ["truth", "correct"],
            StudyKind::Tournament => ["opponent", "wins"],
        }
    }
}

impl Score {
    fn count(&mut self, hit: bool) {
        self.games += 1;
        self.hits += u64::from(hit);
    }

    /// The hits as a percentage of the games, if there were any.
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

impl PlayerRecord {
    /// Its score over all groups.
    pub fn total(&self) -> Score {
        self.groups.iter().copied().sum()
    }
}

impl Cohort {
    pub(crate) fn add_accuracy(&mut self, result: &Accuracy) {
        self.add(&result.times, Firm::BOTH.len());
        self.proof_time = self.proof_time.map(|time| time + result.proof_time);
        for (record, &winner) in self.records.iter_mut().zip(&result.winners) {
            record.groups[result.truth.index()].count(winner == result.truth);
        }
    }

    pub(crate) fn add_tournament(&mut self, result: &Tournament) {
        self.add(&result.times, result.times.len());
        for (us, row) in result.winners.iter().enumerate() {
            for (rival, &winner) in row.iter().enumerate() {
                self.records[us].groups[rival].count(winner == Firm::Us);
                self.records[rival].groups[us].count(winner == Firm::Rival);
            }
        }
    }

    /// Counts one more instance, and the time that each player took on it.
    fn add(&mut self, times: &[Duration], groups: usize) {
        self.instances += 1;
        let time = self.proof_time.map(|_| Duration::ZERO);
        self.records.resize(times.len(), PlayerRecord { groups: vec![Score::default(); groups], time });
        self.records
            .iter_mut()
            .zip(times)
            .for_each(|(record, &more)| record.time = record.time.map(|time| time + more));
    }

    /// The cohorts of `results`, and how many of those are unfinished.
    pub(crate) fn count<T>(
        instances: &[Instance],
        results: &[Option<T>],
        times: bool,
        add: fn(&mut Cohort, &T),
    ) -> (Vec<Cohort>, usize) {
        let proof_time = times.then_some(Duration::ZERO);
        let empty = |name: &str| Cohort { name: name.into(), instances: 0, proof_time, records: Vec::new() };
        let mut cohorts = Vec::from(["all", "market", "formula"].map(empty));
        for (instance, result) in instances.iter().zip(results) {
            if let Some(result) = result {
                add(&mut cohorts[0], result);
                add(&mut cohorts[1 + usize::from(instance.is_formula())], result);
            }
        }
        cohorts.retain(|cohort| cohort.instances > 0);
        (cohorts, results.iter().filter(|result| result.is_none()).count())
    }
}

impl Study {
    /// Every score, as one flat table.
    pub fn rows(&self) -> Vec<StudyRow> {
        let groups = match self.kind {
            StudyKind::Tournament => self.players.iter().map(Player::to_string).collect(),
            StudyKind::Accuracy => Firm::BOTH.map(|firm| firm.to_string()).to_vec(),
        };
        let mut rows = Vec::new();
        for cohort in &self.cohorts {
            for (player, record) in self.players.iter().zip(&cohort.records) {
                let total = ("all", record.total(), record.time.map(|time| time.as_micros() as f64 / 1e6));
                let parts = groups.iter().zip(&record.groups).map(|(name, &score)| (name.as_str(), score, None));
                rows.extend([total].into_iter().chain(parts).map(|(group, score, seconds)| StudyRow {
                    cohort: cohort.name.clone(),
                    player: player.to_string(),
                    group: group.to_owned(),
                    score,
                    percent: score.percent().map(|percent| (percent * 100.0).round() / 100.0),
                    seconds,
                }));
            }
        }
        rows
    }
}

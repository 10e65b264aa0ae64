//! The numbers that steer the prover. None can make a proof wrong. Gains and merits are in average
//! sites, and confidence is a margin over its usual error.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::Error as _;
use serde::de::value::{Error, MapDeserializer};

use crate::prover::exact::Scores;

pub(crate) static TUNINGS: LazyLock<[Tuning; 3]> =
    LazyLock::new(|| Tuning::parse(include_str!("tuning.txt")).expect("tuning.txt is whole"));

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    /// How much a firm's share of the nodes grows with the confidence in it,
    pub favour: f32,
    /// and shrinks with its effort.
    pub favour_per_effort: f32,
    /// The least rise of effort after a failure.
    pub effort_step: f32,
    /// The effort that a close game gets each time that its nodes double.
    pub impatience: f32,
    /// The race bound is tried from this confidence on,
    pub race_from: f32,
    /// and before the network if it last failed by less than this.
    pub race_first: f32,
    /// Blocking first is tried if the loser's bonuses are this share of the target,
    pub block_from: f32,
    /// and this share of what the race is lost by.
    pub block_share: f32,
    /// How much a claim's merit falls with the evaluation's error,
    pub caution: f32,
    /// and with what the race is lost by.
    pub shortfall: f32,
    /// A claim fails unsearched below minus this confidence,
    pub give_up: f32,
    /// or further below with more effort.
    pub give_up_per_effort: f32,
    /// The confidence needed for a blind turn,
    pub blind_from: f32,
    /// more for each turn to go,
    pub blind_from_per_turn: f32,
    /// more by the root of the effort,
    pub blind_from_per_effort: f32,
    /// more over the number of sites that may be hidden,
    pub blind_from_few: f32,
    /// and less for each site that the pool can buy.
    pub blind_from_rich: f32,
    /// How many bundles are looked at for a blind turn,
    pub blind_bundles: f32,
    /// and how many more for each turn to go.
    pub blind_bundles_per_turn: f32,
    /// The look ends at a blind turn that loses less merit than this.
    pub blind_loss: f32,
    /// One that loses more than this is not tried.
    pub blind_most_loss: f32,
    /// After one has failed, the next must have this much more merit.
    pub blind_again: f32,
    /// Below this confidence a blind turn gets less effort,
    pub blind_sure: f32,
    /// by this much for each unit.
    pub blind_doubt: f32,
    /// How many bundles are looked at when nothing is hidden,
    pub bundles: f32,
    /// more by the square of the turns to go,
    pub bundles_per_turn: f32,
    /// more again for each site that the cash can buy,
    pub bundles_rich: f32,
    /// and a share more for each unit of effort.
    pub bundles_per_effort: f32,
    /// How many bundles that take no thought of blocking are added, for each one listed.
    pub variety: f32,
    /// The look ends at a turn that loses less merit than this,
    pub open_loss: f32,
    /// if it has this confidence.
    pub content: f32,
    /// A hidden site is revealed early for its gain, less this share of what its cost would usually buy.
    pub reveal_thrift: f32,
    /// The effort that each doubling of the tries takes,
    pub retry_cost: f32,
    /// more for each turn to go,
    pub retry_per_turn: f32,
    /// and the effort for each unit of confidence past giving up.
    pub doubt_cost: f32,
    /// What kept cash is worth, as a share of the last gain per cost of the race,
    pub thrift: f32,
    /// the same on a blind turn,
    pub thrift_blind: f32,
    /// and how that falls with the turns to go.
    pub thrift_decay: f32,
    /// The charge for a site that the loser may have, since it adds a case.
    pub question_cost: f32,
    /// The further worth of what a site pays above the last gain per cost of the race.
    pub premium: f32,
    /// A bonus is marked down by this share of what its sites pay too little,
    pub poor_sites: f32,
    /// and by this share of their gain.
    pub bonus_toll: f32,
    /// It counts if its price is within this many times a firm's money to come.
    pub bonus_range: f32,
    /// The share of a bonus that blocking it is worth,
    pub block: f32,
    /// more for each site of the margin,
    pub block_with_room: f32,
    /// and more if it is near,
    pub block_near: f32,
    /// which is within this many times the loser's next money.
    pub block_reach: f32,
    /// The share of a bonus that buying toward it is worth,
    pub build: f32,
    /// in full within this many times the winner's next money.
    pub build_reach: f32,
    /// The largest claim that goes to the endgame with no effort, where a race or two often settle a larger one,
    pub endgame_first: f32,
    /// the same with some effort,
    pub endgame_size: f32,
    /// and how that grows with the effort.
    pub endgame_per_effort: f32,
    /// A claim's size is its open sites, and this for each site that the pool can buy,
    pub size_per_hidden: f32,
    /// each unit of confidence,
    pub size_per_confidence: f32,
    /// each site of the margin,
    pub size_per_room: f32,
    /// and each turn to go.
    pub size_per_turn: f32,
    #[serde(skip)]
    pub endgame: Scores,
}

impl Tuning {
    /// The three tunings of a table like `tuning.txt`, which must give every number once and no other.
    pub fn parse(table: &str) -> Result<[Tuning; 3], Error> {
        let column = |index: usize| {
            let (mut own, mut endgame) = (Vec::new(), Vec::new());
            for line in table.lines().filter(|line| !line.starts_with('#')) {
                let mut words = line.split_whitespace();
                let (name, value) = (words.next().unwrap_or_default(), words.nth(index).unwrap_or_default());
                let value: f32 = value.parse().map_err(|_| Error::custom(format!("{name} lacks a number")))?;
                match name.strip_prefix("endgame.") {
                    Some(name) => endgame.push((name, value)),
                    None => own.push((name, value)),
                }
            }
            let endgame = Scores::deserialize(MapDeserializer::new(endgame.into_iter()))?;
            Ok(Tuning { endgame, ..Tuning::deserialize(MapDeserializer::new(own.into_iter()))? })
        };
        Ok([column(0)?, column(1)?, column(2)?])
    }
}

//! The work of an unfinished proof, as a file. `docs/cluster.md` describes its bytes.

use std::mem::discriminant;

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_search::and_or::Snapshot;
use serde::{Deserialize, Serialize};

use crate::variant::for_gain;

const MAGIC: &[u8] = b"landgrab checkpoint\n";
const VERSION: u8 = 4;
/// The release whose efforts the failures in a checkpoint are counted in.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Why a checkpoint cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It does not begin as a checkpoint does.
    #[error("this is not a landgrab checkpoint")]
    NotACheckpoint,
    /// A later release wrote it.
    #[error("the checkpoint is of version {0}, and this landgrab reads up to version {VERSION}")]
    Version(u8),
    /// Its checksum is wrong, or its contents make no sense.
    #[error("the checkpoint is corrupt or truncated")]
    Corrupt,
    /// It is about other amounts, rules or turns played.
    #[error("the checkpoint is from another scenario: {0} differ")]
    OtherScenario(&'static str),
    /// It holds the search of the question of this name.
    #[error("the checkpoint is from another question: it is the work of `{0}`")]
    OtherQuestion(&'static str),
}

/// What a checkpoint is the search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Who wins.
    Winner,
    /// The gain that we can guarantee.
    Value,
    /// The cash that we need.
    Budget,
}

/// The question, with the ends of its range that are proved. Amounts are in the game's units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Known {
    #[default]
    Winner,
    /// A gain that we reach, with an opening that secures it; and a gain to which we can be held.
    Value(Option<(i64, Option<SiteSet>)>, Option<i64>),
    /// The most cash with which we lose, and the least with which we win.
    Budget(Option<i128>, Option<i128>),
}

impl Known {
    /// The better of each end of two ranges.
    pub fn or_narrower(self, other: &Known) -> Known {
        match (self, other.clone()) {
            (Known::Value(floor, ceiling), Known::Value(other_floor, other_ceiling)) => {
                let floor =
                    other_floor.into_iter().chain(floor).max_by_key(|(gain, opening)| (*gain, opening.is_some()));
                Known::Value(floor, ceiling.into_iter().chain(other_ceiling).min())
            }
            (Known::Budget(loses, wins), Known::Budget(other_loses, other_wins)) => {
                Known::Budget(loses.max(other_loses), wins.into_iter().chain(other_wins).min())
            }
            (known, _) => known,
        }
    }
}

/// The most expensive results of a search so far. It can be resumed on any number of threads and ranks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    release: String,
    subject: Subject,
    pub(crate) has_proofs: bool,
    /// The claims that we win, and that the rival does.
    pub(crate) claims: [Snapshot; 2],
    /// The digest of the rules, if they have deal terms. In version 2 it follows the rest.
    #[serde(skip)]
    terms: Option<u64>,
    /// From version 3 on it follows that.
    #[serde(skip)]
    pub(crate) known: Known,
    /// Whether each claim ends with a target of eight bytes, as those of a value do in version 3.
    #[serde(skip)]
    pub(crate) has_wide_targets: bool,
}

/// All that decides the winner, in the game's units. Names and labels may change freely.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Subject {
    sites: Vec<(i64, i64)>,
    bonuses: Vec<(i64, Vec<usize>)>,
    target: i64,
    /// Whether it is a race, the horizon and the pass limit.
    rules: (bool, Option<u64>, Option<u64>),
    /// Cash and funding.
    money: [(i128, i64); 2],
    /// Whether it is to move, its sites, its passes in a row and its turns.
    firms: [(bool, Vec<usize>, u64, u64); 2],
}

impl Subject {
    fn of(game: &Game, position: &Position) -> Subject {
        let endings = game.model().endings();
        let bonuses = game.bonus_gains().iter().enumerate();
        Subject {
            sites: game.costs().iter().copied().zip(game.gains().iter().copied()).collect(),
            bonuses: bonuses.map(|(bonus, &gain)| (gain, game.bonus_sites(bonus).to_vec())).collect(),
            target: game.target(),
            rules: (endings.races(Firm::Rival), endings.horizon(), endings.max_passes()),
            money: Firm::BOTH.map(|firm| (position.cash(firm), game.funding(firm))),
            firms: Firm::BOTH.map(|firm| {
                let sites: Vec<_> = position.owned(firm).iter().collect();
                (position.mover() == firm, sites, position.passes(firm), position.turns(firm))
            }),
        }
    }
}

fn terms_of(game: &Game) -> Option<u64> {
    (!game.model().is_plain()).then(|| game.model().digest())
}

impl Checkpoint {
    /// The checkpoint of a search that has not begun.
    pub fn new(game: &Game, position: &Position) -> Checkpoint {
        Checkpoint::new_for(Question::Winner, game, position)
    }

    /// The same, for any question.
    pub fn new_for(question: Question, game: &Game, position: &Position) -> Checkpoint {
        let (game, known) = match question {
            Question::Winner => (game, Known::Winner),
            Question::Value => (&for_gain(game), Known::Value(None, None)),
            Question::Budget => (game, Known::Budget(None, None)),
        };
        Checkpoint {
            release: RELEASE.into(),
            subject: Subject::of(game, position),
            known,
            has_proofs: false,
            claims: Default::default(),
            terms: terms_of(game),
            has_wide_targets: false,
        }
    }

    /// Reads what [`Checkpoint::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Checkpoint, CheckpointError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(CheckpointError::NotACheckpoint)?;
        let (&[version, a, b, c, d], body) = rest.split_first_chunk().ok_or(CheckpointError::Corrupt)?;
        if !(1..=VERSION).contains(&version) {
            return Err(CheckpointError::Version(version));
        } else if crc32fast::hash(body) != u32::from_le_bytes([a, b, c, d]) {
            return Err(CheckpointError::Corrupt);
        }
        let (mut checkpoint, rest) =
            postcard::take_from_bytes::<Checkpoint>(body).map_err(|_| CheckpointError::Corrupt)?;
        let rest = match version {
            1 => Ok((None, Known::Winner)),
            2 => postcard::from_bytes(rest).map(|digest| (Some(digest), Known::Winner)),
            _ => postcard::from_bytes(rest),
        };
        (checkpoint.terms, checkpoint.known) = rest.map_err(|_| CheckpointError::Corrupt)?;
        checkpoint.has_wide_targets = version == 3 && matches!(checkpoint.known, Known::Value(..));
        if std::mem::replace(&mut checkpoint.release, RELEASE.into()) != RELEASE {
            checkpoint.claims.iter_mut().for_each(Snapshot::forget_failures);
        }
        Ok(checkpoint)
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.has_wide_targets { 3 } else { VERSION };
        let body = postcard::to_stdvec(&(self, self.terms, &self.known)).expect("lists of numbers can be encoded");
        [MAGIC, &[version], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Refuses a checkpoint that is not about the winner of this position of this game.
    pub fn check(&self, game: &Game, position: &Position) -> Result<(), CheckpointError> {
        self.check_for(Question::Winner, game, position)
    }

    /// The same, for any question.
    pub fn check_for(&self, question: Question, game: &Game, position: &Position) -> Result<(), CheckpointError> {
        let blank = Checkpoint::new_for(question, game, position);
        let (then, now) = (&self.subject, &blank.subject);
        if discriminant(&self.known) != discriminant(&blank.known) {
            return Err(CheckpointError::OtherQuestion(match self.known {
                Known::Winner => "solve",
                Known::Value(..) => "value",
                Known::Budget(..) => "budget",
            }));
        }
        let differences = [
            (then.sites != now.sites, "the sites, or the decimals in some amount,"),
            (then.bonuses != now.bonuses, "the bonuses"),
            (then.target != now.target, "the targets"),
            (then.rules != now.rules, "the goals, horizons or pass limits"),
            (then.firms != now.firms, "the owners, first movers or turns played"),
            (then.money != now.money, "the amounts of cash or funding"),
            (self.terms != blank.terms, "the deal terms"),
        ];
        let first = differences.into_iter().find(|(differs, _)| *differs);
        first.map_or(Ok(()), |(_, what)| Err(CheckpointError::OtherScenario(what)))
    }

    /// How many results it holds.
    pub fn results(&self) -> usize {
        self.claims.iter().map(Snapshot::len).sum()
    }

    /// Whether it has the proofs of its results. A certificate can be built only on those.
    pub fn has_proofs(&self) -> bool {
        self.has_proofs
    }
}

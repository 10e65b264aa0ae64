//! Who plays each firm.

use std::fmt;
use std::str::FromStr;

use landgrab_game::Game;
use landgrab_solver::{Lineup, Player, PlayerError, qbf};
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};

/// A person or a machine. It reads, prints and serialises as `human`, `engine`, `h5:3` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Contestant {
    /// Someone who types the turns.
    Human,
    /// One of the solver's players.
    Machine(Player),
}

impl Default for Contestant {
    /// The engine.
    fn default() -> Contestant {
        Contestant::Machine(Player::default())
    }
}

impl FromStr for Contestant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Contestant> {
        let why = match text.parse() {
            Ok(player) => return Ok(Contestant::Machine(player)),
            Err(_) if text.trim().eq_ignore_ascii_case("human") => return Ok(Contestant::Human),
            Err(PlayerError::Unknown) => format!("a person is human, and {}", PlayerError::Unknown),
            Err(error) => error.to_string(),
        };
        Err(Error::new(ErrorKind::Usage, why))
    }
}

impl TryFrom<String> for Contestant {
    type Error = Error;

    fn try_from(text: String) -> Result<Contestant> {
        text.parse()
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Contestant::Human => f.pad("human"),
            Contestant::Machine(player) => player.fmt(f),
        }
    }
}

impl From<Contestant> for String {
    fn from(contestant: Contestant) -> String {
        contestant.to_string()
    }
}

/// Both sides of a game. The default is the engine against itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sides {
    /// Ours, then the rival's.
    pub contestants: [Contestant; 2],
    /// In a formula's reduction, machines consider only the turns of the thesis's restricted strategy.
    pub restricted: bool,
}

impl Sides {
    /// Sides with no restriction.
    pub fn new(us: Contestant, rival: Contestant) -> Sides {
        Sides { contestants: [us, rival], restricted: false }
    }

    /// Whether a person plays.
    pub fn has_human(&self) -> bool {
        self.contestants.contains(&Contestant::Human)
    }

    /// The machine players, with the engine in a person's seat.
    pub(crate) fn lineup(&self) -> Lineup {
        let [us, rival] = self.contestants.map(|contestant| match contestant {
            Contestant::Machine(player) => player,
            Contestant::Human => Player::default(),
        });
        let mut lineup = Lineup::new(us, rival);
        lineup.restricted = self.restricted;
        lineup
    }

    /// The restricted strategy means something only in a formula's reduction.
    pub(crate) fn check(&self, game: &Game) -> Result<()> {
        if self.restricted && !qbf::is_reduction(game) {
            return Err(Error::usage(
                "the restricted strategy is for a formula's reduction, and this scenario is none",
                "leave out `restricted`, or give a tqbf: formula",
            ));
        }
        Ok(())
    }
}

/// Serde for a list of machine players.
pub(crate) mod by_name {
    use landgrab_solver::Player;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(players: &[Player], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(players.iter().map(Player::to_string))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<Player>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|name| name.parse().map_err(D::Error::custom)).collect()
    }
}

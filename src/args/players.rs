//! Who plays each firm.

use std::fmt;
use std::str::FromStr;

use landgrab_solver::{Lineup, Player, PlayerError};

/// A person or a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contestant {
    Human,
    Machine(Player),
}

impl Contestant {
    pub fn engine() -> Contestant {
        Contestant::Machine(Player::default())
    }
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Contestant, String> {
        match text.parse() {
            Ok(player) => Ok(Contestant::Machine(player)),
            Err(_) if text.trim().eq_ignore_ascii_case("human") => Ok(Contestant::Human),
            Err(PlayerError::Unknown) => Err(format!("a person is human, and {}", PlayerError::Unknown)),
            Err(error) => Err(error.to_string()),
        }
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

/// Both sides of a game.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    /// Ours, then the rival's.
    pub contestants: [Contestant; 2],
    pub restricted: bool,
}

impl Sides {
    pub fn has_human(&self) -> bool {
        self.contestants.contains(&Contestant::Human)
    }

    /// The machine players, with the engine in a person's seat.
    pub fn lineup(&self) -> Lineup {
        let [us, rival] = self.contestants.map(|contestant| match contestant {
            Contestant::Machine(player) => player,
            Contestant::Human => Player::default(),
        });
        let mut lineup: Lineup = Lineup::new(us, rival);
        lineup.restricted = self.restricted;
        lineup
    }
}

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Players")]
pub struct PlayerArgs {
    /// Who plays us: human, engine, engine:NODES, greedy, perfect, or h1 to h5 with a depth, as h5:3
    #[arg(long, value_name = "PLAYER")]
    us: Option<Contestant>,
    /// Who plays the rival, likewise
    #[arg(long, value_name = "PLAYER")]
    rival: Option<Contestant>,
    /// In a formula's reduction, machines consider only the turns of the thesis's restricted strategy
    #[arg(long)]
    restricted: bool,
}

impl PlayerArgs {
    /// The sides, with `defaults` for what was not given.
    pub fn or(&self, defaults: Sides) -> Sides {
        let [us, rival] = defaults.contestants;
        let contestants: [Contestant; 2] = [self.us.unwrap_or(us), self.rival.unwrap_or(rival)];
        Sides { contestants, restricted: self.restricted || defaults.restricted }
    }

    /// The sides of `play`: a person takes the first seat that is left open, unless one is seated.
    pub fn with_a_human(&self) -> Sides {
        let mut contestants: [Contestant; 2] = [Contestant::engine(); 2];
        if ![self.us, self.rival].contains(&Some(Contestant::Human)) {
            contestants[usize::from(self.us.is_some())] = Contestant::Human;
        }
        self.or(Sides { contestants, restricted: false })
    }
}

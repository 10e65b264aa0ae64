//! Machine players, and games between them.

use std::cell::OnceCell;
use std::fmt;
use std::str::FromStr;

use landgrab_game::{Firm, Game, Line, Outcome, Position, SiteSet};

use crate::allowance::Allowance;
use crate::engine::{Engine, Greedy};
use crate::engine::{Intent, play_out};
use crate::options::Options;
use crate::prover::Prover;
use crate::thesis::classic::{Heuristic, Lookahead};
use crate::thesis::qbf;

/// The engine's nodes for each move unless it is told otherwise: about a tenth of a second.
const ENGINE_NODES: u64 = 200_000;
/// The most turns that a heuristic player may be asked to look ahead.
const MAX_DEPTH: u32 = 99;

/// A way to choose turns. Given enough time, each chooses the same on every run, but for
/// [`Player::Perfect`] on several threads.
///
/// It reads and prints as `engine`, `engine:50000`, `greedy`, `perfect` or `h5:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Player {
    /// The engine behind this crate's estimates, with this many nodes for each move.
    Engine(u64),
    /// Buys by falling gain per cost while its cash lasts.
    Greedy,
    /// Plays a proved win wherever it has one, however long the proof takes; else as the engine.
    Perfect,
    /// The thesis's player: alpha-beta this many turns ahead, and the heuristic there.
    Heuristic(Heuristic, u32),
}

impl Default for Player {
    fn default() -> Player {
        Player::Engine(ENGINE_NODES)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Engine(ENGINE_NODES) => f.pad("engine"),
            Player::Engine(nodes) => f.pad(&format!("engine:{nodes}")),
            Player::Greedy => f.pad("greedy"),
            Player::Perfect => f.pad("perfect"),
            Player::Heuristic(heuristic, depth) => f.pad(&format!("{heuristic}:{depth}")),
        }
    }
}

/// Why a text names no [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// The name is not known.
    #[error("a machine player is engine, engine:NODES, greedy, perfect, or h1 to h5 with a depth, as h5:3")]
    Unknown,
    /// A heuristic's depth is missing or out of range.
    #[error("a heuristic needs a depth of 1 to {MAX_DEPTH} turns, as in h5:3; for no limit, choose perfect")]
    Depth,
    /// The engine's allowance is no positive number.
    #[error("the engine's allowance is a number of nodes for each move, 1 or more, as in engine:50000")]
    Nodes,
}

impl FromStr for Player {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Player, PlayerError> {
        let text = text.trim().to_ascii_lowercase();
        let (name, number) = text.split_once(':').map_or((text.as_str(), None), |(name, number)| (name, Some(number)));
        match (name, number) {
            ("engine", None) => Ok(Player::default()),
            ("engine", Some(nodes)) => {
                nodes.parse().ok().filter(|&n| n > 0).map(Player::Engine).ok_or(PlayerError::Nodes)
            }
            ("greedy", None) => Ok(Player::Greedy),
            ("perfect", None) => Ok(Player::Perfect),
            _ => {
                let heuristic =
                    Heuristic::ALL.into_iter().find(|h| h.to_string() == name).ok_or(PlayerError::Unknown)?;
                let depth = number.and_then(|depth| depth.parse().ok());
                let depth = depth.filter(|depth| (1..=MAX_DEPTH).contains(depth)).ok_or(PlayerError::Depth)?;
                Ok(Player::Heuristic(heuristic, depth))
            }
        }
    }
}

/// Who plays each firm. The default is the engine against itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lineup {
    /// Ours, then the rival's.
    pub players: [Player; 2],
    /// Whether the game is a formula's reduction in which the players keep to [`qbf::strategy`].
    pub restricted: bool,
}

impl Lineup {
    /// These two, with every legal bundle open to them.
    pub fn new(us: Player, rival: Player) -> Lineup {
        Lineup { players: [us, rival], restricted: false }
    }
}

/// One game between two players. It proves nothing about who wins with best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// The game to its end.
    pub line: Line,
    /// Who won it, and why.
    pub outcome: Outcome,
    /// If the time ran out or the caller stopped it: after how many turns. The rest is greedy play.
    pub hurried_after: Option<u64>,
}

/// Plays the game out from `position`.
pub fn simulate(game: &Game, position: &Position, lineup: &Lineup, options: &Options) -> Simulation {
    let allowance = Allowance::new(options);
    let mut seats = lineup.players.map(|player| Seat::new(game, player, lineup.restricted, options));
    let turns = |now: &Position| now.turns(Firm::Us).saturating_add(now.turns(Firm::Rival));
    let mut hurried_after: Option<u64> = None;
    let (line, outcome) = play_out(game, position, |now| {
        let intent = seats[now.mover().index()].choose(now, &allowance);
        if allowance.is_spent() {
            hurried_after.get_or_insert(turns(now) - turns(position));
        }
        intent
    });
    Simulation { line, outcome, hurried_after }
}

/// One turn of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What it buys.
    pub bundle: SiteSet,
    /// Whether it was stopped before it had made up its mind, so that this is its best so far.
    pub hurried: bool,
}

/// The turn that the mover's player takes. A pass if the game is over.
pub fn choose(game: &Game, position: &Position, lineup: &Lineup, options: &Options) -> Choice {
    if game.outcome(position).is_some() {
        return Choice { bundle: SiteSet::new(), hurried: false };
    }
    let mut seat = Seat::new(game, lineup.players[position.mover().index()], lineup.restricted, options);
    let allowance = Allowance::new(options);
    Choice { bundle: seat.choose(position, &allowance).bundle(), hurried: allowance.is_spent() }
}

/// A player at one game, with what it keeps from turn to turn.
pub(crate) struct Seat<'a> {
    game: &'a Game,
    player: Player,
    restricted: bool,
    options: &'a Options,
    /// Made when first needed, since a study seats many players and may have no time for most.
    lookahead: OnceCell<Lookahead<'a>>,
    greedy: OnceCell<Greedy<'a>>,
    prover: Option<Prover>,
}

impl<'a> Seat<'a> {
    pub fn new(game: &'a Game, player: Player, restricted: bool, options: &'a Options) -> Seat<'a> {
        Seat { game, player, restricted, options, lookahead: OnceCell::new(), greedy: OnceCell::new(), prover: None }
    }

    /// The player's turn in an open game. If `allowance` is spent afterwards, it is only the best that
    /// the player had found by then, or a greedy one.
    pub fn choose(&mut self, position: &Position, allowance: &Allowance) -> Intent {
        let due = self.restricted.then(|| qbf::strategy(self.game, position)).flatten();
        let chosen = match (self.player, due.as_deref()) {
            _ if allowance.is_spent() => None,
            (Player::Greedy, _) | (_, Some([_])) => None,
            (Player::Heuristic(_, depth), _) => self.look_ahead(position, depth, allowance),
            (Player::Perfect, Some(_)) => self.look_ahead(position, u32::MAX, allowance),
            (Player::Engine(nodes), Some(_)) => self.look_ahead(position, u32::MAX, &allowance.with_nodes(nodes)),
            (Player::Perfect, None) => self.prove(position, allowance),
            (Player::Engine(nodes), None) => Some(self.think(position, &allowance.with_nodes(nodes))),
        };
        let first_due = || due.and_then(|bundles| bundles.into_iter().next()).map(Intent::Buy);
        chosen
            .or_else(first_due)
            .unwrap_or_else(|| self.greedy.get_or_init(|| Greedy::new(self.game)).bundle(position).into())
    }

    fn look_ahead(&self, position: &Position, depth: u32, allowance: &Allowance) -> Option<Intent> {
        let heuristic = if let Player::Heuristic(heuristic, _) = self.player { heuristic } else { Heuristic::H5 };
        let lookahead = self.lookahead.get_or_init(|| Lookahead::new(self.game, heuristic, self.restricted));
        let bundle = lookahead.search(position, depth, allowance)?.line.swap_remove(0);
        // Putting off a loss for ever would be the same loss, and no finite game.
        let stalls =
            bundle.is_empty() && self.game.pass_repeats(position) && self.game.passes_to_end(position).is_none();
        (!stalls).then_some(bundle.into())
    }

    fn prove(&mut self, position: &Position, allowance: &Allowance) -> Option<Intent> {
        let prover = self.prover.get_or_insert_with(|| Prover::new(self.game, self.options));
        let winning = prover.decide(position, allowance)?.bundle;
        Some(winning.map_or_else(|| self.think(position, &allowance.with_nodes(ENGINE_NODES)), Intent::Buy))
    }

    fn think(&self, position: &Position, allowance: &Allowance) -> Intent {
        Engine::new(self.game).think(position, allowance).intent
    }
}

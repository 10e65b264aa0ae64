//! What the four algorithms take and give.

/// How good a position is for [`Side::Max`], from [`LOSS`] to [`WIN`].
pub type Value = i64;

/// The highest value. Keep it for games that Max has won: a search that returns it has then
/// proved a win, whatever its depth.
pub const WIN: Value = Value::MAX;

/// The lowest value, for games that Min has won.
pub const LOSS: Value = Value::MIN;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Wants a high value.
    Max,
    /// Wants a low value.
    Min,
}

impl Side {
    /// The opponent.
    pub fn other(self) -> Side {
        match self {
            Side::Max => Side::Min,
            Side::Min => Side::Max,
        }
    }

    /// Whether this side would rather have `new` than `old`, or than nothing yet.
    pub(super) fn prefers(self, new: Value, old: Option<Value>) -> bool {
        old.is_none_or(|old| if self == Side::Max { new > old } else { new < old })
    }
}

/// A zero-sum game of two players with nothing hidden. A side may move twice in a row.
pub trait GameTree {
    /// A moment of the game.
    type Position: Clone;
    /// What a player does on a turn.
    type Move: Clone;
    /// A position's moves. They are drawn one at a time, so there may be any number.
    type Moves: Iterator<Item = Self::Move>;

    /// Who is to move.
    fn side(&self, position: &Self::Position) -> Side;

    /// The moves, the most promising first; none if the game is over. The search will look
    /// `depth` moves ahead, these included, so a move that cannot be best then may be left out.
    fn moves(&self, position: &Self::Position, depth: u32) -> Self::Moves;

    /// The position after a move.
    fn play(&self, position: &Self::Position, chosen: &Self::Move) -> Self::Position;

    /// The result of a finished game, or a guess at an open one.
    fn value(&self, position: &Self::Position) -> Value;
}

/// How far to search, and with what.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many moves to look ahead. Each takes a stack frame. The default is the whole game.
    pub depth: u32,
    /// The most positions that [`sss`](super::sss()) and [`mtdf`](super::mtdf()) may keep. The default is a million.
    pub positions: usize,
    /// Where [`mtdf`](super::mtdf()) starts: the nearer the value, the fewer passes.
    pub guess: Value,
}

impl Default for Options {
    fn default() -> Options {
        Options { depth: u32::MAX, positions: 1_000_000, guess: 0 }
    }
}

impl Options {
    /// The defaults, but looking only `depth` moves ahead.
    pub fn to_depth(depth: u32) -> Options {
        Options { depth, ..Options::default() }
    }
}

/// What a finished search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<M> {
    /// The value of the root.
    pub value: Value,
    /// Best moves for both sides, from the root to a leaf that has this value.
    pub line: Vec<M>,
    /// How many times a position was entered.
    pub nodes: u64,
}

/// Why a search has no value to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// [`Sink::should_stop`] said so.
    #[error("the search was stopped")]
    Asked,
    /// [`sss`](super::sss()) needs more than [`Options::positions`].
    #[error("the search needs more memory than it was allowed")]
    OutOfMemory,
}

/// The values that can still change a choice above a position: those strictly between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What Max is already sure of.
    pub alpha: Value,
    /// What Min is already sure of.
    pub beta: Value,
}

impl Window {
    pub(super) const WHOLE: Window = Window { alpha: LOSS, beta: WIN };

    /// Records that `side` can get `value`.
    pub(super) fn narrow(&mut self, side: Side, value: Value) {
        match side {
            Side::Max => self.alpha = self.alpha.max(value),
            Side::Min => self.beta = self.beta.min(value),
        }
    }

    pub(super) fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }
}

/// What a search does at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It arrives.
    Enter,
    /// It looks no further, and takes the game's own value.
    Leaf(Value),
    /// It leaves with this value, having tried every move.
    Leave(Value),
    /// It leaves with this value, and any moves not yet tried cannot matter.
    Cut(Value),
    /// It leaves with this bound from the table.
    Recall(Value),
}

/// One step of a search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a, M> {
    /// The moves from the root to the position.
    pub path: &'a [M],
    /// The window after the step.
    pub window: Window,
    /// What happened.
    pub event: Event,
}

/// Watches a search. `()` ignores it, and a closure hears every step.
pub trait Sink<M> {
    /// Hears of one step.
    fn step(&mut self, _step: Step<'_, M>) {}

    /// Asked before each position is entered.
    fn should_stop(&mut self) -> bool {
        false
    }
}

impl<M> Sink<M> for () {}

impl<M, F: FnMut(Step<'_, M>)> Sink<M> for F {
    fn step(&mut self, step: Step<'_, M>) {
        self(step);
    }
}

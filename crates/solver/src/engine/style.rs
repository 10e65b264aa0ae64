//! How a firm weighs what is not yet gain.

use landgrab_game::Firm;

use super::board::Board;

/// Weights, where a unit of gain now has 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Progress toward its own bonuses.
    pub build: f32,
    /// Spoiling a bonus that the other firm could save up for.
    pub block: f32,
    /// Spoiling one that the other firm can pay for on its next turn.
    pub parry: f32,
    /// Cash kept for later turns.
    pub thrift: f32,
    /// What a site would have paid the other firm.
    pub deny: f32,
    /// How much of that is offset by the cash that the other firm then keeps.
    pub offset: f32,
}

impl Style {
    /// Gain now, and nothing else.
    pub const PLAIN: Style = Style::new([0.0; 6]);

    /// From its weights, in the order of the fields.
    pub const fn new([build, block, parry, thrift, deny, offset]: [f32; 6]) -> Style {
        Style { build, block, parry, thrift, deny, offset }
    }

    /// A spender, a spoiler, a builder and a saver, made from this style.
    pub fn extremes(self) -> [Style; 4] {
        [
            Style::PLAIN,
            Style { block: self.block.max(0.8), parry: self.parry.max(1.0), deny: 2.0 * self.deny, ..self },
            Style { build: (2.0 * self.build).max(2.0), ..self },
            Style { thrift: (1.25 * self.thrift).max(1.35), ..self },
        ]
    }
}

/// The weights of the balanced style in each of three roles: either firm in a game with a target and no
/// deal terms; a firm that plays for its own gain in any other game; and a rival that only holds us down there.
pub type Weights = [[f32; 6]; 3];

/// Fitted by games of the engine against itself: `cargo xtask engine`.
pub const WEIGHTS: Weights =
    [[0.2, 0.12, 0.13, 1.06, 0.0, 0.0], [1.39, 0.01, 0.0, 0.98, 0.29, 0.01], [0.64, 0.46, 0.74, 0.71, 1.0, 0.55]];

/// The mover's usual style.
pub(super) fn balanced(board: &Board, weights: &Weights) -> Style {
    let is_spoiler = board.totals.mover == Firm::Rival && !board.endings().races(Firm::Rival);
    Style::new(weights[if board.is_plain && board.has_target() { 0 } else { 1 + usize::from(is_spoiler) }])
}

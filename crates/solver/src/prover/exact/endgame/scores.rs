//! The weights of the endgame's move ordering. No result depends on them.

/// How the endgame orders its moves.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scores {
    /// What kept cash is worth, as a share of the worst gain per cost that is left,
    pub thrift: f32,
    /// less for each site that the mover still needs,
    pub haste: f32,
    /// and as a share of the best.
    pub thrift_best: f32,
    /// The worth of any site besides its gain,
    pub site: f32,
    /// and the share more for each average site that it is large.
    pub bulk: f32,
    /// The share of a bonus that blocking it is worth,
    pub block: f32,
    /// more to a rival that will win by leaving us too little,
    pub block_denying: f32,
    /// and more if it is near.
    pub block_near: f32,
    /// The share of a near bonus that buying toward it is worth,
    pub build: f32,
    /// and that completing it is.
    pub complete: f32,
    /// Nearness is judged by the cash and this many turns of income.
    pub reach: f32,
}

//! Who earns a bonus, or still can.

use landgrab_game::{Firm, Game, Position, SiteSet};
use serde::{Deserialize, Serialize};

/// Who earns a bonus, or still can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BonusState {
    /// Either firm can.
    Open,
    /// Only this firm can.
    OpenTo(Firm),
    /// This firm does.
    EarnedBy(Firm),
    /// Neither can.
    Blocked,
}

/// The state of each bonus.
pub(crate) fn bonus_states(game: &Game, position: &Position) -> impl Iterator<Item = BonusState> {
    let with_all_free =
        Firm::BOTH.map(|firm| SiteSet::from_iter(position.owned(firm).iter().chain(position.free().iter())));
    (0..game.scenario().bonuses.len()).map(move |bonus| {
        let earner = Firm::BOTH.into_iter().find(|&firm| game.model().earns(bonus, position.owned(firm)));
        match (earner, with_all_free.each_ref().map(|sites| game.model().earns(bonus, sites))) {
            (Some(firm), _) => BonusState::EarnedBy(firm),
            (None, [true, true]) => BonusState::Open,
            (None, [true, false]) => BonusState::OpenTo(Firm::Us),
            (None, [false, true]) => BonusState::OpenTo(Firm::Rival),
            (None, [false, false]) => BonusState::Blocked,
        }
    })
}

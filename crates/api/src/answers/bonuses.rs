//! Who earns a bonus, or still can.

use landgrab_game::{Firm, Game, Position, SiteSet};
use serde::{Deserialize, Serialize};

use crate::answers::offers::open_to;

/// Who earns a bonus, or still can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BonusState {
    /// Either firm can.
    Open,
    /// Only this firm can.
    OpenTo(Firm),
    /// This firm does, and the other cannot.
    EarnedBy(Firm),
    /// Neither can.
    Blocked,
    /// This firm does, and the other still can.
    EarnedAndOpen(Firm),
    /// Both do.
    EarnedByBoth,
}

/// The state of each bonus.
pub(crate) fn bonus_states(game: &Game, position: &Position) -> impl Iterator<Item = BonusState> {
    let owned = Firm::BOTH.map(|firm| position.owned(firm).clone());
    let within_reach = Firm::BOTH
        .map(|firm| SiteSet::from_iter(position.owned(firm).iter().chain(open_to(game, position, firm).iter())));
    game.scenario().bonuses.iter().enumerate().map(move |(index, bonus)| {
        let earned_with = |sites: &[SiteSet; 2]| {
            Firm::BOTH.map(|firm| bonus.firm != Some(firm.other()) && game.model().earns(index, &sites[firm.index()]))
        };
        let the_one = |[ours, _]: [bool; 2]| if ours { Firm::Us } else { Firm::Rival };
        match (earned_with(&owned), earned_with(&within_reach)) {
            ([true, true], _) => BonusState::EarnedByBoth,
            ([false, false], [true, true]) => BonusState::Open,
            ([false, false], [false, false]) => BonusState::Blocked,
            ([false, false], can) => BonusState::OpenTo(the_one(can)),
            (does, [true, true]) => BonusState::EarnedAndOpen(the_one(does)),
            (does, _) => BonusState::EarnedBy(the_one(does)),
        }
    })
}

//! Every answer about one position.

use std::time::Duration;

use landgrab_game::{Firm, Game, Position};
use landgrab_solver::Survey;
use serde::{Deserialize, Serialize};

use crate::answers::advised::Advised;
use crate::answers::appraised::Appraised;
use crate::answers::offers::{CapRow, Offer};
use crate::answers::openings::Ranked;
use crate::answers::places::{Placed, places};
use crate::answers::ranges::{CashRange, Planned, Valued};
use crate::answers::regions::{Region, regions};
use crate::answers::shown::Holdings;
use crate::answers::solved::Solved;
use crate::answers::stressed::Stressed;

/// Every answer about one position. They agree with each other.
///
/// With no target, `solved`, `budget` and `plan` mean nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// What to buy now, and the game that we expect.
    pub advice: Advised,
    /// What each free site is worth.
    pub sites: Appraised,
    /// The verdict, and a game. Its `seconds` are those of the whole report.
    pub solved: Solved,
    /// The best few openings.
    pub openings: Ranked,
    /// The gain that we can guarantee.
    pub value: Valued,
    /// The cash that we need.
    pub budget: CashRange,
    /// The fastest route.
    pub plan: Planned,
    /// What happens if the figures are wrong.
    pub stress: Stressed,
    /// What each firm has today.
    pub holdings: [Holdings; 2],
    /// How many sites are free today.
    pub free: usize,
    /// Those sites, with their terms.
    pub offers: Vec<Offer>,
    /// The caps, with what each firm owns under them today.
    pub caps: Vec<CapRow>,
    /// Who owns what at the end of the game in `advice`.
    pub regions: Vec<Region>,
    /// The same for each site that has coordinates.
    pub places: Vec<Placed>,
}

impl Report {
    pub(crate) fn new(game: &Game, start: &Position, survey: &Survey, time: Duration) -> Report {
        let mut report = Report {
            advice: Advised::new(game, start, &survey.advice, time),
            sites: Appraised::new(game, start, &survey.sites),
            solved: Solved::new(game, start, &survey.solution, time),
            openings: Ranked::new(game, start, &survey.openings),
            value: Valued::new(game, &survey.value),
            budget: CashRange::new(game, start, Firm::Us, &survey.budget),
            plan: Planned::new(game, start, &survey.plan),
            stress: Stressed::new(game, start, &survey.stress),
            holdings: Holdings::of_both(game, start),
            free: start.free().len(),
            offers: Offer::all(game, start),
            caps: CapRow::all(game, start),
            regions: regions(game, start, &survey.advice.line),
            places: places(game, start, &survey.advice.line),
        };
        report.share_verdict();
        report
    }

    /// The parts are worked out at different times, so a proof may come after the openings are ranked, and two
    /// estimates of one thing may differ.
    fn share_verdict(&mut self) {
        let (advice, solved) = (&mut self.advice, &self.solved);
        let Some(winner) = advice.winner else { return };
        if advice.buy.is_none() && !advice.proved {
            (advice.winner, advice.proved) = (Some(solved.winner), solved.proved);
        }
        let advised = self.openings.openings.iter_mut().find(|opening| Some(&opening.buy) == advice.buy.as_ref());
        if let Some(opening) = advised.filter(|opening| !opening.proved) {
            (opening.winner, opening.proved) = (winner, advice.proved);
        }
    }
}

//! What has been proved about one position, and what follows from it for the other questions.

use std::collections::{BTreeMap, HashMap};

use landgrab_game::{Firm, Game, Line, Position, Property, SiteSet};
use serde::{Deserialize, Serialize};

use super::results::Opening;
use crate::prover::{Known, Verdict};
use crate::ranges::Plan;
use crate::solution::Solution;
use crate::variant::is_reach;

/// A winner, and whether that is proved.
pub(super) type Judgement = (Firm, bool);

/// How we fare in one market with other numbers.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sample {
    pub best_play: Judgement,
    /// Our expected gain, in the units of the original.
    pub gain: Option<f64>,
    /// After each opening that was tested. `None` if we cannot pay for it.
    pub openings: BTreeMap<SiteSet, Option<Judgement>>,
}

/// Our bundles, best first by the engine, and the expected gain after the first few. If we are not to move
/// there are no bundles, and the gain is the position's.
#[derive(Clone)]
pub(super) struct Ranking {
    pub bundles: Vec<SiteSet>,
    pub gains: Vec<f64>,
}

impl Ranking {
    pub fn gain_after(&self, buy: Option<&SiteSet>) -> Option<f64> {
        let place = buy.map_or(Some(0), |buy| self.bundles.iter().position(|bundle| bundle == buy))?;
        self.gains.get(place).copied()
    }
}

/// A move of the rival, our answer, and how much more we then expect than after its best move.
pub(super) type Answer = (SiteSet, Option<SiteSet>, f64);

/// The part of the advice that is not proved.
#[derive(Clone)]
pub(super) struct Draft {
    pub ranking: Ranking,
    pub buy: Option<SiteSet>,
    pub gain: f64,
    /// Our gain if we buy the best multiples, and if the rival does.
    pub naive: [f64; 2],
    /// Who is expected to win.
    pub guess: Option<Firm>,
    pub line: Line,
    pub answers: Vec<Answer>,
    /// The nodes that it was sized for, or 0 if it was cut short.
    pub effort: u64,
}

/// What a free site is worth to us.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Worth {
    pub site: usize,
    /// An estimate, and the proved range.
    pub loss: f64,
    pub loss_range: [i64; 2],
    /// The most that we would pay out for it now, if anything: an estimate, and the proved amount.
    pub outlay: Option<f64>,
    pub proved_outlay: Option<Option<i128>>,
    pub substitute: Option<usize>,
    /// The nodes of each search behind the estimates.
    pub effort: u64,
}

/// Nothing here is ever replaced by something weaker. Amounts are in the game's units.
#[derive(Default)]
pub(super) struct Facts {
    verdict: Option<Verdict>,
    /// Of the proved solutions, the one with the most turns proved.
    solution: Option<Solution>,
    /// A gain that we can guarantee, with an opening that secures it.
    floor: Option<(i64, Option<SiteSet>)>,
    /// A gain to which the rival can hold us.
    ceiling: Option<i64>,
    /// For each firm, the most cash with which it loses, and the least with which it wins.
    cash: [(Option<i128>, Option<i128>); 2],
    plan: Option<Plan>,
    /// Only proved ones.
    openings: BTreeMap<SiteSet, Opening>,
    /// For a winning opening, an extra price with which it still wins and one with which it does not.
    pub overpays: HashMap<SiteSet, (i64, i64)>,
    pub shocks: Vec<Sample>,
    /// By seed and error.
    pub samples: HashMap<(u64, u32), Vec<Sample>>,
    /// What is known of the positions after some of the mover's bundles.
    pub after: HashMap<SiteSet, Facts>,
    pub advice: Option<Draft>,
    /// The highest value after a bundle with which we win.
    pub winning_ceiling: Option<i64>,
    pub worths: Vec<Worth>,
    /// Ends of ranges that are known to hold, but must be proved again for a certificate.
    pub unproved: Vec<Known>,
}

impl Facts {
    /// Its bundle may be missing even though the winner is to move.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub fn floor(&self) -> Option<&(i64, Option<SiteSet>)> {
        self.floor.as_ref()
    }

    pub fn ceiling(&self) -> Option<i64> {
        self.ceiling
    }

    pub fn cash(&self, firm: Firm) -> (Option<i128>, Option<i128>) {
        self.cash[firm.index()]
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    pub fn openings(&self) -> &BTreeMap<SiteSet, Opening> {
        &self.openings
    }

    pub fn learn_verdict(&mut self, game: &Game, position: &Position, verdict: Verdict) {
        if self.verdict.as_ref().is_some_and(|known| known.bundle.is_some() || verdict.bundle.is_none()) {
            return;
        }
        let Verdict { winner, bundle } = self.verdict.insert(verdict).clone();
        for firm in Firm::BOTH {
            self.learn_cash(game, position, firm, position.cash(firm), firm == winner);
        }
        // With a pass limit, a win may be a forfeit and say nothing of our gain.
        match winner {
            _ if !game.model().has(Property::NoPassLimit) => {}
            Firm::Us => self.learn_floor(game, position, game.target(), bundle),
            Firm::Rival if is_reach(game) => self.learn_ceiling(game, position, game.target() - 1),
            Firm::Rival => {}
        }
    }

    /// Takes a proved solution.
    pub fn learn_solution(&mut self, game: &Game, position: &Position, found: &Solution) {
        // A pass can keep a win and yet never end the game, so only the prover's own counts as progress.
        let is_winning = found.winner == position.mover() && found.proved_turns > 0;
        let bundle = found.line.first().filter(|bundle| is_winning && !bundle.is_empty());
        self.learn_verdict(game, position, Verdict { winner: found.winner, bundle });
        let strength = |solution: &Solution| if solution.is_whole() { u64::MAX } else { solution.proved_turns };
        if self.solution.as_ref().is_none_or(|known| strength(known) <= strength(found)) {
            self.solution = Some(found.clone());
        }
    }

    pub fn learn_floor(&mut self, game: &Game, position: &Position, gain: i64, opening: Option<SiteSet>) {
        if self.floor.as_ref().is_none_or(|(known, how)| (*known, how.is_some()) < (gain, opening.is_some())) {
            self.floor = Some((gain, opening.clone()));
        }
        if gain >= game.target() && is_reach(game) {
            // A move that works toward a higher gain need not hasten this one, but it keeps the win.
            let bundle = opening.filter(|bundle| !bundle.is_empty() && game.outcome(position).is_none());
            self.learn_verdict(game, position, Verdict { winner: Firm::Us, bundle });
        }
    }

    pub fn learn_ceiling(&mut self, game: &Game, position: &Position, gain: i64) {
        self.ceiling = Some(self.ceiling.map_or(gain, |known| known.min(gain)));
        if gain < game.target() && game.model().has(Property::NoPassLimit) {
            self.learn_verdict(game, position, Verdict { winner: Firm::Rival, bundle: None });
        }
    }

    /// More cash never hurts, so this settles the position itself if its cash is on the right side.
    pub fn learn_cash(&mut self, game: &Game, position: &Position, firm: Firm, cash: i128, wins: bool) {
        let (too_little, enough) = &mut self.cash[firm.index()];
        if wins {
            *enough = Some(enough.map_or(cash, |known| known.min(cash)));
        } else {
            *too_little = Some(cash).max(*too_little);
        }
        if if wins { cash <= position.cash(firm) } else { cash >= position.cash(firm) } {
            let winner = if wins { firm } else { firm.other() };
            self.learn_verdict(game, position, Verdict { winner, bundle: None });
        }
    }

    /// The ends of the value, as a checkpoint holds them.
    pub fn known_value(&self) -> Known {
        Known::Value(self.floor.clone(), self.ceiling)
    }

    /// The same for our budget.
    pub fn known_budget(&self) -> Known {
        let (too_little, enough) = self.cash(Firm::Us);
        Known::Budget(too_little, enough)
    }

    pub fn learn_ends(&mut self, game: &Game, position: &Position, known: Known) {
        match known {
            Known::Value(floor, ceiling) => {
                floor.into_iter().for_each(|(gain, opening)| self.learn_floor(game, position, gain, opening));
                ceiling.into_iter().for_each(|gain| self.learn_ceiling(game, position, gain));
            }
            Known::Budget(loses, wins) => {
                let ends = loses.map(|cash| (cash, false)).into_iter().chain(wins.map(|cash| (cash, true)));
                ends.for_each(|(cash, wins)| self.learn_cash(game, position, Firm::Us, cash, wins));
            }
            Known::Winner => {}
        }
    }

    /// Gives the better route and the higher bound of `found` and any earlier plan.
    pub fn learn_plan(&mut self, game: &Game, position: &Position, found: Plan) -> Plan {
        let plan = match self.plan.take() {
            Some(known) if known.turns.is_some_and(|turns| found.turns.is_none_or(|new| turns < new)) => {
                Plan { lower: known.lower.max(found.lower), nodes: found.nodes, ..known }
            }
            Some(known) => Plan { lower: known.lower.max(found.lower), ..found },
            None => found,
        };
        // The rival's purchases only ever take sites from us.
        let turns_left = game.model().endings().turns_left(position.turns(Firm::Us)).unwrap_or(u64::MAX);
        if plan.lower.is_none_or(|turns| turns > turns_left) {
            self.learn_ceiling(game, position, game.target() - 1);
        }
        self.plan.insert(plan).clone()
    }

    /// Takes a proved opening.
    pub fn learn_opening(&mut self, game: &Game, position: &Position, opening: &Opening) {
        self.openings.insert(opening.buy.clone(), opening.clone());
        if opening.winner == position.mover() {
            let bundle = Some(opening.buy.clone()).filter(|bundle| !bundle.is_empty());
            self.learn_verdict(game, position, Verdict { winner: opening.winner, bundle });
        }
    }
}

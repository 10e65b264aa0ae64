//! The thesis's five heuristics (section 5.2).

use std::fmt;

use landgrab_game::{Firm, Game, Model, Position};
use landgrab_search::game_tree::{LOSS, Value, WIN};

/// A guess, from 0 to 1, at how well we stand. The rival wants it low.
///
/// Every gain is first capped at the target. A site's *expected gain* is its gain plus an equal
/// share of each bonus that holds it. Each firm is measured by its own gains and its own target. A
/// rival without a target has ours, and where we have none, all the gain in the market stands for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// Our gain over the target.
    H1,
    /// The mean of `H1` and one minus the same for the rival.
    H2,
    /// Our expected gain over that of the whole market.
    H3,
    /// The mean of `H3` and one minus the same for the rival.
    H4,
    /// The mean of `H2` and `H4`.
    #[default]
    H5,
}

impl Heuristic {
    /// The five, in the thesis's order.
    pub const ALL: [Heuristic; 5] = [Heuristic::H1, Heuristic::H2, Heuristic::H3, Heuristic::H4, Heuristic::H5];

    /// The heuristic with this number, from 1 to 5.
    pub fn numbered(number: usize) -> Option<Heuristic> {
        Heuristic::ALL.get(number.checked_sub(1)?).copied()
    }

    /// Whether the gain of `firm` counts, and whether its expected gain does.
    fn counts(self, firm: Firm) -> (bool, bool) {
        let ours = firm == Firm::Us;
        match self {
            Heuristic::H1 => (ours, false),
            Heuristic::H2 => (true, false),
            Heuristic::H3 => (false, ours),
            Heuristic::H4 => (false, true),
            Heuristic::H5 => (true, true),
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("h{}", *self as usize + 1))
    }
}

/// What one firm's holdings are worth, in points.
pub(super) struct Worth {
    /// The gain past which no more counts.
    pub target: i64,
    /// Points for each unit of gain up to the target.
    pub per_gain: i64,
    /// Points for each site.
    pub per_site: Vec<i64>,
    /// The points of a gain at the target, and of the whole market's expected gain.
    full: i64,
}

impl Worth {
    fn new(model: &Model, heuristic: Heuristic, firm: Firm) -> Worth {
        let (gains, bonus_gains, endings) = (model.gains(firm), model.bonus_gains(firm), model.endings());
        let racer = [firm, Firm::Us].into_iter().find(|&firm| endings.races(firm));
        let target = racer.map_or_else(|| gains.iter().chain(bonus_gains).sum(), |firm| endings.target(firm));
        let whole = target.max(1);
        let per_gain = ((1 << 48) / whole).max(1);
        let capped = |gain: i64| gain.min(whole) as f64;
        let share = |&bonus: &usize| capped(bonus_gains[bonus]) / model.bonus_sites(bonus).len() as f64;
        let expected = |site: usize| capped(gains[site]) + model.bonuses_of(site).iter().map(share).sum::<f64>();
        let total: f64 = gains.iter().chain(bonus_gains).map(|&gain| capped(gain)).sum();
        // The whole market's expected gain gets as many points as a gain at the target. A whole
        // rate keeps equal sums of gains equal.
        let rate = (per_gain * whole) as f64 / total.max(1.0);
        let rate = if rate > 1e9 { rate.round() } else { rate };
        let (gain_counts, expected_counts) = heuristic.counts(firm);
        let points = |site: usize| if expected_counts { (expected(site) * rate).round() as i64 } else { 0 };
        Worth {
            target,
            per_gain: per_gain * i64::from(gain_counts),
            per_site: (0..model.sites()).map(points).collect(),
            full: per_gain * whole,
        }
    }
}

/// A heuristic on one game. Each is our points less the rival's, up to a scale and a shift that
/// change no choice. Points are whole, so that a sum does not depend on the order of purchase.
pub(super) struct Scorer<'a> {
    game: &'a Game,
    heuristic: Heuristic,
    pub worth: [Worth; 2],
}

impl<'a> Scorer<'a> {
    pub fn new(game: &'a Game, heuristic: Heuristic) -> Scorer<'a> {
        Scorer { game, heuristic, worth: Firm::BOTH.map(|firm| Worth::new(game.model(), heuristic, firm)) }
    }

    /// A finished game is above or below every guess.
    pub fn value(&self, position: &Position) -> Value {
        match self.game.outcome(position) {
            Some(outcome) => [WIN, LOSS][outcome.winner.index()],
            None => self.points(position, Firm::Us) - self.points(position, Firm::Rival),
        }
    }

    /// The heuristic as the thesis states it, from 0 to 1: the mean of the terms that count.
    pub fn share(&self, position: &Position) -> f64 {
        let [ours, theirs] =
            Firm::BOTH.map(|firm| self.points(position, firm) as f64 / self.worth[firm.index()].full as f64);
        let terms = Firm::BOTH.map(|firm| self.heuristic.counts(firm));
        let [our_terms, their_terms] = terms.map(|(gain, expected)| f64::from(u8::from(gain) + u8::from(expected)));
        (ours + their_terms - theirs) / (our_terms + their_terms)
    }

    fn points(&self, position: &Position, firm: Firm) -> i64 {
        let worth = &self.worth[firm.index()];
        let sites: i64 = position.owned(firm).iter().map(|site| worth.per_site[site]).sum();
        sites + worth.per_gain * position.gain(firm).min(worth.target)
    }
}

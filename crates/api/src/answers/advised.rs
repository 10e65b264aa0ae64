//! The one recommendation.

use std::time::Duration;

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver::Advice;
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::offers::Offer;
use crate::answers::price::price_and_paid;
use crate::answers::transcript::{Outcome, Transcript};

/// What to buy now, and our gain when the sites run out or the horizon is reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advised {
    /// The scenario.
    pub heading: Heading,
    /// Empty for a pass. `None` if the game is over, or the rival is to move.
    pub buy: Option<Bundle>,
    /// Those sites, with their terms.
    pub deals: Vec<Offer>,
    /// What they cost.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// What they add to our gain, with the bonuses that they earn.
    #[serde(with = "as_text")]
    pub added_gain: Amount,
    /// After that bundle we can guarantee this much. It is proved.
    #[serde(with = "as_text")]
    pub floor: Amount,
    /// What we expect with good play on both sides. It is an estimate, unless `exact`.
    #[serde(with = "as_text")]
    pub expected: Amount,
    /// The rival can hold us to this much, after any bundle that competes. It is proved.
    #[serde(with = "as_text")]
    pub ceiling: Amount,
    /// Whether those three are equal.
    pub exact: bool,
    /// If there is a target, the firm that wins after that bundle, or is expected to.
    pub winner: Option<Firm>,
    /// Whether that is proved.
    pub proved: bool,
    /// How the game has already ended, if it has. After a target or a pass limit, there may still be sites to buy.
    pub outcome: Option<Outcome>,
    /// The game that we expect, which begins with `buy`. It goes on past any target or pass limit.
    pub line: Transcript,
    /// An estimate of our gain if we simply buy the best multiples each turn, against a good rival.
    #[serde(with = "as_text")]
    pub naive: Amount,
    /// An estimate of our gain if the rival does so, and we play well.
    #[serde(with = "as_text")]
    pub against_naive: Amount,
    /// The rival's likeliest next moves, each with our answer.
    pub playbook: Vec<Reply>,
    /// Positions looked at.
    pub nodes: u64,
    /// How long that took.
    pub seconds: f64,
}

/// A move that the rival may make next, and our answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reply {
    /// What the rival buys.
    pub rival: Bundle,
    /// What we then buy, unless the game is over.
    pub ours: Option<Bundle>,
    /// An estimate of our gain at the end.
    #[serde(with = "as_text")]
    pub expected: Amount,
}

impl Advised {
    pub(crate) fn new(game: &Game, start: &Position, found: &Advice, time: Duration) -> Advised {
        let sites = found.buy.clone().unwrap_or_default();
        let (price, paid) = price_and_paid(game, Firm::Us, &sites);
        let offers = start.free().iter().zip(Offer::all(game, start));
        let playbook = found.playbook.iter().map(|reply| Reply {
            rival: Bundle::new(game, &reply.rival),
            ours: reply.ours.as_ref().map(|ours| Bundle::new(game, ours)),
            expected: reply.expected,
        });
        Advised {
            heading: Heading::new(game),
            buy: found.buy.as_ref().map(|sites| Bundle::new(game, sites)),
            deals: offers.filter(|&(site, _)| sites.contains(site)).map(|(_, offer)| offer).collect(),
            price,
            paid,
            added_gain: game.amount(game.after(start, &sites).gain(Firm::Us) - start.gain(Firm::Us)),
            floor: found.floor,
            expected: found.expected,
            ceiling: found.ceiling,
            exact: found.is_exact(),
            winner: found.winner,
            proved: found.proved,
            outcome: Outcome::since(game, start, start),
            line: Transcript::new(game, start, &found.line),
            naive: found.naive,
            against_naive: found.against_naive,
            playbook: playbook.collect(),
            nodes: found.nodes,
            seconds: time.as_secs_f64(),
        }
    }

    /// The part of `added_gain` that comes from bonuses.
    pub fn added_bonuses(&self) -> Amount {
        self.deals.iter().try_fold(self.added_gain, |rest, deal| rest.checked_sub(deal.gain)).unwrap_or_default()
    }
}

//! How far an answer survives wrong inputs.

use landgrab_formats::as_text;
use landgrab_game::{Amount, Firm, Game, Position};
use landgrab_solver as solver;
use serde::{Deserialize, Serialize};

use crate::answers::bundle::Bundle;
use crate::answers::heading::Heading;
use crate::answers::price::price_and_paid;
use crate::answers::ranges::CashRange;

/// The verdict, and four tests of it. With no target, only the opening and the expected gains mean anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stressed {
    /// The scenario.
    pub heading: Heading,
    /// Who wins with the numbers as given.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// The opening that was tested, if it is our turn.
    pub opening: Option<Bundle>,
    /// What it costs.
    #[serde(with = "as_text")]
    pub price: Amount,
    /// The part of the price that is paid from cash, and not borrowed.
    #[serde(with = "as_text")]
    pub paid: Amount,
    /// How much more it may cost, if it buys something and is proved to win.
    pub overpay: Option<Overpay>,
    /// The least cash with which the rival wins.
    pub rival_cash: CashRange,
    /// The winner with all gains, or all costs, lower and higher.
    pub shocks: Vec<Shock>,
    /// What a reader must know so as not to misread those.
    pub cautions: Vec<Caution>,
    /// The winners of markets with an error in every site.
    pub samples: Samples,
    /// An estimate of our gain at the end, with the numbers as given.
    #[serde(with = "as_text")]
    pub expected: Amount,
}

/// How much more an opening may cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overpay {
    /// We still win if we pay this much more.
    #[serde(with = "as_text")]
    pub lower: Amount,
    /// With more than this we lose, or cannot pay.
    #[serde(with = "as_text")]
    pub upper: Amount,
    /// Whether the two are equal.
    pub exact: bool,
    /// The cash that the opening leaves, which is all that we could add.
    #[serde(with = "as_text")]
    pub spare: Amount,
}

/// What a shock moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The gains of all sites and bonuses.
    Gains,
    /// The costs of all sites.
    Costs,
}

/// The winner with one input off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shock {
    /// What is off.
    pub input: Input,
    /// By how much: -10 is a tenth less.
    pub percent: i32,
    /// The firm that wins, or that is expected to.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// An estimate of our gain at the end, unless time ran out.
    #[serde(with = "as_text")]
    pub expected: Option<Amount>,
}

/// A way in which shocks may be misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caution {
    /// Some are separate guesses, so they show no trend.
    SeparateEstimates,
    /// We win with worse figures than those of a loss. It need not be a mistake, since a shock also helps or hurts
    /// the rival.
    OutOfOrder {
        /// What is off.
        input: Input,
        /// By what percentage in the win; 0 is the numbers as given.
        win: i32,
        /// By what percentage in the loss.
        loss: i32,
        /// Whether both are proved.
        proved: bool,
    },
}

/// Markets with an error in every site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Samples {
    /// How many were drawn: fewer than asked for if time ran out.
    pub count: u32,
    /// The largest error in a cost or a gain, in percent.
    pub error: u32,
    /// The seed that they were drawn from.
    pub seed: u64,
    /// How we fare if we choose our moves knowing the true numbers.
    pub best_play: Tally,
    /// How we fare with the tested opening, where we can pay for it.
    pub opening: Option<Tally>,
    /// In how many we cannot.
    pub unaffordable: u32,
    /// Estimates of our gain at the end, if any market was drawn.
    pub gains: Option<Spread>,
}

/// How a gain varies among sampled markets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// The 10th percentile.
    #[serde(with = "as_text")]
    pub low: Amount,
    /// The 50th.
    #[serde(with = "as_text")]
    pub median: Amount,
    /// The 90th.
    #[serde(with = "as_text")]
    pub high: Amount,
}

/// How many markets came out each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Proved wins for us.
    pub won: u32,
    /// Proved wins for the rival.
    pub lost: u32,
    /// Not proved, and estimated to be ours.
    pub likely_won: u32,
    /// Not proved, and estimated to be the rival's.
    pub likely_lost: u32,
}

impl Stressed {
    pub(crate) fn new(game: &Game, start: &Position, found: &solver::Stress) -> Stressed {
        let shock = |&solver::Shock { input, percent, winner, proved, expected, .. }: &solver::Shock| {
            let input = if input == solver::Input::Gains { Input::Gains } else { Input::Costs };
            Shock { input, percent, winner, proved, expected }
        };
        let overpay =
            |&solver::Overpay { lower, upper, spare, .. }| Overpay { lower, upper, exact: lower == upper, spare };
        let tally =
            |solver::Tally { won, lost, likely_won, likely_lost, .. }| Tally { won, lost, likely_won, likely_lost };
        let solver::Samples { count, error, seed, best_play, opening, unaffordable, .. } = found.samples;
        let shocks: Vec<_> = found.shocks.iter().map(shock).collect();
        let (price, paid) = price_and_paid(game, Firm::Us, &found.opening.clone().unwrap_or_default());
        Stressed {
            heading: Heading::new(game),
            winner: found.winner,
            proved: found.proved,
            opening: found.opening.as_ref().map(|sites| Bundle::new(game, sites)),
            price,
            paid,
            overpay: found.overpay.as_ref().map(overpay),
            rival_cash: CashRange::new(game, start, Firm::Rival, &found.rival_cash),
            cautions: if game.scenario().no_target { Vec::new() } else { cautions(found, &shocks) },
            expected: found.expected,
            shocks,
            samples: Samples {
                count,
                error,
                seed,
                best_play: tally(best_play),
                opening: opening.map(tally),
                unaffordable,
                gains: found.samples.gains.as_ref().map(|it| Spread { low: it.low, median: it.median, high: it.high }),
            },
        }
    }
}

fn cautions(found: &solver::Stress, shocks: &[Shock]) -> Vec<Caution> {
    let &solver::Stress { winner, proved, .. } = found;
    let surprises = [Input::Gains, Input::Costs].map(|input| {
        let of_input = shocks.iter().copied().filter(|shock| shock.input == input);
        out_of_order(&of_input.chain([Shock { input, percent: 0, winner, proved, expected: None }]).collect::<Vec<_>>())
    });
    let guessed = shocks.iter().any(|shock| !shock.proved).then_some(Caution::SeparateEstimates);
    guessed.into_iter().chain(surprises.into_iter().flatten()).collect()
}

/// Among shocks to one input, the surest and closest win that has worse figures than a loss.
fn out_of_order(shocks: &[Shock]) -> Option<Caution> {
    let won_by = |firm: Firm| shocks.iter().filter(move |shock| shock.winner == firm);
    let merit = |shock: &Shock| if shock.input == Input::Gains { shock.percent } else { -shock.percent };
    let pairs = won_by(Firm::Us).flat_map(|win| won_by(Firm::Rival).map(move |loss| (win, loss)));
    let (win, loss) = pairs
        .filter(|(win, loss)| merit(win) < merit(loss))
        .min_by_key(|(win, loss)| (!(win.proved && loss.proved), win.percent.abs_diff(loss.percent)))?;
    let proved = win.proved && loss.proved;
    Some(Caution::OutOfOrder { input: win.input, win: win.percent, loss: loss.percent, proved })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From 30% lower to 30% higher: `W` and `L` are proved for us, and `w` and `l` are estimated.
    fn caution(input: Input, results: &str) -> Option<Caution> {
        let winner = |result: char| if result.eq_ignore_ascii_case(&'w') { Firm::Us } else { Firm::Rival };
        let shock = |(result, percent)| Shock {
            input,
            percent,
            winner: winner(result),
            proved: result.is_uppercase(),
            expected: None,
        };
        out_of_order(&results.chars().zip((-30..).step_by(10)).map(shock).collect::<Vec<_>>())
    }

    #[test]
    fn results_in_the_expected_order_need_no_remark() {
        assert_eq!(caution(Input::Gains, "LllwwWW"), None);
        assert_eq!(caution(Input::Costs, "WWwllLL"), None);
    }

    #[test]
    fn the_closest_estimates_out_of_order_are_named() {
        let expected = Caution::OutOfOrder { input: Input::Gains, win: -30, loss: -20, proved: false };
        assert_eq!(caution(Input::Gains, "wllwwww"), Some(expected));
    }

    #[test]
    fn proofs_out_of_order_come_before_estimates() {
        let expected = Caution::OutOfOrder { input: Input::Costs, win: 20, loss: 0, proved: true };
        assert_eq!(caution(Input::Costs, "wlWLlWL"), Some(expected));
    }
}

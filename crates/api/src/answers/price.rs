//! What a bundle costs its buyer.

use landgrab_game::{Amount, Firm, Game, SiteSet};

/// The whole price of `sites` to `firm`, and the part of it that the firm pays from its cash.
pub(crate) fn price_and_paid(game: &Game, firm: Firm, sites: &SiteSet) -> (Amount, Amount) {
    let (scenario, paid) = (game.scenario(), game.amount(game.model().outlay(firm, sites)));
    if scenario.purse(firm).leverage == Amount::ZERO {
        return (paid, paid);
    }
    let costs = || sites.iter().map(|site| scenario.sites[site].cost_to(firm));
    // A price that is borrowed in full is on no common scale, so an exact sum may have too many digits.
    let roughly = || costs().map(Amount::to_f64).sum::<f64>().to_string().parse().ok();
    (costs().try_fold(Amount::ZERO, Amount::checked_add).or_else(roughly).unwrap_or(paid), paid)
}

//! Games in which the winner goes once down a list of sites, and asks for some. The loser may answer that it has
//! the site. Little but the place in the list is remembered, so a table solves the whole game.

mod deny;
mod reach;
mod states;
mod sweep;

pub use self::deny::denies;
pub use self::reach::reaches;
pub use self::sweep::sweeps;
use crate::claim::Claim;
use crate::format::List;
use crate::market::{LOSER, Market, WINNER};

/// How many counts of the winner's deals in a turn are told apart, and what a purchase takes off the count.
fn deal_counts(market: &Market, list: &List) -> (usize, usize) {
    let most = market.max_deals[WINNER];
    if most < list.sites.len() as u64 { (most as usize + 1, 1) } else { (1, 0) }
}

/// An amount in the steps of `list`, rounded up or down.
fn steps(list: &List, amount: i128, is_up: bool) -> usize {
    let step = i128::from(list.step);
    ((amount + if is_up { step - 1 } else { 0 }) / step).min(list.cash_cells.into()) as usize
}

/// The loser's gain from each site with its `shares` of the live bonuses, and what the smallest shares leave of each.
fn worths(market: &Market, claim: &Claim, mut shares: &[i64]) -> Option<(Vec<i128>, Vec<i128>)> {
    let (mut worth, mut rests) = (market.gain[LOSER].clone(), Vec::new());
    for (bonus, lacks) in market.live(claim, LOSER) {
        let mut own = Vec::new();
        for site in bonus.sites.iter().filter(|&site| claim.open.contains(site)) {
            let share = bonus.gain[LOSER].min((*shares.split_off_first()?).into());
            worth[site] += share;
            own.push(share);
        }
        own.sort();
        rests.push((bonus.gain[LOSER] - own[..lacks].iter().sum::<i128>()).max(0));
    }
    shares.is_empty().then_some((worth, rests))
}

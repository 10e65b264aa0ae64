//! A rough game in which both firms buy down a list, and may owe half a site.

use landgrab_proof::format::MOST_LIST_TURNS;

use crate::prover::exact::{Claim, LOSER, Market, WINNER};

pub(super) struct Outlook {
    /// For each of the winner's turns until the horizon or the last site: the gain that it has added by its end.
    pub added: Vec<f32>,
    /// For each site, the winner's turn on or before which it is sold.
    pub turns: Vec<usize>,
}

impl Outlook {
    pub fn new<const W: usize>(
        market: &Market<W>,
        claim: &Claim<W>,
        order: impl IntoIterator<Item = usize>,
    ) -> Outlook {
        let last = claim.money.turns.min(MOST_LIST_TURNS) as usize;
        let mut outlook = Outlook { added: Vec::new(), turns: vec![last; market.ranking.len()] };
        let mut cash = [claim.money.cash, if claim.sites.hideable.is_empty() { 0 } else { claim.money.pool }]
            .map(|cash| cash as f32);
        let (mut sites, mut added) = (order.into_iter().peekable(), [0.0; 2]);
        while outlook.added.len() < last && sites.peek().is_some() {
            for side in [LOSER, WINNER] {
                let (tariff, mut deals) = (market.tariff(claim.firm(side)), 0);
                while let Some(site) =
                    sites.next_if(|&site| deals < tariff.max_deals && tariff.approx(site).cost < 2.0 * cash[side])
                {
                    (cash[side], added[side]) =
                        (cash[side] - tariff.approx(site).cost, added[side] + tariff.approx(site).gain);
                    (outlook.turns[site], deals) = (outlook.added.len(), deals + 1);
                }
                cash[side] += market.income(claim, side) as f32 + tariff.share() * added[side];
            }
            if outlook.added.is_empty() && claim.sites.hideable.is_empty() {
                cash[LOSER] += claim.money.pool as f32;
            }
            outlook.added.push(added[WINNER]);
        }
        outlook
    }
}

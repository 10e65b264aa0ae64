//! Lemma "cover": when the proof of one claim serves for another.

use landgrab_game::Firm;

use crate::claim::Claim;
use crate::market::{Cap, LOSER, Market, WINNER};

/// Whether each position of `claim` is at least as good for the winner as one of `lemma`.
pub fn covers(market: &Market, lemma: Option<&Claim>, claim: &Claim) -> Result<(), String> {
    let lemma = lemma.ok_or("it cites a lemma that is not yet proved")?;
    let keeps_bonuses = |from: &Claim, to: &Claim, firm: usize| {
        market.bonuses.iter().all(|bonus| {
            let [before, after] = [from, to].map(|claim| bonus.lacks(firm, &claim.owned[firm], &claim.open));
            before.is_none_or(|before| after.is_some_and(|after| after <= before))
        })
    };
    let keeps_room = |from: &Claim, to: &Claim, firm: usize| {
        let room = |cap: &Cap, claim: &Claim| cap.room(firm, &claim.owned[firm], &claim.open);
        market.caps.iter().all(|cap| room(cap, from) <= room(cap, to))
    };
    let hideable = market.reachable(claim, 0);
    let turns = if market.winner == Firm::Us { [lemma.turns, claim.turns] } else { [claim.turns, lemma.turns] };
    let lead = |claim: &Claim, side: usize| i128::from(claim.gain[side]) - claim.target[side];
    let passes_matter = market.max_passes.is_some();
    let conditions = [
        (lemma.open == claim.open, "other sites to be free"),
        (lemma.cash <= claim.cash, "more cash for the winner"),
        (lemma.pool >= claim.pool, "less cash for the loser"),
        (lemma.gain[WINNER] <= claim.gain[WINNER], "more gain for the winner"),
        (lemma.gain[LOSER] >= claim.gain[LOSER], "less gain for the loser"),
        (lead(lemma, WINNER) <= lead(claim, WINNER) && lead(lemma, LOSER) >= lead(claim, LOSER), "another target"),
        (lemma.deals >= claim.deals.min(hideable.len() as u64), "fewer deals by the loser"),
        (lemma.listing == claim.listing, "other sites to be on sale"),
        (keeps_room(lemma, claim, WINNER) && keeps_room(claim, lemma, LOSER), "other room under the caps"),
        (hideable.iter().all(|site| market.may_hide(lemma, site)), "fewer choices for the loser"),
        (keeps_bonuses(lemma, claim, WINNER) && keeps_bonuses(claim, lemma, LOSER), "other bonuses to be live"),
        (!passes_matter || lemma.passes[WINNER] >= claim.passes[WINNER], "fewer passes by the winner"),
        (lemma.passes[LOSER] <= claim.passes[LOSER], "more passes by the loser"),
        (!market.has_horizon || turns[0] <= turns[1], "another number of turns to be left"),
    ];
    conditions.iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, what)| Err(format!("its argument needs {what}")))
}

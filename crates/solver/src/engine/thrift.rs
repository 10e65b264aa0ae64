//! The gain per cost below which cash is better kept than spent.

use landgrab_game::Firm;

use super::board::Board;
use super::shadow_price::{Offer, cash_price};

/// Under a deal cap, cash is priced over this many turns besides the present one.
const TURNS_AHEAD: u64 = 3;

/// What a unit of cash that `firm` keeps on its next turn is worth. `offers` is a buffer.
///
/// Kept cash buys at the rate r of the best site that this round's money will not reach. If that is w turns
/// away, a purchase now earns for w turns meanwhile. With a share s reinvested it breaks even at r / (1 + s r w).
pub(super) fn later_rate(board: &Board, firm: Firm, offers: &mut Vec<Offer>) -> f32 {
    let (market, cash) = (board.market(firm), board.totals.cash[firm.index()]);
    let (spare, (top, bottom)) = (board.turns_left(firm).saturating_sub(1), board.game.model().reinvest(firm));
    let share = top as f32 / bottom as f32;
    let discounted = |rate: f32, wait: u64| rate / (1.0 + share * rate * wait as f32);
    if market.has_deal_cap() && spare > 0 {
        let ahead = spare.min(TURNS_AHEAD);
        let in_time = board.open_to(firm).iter().filter(|&&site| board.turns_to_listing(firm, site) <= spare);
        offers.clear();
        offers.extend(in_time.map(|&site| (market.gain(site) as f32, market.outlay(site) as f32)));
        // The other firm takes about every second site, which is like having twice the money and the deals.
        let money = cash as f32 + ahead as f32 * board.income(firm) as f32;
        return discounted(cash_price(offers, 2.0 * money, 2 * (1 + ahead as usize) * market.max_deals), 1);
    }
    let mut money = cash + board.totals.cash[firm.other().index()] / 2;
    let mut best: f32 = 0.0;
    for &site in board.open_to(firm) {
        let (cost, listing) = (market.outlay(site), board.turns_to_listing(firm, site));
        money -= if listing <= spare { cost } else { 0 };
        let wait = board.turns_to_afford(firm, cost).max(listing);
        // A late site needs none of today's cash if the income until then pays for it.
        let is_paid_for = listing > 0 && money >= 0 && board.income(firm).saturating_mul(listing as i64) >= cost;
        let can_wait = wait.max(1) <= spare && (board.income(firm) > 0 || listing > 0 && cost <= cash);
        if cost > 0 && (money < 0 || wait > 0) && can_wait && !is_paid_for {
            best = best.max(discounted(market.rate(site), wait.max(1)));
        }
        if money < 0 && wait <= 1 {
            break;
        }
    }
    best
}

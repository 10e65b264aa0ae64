//! What cash is worth to a firm that is short of deals too.

/// The range for the price is halved this many times.
const HALVINGS: u32 = 9;

/// A site as (worth, outlay).
pub(crate) type Offer = (f32, f32);

/// The Lagrange multiplier on cash in a knapsack of at most `deals` items: about the least price for
/// a unit of cash at which the best offers, by their worth less their outlay at that price, fit in `cash`.
///
/// It is zero if deals alone are short, and the gain per cost at which the cash runs out if that alone is.
/// The offers are left in another order.
pub(crate) fn cash_price(offers: &mut [Offer], cash: f32, deals: usize) -> f32 {
    let (worth, outlay) = offers.iter().fold((0.0, 0.0), |sum, offer| (sum.0 + offer.0, sum.1 + offer.1));
    let mut fits = |price: f32| {
        let net = |offer: &Offer| offer.0 - price * offer.1;
        if deals < offers.len() {
            offers.select_nth_unstable_by(deals, |a, b| net(b).total_cmp(&net(a)));
        }
        offers.iter().take(deals).filter(|offer| net(offer) > 0.0).map(|offer| offer.1).sum::<f32>() <= cash
    };
    if fits(0.0) {
        return 0.0;
    }
    // Prices have no upper end, so the search is over shares, of which a half stands for the mean rate.
    let price = |share: f32| worth / outlay * share / (1.0 - share);
    let (mut low, mut high) = (0.0, 0.999);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        *(if fits(price(middle)) { &mut high } else { &mut low }) = middle;
    }
    price(high)
}

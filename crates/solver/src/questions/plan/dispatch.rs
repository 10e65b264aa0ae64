//! Routes under deal terms, made turn by turn from a list of priorities.

use super::bound::worth;
use super::market::{Holdings, Market};

/// Prices for a unit of cash, as shares of the market's mean gain per cost.
const PRICES: [f64; 6] = [0.0, 0.5, 0.75, 1.0, 1.25, 1.5];

/// Orders of all the sites, each made when it is asked for. The first goes by worth per cost, for when cash is
/// short. The others go by worth less the price of the cash, for when deals are short too.
pub(super) fn dispatched<'a>(market: &'a Market, start: &'a Holdings) -> impl Iterator<Item = Vec<usize>> + 'a {
    let (worth, costs) = (worth(market, start), market.game.costs());
    let price: f64 = market.sites.iter().map(|&site| costs[site] as f64).sum();
    let mean = worth.iter().sum::<i128>() as f64 / price.max(1.0);
    std::iter::once(None).chain(PRICES.map(Some)).map(move |share| {
        let merit = |site: usize| {
            let (worth, cost) = (worth[site] as f64, costs[site] as f64);
            share.map_or(worth / cost.max(0.5), |share| worth - share * mean * cost)
        };
        let mut sites = market.sites.clone();
        sites.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        dispatch(market, start, sites)
    })
}

/// `sites` in the order in which they are bought if each turn takes all that it can, the first in the list first.
/// Those that are not bought by the time of the target come last.
fn dispatch(market: &Market, start: &Holdings, mut sites: Vec<usize>) -> Vec<usize> {
    let (mut holdings, mut order) = (start.clone(), Vec::new());
    while holdings.gain < market.game.target()
        && let Some(turn) = sites.iter().filter_map(|&site| holdings.turn_to_buy(market, site)).min()
    {
        order.extend(sites.extract_if(.., |&mut site| {
            holdings.turn_to_buy(market, site) == Some(turn) && holdings.buy(market, site).is_some()
        }));
    }
    order.extend(sites);
    order
}

//! First figures for any number of sites, from the going prices of cash and of a deal.

use std::time::Duration;

use landgrab_game::{Firm, SiteSet, Step};

use super::subject::Subject;
use crate::allowance::Allowance;
use crate::engine::{Given, cash_price};
use crate::questions::estimator::{Effort, Estimator};
use crate::questions::facts::Worth;
use crate::questions::results::Advice;
use crate::variant::barred;

/// One site in this many is barred to measure what a surplus is worth.
const SAMPLE: usize = 4;
/// If there is no time to measure that: the rival would have taken about every second site.
const USUAL_WORTH: f64 = 0.5;

/// What a unit of cash and a deal are worth in gain.
struct Going {
    cash: f32,
    deal: f64,
}

impl Going {
    /// The prices at which `offers`, each a worth and an outlay, would sell for this much cash in so many deals.
    fn clearing(mut offers: Vec<(f32, f32)>, cash: f32, deals: usize) -> Going {
        let mut going = Going { cash: cash_price(&mut offers, cash, deals), deal: 0.0 };
        offers.sort_by(|&a, &b| going.net(b).total_cmp(&going.net(a)));
        going.deal = offers.get(deals).map_or(0.0, |&offer| going.net(offer).max(0.0));
        going
    }

    fn net(&self, (worth, outlay): (f32, f32)) -> f64 {
        f64::from(worth - self.cash * outlay)
    }
}

/// A site's surplus is its gain, less its outlay and its deal at the prices that clear the market in the expected game.
/// Its loss is a multiple of that. We walk away where it has no surplus at the prices of the next round, since cash and
/// deals are dearer now than later: in a game that sells out, they end up free.
pub(super) fn rows(
    subject: Subject,
    estimator: Estimator,
    advice: &Advice,
    share: f64,
    allowance: &Allowance,
) -> Vec<Worth> {
    let Subject { game, position, .. } = subject;
    let (model, end) = (game.model(), game.after_line(position, &advice.line));
    let last_turn = model.endings().horizon().unwrap_or(u64::MAX);
    let rooms = model.cap_rooms(Firm::Us, position.owned(Firm::Us));
    let is_open = |site: usize| {
        model.first_turn(Firm::Us, site).is_some_and(|first| first <= last_turn)
            && position.turns(Firm::Us) < last_turn
            && model.caps_of(site).iter().all(|&cap| rooms[cap] > 0)
    };
    let earned: Vec<_> = (0..game.bonus_gains().len())
        .map(|bonus| model.earns(bonus, end.owned(Firm::Us)) && !model.earns(bonus, position.owned(Firm::Us)))
        .collect();
    let offer = |site: usize| {
        let bonuses = game.bonuses_of(site).iter().filter(|&&bonus| earned[bonus]);
        let shares = bonuses.map(|&bonus| game.bonus_gains()[bonus] as f32 / model.bonus_need(bonus) as f32);
        (game.gains()[site] as f32 + shares.sum::<f32>(), game.costs()[site] as f32)
    };
    let open: Vec<_> = position.free().iter().filter(|&site| is_open(site)).collect();
    let going = |offered: &[usize], sold: SiteSet| {
        let deals = if model.max_deals(Firm::Us) < usize::MAX { sold.len() } else { usize::MAX };
        Going::clearing(offered.iter().map(|&site| offer(site)).collect(), game.price(&sold) as f32, deals)
    };
    let overall = going(&open, open.iter().copied().filter(|&site| !end.free().contains(site)).collect());
    let net = |site: usize| overall.net(offer(site));
    let surplus = |site: usize| if is_open(site) { (net(site) - overall.deal).max(0.0) } else { 0.0 };

    let sample: Vec<_> = open.iter().copied().filter(|&site| surplus(site) > 0.0).step_by(SAMPLE).collect();
    let effort = Effort::new(game, position, subject.options, share * 0.02, Duration::from_millis(500));
    let measured = barred(game, &sample).filter(|_| !sample.is_empty()).and_then(|without| {
        let gain = |game| Estimator { game, ..estimator }.estimate(position, Given::default(), effort, allowance);
        Some((gain(game)?.gain - gain(&without)?.gain) / sample.iter().map(|&site| surplus(site)).sum::<f64>())
    });
    let worth = measured.filter(|&worth| worth > 0.0).unwrap_or(USUAL_WORTH);

    let mut others: Vec<_> = open.iter().copied().filter(|&site| !end.owned(Firm::Us).contains(site)).collect();
    others.sort_by(|&a, &b| net(b).total_cmp(&net(a)));
    let is_listed = |site: usize| model.first_turn(Firm::Us, site) <= Some(position.turns(Firm::Us).saturating_add(1));
    let is_on_offer = |site: usize| advice.buy.is_some() && is_open(site) && is_listed(site);
    let bundles = advice.line.steps().iter().filter_map(|step| if let Step::Buy(it) = step { Some(it) } else { None });
    let next: SiteSet = bundles.take(2).flat_map(SiteSet::iter).filter(|&site| is_open(site)).collect();
    let offered: Vec<_> = open.iter().copied().filter(|&site| is_listed(site) || next.contains(site)).collect();
    let now = going(&offered, next);
    let row = |site: usize| {
        let outlay = (f64::from(offer(site).0) - now.deal) / f64::from(now.cash).max(f64::MIN_POSITIVE);
        // What is left in the market, and costs about as much.
        let is_like =
            |&&other: &&usize| end.free().contains(other) && game.costs()[other] <= game.costs()[site] / 4 * 5;
        Worth {
            site,
            loss: worth * surplus(site),
            loss_range: [0, if is_open(site) { i64::MAX } else { 0 }],
            outlay: Some(outlay).filter(|&outlay| outlay >= 0.0 && is_on_offer(site)),
            proved_outlay: (!is_on_offer(site)).then_some(None),
            substitute: others.iter().filter(|_| end.owned(Firm::Us).contains(site)).find(is_like).copied(),
            effort: 0,
        }
    };
    position.free().iter().map(row).collect()
}

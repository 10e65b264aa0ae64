//! First figures for any number of sites, from the going prices of cash and of a deal.

use std::time::Duration;

use landgrab_game::{Firm, Line, SiteSet};

use super::Subject;
use crate::allowance::Allowance;
use crate::engine::{Given, cash_price};
use crate::questions::estimator::{Effort, Estimator};
use crate::questions::facts::Worth;
use crate::questions::variant::barred;

/// One site in this many is barred to measure what a surplus is worth.
const SAMPLE: usize = 4;
/// If there is no time to measure that: the rival would have taken about every second site.
const USUAL_WORTH: f64 = 0.5;

/// A site's surplus is its gain, less its outlay and its deal at the prices that clear the market in the expected game.
/// Its loss is a multiple of that, and we walk away where the surplus is gone.
pub(super) fn rows(
    subject: Subject,
    estimator: Estimator,
    line: &Line,
    share: f64,
    allowance: &Allowance,
) -> Vec<Worth> {
    let Subject { game, position, .. } = subject;
    let (model, end) = (game.model(), game.after_line(position, line));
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
    let sold: SiteSet = open.iter().copied().filter(|&site| !end.free().contains(site)).collect();
    let mut offers: Vec<_> = open.iter().map(|&site| offer(site)).collect();
    let deals = if model.max_deals(Firm::Us) < usize::MAX { sold.len() } else { usize::MAX };
    let for_cash = cash_price(&mut offers, game.price(&sold) as f32, deals);
    let net = |(worth, outlay): (f32, f32)| f64::from(worth - for_cash * outlay);
    offers.sort_by(|&a, &b| net(b).total_cmp(&net(a)));
    let for_deal = offers.get(deals).map_or(0.0, |&offer| net(offer).max(0.0));
    let surplus = |site: usize| if is_open(site) { (net(offer(site)) - for_deal).max(0.0) } else { 0.0 };

    let sample: Vec<_> = open.iter().copied().filter(|&site| surplus(site) > 0.0).step_by(SAMPLE).collect();
    let effort = Effort::new(game, position, subject.options, share * 0.02, Duration::from_millis(500));
    let measured = barred(game, &sample).filter(|_| !sample.is_empty()).and_then(|without| {
        let gain = |game| Estimator { game, ..estimator }.estimate(position, Given::default(), effort, allowance);
        Some((gain(game)?.gain - gain(&without)?.gain) / sample.iter().map(|&site| surplus(site)).sum::<f64>())
    });
    let worth = measured.filter(|&worth| worth > 0.0).unwrap_or(USUAL_WORTH);

    let mut others: Vec<_> = open.iter().copied().filter(|&site| !end.owned(Firm::Us).contains(site)).collect();
    others.sort_by(|&a, &b| net(offer(b)).total_cmp(&net(offer(a))));
    let is_listed = |site: usize| model.first_turn(Firm::Us, site) <= Some(position.turns(Firm::Us).saturating_add(1));
    let is_on_offer = |site: usize| subject.may_buy && is_open(site) && is_listed(site);
    let row = |site: usize| {
        let outlay = (f64::from(offer(site).0) - for_deal) / f64::from(for_cash).max(f64::MIN_POSITIVE);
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

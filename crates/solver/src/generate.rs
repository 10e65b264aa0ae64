//! Seeded random markets and formulas.

use std::ops::RangeInclusive;

use landgrab_game::{Amount, Bonus, Cap, Firm, Formula, Goal, Literal, Scenario, Site};
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A distribution of markets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// That of the thesis's experiments: fast growth, short games, wide moves.
    Thesis,
    /// A roll-up: prices of 4 to 8 times the gain, regions with a monopoly bonus, long games.
    Market,
    /// Like the Madrid case: one multiple for every site, large bonuses, decades of saving.
    Slow,
    /// A five-year plan with no target: holdings, yearly funding, and a bonus for each whole region.
    Pipeline,
    /// A pipeline under deal terms: a few deals a year, debt, tax, late listings, synergy from three
    /// sites of a region, and caps on the larger regions.
    Deals,
}

impl Family {
    /// The market of `sites` sites that is number `index` of the series for `seed`. The same
    /// arguments give the same market on every machine. It has no pass limit.
    pub fn scenario(self, sites: usize, seed: u64, index: u64) -> Scenario {
        let random = &mut series(seed, index);
        match self {
            Family::Thesis => thesis(sites as u64, random),
            Family::Market => market(sites, random),
            Family::Slow => slow(sites, random),
            Family::Pipeline => pipeline(sites, random),
            Family::Deals => deals(sites, random),
        }
    }
}

/// The formula that is number `index` of the series for `seed`, from the distribution of the
/// thesis's experiments. It has at least one variable and one term, and a term may repeat or
/// contradict a variable.
pub fn random_formula(variables: usize, seed: u64, index: u64) -> Formula {
    let (n, random) = (variables.max(1) as u64, &mut series(seed, index));
    let count = (n / 2 + below(2 * n / 5, random)).max(1);
    let term = |_| -> Vec<Literal> {
        let size = 1 + below(n, random);
        (0..size).map(|_| Literal { variable: below(n, random) as usize, value: random.random() }).collect()
    };
    let terms: Vec<_> = (0..count).map(term).collect();
    Formula::alternating((1..=n).map(|i| format!("x{i}")), terms).expect("every variable is in the prefix")
}

/// Each instance has a stream of its own, so that it does not depend on how many are drawn.
fn series(seed: u64, index: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    random
}

/// A number from 0 up to but not including `end`; 0 where a small size leaves no such number.
fn below(end: u64, random: &mut ChaCha8Rng) -> u64 {
    random.random_range(0..end.max(1))
}

fn thesis(n: u64, random: &mut ChaCha8Rng) -> Scenario {
    let mut scenario = Scenario::default();
    for (least, count) in [(1, n / 2), (n + 1, n - n / 2)] {
        for offset in sample(random, n as usize, count as usize) {
            let (id, cost) = (format!("x{}", scenario.sites.len() + 1), least + offset as u64);
            scenario.sites.push(Site::new(id, cost.into(), (1 + below(2 * cost, random)).into()));
        }
    }
    // Bonuses lie in the first third of the sites, or the first two if that is fewer.
    let pool = (n / 3).max(2).min(n);
    for _ in 0..below(2 * n / 5, random) + n / 2 + 1 {
        let size = below(n / 3, random).max(2).min(pool);
        let gain = 1 + below((2 * n + 1) * size / 3, random);
        scenario.bonuses.push(Bonus::new(gain.into(), sample(random, pool as usize, size as usize).into_vec()));
    }
    let second = 1 + below(n, random);
    scenario.us.cash = (1 + below(n, random)).into();
    scenario.rival.cash = (second + second / 3 + 1).into();
    scenario.target = (24 * n * n / 100 + below(12 * n * n / 100, random) + 1).into();
    scenario
}

fn market(n: usize, random: &mut ChaCha8Rng) -> Scenario {
    let mut scenario = Scenario::default();
    let costs: Vec<_> = (0..n).map(|_| in_fives((5.0 + 0.55 * normal(random)).exp().clamp(30.0, 600.0))).collect();
    let gains: Vec<_> = costs.iter().map(|&cost| whole(cost as f64 / random.random_range(4.0..8.0))).collect();
    scenario.sites = (0..n).map(|i| Site::new(format!("s{}", i + 1), costs[i].into(), gains[i].into())).collect();
    for region in regions(n, 3..=5, random) {
        let gain: u64 = region.iter().map(|&site| gains[site]).sum();
        scenario.bonuses.push(Bonus::new(whole(gain as f64 * random.random_range(0.1..0.3)).into(), region));
    }
    let (price, gain) = (costs.iter().sum::<u64>() as f64, gains.iter().sum::<u64>() as f64);
    scenario.us.cash = in_fives(price * random.random_range(0.09..0.14)).into();
    scenario.rival.cash = in_fives(price * random.random_range(0.09..0.14)).into();
    scenario.target = whole(gain * random.random_range(0.35..0.6)).max(1).into();
    scenario
}

fn slow(n: usize, random: &mut ChaCha8Rng) -> Scenario {
    /// The price of a gym over its yearly gain, in the thesis's case study.
    const MULTIPLE: f64 = 12.27;
    let parts = |count: u64, of: u128| Amount::ratio(count.into(), of).unwrap_or_default();
    let mut scenario = Scenario::default();
    let costs: Vec<_> = (0..n).map(|_| 5 * random.random_range(5..=80)).collect();
    for (index, &cost) in costs.iter().enumerate() {
        let gain = parts(whole(cost as f64 / MULTIPLE * 1e4), 10_000);
        scenario.sites.push(Site::new(format!("s{}", index + 1), cost.into(), gain));
    }
    for region in regions(n, 2..=5, random) {
        scenario.bonuses.push(Bonus::new(parts(region.iter().map(|&site| costs[site]).sum(), 10), region));
    }
    let price = costs.iter().sum::<u64>() as f64;
    scenario.us.cash = in_fives(price * random.random_range(0.12..0.3)).into();
    scenario.rival.cash = in_fives(price * random.random_range(0.12..0.3)).into();
    scenario.target = whole(price / MULTIPLE * random.random_range(0.4..0.85)).max(1).into();
    scenario
}

fn pipeline(n: usize, random: &mut ChaCha8Rng) -> Scenario {
    let mut scenario = Scenario::default();
    (scenario.no_target, scenario.goal, scenario.horizon) = (true, Goal::Reach, Some(5));
    for number in 1..=n {
        let cost = in_tens((7.3 + 0.55 * normal(random)).exp().clamp(300.0, 6000.0));
        let gain = whole(cost as f64 / random.random_range(5.0..9.0));
        scenario.sites.push(Site::new(format!("s{number}"), cost.into(), gain.into()));
    }
    for region in regions(n, 3..=7, random) {
        let gain: f64 = region.iter().map(|&site| scenario.sites[site].gain.to_f64()).sum();
        scenario.bonuses.push(Bonus::new(whole(gain * random.random_range(0.08..0.2)).into(), region));
    }
    for site in sample(random, n, n / 6) {
        scenario.sites[site].owner = Some(one_of(&Firm::BOTH, random));
    }
    let price: f64 = scenario.sites.iter().filter(|site| site.owner.is_none()).map(|site| site.cost.to_f64()).sum();
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        purse.cash = in_tens(price * random.random_range(0.04..0.08)).into();
        purse.funding = in_tens(price * random.random_range(0.01..0.03)).into();
    }
    scenario
}

fn deals(n: usize, random: &mut ChaCha8Rng) -> Scenario {
    let mut scenario = pipeline(n, random);
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        purse.max_deals = Some(whole(n as f64 / random.random_range(12.0..20.0)).max(2));
        purse.leverage = Amount::ratio(one_of(&[4, 5, 6], random), 2).unwrap_or_default();
        purse.reinvest = Amount::ratio(one_of(&[4, 5, 6], random), 10);
    }
    for site in scenario.sites.iter_mut().filter(|site| site.owner.is_none()) {
        match below(20, random) {
            0 => site.third_party = true,
            1..=4 => site.from_turn = Some(one_of(&[2, 3], random)),
            _ => {}
        }
    }
    for region in std::mem::take(&mut scenario.bonuses) {
        for firm in Firm::BOTH {
            let gain = whole(region.gain.to_f64() * random.random_range(0.4..0.8));
            let mut synergy = Bonus::new(gain.into(), region.sites.clone());
            (synergy.need, synergy.firm) = (Some(3), Some(firm));
            scenario.bonuses.push(synergy);
        }
        if region.sites.len() >= 5 {
            scenario.caps.push(Cap::new(region.sites.len() - 2, region.sites));
        }
    }
    scenario
}

fn one_of<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    choices[below(choices.len() as u64, random) as usize]
}

/// Runs of neighbouring sites with these `sizes`. Too few for the smallest may be left over.
fn regions(n: usize, sizes: RangeInclusive<usize>, random: &mut ChaCha8Rng) -> Vec<Vec<usize>> {
    let (mut regions, mut start) = (Vec::new(), 0);
    while n - start >= *sizes.start() {
        let end = n.min(start + random.random_range(sizes.clone()));
        regions.push((start..end).collect());
        start = end;
    }
    regions
}

/// A standard normal number, by the Box-Muller transform.
fn normal(random: &mut ChaCha8Rng) -> f64 {
    let radius = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
    radius * (std::f64::consts::TAU * random.random::<f64>()).cos()
}

fn whole(number: f64) -> u64 {
    number.round() as u64
}

fn in_fives(number: f64) -> u64 {
    5 * whole(number / 5.0)
}

fn in_tens(number: f64) -> u64 {
    10 * whole(number / 10.0)
}

#[cfg(test)]
mod tests {
    use landgrab_game::Game;

    use super::*;

    #[test]
    fn every_size_gives_an_open_game_that_depends_on_seed_and_index() {
        for family in [Family::Thesis, Family::Market, Family::Slow, Family::Pipeline, Family::Deals] {
            for sites in (1..30).chain([200]) {
                let game = Game::new(family.scenario(sites, 1, 0)).unwrap();
                assert_eq!((game.costs().len(), game.outcome(&game.start())), (sites, None));
            }
            assert_eq!(family.scenario(20, 1, 2), family.scenario(20, 1, 2));
            assert_ne!(family.scenario(20, 1, 2), family.scenario(20, 1, 3));
            assert_ne!(family.scenario(20, 1, 2), family.scenario(20, 2, 2));
        }
    }

    #[test]
    fn the_largest_deals_market_has_its_terms_in_the_stated_shares() {
        let game = Game::new(Family::Deals.scenario(4096, 1, 0)).unwrap();
        let Scenario { sites, bonuses, caps, us, .. } = game.scenario();
        let count = |is: fn(&Site) -> bool| sites.iter().filter(|site| is(site)).count();
        assert_eq!((count(|site| site.owner.is_some()), game.target()), (682, i64::MAX));
        assert!((600..770).contains(&count(|site| site.from_turn.is_some())));
        assert!((130..215).contains(&count(|site| site.third_party)));
        assert!((205..=341).contains(&us.max_deals.unwrap()) && bonuses.iter().all(|bonus| bonus.need == Some(3)));
        assert!(!caps.is_empty() && caps.iter().all(|cap| cap.most >= 3 && cap.most + 2 == cap.sites.len()));
    }

    #[test]
    fn market_prices_have_the_stated_median_and_multiples() {
        let sites = Family::Market.scenario(2000, 1, 0).sites;
        let mut costs: Vec<_> = sites.iter().map(|site| site.cost.to_f64()).collect();
        costs.sort_by(f64::total_cmp);
        assert!((140.0..=160.0).contains(&costs[1000]) && (240.0..=275.0).contains(&costs[1683]));
        assert!(sites.iter().all(|site| (3.7..8.8).contains(&(site.cost.to_f64() / site.gain.to_f64()))));
    }
}

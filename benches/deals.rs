//! How soon the value of a small market with deal terms is exact, and how fast one round is solved.
//!
//! `cargo bench --bench deals`

use std::time::{Duration, Instant};

use landgrab_game::{Firm, Game, Scenario, Site};
use landgrab_solver::{Family, Options, value};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Nothing was fitted on it.
const SEED: u64 = 2027;

/// Knapsack interdiction by the recipe of Caprara, Carvalho, Lodi and Woeginger: each budget is about
/// so many `elevenths` of all the costs.
fn interdiction(sites: usize, elevenths: u64, random: &mut ChaCha8Rng) -> Scenario {
    let (mut scenario, mut all) = (Scenario::default(), 0);
    for index in 0..sites {
        let [cost, gain, theirs] = [(); 3].map(|()| random.random_range(1..=100u64));
        let mut site = Site::new(format!("s{index}"), cost.into(), gain.into());
        (site.rival_cost, all) = (Some(theirs.into()), all + cost);
        scenario.sites.push(site);
    }
    let cash = (all * elevenths).div_ceil(11);
    (scenario.us.cash, scenario.rival.cash) = (cash.into(), random.random_range(cash - 10..=cash + 10).into());
    (scenario.first, scenario.horizon, scenario.no_target) = (Firm::Rival, Some(1), true);
    scenario
}

fn report(name: &str, scenarios: impl Iterator<Item = Scenario>) {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (1, Some(Duration::from_secs(10)));
    let (mut ratios, mut seconds) = (Vec::new(), Vec::new());
    for game in scenarios.map(|scenario| Game::new(scenario).expect("a generated scenario is sound")) {
        let started = Instant::now();
        let found = value(&game, &game.start(), &options);
        seconds.push(started.elapsed().as_secs_f64());
        ratios.push(if found.lower == found.upper { 1.0 } else { found.lower.to_f64() / found.upper.to_f64() });
    }
    [&mut ratios, &mut seconds].into_iter().for_each(|figures| figures.sort_by(f64::total_cmp));
    let (count, exact) = (ratios.len(), ratios.iter().filter(|&&ratio| ratio == 1.0).count());
    println!(
        "{name}: {exact} of {count} exact. Lower over upper is {:.3} at the median and {:.3} at worst, in {:.3} s and {:.3} s",
        ratios[count / 2],
        ratios[0],
        seconds[count / 2],
        seconds[count - 1]
    );
}

fn main() {
    let random = &mut ChaCha8Rng::seed_from_u64(SEED);
    report("interdiction", (0..50).map(|index| interdiction(35 + index / 10 * 5, 1 + index as u64 % 10, random)));
    report("deals-20", (0..9).map(|index| Family::Deals.scenario(20, SEED, index)));
}

//! Fits the weights in `network.f32` to games that the network plays against itself. To redo it:
//!
//! `cargo test --release -p landgrab-solver retrain -- --ignored --nocapture`

use landgrab_game::{Amount, Firm, Game, Goal, Scenario};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bundles::Wanted;
use super::claim::{Claim, LOSER, WINNER};
use super::market::Market;
use super::network::{CHANNELS, Features, Layer, Network, RACE, error_of, rectified};
use super::outlook::Scratch;
use crate::Family;
use crate::bits::Bits;

const GAMES: u64 = 250_000;
/// No benchmark uses this seed.
const SEED: u64 = 0x7ea1;
/// How much a label trusts the rest of the game over the look one turn ahead.
const LAMBDA: f32 = 0.6;
const BATCH: usize = 64;
const REMEMBERED: usize = 60_000;

/// The features of a claim, and the correction that they should give.
type Sample = (Features, f32);

/// A market of one of the three families, with its cash, target, bonuses and rules varied.
fn market(r: &mut ChaCha8Rng, index: u64) -> Game {
    let (family, sites) = match r.random_range(0..8) {
        0 => (Family::Thesis, r.random_range(12..=64)),
        1..=3 => (Family::Slow, r.random_range(10..=30)),
        _ => (Family::Market, r.random_range(10..=24).max(r.random_range(0..=48))),
    };
    let mut scenario: Scenario = family.scenario(sites, SEED, index);
    let times = |amount: Amount, percent: u128| amount.checked_mul(Amount::ratio(percent, 100).unwrap()).unwrap();
    let (bonuses, cash) = (if r.random_bool(0.3) { r.random_range(0..=300) } else { 100 }, r.random_range(45..=110));
    scenario.bonuses.iter_mut().for_each(|bonus| bonus.gain = times(bonus.gain, bonuses));
    scenario.target = times(scenario.target, r.random_range(90..=115));
    let is_funded: bool = r.random_bool(0.1);
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        purse.cash = times(purse.cash, cash);
        purse.funding = times(purse.cash, if is_funded { r.random_range(0..30) } else { 0 });
    }
    scenario.goal = if r.random_bool(0.2) { Goal::Reach } else { Goal::Race };
    scenario.horizon = r.random_bool(0.08).then(|| r.random_range(4..14));
    scenario.max_passes = None;
    Game::new(scenario).unwrap()
}

/// A bundle of the mover, its margin if the game stopped there, and its margin by the network.
struct Tried {
    bundle: Bits<1>,
    now: f32,
    margin: f32,
    /// `None` once no later turn can change the margin.
    next: Option<Claim<1>>,
}

/// The loser of `claim` is to move. Tries its best bundles, and lists them by falling margin.
fn try_bundles(
    market: &Market<1>,
    claim: &Claim<1>,
    network: &Network,
    count: f32,
    scratch: &mut Scratch<1>,
) -> Vec<Tried> {
    let mut turned: Claim<1> = *claim;
    turned.sites.owned.reverse();
    turned.money.gain.reverse();
    (turned.money.cash, turned.money.pool) = (claim.money.pool, claim.money.cash);
    (turned.sites.winner, turned.sites.hideable) = (claim.firm(LOSER), Bits::EMPTY);
    let mut outlook = market.outlook(claim, network, &mut scratch.features);
    outlook.margin = -outlook.margin;
    outlook.soon.reverse();
    outlook.finally.reverse();
    market.shortlist(
        &turned,
        &outlook,
        Wanted { count: count as usize, thrift: 0.7 * outlook.rate, foresight: 1.0, blocks: true },
        &mut scratch.list,
    );
    let mut bundles: Vec<Bits<1>> = scratch.list.bundles.iter().map(|&(_, bundle)| bundle).collect();
    bundles.retain(|bundle| !bundle.is_empty());
    let is_us: bool = turned.sites.winner == Firm::Us;
    let try_one = |bundle: Bits<1>| {
        let mut next: Claim<1> = turned;
        for site in bundle.iter() {
            next.money.gain[WINNER] += market.added(next.sites.owned[WINNER], site);
            next.sites.owned[WINNER].insert(site);
        }
        next.sites.open = next.sites.open - bundle;
        next.sites.hideable = next.sites.open & market.within(next.money.pool);
        next.money.cash += market.income(&next, WINNER) - market.price(bundle);
        let [own, other] = next.money.gain.map(|gain| (gain - market.target) as f32);
        let now: f32 = if is_us || market.is_race { own } else { f32::MIN };
        if next.sites.open.is_empty() || (market.horizon.is_some() && next.money.turns == 0) {
            return Tried { bundle, now, margin: if is_us { own } else { now.max(-other) }, next: None };
        } else if market.is_race && own + other >= 0.0 {
            return Tried { bundle, now, margin: own, next: None };
        }
        next.money.turns = next.money.turns.saturating_sub(u64::from(!is_us));
        Tried {
            bundle,
            now,
            margin: now.max(market.outlook(&next, network, &mut scratch.features).margin),
            next: Some(next),
        }
    };
    let mut tried: Vec<Tried> = bundles.into_iter().chain([Bits::EMPTY]).map(try_one).collect();
    tried.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    tried
}

/// Plays one game, mostly by the best bundles, and labels its positions.
fn play(game: &Game, network: &Network, r: &mut ChaCha8Rng, scratch: &mut Scratch<1>) -> Vec<Sample> {
    let market: Market<1> = Market::new(game);
    let mut claim: Claim<1> = market.claim(&game.start(), Firm::Rival);
    let (mut path, mut labelled) = (Vec::new(), Vec::new());
    for turn in 0..300 {
        let tried: Vec<Tried> = try_bundles(&market, &claim, network, if turn < 2 { 96.0 } else { 24.0 }, scratch);
        // The same position with the mover's best sites barred, as the prover meets it.
        let (mut partial, mut best, stop) = (claim, 0, r.random::<f64>() * r.random::<f64>());
        while let Some(site) = tried[best].bundle.iter().choose(r) {
            partial.sites.hideable.remove(site);
            best += tried[best..].iter().take_while(|other| !other.bundle.is_subset(&partial.sites.hideable)).count();
            if r.random_bool(stop) {
                break;
            }
        }
        if tried[best].bundle.is_empty() && r.random_bool(0.5) {
            partial.sites.hideable = Bits::EMPTY;
        }
        if partial != claim && (best + 3 < tried.len() || tried.len() < 24 || partial.sites.hideable.is_empty()) {
            labelled.push((partial, -tried[best].margin));
        }
        let choice: usize = if r.random_bool(0.12) { r.random_range(0..tried.len()) } else { 0 };
        path.push((claim, tried[0].now, tried[0].margin, choice == 0));
        let Some(next) = tried[choice].next else { break };
        claim = next;
    }
    let mut later: Option<f32> = None;
    for (claim, now, margin, was_followed) in path.into_iter().rev() {
        let margin =
            later.filter(|_| was_followed).map_or(margin, |later| LAMBDA * now.max(later) + (1.0 - LAMBDA) * margin);
        later = Some(-margin);
        labelled.push((claim, -margin));
    }
    let sample = |(claim, margin): (Claim<1>, f32)| {
        let mut features: Features = Features::default();
        let unit: f32 = market.describe(&claim, &mut features).unit;
        let correction: f32 = (margin * features.sign / unit - features.margin).clamp(-20.0, 20.0);
        (features, correction)
    };
    labelled.into_iter().choose_multiple(r, 24).into_iter().map(sample).collect()
}

/// Adds a layer's gradient to `sum`, and returns that of its inputs.
fn back<const IN: usize, const OUT: usize>(
    layer: &Layer<IN, OUT>,
    sum: &mut Layer<IN, OUT>,
    inputs: &[f32; IN],
    slopes: [f32; OUT],
) -> [f32; IN] {
    sum.bias.iter_mut().zip(slopes).for_each(|(bias, slope)| *bias += slope);
    for (row, input) in sum.rows.iter_mut().zip(inputs) {
        row.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += slope * input);
    }
    std::array::from_fn(|i| layer.rows[i].iter().zip(slopes).map(|(weight, slope)| weight * slope).sum())
}

/// Adds the gradient of a robust loss on the correction and its error.
fn add_gradient(network: &Network, (features, wanted): &Sample, sum: &mut Network) {
    fn where_active<const N: usize>(slopes: [f32; N], values: &[f32; N]) -> [f32; N] {
        std::array::from_fn(|i| if values[i] > 0.0 { slopes[i] } else { 0.0 })
    }
    let inputs = network.inputs(features);
    let first = rectified(network.first.apply(&inputs));
    let second = rectified(network.second.apply(&first));
    let [correction, raw] = network.last.apply(&second);
    let error: f32 = error_of(raw);
    let miss: f32 = (correction - wanted) / error;
    let pull: f32 = miss / (1.0 + miss * miss).sqrt();
    let slopes =
        [pull / error.sqrt(), (1.0 - 1.5 * miss * pull) / error * 0.075 * (1.0 + raw / (raw * raw + 1.0).sqrt())];
    let slopes = where_active(back(&network.last, &mut sum.last, &second, slopes), &second);
    let slopes = where_active(back(&network.second, &mut sum.second, &first, slopes), &first);
    let slopes = back(&network.first, &mut sum.first, &inputs, slopes);
    for bonus in &features.bonuses {
        let shares: [f32; CHANNELS] = network.bonus.apply(&bonus.values);
        let slope = |channel: usize| {
            let input: usize = RACE + bonus.side * CHANNELS + channel;
            let damping: f32 = 1.0 - inputs[input] * 0.125;
            if (0.0..1.0).contains(&shares[channel]) { slopes[input] * damping * damping * bonus.weight } else { 0.0 }
        };
        back(&network.bonus, &mut sum.bonus, &bonus.values, std::array::from_fn(slope));
    }
}

/// Trains a new network with Adam. Returns it with its mean miss over the last fifth of the games,
/// as a share of the miss of the race in fractions alone.
pub(super) fn train(games: u64) -> (Network, f32) {
    let mut r: ChaCha8Rng = ChaCha8Rng::seed_from_u64(SEED);
    let (mut network, mut mean, mut square) = (Network::ZERO, Network::ZERO, Network::ZERO);
    network.weights().for_each(|weight| *weight = r.random_range(-0.26..0.26));
    (network.bonus.bias, network.last) = ([0.4; CHANNELS], Network::ZERO.last);
    let (mut samples, mut seen, mut misses) = (Vec::<Sample>::new(), 0, [0.0f64; 2]);
    let mut scratch: Scratch<1> = Scratch::default();
    for index in 0..games {
        for sample in play(&market(&mut r, index), &network, &mut r, &mut scratch) {
            if index >= games / 5 * 4 {
                misses[0] += f64::from((network.judge(&sample.0).0 - sample.1).abs());
                misses[1] += f64::from(sample.1.abs());
            }
            if seen < REMEMBERED {
                samples.push(sample)
            } else {
                samples[seen % REMEMBERED] = sample
            }
            seen += 1;
        }
        let mut gradient: Network = Network::ZERO;
        (0..BATCH).for_each(|_| add_gradient(&network, &samples[r.random_range(0..samples.len())], &mut gradient));
        let rate: f32 = 0.002 * (1.01 - index as f32 / games as f32);
        for (((weight, slope), mean), square) in
            network.weights().zip(gradient.weights()).zip(mean.weights()).zip(square.weights())
        {
            // The small terms keep the averages from becoming subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
            *square = 0.995 * *square + 0.005 * *slope * *slope + 1e-12;
            *weight -= rate * *mean / (square.sqrt() + 1e-3);
        }
    }
    (network, (misses[0] / misses[1]) as f32)
}

#[test]
fn a_little_training_improves_on_the_race_in_fractions() {
    let (_, miss) = train(1000);
    assert!(miss < 0.7, "{miss}");
}

#[test]
#[ignore = "rewrites network.f32"]
fn retrain() {
    let (mut network, miss) = train(GAMES);
    assert!(miss < 0.4, "{miss}");
    let bytes: Vec<u8> = network.weights().flat_map(|weight| weight.to_le_bytes()).collect();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/prover/network.f32"), bytes).unwrap();
}

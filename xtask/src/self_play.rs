//! Games that the network plays against itself, and the labels that they give its positions.
//!
//! They go on past the target, since what is learnt is the margin: the largest `d` such that a firm
//! passes `target + d` before the other passes `target - d`.

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_solver::fitting::{Features, Network, Probe};
use rand::Rng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

/// How much a label trusts the rest of the game over the look one turn ahead.
const LAMBDA: f32 = 0.6;
const MOST_TURNS: usize = 300;
/// How often the mover plays a random one of its bundles.
const EXPLORATION: f64 = 0.12;
const SAMPLES_PER_GAME: usize = 24;

/// The features of a position, and the correction that they should give.
pub type Sample = (Features, f32);

/// A bundle of the mover.
struct Tried {
    bundle: SiteSet,
    /// Its margin if the game stopped there.
    now: f32,
    /// Its margin by the network.
    margin: f32,
    /// `None` once no later turn can change the margin.
    next: Option<Position>,
}

/// The mover's best bundles and the pass, by falling margin.
fn try_bundles(game: &Game, position: &Position, count: usize, network: &Network, probe: &mut Probe) -> Vec<Tried> {
    let (mover, endings) = (position.mover(), game.model().endings());
    let mut bundles = probe.bundles(position, network, count);
    bundles.retain(|bundle| !bundle.is_empty());
    let try_one = |bundle: SiteSet| {
        let next = game.after(position, &bundle);
        let surplus = |firm: Firm| next.gain(firm).saturating_sub(endings.target(firm)) as f32;
        let (now, other) = (surplus(mover), surplus(mover.other()));
        if next.outcome(&endings.without_targets()).is_some() {
            Tried { bundle, now, margin: if mover == Firm::Us { now } else { now.max(-other) }, next: None }
        } else if now + other >= 0.0 {
            Tried { bundle, now, margin: now, next: None }
        } else {
            Tried { bundle, now, margin: now.max(probe.margin(&next, network)), next: Some(next) }
        }
    };
    let mut tried: Vec<_> = bundles.into_iter().chain([SiteSet::new()]).map(try_one).collect();
    tried.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    tried
}

/// Some of the mover's best sites, barred as the prover bars them, and the margin that it is left with.
fn with_sites_barred(position: &Position, tried: &[Tried], r: &mut ChaCha8Rng) -> Option<(SiteSet, f32)> {
    let (mut barred, mut best, stop) = (SiteSet::new(), 0, r.random::<f64>() * r.random::<f64>());
    while let Some(site) = tried[best].bundle.iter().choose(r) {
        barred.insert(site);
        best += tried[best..].iter().take_while(|other| other.bundle.iter().any(|site| barred.contains(site))).count();
        if r.random_bool(stop) {
            break;
        }
    }
    if tried[best].bundle.is_empty() && r.random_bool(0.5) {
        return Some((position.free().clone(), tried[best].margin));
    }
    // Near the end of a list that was cut short, a better bundle may have been left out.
    (!barred.is_empty() && (best + 3 < tried.len() || tried.len() < 24)).then_some((barred, tried[best].margin))
}

/// Plays one game, mostly by the best bundles, and labels its positions.
pub fn play(game: &Game, network: &Network, r: &mut ChaCha8Rng) -> Vec<Sample> {
    let (mut probe, mut position) = (Probe::new(game), game.start());
    let (mut path, mut labelled) = (Vec::new(), Vec::new());
    for turn in 0..MOST_TURNS {
        let mut tried = try_bundles(game, &position, if turn < 2 { 96 } else { 24 }, network, &mut probe);
        labelled
            .extend(with_sites_barred(&position, &tried, r).map(|(barred, margin)| (position.clone(), barred, margin)));
        let choice = if r.random_bool(EXPLORATION) { r.random_range(0..tried.len()) } else { 0 };
        path.push((position, tried[0].now, tried[0].margin, choice == 0));
        let Some(next) = tried.swap_remove(choice).next else { break };
        position = next;
    }
    let mut later = None;
    for (position, now, margin, was_followed) in path.into_iter().rev() {
        let margin =
            later.filter(|_| was_followed).map_or(margin, |later| LAMBDA * now.max(later) + (1.0 - LAMBDA) * margin);
        later = Some(-margin);
        labelled.push((position, SiteSet::new(), margin));
    }
    let sample = |(position, barred, margin): (Position, SiteSet, f32)| {
        let (features, unit) = probe.features(&position, &barred);
        let correction = (-margin * features.sign / unit - features.margin).clamp(-20.0, 20.0);
        (features, correction)
    };
    labelled.into_iter().choose_multiple(r, SAMPLES_PER_GAME).into_iter().map(sample).collect()
}

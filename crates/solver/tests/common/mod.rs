//! Seeded small games and a plain brute force to judge them by.
// The unit tests and the public ones each use a part of this.
#![allow(dead_code)]

use std::collections::HashMap;

use landgrab_game::{Amount, Bonus, Cap, Firm, Game, Goal, Line, Position, Scenario, Site, SiteSet, Step};
use rand::{Rng, SeedableRng, seq::index::sample};
use rand_chacha::ChaCha8Rng;

/// A slow, fast or odd market (by `seed % 3`) of 2 to `most` sites, under a random mix of rules.
pub fn small_game(seed: u64, most: usize) -> Game {
    let mut r = ChaCha8Rng::seed_from_u64(seed);
    let n = r.random_range(2..=most);
    let mut scenario = Scenario::default();
    let mut total = 0;
    for i in 0..n {
        let (cost, gain) = match seed % 3 {
            0 => (r.random_range(4..=20), r.random_range(1..=3)),
            1 => (r.random_range(1..=12), r.random_range(1..=14)),
            _ => ([0, 1, 2, 2, 3, 5, 9][r.random_range(0..7)], [0, 0, 1, 1, 2, 5][r.random_range(0..6)]),
        };
        total += gain;
        let mut site = Site::new(format!("s{i}"), cost.into(), gain.into());
        site.owner = r.random_bool(0.1).then(|| Firm::BOTH[r.random_range(0..2)]);
        scenario.sites.push(site);
    }
    for _ in 0..r.random_range(0..=3) {
        let (gain, size) = (r.random_range(0..=8), r.random_range(1..=n.min(3)));
        total += gain;
        scenario.bonuses.push(Bonus::new(gain.into(), sample(&mut r, n, size).into_vec()));
    }
    scenario.target = (total * r.random_range(25..=75) / 100 + 1).into();
    for firm in Firm::BOTH {
        scenario.purse_mut(firm).cash = r.random_range(0..=[24, 10, 8][seed as usize % 3]).into();
        scenario.purse_mut(firm).funding = if r.random_bool(0.25) { r.random_range(1..=3) } else { 0 }.into();
    }
    scenario.goal = if r.random_bool(0.3) { Goal::Reach } else { Goal::Race };
    scenario.first = if r.random_bool(0.3) { Firm::Rival } else { Firm::Us };
    scenario.horizon = r.random_bool(0.25).then(|| r.random_range(1..=7));
    scenario.max_passes = r.random_bool(0.3).then(|| r.random_range(0..=4));
    Game::new(scenario).unwrap()
}

/// A small game with one to five deal terms, drawn at random.
pub fn game_with_terms(seed: u64, most: usize) -> Game {
    let mut r = ChaCha8Rng::seed_from_u64(!seed);
    let mut s = small_game(seed, most).scenario().clone();
    let n = s.sites.len();
    let halves = |count: u128| Amount::ratio(count, 2).unwrap();
    for _ in 0..r.random_range(1..=5) {
        let firms = [&[Firm::Us][..], &[Firm::Rival], &Firm::BOTH][r.random_range(0..3)];
        let one_firm = r.random_bool(0.35).then_some(firms[0]);
        let (count, size) = (r.random_range(1..=n.min(3)), r.random_range(2..=n.min(5)));
        let (some, group) = (sample(&mut r, n, count).into_vec(), sample(&mut r, n, size).into_vec());
        let (term, other) = (r.random_range(0..12), s.sites[r.random_range(0..n)].clone());
        match term {
            0 | 1 => firms.iter().for_each(|&firm| s.purse_mut(firm).max_deals = Some(r.random_range(1..=2))),
            2 => firms.iter().for_each(|&firm| s.purse_mut(firm).leverage = halves(r.random_range(1..=4))),
            3 => firms.iter().for_each(|&firm| s.purse_mut(firm).reinvest = Some(halves(r.random_range(0..=1)))),
            4 => s.rival_target = s.target.checked_mul(halves([1, 3][r.random_range(0..2)])),
            5 => some.iter().for_each(|&site| s.sites[site].rival_cost = Some(other.cost)),
            6 => some.iter().for_each(|&site| s.sites[site].rival_gain = Some(other.gain)),
            7 => some.iter().for_each(|&site| s.sites[site].only = Some(Firm::BOTH[r.random_range(0..2)])),
            8 => some.iter().for_each(|&site| s.sites[site].from_turn = Some(r.random_range(2..=4))),
            9 if r.random_bool(0.4) => (s.sites[some[0]].owner, s.sites[some[0]].third_party) = (None, true),
            9 | 10 => {
                let bonus = Bonus::new(r.random_range(1..=8).into(), group);
                s.bonuses.push(changed(bonus, |it| (it.need, it.firm) = (Some(r.random_range(1..=size)), one_firm)));
            }
            _ => s.caps.push(changed(Cap::new(r.random_range(0..size), group), |it| it.firm = one_firm)),
        }
    }
    Game::new(s).unwrap()
}

/// Every other game has deal terms.
pub fn any_game(seed: u64, most: usize) -> Game {
    if seed.is_multiple_of(2) { small_game(seed / 2, most) } else { game_with_terms(seed / 2, most) }
}

type Key = (SiteSet, SiteSet, [i128; 2], [u64; 3], Firm);

/// Tries every bundle, with a memo and no other pruning.
pub struct BruteForce<'a> {
    game: &'a Game,
    winners: HashMap<Key, Firm>,
}

impl<'a> BruteForce<'a> {
    pub fn new(game: &'a Game) -> Self {
        BruteForce { game, winners: HashMap::new() }
    }

    /// Drops what cannot matter, so that there are finitely many positions.
    fn key(&self, p: &Position) -> Key {
        let rules = self.game.scenario();
        let [us, rival] = Firm::BOTH.map(|firm| rules.max_passes.map_or(0, |_| p.passes(firm)));
        let last_listing = rules.sites.iter().filter_map(|site| site.from_turn).max().unwrap_or(0);
        let clocks = [us, rival, p.turns(Firm::Us).min(rules.horizon.unwrap_or(last_listing))];
        let cash = Firm::BOTH.map(|firm| p.cash(firm).min(self.game.model().outlay(firm, p.free()).into()));
        (p.owned(Firm::Us).clone(), p.owned(Firm::Rival).clone(), cash, clocks, p.mover())
    }

    pub fn winner(&mut self, p: &Position) -> Firm {
        let game = self.game;
        if let Some(outcome) = game.outcome(p) {
            return outcome.winner;
        }
        let key = self.key(p);
        if let Some(&winner) = self.winners.get(&key) {
            return winner;
        }
        // The rival would answer such a pass with a pass, for ever.
        let repeats = p.mover() == Firm::Us && self.key(&game.after_passes(p, 2)) == key;
        let wins = game.bundles(p).skip(repeats.into()).any(|bundle| self.winner(&game.after(p, &bundle)) == p.mover());
        let winner = if wins { p.mover() } else { p.mover().other() };
        self.winners.insert(key, winner);
        winner
    }
}

/// Plays `line` by the rules. `visit` sees the position after each turn, but only the end of a long run of passes.
pub fn replay(game: &Game, start: &Position, line: &Line, mut visit: impl FnMut(&Position)) -> Position {
    let mut position = start.clone();
    for step in line.steps() {
        let (bundle, turns) = match step {
            Step::Buy(bundle) => (bundle.clone(), 1),
            Step::Passes(turns) => (SiteSet::new(), *turns),
        };
        position = game.after_passes(&position, turns.saturating_sub(1000));
        for _ in 0..turns.min(1000) {
            position = game.play(&position, &bundle).unwrap();
            visit(&position);
        }
    }
    position
}

/// `value` after `change`, for the types that another crate cannot write out.
pub fn changed<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

/// Small games, every third of them after one turn.
pub fn cases(count: u64, sites: usize) -> impl Iterator<Item = (Game, Position)> {
    cases_of(small_game, count, sites)
}

/// [`cases`], and as many with deal terms.
pub fn any_cases(count: u64, sites: usize) -> impl Iterator<Item = (Game, Position)> {
    cases(count, sites).chain(cases_of(game_with_terms, count, sites))
}

fn cases_of(draw: fn(u64, usize) -> Game, count: u64, sites: usize) -> impl Iterator<Item = (Game, Position)> {
    (0..count).map(move |seed| {
        let game = draw(seed, sites);
        let bundle = game.bundles(&game.start()).take(seed as usize % 5 + 1).last().filter(|_| seed / 3 % 3 == 0);
        let position = bundle.map_or(game.start(), |bundle| game.after(&game.start(), &bundle));
        (game, position)
    })
}

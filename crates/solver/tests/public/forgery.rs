//! Forged certificates, each with a true checksum and fingerprint: whatever the checker accepts,
//! brute force confirms.

use landgrab_game::{Amount, Bonus, Cap, Firm, Game, Goal, MAX_UNITS, Position, Scenario, Site, SiteSet};
use landgrab_proof::format::{List, Order, PRICE_ONE, Prices, Replies, Step, Sweep, Toll, Track, ranking};
use landgrab_proof::{Error, verify};
use landgrab_solver::{Options, certify};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{BruteForce, any_game, changed, game_with_terms, small_game};
use crate::lemmas::{Lemma, ORDERS, inlined, parse, theorem, write, write_edited};

/// How many forgeries were accepted, and how many named the wrong winner.
#[derive(Debug, Default)]
struct Tally {
    accepted: usize,
    lies: usize,
}

impl Tally {
    #[track_caller]
    fn judge(&mut self, game: &Game, position: &Position, truth: Firm, winner: Firm, file: &[u8]) {
        let verified = verify(game, position, file);
        assert!(verified.is_err() || winner == truth, "{:?} {position:?} {file:?}", game.scenario());
        self.accepted += usize::from(verified.is_ok());
        self.lies += usize::from(winner != truth);
    }

    #[track_caller]
    fn assert_telling(&self) {
        assert!(self.accepted > 1000 && self.lies > 1000, "{self:?}");
    }
}

/// An open position up to three random turns into the game, unless it is over from the start.
pub fn some_position(game: &Game, r: &mut ChaCha8Rng) -> Position {
    (0..r.random_range(0..4)).fold(game.start(), |now, _| {
        let bundle = if r.random_bool(0.5) { SiteSet::new() } else { game.bundles(&now).choose(r).unwrap_or_default() };
        Some(game.after(&now, &bundle)).filter(|next| game.outcome(next).is_none()).unwrap_or(now)
    })
}

fn certified(game: &Game, position: &Position) -> (Firm, Vec<Lemma>) {
    let (solution, file) = certify(
        game,
        position,
        &changed(Options::default(), |it| {
            it.threads = 1;
            it.memory = 1 << 19;
        }),
    );
    (solution.winner, parse(&file.unwrap()))
}

/// The game with one amount or rule a little different.
pub fn neighbour(game: &Game, r: &mut ChaCha8Rng) -> Game {
    let (mut s, by) = (game.scenario().clone(), *[-4, -2, -1, -1, 1, 1, 2, 4].choose(r).unwrap());
    let nudge = |amount: &mut Amount| *amount = (amount.numerator() as u64).saturating_add_signed(by).into();
    let (firm, site) = (*Firm::BOTH.choose(r).unwrap(), r.random_range(0..s.sites.len()));
    match r.random_range(0..if game.model().is_plain() { 12 } else { 24 }) {
        0 | 1 => nudge(&mut s.target),
        2 | 3 => nudge(&mut s.purse_mut(firm).cash),
        4 => nudge(&mut s.purse_mut(firm).funding),
        5 => nudge(&mut s.sites[site].cost),
        6 => nudge(&mut s.sites[site].gain),
        7 => s.bonuses.push(Bonus::new(r.random_range(1..9).into(), (site..s.sites.len()).take(2).collect())),
        8 => s.horizon = r.random_bool(0.8).then(|| r.random_range(1..6)),
        9 => s.max_passes = r.random_bool(0.8).then(|| r.random_range(0..4)),
        10 => s.goal = if s.goal == Goal::Race { Goal::Reach } else { Goal::Race },
        11 => s.first = s.first.other(),
        12 | 13 => s.purse_mut(firm).max_deals = r.random_bool(0.7).then(|| r.random_range(1..4)),
        14 => s.sites[site].only = r.random_bool(0.5).then_some(firm),
        15 | 16 => s.sites[site].from_turn = Some(r.random_range(1..4)),
        17 => s.sites[site].rival_cost = Some(r.random_range(0..9).into()),
        18 => s.sites[site].rival_gain = Some(r.random_range(0..5).into()),
        19 => s.caps.push(changed(Cap::new(1, (site..s.sites.len()).take(3).collect()), |it| it.firm = Some(firm))),
        20 => s.caps.clear(),
        21 => s.bonuses.iter_mut().for_each(|bonus| bonus.need = Some(r.random_range(1..=bonus.sites.len()))),
        22 => s.purse_mut(firm).reinvest = Some(r.random_range(0..2).into()),
        _ => s.purse_mut(firm).leverage = r.random_range(0..3).into(),
    }
    Game::new(s).unwrap()
}

/// Now and then it names a site twice.
fn some_list(sites: usize, r: &mut ChaCha8Rng) -> List {
    let mut list: Vec<_> = (0..sites).filter(|_| r.random_bool(0.8)).collect();
    list.extend(list.first().copied().filter(|_| r.random_bool(0.1)));
    list.shuffle(r);
    let mut list = List::new(list, r.random_range(0..4), r.random_range(0..40));
    if r.random_bool(0.5) {
        let mut track = |bonus: usize| r.random_bool(0.5).then(|| Track::new(bonus, some_bundle(sites, r)));
        list.tracks = (0..2).filter_map(&mut track).collect();
        list.window = *[1, 1, 2, 4].choose(r).unwrap();
    }
    list
}

fn some_reach(sites: usize, r: &mut ChaCha8Rng) -> Step {
    Step::Reach(some_list(sites, r), r.random_range(0..5), Toll::new(r.random_range(0..6), r.random_range(0..3)))
}

fn some_denial(sites: usize, turns: u64, shares: usize, r: &mut ChaCha8Rng) -> Step {
    let turns =
        (0..turns).map(|_| (r.random_range(0..3) * r.random_range(0..PRICE_ONE / 4), r.random_range(0..2))).collect();
    let shares = (0..shares).map(|_| r.random_range(0..9)).collect();
    let mut prices = Prices::new(turns, shares, r.random_range(0..6));
    prices.income_step = r.random_bool(0.3).then(|| r.random_range(1..4));
    [prices.caps, prices.releases] =
        [(); 2].map(|()| (0..r.random_range(0..3)).map(|_| r.random_range(0..3)).collect());
    Step::Deny(some_list(sites, r), prices)
}

fn some_bundle(sites: usize, r: &mut ChaCha8Rng) -> SiteSet {
    (0..sites).filter(|_| r.random_bool(0.3)).collect()
}

fn some_step(sites: usize, r: &mut ChaCha8Rng) -> Step {
    let hope = r.random_range(0..20);
    match r.random_range(0..12) {
        11 => {
            Step::Replies(Replies::new(Vec::new(), (0..r.random_range(0..4)).map(|_| some_bundle(sites, r)).collect()))
        }
        8 => Step::Outlast,
        9 => some_reach(sites, r),
        10 => {
            let (turns, shares) = (r.random_range(1..5), r.random_range(0..4));
            some_denial(sites, turns, shares, r)
        }
        0 | 1 => Step::Split(r.random_range(0..sites)),
        2 | 3 => Step::Buy { bundle: some_bundle(sites, r), hope },
        4 => Step::Wait { rounds: r.random_range(0..6), hope },
        5 => Step::Forfeit,
        _ => Step::Race(*ORDERS.choose(r).unwrap()),
    }
}

/// Makes one dishonest change.
fn tamper(lemmas: &mut Vec<Lemma>, sites: usize, r: &mut ChaCha8Rng) {
    let (count, index) = (lemmas.len(), r.random_range(0..lemmas.len()));
    let Lemma { claim, terms, target, cites, steps } = &mut lemmas[index];
    let (at, side, by) = (r.random_range(0..steps.len()), r.random_range(0..2), r.random_range(-3..=3));
    match r.random_range(0..15) {
        13 => *target = target.map(|target| target.saturating_add(by).max(0)),
        14 => claim.gain[side] = (claim.gain[side] + by).max(0),
        10 => terms.deals = r.random_range(0..3),
        11 => terms.listing = terms.listing.saturating_add_signed(by),
        12 => claim.owned[side] = claim.owned[side].iter().filter(|_| r.random_bool(0.5)).collect(),
        0 => steps[at] = some_step(sites, r),
        // A leaf comes too early.
        1 => drop(steps.splice(at..=r.random_range(at..steps.len()), [Step::Race(*ORDERS.choose(r).unwrap())])),
        2 => (*steps, *cites) = (vec![Step::Forfeit], Vec::new()),
        // A case or a whole lemma is left out.
        3 if at > 0 => drop(steps.drain(at - 1..r.random_range(at..steps.len()))),
        4 if count > 1 => drop(lemmas.remove(index)),
        // Any lemma is cited, even this one or a later one.
        5 => (*steps, *cites) = (vec![Step::Cite], vec![r.random_range(0..count)]),
        6 => claim.barred = (0..sites).filter(|_| r.random_bool(0.5)).collect(),
        7 => (claim.cash, claim.pool) = ((claim.cash + by).max(0), claim.pool + r.random_range(-3..=3)),
        8 => claim.passes[side] = claim.passes[side].saturating_add_signed(by),
        _ => match &mut steps[at] {
            Step::Buy { hope, .. } | Step::Wait { hope, .. } => *hope = (*hope + by).max(0),
            Step::Replies(replies) if !replies.answers.is_empty() && !cites.is_empty() => {
                let at = r.random_range(0..replies.answers.len());
                if by > 0 {
                    replies.answers[at][side] = some_bundle(sites, r);
                } else {
                    replies.answers.remove(at);
                    cites.remove(at.min(cites.len() - 1));
                }
            }
            Step::Replies(replies) => replies.finishes.truncate(side),
            _ => claim.turns = claim.turns.saturating_add_signed(by),
        },
    }
}

#[test]
fn a_tampered_certificate_never_proves_the_wrong_winner() {
    let (mut tampered, mut moved, mut replayed) = (Tally::default(), Tally::default(), Tally::default());
    for seed in 0..3000 {
        let (game, r) = (any_game(seed, 5), &mut ChaCha8Rng::seed_from_u64(seed));
        let (winner, lemmas) = certified(&game, &game.start());
        let Some(last) = lemmas.len().checked_sub(1) else { continue };
        assert!(verify(&game, &game.start(), write(&game, winner, &lemmas).as_slice()).is_ok());
        tampered.judge(&game, &game.start(), winner, winner.other(), &write(&game, winner.other(), &lemmas));
        for _ in 0..12 {
            let other = neighbour(&game, r);
            let position = if r.random_bool(0.7) { other.start() } else { some_position(&other, r) };
            let truth = BruteForce::new(&other).winner(&position);
            moved.judge(&other, &position, truth, winner, &write(&other, winner, &lemmas));
            // With a claim that fits, it is for the steps to fail.
            let (steps, cites) = inlined(&lemmas, last);
            let fitting = Lemma { cites, ..theorem(&other, &position, winner, steps) };
            let replay =
                [&lemmas[..if fitting.cites.is_empty() { 0 } else { last }], std::slice::from_ref(&fitting)].concat();
            replayed.judge(&other, &position, truth, winner, &write(&other, winner, &replay));
            let mut refitted = lemmas.clone();
            (refitted[last].claim, refitted[last].target) = (fitting.claim, None);
            for mut forged in [refitted, replay] {
                let noise = |bytes: &mut Vec<u8>| {
                    let at = r.random_range(0..bytes.len() * 3);
                    bytes.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << r.random_range(0..8));
                };
                tampered.judge(&other, &position, truth, winner, &write_edited(&other, winner, &forged, noise));
                for _ in 0..3 {
                    tamper(&mut forged, game.costs().len(), r);
                    tampered.judge(&other, &position, truth, winner, &write(&other, winner, &forged));
                }
            }
        }
    }
    [tampered, moved, replayed].iter().for_each(Tally::assert_telling);
}

#[test]
fn an_invented_certificate_never_proves_the_wrong_winner() {
    let mut tally = Tally::default();
    for seed in 0..4000 {
        let (game, r) = (any_game(seed, 4), &mut ChaCha8Rng::seed_from_u64(seed));
        let position = some_position(&game, r);
        let truth = BruteForce::new(&game).winner(&position);
        for winner in Firm::BOTH.repeat(if game.outcome(&position).is_none() { 60 } else { 0 }) {
            let steps = (0..r.random_range(1..5)).map(|_| some_step(game.costs().len(), r)).collect();
            let file = write(&game, winner, &[theorem(&game, &position, winner, steps)]);
            tally.judge(&game, &position, truth, winner, &file);
        }
    }
    tally.assert_telling();
}

#[test]
fn an_invented_list_never_proves_the_wrong_winner() {
    let (mut reached, mut denied) = (Tally::default(), Tally::default());
    for seed in 0..2800 {
        let scenario = changed(game_with_terms(seed, 5).scenario().clone(), |it| it.horizon = Some(1 + seed % 3));
        let (game, r) = (Game::new(scenario).unwrap(), &mut ChaCha8Rng::seed_from_u64(seed));
        let (position, sites) = (some_position(&game, r), game.costs().len());
        let truth = BruteForce::new(&game).winner(&position);
        for winner in Firm::BOTH.repeat(if game.outcome(&position).is_none() { 40 } else { 0 }) {
            let mut lemma = theorem(&game, &position, winner, vec![some_reach(sites, r)]);
            reached.judge(&game, &position, truth, winner, &write(&game, winner, &[lemma.clone()]));
            lemma.steps =
                vec![some_denial(sites, lemma.claim.turns + 1, r.random_range(0..2) * r.random_range(0..7), r)];
            denied.judge(&game, &position, truth, winner, &write(&game, winner, &[lemma]));
        }
    }
    [reached, denied].iter().for_each(Tally::assert_telling);
}

/// Lists that are well formed, with tracks of real bonuses and second visits, so that it is for their tables to refuse.
#[test]
fn an_invented_track_or_sweep_never_proves_the_wrong_winner() {
    let mut tallies: [Tally; 3] = Default::default();
    for seed in 0..2400 {
        let scenario =
            changed(any_game(seed, 5).scenario().clone(), |it| it.horizon = (seed % 6 > 0).then_some(1 + seed % 3));
        let (game, r) = (Game::new(scenario).unwrap(), &mut ChaCha8Rng::seed_from_u64(seed));
        let (position, model, ranking) = (some_position(&game, r), game.model(), ranking(&game));
        let truth = BruteForce::new(&game).winner(&position);
        let live = |firm: Firm| -> Vec<SiteSet> {
            let open = |bonus: usize| -> Option<SiteSet> {
                let sites: SiteSet = model.bonus_sites(bonus).iter().copied().collect();
                let lacks = model.bonus_need(bonus).saturating_sub(sites.common(position.owned(firm)));
                let is_live =
                    model.bonus_gains(firm)[bonus] > 0 && (1..=sites.common(position.free())).contains(&lacks);
                let is_open = |&rank: &usize| sites.contains(ranking[rank]) && position.free().contains(ranking[rank]);
                is_live.then(|| (0..ranking.len()).filter(is_open).collect())
            };
            (0..model.bonus_gains(firm).len()).filter_map(open).collect()
        };
        for winner in Firm::BOTH.repeat(if game.outcome(&position).is_none() { 12 } else { 0 }) {
            let blank = theorem(&game, &position, winner, Vec::new());
            let mut order: Vec<_> = blank.claim.open.iter().collect();
            order.shuffle(r);
            let [mut reach, mut deny] = [winner, Firm::Us].map(|firm| {
                let mut list = List::new(order.clone(), 1, 60);
                let tracks = live(firm).into_iter().enumerate().filter(|_| r.random_bool(0.6));
                list.tracks = tracks.map(|(bonus, sites)| Track::new(bonus, sites)).collect();
                list
            });
            reach.window = r.random_range(1..4);
            let length = live(winner.other()).iter().map(SiteSet::len).sum::<usize>();
            let shares: Vec<_> = (0..length * r.random_range(1..4)).map(|_| r.random_range(-4..5).max(0)).collect();
            let turns =
                (0..=blank.claim.turns).map(|_| (r.random_range(0..2) * r.random_range(0..PRICE_ONE / 2), 0)).collect();
            let mut prices = Prices::new(turns, shares[..length].to_vec(), 12);
            for &site in order.iter().take(r.random_range(0..3)) {
                deny.sites.push(site);
                prices.releases.push(r.random_range(0..=blank.claim.turns) as i64);
            }
            let steps = [
                Step::Reach(reach, r.random_range(1..4), Toll::new(1, 0)),
                Step::Deny(deny, prices),
                Step::Sweep(Sweep::new(order, r.random_range(1..3), shares)),
            ];
            for (tally, step) in tallies.iter_mut().zip(steps) {
                let file = write(&game, winner, &[Lemma { steps: vec![step], ..blank.clone() }]);
                tally.judge(&game, &position, truth, winner, &file);
            }
        }
    }
    tallies.iter().for_each(Tally::assert_telling);
}

#[test]
fn a_proof_that_comes_back_to_itself_is_rejected() {
    // Nobody can ever buy, so each pass of ours leads to the same position.
    let mut scenario = Scenario::new(1.into());
    scenario.sites.push(Site::new("a", 1.into(), 1.into()));
    let game = Game::new(scenario).unwrap();
    let steps = vec![Step::Wait { rounds: 1, hope: 0 }, Step::Cite];
    let citing = |cited| Lemma { cites: vec![cited], ..theorem(&game, &game.start(), Firm::Us, steps.clone()) };
    for lemmas in [vec![citing(0)], vec![citing(1), citing(0)]] {
        let refusal = verify(&game, &game.start(), write(&game, Firm::Us, &lemmas).as_slice()).unwrap_err();
        assert!(matches!(refusal, Error::Rejected(why) if why.reason.contains("not yet proved")));
    }
}

#[test]
fn money_spent_on_blocking_is_not_counted_as_spent_down_the_list() {
    // Our 6 would buy three small sites, but we must buy the key, and then 1 lies idle.
    for (target, winner) in [(30, Firm::Us), (31, Firm::Rival)] {
        let mut scenario = Scenario::new(target.into());
        scenario.sites.push(Site::new("key", 5.into(), 10.into()));
        scenario.sites.extend((0..10).map(|i| Site::new(format!("s{i}"), 2.into(), 4.into())));
        scenario.sites.push(Site::new("held", 0.into(), 0.into()));
        scenario.sites[11].owner = Some(Firm::Rival);
        scenario.bonuses.push(Bonus::new(40.into(), vec![0, 11]));
        (scenario.us.cash, scenario.rival.cash, scenario.rival.funding) = (6.into(), 5.into(), 5.into());
        scenario.horizon = Some(2);
        let game = Game::new(scenario).unwrap();
        assert_eq!(BruteForce::new(&game).winner(&game.start()), winner);
        assert_eq!(certified(&game, &game.start()).0, winner);
        let race = [theorem(&game, &game.start(), Firm::Us, vec![Step::Race(Order::BlockFirst)])];
        Tally::default().judge(&game, &game.start(), winner, Firm::Us, &write(&game, Firm::Us, &race));
    }
}

#[test]
fn a_wait_allows_for_what_the_loser_buys_meanwhile() {
    // While we save for the key, the rival buys the farm and pays for the key with its gain.
    let mut scenario = Scenario::new(20.into());
    scenario.sites = vec![Site::new("farm", 1.into(), 4.into()), Site::new("key", 10.into(), 20.into())];
    (scenario.us.funding, scenario.rival.cash) = (2.into(), 1.into());
    let game = Game::new(scenario).unwrap();
    assert_eq!(BruteForce::new(&game).winner(&game.start()), Firm::Rival);
    let steps = vec![Step::Wait { rounds: 5, hope: 0 }, Step::Buy { bundle: SiteSet::from_iter([1]), hope: 4 }];
    let file = write(&game, Firm::Us, &[theorem(&game, &game.start(), Firm::Us, steps)]);
    let refusal = verify(&game, &game.start(), file.as_slice()).unwrap_err();
    assert!(matches!(refusal, Error::Rejected(why) if why.reply.contains("farm")));
}

#[test]
fn amounts_at_the_limit_do_not_overflow() {
    let mut tally = Tally::default();
    for seed in 0..3000 {
        let (small, r) = (small_game(seed, 4), &mut ChaCha8Rng::seed_from_u64(seed));
        let (mut s, sites) = (small.scenario().clone(), small.costs().len());
        let all = (0..sites).collect();
        let purses = Firm::BOTH.map(|firm| (small.start().cash(firm) as i64).max(small.funding(firm)));
        let largest = small.price(&all).max(small.gain_of(&all)).max(small.target()).max(purses[0]).max(purses[1]);
        let scale = MAX_UNITS / largest;
        let amounts = s.sites.iter_mut().flat_map(|site| [&mut site.cost, &mut site.gain]);
        amounts
            .chain(s.bonuses.iter_mut().map(|bonus| &mut bonus.gain))
            .chain([&mut s.target, &mut s.us.cash, &mut s.us.funding, &mut s.rival.cash, &mut s.rival.funding])
            .for_each(|amount| *amount = (amount.numerator() as u64 * scale as u64).into());
        let (truth, game) = (BruteForce::new(&small).winner(&small.start()), Game::new(s).unwrap());
        for winner in Firm::BOTH.repeat(20) {
            let mut steps: Vec<_> = (0..r.random_range(1..4)).map(|_| some_step(sites, r)).collect();
            for step in &mut steps {
                if let Step::Buy { hope, .. } | Step::Wait { hope, .. } = step {
                    *hope = hope.saturating_mul(scale).min(MAX_UNITS);
                }
                if let Step::Wait { rounds, .. } = step {
                    *rounds = *[*rounds, MAX_UNITS as u64, u64::MAX].choose(r).unwrap();
                }
            }
            let mut lemma = theorem(&game, &game.start(), winner, steps);
            match r.random_range(0..8) {
                0 => lemma.claim.pool = *[i64::MAX, -i64::MAX].choose(r).unwrap(),
                1 => lemma.claim.gain[r.random_range(0..2)] = MAX_UNITS,
                2 => (lemma.claim.passes[r.random_range(0..2)], lemma.claim.turns) = (u64::MAX, u64::MAX),
                _ => {}
            }
            tally.judge(&game, &game.start(), truth, winner, &write(&game, winner, &[lemma]));
        }
    }
    tally.assert_telling();
}

#[test]
fn the_worked_example_of_the_manual_holds_and_needs_its_split() {
    let mut scenario = Scenario::new(7.into());
    let sites = [("mill", 5, 4), ("inn", 4, 3), ("forge", 4, 3), ("shed", 2, 1)];
    scenario.sites = sites.map(|(id, cost, gain)| Site::new(id, cost.into(), gain.into())).to_vec();
    (scenario.us.cash, scenario.rival.cash) = (5.into(), 4.into());
    let game = Game::new(scenario).unwrap();
    let buy = |site, hope| Step::Buy { bundle: SiteSet::from_iter([site]), hope };
    let holds = |steps| {
        let file = write(&game, Firm::Us, &[theorem(&game, &game.start(), Firm::Us, steps)]);
        verify(&game, &game.start(), file.as_slice()).is_ok()
    };
    assert!(holds(vec![buy(0, 0), Step::Split(1), buy(2, 3), buy(1, 3)]));
    assert!(!holds(vec![buy(0, 0), buy(1, 3)]));
}

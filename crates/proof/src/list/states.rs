//! Lemma "tracks": what a game down a list remembers besides its amounts.

use std::collections::BTreeSet;

use landgrab_game::SiteSet;

use crate::claim::Claim;
use crate::format::{List, MOST_LIST_CELLS, MOST_LIST_MEMORY, MOST_LIST_STATES, MOST_LIST_WORK};
use crate::market::{LOSER, Market};

/// The place in the list, which sites of the window have been asked for, and how many sites each track lacks. It lacks
/// none once it is earned or out of reach.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    place: usize,
    asked: u32,
    lacks: Vec<usize>,
}

/// A question, with the states that follow if the firm whose bonuses are tracked gets the site and if it does not.
pub struct Ask<S = usize> {
    pub place: usize,
    pub site: usize,
    pub got: S,
    pub missed: S,
    /// The bonuses that the site earns it, and whether their tracks have no site left to settle.
    pub earned: i128,
    pub is_last: bool,
}

/// For each state but the last, its questions. The first is for the site at its place, so to skip that is to miss it.
/// Every question leads to later states.
pub struct States(pub Vec<Vec<Ask>>);

impl States {
    /// The tracks are of the live bonuses of `side`, which `pay` this much. `None` if the list is not well formed, or has too many states.
    pub fn new(market: &Market, claim: &Claim, side: usize, list: &List, pay: &[i128]) -> Option<States> {
        let (listed, live) = (list.sites.iter().copied().collect::<SiteSet>(), market.live(claim, side));
        (listed.is_subset(&claim.open) && (side == LOSER || listed.len() == list.sites.len())).then_some(())?;
        (list.step > 0 && list.window > 0 && list.tracks.is_sorted_by(|a, b| a.bonus < b.bonus)).then_some(())?;
        let (mut lacks, mut tracks_at) = (Vec::new(), vec![Vec::new(); list.sites.len()]);
        for (index, track) in list.tracks.iter().enumerate() {
            let &(bonus, needed) = live.get(track.bonus)?;
            (track.sites.is_subset(&bonus.sites) && track.sites.is_subset(&listed)).then_some(())?;
            let uncounted = if side == LOSER { bonus.sites.common(&claim.open) - track.sites.len() } else { 0 };
            lacks.push(needed.checked_sub(uncounted).filter(|&lacks| lacks > 0)?);
            let first = |site: usize| list.sites.iter().position(|&other| other == site);
            let places: Vec<_> = track.sites.iter().filter_map(first).collect();
            places.iter().for_each(|&place| tracks_at[place].push((index, pay[track.bonus], places.clone())));
        }
        (side != LOSER || list.window == 1 && tracks_at.iter().all(|tracks| tracks.len() < 2)).then_some(())?;

        let ask = |key: &Key, offset: usize| {
            let asked = key.asked | 1 << offset;
            let (mut got, mut missed, mut earned, mut is_last) = (key.lacks.clone(), key.lacks.clone(), 0, true);
            for &(track, gain, ref places) in &tracks_at[key.place + offset] {
                let is_unsettled =
                    |&&place: &&usize| place >= key.place && asked.unbounded_shr((place - key.place) as u32) & 1 == 0;
                let (lacks, left) = (key.lacks[track], places.iter().filter(is_unsettled).count());
                [got[track], missed[track]] =
                    [lacks.saturating_sub(1), lacks].map(|lacks| if lacks > left { 0 } else { lacks });
                (earned, is_last) = (earned + if lacks == 1 { gain } else { 0 }, is_last && left == 0);
            }
            let [got, missed] = [got, missed].map(|lacks| {
                let place = key.place + asked.trailing_ones() as usize;
                Key {
                    place,
                    asked: asked >> asked.trailing_ones(),
                    lacks: if place < list.sites.len() { lacks } else { Vec::new() },
                }
            });
            Ask { place: key.place + offset, site: list.sites[key.place + offset], got, missed, earned, is_last }
        };
        let (mut waiting, mut done) = (BTreeSet::from([Key { place: 0, asked: 0, lacks }]), Vec::new());
        while let Some(key) = waiting.pop_first().filter(|key| key.place < list.sites.len()) {
            let offsets =
                (0..list.window.min(list.sites.len() - key.place)).filter(|offset| key.asked >> offset & 1 == 0);
            let asks: Vec<_> = offsets.map(|offset| ask(&key, offset)).collect();
            waiting.extend(asks.iter().flat_map(|ask| [ask.got.clone(), ask.missed.clone()]));
            done.push((key, asks));
            (done.len() <= MOST_LIST_STATES[0] && done.len() * list.tracks.len() <= MOST_LIST_STATES[1])
                .then_some(())?;
        }
        let index = |key: &Key| done.partition_point(|(other, _)| other < key);
        let numbered = |&Ask { place, site, ref got, ref missed, earned, is_last }: &Ask<Key>| Ask {
            place,
            site,
            got: index(got),
            missed: index(missed),
            earned,
            is_last,
        };
        Some(States(done.iter().map(|(_, asks)| asks.iter().map(numbered).collect()).collect()))
    }

    /// The first state's table, if `fill` makes each from its questions and the later ones, and the last has `end` in
    /// all its cells. `None` if tables of these `sizes` are past the limits.
    pub fn solve(&self, sizes: [u64; 4], end: i64, fill: impl Fn(&[Ask], &[Vec<i64>]) -> Vec<i64>) -> Option<Vec<i64>> {
        let (States(states), cells) = (self, sizes.into_iter().fold(1, u64::saturating_mul));
        let asks = states.iter().map(Vec::len).sum::<usize>() as u64;
        ((1..=MOST_LIST_CELLS).contains(&cells) && cells * asks <= MOST_LIST_WORK).then_some(())?;
        let mut first_use = vec![0; states.len() + 1];
        for (state, asks) in states.iter().enumerate().rev() {
            asks.iter().for_each(|ask| (first_use[ask.got], first_use[ask.missed]) = (state, state));
        }
        let (mut tables, mut held) = (vec![Vec::new(); states.len()], cells);
        tables.push(vec![end; cells as usize]);
        for (state, asks) in states.iter().enumerate().rev() {
            held = Some(held + cells).filter(|&held| held <= MOST_LIST_MEMORY)?;
            tables[state] = fill(asks, &tables);
            for later in asks.iter().flat_map(|ask| [ask.got, ask.missed]).filter(|&later| first_use[later] == state) {
                held -= std::mem::take(&mut tables[later]).len() as u64;
            }
        }
        Some(tables.swap_remove(0))
    }
}

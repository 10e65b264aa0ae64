//! What a game down a list remembers besides its amounts: the place, which sites of the window have been asked for, and
//! how many sites each tracked bonus lacks.

use std::collections::BTreeMap;

use landgrab_proof::format::{List, MOST_LIST_CELLS, MOST_LIST_MEMORY, MOST_LIST_STATES, MOST_LIST_WORK, MOST_WINDOW};

use crate::prover::bits::Bits;
use crate::prover::exact::claim::{Claim, LOSER};
use crate::prover::exact::market::Market;

/// The work of finding a question, in cells.
pub(super) const CELLS_PER_ASK: usize = 1024;

/// A question, with the states that follow if the firm whose bonuses are tracked gets the site and if it does not.
#[derive(Clone, Copy)]
pub(super) struct Ask {
    pub site: usize,
    pub got: usize,
    pub missed: usize,
    /// The bonuses that the site earns it, and whether their tracks have no site left to settle.
    pub earned: i64,
    pub is_last: bool,
}

pub(super) struct State {
    pub place: usize,
    /// The first is for the site at that place, so to skip it is to miss it.
    pub asks: Vec<Ask>,
    /// The later states that no earlier one leads to.
    pub last_to_need: Vec<usize>,
}

/// A tracked bonus: what it pays, how many sites it lacks at first, and their places.
struct Track {
    gain: i64,
    lacks: usize,
    places: Vec<usize>,
}

/// The place, the asked sites of the window, and the tracks that lack another number of sites than at first. One that
/// is earned or out of reach lacks none, and is forgotten once its sites are all settled.
type Key = (usize, u32, Vec<(usize, usize)>);

/// In an order in which every question leads to later ones. The end of the list comes after the last.
pub(super) struct States(pub Vec<State>);

impl States {
    /// The states of `list`, with tracks for the live bonuses of `side`, which `pay` this much. `None` if the checker would refuse them.
    pub fn new<const W: usize>(
        market: &Market<W>,
        claim: &Claim<W>,
        side: usize,
        list: &List,
        pay: &[i64],
    ) -> Option<States> {
        let (listed, live) = (list.sites.iter().copied().collect::<Bits<W>>(), market.live_bonuses(claim, side));
        let is_sane =
            (side == LOSER || listed.len() == list.sites.len()) && listed.is_subset(&claim.sites.open) && list.step > 0;
        let widest = if side == LOSER { 1 } else { MOST_WINDOW };
        (is_sane && (1..=widest).contains(&list.window) && list.tracks.is_sorted_by(|a, b| a.bonus < b.bonus))
            .then_some(())?;
        let (mut tracks, mut tracks_at) = (Vec::new(), vec![Vec::new(); list.sites.len()]);
        let mut place_of = vec![0; market.ranking.len()];
        list.sites.iter().enumerate().rev().for_each(|(place, &site)| place_of[site] = place);
        for track in &list.tracks {
            let (&(bonus, lacks), sites) = (live.get(track.bonus)?, track.sites.iter().collect::<Bits<W>>());
            let uncounted = if side == LOSER { (bonus.sites & claim.sites.open) - sites } else { Bits::EMPTY };
            (sites.is_subset(&(bonus.sites & listed)) && lacks > uncounted.len()).then_some(())?;
            let places: Vec<_> = sites.iter().map(|site| place_of[site]).collect();
            places.iter().for_each(|&place| tracks_at[place].push(tracks.len()));
            tracks.push(Track { gain: pay[track.bonus], lacks: lacks - uncounted.len(), places });
        }
        (side != LOSER || tracks_at.iter().all(|tracks| tracks.len() <= 1)).then_some(())?;

        // States get a number when they are first met, and are put in order afterwards.
        let (mut waiting, mut met) = (BTreeMap::<Key, usize>::from([((0, 0, Vec::new()), 0)]), 1);
        let (mut states, mut order) = (Vec::new(), Vec::new());
        while let Some(((place, asked, known), number)) =
            waiting.pop_first().filter(|(key, _)| key.0 < list.sites.len())
        {
            let mut ask = |offset: usize| {
                let (asked, mut earned, mut is_last) = (asked | 1 << offset, 0, true);
                let mut outcomes = [known.clone(), known.clone()];
                for &index in &tracks_at[place + offset] {
                    let track = &tracks[index];
                    let unsettled = track.places.iter().filter_map(|at| at.checked_sub(place));
                    let left = unsettled.filter(|&offset| offset >= MOST_WINDOW || asked >> offset & 1 == 0).count();
                    let lacks = known.iter().find(|known| known.0 == index).map_or(track.lacks, |known| known.1);
                    for (outcome, lacks) in outcomes.iter_mut().zip([lacks.saturating_sub(1), lacks]) {
                        outcome.retain(|known| known.0 != index);
                        outcome.extend((left > 0).then_some((index, if lacks <= left { lacks } else { 0 })));
                        outcome.sort_unstable();
                    }
                    earned += if lacks == 1 { track.gain } else { 0 };
                    is_last &= left == 0;
                }
                let [got, missed] = outcomes.map(|known| {
                    let key = (place + asked.trailing_ones() as usize, asked >> asked.trailing_ones(), known);
                    let number = *waiting.entry(key).or_insert(met);
                    met = met.max(number + 1);
                    number
                });
                Ask { site: list.sites[place + offset], got, missed, earned, is_last }
            };
            let offsets = 0..list.window.min(list.sites.len() - place);
            let asks = offsets.filter(|offset| asked >> offset & 1 == 0).map(&mut ask).collect();
            states.push(State { place, asks, last_to_need: Vec::new() });
            order.push(number);
            (states.len() <= MOST_LIST_STATES[0] && states.len() * tracks.len() <= MOST_LIST_STATES[1]).then_some(())?;
        }
        let (mut index, mut is_needed) = (vec![states.len(); met], vec![false; states.len() + 1]);
        order.into_iter().enumerate().for_each(|(at, number)| index[number] = at);
        for State { asks, last_to_need, .. } in &mut states {
            for later in asks.iter_mut().flat_map(|ask| [&mut ask.got, &mut ask.missed]) {
                *later = index[*later];
                last_to_need.extend((!std::mem::replace(&mut is_needed[*later], true)).then_some(*later));
            }
        }
        Some(States(states))
    }

    pub fn asks(&self) -> usize {
        self.0.iter().map(|state| state.asks.len()).sum()
    }

    /// The most tables that are needed at once, from the end of the list back.
    pub fn width(&self) -> usize {
        let step =
            |(held, most): (usize, usize), state: &State| (held + 1 - state.last_to_need.len(), most.max(held + 1));
        self.0.iter().rev().fold((1, 1), step).1
    }

    /// Whether the checker allows tables of these sizes. It takes the states in another order, and may hold more at once.
    pub fn allow(&self, sizes: [usize; 4]) -> bool {
        let cells = sizes.into_iter().fold(1, |cells: u64, size| cells.saturating_mul(size as u64));
        (1..=MOST_LIST_CELLS).contains(&cells)
            && cells * self.asks() as u64 <= MOST_LIST_WORK
            && cells * 2 * self.width() as u64 <= MOST_LIST_MEMORY
    }
}

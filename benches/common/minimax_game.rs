//! The expansion game for the `minimax` crate, written as one who wanted that crate to be fast
//! would write it: a small state that is copied, sets as bit masks, the most gainful bundles
//! first, and a hash for its table. It has every rule, and none of the prover's bounds.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};

use landgrab_game::{Firm, Game, Position, Property, SiteSet};
use minimax::Winner;

/// What does not change during a game.
pub struct Rules {
    pub game: Game,
    /// Each bonus's set and gain.
    bonuses: Vec<(u32, i64)>,
    /// Makes every position a draw, to end a strategy that has no time limit of its own.
    pub abandoned: AtomicBool,
}

impl Rules {
    /// The rules of a game of at most 32 sites. They are never freed, so that a state can
    /// point to them and be copied.
    pub fn of(game: &Game) -> &'static Rules {
        assert!(game.costs().len() <= 32, "a bundle is a 32-bit mask");
        let waived = [Property::DisjointBonuses, Property::NoRace, Property::NoPassLimit, Property::NoHorizon];
        assert!(game.model().has_all_but(&waived), "masks of one price list cannot play this game");
        let bonus = |(index, &gain): (usize, &i64)| (mask(&game.bonus_sites(index).iter().copied().collect()), gain);
        let bonuses: Vec<_> = game.bonus_gains().iter().enumerate().map(bonus).collect();
        Box::leak(Box::new(Rules { game: game.clone(), bonuses, abandoned: AtomicBool::new(false) }))
    }

    pub fn state(&'static self, position: &Position) -> State {
        State {
            rules: self,
            free: mask(position.free()),
            owned: Firm::BOTH.map(|firm| mask(position.owned(firm))),
            cash: Firm::BOTH.map(|firm| position.cash(firm) as i64),
            gain: Firm::BOTH.map(|firm| position.gain(firm)),
            passes: Firm::BOTH.map(|firm| position.passes(firm) as u32),
            our_turns: position.turns(Firm::Us) as u32,
            mover: position.mover(),
        }
    }

    /// What `bundle` adds to the gain of a firm that has `owned`.
    fn added_gain(&self, owned: u32, bundle: u32) -> i64 {
        let completed = self.bonuses.iter().filter(|(set, _)| set & bundle != 0 && set & !(owned | bundle) == 0);
        total(self.game.gains(), bundle) + completed.map(|(_, gain)| gain).sum::<i64>()
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub rules: &'static Rules,
    free: u32,
    pub owned: [u32; 2],
    cash: [i64; 2],
    pub gain: [i64; 2],
    passes: [u32; 2],
    our_turns: u32,
    pub mover: Firm,
}

impl State {
    fn winner(&self) -> Option<Firm> {
        let model = self.rules.game.model();
        let outcome =
            model.endings().outcome(self.gain, self.passes.map(u64::from), self.our_turns.into(), self.free == 0);
        let idle = |firm: Firm| self.passes[firm.index()] > 0 && model.income(firm, self.gain[firm.index()]) == 0;
        let is_stalemate = model.endings().max_passes().is_none() && Firm::BOTH.into_iter().all(idle);
        outcome.map(|outcome| outcome.winner).or(is_stalemate.then_some(Firm::Rival))
    }
}

/// The game. A move is the mask of the bundle bought.
pub struct Expansion;

impl minimax::Game for Expansion {
    type S = State;
    type M = u32;

    fn generate_moves(state: &State, moves: &mut Vec<u32>) -> Option<Winner> {
        if let Some(winner) = Expansion::get_winner(state) {
            return Some(winner);
        }
        let me = state.mover.index();
        push_bundles(state.rules.game.costs(), 0, state.free, state.cash[me], moves);
        moves.sort_by_cached_key(|&bundle| Reverse(state.rules.added_gain(state.owned[me], bundle)));
        None
    }

    fn apply(state: &mut State, bundle: u32) -> Option<State> {
        let (mut next, me, game) = (*state, state.mover.index(), &state.rules.game);
        next.gain[me] += state.rules.added_gain(state.owned[me], bundle);
        next.cash[me] += game.model().income(state.mover, next.gain[me]) - total(game.costs(), bundle);
        next.owned[me] |= bundle;
        next.free &= !bundle;
        next.passes[me] = if bundle == 0 { state.passes[me] + 1 } else { 0 };
        next.our_turns += u32::from(state.mover == Firm::Us && game.model().endings().horizon().is_some());
        next.mover = state.mover.other();
        Some(next)
    }

    fn get_winner(state: &State) -> Option<Winner> {
        if state.rules.abandoned.load(Ordering::Relaxed) {
            return Some(Winner::Draw);
        }
        state.winner().map(|firm| if firm == state.mover { Winner::PlayerToMove } else { Winner::PlayerJustMoved })
    }

    fn zobrist_hash(state: &State) -> u64 {
        let pair = |[high, low]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        // Passes tell positions apart only where they can end the game.
        let counted = state.rules.game.model().endings().max_passes().is_some();
        let clock = pair([state.our_turns, state.mover as u32]);
        let passes = if counted { pair(state.passes) } else { 0 };
        [pair(state.owned), state.cash[0] as u64, state.cash[1] as u64, passes, clock].into_iter().fold(
            1,
            |hash, word| {
                let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
                (product as u64 ^ (product >> 64) as u64).rotate_left(23)
            },
        )
    }

    fn table_index(bundle: u32) -> u16 {
        (bundle ^ bundle >> 14 ^ bundle >> 28) as u16 & Expansion::max_table_index()
    }

    fn max_table_index() -> u16 {
        (1 << 14) - 1
    }
}

fn push_bundles(costs: &[i64], bundle: u32, mut rest: u32, cash: i64, moves: &mut Vec<u32>) {
    moves.push(bundle);
    while rest != 0 {
        let site = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        if costs[site] <= cash {
            push_bundles(costs, bundle | 1 << site, rest, cash - costs[site], moves);
        }
    }
}

fn total(amounts: &[i64], mut sites: u32) -> i64 {
    let mut sum: i64 = 0;
    while sites != 0 {
        sum += amounts[sites.trailing_zeros() as usize];
        sites &= sites - 1;
    }
    sum
}

fn mask(sites: &SiteSet) -> u32 {
    sites.iter().map(|site| 1 << site).sum()
}

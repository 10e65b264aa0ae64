//! Alpha-beta to the end of a short game with no target. It limits the width of the search, and not its depth.
//!
//! Each firm has a credit, which its move of rank r divides by r. So a line may stray far from the picker's
//! order once, or a little on every turn. The credit grows from one iteration to the next, and a move that
//! proves best goes to the front, where it is free.

use std::collections::HashMap;
use std::ops::Range;

use landgrab_game::Firm;

use super::board::Board;
use super::clock::Clock;
use super::greedy::best_multiples;
use super::market::{Site, fingerprint, mix};
use super::picker::{PLAY_OUT_STEPS, Picker, TREE_STEPS};
use super::style::{WEIGHTS, balanced};

/// The search ends at this many positions, which take about 64 MiB.
const MOST_NODES: usize = 1 << 19;
const MOST_CREDIT: u32 = 1 << 12;
/// The picker orders the rival's moves less well than ours, so it has this many times our credit.
const RIVAL_CREDIT: u32 = 2;
/// The bundles tried on our last turn, where the best is all that matters.
const LAST_STEPS: usize = 64;
/// An iteration first looks within this part of the last one's value.
const WINDOW: i64 = 200;

/// A bound on our gain, and the credits that it was found with.
type Bound = Option<(i64, [u32; 2])>;

#[derive(Default)]
struct Node {
    /// Parts of [`AlphaBeta::sites`], the best first.
    moves: Vec<Range<u32>>,
    /// How many the picker was last asked for, and whether it has no more.
    wanted: u32,
    exhausted: bool,
    /// The lower and the upper.
    bounds: [Bound; 2],
}

pub(super) struct AlphaBeta<'a, 'b> {
    root: &'b Board<'a>,
    clock: &'b mut Clock,
    /// A firm that has no choice: it buys the best multiples.
    naive: Option<Firm>,
    /// One for each turn of the line being searched.
    boards: Vec<Board<'a>>,
    nodes: Vec<Node>,
    /// By a hash of the position. A collision only costs the estimate some accuracy.
    index: HashMap<u64, usize>,
    sites: Vec<Site>,
    picker: Picker,
    /// That of the last whole iteration.
    credit: u32,
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub fn new(root: &'b Board<'a>, naive: Option<Firm>, clock: &'b mut Clock) -> Self {
        let (boards, picker) = (vec![root.clone()], Picker::default());
        AlphaBeta {
            root,
            clock,
            naive,
            boards,
            nodes: Vec::new(),
            index: HashMap::new(),
            sites: Vec::new(),
            picker,
            credit: 0,
        }
    }

    /// Widens the search until the clock stops. Gives the best move and our gain after it, by the last whole
    /// iteration. The move is that of the first firm with something to decide.
    pub fn best(&mut self) -> Option<(Vec<Site>, i64)> {
        let mut best: Option<(Vec<Site>, i64)> = None;
        while self.credit < MOST_CREDIT {
            let credit = self.credit + (self.credit / 2).max(1);
            let Some(gain) = self.value(None, best.as_ref().map(|(_, gain)| *gain), credit) else { break };
            let first = self.nodes.first().and_then(|root| root.moves.first());
            (best, self.credit) = (Some((first.map_or(Vec::new(), |first| self.bundle(first).to_vec()), gain)), credit);
        }
        best
    }

    /// Up to `wanted` other moves than `best`, each with our gain after it by a narrower search. The clock
    /// gets so many more `nodes` for that.
    pub fn others(&mut self, (best, gain): &(Vec<Site>, i64), wanted: usize, nodes: u64) -> Vec<(Vec<Site>, i64)> {
        self.clock.last_turn = self.clock.turns.saturating_add(nodes);
        self.boards[0].copy_from(self.root);
        while self.nodes.first().is_some_and(|root| root.moves.len() <= wanted && !root.exhausted) {
            self.widen(0, 0, wanted as u32 + 1);
        }
        let moves = self.nodes.iter().take(1).flat_map(|root| &root.moves).map(|sites| self.bundle(sites).to_vec());
        let mut rated: Vec<_> = moves.filter(|sites| sites != best).take(wanted).map(|sites| (sites, None)).collect();
        for credit in [1, self.credit / 16, self.credit / 4].into_iter().filter(|&credit| credit > 0) {
            for (sites, known) in &mut rated {
                *known = self.value(Some(sites), known.or(Some(*gain)), credit).or(*known);
            }
        }
        let sign = if self.root.totals.mover == Firm::Us { -1 } else { 1 };
        let no_better =
            |(sites, known): (Vec<Site>, Option<i64>)| Some((sites, sign * (sign * known?).max(sign * gain)));
        let mut rated: Vec<_> = rated.into_iter().filter_map(no_better).collect();
        rated.sort_by_key(|(_, gain)| sign * gain);
        rated
    }

    /// What we buy if both firms make their best moves, and how many decisions that takes.
    pub fn purchases(&mut self) -> (Vec<Site>, u64) {
        let (mut ours, mut owners, mut decisions) = (Vec::new(), 0, 0);
        self.boards[0].copy_from(self.root);
        while self.boards[0].advance().is_none() {
            let (node, mover) = (self.node(0, owners), self.boards[0].totals.mover);
            if self.nodes[node].moves.is_empty() {
                self.widen(node, 0, 1);
            }
            let bundle = self.bundle(&self.nodes[node].moves[0]).to_vec();
            (owners, decisions) = (with_owner(owners, &bundle, mover), decisions + 1);
            ours.extend(bundle.iter().filter(|_| mover == Firm::Us));
            self.boards[0].play(&bundle);
        }
        (ours, decisions)
    }

    fn bundle(&self, sites: &Range<u32>) -> &[Site] {
        &self.sites[sites.start as usize..sites.end as usize]
    }

    /// Our gain at the root, or after the move `first`. The window starts around `guess`, and widens until it holds the gain.
    fn value(&mut self, first: Option<&[Site]>, guess: Option<i64>, credit: u32) -> Option<i64> {
        let mut step = guess.map_or(i64::MAX, |guess| (guess / WINDOW).max(1));
        let mut window = guess.map_or([-1, i64::MAX], |guess| [guess - step, guess + step]);
        loop {
            self.boards[0].copy_from(self.root);
            first.into_iter().for_each(|bundle| self.boards[0].play(bundle));
            let owners = with_owner(0, first.unwrap_or_default(), self.root.totals.mover);
            let gain = self.search(0, owners, window, [credit, RIVAL_CREDIT * credit])?;
            step = step.saturating_mul(3);
            // It only widens, since moves change places between searches, and with them the gain.
            match window {
                [alpha, _] if gain <= alpha => window[0] = gain.saturating_sub(step),
                [_, beta] if gain >= beta => window[1] = gain.saturating_add(step),
                _ => return Some(gain),
            }
        }
    }

    fn node(&mut self, ply: usize, owners: u64) -> usize {
        let totals = &self.boards[ply].totals;
        let key = [totals.cash[0] as u64, totals.cash[1] as u64, totals.turns, totals.waits[0], totals.waits[1]];
        *self.index.entry(key.into_iter().fold(owners, |key, part| mix(key ^ part))).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Fail-soft, on the board of this `ply`. `owners` is a hash of who has bought what.
    fn search(&mut self, ply: usize, owners: u64, window: [i64; 2], credits: [u32; 2]) -> Option<i64> {
        if self.boards[ply].advance().is_some() {
            return Some(self.boards[ply].totals.gain[0]);
        }
        let (node, mover) = (self.node(ply, owners), self.boards[ply].totals.mover);
        let is_wide = |&(_, had): &(i64, [u32; 2])| had[0] >= credits[0] && had[1] >= credits[1];
        match self.nodes[node].bounds.map(|bound| bound.filter(is_wide).map(|(gain, _)| gain)) {
            [Some(lower), upper] if lower >= window[1] || upper == Some(lower) => return Some(lower),
            [_, Some(upper)] if upper <= window[0] => return Some(upper),
            _ if self.nodes.len() > MOST_NODES => return None,
            _ => {}
        }
        if self.boards.len() == ply + 1 {
            self.boards.push(self.root.clone());
        }
        let (me, sign) = (mover.index(), if mover == Firm::Us { 1 } else { -1 });
        let (mut narrowed, mut best, mut best_rank) = (window, -sign * i64::MAX, 0);
        for rank in 0..credits[me] as usize {
            while rank >= self.nodes[node].moves.len() && !self.nodes[node].exhausted {
                self.widen(node, ply, credits[me]);
            }
            let Some(sites) = self.nodes[node].moves.get(rank) else { break };
            self.clock.tick()?;
            let (bundle, mut left) = (&self.sites[sites.start as usize..sites.end as usize], credits);
            left[me] /= rank as u32 + 1;
            let [board, next] = self.boards.get_disjoint_mut([ply, ply + 1]).ok()?;
            next.copy_from(board);
            next.play(bundle);
            let gain = self.search(ply + 1, with_owner(owners, bundle, mover), narrowed, left)?;
            best = sign * (sign * best).max(sign * gain);
            if sign * gain > sign * narrowed[me] {
                (narrowed[me], best_rank) = (gain, rank);
            }
            if narrowed[0] >= narrowed[1] {
                break;
            }
        }
        let Node { moves, bounds: [lower, upper], .. } = &mut self.nodes[node];
        moves[..=best_rank].rotate_right(1);
        *lower = if best > window[0] { Some((best, credits)) } else { lower.filter(|&(gain, _)| gain <= best) };
        *upper = if best < window[1] { Some((best, credits)) } else { upper.filter(|&(gain, _)| gain >= best) };
        Some(best)
    }

    /// Finds more moves for `node`, whose position is on the board of this `ply`.
    fn widen(&mut self, node: usize, ply: usize, credit: u32) {
        let (board, had) = (&self.boards[ply], self.nodes[node].wanted);
        let is_last = board.totals.mover == Firm::Us && board.spare_turns() == 0;
        let (is_naive, wanted) = (self.naive == Some(board.totals.mover), (4 * had).min(credit.max(2 * had)).max(1));
        let steps = match had {
            _ if is_last => LAST_STEPS,
            0 => PLAY_OUT_STEPS,
            _ => TREE_STEPS * wanted as usize,
        };
        let found =
            if is_naive { 0 } else { self.picker.pick(board, balanced(board, &WEIGHTS), wanted as usize, steps) };
        self.clock.turns += u64::from(wanted) / 8;
        let Node { moves, .. } = &mut self.nodes[node];
        let known = moves.len();
        for place in 0..found.max(usize::from(known == 0)) {
            let start = self.sites.len();
            if is_naive {
                let mut bundle = Vec::new();
                best_multiples(board, &mut bundle);
                self.sites.extend(bundle);
            } else if place < found {
                self.sites.extend(self.picker.bundle(place));
            }
            self.sites[start..].sort_unstable();
            let is_same = |old: &Range<u32>| self.sites[old.start as usize..old.end as usize] == self.sites[start..];
            if moves[..known].iter().any(is_same) {
                self.sites.truncate(start);
            } else {
                moves.push(start as u32..self.sites.len() as u32);
            }
        }
        let node = &mut self.nodes[node];
        (node.wanted, node.exhausted) = (wanted, is_last || is_naive || had > 0 && found < wanted as usize);
    }
}

/// The hash of who has bought what, after `firm` has bought `bundle` too.
fn with_owner(owners: u64, bundle: &[Site], firm: Firm) -> u64 {
    owners.wrapping_add(fingerprint(bundle).wrapping_mul([1, 0xd6e8_feb8_6659_fd93][firm.index()]))
}

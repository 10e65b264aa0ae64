//! A best-first minimax tree whose leaves are scored by playing the game out.

use std::collections::HashSet;
use std::ops::Range;

use landgrab_game::Firm;

use super::board::Board;
use super::clock::Clock;
use super::greedy::best_multiples;
use super::margin::{lead, score};
use super::market::{Site, fingerprint};
use super::picker::{PLAY_OUT_STEPS, Picker, TREE_STEPS};
use super::style::{Style, Weights, balanced};
use crate::allowance::Allowance;

/// The search ends when the tree takes this many bytes.
const MOST_BYTES: usize = 64 << 20;
/// The most moves considered in one position.
const MOST_MOVES: usize = 4096;
/// A move can be chosen once it has had this share of the visits of the most visited.
const TRUSTED: f32 = 0.55;
/// The move of rank r gets 1 / (1 + a r + b r²) of the best one's visits. These are (a, b) for a firm
/// that is winning, and for one that is losing.
const FOCUSED: (f32, f32) = (4.3, 3.0);
const SPREAD: (f32, f32) = (0.8, 0.3);
/// A new move is tried as if it had had this many visits.
const NEW_MOVE_VISITS: f32 = 0.2;
/// A score moves this share of the way to its best move's on each visit. One lucky play-out would
/// otherwise swing every score above it, and draw the search away before it could be refuted.
const SMOOTHING: f32 = 0.1;

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// For us: see [`score`].
    score: f32,
    visits: u32,
    /// The bundle is `sites[bundle..][..size]`.
    bundle: u32,
    size: u16,
    /// The moves from here are `nodes[first..][..moves]`: those tried, best first, then the rest.
    first: u32,
    moves: u16,
    tried: u16,
    /// There are no more moves to find.
    exhausted: bool,
    /// More search would not change the winner, or with no target the score.
    settled: bool,
}

pub(super) struct Tree<'a> {
    pub board: Board<'a>,
    /// It counts the turns in the tree and in play-outs.
    pub clock: Clock,
    nodes: Vec<Node>,
    sites: Vec<Site>,
    picker: Picker,
    pub weights: Weights,
    /// A firm that has no choice: it buys the best multiples.
    pub naive: Option<Firm>,
    bundle: Vec<Site>,
    known: HashSet<u64>,
}

impl<'a> Tree<'a> {
    pub fn new(board: Board<'a>, weights: Weights) -> Tree<'a> {
        Tree {
            clock: Clock::new(board.game),
            board,
            nodes: Vec::new(),
            sites: Vec::new(),
            picker: Picker::default(),
            weights,
            naive: None,
            bundle: Vec::new(),
            known: HashSet::new(),
        }
    }

    /// Starts afresh from `root`, and plays it out once. Says how many decisions that took, unless
    /// the allowance did not allow it.
    pub fn plant(&mut self, root: &Board, allowance: &Allowance) -> Option<u64> {
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.sites.clear();
        self.clock.start(allowance);
        let before = self.clock.turns;
        self.board.copy_from(root);
        if self.visit(0).is_none() {
            self.nodes[0].score = lead(&self.board);
            return None;
        }
        Some(self.clock.turns - before)
    }

    /// Searches on from the planted `root` until it is settled or the allowance is spent.
    pub fn grow(&mut self, root: &Board) {
        while !self.nodes[0].settled && size_of_val(&*self.nodes) + size_of_val(&*self.sites) < MOST_BYTES {
            self.board.copy_from(root);
            if self.visit(0).is_none() {
                break;
            }
        }
    }

    /// The root's score.
    pub fn score(&self) -> f32 {
        self.choice(&self.nodes[0]).unwrap_or(&self.nodes[0]).score
    }

    /// The move to make, if any was tried.
    pub fn best(&self) -> Option<&[Site]> {
        self.choice(&self.nodes[0]).map(|node| &self.sites[node.sites()])
    }

    /// The best move that has been searched enough to trust. One that is not known to lose comes first.
    fn choice(&self, root: &Node) -> Option<&Node> {
        let tried = self.tried(root);
        let open = || tried.iter().filter(|node| !node.settled && !root.settled);
        let most = open().map(|node| node.visits).max().unwrap_or(0);
        let is_trusted = |node: &&Node| node.visits as f32 >= most as f32 * TRUSTED;
        if self.board.has_target() {
            open().find(is_trusted).or(tried.first())
        } else {
            tried.iter().find(|node| node.settled || is_trusted(node))
        }
    }

    fn tried(&self, node: &Node) -> &[Node] {
        &self.nodes[node.first as usize..][..node.tried.into()]
    }

    /// The moves that were tried at the root, best first, with their scores.
    pub fn moves(&self) -> impl Iterator<Item = (&[Site], f32)> {
        self.tried(&self.nodes[0]).iter().map(|node| (&self.sites[node.sites()], node.score))
    }

    /// What we buy if both firms make their best moves from the planted `root`.
    pub fn purchases(&mut self, root: &Board) -> Vec<Site> {
        let (mut ours, mut node) = (Vec::new(), Some(self.nodes[0]));
        self.board.copy_from(root);
        while self.board.advance().is_none() {
            node = node.and_then(|node| self.choice(&node).copied());
            match node {
                Some(node) => self.sites[node.sites()].clone_into(&mut self.bundle),
                None => self.pick_one(self.style()),
            }
            ours.extend(self.bundle.iter().filter(|_| self.board.totals.mover == Firm::Us));
            self.board.play(&self.bundle);
        }
        ours
    }

    /// The move that play-outs make on `board`.
    pub fn play_out_move(&mut self, board: &Board) -> &[Site] {
        self.board.copy_from(board);
        self.pick_one(self.style());
        &self.bundle
    }

    /// Up to `wanted` moves on `board` that are promising by `style`.
    pub fn ideas(
        &mut self,
        board: &Board,
        style: Style,
        wanted: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = Site>> {
        let found = self.picker.pick(board, style, wanted, TREE_STEPS * wanted);
        (0..found).map(|place| self.picker.bundle(place))
    }

    fn style(&self) -> Style {
        balanced(&self.board, &self.weights)
    }

    fn is_naive(&self) -> bool {
        self.naive == Some(self.board.totals.mover)
    }

    fn pick_one(&mut self, style: Style) {
        self.bundle.clear();
        if self.is_naive() {
            best_multiples(&self.board, &mut self.bundle);
        } else if self.picker.pick(&self.board, style, 1, PLAY_OUT_STEPS) > 0 {
            self.bundle.extend(self.picker.bundle(0));
        }
    }

    fn play_out(&mut self) -> Option<f32> {
        loop {
            if let Some(end) = self.board.advance() {
                return Some(score(&self.board, end));
            }
            self.clock.tick()?;
            self.pick_one(self.style());
            self.board.play(&self.bundle);
        }
    }

    /// Adds a leaf below the node at `index`, whose move has just been played on the board.
    fn visit(&mut self, index: usize) -> Option<()> {
        let ended = self.board.advance().is_some();
        let decided = ended || self.board.is_hopeless();
        if decided || self.nodes[index].visits == 0 {
            let score = if let Some(end) = self.board.advance() { score(&self.board, end) } else { self.play_out()? };
            let node = &mut self.nodes[index];
            (node.score, node.settled, node.visits) = (score, decided, node.visits + 1);
            return Some(());
        }
        self.clock.tick()?;
        let sign = if self.board.totals.mover == Firm::Us { 1.0 } else { -1.0 };
        if let Some(place) = self.select(index, sign) {
            let child = self.nodes[index].first as usize + place;
            self.board.play(&self.sites[self.nodes[child].sites()]);
            self.visit(child)?;
            self.rank(index, place, sign);
        } else {
            let score = self.nodes[self.nodes[index].first as usize].score;
            self.nodes[index] = Node { score, settled: true, ..self.nodes[index] };
        }
        Some(())
    }

    /// Which move to search next, if any is not settled.
    ///
    /// Effort goes by rank, not by differences in score, which shrink as markets grow. A firm that
    /// is winning needs only one good move, so it keeps to its best; one that is losing spreads out.
    fn select(&mut self, index: usize, sign: f32) -> Option<usize> {
        if self.nodes[index].moves == 0 {
            self.open(index);
        }
        let node = self.nodes[index];
        // With no target, a firm is winning where it does better than it expects to at the root.
        let par = if self.board.has_target() { 0.0 } else { self.nodes[0].score };
        let (linear, square) = if (node.score - par) * sign > 0.0 { FOCUSED } else { SPREAD };
        let weight = |rank: f32| 1.0 + rank * (linear + rank * square);
        let (mut rank, mut least, mut choice) = (0f32, f32::INFINITY, None);
        for (place, child) in self.nodes[node.first as usize..][..node.tried.into()].iter().enumerate() {
            if !child.settled {
                let effort = child.visits as f32 * weight(rank);
                (least, choice) = if effort < least { (effort, Some(place)) } else { (least, choice) };
                rank += 1.0;
            }
        }
        if NEW_MOVE_VISITS * weight(rank) > least {
            return choice;
        }
        if node.tried == node.moves && !node.exhausted {
            self.widen(index);
        }
        if node.tried < self.nodes[index].moves { Some(node.tried.into()) } else { choice }
    }

    /// Gives a leaf its first move: the one that its play-out made, whose score is therefore known.
    fn open(&mut self, index: usize) {
        self.pick_one(self.style());
        let child = Node { score: self.nodes[index].score, visits: 1, ..self.store_bundle() };
        let first = self.nodes.len() as u32;
        self.nodes.push(child);
        self.nodes[index] = Node { first, moves: 1, tried: 1, exhausted: self.is_naive(), ..self.nodes[index] };
    }

    /// Finds more moves. The node's moves are copied to the end of the tree to make room.
    fn widen(&mut self, index: usize) {
        let node = self.nodes[index];
        let (first, had) = (self.nodes.len(), usize::from(node.moves));
        self.nodes.extend_from_within(node.first as usize..node.first as usize + had);
        self.known.clear();
        self.known.extend(self.nodes[first..].iter().map(|child| fingerprint(&self.sites[child.sites()])));
        // In a large market the best bundles of one style differ only in their last few sites.
        if (2..8).contains(&had) {
            for style in self.style().extremes() {
                self.pick_one(style);
                self.add_bundle();
            }
        }
        let wanted = (3 * had + 1).min(MOST_MOVES);
        let found = self.picker.pick(&self.board, self.style(), wanted, TREE_STEPS * wanted);
        for place in 0..found {
            self.bundle.clear();
            self.bundle.extend(self.picker.bundle(place));
            self.add_bundle();
        }
        let moves = (self.nodes.len() - first) as u16;
        let exhausted = found < wanted || wanted == MOST_MOVES;
        self.nodes[index] = Node { first: first as u32, moves, exhausted, ..node };
    }

    fn add_bundle(&mut self) {
        if self.known.insert(fingerprint(&self.bundle)) {
            let child = self.store_bundle();
            self.nodes.push(child);
        }
    }

    fn store_bundle(&mut self) -> Node {
        let node = Node { bundle: self.sites.len() as u32, size: self.bundle.len() as u16, ..Node::default() };
        self.sites.extend(&self.bundle);
        node
    }

    /// Moves the child just searched to its place among those tried, and follows the best one's score.
    fn rank(&mut self, index: usize, mut place: usize, sign: f32) {
        let node = self.nodes[index];
        let tried = node.tried.max(place as u16 + 1);
        let children = &mut self.nodes[node.first as usize..][..tried.into()];
        let merit = children[place].score * sign;
        // With no target the rival wins nearly every game, and must still look for our lowest gain.
        let settled = children[place].settled && merit > 0.0 && (sign > 0.0 || self.board.has_target());
        while place > 0 && (settled || children[place - 1].score * sign < merit) {
            children.swap(place - 1, place);
            place -= 1;
        }
        while !settled && children.get(place + 1).is_some_and(|next| next.score * sign > merit) {
            children.swap(place, place + 1);
            place += 1;
        }
        let step = if settled { 1.0 } else { (SMOOTHING + 1.0 / node.visits as f32).min(1.0) };
        let score = step * children[0].score + (1.0 - step) * node.score;
        self.nodes[index] = Node { score, visits: node.visits + 1, tried, settled, ..node };
    }
}

impl Node {
    fn sites(&self) -> Range<usize> {
        self.bundle as usize..self.bundle as usize + usize::from(self.size)
    }
}

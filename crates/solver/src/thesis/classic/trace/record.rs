//! From the steps of a search to its tree.

use landgrab_game::{Firm, SiteSet};
use landgrab_search::game_tree::{Event, GameTree, LOSS, Sink, Step, Value, WIN, Window};

use super::size::Gate;
use super::turns::{Move, State, Turns};
use super::{Exit, Known, Node, Pass, Trace, TraceError};
use crate::allowance::Allowance;
use crate::thesis::classic::algorithm::Algorithm;

const MAX_LISTED: usize = 10;
const MAX_COUNTED: usize = 1000;

pub(super) fn search(turns: &Turns, algorithm: Algorithm, allowance: &Allowance) -> Result<Trace, TraceError> {
    let (nodes, last_steps, passes, gate) = Default::default();
    let mut recorder = Recorder { turns, algorithm, allowance, nodes, last_steps, passes, gate };
    let found = turns.search(algorithm, &mut recorder).map_err(|_| TraceError::Stopped)?;
    for root in 0..recorder.nodes.len() {
        if recorder.nodes[root].bundle.is_none() {
            recorder.complete(root, &turns.root, Some(&found.line))?;
        }
    }
    let Recorder { nodes, mut passes, .. } = recorder;
    // A merit of SSS* stands until the next is lower, and the last is the value.
    let mut merit = Known::Exact(found.value);
    for pass in passes.iter_mut().rev() {
        pass.known = if algorithm == Algorithm::Sss { merit } else { nodes[pass.root].known };
        merit = Known::AtMost(pass.window.beta);
    }
    Ok(Trace { value: found.value, line: found.line.into_iter().map(|(_, bundle)| bundle).collect(), nodes, passes })
}

struct Recorder<'a> {
    turns: &'a Turns<'a>,
    algorithm: Algorithm,
    allowance: &'a Allowance,
    nodes: Vec<Node>,
    /// The last step at each node.
    last_steps: Vec<Event>,
    passes: Vec<Pass>,
    gate: Gate,
}

impl Sink<Move> for Recorder<'_> {
    fn step(&mut self, step: Step<'_, Move>) {
        if !self.gate.admits(&step) {
            return;
        }
        if step.event == Event::Enter {
            return self.enter(step.path, step.window);
        }
        let node = self.find(step.path);
        self.last_steps[node] = step.event;
    }

    fn should_stop(&mut self) -> bool {
        self.allowance.is_spent()
    }
}

impl Recorder<'_> {
    /// Every algorithm enters a position's moves in their order, so a move's place is also its child's.
    fn find(&self, path: &[Move]) -> usize {
        let root = self.passes.last().map_or(0, |pass| pass.root);
        path.iter().fold(root, |node, &(place, _)| self.nodes[node].children[place])
    }

    fn enter(&mut self, path: &[Move], window: Window) {
        let (index, unknown) = (self.nodes.len(), Known::AtMost(WIN));
        let (mut mover, mut bundle) = (self.turns.root.position.mover(), None);
        if let Some(((_, chosen), above)) = path.split_last() {
            let parent = self.find(above);
            self.nodes[parent].children.push(index);
            (mover, bundle) = (self.nodes[parent].mover.other(), Some(chosen.clone()));
            if self.algorithm == Algorithm::Sss && self.passes.last().is_some_and(|pass| pass.window != window) {
                self.passes.push(Pass { root: 0, window, known: unknown });
            }
        } else {
            self.passes.push(Pass { root: index, window, known: unknown });
        }
        self.last_steps.push(Event::Enter);
        self.nodes.push(Node {
            bundle,
            mover,
            pass: self.passes.len() - 1,
            window,
            known: unknown,
            exit: Exit::Open,
            is_best: false,
            children: Vec::new(),
            unsearched: Vec::new(),
            unsearched_count: Some(0),
        });
    }

    /// Fills in what the steps do not say, and gives the least and the most that the node can be worth by the tree
    /// below it. `line` is the rest of the best line, if the node lies on it.
    fn complete(&mut self, index: usize, state: &State, line: Option<&[Move]>) -> Result<[Value; 2], TraceError> {
        if self.allowance.is_spent() {
            return Err(TraceError::Stopped);
        }
        let (range, exit, value) = match self.last_steps[index] {
            Event::Leaf(value) => ([value; 2], self.turns.ending(state).map_or(Exit::Leaf, Exit::Ended), value),
            Event::Recall(bound) if bound >= self.nodes[index].window.beta => ([bound, WIN], Exit::Recalled, bound),
            Event::Recall(bound) => ([LOSS, bound], Exit::Recalled, bound),
            Event::Leave(value) | Event::Cut(value) => {
                let range = self.complete_moves(index, state, line)?;
                (range, if self.nodes[index].unsearched.is_empty() { Exit::Searched } else { Exit::Cut }, value)
            }
            _ => {
                let range = self.complete_moves(index, state, line)?;
                (range, Exit::Open, range[1])
            }
        };
        let node = &mut self.nodes[index];
        (node.exit, node.is_best) = (exit, line.is_some());
        node.known = match range {
            [least, most] if least == value && most == value => Known::Exact(value),
            [_, most] if most <= value => Known::AtMost(value),
            _ => Known::AtLeast(value),
        };
        Ok(range)
    }

    fn complete_moves(&mut self, index: usize, state: &State, line: Option<&[Move]>) -> Result<[Value; 2], TraceError> {
        let mut moves = self.turns.moves(state, 1);
        let mut ranges = Vec::new();
        for (child, chosen) in self.nodes[index].children.clone().into_iter().zip(&mut moves) {
            let rest = line.and_then(<[Move]>::split_first).filter(|(best, _)| **best == chosen).map(|(_, rest)| rest);
            ranges.push(self.complete(child, &self.turns.play(state, &chosen), rest)?);
        }
        let listed: Vec<SiteSet> = moves.by_ref().take(MAX_LISTED).map(|(_, bundle)| bundle).collect();
        let count = listed.len() + moves.take(MAX_COUNTED).count();
        ranges.extend((count > 0).then_some([LOSS, WIN]));
        let node = &mut self.nodes[index];
        (node.unsearched, node.unsearched_count) = (listed, (count <= MAX_COUNTED).then_some(count));
        let prefer = if node.mover == Firm::Us { Value::max } else { Value::min };
        Ok([0, 1].map(|end| ranges.iter().map(|range| range[end]).reduce(prefer).unwrap_or([LOSS, WIN][end])))
    }
}

//! Runs searches of growing effort, for one firm or for both side by side, until one succeeds.

mod rota;

use std::sync::Arc;

use landgrab_game::{Firm, Game, Position};
use landgrab_proof::format::{CITE, Rules};
use landgrab_search::and_or::{LemmaId, Outcome};
use landgrab_search::{Cluster, ClusterError};

use self::rota::Settled;
use super::bits::Bits;
use super::checkpoint::{Known, Question};
use super::exact::{Claim, ListWin};
use super::helpers::Helpers;
use super::job::{Job, JobError};
use super::ledger::{Argument, Ledger};
use super::runner::Runner;
use super::steering::{Guide, Lists, Scratch, Tuning};
use super::tree::Node;
use super::verdict::{Prove, Range, Verdict};
use crate::allowance::Allowance;
use crate::options::Options;
use crate::ranks::{Ranks, Role};

/// The attempts' shares are looked at again after this many nodes, and a third of those so far.
const LEAST_NODES: u64 = 256;
/// Past this effort a firm's search has nothing left to add.
const MOST_EFFORT: u32 = 1 << 20;
/// A search of fewer nodes is too short to tell whether the game is close.
const SHORT_SEARCH: f32 = 2000.0;
/// One firm gets at most this many times the other's nodes.
const MOST_FAVOUR: f32 = 8.0;
/// The attempt that does not lead has this weight, unless it has had this many times its share.
const WEIGHT_BESIDE: f32 = 0.6;
const MOST_AHEAD: f32 = 1.5;

/// An endgame's table grows by at most this much for each node that is counted.
const ENDGAME_BYTES_PER_NODE: usize = 1024;

pub(super) struct Driver<const W: usize> {
    guide: Guide<W>,
    runner: Runner<W>,
    scratch: Scratch<W>,
    ledger: Option<Arc<Ledger>>,
    /// What is known of the last position asked about for any target, and the nodes that all such work has counted as.
    lists: Option<Lists<W>>,
    list_nodes: u64,
}

/// The search for one firm's win.
struct Attempt<const W: usize> {
    root: Node<W>,
    effort: u32,
    nodes: u64,
    /// Its nodes when it last failed, and when it failed before that.
    failures: [u64; 2],
    /// The evaluation's confidence in the root.
    confidence: f32,
}

impl<const W: usize> Attempt<W> {
    fn new(root: Node<W>, confidence: f32) -> Attempt<W> {
        Attempt { root, effort: 0, nodes: 0, failures: [0; 2], confidence }
    }

    /// Its claim to a share of the nodes, which each failure weakens.
    fn promise(&self, tuning: &Tuning) -> f32 {
        let lead = 1.0 + tuning.favour * self.confidence.abs();
        (if self.confidence > 0.0 { lead } else { 1.0 / lead }) / (1.0 + self.effort as f32 * tuning.favour_per_effort)
    }

    /// Raises the effort, by more where the last rise made little difference.
    fn try_harder(&mut self, tuning: &Tuning) {
        let [last, before] = self.failures;
        let is_flat = last > 64 && self.nodes - last < 2 * (last - before);
        self.effort += (self.effort / if is_flat { 2 } else { 4 }).max(tuning.effort_step as u32).max(1);
        self.failures = [self.nodes, last];
    }

    /// Raises the effort of a long search in a close game. It may never fail, yet labour at blind
    /// turns that are barely true.
    fn lose_patience(&mut self, tuning: &Tuning) {
        let closeness = 1.0 / (1.0 + 0.5 * self.confidence.max(0.0).powi(2));
        let least = tuning.impatience * closeness * (1.0 + self.nodes as f32 / SHORT_SEARCH).log2();
        self.effort = self.effort.max(least as u32);
    }
}

/// A successful search.
struct Success<const W: usize> {
    attempt: usize,
    through: Option<Node<W>>,
    lemma: Option<LemmaId>,
}

impl<const W: usize> Driver<W> {
    pub fn new(guide: Guide<W>, options: &Options, ledger: Option<&Arc<Ledger>>) -> Driver<W> {
        let runner = Runner::new(&guide, options, ledger.map(|ledger| ledger.archive()));
        Driver::with_runner(guide, runner, ledger)
    }

    pub fn for_job(
        game: &Game,
        position: &Position,
        options: &Options,
        job: (Job, Question),
        ledger: Option<&Arc<Ledger>>,
    ) -> Result<Driver<W>, JobError> {
        let guide = Guide::new(game, options);
        let runner = Runner::for_job(&guide, game, position, options, job, ledger.map(|ledger| ledger.archive()))?;
        Ok(Driver::with_runner(guide, runner, ledger))
    }

    fn with_runner(guide: Guide<W>, runner: Runner<W>, ledger: Option<&Arc<Ledger>>) -> Driver<W> {
        Driver { guide, runner, scratch: Scratch::default(), ledger: ledger.cloned(), lists: None, list_nodes: 0 }
    }

    fn enter(&self, position: &Position, winner: Firm, target: i64, argument: impl FnOnce() -> Argument) {
        let endings = &self.guide.endings;
        let rules = if endings.races(Firm::Rival) || endings.max_passes().is_some() { Rules::Own } else { Rules::Gain };
        if let Some(ledger) = &self.ledger {
            ledger.enter((rules, position.clone(), winner), target, argument);
        }
    }

    /// Puts the attempts to the searcher, each in the place of its index.
    fn begin(&mut self, attempts: &[Attempt<W>]) {
        for (place, Attempt { root, effort, .. }) in attempts.iter().enumerate() {
            match place {
                0 => self.runner.searcher.begin(root.clone(), *effort),
                _ => self.runner.searcher.begin_in(place, root.clone(), *effort),
            }
        }
    }

    /// Gives each attempt its share of the nodes, up to node `last`. The one that is furthest behind leads, and the other
    /// gets the workers that have nothing likelier to do.
    fn run(&mut self, attempts: &mut [Attempt<W>], allowance: &Allowance, last: u64) -> Option<Success<W>> {
        let tuning = &{ self.guide.tuning };
        loop {
            // The evaluation can be badly wrong, so neither firm is ever starved.
            let best = attempts.iter().map(|attempt| attempt.promise(tuning)).fold(f32::MIN, f32::max);
            let load = |attempt: &Attempt<W>| {
                let load = (attempt.nodes + 32) as f32 * (best / attempt.promise(tuning)).min(MOST_FAVOUR);
                if attempt.effort <= MOST_EFFORT { load } else { f32::INFINITY }
            };
            let loads = attempts.iter().map(load).enumerate();
            let (leader, least) = loads.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, load)| load.is_finite())?;
            for (place, attempt) in attempts.iter().enumerate() {
                let beside = if load(attempt) < MOST_AHEAD * least { WEIGHT_BESIDE } else { 0.0 };
                self.runner.searcher.set_weight(place, if place == leader { 1.0 } else { beside });
            }
            let spent: u64 = attempts.iter().map(|attempt| attempt.nodes).sum();
            let nodes = last.saturating_sub(self.runner.searcher.nodes()).min(spent / 3 + LEAST_NODES);
            let outcomes = self.runner.search(&self.guide, attempts.len(), nodes, allowance);
            let is_cut_short = outcomes.iter().any(|outcome| !matches!(outcome, Outcome::Stopped));
            for (place, (attempt, outcome)) in attempts.iter_mut().zip(outcomes).enumerate() {
                let effort = attempt.effort;
                attempt.nodes = self.runner.searcher.nodes_in(place);
                match outcome {
                    Outcome::Proved { through, lemma, .. } => return Some(Success { attempt: place, through, lemma }),
                    Outcome::Failed => attempt.try_harder(tuning),
                    _ if place == leader && !is_cut_short => attempt.lose_patience(tuning),
                    _ => {}
                }
                if attempt.effort != effort {
                    self.runner.searcher.begin_in(place, attempt.root.clone(), attempt.effort);
                }
            }
            if self.runner.searcher.nodes() >= last || allowance.is_spent() {
                return None;
            }
        }
    }

    /// The bundle with which the winner, who is to move, wins `claim`.
    fn bundle(&mut self, claim: Claim<W>, through: Option<Node<W>>, allowance: &Allowance) -> Option<Bits<W>> {
        let through = match through {
            Some(node) => node,
            // The table knows that it wins, but not how. It knows the same of the next position.
            None => {
                let attempts = &mut [Attempt::new(Node::Choice(claim), 0.0)];
                self.begin(attempts);
                self.run(attempts, allowance, self.last_node(allowance))?.through?
            }
        };
        Some(match through {
            Node::Won(open) => claim.sites.open - open,
            Node::Claim(next, _) | Node::Case { claim: next, .. } | Node::Finish(next) | Node::Choice(next) => {
                claim.sites.open - next.sites.open
            }
        })
    }

    fn last_node(&self, allowance: &Allowance) -> u64 {
        allowance.nodes().map_or(u64::MAX, |nodes| self.runner.searcher.nodes().saturating_add(nodes))
    }
}

impl<const W: usize> Prove for Driver<W> {
    fn set_target(&mut self, target: i64) {
        self.guide.market.endings = self.guide.endings.with_target(target);
    }

    fn nodes(&self) -> u64 {
        self.runner.searcher.nodes() + self.list_nodes
    }

    fn bytes(&self) -> usize {
        let endgames = (self.runner.searcher.nodes() as usize).saturating_mul(ENDGAME_BYTES_PER_NODE);
        self.runner.searcher.table_bytes() + endgames.min(self.guide.memory.endgame)
    }

    fn prove(&mut self, firms: &[Firm], position: &Position, allowance: &Allowance) -> Option<Verdict> {
        if let Some(winner) = position.outcome(&self.guide.endings).map(|outcome| outcome.winner) {
            self.enter(position, winner, self.guide.target(), Argument::default);
            return firms.contains(&winner).then_some(Verdict { winner, bundle: None });
        }
        let claims: Vec<_> = firms.iter().map(|&firm| self.guide.claim(position, firm)).collect();
        let attempt = |&claim: &Claim<W>| {
            let evaluation = self.guide.assess(&claim, false, &mut self.scratch);
            Attempt::new(Node::Claim(claim, None), evaluation.confidence)
        };
        let mut attempts: Vec<_> = claims.iter().map(attempt).collect();
        let success = match self.take_turns(firms, position, &mut attempts, allowance)? {
            Settled::ByLists(verdict) => return firms.contains(&verdict.winner).then_some(verdict),
            Settled::BySearch(success) => success,
        };
        let (winner, claim) = (firms[success.attempt], claims[success.attempt]);
        self.lists.iter_mut().for_each(|lists| lists.hear(winner, self.guide.target()));
        if let Some(lemma) = success.lemma {
            let lemma = Some((self.runner.searcher.archive(), lemma));
            self.enter(position, winner, self.guide.target(), || Argument { opening: None, steps: vec![CITE], lemma });
        }
        if winner != position.mover() {
            return Some(Verdict { winner, bundle: None });
        }
        let bundle = match self.guide.sure_bundle(&claim, &mut self.scratch) {
            Some(bundle) => bundle,
            None => self.bundle(claim, success.through, allowance)?,
        };
        Some(Verdict { winner, bundle: Some(self.guide.unranked(bundle)) })
    }

    fn range(&self, position: &Position) -> Range {
        let lists = self.lists.as_ref().filter(|lists| lists.is_about(&self.guide, position));
        let [floor, ceiling] = lists.map_or([None; 2], Lists::range);
        let bundle = |win: &ListWin<W>| (position.mover() == Firm::Us).then(|| self.guide.unranked(win.bundle()));
        Range { floor: floor.map(|win| (win.gain(), bundle(win))), ceiling: ceiling.map(ListWin::gain) }
    }

    fn lean_on(&mut self, ranks: Option<&Arc<Ranks>>, role: Role) {
        let kept = self.runner.helpers.take();
        let helpers = |ranks| {
            kept.filter(|kept| kept.are(ranks))
                .unwrap_or_else(|| Helpers::new(Arc::clone(ranks), role, self.runner.records))
        };
        self.runner.helpers = ranks.map(helpers);
    }

    fn end_call(&mut self, allowance: &Allowance) {
        self.runner.helpers.iter_mut().for_each(|helpers| helpers.dismiss(&self.runner.searcher, allowance));
    }

    fn serve(&mut self, cluster: &Cluster, options: &Options) -> Result<(), ClusterError> {
        self.runner.serve(&self.guide, cluster, options)
    }

    fn note(&mut self, known: Known) {
        self.runner.note(known);
    }

    fn finish(&mut self) -> Result<(), ClusterError> {
        self.runner.finish(&self.guide)
    }
}

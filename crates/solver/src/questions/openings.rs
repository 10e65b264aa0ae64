//! The mover's bundles, best first.

use std::cmp::Ordering;

use landgrab_game::{Firm, Game, Position};

use super::advice::Method;
use super::facts::Facts;
use super::inquiry::Inquiry;
use super::results::{Opening, Openings};
use super::variant::with_rules;
use crate::allowance::Allowance;
use crate::engine::Engine;
use crate::options::Options;
use crate::prover::{Prover, Verdict};

/// If the mover has more bundles than this, only those that the engine likes best are ranked.
pub(super) const MOST_BUNDLES: usize = 2_000;
/// The same, when every bundle was asked for.
pub(super) const MOST_LISTED: usize = 100_000;
/// The engine's and the prover's nodes for each bundle in their first rounds.
const FIRST_NODES: u64 = 64;

struct Candidate {
    opening: Opening,
    after: Position,
    price: i64,
    /// Whether it is a pass of ours that only repeats the position.
    repeats: bool,
    /// The engine's score for the mover.
    merit: f32,
    /// How long the engine expects the game to go on.
    length: u64,
    /// How many rounds of the engine's search it has survived.
    rounds: u32,
}

struct Ranking<'a> {
    game: &'a Game,
    position: &'a Position,
    top: usize,
    engine: Engine<'a>,
    candidates: Vec<Candidate>,
    nodes: u64,
}

impl Inquiry<'_> {
    pub fn openings(&mut self, top: Option<usize>, allowance: &Allowance) -> Openings {
        let (game, position) = (self.game, self.position);
        if game.outcome(position).is_some() {
            return Openings { complete: true, considered_all: true, ..Openings::default() };
        }
        let top = top.unwrap_or(usize::MAX);
        if !self.has_target() {
            self.advise(Method::FIRST, &allowance.share(0.25));
            let found = self.openings_by_gain(top, 0.8, allowance);
            return Openings { nodes: allowance.nodes_spent(), ..found };
        }
        let mut found = self.openings_by_winner(top, &allowance.share(0.85));
        self.expect_gains(&mut found.openings, 0.1, &allowance.with_grace().share(0.9));
        found
    }

    pub fn openings_by_winner(&mut self, top: usize, allowance: &Allowance) -> Openings {
        let (game, position, engine) = (self.game, self.position, Engine::new(self.game));
        let mut ranking = Ranking { game, position, top, engine, candidates: Vec::new(), nodes: 0 };
        let prover = self.provers.own(game, self.options);
        let before = prover.nodes();
        if self.facts.verdict().is_none()
            && let Some(verdict) = prover.decide(position, &allowance.share(0.3))
        {
            self.facts.learn_verdict(game, position, verdict);
        }
        let considered_all = ranking.gather(self.facts, &allowance.with_grace().share(0.3));
        ranking.prove(prover, &allowance.share(0.6));
        ranking.nodes = prover.nodes() - before;
        if position.mover() == Firm::Us {
            ranking.time_wins(&self.provers.spare(self.options), &allowance.share(0.6));
        }
        let other = Verdict { winner: position.mover().other(), bundle: None };
        if considered_all && ranking.candidates.iter().all(|candidate| candidate.class(position.mover()) == 2) {
            self.facts.learn_verdict(game, position, other);
        } else if self.facts.verdict().is_some_and(|verdict| verdict.winner == other.winner) {
            // That proof covers every opening, whether or not there was time to find it again for each.
            ranking.candidates.iter_mut().for_each(|candidate| candidate.settle(other.clone()));
        }
        ranking.refine(&allowance.with_grace().share(0.85));
        for candidate in ranking.candidates.iter().filter(|candidate| candidate.opening.proved) {
            self.facts.learn_opening(game, position, &candidate.opening);
        }
        let (considered, nodes) = (ranking.candidates.len(), ranking.nodes + ranking.engine.nodes());
        let openings = ranking.candidates.into_iter().take(top).map(|candidate| candidate.opening).collect();
        Openings { openings, complete: considered_all && considered <= top, considered, considered_all, nodes }
    }
}

impl Candidate {
    /// 0 for a proved win of the `mover`, 1 for what is not proved, 2 for a proved loss.
    fn class(&self, mover: Firm) -> u8 {
        if self.opening.proved { 2 * u8::from(self.opening.winner != mover) } else { 1 }
    }

    fn compare(&self, other: &Candidate, mover: Firm) -> Ordering {
        let loses = |of: &Candidate| of.opening.winner != mover;
        let speed =
            |of: &Candidate| (of.opening.within.unwrap_or(u64::MAX), if mover == Firm::Us { 0 } else { of.length });
        let among_equals = match self.class(mover) {
            0 => speed(self).cmp(&speed(other)),
            _ => other.rounds.cmp(&self.rounds).then(other.merit.total_cmp(&self.merit)),
        };
        // Once it is timed, a repeating pass is a turn slower than the best win, and needs no special place.
        let stalls = |of: &Candidate| of.repeats && of.opening.within.is_none() && !loses(of);
        let tier = |of: &Candidate| (loses(of), stalls(of), of.class(mover));
        tier(self).cmp(&tier(other)).then(among_equals).then(self.price.cmp(&other.price))
    }

    fn consult(&mut self, engine: &mut Engine, mover: Firm, allowance: &Allowance) {
        let opinion = engine.think(&self.after, allowance);
        (self.merit, self.length) = (if mover == Firm::Us { opinion.score } else { -opinion.score }, opinion.turns);
        if !self.opening.proved {
            self.opening.winner = opinion.winner();
        }
        if self.class(mover) != 2 || self.opening.reply.is_none() {
            self.opening.reply = Some(opinion.intent.bundle());
        }
    }

    fn settle(&mut self, verdict: Verdict) {
        (self.opening.winner, self.opening.proved) = (verdict.winner, true);
        self.opening.reply = verdict.bundle.or(self.opening.reply.take());
    }
}

impl Ranking<'_> {
    fn sort(&mut self) {
        let mover = self.position.mover();
        self.candidates.sort_by(|a, b| a.compare(b, mover));
        // The rival can answer such a pass with its own for ever, so any hope is better advice.
        if matches!(&self.candidates[..], [first, second, ..] if first.repeats && second.class(mover) < 2) {
            self.candidates.swap(0, 1);
        }
    }

    /// Lists the bundles to rank, with a first estimate of each. Says whether they are all that are legal.
    fn gather(&mut self, facts: &Facts, allowance: &Allowance) -> bool {
        let (game, position, mover) = (self.game, self.position, self.position.mover());
        let most = self.top.clamp(MOST_BUNDLES, MOST_LISTED);
        let legal: Vec<_> = game.bundles(position).take(most + 1).take_while(|_| !allowance.is_spent()).collect();
        let few = legal.len() <= most && !allowance.is_spent();
        // The best come first, since time may run out.
        let winning = facts.verdict().and_then(|verdict| verdict.bundle.clone());
        let mut bundles: Vec<_> = winning.iter().chain(facts.openings().keys()).cloned().collect();
        bundles.push(
            self.engine
                .think(position, &allowance.share(0.3).with_nodes(if few { 0 } else { 1 << 20 }))
                .intent
                .bundle(),
        );
        bundles.extend(self.engine.ideas(position, if few { 20 } else { MOST_BUNDLES }));
        bundles.extend(legal.into_iter().filter(|_| few));
        let mut seen = std::collections::HashSet::new();
        for buy in bundles.iter().filter(|&bundle| seen.insert(bundle)) {
            let known = facts.openings().get(buy).cloned();
            if allowance.is_spent() && !self.candidates.is_empty() && known.is_none() {
                return false;
            }
            let opening = known.unwrap_or(Opening::new(buy.clone(), mover));
            let (after, price) = (game.after(position, buy), game.model().outlay(mover, buy));
            let repeats = buy.is_empty() && game.pass_repeats(position);
            let mut candidate = Candidate { opening, after, price, repeats, merit: 0.0, length: 0, rounds: 0 };
            if let Some(outcome) = game.outcome(&candidate.after) {
                candidate.settle(Verdict { winner: outcome.winner, bundle: None });
                candidate.merit = f32::NEG_INFINITY;
            } else if !candidate.opening.proved || !allowance.is_spent() {
                candidate.consult(&mut self.engine, mover, &allowance.with_nodes(FIRST_NODES));
            }
            if winning.as_ref() == Some(buy) {
                candidate.settle(Verdict { winner: mover, bundle: None });
            }
            self.candidates.push(candidate);
        }
        few
    }

    /// Proves candidates, the best first and with more nodes in each round, until the list is known.
    fn prove(&mut self, prover: &mut Prover, allowance: &Allowance) {
        let mover = self.position.mover();
        let mut nodes = FIRST_NODES;
        loop {
            self.sort();
            let wins = self.candidates.iter().filter(|c| c.class(mover) == 0 && !c.repeats).count();
            // Once there are enough wins of ours, the others matter only if they win as soon, which is asked later.
            let enough = mover == Firm::Us && wins >= self.top;
            if enough || allowance.is_spent() || self.candidates.iter().all(|candidate| candidate.opening.proved) {
                return;
            }
            for (place, candidate) in self.candidates.iter_mut().filter(|c| !c.opening.proved).enumerate() {
                // Those that are unlikely to make the list get less, and wait for a later round.
                let allowed = nodes / (place / self.top.max(1) + 1) as u64;
                if allowance.is_spent() || allowed < FIRST_NODES / 4 {
                    break;
                }
                if let Some(verdict) = prover.decide(&candidate.after, &allowance.with_nodes(allowed)) {
                    candidate.settle(verdict);
                }
            }
            nodes = nodes.saturating_mul(4);
        }
    }

    /// Finds how soon each of our openings wins, by asking whether it does under shorter horizons.
    fn time_wins(&mut self, options: &Options, allowance: &Allowance) {
        let Some(first) = self.candidates.iter().find(|candidate| candidate.class(Firm::Us) == 0) else { return };
        let left = self.game.model().endings().turns_left(self.position.turns(Firm::Us)).unwrap_or(u64::MAX);
        let mut pending: Vec<_> =
            (0..self.candidates.len()).filter(|&i| self.candidates[i].class(Firm::Us) < 2).collect();
        let (mut short, mut turns, mut stride) = (0u64, (first.length / 2 + 1).min(left), 1u64);
        let mut timed = 0;
        while timed < self.top && short < left && !allowance.is_spent() {
            let sooner = self.winning_within(options, &pending, turns, &allowance.share(0.5));
            pending.retain(|index| sooner.binary_search(index).is_err());
            timed += sooner.len();
            self.bisect(options, sooner, (short, turns), &allowance.share(0.7));
            if pending.iter().all(|&index| !self.candidates[index].opening.proved) {
                break;
            }
            (short, turns, stride) = (turns, turns.saturating_add(stride).min(left), stride.saturating_mul(2));
        }
    }

    /// Narrows the turns of a `group` that wins within `long` turns, and is not known to within `short`.
    fn bisect(&mut self, options: &Options, mut group: Vec<usize>, (short, long): (u64, u64), allowance: &Allowance) {
        if long - short > 1 && !group.is_empty() && !allowance.is_spent() {
            let middle = short + (long - short) / 2;
            let sooner = self.winning_within(options, &group, middle, &allowance.share(0.5));
            group.retain(|index| sooner.binary_search(index).is_err() && sooner.len() < self.top);
            self.bisect(options, sooner, (short, middle), &allowance.share(0.7));
            self.bisect(options, group, (middle, long), allowance);
        }
    }

    /// Those of `group` that are proved to win within this many of our turns, in rising order.
    fn winning_within(&mut self, options: &Options, group: &[usize], turns: u64, allowance: &Allowance) -> Vec<usize> {
        let horizon = self.position.turns(Firm::Us).saturating_add(turns);
        let hurried = with_rules(self.game, |rules| rules.horizon = Some(horizon));
        let mut prover = Prover::new(&hurried, options);
        let (mut open, mut winning, mut nodes) = (group.to_vec(), Vec::new(), FIRST_NODES);
        while !open.is_empty() && !allowance.is_spent() {
            open.retain(|&index| {
                let candidate = &mut self.candidates[index];
                let verdict = if allowance.is_spent() {
                    None
                } else {
                    prover.decide(&candidate.after, &allowance.with_nodes(nodes))
                };
                if verdict.as_ref().is_some_and(|verdict| verdict.winner == Firm::Us) {
                    candidate.settle(Verdict { winner: Firm::Us, bundle: None });
                    candidate.opening.within = Some(candidate.opening.within.map_or(turns, |known| known.min(turns)));
                    winning.push(index);
                }
                verdict.is_none()
            });
            nodes = nodes.saturating_mul(4);
        }
        self.nodes += prover.nodes();
        winning.sort_unstable();
        winning
    }

    /// Improves the estimates and the replies: each round gives the best third three times the nodes.
    fn refine(&mut self, allowance: &Allowance) {
        let mover = self.position.mover();
        self.sort();
        // More thought cannot change a proved verdict, so a list of those gets little.
        let guessing = self.candidates.iter().take(self.top).any(|candidate| !candidate.opening.proved);
        let (mut contenders, mut nodes) = (self.candidates.len(), FIRST_NODES);
        while nodes < if guessing { 1 << 22 } else { 1 << 10 } {
            (contenders, nodes) = ((contenders / 3).max(self.top).min(contenders), nodes * 3);
            for candidate in self.candidates[..contenders].iter_mut().filter(|c| c.opening.reply.is_some()) {
                if allowance.is_spent() {
                    return self.sort();
                }
                candidate.consult(&mut self.engine, mover, &allowance.with_nodes(nodes));
                candidate.rounds += 1;
            }
            self.sort();
        }
    }
}

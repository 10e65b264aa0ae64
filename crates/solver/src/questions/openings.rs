//! The mover's bundles, best first.

use std::cmp::Ordering;

use landgrab_game::{Firm, Game, Position, SiteSet};

use super::variant::with_rules;
use crate::engine::{Engine, Opinion};
use crate::options::{Budget, Options};
use crate::prover::{Prover, Verdict};
use crate::solve::with_grace;

/// If the mover has more bundles than this, only those that the engine likes best are ranked.
const MOST_BUNDLES: usize = 2_000;
/// The same, when every bundle was asked for.
const MOST_LISTED: usize = 100_000;
/// The engine's and the prover's nodes for each bundle in their first rounds.
const FIRST_NODES: u64 = 64;

/// A bundle that the mover can buy, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The bundle.
    pub buy: SiteSet,
    /// The firm that then wins, or that is expected to.
    pub winner: Firm,
    /// Whether that is proved.
    pub proved: bool,
    /// For an opening of ours: a number of our turns, this one included, within which we are proved
    /// to win. It is the least such number unless time ran out.
    pub within: Option<u64>,
    /// The other firm's best reply, unless the game is over. If that firm is the proved winner, the
    /// reply keeps its win.
    pub reply: Option<SiteSet>,
}

/// The result of [`openings`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Openings {
    /// Best first for the mover: proved wins (the sooner, then the cheaper), estimated wins, estimated
    /// losses, and proved losses (the closer first). A pass of ours that only repeats the position is
    /// first only if all else is proved to lose. There are none if the game is over.
    pub openings: Vec<Opening>,
    /// Whether `openings` holds every legal bundle.
    pub complete: bool,
    /// How many bundles were ranked.
    pub considered: usize,
    /// Whether those were all the legal bundles.
    pub considered_all: bool,
    /// Positions looked at.
    pub nodes: u64,
}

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
    options: &'a Options,
    top: usize,
    engine: Engine<'a>,
    candidates: Vec<Candidate>,
    nodes: u64,
}

/// The mover's `top` best bundles, or with `None` all of them, each with the best reply.
///
/// Where there are too many to rank (see [`Openings::considered_all`]), the most promising are ranked.
pub fn openings(game: &Game, position: &Position, top: Option<usize>, options: &Options) -> Openings {
    let budget: Budget = options.budget();
    if game.outcome(position).is_some() {
        return Openings { complete: true, considered_all: true, ..Openings::default() };
    }
    let (top, engine) = (top.unwrap_or(usize::MAX), Engine::new(game));
    let mut ranking: Ranking = Ranking { game, position, options, top, engine, candidates: Vec::new(), nodes: 0 };
    let mut prover: Prover = Prover::new(game, options);
    let verdict: Option<Verdict> = prover.decide(position, &budget.share(0.3));
    let considered_all: bool = ranking.gather(verdict.as_ref(), &with_grace(&budget).share(0.3));
    ranking.prove(&mut prover, &budget.share(0.6));
    ranking.nodes = prover.nodes();
    drop(prover);
    if position.mover() == Firm::Us {
        ranking.time_wins(&budget.share(0.6));
    }
    ranking.refine(&with_grace(&budget).share(0.85));
    let (considered, nodes) = (ranking.candidates.len(), ranking.nodes + ranking.engine.nodes());
    let openings: Vec<Opening> = ranking.candidates.into_iter().take(top).map(|candidate| candidate.opening).collect();
    Openings { openings, complete: considered_all && considered <= top, considered, considered_all, nodes }
}

/// Whether a round of passes leaves the same cash and brings no forfeit nearer.
fn passing_changes_nothing(game: &Game, position: &Position) -> bool {
    game.scenario().max_passes.is_none() && Firm::BOTH.into_iter().all(|firm| game.income(position, firm) == 0)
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
        let among_equals: Ordering = match self.class(mover) {
            0 => speed(self).cmp(&speed(other)),
            _ => other.rounds.cmp(&self.rounds).then(other.merit.total_cmp(&self.merit)),
        };
        // Once it is timed, a repeating pass is a turn slower than the best win, and needs no special place.
        let stalls = |of: &Candidate| of.repeats && of.opening.within.is_none() && !loses(of);
        let tier = |of: &Candidate| (loses(of), stalls(of), of.class(mover));
        tier(self).cmp(&tier(other)).then(among_equals).then(self.price.cmp(&other.price))
    }

    fn consult(&mut self, engine: &mut Engine, mover: Firm, budget: &Budget) {
        let opinion: Opinion = engine.think(&self.after, budget);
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
        let mover: Firm = self.position.mover();
        self.candidates.sort_by(|a, b| a.compare(b, mover));
        // The rival can answer such a pass with its own for ever, so any hope is better advice.
        if matches!(&self.candidates[..], [first, second, ..] if first.repeats && second.class(mover) < 2) {
            self.candidates.swap(0, 1);
        }
    }

    /// Lists the bundles to rank, with a first estimate of each. Says whether they are all that are legal.
    fn gather(&mut self, verdict: Option<&Verdict>, budget: &Budget) -> bool {
        let (game, position, mover) = (self.game, self.position, self.position.mover());
        let most: usize = self.top.clamp(MOST_BUNDLES, MOST_LISTED);
        let legal: Vec<SiteSet> = game.bundles(position).take(most + 1).take_while(|_| !budget.is_spent()).collect();
        let few: bool = legal.len() <= most && !budget.is_spent();
        // The best come first, since time may run out.
        let winning: Option<SiteSet> = verdict.and_then(|verdict| verdict.bundle.clone());
        let mut bundles: Vec<SiteSet> = winning.iter().cloned().collect();
        bundles.push(
            self.engine.think(position, &budget.share(0.3).with_nodes(if few { 0 } else { 1 << 20 })).intent.bundle(),
        );
        bundles.extend(self.engine.ideas(position, if few { 20 } else { MOST_BUNDLES }));
        bundles.extend(legal.into_iter().filter(|_| few));
        let mut seen: std::collections::HashSet<&SiteSet> = std::collections::HashSet::new();
        for buy in bundles.iter().filter(|&bundle| seen.insert(bundle)) {
            if budget.is_spent() && !self.candidates.is_empty() {
                return false;
            }
            let opening: Opening =
                Opening { buy: buy.clone(), winner: mover, proved: false, within: None, reply: None };
            let (after, price) = (game.after(position, buy), game.price(buy));
            let repeats: bool = mover == Firm::Us && buy.is_empty() && passing_changes_nothing(game, position);
            let mut candidate: Candidate =
                Candidate { opening, after, price, repeats, merit: 0.0, length: 0, rounds: 0 };
            if let Some(outcome) = game.outcome(&candidate.after) {
                candidate.settle(Verdict { winner: outcome.winner, bundle: None });
                candidate.merit = f32::NEG_INFINITY;
            } else {
                candidate.consult(&mut self.engine, mover, &budget.with_nodes(FIRST_NODES));
            }
            if winning.as_ref() == Some(buy) {
                candidate.settle(Verdict { winner: mover, bundle: None });
            }
            self.candidates.push(candidate);
        }
        few
    }

    /// Proves candidates, the best first and with more nodes in each round, until the list is known.
    fn prove(&mut self, prover: &mut Prover, budget: &Budget) {
        let mover: Firm = self.position.mover();
        let mut nodes: u64 = FIRST_NODES;
        loop {
            self.sort();
            let wins: usize = self.candidates.iter().filter(|c| c.class(mover) == 0 && !c.repeats).count();
            // Once there are enough wins of ours, the others matter only if they win as soon, which is asked later.
            let enough: bool = mover == Firm::Us && wins >= self.top;
            if enough || budget.is_spent() || self.candidates.iter().all(|candidate| candidate.opening.proved) {
                return;
            }
            for (place, candidate) in self.candidates.iter_mut().filter(|c| !c.opening.proved).enumerate() {
                // Those that are unlikely to make the list get less, and wait for a later round.
                let allowed: u64 = nodes / (place / self.top.max(1) + 1) as u64;
                if budget.is_spent() || allowed < FIRST_NODES / 4 {
                    break;
                }
                if let Some(verdict) = prover.decide(&candidate.after, &budget.with_nodes(allowed)) {
                    candidate.settle(verdict);
                }
            }
            nodes = nodes.saturating_mul(4);
        }
    }

    /// Finds how soon each of our openings wins, by asking whether it does under shorter horizons.
    fn time_wins(&mut self, budget: &Budget) {
        let Some(first) = self.candidates.iter().find(|candidate| candidate.class(Firm::Us) == 0) else { return };
        let left: u64 = self.game.scenario().horizon.map_or(u64::MAX, |turns| turns - self.position.turns(Firm::Us));
        let mut pending: Vec<usize> =
            (0..self.candidates.len()).filter(|&i| self.candidates[i].class(Firm::Us) < 2).collect();
        let (mut short, mut turns, mut stride) = (0u64, (first.length / 2 + 1).min(left), 1u64);
        let mut timed: usize = 0;
        while timed < self.top && short < left && !budget.is_spent() {
            let sooner: Vec<usize> = self.winning_within(&pending, turns, &budget.share(0.5));
            pending.retain(|index| sooner.binary_search(index).is_err());
            timed += sooner.len();
            self.bisect(sooner, (short, turns), &budget.share(0.7));
            if pending.iter().all(|&index| !self.candidates[index].opening.proved) {
                break;
            }
            (short, turns, stride) = (turns, turns.saturating_add(stride).min(left), stride.saturating_mul(2));
        }
    }

    /// Narrows the turns of a `group` that wins within `long` turns, and is not known to within `short`.
    fn bisect(&mut self, mut group: Vec<usize>, (short, long): (u64, u64), budget: &Budget) {
        if long - short > 1 && !group.is_empty() && !budget.is_spent() {
            let middle: u64 = short + (long - short) / 2;
            let sooner: Vec<usize> = self.winning_within(&group, middle, &budget.share(0.5));
            group.retain(|index| sooner.binary_search(index).is_err() && sooner.len() < self.top);
            self.bisect(sooner, (short, middle), &budget.share(0.7));
            self.bisect(group, (middle, long), budget);
        }
    }

    /// Those of `group` that are proved to win within this many of our turns, in rising order.
    fn winning_within(&mut self, group: &[usize], turns: u64, budget: &Budget) -> Vec<usize> {
        let horizon: u64 = self.position.turns(Firm::Us).saturating_add(turns);
        let hurried: Game = with_rules(self.game, |rules| rules.horizon = Some(horizon));
        let mut prover: Prover = Prover::new(&hurried, self.options);
        let (mut open, mut winning, mut nodes) = (group.to_vec(), Vec::new(), FIRST_NODES);
        while !open.is_empty() && !budget.is_spent() {
            open.retain(|&index| {
                let candidate: &mut Candidate = &mut self.candidates[index];
                let verdict =
                    if budget.is_spent() { None } else { prover.decide(&candidate.after, &budget.with_nodes(nodes)) };
                if verdict.as_ref().is_some_and(|verdict| verdict.winner == Firm::Us) {
                    candidate.settle(Verdict { winner: Firm::Us, bundle: None });
                    candidate.opening.within = Some(turns);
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
    fn refine(&mut self, budget: &Budget) {
        let mover: Firm = self.position.mover();
        self.sort();
        // More thought cannot change a proved verdict, so a list of those gets little.
        let guessing: bool = self.candidates.iter().take(self.top).any(|candidate| !candidate.opening.proved);
        let (mut contenders, mut nodes) = (self.candidates.len(), FIRST_NODES);
        while nodes < if guessing { 1 << 22 } else { 1 << 10 } {
            (contenders, nodes) = ((contenders / 3).max(self.top).min(contenders), nodes * 3);
            for candidate in self.candidates[..contenders].iter_mut().filter(|c| c.opening.reply.is_some()) {
                if budget.is_spent() {
                    return self.sort();
                }
                candidate.consult(&mut self.engine, mover, &budget.with_nodes(nodes));
                candidate.rounds += 1;
            }
            self.sort();
        }
    }
}

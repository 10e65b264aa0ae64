//! How a claim is proved: the game put to the AND/OR search.
//!
//! Where the winner looks safe, it picks a bundle **blind**: each of its sites that the loser may
//! have becomes a case of its own, and the rest of the loser's purchases stay hidden. Where it does
//! not, or if that fails, the loser's likeliest site is **revealed**, and so on until nothing is
//! hidden. Then the winner tries its bundles one after another, as in a plain game tree.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{CITE, Order, Step};
use landgrab_search::and_or::{Child, Notes, Opened, Problem, Role};

use super::bundles::{Shortlist, Wanted};
use super::claim::{After, Claim, LOSER, Money, Sites, WINNER, capped};
use super::hope::{Hope, Shelf};
use super::market::Market;
use super::network::{Features, NETWORK};
use super::outlook::{MOST_CONFIDENCE, Outlook};
use super::race::Curve;
use super::tuning::TUNING;
use crate::bits::Bits;

/// No node lists more bundles than this, whatever the effort.
const MOST_BUNDLES: usize = 1 << 16;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) enum Node<const W: usize> {
    /// The winner's last turn won. These sites were left.
    Won(Bits<W>),
    /// With its outlook, if that is known.
    Claim(Claim<W>, Option<Outlook>),
    /// A claim that must be proved by naming a bundle, not from the table or by a bound.
    Choice(Claim<W>),
}

#[derive(Default)]
pub(super) struct Scratch<const W: usize> {
    pub shelf: Shelf<W>,
    pub curves: [Curve; 3],
    pub features: Features,
    pub list: Shortlist<W>,
}

/// A turn of the winner, and what it leads to.
#[derive(Clone, Copy)]
struct Turn<const W: usize> {
    bundle: Bits<W>,
    rounds: u64,
    hope: i64,
    /// `None` if it wins.
    next: Option<(Claim<W>, Outlook)>,
}

impl<const W: usize> Turn<W> {
    fn merit(&self) -> f32 {
        self.next.map_or(f32::MAX, |(_, outlook)| outlook.merit())
    }

    fn confidence(&self) -> f32 {
        self.next.map_or(f32::MAX, |(_, outlook)| outlook.confidence)
    }
}

enum Stage<const W: usize> {
    /// The cases in which the loser has a site of the turn's bundle, then the turn.
    Blind(Turn<W>),
    /// The case in which the loser has its likeliest site, if any is hidden.
    Reveal,
    /// The case in which it has not.
    Rest,
    /// The bundles not yet looked at and the turns put off, each with the best last.
    Choose {
        bundles: Vec<Bits<W>>,
        turns: Vec<Turn<W>>,
        tried: u32,
    },
    Done,
}

pub(super) struct Cases<const W: usize> {
    /// The positions that no earlier case has dealt with.
    claim: Claim<W>,
    outlook: Outlook,
    effort: u32,
    /// The loser's best hidden bundle, as last worked out.
    likeliest: Option<Bits<W>>,
    stage: Stage<W>,
}

/// The chance that a claim is proved, roughly.
fn chance(confidence: f32) -> f32 {
    0.5 + 0.5 * confidence / (1.0 + confidence * confidence).sqrt()
}

impl<const W: usize> Problem for Market<W> {
    type Node = Node<W>;
    type Children = Cases<W>;
    type Scratch = Scratch<W>;
    type Key = Sites<W>;
    type Standing = Money;

    const CITE: u8 = CITE;

    fn file(&self, node: &Node<W>) -> Option<(Sites<W>, Money)> {
        if let Node::Claim(claim, _) = node { Some((claim.sites, claim.money)) } else { None }
    }

    fn implies(&self, sites: &Sites<W>, proved: &Money, other: &Money) -> bool {
        self.covers(sites.winner, proved, other)
    }

    fn write_claim(&self, &sites: &Sites<W>, &money: &Money, bytes: &mut Vec<u8>) {
        Claim { sites, money }.write(self.ranking.len(), bytes);
    }

    fn open(&self, node: &Node<W>, effort: u32, scratch: &mut Scratch<W>, notes: &mut Notes) -> Opened<Cases<W>> {
        let (claim, seen) = match node {
            Node::Won(_) => return Opened::Proved,
            Node::Claim(claim, seen) => (claim, *seen),
            Node::Choice(claim) => (claim, None),
        };
        let mut by = |step: Step| {
            notes.write(|bytes| step.write(bytes));
            Opened::Proved
        };
        let is_rival: bool = claim.sites.winner == Firm::Rival;
        if claim.money.gain[LOSER] >= self.target_of(claim.firm(LOSER)) || (claim.sites.open.is_empty() && !is_rival) {
            return Opened::Failed;
        } else if self.forfeits(claim) {
            return by(Step::Forfeit);
        } else if claim.sites.open.is_empty() {
            return by(Step::Race(Order::BestFirst));
        }
        // With too few sites left for us, only a forfeit can give us the game.
        if !is_rival && self.max_passes.is_none() && self.ceiling(claim, WINNER) < self.target {
            return Opened::Failed;
        }
        let outlook: Outlook = seen.unwrap_or_else(|| self.assess(claim, scratch));
        if let (Ok(order), Node::Claim(..)) = (outlook.race, node) {
            return by(Step::Race(order));
        }
        if outlook.confidence < -TUNING.give_up - effort as f32 * TUNING.give_up_per_effort {
            return Opened::Failed;
        }
        let mut cases: Cases<W> = Cases { claim: *claim, outlook, effort, likeliest: None, stage: Stage::Reveal };
        if !claim.sites.hideable.is_empty()
            && let Some(turn) = self.blind_turn(&mut cases, scratch)
        {
            cases.stage = Stage::Blind(turn);
        }
        Opened::Children(cases)
    }

    fn next(&self, cases: &mut Cases<W>, scratch: &mut Scratch<W>, notes: &mut Notes) -> Option<Child<Node<W>>> {
        let hideable: Bits<W> = cases.claim.sites.hideable;
        match cases.stage {
            Stage::Blind(_) if self.forfeits(&cases.claim) => {
                cases.stage = Stage::Rest;
                self.next(cases, scratch, notes)
            }
            Stage::Blind(turn) => match (turn.bundle & hideable).first() {
                Some(site) => Some(self.split(cases, site, notes)),
                None => {
                    cases.stage = Stage::Reveal;
                    let doubt: f32 = (TUNING.blind_sure - turn.confidence()).max(0.0);
                    Some(self.take(
                        &cases.claim,
                        &turn,
                        (cases.effort as f32 / (1.0 + TUNING.blind_doubt * doubt)) as u32,
                        notes,
                    ))
                }
            },
            Stage::Reveal if hideable.is_empty() => {
                cases.stage = Stage::Choose { bundles: self.open_bundles(cases, scratch), turns: Vec::new(), tried: 0 };
                self.choose(cases, scratch, notes)
            }
            Stage::Reveal => {
                let known = cases.likeliest.filter(|bundle| bundle.is_subset(&hideable));
                let likeliest = known.unwrap_or_else(|| self.hidden_hope(&cases.claim, &cases.outlook, scratch).bundle);
                let among: Bits<W> = if likeliest.meets(&hideable) { likeliest & hideable } else { hideable };
                cases.stage = Stage::Rest;
                Some(self.split(cases, among.iter().max_by_key(|&site| self.cost(site))?, notes))
            }
            Stage::Rest => {
                cases.stage = Stage::Done;
                Some(Child::new(
                    Node::Claim(cases.claim, None),
                    Role::May,
                    cases.effort,
                    chance(cases.outlook.confidence + 1.0),
                ))
            }
            Stage::Choose { .. } => self.choose(cases, scratch, notes),
            Stage::Done => None,
        }
    }
}

impl<const W: usize> Market<W> {
    /// The outlook, with the race bound tried where it may hold.
    pub fn assess(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Outlook {
        let mut outlook: Outlook = self.outlook(claim, &NETWORK, &mut scratch.features);
        let is_short = || claim.sites.winner == Firm::Rival && self.ceiling(claim, LOSER) < self.target;
        if outlook.confidence > TUNING.race_from || is_short() {
            outlook.race = self.winning_order(claim, &mut scratch.shelf, &mut scratch.curves);
        }
        if outlook.race.is_ok() {
            outlook.confidence = MOST_CONFIDENCE;
        } else if self.may_forfeit(claim) {
            outlook.confidence = outlook.confidence.max(0.0);
        }
        outlook
    }

    /// Whether the loser may run into the pass limit, which the outlook knows nothing of.
    fn may_forfeit(&self, claim: &Claim<W>) -> bool {
        self.max_passes.is_some_and(|most| {
            let waits: u64 = most.saturating_add(1).saturating_sub(claim.money.passes[LOSER]);
            let money: i128 = i128::from(claim.money.pool) + i128::from(waits) * i128::from(self.income(claim, LOSER));
            (claim.sites.open & self.within(capped(money))).is_empty()
        })
    }

    /// The case in which the loser has `site`. The others stay in `cases`.
    fn split(&self, cases: &mut Cases<W>, site: usize, notes: &mut Notes) -> Child<Node<W>> {
        notes.write(|bytes| Step::Split(site).write(bytes));
        let with: Claim<W> = self.with(&cases.claim, site);
        cases.claim = self.without(&cases.claim, site);
        Child::new(Node::Claim(with, None), Role::Must, cases.effort, chance(cases.outlook.confidence + 0.5))
    }

    fn take(&self, claim: &Claim<W>, turn: &Turn<W>, effort: u32, notes: &mut Notes) -> Child<Node<W>> {
        let Turn { bundle, rounds, hope, next } = *turn;
        notes.write(|bytes| match rounds {
            1 => Step::Buy { bundle: bundle.iter().collect(), hope }.write(bytes),
            _ => Step::Wait { rounds, hope }.write(bytes),
        });
        match next {
            Some((next, outlook)) => {
                Child::new(Node::Claim(next, Some(outlook)), Role::May, effort, chance(outlook.confidence))
            }
            None => Child::new(Node::Won(claim.sites.open - bundle), Role::May, effort, 1.0),
        }
    }

    fn hidden_hope(&self, claim: &Claim<W>, outlook: &Outlook, scratch: &mut Scratch<W>) -> Hope<W> {
        let slack: i64 = (outlook.unit * TUNING.hope_slack * outlook.confidence.max(1.0)) as i64;
        self.hope(claim.sites.owned[LOSER], claim.sites.hideable, claim.money.pool, slack, &mut scratch.shelf)
    }

    /// The turn that buys `bundle` or passes `rounds` times, unless it loses at once.
    fn turn(
        &self,
        claim: &Claim<W>,
        bundle: Bits<W>,
        rounds: u64,
        hidden: i64,
        scratch: &mut Scratch<W>,
    ) -> Option<Turn<W>> {
        let hope: i64 = claim.money.gain[LOSER] + hidden;
        let next: Option<(Claim<W>, Outlook)> = match self.after(claim, bundle, rounds, hope) {
            After::Lost => return None,
            After::Won => None,
            After::Open(next) => Some((next, self.assess(&next, scratch))),
        };
        Some(Turn { bundle, rounds, hope, next })
    }

    pub fn wanted(&self, outlook: &Outlook, count: f32, is_blind: bool) -> Wanted {
        let delay: f32 = outlook.rate * TUNING.thrift_decay * (outlook.turns as f32).sqrt();
        let factor: f32 = match outlook.turns {
            0 => TUNING.thrift_last,
            _ if is_blind => TUNING.thrift / (1.0 + delay),
            _ => TUNING.thrift_open / (1.0 + delay),
        };
        Wanted { count: (count as usize).clamp(1, MOST_BUNDLES), thrift: outlook.rate * factor, foresight: 1.0 }
    }

    /// A turn that looks safe without knowing more of the loser's purchases than its own sites.
    fn blind_turn(&self, cases: &mut Cases<W>, scratch: &mut Scratch<W>) -> Option<Turn<W>> {
        let (claim, outlook) = (&cases.claim, &cases.outlook);
        let turns: f32 = outlook.turns.min(8) as f32;
        let safe: f32 = TUNING.blind_from
            + TUNING.blind_from_per_turn * turns
            + TUNING.blind_from_per_effort * (cases.effort.min(64) as f32).sqrt()
            + TUNING.blind_from_few / claim.sites.hideable.len() as f32;
        if outlook.confidence <= safe {
            return None;
        }
        let wanted: Wanted = self.wanted(outlook, TUNING.blind_bundles + TUNING.blind_bundles_per_turn * turns, true);
        self.shortlist(claim, outlook, wanted, &mut scratch.list);
        let mut last: Option<(Bits<W>, Hope<W>)> = None;
        let mut best: Option<Turn<W>> = None;
        for index in 0..scratch.list.bundles.len() {
            let bundle: Bits<W> = scratch.list.bundles[index].1;
            let asked = |rest: Claim<W>, site: usize| {
                if rest.sites.hideable.contains(site) { self.without(&rest, site) } else { rest }
            };
            let rest: Claim<W> = bundle.iter().fold(*claim, asked);
            let hideable: Bits<W> = rest.sites.hideable;
            let hope: Hope<W> = match last {
                Some((among, hope)) if among == hideable => hope,
                _ => self.hidden_hope(&rest, outlook, scratch),
            };
            last = Some((hideable, hope));
            // A pass that earns nobody anything would only come back here.
            if bundle.is_empty() && [self.income(claim, WINNER), self.income(claim, LOSER), hope.gain] == [0; 3] {
                continue;
            }
            let rounds: u64 = if bundle.is_empty() { self.quiet_rounds(&rest, hope.gain, scratch) } else { 1 };
            if let Some(turn) = self.turn(&rest, bundle, rounds, hope.gain, scratch)
                && best.is_none_or(|best| turn.merit() > best.merit())
            {
                (best, cases.likeliest) = (Some(turn), Some(hope.bundle));
                if turn.merit() == f32::MAX
                    || turn.confidence() > safe + TUNING.blind_content
                        && turn.merit()
                            > outlook.merit() - (TUNING.blind_loss - TUNING.loss_per_turn * turns) * outlook.unit
                {
                    break;
                }
            }
        }
        best.filter(|turn| {
            turn.confidence() > safe && turn.merit() > outlook.merit() - TUNING.blind_most_loss * outlook.unit
        })
    }

    /// How many times in a row a winner that passes may as well do so: until a firm can afford
    /// another site, the loser can do better than `hidden`, or a clock runs out.
    fn quiet_rounds(&self, claim: &Claim<W>, hidden: i64, scratch: &mut Scratch<W>) -> u64 {
        let Claim { sites, money } = claim;
        let incomes: [i64; 2] = [self.income(claim, WINNER), self.income(claim, LOSER) + hidden];
        let until_more = |has: i64, income: i64| -> Option<u64> {
            let next: Option<i64> = (sites.open - self.within(has)).iter().map(|site| self.cost(site)).min();
            let short: i64 = next.unwrap_or_else(|| self.price(sites.open) / sites.open.len() as i64 + has) - has;
            (income > 0).then(|| (short as u64).div_ceil(income as u64))
        };
        let clocks: Option<u64> = self
            .max_passes
            .map(|most| (most - money.passes[WINNER]).min(most.saturating_add(1).saturating_sub(money.passes[LOSER])));
        let horizon = self.horizon.map(|_| money.turns.saturating_sub(u64::from(sites.winner == Firm::Us)));
        let events = [until_more(money.cash, incomes[WINNER]), until_more(money.pool, incomes[LOSER]), clocks, horizon];
        let mut rounds: u64 = events.into_iter().flatten().min().unwrap_or(1).clamp(1, MAX_UNITS as u64);
        while rounds > 1 {
            let pool: i64 = capped(i128::from(money.pool) + i128::from(rounds - 1) * i128::from(incomes[LOSER]));
            if self.hope(sites.owned[LOSER], sites.open, pool.max(0), 0, &mut scratch.shelf).gain <= hidden {
                break;
            }
            rounds /= 2;
        }
        rounds
    }

    /// The bundles to try when nothing is hidden, the best last.
    fn open_bundles(&self, cases: &Cases<W>, scratch: &mut Scratch<W>) -> Vec<Bits<W>> {
        let turns: f32 = cases.outlook.turns.min(8) as f32;
        let count: f32 = (TUNING.bundles
            + TUNING.bundles_per_turn * turns * turns
            + TUNING.bundles_rich
                * (cases.claim.money.cash as f32 * cases.outlook.rate / cases.outlook.unit).min(8.0)
                * turns
                * turns)
            * (1.0 + cases.effort as f32 * TUNING.bundles_per_effort);
        self.shortlist(&cases.claim, &cases.outlook, self.wanted(&cases.outlook, count, false), &mut scratch.list);
        scratch.list.bundles.iter().rev().map(|&(_, bundle)| bundle).collect()
    }

    /// The next turn to try when nothing is hidden. Each further try, and each doubtful one, takes
    /// from the effort left for the rest of the path.
    fn choose(&self, cases: &mut Cases<W>, scratch: &mut Scratch<W>, notes: &mut Notes) -> Option<Child<Node<W>>> {
        let Cases { claim, outlook, effort, stage: Stage::Choose { bundles, turns, tried }, .. } = cases else {
            return None;
        };
        let content: f32 = TUNING.content.max(outlook.confidence * TUNING.content_share);
        while let Some(bundle) = bundles.pop() {
            let rounds: u64 = if bundle.is_empty() { self.quiet_rounds(claim, 0, scratch) } else { 1 };
            turns.extend(self.turn(claim, bundle, rounds, 0, scratch));
            if rounds > 1 && !self.is_wait_lossless(claim, rounds) {
                turns.extend(self.turn(claim, bundle, 1, 0, scratch));
            }
            if let Some(turn) = turns.pop_if(|turn| {
                turn.merit() == f32::MAX
                    || (*tried == 0
                        && turn.confidence() > content
                        && turn.merit()
                            > outlook.merit()
                                - (TUNING.open_loss - TUNING.loss_per_turn * outlook.turns.min(8) as f32)
                                    * outlook.unit)
            }) {
                *tried += 1;
                return Some(self.take(claim, &turn, *effort, notes));
            }
        }
        let best: usize = (0..turns.len()).rev().max_by(|&a, &b| turns[a].merit().total_cmp(&turns[b].merit()))?;
        let turn: Turn<W> = turns.swap_remove(best);
        *tried += 1;
        let retries: f32 = (*tried * *tried).ilog2() as f32 * 0.5;
        let cost: f32 = retries * (TUNING.retry_cost + TUNING.retry_per_turn * outlook.turns.min(8) as f32)
            + (-turn.confidence() - TUNING.give_up).max(0.0) * TUNING.doubt_cost;
        Some(self.take(claim, &turn, effort.checked_sub(cost as u32)?, notes))
    }

    /// Whether waiting out `rounds` is as good as any shorter wait. It is if the loser can do
    /// nothing meanwhile, since a purchase is then better made at once than later, unless its timing
    /// matters to a pass limit.
    fn is_wait_lossless(&self, claim: &Claim<W>, rounds: u64) -> bool {
        let Claim { sites, money } = claim;
        let pool: i128 = i128::from(money.pool) + i128::from(rounds - 1) * i128::from(self.income(claim, LOSER));
        !sites.open.meets(&self.within(capped(pool)))
            && (self.max_passes.is_none() || !sites.open.meets(&self.within(money.cash)))
    }

    /// A bundle that is sure to keep a win without any search, when nothing is hidden: one that
    /// ends the game, or one after which the race bound holds.
    pub fn sure_bundle(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Option<Bits<W>> {
        let outlook: Outlook = self.outlook(claim, &NETWORK, &mut scratch.features);
        let after = |bundle: Bits<W>| self.after(claim, bundle, 1, claim.money.gain[LOSER]);
        self.shortlist(claim, &outlook, Wanted { count: 1, thrift: 0.0, foresight: 0.0 }, &mut scratch.list);
        let greediest: Option<Bits<W>> = scratch.list.bundles.first().map(|&(_, bundle)| bundle);
        let is_sure = |&bundle: &Bits<W>| match after(bundle) {
            After::Open(next) => {
                !bundle.is_empty() && self.winning_order(&next, &mut scratch.shelf, &mut scratch.curves).is_ok()
            }
            end => matches!(end, After::Won),
        };
        greediest.into_iter().find(is_sure).or_else(|| {
            self.winning_order(claim, &mut scratch.shelf, &mut scratch.curves)
                .ok()
                .map(|order| self.racing_bundle(claim, order, &mut scratch.shelf, &mut scratch.curves))
        })
    }
}

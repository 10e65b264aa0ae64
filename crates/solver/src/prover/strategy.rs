//! How a claim is proved: the game put to the AND/OR search.
//!
//! Where the winner looks safe, it picks a bundle **blind**: each of its sites that the loser may
//! have becomes a case of its own, and the rest of the loser's purchases stay hidden. Where it does
//! not, or if that fails, the loser's likeliest site is **revealed**, and so on until nothing is
//! hidden. Then the winner tries its bundles one after another, as in a plain game tree.

use landgrab_game::Firm;
use landgrab_proof::format::{CITE, Order, Step};
use landgrab_search::and_or::{Child, Notes, Opened, Problem, Role};

use super::claim::{Claim, LOSER, Money, Sites, WINNER};
use super::market::Market;
use super::outlook::{Outlook, Scratch};
use super::turns::{Choices, Turn};
use crate::bits::Bits;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) enum Node<const W: usize> {
    /// The winner's last turn won. These sites were left.
    Won(Bits<W>),
    /// With its outlook, if that is known.
    Claim(Claim<W>, Option<Outlook>),
    /// A case of a claim that is being revealed, with the merit that a blind turn must now beat.
    Case(Claim<W>, f32),
    /// A claim that must be proved by naming a bundle, not from the table or by a bound.
    Choice(Claim<W>),
}

enum Stage<const W: usize> {
    /// The cases in which the loser has a site of the turn's bundle, then the turn.
    Blind(Turn<W>),
    /// The case in which the loser has its likeliest site, if any is hidden.
    Reveal,
    /// The case in which it has not.
    Rest,
    /// The turns of a claim with nothing hidden.
    Choose(Choices<W>),
    Done,
}

pub(super) struct Cases<const W: usize> {
    /// The positions that no earlier case has dealt with.
    claim: Claim<W>,
    outlook: Outlook,
    effort: u32,
    /// The loser's best hidden bundle, as last worked out.
    likeliest: Option<Bits<W>>,
    /// A blind turn is not worth trying unless it has more merit than one that has failed.
    floor: f32,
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
        if let Node::Claim(claim, _) | Node::Case(claim, _) = node { Some((claim.sites, claim.money)) } else { None }
    }

    fn implies(&self, sites: &Sites<W>, proved: &Money, other: &Money) -> bool {
        self.covers(sites.winner, proved, other)
    }

    fn write_claim(&self, &sites: &Sites<W>, &money: &Money, bytes: &mut Vec<u8>) {
        Claim { sites, money }.write(self.ranking.len(), bytes);
    }

    fn open(&self, node: &Node<W>, effort: u32, scratch: &mut Scratch<W>, notes: &mut Notes) -> Opened<Cases<W>> {
        let (claim, seen, floor) = match node {
            Node::Won(_) => return Opened::Proved,
            Node::Claim(claim, seen) => (claim, *seen, f32::MIN),
            Node::Case(claim, floor) => (claim, None, *floor),
            Node::Choice(claim) => (claim, None, f32::MIN),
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
        if let Ok(order) = outlook.race
            && !matches!(node, Node::Choice(_))
        {
            return by(Step::Race(order));
        }
        if outlook.confidence < -self.tuning.give_up - effort as f32 * self.tuning.give_up_per_effort {
            return Opened::Failed;
        }
        let is_hidden: bool = !claim.sites.hideable.is_empty();
        let blind = is_hidden.then(|| self.blind_turn(claim, &outlook, (effort, floor), scratch)).flatten();
        let (stage, likeliest) = blind.map_or((Stage::Reveal, None), |(turn, best)| (Stage::Blind(turn), Some(best)));
        Opened::Children(Cases { claim: *claim, outlook, effort, likeliest, floor, stage })
    }

    fn next(&self, cases: &mut Cases<W>, scratch: &mut Scratch<W>, notes: &mut Notes) -> Option<Child<Node<W>>> {
        let (hideable, tuning) = (cases.claim.sites.hideable, self.tuning);
        match &mut cases.stage {
            Stage::Blind(_) if self.forfeits(&cases.claim) => cases.stage = Stage::Rest,
            &mut Stage::Blind(turn) => {
                if let Some(site) = (turn.bundle & hideable).first() {
                    return Some(self.split(cases, site, notes));
                }
                // Blindness can make a claim false, so a doubtful one is better revealed than laboured at.
                let doubt: f32 = (tuning.blind_sure - turn.confidence()).max(0.0);
                let effort: u32 = (cases.effort as f32 / (1.0 + tuning.blind_doubt * doubt)) as u32;
                (cases.stage, cases.floor) = (Stage::Reveal, turn.merit() + tuning.blind_again * cases.outlook.unit);
                return Some(self.take(&cases.claim, &turn, effort, notes));
            }
            Stage::Reveal if hideable.is_empty() => {
                cases.stage = Stage::Choose(self.choices(&cases.claim, &cases.outlook, cases.effort, scratch));
            }
            Stage::Reveal => {
                let known: Option<Bits<W>> = cases.likeliest.filter(|bundle| bundle.is_subset(&hideable));
                let likeliest = known.unwrap_or_else(|| self.hidden_hope(&cases.claim, &cases.outlook, scratch).bundle);
                let among: Bits<W> = if likeliest.meets(&hideable) { likeliest & hideable } else { hideable };
                cases.stage = Stage::Rest;
                return Some(self.split(cases, among.iter().max_by_key(|&site| self.cost(site))?, notes));
            }
            Stage::Rest => {
                cases.stage = Stage::Done;
                let likely: f32 = chance(cases.outlook.confidence + 1.0);
                return Some(Child::new(Node::Case(cases.claim, cases.floor), Role::May, cases.effort, likely));
            }
            Stage::Choose(choices) => {
                let (turn, cost) = self.choose(&cases.claim, &cases.outlook, choices, scratch)?;
                return Some(self.take(&cases.claim, &turn, cases.effort.checked_sub(cost)?, notes));
            }
            Stage::Done => return None,
        }
        self.next(cases, scratch, notes)
    }
}

impl<const W: usize> Market<W> {
    /// The case in which the loser has `site`. The others stay in `cases`.
    fn split(&self, cases: &mut Cases<W>, site: usize, notes: &mut Notes) -> Child<Node<W>> {
        notes.write(|bytes| Step::Split(site).write(bytes));
        let with: Claim<W> = self.with(&cases.claim, site);
        cases.claim = self.without(&cases.claim, site);
        Child::new(Node::Case(with, cases.floor), Role::Must, cases.effort, chance(cases.outlook.confidence + 0.5))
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
}

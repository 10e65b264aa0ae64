//! The winner's choice of turns: which to look at, and in what order to try them.

use landgrab_game::{Firm, MAX_UNITS};

use super::bundles::Wanted;
use super::claim::{After, Claim, LOSER, WINNER, capped};
use super::hope::Hope;
use super::market::Market;
use super::network::NETWORK;
use super::outlook::{Outlook, Scratch};
use crate::bits::Bits;

/// No node lists more bundles than this, whatever the effort.
const MOST_BUNDLES: usize = 1 << 16;
/// The merit of a turn that wins with no more search.
const SURE: f32 = f32::MAX;

/// A turn of the winner, and what it leads to.
#[derive(Clone, Copy)]
pub(super) struct Turn<const W: usize> {
    pub bundle: Bits<W>,
    /// More than one for a run of passes.
    pub rounds: u64,
    /// The most gain that the loser can have meanwhile.
    pub hope: i64,
    /// `None` if it wins.
    pub next: Option<(Claim<W>, Outlook)>,
}

impl<const W: usize> Turn<W> {
    pub fn merit(&self) -> f32 {
        self.next.map_or(SURE, |(_, outlook)| outlook.merit)
    }

    pub fn confidence(&self) -> f32 {
        self.next.map_or(SURE, |(_, outlook)| outlook.confidence)
    }
}

/// The turns left to try in a claim with nothing hidden.
pub(super) struct Choices<const W: usize> {
    /// Those not yet looked at, the most promising last.
    bundles: Vec<Bits<W>>,
    /// Those looked at and put off.
    turns: Vec<Turn<W>>,
    tried: u32,
}

impl<const W: usize> Market<W> {
    /// The most gain that the loser's hidden bundle can have.
    pub fn hidden_hope(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Hope<W> {
        self.hope(claim.sites.owned[LOSER], claim.sites.hideable, claim.money.pool, 0, &mut scratch.shelf)
    }

    /// The turn that buys `bundle` or passes `rounds` times, unless it loses at once.
    fn turn(
        &self,
        claim: &Claim<W>,
        outlook: &Outlook,
        (bundle, rounds): (Bits<W>, u64),
        hidden: i64,
        scratch: &mut Scratch<W>,
    ) -> Option<Turn<W>> {
        let hope: i64 = claim.money.gain[LOSER] + hidden;
        let next: Option<(Claim<W>, Outlook)> = match self.after(claim, bundle, rounds, hope) {
            After::Lost => return None,
            After::Won => None,
            After::Open(next) => Some((next, self.assess(&next, self.nearly_races(outlook), scratch))),
        };
        Some(Turn { bundle, rounds, hope, next })
    }

    /// What is left of `claim` once the loser is known to have no site of `bundle`.
    fn asked(&self, claim: &Claim<W>, bundle: Bits<W>) -> Claim<W> {
        let ask = |rest: Claim<W>, site: usize| {
            if rest.sites.hideable.contains(site) { self.without(&rest, site) } else { rest }
        };
        bundle.iter().fold(*claim, ask)
    }

    /// A turn that reaches the target if the loser has none of its sites.
    pub fn finishing_turn(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Option<Turn<W>> {
        let bundle: Bits<W> = self.finishing_bundle(claim)?;
        let rest: Claim<W> = self.asked(claim, bundle);
        // The loser's gain need only be short of the target, so a rough bound will usually do.
        [i64::MAX, 0].into_iter().find_map(|slack| {
            let Claim { sites, money } = &rest;
            let hidden: Hope<W> = self.hope(sites.owned[LOSER], sites.hideable, money.pool, slack, &mut scratch.shelf);
            let hope: i64 = money.gain[LOSER] + hidden.gain;
            matches!(self.after(&rest, bundle, 1, hope), After::Won).then_some(Turn {
                bundle,
                rounds: 1,
                hope,
                next: None,
            })
        })
    }

    /// Lists `count` bundles in `scratch`. Cash is worth keeping if the sites bought at the end of
    /// the race pay well, and less so the longer it would lie idle.
    fn list_bundles(&self, claim: &Claim<W>, outlook: &Outlook, count: f32, thrift: f32, scratch: &mut Scratch<W>) {
        let delay: f32 = outlook.rate * self.tuning.thrift_decay * (outlook.turns as f32).sqrt();
        let thrift: f32 = if outlook.turns == 0 { 0.0 } else { outlook.rate * thrift / (1.0 + delay) };
        let wanted: Wanted =
            Wanted { count: (count as usize).clamp(1, MOST_BUNDLES), thrift, foresight: 1.0, blocks: true };
        let more: usize = (wanted.count as f32 * self.tuning.variety) as usize;
        self.varied_shortlist(claim, outlook, wanted, more, &mut scratch.list);
    }

    /// A turn that looks safe, with more merit than `floor`, without knowing more of the loser's
    /// purchases than whether they touch it. It comes with the loser's best bundle beside it.
    pub fn blind_turn(
        &self,
        claim: &Claim<W>,
        outlook: &Outlook,
        (effort, floor): (u32, f32),
        scratch: &mut Scratch<W>,
    ) -> Option<(Turn<W>, Bits<W>)> {
        let (tuning, turns) = (self.tuning, outlook.height());
        // Revealing is cheap where few sites are hidden, and is needed where effort is.
        let safe: f32 = tuning.blind_from
            + tuning.blind_from_per_turn * turns
            + tuning.blind_from_per_effort * (effort.min(64) as f32).sqrt()
            + tuning.blind_from_few / claim.sites.hideable.len() as f32
            - tuning.blind_from_rich * outlook.sites_for(claim.money.pool);
        if outlook.confidence <= safe || outlook.merit <= floor {
            return None;
        }
        let count: f32 = tuning.blind_bundles + tuning.blind_bundles_per_turn * turns;
        self.list_bundles(claim, outlook, count, tuning.thrift_blind, scratch);
        let content: f32 = outlook.merit - tuning.blind_loss * outlook.unit;
        let floor: f32 = floor.max(outlook.merit - tuning.blind_most_loss * outlook.unit);
        let mut last: Option<(Bits<W>, Hope<W>)> = None;
        let mut best: Option<(Turn<W>, Bits<W>)> = None;
        for index in 0..scratch.list.bundles.len() {
            let bundle: Bits<W> = scratch.list.bundles[index].1;
            let rest: Claim<W> = self.asked(claim, bundle);
            // A bound holds for fewer sites too. With overlapping bonuses the checker, which
            // merges them another way there, might not be able to confirm it.
            let hope: Hope<W> = match last {
                Some((among, hope)) if among == rest.sites.hideable => hope,
                Some((among, hope))
                    if !self.bonuses_overlap
                        && rest.sites.hideable.is_subset(&among)
                        && (hope.bundle & among).is_subset(&rest.sites.hideable) =>
                {
                    hope
                }
                _ => last.insert((rest.sites.hideable, self.hidden_hope(&rest, scratch))).1,
            };
            // A pass that earns nobody anything would only come back here.
            if bundle.is_empty() && [self.income(claim, WINNER), self.income(claim, LOSER), hope.gain] == [0; 3] {
                continue;
            }
            let rounds: u64 = if bundle.is_empty() { self.quiet_rounds(&rest, hope.gain, scratch) } else { 1 };
            if let Some(turn) = self.turn(&rest, outlook, (bundle, rounds), hope.gain, scratch)
                && turn.confidence() > safe
                && turn.merit() > best.map_or(floor, |(best, _)| best.merit())
            {
                best = Some((turn, hope.bundle));
                if turn.merit() > content {
                    break;
                }
            }
        }
        best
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

    /// Whether waiting out `rounds` is as good as any shorter wait. It is if the loser can do
    /// nothing meanwhile, since a purchase is then better made at once than later, unless its timing
    /// matters to a pass limit.
    fn is_wait_lossless(&self, claim: &Claim<W>, rounds: u64) -> bool {
        let Claim { sites, money } = claim;
        let pool: i128 = i128::from(money.pool) + i128::from(rounds - 1) * i128::from(self.income(claim, LOSER));
        !sites.open.meets(&self.within(capped(pool)))
            && (self.max_passes.is_none() || !sites.open.meets(&self.within(money.cash)))
    }

    /// The bundles to try when nothing is hidden. The more search each would need, and the more
    /// sites the cash can buy, the more are worth a look.
    pub fn choices(&self, claim: &Claim<W>, outlook: &Outlook, effort: u32, scratch: &mut Scratch<W>) -> Choices<W> {
        let (tuning, turns) = (self.tuning, outlook.height());
        let sites: f32 = outlook.sites_for(claim.money.cash);
        let count: f32 = tuning.bundles + (tuning.bundles_per_turn + tuning.bundles_rich * sites) * turns * turns;
        self.list_bundles(
            claim,
            outlook,
            count * (1.0 + effort as f32 * tuning.bundles_per_effort),
            tuning.thrift,
            scratch,
        );
        let bundles: Vec<Bits<W>> = scratch.list.bundles.iter().rev().map(|&(_, bundle)| bundle).collect();
        Choices { bundles, turns: Vec::new(), tried: 0 }
    }

    /// The next turn to try when nothing is hidden, and the effort that it takes from the rest of
    /// its path: some for each further try, and some for a doubtful one.
    pub fn choose(
        &self,
        claim: &Claim<W>,
        outlook: &Outlook,
        Choices { bundles, turns, tried }: &mut Choices<W>,
        scratch: &mut Scratch<W>,
    ) -> Option<(Turn<W>, u32)> {
        let tuning = self.tuning;
        let content: f32 = outlook.merit - tuning.open_loss * outlook.unit;
        while let Some(bundle) = bundles.pop() {
            let rounds: u64 = if bundle.is_empty() { self.quiet_rounds(claim, 0, scratch) } else { 1 };
            if rounds > 1 && !self.is_wait_lossless(claim, rounds) {
                turns.extend(self.turn(claim, outlook, (bundle, 1), 0, scratch));
            }
            turns.extend(self.turn(claim, outlook, (bundle, rounds), 0, scratch));
            let will_do = |turn: &mut Turn<W>| {
                turn.merit() == SURE || (*tried == 0 && turn.merit() > content && turn.confidence() > tuning.content)
            };
            if let Some(turn) = turns.pop_if(will_do) {
                *tried += 1;
                return Some((turn, 0));
            }
        }
        let best: usize = (0..turns.len()).rev().max_by(|&a, &b| turns[a].merit().total_cmp(&turns[b].merit()))?;
        let turn: Turn<W> = turns.swap_remove(best);
        *tried += 1;
        let retries: f32 = u64::from(*tried).pow(2).ilog2() as f32 * 0.5;
        let doubt: f32 = (-turn.confidence() - tuning.give_up).max(0.0);
        let cost: f32 =
            retries * (tuning.retry_cost + tuning.retry_per_turn * outlook.height()) + doubt * tuning.doubt_cost;
        Some((turn, cost as u32))
    }

    /// A bundle that is sure to keep a win without any search, when nothing is hidden: one that
    /// ends the game, or one that gains something and after which the race bound holds.
    pub fn sure_bundle(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Option<Bits<W>> {
        let outlook: Outlook = self.outlook(claim, &NETWORK, &mut scratch.features);
        let after = |bundle: Bits<W>| self.after(claim, bundle, 1, claim.money.gain[LOSER]);
        self.shortlist(
            claim,
            &outlook,
            Wanted { count: 1, thrift: 0.0, foresight: 0.0, blocks: false },
            &mut scratch.list,
        );
        let greediest: Option<Bits<W>> = scratch.list.bundles.first().map(|&(_, bundle)| bundle);
        let is_sure = |&bundle: &Bits<W>| match after(bundle) {
            After::Open(next) => {
                next.money.gain[WINNER] > claim.money.gain[WINNER]
                    && self.winning_order(&next, &mut scratch.shelf, &mut scratch.curves).is_ok()
            }
            end => matches!(end, After::Won),
        };
        let sure: Option<Bits<W>> = greediest.into_iter().find(is_sure);
        sure.or_else(|| {
            let order = self.winning_order(claim, &mut scratch.shelf, &mut scratch.curves).ok()?;
            Some(self.racing_bundle(claim, order, &mut scratch.shelf, &mut scratch.curves))
        })
    }
}

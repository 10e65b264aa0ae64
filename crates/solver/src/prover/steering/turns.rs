//! The winner's choice of turns: which to look at, and in what order to try them.

use landgrab_game::Firm;

use super::evaluation::Evaluation;
use super::guide::Guide;
use super::scratch::Scratch;
use super::shortlist::Wanted;
use crate::prover::bits::Bits;
use crate::prover::exact::{After, Claim, GainBound, LOSER, Move, WINNER, capped};

/// No node lists more bundles than this, whatever the effort.
const MOST_BUNDLES: usize = 1 << 16;
/// The merit of a turn that wins with no more search.
const SURE: f32 = f32::MAX;

/// A turn of the winner, and what it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Turn<const W: usize> {
    pub made: Move<W>,
    /// Of the claim that it leads to. `None` if it wins.
    pub evaluation: Option<Evaluation>,
}

impl<const W: usize> Turn<W> {
    pub fn merit(&self) -> f32 {
        self.evaluation.map_or(SURE, |evaluation| evaluation.merit)
    }

    pub fn confidence(&self) -> f32 {
        self.evaluation.map_or(SURE, |evaluation| evaluation.confidence)
    }
}

/// The turns left to try in a claim with nothing hidden.
pub(crate) struct Choices<const W: usize> {
    /// Those not yet looked at, the most promising last.
    bundles: Vec<Bits<W>>,
    /// Those looked at and put off.
    turns: Vec<Turn<W>>,
    tried: u32,
}

impl<const W: usize> Guide<W> {
    /// `made` with a guess at what it leads to, unless it loses at once.
    fn turn(&self, made: Move<W>, before: &Evaluation, scratch: &mut Scratch<W>) -> Option<Turn<W>> {
        let evaluation = match made.after() {
            After::Lost => return None,
            After::Won => None,
            After::Open(next) => Some(self.assess(next, self.nearly_races(before), scratch)),
        };
        Some(Turn { made, evaluation })
    }

    /// The move that buys `bundle`, or with none waits until something happens.
    fn buy_or_wait(
        &self,
        claim: &Claim<W>,
        bundle: Bits<W>,
        hidden: &GainBound<W>,
        scratch: &mut Scratch<W>,
    ) -> Move<W> {
        if bundle.is_empty() {
            self.wait(claim, self.quiet_rounds(claim, hidden.gain()), hidden, &mut scratch.items)
        } else {
            self.buy(claim, bundle, hidden)
        }
    }

    /// A turn that reaches the target if the loser has none of its sites.
    pub fn finishing_turn(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Option<Turn<W>> {
        let bundle = self.finishing_bundle(claim)?;
        let rest = self.without_any(claim, bundle);
        // The loser's gain need only be short of the target, so a rough bound will usually do.
        [i64::MAX, 0].into_iter().find_map(|slack| {
            let made = self.buy(&rest, bundle, &self.hidden_gain(&rest, slack, &mut scratch.items));
            matches!(made.after(), After::Won).then_some(Turn { made, evaluation: None })
        })
    }

    /// Lists `count` bundles in `scratch`. Cash is worth keeping if the sites bought at the end of
    /// the race pay well, and less so the longer it would lie idle.
    fn list_bundles(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        count: f32,
        thrift: f32,
        scratch: &mut Scratch<W>,
    ) {
        let delay = evaluation.rate * self.tuning.thrift_decay * (evaluation.turns as f32).sqrt();
        let thrift = if evaluation.turns == 0 { 0.0 } else { evaluation.rate * thrift / (1.0 + delay) };
        let wanted = Wanted { count: (count as usize).clamp(1, MOST_BUNDLES), thrift, foresight: 1.0, blocks: true };
        let more = (wanted.count as f32 * self.tuning.variety) as usize;
        self.varied_shortlist(claim, evaluation, wanted, more, &mut scratch.list);
    }

    /// A turn that looks safe, with more merit than `floor`, without knowing more of the loser's
    /// purchases than whether they touch it. It comes with the loser's best bundle beside it.
    pub fn blind_turn(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        (effort, floor): (u32, f32),
        scratch: &mut Scratch<W>,
    ) -> Option<(Turn<W>, Bits<W>)> {
        let (tuning, turns) = (&self.tuning, evaluation.height());
        // Revealing is cheap where few sites are hidden, and is needed where effort is.
        let safe = tuning.blind_from
            + tuning.blind_from_per_turn * turns
            + tuning.blind_from_per_effort * (effort.min(64) as f32).sqrt()
            + tuning.blind_from_few / claim.sites.hideable.len() as f32
            - tuning.blind_from_rich * evaluation.sites_for(claim.money.pool);
        if evaluation.confidence <= safe || evaluation.merit <= floor {
            return None;
        }
        let count = tuning.blind_bundles + tuning.blind_bundles_per_turn * turns;
        self.list_bundles(claim, evaluation, count, tuning.thrift_blind, scratch);
        let content = evaluation.merit - tuning.blind_loss * evaluation.unit;
        let floor = floor.max(evaluation.merit - tuning.blind_most_loss * evaluation.unit);
        let mut last = None;
        let mut best: Option<(Turn<W>, Bits<W>)> = None;
        for index in 0..scratch.list.bundles.len() {
            let bundle = scratch.list.bundles[index].1;
            let rest = self.without_any(claim, bundle);
            last.take_if(|hidden| !self.may_reuse(hidden, &rest));
            let hidden = *last.get_or_insert_with(|| self.hidden_gain(&rest, 0, &mut scratch.items));
            // A pass that earns nobody anything would only come back here, and deal terms can make money useless.
            let may_repeat = [self.income(claim, WINNER), self.income(claim, LOSER), hidden.gain()] == [0; 3]
                || (self.terms.is_some() && self.endings.horizon().is_none());
            if bundle.is_empty() && may_repeat {
                continue;
            }
            if let Some(turn) = self.turn(self.buy_or_wait(&rest, bundle, &hidden, scratch), evaluation, scratch)
                && turn.confidence() > safe
                && turn.merit() > best.map_or(floor, |(best, _)| best.merit())
            {
                best = Some((turn, hidden.bundle()));
                if turn.merit() > content {
                    break;
                }
            }
        }
        best
    }

    /// How many times in a row a winner that passes may as well do so: until a firm can afford
    /// another site, one comes up for sale, or a clock runs out. `hidden` is the gain of the loser's hidden bundle.
    fn quiet_rounds(&self, claim: &Claim<W>, hidden: i64) -> u64 {
        let Claim { sites, money } = claim;
        let until_more = |side: usize, has: i64, hidden: i64| -> Option<u64> {
            let tariff = self.tariff(claim.firm(side));
            let income = tariff.income_on(money.gain[side] + hidden);
            let next = (sites.open - tariff.within(has)).iter().map(|site| tariff.cost(site)).min();
            let short = next.unwrap_or_else(|| tariff.price(sites.open) / sites.open.len() as i64 + has) - has;
            (income > 0).then(|| (short as u64).div_ceil(income as u64))
        };
        let listing = self.terms.as_ref().filter(|_| sites.listing > 0).map(|terms| {
            let turn = terms.turn(claim, LOSER, 0);
            terms.next_listing(turn).map_or(1, |next| next - turn - 1)
        });
        let clocks = self
            .endings
            .max_passes()
            .map(|most| (most - money.passes[WINNER]).min(most.saturating_add(1).saturating_sub(money.passes[LOSER])));
        let horizon = self.endings.horizon().map(|_| money.turns.saturating_sub(u64::from(sites.winner == Firm::Us)));
        let events =
            [until_more(WINNER, money.cash, 0), until_more(LOSER, money.pool, hidden), clocks, horizon, listing];
        events.into_iter().flatten().min().unwrap_or(1)
    }

    /// Whether waiting out `rounds` is as good as any shorter wait. It is if the loser can do
    /// nothing meanwhile, since a purchase is then better made at once than later, unless its timing
    /// matters to a pass limit or a deal term.
    fn is_wait_lossless(&self, claim: &Claim<W>, rounds: u64) -> bool {
        let money = &claim.money;
        let pool = i128::from(money.pool) + i128::from(rounds - 1) * i128::from(self.income(claim, LOSER));
        !self.offered(claim, LOSER, rounds - 1).meets(&self.tariff(claim.firm(LOSER)).within(capped(pool)))
            && (self.endings.max_passes().is_none() && self.terms.is_none() || self.affordable(claim).is_empty())
    }

    /// The bundles to try when nothing is hidden. The more search each would need, and the more
    /// sites the cash can buy, the more are worth a look.
    pub fn choices(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        effort: u32,
        scratch: &mut Scratch<W>,
    ) -> Choices<W> {
        let (tuning, turns) = (&self.tuning, evaluation.height());
        let sites = evaluation.sites_for(claim.money.cash);
        let count = tuning.bundles + (tuning.bundles_per_turn + tuning.bundles_rich * sites) * turns * turns;
        self.list_bundles(
            claim,
            evaluation,
            count * (1.0 + effort as f32 * tuning.bundles_per_effort),
            tuning.thrift,
            scratch,
        );
        let bundles: Vec<_> = scratch.list.bundles.iter().rev().map(|&(_, bundle)| bundle).collect();
        Choices { bundles, turns: Vec::new(), tried: 0 }
    }

    /// The next turn to try when nothing is hidden, and the effort that it takes from the rest of
    /// its path: some for each further try, and some for a doubtful one.
    pub fn choose(
        &self,
        claim: &Claim<W>,
        evaluation: &Evaluation,
        Choices { bundles, turns, tried }: &mut Choices<W>,
        scratch: &mut Scratch<W>,
    ) -> Option<(Turn<W>, u32)> {
        let tuning = &self.tuning;
        let content = evaluation.merit - tuning.open_loss * evaluation.unit;
        let nothing = GainBound::nothing(claim);
        while let Some(bundle) = bundles.pop() {
            let made = self.buy_or_wait(claim, bundle, &nothing, scratch);
            if made.rounds() > 1 && !self.is_wait_lossless(claim, made.rounds()) {
                turns.extend(self.turn(self.buy(claim, bundle, &nothing), evaluation, scratch));
            }
            turns.extend(self.turn(made, evaluation, scratch));
            let will_do = |turn: &mut Turn<W>| {
                turn.merit() == SURE || (*tried == 0 && turn.merit() > content && turn.confidence() > tuning.content)
            };
            if let Some(turn) = turns.pop_if(will_do) {
                *tried += 1;
                return Some((turn, 0));
            }
        }
        let best = (0..turns.len()).rev().max_by(|&a, &b| turns[a].merit().total_cmp(&turns[b].merit()))?;
        let turn = turns.swap_remove(best);
        *tried += 1;
        let retries = u64::from(*tried).pow(2).ilog2() as f32 * 0.5;
        let doubt = (-turn.confidence() - tuning.give_up).max(0.0);
        let cost =
            retries * (tuning.retry_cost + tuning.retry_per_turn * evaluation.height()) + doubt * tuning.doubt_cost;
        Some((turn, cost as u32))
    }

    /// A bundle that is sure to keep a win without any search, when nothing is hidden: one that
    /// ends the game, or one that gains something and after which the race bound holds.
    pub fn sure_bundle(&self, claim: &Claim<W>, scratch: &mut Scratch<W>) -> Option<Bits<W>> {
        let evaluation = self.evaluation(claim, self.network, &mut scratch.features);
        let after = |bundle: Bits<W>| *self.buy(claim, bundle, &GainBound::nothing(claim)).after();
        self.shortlist(
            claim,
            &evaluation,
            Wanted { count: 1, thrift: 0.0, foresight: 0.0, blocks: false },
            &mut scratch.list,
        );
        let greediest = scratch.list.bundles.first().map(|&(_, bundle)| bundle);
        let is_sure = |&bundle: &Bits<W>| match after(bundle) {
            After::Open(next) => {
                next.money.gain[WINNER] > claim.money.gain[WINNER]
                    && self.winning_order(&next, &mut scratch.items, &mut scratch.curves).is_ok()
            }
            end => matches!(end, After::Won),
        };
        let sure = greediest.into_iter().find(is_sure);
        sure.or_else(|| {
            let order = self.winning_order(claim, &mut scratch.items, &mut scratch.curves).ok()?.order();
            Some(
                order.map_or(Bits::EMPTY, |order| {
                    self.racing_bundle(claim, order, &mut scratch.items, &mut scratch.curves)
                }),
            )
        })
    }
}

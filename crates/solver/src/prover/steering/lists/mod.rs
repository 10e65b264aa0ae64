//! Looks for good lists and prices for the games down a list, on ever finer grids, and keeps the best wins.

mod denying;
mod opening;
mod order;
mod outlook;
mod rates;
mod reaching;
mod sweeping;

use landgrab_game::{Firm, Position};
use landgrab_proof::format::MOST_LIST_TURNS;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::denying::Denying;
use self::reaching::Reaching;
use self::sweeping::Sweeping;
use crate::amounts::is_within;
use crate::prover::exact::{Claim, LastRound, ListWin, Market, Meter};

/// In a market of up to 64 sites, filling this many cells takes about as long as a node of the main search.
const CELLS_PER_NODE: u64 = 16_384;
/// The cells that the first stage fills, which each stage doubles up to the most.
const CELLS: (u64, u64) = (1 << 20, 1 << 32);
const STAGES: u32 = 200;
/// Tables of this many cells compare plans well enough. Until the last stages, more tries are worth more than finer ones.
const SEARCH_CELLS: u64 = 1 << 22;
/// The nodes that a firm's lists get for each of the main search's: at first, while they promise more than it has shown, and
/// while they promise less.
const SHARES: [f32; 3] = [0.5, 12.0, 0.15];

/// With sets of more words than this a node takes milliseconds, so the search adds little to its first bounds.
const MOST_SEARCHED_WORDS: usize = 4;
/// They get less after each long stage that moves their end by no more than one part in this many.
const STALL: i64 = 1000;
/// Within this many turns of the horizon the other games do better than a sweep, unless the market is too large for their
/// tables. So after its first stages there, it goes on only until its grid is as fine as it can be.
const SHORT: u64 = 6;
const SWEEPS: u32 = 8;

/// The most cells for one game's part of a stage.
#[derive(Clone, Copy)]
struct Size {
    /// In the tables that compare one plan, and in all of those.
    search: u64,
    all: u64,
    /// In the tables that make the most of the best plan.
    last: u64,
    /// In all that are held at once.
    memory: u64,
}

/// The work toward one firm's win.
#[derive(Default)]
struct Campaign<const W: usize> {
    reaching: Reaching<W>,
    sweeping: Sweeping<W>,
    stage: u32,
    /// The nodes that it has earned and not yet had, and those that its last stage took.
    credit: f32,
    nodes: f32,
    /// How many stages in a row have hardly moved its end of the range.
    stalls: u32,
    /// The hardest target for which the main search has proved this firm's win.
    searched: Option<i64>,
}

/// What is known of one position, for any target.
pub(crate) struct Lists<const W: usize> {
    /// Our claim and the rival's, and the rival's target.
    subject: ([Claim<W>; 2], i64),
    mover: Firm,
    last_round: Option<LastRound<W>>,
    /// Its value, once that is known.
    value: Option<ListWin<W>>,
    campaigns: [Campaign<W>; 2],
    denying: Denying<W>,
    memory: u64,
    random: ChaCha8Rng,
}

fn subject<const W: usize>(market: &Market<W>, position: &Position) -> ([Claim<W>; 2], i64) {
    let mut claims = Firm::BOTH.map(|firm| market.claim(position, firm));
    claims.iter_mut().for_each(|claim| claim.money.target = 0);
    (claims, market.endings.target(Firm::Rival))
}

/// The cells that count as a node. In a wider market a node takes longer, by about the width to the power of 1.5.
pub(crate) fn cells_per_node<const W: usize>(market: &Market<W>) -> u64 {
    let sites = market.ranking.len().max(64) as u64;
    CELLS_PER_NODE * sites * sites.isqrt() / 512
}

impl<const W: usize> Lists<W> {
    /// If `needs_steps`, only wins that a certificate can hold are sought.
    pub fn new(market: &Market<W>, position: &Position, memory: usize, needs_steps: bool) -> Lists<W> {
        let (subject, mover) = (subject(market, position), position.mover());
        let [ours, theirs] = &subject.0;
        let may_be_last = !needs_steps && mover == Firm::Rival && market.terms.is_some();
        Lists {
            last_round: market.last_round(ours).filter(|_| may_be_last),
            value: None,
            campaigns: std::array::from_fn(|_| Campaign {
                nodes: CELLS.0.div_ceil(cells_per_node(market)) as f32,
                ..Campaign::default()
            }),
            denying: Denying::new(market, theirs, mover == Firm::Rival),
            subject,
            mover,
            memory: memory as u64,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    pub fn is_about(&self, market: &Market<W>, position: &Position) -> bool {
        self.subject == subject(market, position) && self.mover == position.mover()
    }

    /// Our best win, and the win in which the rival leaves us the least.
    pub fn range(&self) -> [Option<&ListWin<W>>; 2] {
        let [ours, theirs] = &self.campaigns;
        let floors = [&ours.reaching.best, &ours.sweeping.best, &self.value].into_iter().flatten();
        let ceilings = [&self.value, &self.denying.best, &theirs.sweeping.best].into_iter().flatten();
        [floors.max_by_key(|win| win.gain()), ceilings.min_by_key(|win| win.gain())]
    }

    /// Each firm's best wins, with the target of ours that is hardest for it.
    pub fn wins(&self, market: &Market<W>) -> impl Iterator<Item = (Firm, i64, &ListWin<W>)> {
        let ends = Firm::BOTH.into_iter().zip(self.range());
        let ends = ends.filter_map(|(firm, win)| Some((firm, win?.gain() + i64::from(firm == Firm::Rival), win?)));
        let race =
            self.campaigns[1].reaching.best.iter().filter(|win| win.gain() >= market.endings.target(Firm::Rival));
        ends.chain(race.map(|win| (Firm::Rival, market.target(), win)))
    }

    /// The firm that is known to win for the market's targets, with its win.
    pub fn winner(&self, market: &Market<W>) -> Option<(Firm, &ListWin<W>)> {
        let found = self.wins(market).find(|&(firm, hardest, _)| is_within(firm, market.target(), hardest));
        found.map(|(firm, _, win)| (firm, win))
    }

    /// Hears that the main search has proved `firm`'s win for `target`.
    pub fn hear(&mut self, firm: Firm, target: i64) {
        let searched = &mut self.campaigns[firm.index()].searched;
        *searched = searched.filter(|&known| is_within(firm, target, known)).or(Some(target));
    }

    fn share(&self, firm: Firm) -> f32 {
        let Campaign { searched, reaching, stalls, .. } = &self.campaigns[firm.index()];
        // The first tables are too coarse to prove what their plans are worth.
        let promise = |win: &ListWin<W>| if firm == Firm::Us { win.gain().max(reaching.aim) } else { win.gain() };
        let gains = searched.zip(self.range()[firm.index()].map(promise));
        let share = gains.map_or(SHARES[0], |(searched, gain)| {
            SHARES[if W > MOST_SEARCHED_WORDS || is_within(firm, searched, gain) { 1 } else { 2 }]
        });
        share / (1 + stalls) as f32
    }

    /// The nodes that the main search should have before the next stage for `firm`. It has none in a last round, which
    /// the lists solve outright.
    pub fn due_in(&self, firm: Firm) -> u64 {
        let Campaign { stage, credit, nodes, .. } = self.campaigns[firm.index()];
        match self.last_round {
            _ if stage >= STAGES || self.value.is_some() => u64::MAX,
            Some(_) if stage < 8 => 0,
            _ => ((nodes - credit) / self.share(firm)).ceil() as u64,
        }
    }

    /// Counts nodes of the main search for `firm`'s win.
    pub fn credit(&mut self, firm: Firm, nodes: u64) {
        self.campaigns[firm.index()].credit += self.share(firm) * nodes.min(1 << 40) as f32;
    }

    /// Gives `firm`'s lists the nodes that the main search would have had.
    pub fn credit_in_full(&mut self, firm: Firm, nodes: u64) {
        self.campaigns[firm.index()].credit += nodes.min(1 << 40) as f32;
    }

    /// Runs the next stage for `firm`'s win.
    pub fn improve(&mut self, market: &Market<W>, firm: Firm, meter: &mut Meter) {
        let end = |lists: &Lists<W>| lists.range()[firm.index()].map_or(0, ListWin::gain);
        let before = end(self);
        self.run_stage(market, firm, meter);
        let (has_stalled, campaign) = ((end(self) - before).abs() <= before / STALL, &mut self.campaigns[firm.index()]);
        campaign.stalls = if has_stalled && campaign.stage > SWEEPS { campaign.stalls + 1 } else { 0 };
    }

    fn run_stage(&mut self, market: &Market<W>, firm: Firm, meter: &mut Meter) {
        let (before, claim, random) = (meter.cells, &self.subject.0[firm.index()], &mut self.random);
        let campaign = &mut self.campaigns[firm.index()];
        let cells = (CELLS.0 << campaign.stage.min(16)).min(CELLS.1);
        campaign.stage += 1;
        if let Some(round) = &self.last_round {
            self.value = round.solve(1 << (15 + 2 * campaign.stage).min(36), (self.memory / 8).min(1 << 30), meter);
        }
        if self.last_round.is_none() || (self.value.is_none() && campaign.stage > 6) {
            let search = (cells / 4).min(SEARCH_CELLS).max(cells / 512);
            let (size, start) = (
                Size { search, all: cells / 2, last: cells / 2, memory: self.memory / 3 },
                (claim, self.mover == firm),
            );
            let has_horizon = market.endings.horizon().is_some();
            let is_long = firm == Firm::Us && (!has_horizon || claim.money.turns > SHORT);
            if market.terms.is_none() && (is_long || campaign.stage <= SWEEPS || campaign.sweeping.could_be_finer) {
                campaign.sweeping.improve(market, start, size, random, meter);
            }
            if has_horizon && firm == Firm::Rival {
                self.denying.improve(market, claim, size, random, meter);
            }
            if has_horizon
                && market.endings.races(firm)
                && (market.terms.is_some() || claim.money.turns <= MOST_LIST_TURNS)
            {
                campaign.reaching.improve(market, start, self.denying.rates(), size, random, meter);
            }
        }
        campaign.nodes = (meter.cells - before).max(cells / 4).div_ceil(cells_per_node(market)) as f32;
        campaign.credit -= campaign.nodes;
    }
}

//! Looks for good lists and prices for the games down a list, on ever finer grids, and keeps the best wins.

mod denying;
mod order;
mod rates;
mod reaching;

use landgrab_game::{Firm, Position};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::denying::Denying;
use self::reaching::Reaching;
use crate::prover::exact::{Claim, LastRound, ListWin, Market, Meter};

/// Filling this many cells takes about as long as a node of the main search, and counts as one.
pub(crate) const CELLS_PER_NODE: u64 = 8192;
/// The cells that the first stage fills, which each stage doubles up to the most.
const CELLS: (u64, u64) = (1 << 19, 1 << 28);
const STAGES: u32 = 200;

/// The most cells for one game's part of a stage.
#[derive(Clone, Copy)]
struct Size {
    /// In a table that compares plans, and in all of those.
    search: u64,
    all: u64,
    /// In the table that makes the most of the best plan.
    last: u64,
}

/// What is known of one position, for any target.
pub(crate) struct Lists<const W: usize> {
    /// Our claim and the rival's, and the rival's target.
    subject: ([Claim<W>; 2], i64),
    last_round: Option<LastRound<W>>,
    /// Its value, once that is known.
    value: Option<ListWin<W>>,
    reaching: [Reaching<W>; 2],
    denying: Denying<W>,
    stage: u32,
    /// Half the nodes that the main search has had in this position, less those that the lists have had.
    credit: i64,
    /// The cells that the last stage filled.
    cells: u64,
    most_cells: u64,
    random: ChaCha8Rng,
}

fn subject<const W: usize>(market: &Market<W>, position: &Position) -> ([Claim<W>; 2], i64) {
    let mut claims = Firm::BOTH.map(|firm| market.claim(position, firm));
    claims.iter_mut().for_each(|claim| claim.money.target = 0);
    (claims, market.endings.target(Firm::Rival))
}

impl<const W: usize> Lists<W> {
    /// For a game with deal terms and a horizon. If `needs_steps`, only wins that a certificate can hold are sought.
    pub fn new(market: &Market<W>, position: &Position, memory: usize, needs_steps: bool) -> Lists<W> {
        let subject = subject(market, position);
        let [ours, theirs] = &subject.0;
        let may_be_last = !needs_steps && position.mover() == Firm::Rival;
        Lists {
            last_round: market.last_round(ours).filter(|_| may_be_last),
            value: None,
            reaching: Default::default(),
            denying: Denying::new(market, theirs),
            subject,
            stage: 0,
            credit: 0,
            cells: CELLS.0,
            most_cells: memory as u64 / 8,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    pub fn is_about(&self, market: &Market<W>, position: &Position) -> bool {
        self.subject == subject(market, position)
    }

    /// Each firm's best wins, with the target of ours that is hardest for it.
    pub fn wins(&self, market: &Market<W>) -> impl Iterator<Item = (Firm, i64, &ListWin<W>)> {
        let ours = [&self.value, &self.reaching[0].best].into_iter().flatten().map(|win| (Firm::Us, win.gain(), win));
        let denials =
            [&self.value, &self.denying.best].into_iter().flatten().map(|win| (Firm::Rival, win.gain() + 1, win));
        let race = self.reaching[1].best.iter().filter(|win| win.gain() >= market.endings.target(Firm::Rival));
        ours.chain(denials).chain(race.map(|win| (Firm::Rival, market.target(), win)))
    }

    /// The firm that is known to win for the market's targets, with its win.
    pub fn winner(&self, market: &Market<W>) -> Option<(Firm, &ListWin<W>)> {
        let holds = |&(firm, hardest, _): &(Firm, i64, _)| {
            if firm == Firm::Us { market.target() <= hardest } else { market.target() >= hardest }
        };
        self.wins(market).find(holds).map(|(firm, _, win)| (firm, win))
    }

    /// Our best win, and the least gain that the rival is known to hold us to.
    pub fn range(&self) -> (Option<&ListWin<W>>, Option<i64>) {
        let [floor, ceiling] =
            [&self.reaching[0].best, &self.denying.best].map(|best| self.value.as_ref().or(best.as_ref()));
        (floor, ceiling.map(ListWin::gain))
    }

    /// The nodes that the main search should have before the next stage. It has none in a
    /// last round, which the lists solve outright.
    pub fn due_in(&self) -> u64 {
        match self.last_round {
            _ if self.stage >= STAGES || self.value.is_some() => u64::MAX,
            Some(_) if self.stage < 8 => 0,
            _ => 2 * ((self.cells / CELLS_PER_NODE) as i64 - self.credit).max(0) as u64,
        }
    }

    pub fn credit(&mut self, nodes: u64) {
        self.credit += nodes.div_ceil(2).min(1 << 40) as i64;
    }

    /// Runs the next stage.
    pub fn improve(&mut self, market: &Market<W>, meter: &mut Meter) {
        let (before, [ours, theirs]) = (meter.cells, &self.subject.0);
        let cells = (CELLS.0 << self.stage.min(16)).min(CELLS.1);
        self.stage += 1;
        if let Some(round) = &self.last_round {
            self.value = round.solve(1 << (15 + 2 * self.stage).min(36), self.most_cells.min(4 * CELLS.1), meter);
        }
        if self.last_round.is_none() || (self.value.is_none() && self.stage > 6) {
            let size =
                Size { search: self.most_cells.min(cells / 32), last: self.most_cells.min(cells / 4), all: cells / 2 };
            self.denying.improve(market, theirs, size, &mut self.random, meter);
            for (reaching, claim) in self.reaching.iter_mut().zip([ours, theirs]) {
                if market.endings.races(claim.sites.winner) {
                    reaching.improve(market, claim, self.denying.rates(), size, &mut self.random, meter);
                }
            }
        }
        self.cells = meter.cells - before;
        self.credit -= (self.cells / CELLS_PER_NODE) as i64;
    }
}

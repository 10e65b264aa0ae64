//! What a bonus is worth to the mover, to earn or to spoil.

use landgrab_game::Firm;

use super::board::{Board, Progress};
use super::market::Site;
use super::style::Style;

/// What one bonus means to the mover on this turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stake {
    /// Worth per cost of progress toward it.
    pub pull: f32,
    /// Its gain per cost, and that with its sites' gain, if the cash covers all that is missing.
    pub rates: [f32; 2],
    /// Where progress goes by sites and not by cost: the worth of each, and the most that each can earn now.
    pub lumps: [f32; 2],
    /// The worth of spoiling it for the other firm.
    pub block: f32,
    /// The site that spoils it at the least sacrifice, and that site's net worth.
    pub blocker: (Site, f32),
    /// How many of its sites the bundle being built holds.
    pub taken: u16,
}

impl Stake {
    #[inline]
    pub fn new(board: &Board, style: Style, bonus: usize) -> Stake {
        let (firm, other) = (board.totals.mover, board.totals.mover.other());
        let (mine, theirs) = (&board.bonuses[bonus][firm.index()], &board.bonuses[bonus][other.index()]);
        let mut stake = Stake { blocker: (0, f32::NEG_INFINITY), ..Stake::default() };
        if mine.is_open() {
            let (gain, way) = (board.market(firm).bonus_gains[bonus] as f32, Way::new(board, firm, mine));
            let hope = (style.build * way.nearness).min(1.0) * gain;
            if board.is_plain || mine.left == mine.missing && mine.price > 0 {
                stake.pull = hope / way.price;
                stake.rates[0] = if way.is_in_reach { gain / way.price } else { 0.0 };
            } else {
                stake.lumps = [hope, gain].map(|whole| whole / f32::from(mine.missing));
            }
            if way.is_in_reach {
                stake.rates[1] = (gain + way.share * mine.gain as f32) / way.price;
            }
        }
        if theirs.is_open() {
            let (gain, way) = (board.market(other).bonus_gains[bonus] as f32, Way::new(board, other, theirs));
            stake.block = gain * (style.block * way.nearness + if way.is_in_reach { style.parry } else { 0.0 });
            if theirs.left > theirs.missing {
                // One site only narrows its choice.
                stake.block /= f32::from(1 + theirs.left - theirs.missing).powi(2);
            }
        }
        stake
    }
}

/// What a firm must still do for an open bonus.
struct Way {
    /// The share of the sites left that it needs.
    share: f32,
    /// About what those cost.
    price: f32,
    /// Whether one turn will do.
    is_in_reach: bool,
    /// From 0 to 1, and higher the sooner it can be done.
    nearness: f32,
}

impl Way {
    #[inline]
    fn new(board: &Board, firm: Firm, progress: &Progress) -> Way {
        let (cash, deals) = (board.totals.cash[firm.index()], board.market(firm).max_deals);
        let (mut share, mut price) = (1.0, progress.price);
        if progress.left > progress.missing {
            share = f32::from(progress.missing) / f32::from(progress.left);
            price = (share * price as f32) as i64;
        }
        let (means, rounded) = ((cash + board.income(firm)) as f32, price.max(1) as f32);
        let mut nearness = means / (means + rounded);
        if !board.is_plain || !board.has_target() {
            // Progress is worth nothing without the turns to finish.
            let later_turns = board.turns_left(firm).saturating_sub((firm == board.totals.mover).into());
            nearness =
                if later_turns == 0 { 0.0 } else { nearness / (1.0 + f32::from(progress.missing) / deals as f32) };
        }
        Way { share, price: rounded, is_in_reach: price <= cash && usize::from(progress.missing) <= deals, nearness }
    }
}

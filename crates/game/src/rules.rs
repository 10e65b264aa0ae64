//! Turns.

use crate::{Ending, Firm, Game, Outcome, Position, SiteSet};

impl Game {
    /// The position before the first turn.
    pub fn start(&self) -> Position {
        let model = self.model();
        let owned = model.firms.each_ref().map(|terms| terms.holdings.clone());
        Position {
            free: model.free.clone(),
            gain: Firm::BOTH.map(|firm| model.gain_of(firm, &owned[firm.index()])),
            owned,
            cash: model.firms.each_ref().map(|terms| terms.cash.into()),
            passes: [0; 2],
            turns: [0; 2],
            mover: model.first,
        }
    }

    /// A position of a game with the same sites and bonuses but other amounts, as one of this game:
    /// the gains are worked out anew, and the cash stays the same number of units.
    pub fn revalued(&self, position: &Position) -> Position {
        Position { gain: Firm::BOTH.map(|firm| self.model().gain_of(firm, position.owned(firm))), ..position.clone() }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.outcome(self.model().endings())
    }

    /// Like [`Game::outcome`], but a stalemate ends the game too, so that printed and simulated
    /// games are finite. A search must use [`Game::outcome`].
    ///
    /// It is for a game that is played from the first turn; see [`Game::outcome_since`] for any other.
    pub fn outcome_in_play(&self, position: &Position) -> Option<Outcome> {
        self.outcome_after([0; 2], position)
    }

    /// [`Game::outcome_in_play`] for a game that is played on from `start`. Passes before that make
    /// no stalemate: they say nothing of what the firms will do now.
    pub fn outcome_since(&self, start: &Position, position: &Position) -> Option<Outcome> {
        self.outcome_after(start.turns, position)
    }

    fn outcome_after(&self, turns: [u64; 2], position: &Position) -> Option<Outcome> {
        let model = self.model();
        let has_passed = |firm: Firm| position.passes(firm) > 0 && position.turns(firm) > turns[firm.index()];
        // A pass before the last site came up for sale may have been a wait for it.
        let is_idle = |firm: Firm| self.income(position, firm) == 0 && position.turns(firm) >= model.last_listing();
        // Without deal terms a firm with income can buy whatever is left, and so end the game.
        let is_shut_out = || self.passes_to_buy(position, Firm::Us).is_none() && !model.is_plain();
        let stalemate = model.endings().max_passes().is_none()
            && Firm::BOTH.into_iter().all(has_passed)
            && (Firm::BOTH.into_iter().all(is_idle) || is_shut_out());
        self.outcome(position).or(stalemate.then_some(Outcome { winner: Firm::Rival, ending: Ending::Stalemate }))
    }

    /// What `firm` adds to its cash on a pass: what it reinvests of its gain, and its funding.
    pub fn income(&self, position: &Position, firm: Firm) -> i64 {
        self.model().income(firm, position.gain(firm))
    }

    /// [`Game::play`] without the checks, for a bundle known to be legal.
    pub fn after(&self, position: &Position, bundle: &SiteSet) -> Position {
        if bundle.is_empty() {
            return self.after_passes(position, 1);
        }
        let (mut next, firm) = (position.clone(), position.mover);
        let me = firm.index();
        for site in bundle.iter() {
            next.free.remove(site);
            next.gain[me] += self.model().acquire(firm, &mut next.owned[me], site);
        }
        next.cash[me] =
            next.cash[me].saturating_add((self.income(&next, firm) - self.model().outlay(firm, bundle)).into());
        next.passes[me] = 0;
        next.turns[me] = next.turns[me].saturating_add(1);
        next.mover = firm.other();
        next
    }

    /// The position after this many turns in a row are passed, in one step. It does not check
    /// that the game lasts so long: see [`Game::passes_to_end`].
    pub fn after_passes(&self, position: &Position, turns: u64) -> Position {
        let mut next = position.clone();
        for (firm, count) in [(position.mover, turns.div_ceil(2)), (position.mover.other(), turns / 2)] {
            let me = firm.index();
            next.cash[me] = next.cash[me].saturating_add(i128::from(self.income(position, firm)) * i128::from(count));
            next.passes[me] = next.passes[me].saturating_add(count);
            next.turns[me] = next.turns[me].saturating_add(count);
        }
        if turns % 2 == 1 {
            next.mover = position.mover.other();
        }
        next
    }

    /// `position` without what can no longer matter, such as cash beyond the price of all that is
    /// left. It plays the same, and a game has finitely many such positions.
    pub fn normalized(&self, position: &Position) -> Position {
        let (model, endings) = (self.model(), self.model().endings());
        Position {
            cash: Firm::BOTH.map(|firm| position.cash(firm).min(model.outlay(firm, &position.free).into())),
            passes: endings.max_passes().map_or([0; 2], |_| position.passes),
            turns: position.turns.map(|turns| endings.horizon().map_or(turns.min(model.last_listing() - 1), |_| turns)),
            ..position.clone()
        }
    }

    /// Whether we are to move and a round of passes would at most bring the horizon nearer. The rival could
    /// answer every such pass with its own, so it is never our only way to win.
    pub fn pass_repeats(&self, position: &Position) -> bool {
        let is_settled = |firm: Firm| {
            let has_enough = || position.cash(firm) >= self.model().outlay(firm, &position.free).into();
            position.turns(firm) >= self.model().last_listing() - 1
                && (self.income(position, firm) == 0 || has_enough())
        };
        position.mover == Firm::Us
            && self.model().endings().max_passes().is_none()
            && Firm::BOTH.into_iter().all(is_settled)
    }

    /// After how many passed turns the pass limit or the horizon ends an open game, if ever.
    pub fn passes_to_end(&self, position: &Position) -> Option<u64> {
        // The turn, counted from 1, on which `firm` passes for the `count`th time.
        let turn = |firm: Firm, count: u64| count.saturating_mul(2).saturating_sub(u64::from(firm == position.mover));
        let endings = self.model().endings();
        let forfeits =
            Firm::BOTH.map(|firm| endings.passes_to_forfeit(position.passes(firm)).map(|count| turn(firm, count)));
        let horizon = endings.turns_left(position.turns(Firm::Us)).map(|count| turn(Firm::Us, count));
        forfeits.into_iter().chain([horizon]).flatten().min()
    }

    /// After how many passed turns `firm` is to move with at least `price` in cash, if ever.
    pub fn passes_to_afford(&self, position: &Position, firm: Firm, price: i64) -> Option<u64> {
        let short = (i128::from(price) - position.cash(firm)).max(0) as u64;
        let income = self.income(position, firm) as u64;
        (short == 0 || income > 0).then(|| 2 * short.div_ceil(income.max(1)) + u64::from(firm != position.mover))
    }

    /// After how many passed turns `firm` is to move and may buy some site, if ever.
    pub fn passes_to_buy(&self, position: &Position, firm: Firm) -> Option<u64> {
        let model = self.model();
        let (rooms, income) = (model.cap_rooms(firm, position.owned(firm)), self.income(position, firm) as u64);
        let wait = |site: usize| {
            let early = (model.first_turn(firm, site)? - 1).saturating_sub(position.turns(firm));
            let short = (i128::from(model.outlays(firm)[site]) - position.cash(firm)).max(0) as u64;
            let is_possible = (short == 0 || income > 0) && model.caps_of(site).iter().all(|&cap| rooms[cap] > 0);
            is_possible.then(|| early.max(short.div_ceil(income.max(1))))
        };
        let mut least = None;
        for turns in position.free.iter().filter_map(wait) {
            least = Some(least.map_or(turns, |least: u64| least.min(turns)));
            if turns == 0 {
                break;
            }
        }
        least.map(|turns| turns.saturating_mul(2).saturating_add(u64::from(firm != position.mover)))
    }

    /// How many turns of an open game must be passed before the mover may buy a site or the
    /// game ends. `None` if that never happens.
    pub fn forced_passes(&self, position: &Position) -> Option<u64> {
        let purchases = Firm::BOTH.map(|firm| self.passes_to_buy(position, firm));
        purchases
            .into_iter()
            .chain([self.passes_to_end(position)])
            .flatten()
            .min()
            .filter(|_| !position.free.is_empty())
    }
}

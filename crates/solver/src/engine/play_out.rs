//! Plays a game to its end, however many passes that takes.

use landgrab_game::{Firm, Game, Line, Outcome, Position, SiteSet};

/// What a firm decides on its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// Buy this now. The empty bundle is a single pass.
    Buy(SiteSet),
    /// Pass this many turns, the present one included, unless the other firm buys first.
    Wait(u64),
}

impl Intent {
    /// What is bought on this turn.
    pub fn bundle(self) -> SiteSet {
        match self {
            Intent::Buy(bundle) => bundle,
            Intent::Wait(_) => SiteSet::new(),
        }
    }
}

impl From<SiteSet> for Intent {
    fn from(bundle: SiteSet) -> Intent {
        Intent::Buy(bundle)
    }
}

/// The rest of the game, with `choose` deciding for whichever firm is to move. It may return a
/// legal [`SiteSet`] or an [`Intent`].
///
/// A firm that is waiting or can buy nothing is not asked, and a run of such turns takes one
/// step. The game goes on for as long as `choose` keeps buying nothing.
pub(crate) fn play_out<I: Into<Intent>>(
    game: &Game,
    start: &Position,
    mut choose: impl FnMut(&Position) -> I,
) -> (Line, Outcome) {
    let (mut position, mut line) = (start.clone(), Line::new());
    // Without deal terms the cheapest site says when a firm can buy, which saves a look at every other.
    let mut by_falling_cost: Vec<_> = if game.model().is_plain() { start.free().iter().collect() } else { Vec::new() };
    by_falling_cost.sort_unstable_by_key(|&site| -game.costs()[site]);
    // The run of passes that each firm has decided on.
    let mut runs: [u64; 2] = [0; 2];
    loop {
        if let Some(outcome) = game.outcome_since(start, &position) {
            return (line, outcome);
        }
        while by_falling_cost.pop_if(|site| !position.free().contains(*site)).is_some() {}
        let cheapest = by_falling_cost.last().map(|&site| game.costs()[site]);
        let idle = idle_turns(game, &position, cheapest, runs);
        if idle > 0 {
            line.push_passes(idle);
            position = game.after_passes(&position, idle);
            continue;
        }
        let intent: Intent = choose(&position).into();
        match &intent {
            Intent::Wait(turns) => {
                runs[position.mover().index()] = position.passes(position.mover()).saturating_add(*turns);
            }
            Intent::Buy(bundle) if bundle.is_empty() => {}
            Intent::Buy(_) => runs = [0; 2],
        }
        let bundle = intent.bundle();
        position = game.after(&position, &bundle);
        line.push(bundle);
    }
}

/// How many turns pass before a firm has something to decide or the game ends. `cheapest` is the
/// lowest price in a game without deal terms.
fn idle_turns(game: &Game, position: &Position, cheapest: Option<i64>, runs: [u64; 2]) -> u64 {
    let forced = Firm::BOTH.map(|firm| match cheapest {
        Some(price) => game.passes_to_afford(position, firm, price),
        None => game.passes_to_buy(position, firm),
    });
    let wakes = Firm::BOTH.map(|firm| {
        let waits = runs[firm.index()].saturating_sub(position.passes(firm)).saturating_mul(2);
        let turns = waits.saturating_add((firm != position.mover()).into());
        forced[firm.index()].map(|forced| forced.max(turns))
    });
    let next = wakes.into_iter().chain([game.passes_to_end(position)]).flatten().min().unwrap_or(1);
    // A stalemate may come first: soon if we are shut out, and after the last listing if there is no income.
    if game.model().endings().max_passes().is_some() {
        next
    } else if cheapest.is_none() && forced[Firm::Us.index()].is_none() {
        next.min(1)
    } else if Firm::BOTH.into_iter().all(|firm| game.income(position, firm) == 0) {
        let taken = position.turns(Firm::Us).max(position.turns(Firm::Rival));
        next.min((2 * (game.model().last_listing() - 1).saturating_sub(taken)).max(1))
    } else {
        next
    }
}

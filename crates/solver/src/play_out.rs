//! Plays a game to its end, however many passes that takes.

use landgrab_game::{Firm, Game, Line, Outcome, Position, SiteSet};

/// What a firm decides on its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// Buy this now. The empty bundle is a single pass.
    Buy(SiteSet),
    /// Pass, and keep passing until the firm has this much cash or the other firm buys.
    Save(i64),
}

impl Intent {
    /// What is bought on this turn.
    pub fn bundle(self) -> SiteSet {
        match self {
            Intent::Buy(bundle) => bundle,
            Intent::Save(_) => SiteSet::new(),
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
/// A firm that is saving or can afford nothing is not asked, and a run of such turns takes one
/// step. The game goes on for as long as `choose` keeps buying nothing.
pub(crate) fn play_out<I: Into<Intent>>(
    game: &Game,
    start: &Position,
    mut choose: impl FnMut(&Position) -> I,
) -> (Line, Outcome) {
    let (mut position, mut line) = (start.clone(), Line::new());
    let mut saving: [i64; 2] = [0; 2];
    loop {
        if let Some(outcome) = game.outcome_in_play(&position) {
            return (line, outcome);
        }
        let idle: u64 = idle_turns(game, &position, saving);
        if idle > 0 {
            line.push_passes(idle);
            position = game.after_passes(&position, idle);
            continue;
        }
        let intent: Intent = choose(&position).into();
        match &intent {
            Intent::Save(price) => saving[position.mover().index()] = *price,
            Intent::Buy(bundle) if bundle.is_empty() => {}
            Intent::Buy(_) => saving = [0; 2],
        }
        let bundle: SiteSet = intent.bundle();
        position = game.after(&position, &bundle);
        line.push(bundle);
    }
}

/// How many turns pass before a firm has something to decide or the game ends.
fn idle_turns(game: &Game, position: &Position, saving: [i64; 2]) -> u64 {
    let cheapest: i64 = position.free().iter().map(|site| game.costs()[site]).min().unwrap_or(0);
    let wakes = Firm::BOTH.map(|firm| game.passes_to_afford(position, firm, cheapest.max(saving[firm.index()])));
    let next: Option<u64> = wakes.into_iter().chain([game.passes_to_end(position)]).flatten().min();
    // Without income a stalemate may come first, and it is at most two passes away.
    let stalls: bool =
        game.scenario().max_passes.is_none() && Firm::BOTH.into_iter().all(|firm| game.income(position, firm) == 0);
    next.map_or(1, |turns| if stalls { turns.min(1) } else { turns })
}

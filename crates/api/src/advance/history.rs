//! Turns that really happened, whatever was assumed of the rival.

use landgrab_formats::{explain_illegal_turn, read_turns_with, write_amount};
use landgrab_game::{Firm, Game, IllegalTurn, Position, SiteSet};

use crate::error::{Error, Result};

pub struct History {
    /// The game that they were played in, which ends only when the sites run out. `end` is in its units.
    pub game: Game,
    pub end: Position,
    /// A sentence for each assumption that the rival has broken.
    pub warnings: Vec<String>,
}

impl History {
    /// We know our own terms, so a turn of ours that breaks one is a slip, and is refused.
    pub fn read(assumed: &Game, turns: &str) -> Result<History> {
        // The firms go on buying after a target or the horizon is reached.
        let mut rules = assumed.scenario().clone();
        (rules.no_target, rules.rival_target, rules.horizon, rules.max_passes) = (true, None, None, None);
        let game = Game::new(rules)?;
        let (mut end, mut warnings, mut is_ours_too_dear) = (game.start(), Vec::new(), false);
        let read = read_turns_with(&game, &game.start(), turns, |position, bundle| {
            end = match (game.play(position, bundle), position.mover()) {
                (Ok(next), _) => next,
                (Err(IllegalTurn::Over), _) if bundle.is_empty() => game.after(position, bundle),
                (Err(_), Firm::Rival) => rivals_turn(&game, position, bundle, &mut warnings)?,
                (Err(why), Firm::Us) => {
                    is_ours_too_dear = matches!(why, IllegalTurn::TooDear { .. });
                    return Err(why);
                }
            };
            Ok(end.clone())
        });
        match read.map_err(|error| Error::from(error).within("`after`")) {
            Ok(_) => Ok(History { game, end, warnings }),
            Err(error) if is_ours_too_dear => Err(error.with_help(
                "give what we really paid or had, as in `set = site.ID.cost=AMOUNT` or `set = us.cash=AMOUNT`; \
                 the firms alternate, so write out every pass",
            )),
            Err(error) => Err(error),
        }
    }
}

/// The position after a turn that the rival's assumed terms do not allow. It fails only for a site that a firm owns.
fn rivals_turn(
    game: &Game,
    position: &Position,
    bundle: &SiteSet,
    warnings: &mut Vec<String>,
) -> Result<Position, IllegalTurn> {
    let (outlay, cash) = (i128::from(game.model().outlay(Firm::Rival, bundle)), position.cash(Firm::Rival));
    let funded = position.with_cash(Firm::Rival, cash.max(outlay));
    // The rules name only the first that is broken, so each site is also tried alone.
    let alone = bundle.iter().map(|site| SiteSet::from_iter([site]));
    let mut broken = Vec::new();
    for why in alone.chain([bundle.clone()]).filter_map(|sites| game.play(&funded, &sites).err()) {
        if matches!(why, IllegalTurn::Taken { .. } | IllegalTurn::Over) {
            return Err(why);
        }
        let same_cap = |known: &IllegalTurn| match (known, &why) {
            (IllegalTurn::OverCap { cap: known, .. }, IllegalTurn::OverCap { cap, .. }) => known == cap,
            _ => *known == why,
        };
        broken.retain(|known| !same_cap(known));
        broken.push(why);
    }
    let turn = position.turns(Firm::Rival) + 1;
    let year = game.scenario().start_year.map(|start| format!("in {}", start + turn - 1));
    let when = year.unwrap_or_else(|| format!("on its turn {turn}"));
    if outlay > cash {
        let [paid, had] = [outlay, cash].map(|units| write_amount(game.amount(units)));
        warnings.push(format!(
            "{when} the rival paid {paid} in cash, and we thought that it had {had}. \
             It is taken to have spent all that it had, so check its cash and funding"
        ));
    }
    warnings.extend(broken.iter().map(|why| {
        let rule = explain_illegal_turn(game, Firm::Rival, why);
        format!("{when} the rival did what we thought that it could not: {}. Check its terms", rule.cause())
    }));
    Ok(game.after(&funded, bundle))
}

//! A position as the start of a scenario.

use landgrab_formats::write_count;
use landgrab_game::{Firm, Game, Position, Scenario};

/// `old` begun afresh at `end`, a position of `game`. What a scenario cannot say is added to `warnings`.
pub fn shifted(old: &Scenario, game: &Game, end: &Position, warnings: &mut Vec<String>) -> Scenario {
    let (mut next, ours) = (old.clone(), end.turns(Firm::Us));
    next.first = end.mover();
    next.horizon = old.horizon.map(|turns| turns.saturating_sub(ours));
    next.start_year = old.start_year.map(|year| year + ours);
    for firm in Firm::BOTH {
        next.purse_mut(firm).cash = game.amount(end.cash(firm));
    }
    let mut uneven = 0;
    for (index, site) in next.sites.iter_mut().enumerate() {
        if let Some(owner) = Firm::BOTH.into_iter().find(|&firm| end.owned(firm).contains(index)) {
            (site.owner, site.third_party, site.from_turn) = (Some(owner), false, None);
        }
        // One number serves both firms. Ours is kept true, so that no advice is to buy what is not on sale.
        let [for_us, for_rival] = Firm::BOTH
            .map(|firm| site.from_turn.map(|turn| turn.saturating_sub(end.turns(firm))).filter(|&turn| turn > 1));
        site.from_turn = if site.only == Some(Firm::Rival) { for_rival } else { for_us };
        uneven += u64::from(site.only.is_none() && end.free().contains(index) && for_us != for_rival);
    }

    let is_half_played = ours != end.turns(Firm::Rival);
    if uneven > 0 {
        let (sites, way) = (write_count(uneven, "site"), if end.mover() == Firm::Rival { "early" } else { "late" });
        warnings.push(format!(
            "only one firm has moved in the last round, so the rival may now buy {sites} with a from_turn one turn \
             too {way}. Record whole rounds to avoid that"
        ));
    }
    if is_half_played && old.start_year.is_some() {
        warnings
            .push("only one firm has moved in the last round, so the years follow our turns, not the rival's".into());
    }
    for firm in Firm::BOTH.into_iter().filter(|&firm| old.max_passes.is_some() && end.passes(firm) > 0) {
        let (who, turns) = (["we have", "the rival has"][firm.index()], write_count(end.passes(firm), "turn"));
        warnings.push(format!("{who} just passed {turns} in a row, and the count toward max_passes starts again at 0"));
    }
    next
}

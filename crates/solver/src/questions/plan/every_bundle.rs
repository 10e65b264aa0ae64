//! The planner's fallback: every bundle on every turn, breadth first, by `Game` alone.

use std::collections::HashSet;

use landgrab_game::{Firm, Game, Line, Position, SiteSet};

use crate::allowance::Allowance;
use crate::options::Options;
use crate::ranges::Plan;
use crate::variant::with_rules;

/// A position with us to move, and how it was reached: from which earlier one, and by what bundle.
type Stop = (Position, usize, SiteSet);

/// If the limits come first there is no route, and `lower` is the turn that the search had come to.
pub(crate) fn fastest_route(game: &Game, start: &Position, options: &Options, allowance: &Allowance) -> Plan {
    let game = &with_rules(game, |rules| (rules.horizon, rules.max_passes) = (None, None));
    let ours = |now: &Position| game.normalized(&game.after_passes(now, (now.mover() == Firm::Rival).into()));
    let most = options.memory / (4 * size_of::<Stop>() + game.model().sites());
    let (mut stops, mut seen) = (vec![(ours(start), 0, SiteSet::new())], HashSet::new());
    let (mut level, mut nodes) = (0..1, 0);
    for turn in 1.. {
        for from in level.clone() {
            for bundle in game.bundles_regardless(&stops[from].0) {
                let next = ours(&game.after(&stops[from].0, &bundle));
                nodes += 1;
                allowance.spend(1);
                if next.gain(Firm::Us) >= game.target() {
                    stops.push((next, from, bundle));
                    return Plan { turns: Some(turn), lower: Some(turn), line: line(start, &stops), nodes };
                } else if stops.len() >= most || allowance.is_spent() {
                    return Plan { turns: None, lower: Some(turn), line: Line::new(), nodes };
                } else if seen.insert(next.clone()) {
                    stops.push((next, from, bundle));
                }
            }
        }
        level = level.end..stops.len();
        if level.is_empty() {
            break;
        }
    }
    Plan { turns: None, lower: None, line: Line::new(), nodes }
}

/// The turns that lead to the last stop.
fn line(start: &Position, stops: &[Stop]) -> Line {
    let back = std::iter::successors(Some(stops.len() - 1), |&at| Some(stops[at].1).filter(|&from| from > 0));
    let mut line = Line::new();
    for (index, at) in back.collect::<Vec<_>>().into_iter().rev().enumerate() {
        line.push_passes((index > 0 || start.mover() == Firm::Rival).into());
        line.push(stops[at].2.clone());
    }
    line
}

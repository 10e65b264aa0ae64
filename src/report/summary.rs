//! The top of the page: the verdict, the move, and the ranked openings.

use indicatif::HumanCount;
use landgrab_game::{Ending, Firm, Goal, Position, SiteSet};
use landgrab_solver::{Opening, Solution};

use super::Findings;
use super::wording::Wording;
use crate::output::text;

pub struct Verdict {
    pub winner: Firm,
    pub proved: bool,
    pub headline: String,
    /// What the headline rests on.
    pub basis: &'static str,
    /// How the game on the page ends.
    pub ending: String,
}

impl Verdict {
    pub fn new(words: Wording, start: &Position, findings: &Findings) -> Verdict {
        let solution: &Solution = &findings.solution;
        let end: Position = words.game.after_line(start, &solution.line);
        let is_over: bool = solution.line.turns() == 0;
        let is_race: bool = words.game.scenario().goal == Goal::Race;
        let headline: &str = match (solution.winner, solution.proved) {
            (Firm::Us, _) if is_over => "We have already won.",
            (Firm::Rival, _) if is_over => "The rival has already won.",
            (Firm::Us, true) => "We can win, whatever the rival does.",
            (Firm::Us, false) => "We are expected to win.",
            (Firm::Rival, true) if findings.plan.turns.is_none() => "The target is out of reach, even with no rival.",
            (Firm::Rival, true) if is_race => "A rival that plays well wins, whatever we do.",
            (Firm::Rival, true) => "The rival can keep us from our target, whatever we do.",
            (Firm::Rival, false) => "The rival is expected to win.",
        };
        let basis: &str = match solution.proved {
            true => "This is proved for the figures and the model on this page.",
            false => "This is an estimate, not a proof: the search did not finish in the time allowed.",
        };
        let (ours, theirs, target) = (words.gain_of(&end, Firm::Us), words.gain_of(&end, Firm::Rival), words.target());
        let when = |firm: Firm| format!("in {} {}", words.period, HumanCount(end.turns(firm).max(1)));
        let short: String = format!("our gain is {ours}, short of the target of {target}");
        // If time ran out after the proof, the game shown may not end as the verdict says.
        let shown: Firm = words.game.outcome_since(start, &end).map_or(solution.winner, |outcome| outcome.winner);
        let story: String = match (solution.ending, shown) {
            _ if is_over => format!("our gain is {ours} and the rival's {theirs}, against a target of {target}"),
            (Ending::Target, Firm::Us) => {
                format!(
                    "we reach the target of {target} {}, with a gain of {ours} to the rival's {theirs}",
                    when(Firm::Us)
                )
            }
            (Ending::Target, Firm::Rival) => {
                format!("the rival reaches the target of {target} {}, when our gain is {ours}", when(Firm::Rival))
            }
            (Ending::SoldOut, _) => format!("the last site is sold {}, and {short}", when(end.mover().other())),
            (Ending::Horizon, _) => format!("our {} run out, and {short}", words.periods(end.turns(Firm::Us))),
            (Ending::Passes, _) => format!("the game stops {}, and {short}", when(end.mover().other())),
            _ => format!("neither firm has any income or buys anything, and {short}"),
        };
        let forfeit: &str = match (solution.ending, shown) {
            (Ending::Passes, Firm::Us) => " This is a win by forfeit: the rival goes too long without buying.",
            (Ending::Passes, Firm::Rival) => " This is a loss by forfeit: we go too long without buying.",
            _ => "",
        };
        let lead: &str = if is_over { "Today" } else { "In the game shown below," };
        let ending: String = format!("{lead} {story}.{forfeit}");
        Verdict { winner: solution.winner, proved: solution.proved, headline: headline.to_owned(), basis, ending }
    }
}

/// What the mover should do now.
pub struct Move {
    pub label: &'static str,
    pub action: String,
    pub detail: String,
}

impl Move {
    pub fn new(words: Wording, start: &Position, solution: &Solution) -> Option<Move> {
        let (bundle, mover): (SiteSet, Firm) = (solution.line.first()?, start.mover());
        let label: &str = match (mover, mover == solution.winner, solution.proved && solution.proved_turns > 0) {
            (Firm::Us, true, true) => "Our winning opening",
            (Firm::Us, true, false) => "Our best opening, by estimate",
            (Firm::Us, false, _) => "Our best try",
            (Firm::Rival, true, true) => "The rival moves first. Its winning opening",
            (Firm::Rival, ..) => "The rival moves first. Its likely opening",
        };
        let (price, cash) = (words.game.price(&bundle), words.cash(start.cash(mover)));
        if bundle.is_empty() {
            let detail: String = format!("The cash of {cash} is kept for a later {}.", words.period);
            return Some(Move { label, action: "Buy nothing yet".to_owned(), detail });
        }
        let added: String = words.cash(words.game.after(start, &bundle).gain(mover) - start.gain(mover));
        let (whose, period) = (["our", "its"][mover.index()], words.period);
        let detail: String = format!(
            "That costs {} of {whose} {cash} in cash, and adds a gain of {added} a {period}.",
            words.cash(price)
        );
        Some(Move { label, action: format!("Buy {}", words.bundle(&bundle)), detail })
    }
}

/// Who wins a case, and how surely.
#[derive(Clone, Copy)]
pub struct Mark {
    pub winner: Firm,
    pub proved: bool,
}

impl Mark {
    pub fn words(&self) -> &'static str {
        match (self.winner, self.proved) {
            (Firm::Us, true) => "We win",
            (Firm::Us, false) => "Likely win",
            (Firm::Rival, true) => "We lose",
            (Firm::Rival, false) => "Likely loss",
        }
    }
}

pub struct Ranked {
    pub buy: String,
    pub price: String,
    pub mark: Mark,
    /// How soon the win is proved to come, if it is.
    pub within: String,
    pub reply: String,
    pub is_shown: bool,
}

pub struct Ranking {
    pub heading: &'static str,
    pub introduction: String,
    pub openings: Vec<Ranked>,
}

impl Ranking {
    pub fn new(words: Wording, start: &Position, findings: &Findings) -> Ranking {
        let ranked = |opening: &Opening| Ranked {
            buy: words.bundle(&opening.buy),
            price: words.cash(words.game.price(&opening.buy)),
            mark: Mark { winner: opening.winner, proved: opening.proved },
            within: opening.within.map_or(String::new(), |turns| format!("within {}", words.periods(turns))),
            reply: opening.reply.as_ref().map_or("The game is over".to_owned(), |reply| words.bundle(reply)),
            is_shown: findings.solution.line.first().as_ref() == Some(&opening.buy),
        };
        let (all, considered) = (&findings.openings, text::count(findings.openings.considered as u64, "opening"));
        let scope: String = match (all.complete, all.considered_all) {
            (true, _) => "Every possible opening, best first.".to_owned(),
            (false, true) => format!("The best of all {considered}."),
            (false, false) => format!("The best of the {considered} that looked most promising; there are more."),
        };
        Ranking {
            heading: ["Our openings, ranked", "The rival's openings, ranked"][start.mover().index()],
            introduction: format!("{scope} A result that says “likely” is an estimate, and any other is proved."),
            openings: all.openings.iter().map(ranked).collect(),
        }
    }
}

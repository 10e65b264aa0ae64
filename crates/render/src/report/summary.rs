//! The top of the page: the verdict, the move, and the ranked openings.

use landgrab_api::{Ending, Firm, Goal, MoveKind, Opening, Report, Solved};

use crate::wording::Wording;
use crate::words::count;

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
    pub fn new(words: Wording, report: &Report) -> Verdict {
        let solution = &report.solved;
        let end = &solution.line.end;
        let is_over = solution.line.turns == 0;
        let is_race = words.about.goal == Goal::Race;
        let headline = match (solution.winner, solution.proved) {
            (Firm::Us, _) if is_over => "We have already won.",
            (Firm::Rival, _) if is_over => "The rival has already won.",
            (Firm::Us, true) => "We can win, whatever the rival does.",
            (Firm::Us, false) => "We are expected to win.",
            (Firm::Rival, true) if report.plan.lower.is_none() => "The target is out of reach, even with no rival.",
            (Firm::Rival, true) if is_race => "A rival that plays well wins, whatever we do.",
            (Firm::Rival, true) => "The rival can keep us from our target, whatever we do.",
            (Firm::Rival, false) => "The rival is expected to win.",
        };
        let basis = match solution.proved {
            true => "This is proved for the figures and the model on this page.",
            false => "This is an estimate, not a proof: the search did not finish in the time allowed.",
        };
        let (ours, theirs, target) = (words.gain_of(end, Firm::Us), words.gain_of(end, Firm::Rival), words.target());
        let when = |firm: Firm| format!("in {}", words.turn(end.turns[firm.index()].max(1)));
        let short = format!("our gain is {ours}, short of the target of {target}");
        // If time ran out after the proof, the game shown may not end as the verdict says.
        let shown = solution.line.outcome.map_or(solution.winner, |outcome| outcome.winner);
        let story = match (solution.ending, shown) {
            _ if is_over => format!("our gain is {ours} and the rival's {theirs}, against a target of {target}"),
            (Ending::Target, Firm::Us) => {
                format!(
                    "we reach the target of {target} {}, with a gain of {ours} to the rival's {theirs}",
                    when(Firm::Us)
                )
            }
            (Ending::Target, Firm::Rival) => {
                let own = words.about.terms.rival_target.map(|own| format!("its own target of {}", words.cash(own)));
                let target = own.unwrap_or(format!("the target of {target}"));
                format!("the rival reaches {target} {}, when our gain is {ours}", when(Firm::Rival))
            }
            (Ending::SoldOut, _) => format!("the last site is sold {}, and {short}", when(end.mover.other())),
            (Ending::Horizon, _) => format!("our {} run out, and {short}", words.periods(end.turns[0])),
            (Ending::Passes, _) => format!("the game stops {}, and {short}", when(end.mover.other())),
            _ if solution.line.outcome.is_some_and(|outcome| outcome.shut_out) => {
                format!("no site is left that we may buy and could ever afford, and {short}")
            }
            _ => format!("neither firm has any income or buys anything, and {short}"),
        };
        let forfeit = match (solution.ending, shown) {
            (Ending::Passes, Firm::Us) => " This is a win by forfeit: the rival goes too long without buying.",
            (Ending::Passes, Firm::Rival) => " This is a loss by forfeit: we go too long without buying.",
            _ => "",
        };
        let lead = if is_over { "Today" } else { "In the game shown below," };
        let ending = format!("{lead} {story}.{forfeit}");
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
    pub fn new(words: Wording, solution: &Solved) -> Option<Move> {
        let (advice, start) = (solution.r#move.as_ref()?, &solution.line.start);
        let (bundle, mover) = (&advice.buy, start.mover);
        let label = match (mover, advice.kind) {
            (Firm::Us, MoveKind::Winning) => "Our winning opening",
            (Firm::Us, MoveKind::Estimated) => "Our best opening, by estimate",
            (Firm::Us, MoveKind::BestTry) => "Our best try",
            (Firm::Rival, MoveKind::Winning) => "The rival moves first. Its winning opening",
            (Firm::Rival, _) => "The rival moves first. Its likely opening",
        };
        let cash = words.cash(start.cash[mover.index()]);
        if bundle.is_empty() {
            let detail = format!("The cash of {cash} is kept for a later {}.", words.period);
            return Some(Move { label, action: "Buy nothing yet".to_owned(), detail });
        }
        let added = words.cash(advice.added_gain);
        let (whose, period) = (["our", "its"][mover.index()], words.period);
        let (price, paid) = (words.cash(advice.price), words.cash(advice.paid));
        let detail = match advice.price == advice.paid {
            true => format!("That costs {price} of {whose} {cash} in cash, and adds a gain of {added} a {period}."),
            false => format!(
                "That costs {price}: {paid} of {whose} {cash} in cash, and the rest in debt. \
                 It adds a gain of {added} a {period}."
            ),
        };
        Some(Move { label, action: format!("Buy {}", words.bundle(bundle)), detail })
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
    pub paid: String,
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
    pub fn new(words: Wording, report: &Report) -> Ranking {
        let ranked = |opening: &Opening| Ranked {
            buy: words.bundle(&opening.buy),
            price: words.cash(opening.price),
            paid: words.cash(opening.paid),
            mark: Mark { winner: opening.winner, proved: opening.proved },
            within: opening.within.map_or(String::new(), |turns| format!("within {}", words.periods(turns))),
            reply: opening.reply.as_ref().map_or("The game is over".to_owned(), |reply| words.bundle(reply)),
            is_shown: report.solved.r#move.as_ref().is_some_and(|advice| advice.buy == opening.buy),
        };
        let (all, considered) = (&report.openings, count(report.openings.considered as u64, "opening"));
        let scope = match (all.complete, all.considered_all) {
            (true, _) => "Every possible opening, best first.".to_owned(),
            (false, true) => format!("The best of all {considered}."),
            (false, false) => format!("The best of the {considered} that looked most promising; there are more."),
        };
        Ranking {
            heading: ["Our openings, ranked", "The rival's openings, ranked"][all.standing.mover.index()],
            introduction: format!("{scope} A result that says “likely” is an estimate, and any other is proved."),
            openings: all.openings.iter().map(ranked).collect(),
        }
    }
}

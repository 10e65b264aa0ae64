//! Who wins, where there is a target.

use landgrab_api::{Advised, Amount, Ending, Firm, Goal, Report, Turn};

use crate::wording::Wording;

pub struct Verdict {
    pub mark: Mark,
    pub headline: String,
    /// How the race goes in the game on the page, and what the headline rests on.
    pub detail: String,
}

impl Verdict {
    pub fn new(words: Wording, report: &Report) -> Option<Verdict> {
        let (advice, target) = (&report.advice, words.about.target?);
        let is_over = advice.outcome.is_some();
        let mark = Mark::of(advice)?;
        let headline = match (mark.winner, mark.proved) {
            (Firm::Us, _) if is_over => "We have already won.",
            (Firm::Rival, _) if is_over => "The rival has already won.",
            (Firm::Us, true) => "We can win, whatever the rival does.",
            (Firm::Us, false) => "We are expected to win.",
            (Firm::Rival, true) if report.plan.lower.is_none() => "The target is out of reach, even with no rival.",
            (Firm::Rival, true) if words.about.goal == Goal::Race => "The rival wins if it plays well, whatever we do.",
            (Firm::Rival, true) => "The rival can keep us from our target, whatever we do.",
            (Firm::Rival, false) => "The rival is expected to win.",
        };
        let story = match (is_over, report.solved.ending, report.solved.winner) {
            (true, ..) => {
                let [ours, theirs] = Firm::BOTH.map(|firm| words.gain_of(&advice.line.start, firm));
                format!(
                    "Today our gain is {ours} and the rival's is {theirs}, against a target of {}.",
                    words.cash(target)
                )
            }
            (_, Ending::Passes, Firm::Us) => "This is a win by forfeit: the rival goes too long without buying.".into(),
            (_, Ending::Passes, Firm::Rival) => "This is a loss by forfeit: we go too long without buying.".into(),
            _ => race(words, report, target, mark.winner),
        };
        let basis = match mark.proved {
            true => "The verdict is proved for the figures and the model on this page.",
            false if mark.winner == Firm::Us && advice.floor >= target && words.about.goal == Goal::Race => {
                "It is proved that we can reach the target. That we get there first is an estimate, not a proof."
            }
            false => "The verdict is an estimate, not a proof: the search did not finish in the time allowed.",
        };
        Some(Verdict { mark, headline: words.say(headline), detail: words.say(&format!("{story} {basis}")) })
    }
}

/// Who reaches a target first in the game that we expect.
fn race(words: Wording, report: &Report, target: Amount, winner: Firm) -> String {
    let (about, line) = (words.about, &report.advice.line);
    let arrives = |row: &&Turn| {
        (row.firm == Firm::Us || about.goal == Goal::Race)
            && about.target_of(row.firm).is_some_and(|aim| row.gain >= aim)
    };
    let (first, target) = (line.rows.iter().find(arrives), words.cash(target));
    let story = match first {
        Some(row) if row.firm == Firm::Us => format!("we reach the target of {target} in {}", words.turn(row.round)),
        Some(row) => {
            let own = about.terms.rival_target.map(|own| format!("its own target of {}", words.cash(own)));
            format!(
                "the rival is first to {}, in {}",
                own.unwrap_or(format!("the target of {target}")),
                words.turn(row.round)
            )
        }
        None => format!("our gain ends at {}, short of the target of {target}", words.gain_of(&line.end, Firm::Us)),
    };
    match first.map_or(Firm::Rival, |row| row.firm) == winner {
        true => format!("In the game below, {story}."),
        false => format!("The game below is played for our gain at the end, and not as a race: there, {story}."),
    }
}

/// Who wins a case, and how surely.
#[derive(Clone, Copy)]
pub struct Mark {
    pub winner: Firm,
    pub proved: bool,
}

impl Mark {
    /// `None` with no target.
    pub fn of(advice: &Advised) -> Option<Mark> {
        let winner = advice.outcome.map(|outcome| outcome.winner).or(advice.winner)?;
        advice.heading.target.map(|_| Mark { winner, proved: advice.proved || advice.outcome.is_some() })
    }

    pub fn words(&self) -> &'static str {
        match (self.winner, self.proved) {
            (Firm::Us, true) => "We win",
            (Firm::Us, false) => "Likely win",
            (Firm::Rival, true) => "We lose",
            (Firm::Rival, false) => "Likely loss",
        }
    }
}

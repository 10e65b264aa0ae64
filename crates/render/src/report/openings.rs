//! The mover's best few bundles.

use landgrab_api::{Opening, Report};

use crate::report::verdict::Mark;
use crate::wording::Wording;
use crate::words::count;

pub struct Ranked {
    pub buy: String,
    pub price: String,
    pub paid: String,
    pub expected: String,
    pub mark: Mark,
    /// How soon the win is proved to come, if it is.
    pub within: String,
    pub reply: String,
    pub is_advised: bool,
}

pub struct Ranking {
    pub heading: String,
    pub introduction: String,
    pub openings: Vec<Ranked>,
}

impl Ranking {
    pub fn new(words: Wording, report: &Report) -> Ranking {
        let (advice, is_advised) =
            (&report.advice, |opening: &Opening| report.advice.buy.as_ref() == Some(&opening.buy));
        let reply = |opening: &Opening| {
            // Several replies may be as good, and the page must name the one that its game and its playbook have.
            let likeliest = advice.playbook.first().filter(|_| is_advised(opening)).map(|reply| &reply.rival);
            likeliest.or(opening.reply.as_ref()).map_or("The game is over".to_owned(), |reply| words.bundle(reply))
        };
        let ranked = |opening: &Opening| Ranked {
            buy: words.bundle(&opening.buy),
            price: words.cash(opening.price),
            paid: words.cash(opening.paid),
            expected: opening.expected.map_or("Not tested".into(), |gain| words.estimate(gain)),
            mark: Mark { winner: opening.winner, proved: opening.proved },
            within: opening.within.map_or(String::new(), |turns| format!("within {}", words.periods(turns))),
            reply: reply(opening),
            is_advised: is_advised(opening),
        };
        let (all, considered) = (&report.openings, count(report.openings.considered as u64, "opening"));
        let scope = match (all.complete, all.considered_all) {
            (true, _) => "Every possible opening, best first.".to_owned(),
            (false, true) => format!("The best of all {considered}."),
            (false, false) => format!("The best of the {considered} that looked most promising; there are more."),
        };
        let results = words.about.target.map_or("", |_| " So is a result that says “likely”; any other is proved.");
        let gain = format!("Our expected gain {} is an estimate.", words.by_the_end());
        Ranking {
            heading: words.say(["What else we could buy", "The rival's openings, ranked"][all.standing.mover.index()]),
            introduction: words.say(&format!("{scope} {gain}{results}")),
            openings: all.openings.iter().map(ranked).collect(),
        }
    }
}

//! Which words go with which answer.

use landgrab_api::{Answer, Heading};

use crate::naming::named;
use crate::options::TextOptions;
use crate::study;
use crate::table::{Align, table};
use crate::text::position::{self, heading};
use crate::text::{advice, compared, decided, line, openings, played, ranges, sites, solved, stress, verified};
use crate::tree;
use crate::words::{count, safe_lines};

/// An answer as lines of text, with nothing in them that a terminal would obey.
pub fn text(answer: &Answer, options: &TextOptions) -> String {
    let (width, hints) = (options.width, &options.hints);
    let headed = |about: &Heading, body: String| heading(about) + "\n" + &body;
    let advise =
        |is_open: bool| hints.advise.as_ref().filter(|_| is_open).map_or(String::new(), |it| format!("{it}.\n"));
    let text = match answer {
        Answer::Shown(shown) => headed(&shown.heading, position::with_notes(shown, options)),
        Answer::Solved(found) => {
            headed(&found.heading, solved::describe(found, options) + &advise(found.r#move.is_some()))
        }
        Answer::Verified(checked) => headed(&checked.heading, verified::winner(checked)),
        Answer::VerifiedRange(checked) => headed(&checked.heading, verified::range(checked)),
        Answer::Openings(ranked) => {
            headed(&ranked.heading, openings::describe(ranked, options) + &advise(ranked.outcome.is_none()))
        }
        Answer::Value(value) => headed(&value.heading, ranges::value(value, hints) + &advise(value.opening.is_some())),
        Answer::Budget(range) => headed(&range.heading, ranges::cash(range)),
        Answer::Plan(plan) => headed(&plan.heading, ranges::plan(plan, width)),
        Answer::Stress(found) => headed(&found.heading, stress::describe(found, width)),
        Answer::Advice(found) => headed(&found.heading, advice::describe(found, options)),
        Answer::Sites(found) => headed(&found.heading, sites::describe(found, width)),
        Answer::Tree(found) => headed(&found.heading, tree::text::describe(found, width)),
        Answer::Compared(found) => compared::describe(found, width),
        Answer::Report(report) => {
            let if_target = |part: String| report.advice.heading.target.map(|_| part);
            let parts = [
                Some(advice::describe(&report.advice, options)),
                Some(sites::describe(&report.sites, width)),
                Some(openings::describe(&report.openings, options)),
                if_target(ranges::cash(&report.budget)),
                if_target(ranges::plan(&report.plan, width)),
                Some(stress::describe(&report.stress, width)),
            ];
            headed(&report.advice.heading, parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
        }
        Answer::Played(game) => heading(&game.heading) + &played::describe(game, options),
        Answer::ThesisGame(game) => heading(&game.heading) + &played::thesis_game(game, options),
        Answer::Moved(moved) => played::moved(moved),
        Answer::Document(document) => document.text.clone(),
        Answer::Decided(found) => decided::describe(found, width),
        Answer::Study(results) => study::text(results, options),
        Answer::Stopped => "The search was stopped, and no turn was taken.\n".into(),
        Answer::Waited(turns) => format!("{} passed.\n", count(*turns, "turn")),
        Answer::Undone(true) => "The last turn is taken back.\n".into(),
        Answer::Undone(false) => "There is no turn of yours to take back.\n".into(),
        Answer::Examples(examples) => {
            let rows: Vec<_> = examples.iter().map(|one| vec![one.name.clone(), one.about.clone()]).collect();
            table(&[("Name", Align::Left), ("Scenario", Align::Left)], &rows, width)
        }
        _ => "This answer is newer than this release of landgrab-render.\n".into(),
    };
    safe_lines(&text).into_owned()
}

/// What [`csv`](crate::csv) has no cell for, such as the verdict, with no final line end.
pub fn caption(answer: &Answer, options: &TextOptions) -> Option<String> {
    match answer {
        Answer::Solved(found) => Some(format!(
            "{}\n{}",
            named(&found.heading, solved::verdict(found)),
            line::ending(&found.heading, &found.line).unwrap_or_default()
        )),
        Answer::Advice(found) => Some(advice::recommendation(found)),
        Answer::Sites(found) => Some(sites::basis(found).into()),
        Answer::Openings(ranked) => Some(openings::coverage(ranked, &options.hints)),
        Answer::Plan(plan) => Some(ranges::plan_verdict(plan)),
        Answer::Played(game) => game.hurried_after.map(played::caveat),
        _ => None,
    }
}

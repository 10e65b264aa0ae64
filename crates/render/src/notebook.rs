//! An answer as a piece of HTML for a notebook's output cell.

use askama::Template;
use landgrab_api::{Answer, Heading, Transcript};

use crate::figures::chart::Chart;
use crate::options::{Period, TextOptions};
use crate::text::answer::text;
use crate::wording::Wording;

#[derive(Template)]
#[template(path = "notebook.html")]
struct Cell {
    text: String,
    chart: Option<Chart>,
}

/// An answer's text, and the report's chart of any game in it. Its styles touch nothing else on the page.
pub fn notebook(answer: &Answer, options: &TextOptions) -> String {
    let chart = game(answer).filter(|(_, line)| line.turns > 0).map(|(about, line)| {
        let period = if about.start_year.is_some() { Period::Year } else { Period::Turn };
        Chart::new(Wording::new(about, period), line)
    });
    Cell { text: text(answer, options), chart }.render().expect("a string takes any text")
}

fn game(answer: &Answer) -> Option<(&Heading, &Transcript)> {
    match answer {
        Answer::Advice(advice) => Some((&advice.heading, &advice.line)),
        Answer::Solved(solved) => Some((&solved.heading, &solved.line)),
        Answer::Plan(plan) => Some((&plan.heading, &plan.line)),
        Answer::Played(played) => Some((&played.heading, &played.line)),
        _ => None,
    }
}

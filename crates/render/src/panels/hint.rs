//! A verdict and its move, as a hint in a game.

use askama::Template;
use landgrab_api::Solved;

use crate::naming::named;
use crate::text::solved::{best_move, verdict};

#[derive(Template)]
#[template(source = "<p><b>{{ advice }}</b> {{ verdict }}</p>", ext = "html")]
struct Hint {
    advice: String,
    verdict: String,
}

pub fn html(found: &Solved) -> String {
    let advice = found.r#move.as_ref().map_or(String::new(), |first| best_move(found, first));
    Hint { advice, verdict: named(&found.heading, verdict(found)) }.to_string()
}

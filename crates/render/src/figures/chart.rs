//! Both firms' gain over a game. Every place is a percentage, so the chart takes any width.

use std::fmt::Write;

use askama::Template;
use landgrab_api::{Amount, Firm, Transcript};

use crate::figures::{Tick, gain_ticks, margin, round_step};
use crate::link::Link;
use crate::wording::{Wording, percent};
use crate::words::digits;

/// With more purchases than this a line has no markers, which would hide it.
const MOST_MARKERS: usize = 30;

#[derive(Template)]
#[template(path = "chart.html")]
pub struct Chart {
    /// The chart in words, for those who cannot see it.
    description: String,
    series: [Series; 2],
    gains: Vec<Tick>,
    turns: Vec<Tick>,
    axis: String,
    target: Option<Tick>,
    /// Only if it differs from ours.
    rival_target: Option<Tick>,
    /// Whether that is the lower one. The lower target's label goes under its line, so that the two never meet.
    rival_is_lower: bool,
    /// The room that the widest of `gains` needs, in characters.
    margin: usize,
}

struct Series {
    firm: Firm,
    name: String,
    /// An SVG path in a square of side 100, with y upward. It stops at the firm's own last turn.
    path: String,
    markers: Vec<(String, String, Link)>,
    /// Whether a marker shows only while one of its sites is chosen.
    is_crowded: bool,
    /// Where it gets to.
    summary: String,
}

impl Chart {
    pub fn new(words: Wording, line: &Transcript) -> Chart {
        let Transcript { rows, start, end, .. } = line;
        let first = start.turns[0].min(start.turns[1]);
        let span = (end.turns[0].max(end.turns[1]) - first).max(1);
        let target = words.about.target;
        let rival_target = words.about.terms.rival_target.filter(|&theirs| Some(theirs) != target);
        let highest = target.into_iter().chain(rival_target).chain(end.gain).max().unwrap_or_default();
        // There is room above a target for its label.
        let top = 1.14 * highest.to_f64();
        let x = |turn: u64| percent((turn - first) as f64, span as f64);
        let y = |gain: Amount| percent(gain.to_f64(), top);

        let series = Firm::BOTH.map(|firm| {
            let purchases = rows.iter().filter(|row| row.firm == firm && !row.buy.is_empty());
            let mut markers =
                purchases.map(|row| (x(row.round), y(row.gain), words.link(&row.buy))).collect::<Vec<_>>();
            let mut path = format!("M0 {}", y(start.gain[firm.index()]));
            markers.iter().for_each(|(x, y, _)| write!(path, "H{x}V{y}").expect("a string takes any text"));
            let is_crowded = markers.len() > MOST_MARKERS;
            if is_crowded && !words.is_live {
                markers.clear();
            }
            let path = format!("{path}H{}", x(end.turns[firm.index()]));
            Series { firm, name: words.firm(firm), path, markers, is_crowded, summary: summary(words, line, firm) }
        });
        let gains = gain_ticks(0.0..top);
        let mark =
            |whose: &str, gain| Tick { at: y(gain), label: format!("{} {}", words.say(whose), words.cash(gain)) };
        let [ours, theirs] = series.each_ref().map(|one| format!("{}: {}", one.name, one.summary));
        Chart {
            description: format!("{} over {}. {ours}. {theirs}.", words.say("Gain"), words.periods(span)),
            series,
            margin: margin(&gains),
            gains,
            turns: turn_labels(words, first, span).map(|(turn, label)| Tick { at: x(turn), label }).collect(),
            axis: words.title(),
            target: target.map(|gain| mark("Target", gain)),
            rival_is_lower: rival_target.zip(target).is_some_and(|(theirs, ours)| theirs < ours),
            rival_target: rival_target.map(|gain| mark("The rival's target", gain)),
        }
    }
}

/// A firm's gain when both have had as many turns, and then after any turn more that it has.
fn summary(words: Wording, line: &Transcript, firm: Firm) -> String {
    let (last, gain) = (line.end.turns[firm.index()], line.end.gain[firm.index()]);
    let at = |turn: u64, gain| match turn {
        0 => format!("{} today", words.gain(gain, firm)),
        _ => format!("{} in {}", words.gain(gain, firm), words.turn(turn)),
    };
    match line.after_equal_turns() {
        Some((turns, gains)) if turns < last => format!("{}, then {}", at(turns, gains[firm.index()]), at(last, gain)),
        _ => at(last, gain),
    }
}

fn turn_labels(words: Wording, first: u64, span: u64) -> impl Iterator<Item = (u64, String)> {
    // Long numbers need more room on a phone.
    let has_years = words.year(1).is_some();
    let most = match first + span {
        1000.. => 3.0,
        _ if has_years => 6.0,
        _ => 9.0,
    };
    let label = move |turn: u64| match words.year(turn) {
        Some(year) => year.to_string(),
        None if has_years => "Start".to_owned(),
        None => digits(turn.into()),
    };
    let step = (round_step(span as f64 / most).to_f64() as u64).max(1);
    (first.div_ceil(step)..=(first + span) / step).map(move |steps| (steps * step, label(steps * step)))
}

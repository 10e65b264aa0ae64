//! Both firms' gain against the target. Every place is a percentage, so the chart takes any width.

use std::fmt::Write;

use landgrab_api::{Amount, Firm, Transcript};

use crate::figures::round_step;
use crate::wording::{Round, Wording, figure, percent};
use crate::words::digits;

/// With more purchases than this a line has no markers, which would hide it.
const MOST_MARKERS: usize = 30;

pub struct Chart {
    /// The chart in words, for those who cannot see it.
    pub description: String,
    pub series: [Series; 2],
    pub gains: Vec<Tick>,
    pub turns: Vec<Tick>,
    pub target: Tick,
    /// Only if it differs from ours.
    pub rival_target: Option<Tick>,
    /// Whether that is the lower one. The lower target's label goes under its line, so that the two never meet.
    pub rival_is_lower: bool,
    /// The room that the widest of `gains` needs, in characters.
    pub margin: usize,
}

pub struct Series {
    pub firm: Firm,
    /// An SVG path in a square of side 100, with y upward.
    pub path: String,
    pub markers: Vec<(String, String)>,
    pub last: String,
}

pub struct Tick {
    pub at: String,
    pub label: String,
}

impl Chart {
    pub fn new(words: Wording, line: &Transcript) -> Chart {
        let Transcript { rows, start, end, .. } = line;
        let first = start.turns[0].min(start.turns[1]);
        let span = (end.turns[0].max(end.turns[1]) - first).max(1);
        let rival_target = words.about.terms.rival_target.filter(|&target| target != words.target);
        let highest = words.target.max(rival_target.unwrap_or_default()).max(end.gain[0]).max(end.gain[1]);
        // There is room above the target for its label.
        let top = 1.14 * highest.to_f64();
        let x = |turn: u64| percent((turn - first) as f64, span as f64);
        let y = |gain: Amount| percent(gain.to_f64(), top);

        let series = Firm::BOTH.map(|firm| {
            let purchases = rows.iter().filter(|row| row.firm == firm && !row.buy.is_empty());
            let mut markers: Vec<_> = purchases.map(|row| (x(row.round), y(row.gain))).collect();
            let mut path = format!("M0 {}", y(start.gain[firm.index()]));
            markers.iter().for_each(|(x, y)| write!(path, "H{x}V{y}").expect("a string takes any text"));
            if markers.len() > MOST_MARKERS {
                markers.clear();
            }
            Series { firm, path: path + "H100", markers, last: words.gain_of(end, firm) }
        });
        let gain_step = round_step(top / 5.0);
        let gains =
            (0..).map_while(|steps: u64| gain_step.checked_mul(steps.into()).filter(|gain| gain.to_f64() <= top));
        let gains: Vec<_> = gains.map(|gain| Tick { at: y(gain), label: figure(gain, Round::Nearest) }).collect();
        // Long numbers need more room on a phone.
        let has_years = words.year(1).is_some();
        let most_ticks = match first + span {
            1000.. => 3.0,
            _ if has_years => 6.0,
            _ => 9.0,
        };
        let turn_label = |turn: u64| match words.year(turn) {
            Some(year) => year.to_string(),
            None if has_years => "Start".to_owned(),
            None => digits(turn.into()),
        };
        let turn_step = (round_step(span as f64 / most_ticks).to_f64() as u64).max(1);
        let ticks = (first.div_ceil(turn_step)..=(first + span) / turn_step).map(|steps| steps * turn_step);
        let [ours, theirs] =
            Firm::BOTH.map(|firm| format!("from {} to {}", words.gain_of(start, firm), words.gain_of(end, firm)));
        Chart {
            description: format!(
                "Over {}, our gain goes {ours} and the rival's {theirs}. The target is {}{}.",
                words.periods(span),
                words.target(),
                rival_target.map_or(String::new(), |target| format!(", and the rival's is {}", words.cash(target)))
            ),
            series,
            margin: gains.iter().map(|tick| tick.label.len()).max().unwrap_or(0) + 1,
            gains,
            turns: ticks.map(|turn| Tick { at: x(turn), label: turn_label(turn) }).collect(),
            target: Tick { at: y(words.target), label: words.target() },
            rival_is_lower: rival_target.is_some_and(|target| target < words.target),
            rival_target: rival_target.map(|target| Tick { at: y(target), label: words.cash(target) }),
        }
    }
}

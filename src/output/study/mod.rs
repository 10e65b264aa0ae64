//! The results of an experiment as text, LaTeX, CSV and JSON.

mod findings;
mod sheet;

use landgrab_game::Firm;
use landgrab_solver::{Heuristic, Player};
use serde::Serialize;

use super::{csv, json, text};
use crate::failure::Result;
pub use findings::Findings;
use findings::{Kind, Score, Tally};
use sheet::Sheet;

/// The most opponents side by side in the head-to-head table: what a page holds.
const MAX_COLUMNS: usize = 18;

pub struct Report {
    pub findings: Findings,
    pub players: Vec<Player>,
    /// Where the instances came from.
    pub origin: String,
    pub times: bool,
    /// The one heuristic to show against the others, in place of all five.
    pub focus: Option<Heuristic>,
}

/// A line of the CSV and of the JSON's `results`.
#[derive(Serialize)]
struct Row {
    kind: &'static str,
    player: String,
    /// The opponent, or the true winner of the instances counted; or `all`.
    #[serde(flatten)]
    group: Group,
    games: u64,
    #[serde(flatten)]
    hits: Hits,
    percent: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Group {
    Opponent(String),
    Truth(String),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Hits {
    Wins(u64),
    Correct(u64),
}

impl Report {
    pub fn text(&self) -> String {
        let sheets: Vec<String> = self.sheets().iter().map(Sheet::text).collect();
        format!("{}\n\n{}", self.summary().join("\n"), sheets.join("\n"))
    }

    pub fn latex(&self) -> String {
        sheet::latex_document(&self.summary(), &self.sheets())
    }

    pub fn print_csv(&self) -> Result<()> {
        let (group, hits) = if self.findings.is_tournament { ("opponent", "wins") } else { ("truth", "correct") };
        let headings: [&str; 7] = ["kind", "player", group, "games", hits, "percent", "seconds"];
        let width: usize = headings.len() - usize::from(!self.times);
        let cells = |row: Row| -> Vec<String> {
            let (Group::Opponent(group) | Group::Truth(group), Hits::Wins(hits) | Hits::Correct(hits)) =
                (row.group, row.hits);
            let [percent, seconds] =
                [row.percent, row.seconds].map(|number| number.map_or(String::new(), |n| n.to_string()));
            [row.kind.into(), row.player, group, row.games.to_string(), hits.to_string(), percent, seconds][..width]
                .to_vec()
        };
        csv::print(&headings[..width], self.rows().into_iter().map(cells))
    }

    pub fn print_json(&self) -> Result<()> {
        #[derive(Serialize)]
        struct Answer<'a> {
            study: &'static str,
            origin: &'a str,
            complete: bool,
            unfinished: usize,
            results: Vec<Row>,
        }
        let Findings { is_tournament, unfinished, .. } = self.findings;
        let study: &str = if is_tournament { "tournament" } else { "accuracy" };
        json::print(&Answer {
            study,
            origin: &self.origin,
            complete: unfinished == 0,
            unfinished,
            results: self.rows(),
        })
    }

    /// What the groups of a [`Tally`] stand for.
    fn groups(&self) -> Vec<String> {
        match self.findings.is_tournament {
            true => self.players.iter().map(Player::to_string).collect(),
            false => Firm::BOTH.map(|firm| firm.to_string()).to_vec(),
        }
    }

    fn rows(&self) -> Vec<Row> {
        let (mut rows, tournament) = (Vec::new(), self.findings.is_tournament);
        for kind in &self.findings.kinds {
            for (player, tally) in self.players.iter().zip(&kind.tallies) {
                let total = ("all".to_owned(), tally.total(), self.times.then(|| tally.time.as_micros() as f64 / 1e6));
                let parts = self.groups().into_iter().zip(&tally.groups).map(|(name, &score)| (name, score, None));
                rows.extend([total].into_iter().chain(parts).map(|(group, score, seconds)| Row {
                    kind: kind.name,
                    player: player.to_string(),
                    group: if tournament { Group::Opponent(group) } else { Group::Truth(group) },
                    games: score.games,
                    hits: if tournament { Hits::Wins(score.hits) } else { Hits::Correct(score.hits) },
                    percent: score.percent().map(|percent| (percent * 100.0).round() / 100.0),
                    seconds,
                }));
            }
        }
        rows
    }

    fn summary(&self) -> Vec<String> {
        let what: &str = match self.findings.is_tournament {
            true => "Tournament: each player meets each, itself included, from both seats on every instance.",
            false => "Accuracy: each player takes both sides, and is correct if the proved winner wins.",
        };
        let left: String = text::count(self.findings.unfinished as u64, "unfinished instance");
        let cut: Option<String> =
            (self.findings.unfinished > 0).then(|| format!("Incomplete: this leaves out {left}."));
        [what.to_owned(), self.origin.clone()].into_iter().chain(cut).collect()
    }

    fn sheets(&self) -> Vec<Sheet> {
        // With one kind of instance, the total would only repeat it.
        let kinds: &[Kind] = &self.findings.kinds[usize::from(self.findings.kinds.len() == 2)..];
        let mut sheets: Vec<Sheet> = kinds.iter().map(|kind| self.standings(kind)).collect();
        if let Some(all) = kinds.first().filter(|_| self.findings.is_tournament) {
            sheets.extend(self.head_to_head(all).chain(self.by_heuristic(all)));
        }
        sheets
    }

    fn standings(&self, kind: &Kind) -> Sheet {
        let tournament: bool = self.findings.is_tournament;
        let mut title: String = text::count(kind.instances, if kind.name == "all" { "instance" } else { kind.name });
        if !tournament {
            let [ours, theirs] = [0, 1].map(|firm| kind.tallies[0].groups[firm].games);
            let time: String = format!(", proved in {:.3} s", kind.proof_time.as_secs_f64());
            title += &format!(": we win {ours} and the rival {theirs}{}", if self.times { &time } else { "" });
        }
        let scores: &[&str] = if tournament { &["Wins"] } else { &["Correct", "Where we win", "Where we lose"] };
        let headings = ["Player"].iter().chain(scores).chain(self.times.then_some(&"Seconds"));
        let row = |(player, tally): (&Player, &Tally)| -> Vec<String> {
            let scores = [tally.total()].into_iter().chain(tally.groups.clone()).take(scores.len());
            let time: Option<String> = self.times.then(|| format!("{:.3}", tally.time.as_secs_f64()));
            [player.to_string()].into_iter().chain(scores.map(percent)).chain(time).collect()
        };
        let rows: Vec<Vec<String>> = self.players.iter().zip(&kind.tallies).map(row).collect();
        Sheet { title, headings: headings.map(|&heading| heading.into()).collect(), rows }
    }

    fn head_to_head(&self, all: &Kind) -> impl Iterator<Item = Sheet> {
        (0..self.players.len()).step_by(MAX_COLUMNS).map(move |first| {
            let columns = first..self.players.len().min(first + MAX_COLUMNS);
            let row = |(index, player): (usize, &Player)| -> Vec<String> {
                let scores = all.tallies[index].groups[columns.clone()].iter();
                let cells = scores.map(|score| format!("{:.0}", score.percent().unwrap_or_default()));
                [format!("{}. {player}", index + 1)].into_iter().chain(cells).collect()
            };
            Sheet {
                title: "Head to head: the row's wins, in percent, against the player with the column's number".into(),
                headings: ["Player".into()].into_iter().chain(columns.clone().map(|n| (n + 1).to_string())).collect(),
                rows: self.players.iter().enumerate().map(row).collect(),
            }
        })
    }

    /// The thesis's table of one heuristic against another, over all their depths.
    fn by_heuristic(&self, all: &Kind) -> Option<Sheet> {
        let using = |heuristic: Heuristic| {
            (0..self.players.len())
                .filter(move |&i| matches!(self.players[i], Player::Heuristic(h, _) if h == heuristic))
        };
        let entered: Vec<Heuristic> = Heuristic::ALL.into_iter().filter(|&h| using(h).next().is_some()).collect();
        let score = |ours: Heuristic, theirs: Heuristic| -> Score {
            using(ours).flat_map(|a| using(theirs).map(move |b| all.tallies[a].groups[b])).sum()
        };
        let row = |&ours: &Heuristic| -> Vec<String> {
            [ours.to_string()].into_iter().chain(entered.iter().map(|&theirs| percent(score(ours, theirs)))).collect()
        };
        (entered.len() > 1).then(|| Sheet {
            title: "By heuristic: the row's wins against the column, over all depths".into(),
            headings: ["Heuristic".into()].into_iter().chain(entered.iter().map(Heuristic::to_string)).collect(),
            rows: entered.iter().filter(|&&ours| self.focus.is_none_or(|focus| focus == ours)).map(row).collect(),
        })
    }
}

fn percent(score: Score) -> String {
    score.percent().map_or("-".into(), |percent| format!("{percent:.1}%"))
}

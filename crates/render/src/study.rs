//! The results of an experiment as text and LaTeX.

use landgrab_api::{Cohort, Heuristic, Player, PlayerRecord, Score, Study, StudyKind};

use crate::options::TextOptions;
use crate::sheet::{self, Sheet};
use crate::words::count;

/// The most opponents side by side in the head-to-head table: what a page holds.
const MAX_COLUMNS: usize = 18;

pub fn text(study: &Study, options: &TextOptions) -> String {
    let layout = Layout::new(study, options);
    let sheets: Vec<_> = layout.sheets().iter().map(|sheet| sheet.text(options.width)).collect();
    format!("{}\n\n{}", layout.summary().join("\n"), sheets.join("\n"))
}

/// A study as a whole LaTeX document. Of the options, only `focus` counts.
pub fn latex(study: &Study, options: &TextOptions) -> String {
    let layout = Layout::new(study, options);
    sheet::latex_document(&layout.summary(), &layout.sheets())
}

struct Layout<'a> {
    study: &'a Study,
    players: &'a [Player],
    is_tournament: bool,
    focus: Option<Heuristic>,
}

impl Layout<'_> {
    fn new<'a>(study: &'a Study, options: &TextOptions) -> Layout<'a> {
        let is_tournament = study.kind == StudyKind::Tournament;
        Layout { study, players: &study.players, is_tournament, focus: options.focus }
    }

    fn summary(&self) -> Vec<String> {
        let what = match self.is_tournament {
            true => "Tournament: each player meets each, itself included, from both seats on every instance.",
            false => "Accuracy: each player takes both sides, and is correct if the proved winner wins.",
        };
        let left = count(self.study.unfinished as u64, "unfinished instance");
        let cut = (self.study.unfinished > 0).then(|| format!("Incomplete: this leaves out {left}."));
        [what.to_owned(), self.study.origin.clone()].into_iter().chain(cut).collect()
    }

    fn sheets(&self) -> Vec<Sheet> {
        // With one kind of instance, the total would only repeat it.
        let kinds = &self.study.cohorts[usize::from(self.study.cohorts.len() == 2)..];
        let mut sheets: Vec<_> = kinds.iter().map(|kind| self.standings(kind)).collect();
        if let Some(all) = kinds.first().filter(|_| self.is_tournament) {
            sheets.extend(self.head_to_head(all).chain(self.by_heuristic(all)));
        }
        sheets
    }

    fn standings(&self, kind: &Cohort) -> Sheet {
        let tournament = self.is_tournament;
        let mut title = count(kind.instances, if kind.name == "all" { "instance" } else { &kind.name });
        if !tournament {
            let [ours, theirs] = [0, 1].map(|firm| kind.records[0].groups[firm].games);
            title += &format!(": we win {ours} and the rival {theirs}");
            title.extend(kind.proof_time.map(|time| format!(", proved in {:.3} s", time.as_secs_f64())));
        }
        let scores: &[_] = if tournament { &["Wins"] } else { &["Correct", "Where we win", "Where we lose"] };
        let headings = ["Player"].iter().chain(scores).chain(self.study.times.then_some(&"Seconds"));
        let row = |(player, record): (&Player, &PlayerRecord)| -> Vec<String> {
            let scores = [record.total()].into_iter().chain(record.groups.clone()).take(scores.len());
            let time = record.time.map(|time| format!("{:.3}", time.as_secs_f64()));
            [player.to_string()].into_iter().chain(scores.map(percent)).chain(time).collect()
        };
        let rows: Vec<_> = self.players.iter().zip(&kind.records).map(row).collect();
        Sheet { title, headings: headings.map(|&heading| heading.into()).collect(), rows }
    }

    fn head_to_head(&self, all: &Cohort) -> impl Iterator<Item = Sheet> {
        (0..self.players.len()).step_by(MAX_COLUMNS).map(move |first| {
            let columns = first..self.players.len().min(first + MAX_COLUMNS);
            let row = |(index, player): (usize, &Player)| -> Vec<String> {
                let scores = all.records[index].groups[columns.clone()].iter();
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
    fn by_heuristic(&self, all: &Cohort) -> Option<Sheet> {
        let using = |heuristic: Heuristic| {
            (0..self.players.len())
                .filter(move |&i| matches!(self.players[i], Player::Heuristic(h, _) if h == heuristic))
        };
        let entered: Vec<_> = Heuristic::ALL.into_iter().filter(|&h| using(h).next().is_some()).collect();
        let score = |ours: Heuristic, theirs: Heuristic| -> Score {
            using(ours).flat_map(|a| using(theirs).map(move |b| all.records[a].groups[b])).sum()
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

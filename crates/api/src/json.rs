//! The short JSON results that the command prints. These shapes are a stored format: fields may only be added.

use landgrab_formats::Exact;
use landgrab_game::{Ending, Firm};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::answer::Answer;
use crate::answers::advised::Advised;
use crate::answers::appraised::SiteWorth;
use crate::answers::decided::Binding;
use crate::answers::ranges::CashRange;
use crate::answers::shown::Shown;
use crate::answers::stressed::{Overpay, Stressed};
use crate::answers::study::{StudyKind, StudyRow};
use crate::answers::terms::DealTerms;
use crate::answers::transcript::{Transcript, Turn};
use crate::answers::tree::{SearchTree, TreeValue};

/// The version of every result.
const FORMAT: u32 = 1;

/// An object with these fields in this order. `json!` would sort them, and round amounts to floats.
/// A field that is written `key?: option` is left out if it is `None`.
macro_rules! object {
    () => { () };
    ($key:ident?: $value:expr $(, $($rest:tt)*)?) => {
        Optional($value.map(|value| Field(stringify!($key), value, ())), object!($($($rest)*)?))
    };
    ($key:ident: $value:expr $(, $($rest:tt)*)?) => {
        Field(stringify!($key).trim_start_matches("r#"), $value, object!($($($rest)*)?))
    };
}

macro_rules! result {
    ($($fields:tt)*) => { versioned(object!($($fields)*)) };
}

/// A key, its value, and the fields after it.
struct Field<T, Rest>(&'static str, T, Rest);

/// Fields that may be left out, and the fields after them.
struct Optional<T, Rest>(Option<T>, Rest);

trait Fields {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

impl Fields for () {
    fn write<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<T: Serialize, Rest: Fields> Fields for Field<T, Rest> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)?;
        self.2.write(map)
    }
}

impl<T: Fields, Rest: Fields> Fields for Optional<T, Rest> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.0.iter().try_for_each(|fields| fields.write(map))?;
        self.1.write(map)
    }
}

impl<T: Serialize, Rest: Fields> Serialize for Field<T, Rest> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}

fn versioned(fields: impl Fields) -> String {
    serde_json::to_string(&Field("format", FORMAT, fields)).expect("every key is a string")
}

impl Answer {
    /// The result as the command prints it with its JSON option: one line, with amounts as numbers that have their
    /// exact digits. It leaves out what is needed only to show the answer, so it cannot be read back.
    ///
    /// `None` for an answer that the command has no such form of.
    pub fn to_json(&self) -> Option<String> {
        Some(match self {
            Answer::Shown(shown) => result! {
                winner: shown.heading.target.and(shown.outcome).map(|outcome| outcome.winner),
                ending: shown.outcome.map(|outcome| ending(outcome.ending)),
                mover: shown.outcome.is_none().then_some(shown.standing.mover),
                target: shown.heading.target.map(Exact),
                us: holdings(shown, Firm::Us),
                rival: holdings(shown, Firm::Rival),
                free: shown.free.iter().map(|site| &site.id).collect::<Vec<_>>(),
                notes: &shown.heading.notes,
                on_sale?: (shown.heading.terms != DealTerms::default()).then(|| {
                    Vec::from_iter(shown.free.iter().filter(|site| site.on_sale).map(|site| &site.id))
                }),
                other?: (!shown.third_party.is_empty()).then_some(&shown.third_party),
                caps?: (!shown.caps.is_empty()).then_some(&shown.caps),
            },
            Answer::Advice(found) => versioned(advice(found)),
            Answer::Sites(found) => result! {
                expected: Exact(found.expected),
                exact: found.exact,
                nodes: found.nodes,
                sites: Vec::from_iter(found.sites.iter().map(worth)),
            },
            Answer::Compared(compared) => result! {
                varied: &compared.varied,
                cases: Vec::from_iter(compared.cases.iter().map(|case| {
                    Field("scenario", &case.scenario, Field("values", &case.values, advice(&case.advice)))
                })),
            },
            Answer::Solved(solved) => result! {
                winner: solved.winner,
                proved: solved.proved,
                r#move: solved.r#move.as_ref().map(|advice| &advice.buy),
                ending: ending(solved.ending),
                nodes: solved.nodes,
                seconds: solved.seconds,
                proved_turns: solved.proved_turns,
                line: line(&solved.line, solved.heading.terms.has_debt()),
            },
            Answer::Verified(checked) => {
                result!(question: "winner", winner: checked.winner, lemmas: checked.lemmas, seconds: checked.seconds)
            }
            Answer::VerifiedRange(checked) => result! {
                question: checked.question,
                lower: checked.lower.map(Exact),
                upper: checked.upper.map(Exact),
                exact: checked.lower == checked.upper,
                opening: &checked.opening,
                lemmas: checked.lemmas,
                seconds: checked.seconds,
            },
            Answer::Openings(ranked) => result! {
                mover: ranked.outcome.is_none().then_some(ranked.standing.mover),
                complete: ranked.complete,
                considered: ranked.considered,
                considered_all: ranked.considered_all,
                nodes: ranked.nodes,
                openings: Vec::from_iter(ranked.openings.iter().map(|opening| object! {
                    buy: &opening.buy,
                    price: Exact(opening.price),
                    paid?: ranked.heading.terms.has_debt().then_some(Exact(opening.paid)),
                    winner: ranked.heading.target.map(|_| opening.winner),
                    proved: ranked.heading.target.is_some() && opening.proved,
                    within: ranked.heading.target.and(opening.within),
                    reply: &opening.reply,
                    expected: opening.expected.map(Exact),
                })),
            },
            Answer::Value(value) => result! {
                lower: Exact(value.lower),
                upper: Exact(value.upper),
                exact: value.exact,
                opening: &value.opening,
                nodes: value.nodes,
            },
            Answer::Budget(range) => versioned(cash(range)),
            Answer::Plan(plan) => result! {
                turns: plan.turns,
                lower: plan.lower,
                exact: plan.exact,
                nodes: plan.nodes,
                line: line(&plan.line, plan.heading.terms.has_debt()),
            },
            Answer::Stress(found) => versioned(stress(found)),
            Answer::Tree(found) => versioned(tree(found)),
            Answer::Played(played) => result! {
                winner: played.line.outcome.map(|outcome| outcome.winner),
                ending: played.line.outcome.map(|outcome| ending(outcome.ending)),
                us: played.sides.contestants[0],
                rival: played.sides.contestants[1],
                hurried_after: played.hurried_after,
                seconds: played.seconds,
                line: line(&played.line, played.heading.terms.has_debt()),
            },
            Answer::Decided(decided) => result! {
                truth: decided.truth,
                proved: decided.truth.is_some(),
                winner: decided.winner,
                witness: decided.witness.as_deref().map(Values),
                assignment: decided.assignment.as_deref().map(Values),
                line: decided.line.as_ref().map(|turns| line(turns, false)),
                nodes: decided.nodes,
                seconds: decided.seconds,
            },
            Answer::Study(study) => result! {
                study: study.kind,
                origin: &study.origin,
                complete: study.unfinished == 0,
                unfinished: study.unfinished,
                results: Vec::from_iter(study.rows().into_iter().map(|row| StudyLine(study.kind, row))),
            },
            _ => return None,
        })
    }
}

fn ending(ending: Ending) -> String {
    ending.to_string()
}

fn holdings(shown: &Shown, firm: Firm) -> impl Serialize {
    let own_target = shown.heading.terms.rival_target.filter(|_| firm == Firm::Rival);
    let (standing, terms, firm) = (&shown.standing, &shown.heading.terms, firm.index());
    object! {
        cash: Exact(standing.cash[firm]),
        gain: Exact(standing.gain[firm]),
        funding: Exact(shown.holdings[firm].funding),
        sites: &shown.holdings[firm].sites,
        turns: standing.turns[firm],
        passes: standing.passes[firm],
        max_deals?: terms.max_deals[firm],
        leverage?: terms.has_debt().then_some(Exact(terms.leverage[firm])),
        reinvest?: terms.reinvest[firm].map(Exact),
        target?: own_target.map(Exact),
    }
}

fn advice(found: &Advised) -> impl Fields {
    let playbook = found
        .playbook
        .iter()
        .map(|reply| object!(rival: &reply.rival, ours: &reply.ours, expected: Exact(reply.expected)));
    object! {
        buy: &found.buy,
        price: Exact(found.price),
        paid: Exact(found.paid),
        floor: Exact(found.floor),
        expected: Exact(found.expected),
        ceiling: Exact(found.ceiling),
        exact: found.exact,
        winner: found.winner,
        proved: found.winner.is_some() && found.proved,
        naive: Exact(found.naive),
        against_naive: Exact(found.against_naive),
        playbook: Vec::from_iter(playbook),
        nodes: found.nodes,
        seconds: found.seconds,
        line: line(&found.line, found.heading.terms.has_debt()),
    }
}

fn worth(row: &SiteWorth) -> impl Serialize {
    object! {
        id: &row.site.id,
        price: Exact(row.site.cost),
        gain: Exact(row.site.gain),
        multiple: row.site.multiple().map(Exact),
        turn: row.turn,
        loss: Exact(row.loss),
        walk_away: row.walk_away.map(Exact),
        substitute: &row.substitute,
        exact: row.exact,
    }
}

/// With no target, all that is about winning is `null`, and nothing is proved.
fn stress(found: &Stressed) -> impl Fields {
    let (has_target, samples) = (found.heading.target.is_some(), &found.samples);
    let shocks = found.shocks.iter().map(|shock| {
        object! {
            input: shock.input,
            percent: shock.percent,
            winner: has_target.then_some(shock.winner),
            proved: has_target && shock.proved,
            expected: shock.expected.map(Exact),
        }
    });
    object! {
        winner: has_target.then_some(found.winner),
        proved: has_target && found.proved,
        opening: &found.opening,
        expected: Exact(found.expected),
        overpay: found.overpay.as_ref().filter(|_| has_target).map(overpay),
        rival_cash: has_target.then(|| cash(&found.rival_cash)),
        shocks: Vec::from_iter(shocks),
        samples: object! {
            count: samples.count,
            error: samples.error,
            seed: samples.seed,
            best_play: has_target.then_some(samples.best_play),
            opening: samples.opening.filter(|_| has_target),
            unaffordable: samples.unaffordable,
            gains: samples.gains.map(|it| object!(low: Exact(it.low), median: Exact(it.median), high: Exact(it.high))),
        },
    }
}

fn tree(found: &SearchTree) -> impl Fields {
    let passes = found.passes.iter().map(|pass| {
        let [alpha, beta, value] = [pass.window.alpha, pass.window.beta, pass.value].map(Score);
        object!(root: pass.root, alpha: alpha, beta: beta, value: value, bound: pass.bound)
    });
    let nodes = found.nodes.iter().map(|node| {
        object! {
            buy: &node.buy,
            mover: node.mover,
            in_pass: node.pass,
            alpha: Score(node.window.alpha),
            beta: Score(node.window.beta),
            value: Score(node.value),
            bound: node.bound,
            kind: node.kind,
            ending: node.ending.map(ending),
            best: node.best,
            children: &node.children,
            unsearched: &node.unsearched,
            unsearched_count: node.unsearched_count,
        }
    });
    object! {
        algorithm: found.algorithm,
        depth: found.depth,
        heuristic: found.heuristic,
        value: Score(found.value),
        winner: found.winner(),
        line: &found.line,
        passes: Vec::from_iter(passes),
        nodes: Vec::from_iter(nodes),
    }
}

/// `"win"`, `"loss"` or an amount.
struct Score(TreeValue);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            TreeValue::Number(number) => Exact(number).serialize(serializer),
            end => end.serialize(serializer),
        }
    }
}

fn cash(range: &CashRange) -> impl Fields + Serialize {
    object! {
        lower: range.lower.map(Exact),
        upper: range.upper.map(Exact),
        exact: range.exact,
        cash: Exact(range.cash),
        nodes: range.nodes,
    }
}

fn overpay(more: &Overpay) -> impl Serialize {
    object!(lower: Exact(more.lower), upper: Exact(more.upper), exact: more.exact, spare: Exact(more.spare))
}

fn line(line: &Transcript, has_debt: bool) -> Vec<impl Serialize> {
    let short = |turn: Turn| {
        object! {
            firm: turn.firm,
            buy: turn.buy,
            price?: has_debt.then_some(Exact(turn.price)),
            paid?: has_debt.then_some(Exact(turn.paid)),
            cash: Exact(turn.cash),
            gain: Exact(turn.gain),
            repeat?: (turn.repeat > 1).then_some(turn.repeat),
        }
    };
    line.unfolded().into_iter().map(short).collect()
}

/// An object in the order of the prefix.
struct Values<'a>(&'a [Binding]);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|binding| (&binding.variable, binding.value)))
    }
}

struct StudyLine(StudyKind, StudyRow);

impl Serialize for StudyLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (StudyLine(kind, row), mut map) = (self, serializer.serialize_map(None)?);
        let [group, hits] = kind.headings();
        map.serialize_entry("kind", &row.cohort)?;
        map.serialize_entry("player", &row.player)?;
        map.serialize_entry(group, &row.group)?;
        map.serialize_entry("games", &row.score.games)?;
        map.serialize_entry(hits, &row.score.hits)?;
        map.serialize_entry("percent", &row.percent)?;
        if let Some(seconds) = &row.seconds {
            map.serialize_entry("seconds", seconds)?;
        }
        map.end()
    }
}

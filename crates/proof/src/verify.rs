//! Reads a certificate, and checks each of its theorems.

use std::collections::HashSet;
use std::io::Read;
use std::sync::atomic::Ordering::Relaxed;

use landgrab_game::Property::{self, *};
use landgrab_game::{Firm, Game, MAX_SITES, Position, SiteSet};

use crate::check::Checker;
use crate::conclusion::{Conclusion, Fact, MOST_OPENINGS, is_over};
use crate::error::Error;
use crate::format::{Question, Rules, Step, Theorem, below, may_be_for, number, read_body};
use crate::market::Market;
use crate::part::{Layout, Part, Proof};

/// The lemmas are proved with and without each of these. They need every other property. "Lumps" and
/// "race" are kept to games without deal terms.
const WAIVED: &[Property] = &[
    FirmsAlike,
    NoDealCap,
    FullReinvestment,
    AllOnSale,
    WholeBonuses,
    NoCaps,
    OneTarget,
    DisjointBonuses,
    NoRace,
    NoPassLimit,
    NoHorizon,
];

/// What an accepted certificate of a winner proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The firm that wins whatever the other does.
    pub winner: Firm,
    /// How many lemmas were checked.
    pub lemmas: usize,
}

/// What an accepted certificate of any question proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The answer to its question.
    pub conclusion: Conclusion,
    /// How many lemmas were checked.
    pub lemmas: usize,
    /// How many of their steps were not [`Step::Replies`].
    pub steps: u64,
    /// How many answers and finishes the others had.
    pub answers: u64,
}

/// Checks that `certificate` proves a winner from `position`.
pub fn verify(game: &Game, position: &Position, certificate: impl Read) -> Result<Verified, Error> {
    match check_file(game, position, certificate, false)? {
        Checked { conclusion: Conclusion::Winner(winner), lemmas, .. } => Ok(Verified { winner, lemmas }),
        _ => Err(Error::Malformed("the certificate is of a range, and names no winner".to_string())),
    }
}

/// Checks `certificate`, whatever question about `position` it answers.
pub fn check(game: &Game, position: &Position, certificate: impl Read) -> Result<Checked, Error> {
    check_file(game, position, certificate, true)
}

/// Unless it `needs_target`, a game without one is a game that we cannot win by our gain.
fn check_file(game: &Game, position: &Position, certificate: impl Read, needs_target: bool) -> Result<Checked, Error> {
    let (version, body) = read_body(certificate)?;
    let rest = &mut body.as_slice();
    // Before version 3 the body is one part, and starts with its winner.
    let first = below(rest, if version < 3 { Firm::BOTH.len() } else { Question::ALL.len() })?;
    let (sites, other_scenario) = (below(rest, MAX_SITES + 1)?, !may_be_for(game, number(rest)?));
    let question = if version < 3 { Question::Winner } else { Question::ALL[first] };
    if needs_target && game.scenario().no_target && question != Question::Value {
        return Err(Error::NoTarget);
    }
    let counts = &Default::default();
    let checker =
        |rules: Rules, winner: Firm| Checker { market: Market::new(game, rules, winner), other_scenario, counts };
    let refusal = |reason: &str| {
        let checker = checker(Rules::Own, if version < 3 { Firm::BOTH[first] } else { position.mover() });
        checker.reject(&checker.start(position, game.target()), &SiteSet::new(), reason.to_string())
    };
    match game.outcome(position).filter(|_| version < 3) {
        Some(outcome) if outcome.winner == Firm::BOTH[first] => {
            return Ok(Checked { conclusion: Conclusion::Winner(outcome.winner), lemmas: 0, steps: 0, answers: 0 });
        }
        Some(outcome) => return Err(refusal(&format!("the game is over, and its winner is {}", outcome.winner))),
        None if sites != game.model().sites() => {
            return Err(refusal(&format!("the certificate is about {sites} sites")));
        }
        None if !game.model().has_all_but(WAIVED) => return Err(refusal("it knows nothing of this game's rules")),
        None => {}
    }

    let is_ours = question == Question::Advice && position.mover() == Firm::Us && game.outcome(position).is_none();
    let openings = if is_ours { game.bundles(position).take(MOST_OPENINGS + 1).collect() } else { HashSet::new() };
    let mut reader = Reader { position, openings, facts: Vec::new() };
    let mut lemmas = 0;
    if version < 3 {
        let part = Part::read(
            checker(Rules::Own, Firm::BOTH[first]),
            Layout { version, has_terms: version == 2 },
            None,
            rest,
        )?;
        lemmas = Some(part.lemmas()).filter(|&count| count > 0).ok_or_else(|| refusal("the game is not over"))?;
        part.check_lemmas()?;
        reader.theorem(&part, Rules::Own, Theorem::new(game.target(), None, None), &Proof::BY_LAST_LEMMA)?;
    }
    while !rest.is_empty() {
        let (rules, winner) = (Rules::ALL[below(rest, Rules::ALL.len())?], Firm::BOTH[below(rest, 2)?]);
        let layout = Layout { version, has_terms: below(rest, 2)? == 1 };
        let (count, theorems) = (number(rest)?, number(rest)?);
        let part = Part::read(checker(rules, winner), layout, Some(count), rest)?;
        part.check_lemmas()?;
        lemmas += part.lemmas();
        for _ in 0..theorems {
            let mut theorem = Theorem::read(sites, rest)?;
            // The winner is asked of the scenario as it stands, so its target is the one to prove.
            theorem.target = if rules == Rules::Own { game.target() } else { theorem.target };
            reader.theorem(&part, rules, theorem, &Proof::read(rest)?)?;
        }
    }
    let conclusion = Conclusion::of(question, game, position, &reader.openings, &reader.facts).map_err(refusal)?;
    let [steps, answers] = counts.each_ref().map(|count| count.load(Relaxed));
    Ok(Checked { conclusion, lemmas, steps, answers })
}

struct Reader<'a> {
    position: &'a Position,
    /// The bundles that a theorem may have us buy first.
    openings: HashSet<SiteSet>,
    facts: Vec<Fact>,
}

impl Reader<'_> {
    fn theorem(&mut self, part: &Part, rules: Rules, theorem: Theorem, proof: &Proof) -> Result<(), Error> {
        let (checker, market, game) = (&part.checker, &part.checker.market, part.checker.market.game);
        let Theorem { target, cash, after } = theorem;
        let refuse = |position: &Position, reason: String| {
            Err(checker.reject(&checker.start(position, target), &SiteSet::new(), reason))
        };
        let after = after.map(|bundle| market.unranked(&bundle));
        let position = match (cash, &after) {
            (None, None) => self.position.clone(),
            (Some(cash), None) => self.position.with_cash(Firm::Us, cash.into()),
            (None, Some(bundle)) if self.openings.contains(bundle) => game.after(self.position, bundle),
            _ => return refuse(self.position, "it is about an opening that we cannot make".to_string()),
        };
        let ended = match rules {
            Rules::Own => game.outcome(&position).map(|outcome| outcome.winner),
            Rules::Gain if position.gain(Firm::Us) >= target => Some(Firm::Us),
            Rules::Gain => is_over(game, &position).then_some(Firm::Rival),
        };
        let mut opening = None;
        match ended {
            Some(winner) if winner == market.winner => {}
            Some(winner) => return refuse(&position, format!("the game is over, and its winner is {winner}")),
            None if proof.steps.is_empty() => return refuse(&position, "the game is not over".to_string()),
            None => {
                part.check_theorem(checker.start(&position, target), proof)?;
                if let Step::Buy { bundle, .. } = Step::read(market.ranking.len(), &mut { proof.steps })? {
                    opening = (position.mover() == market.winner).then(|| market.unranked(&bundle));
                }
            }
        }
        self.facts.push(Fact { rules, winner: market.winner, target, cash, after, opening });
        Ok(())
    }
}

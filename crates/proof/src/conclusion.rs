//! Lemma "range": what a certificate's theorems say about its question.

use std::collections::{HashMap, HashSet};

use landgrab_game::{Firm, Game, Position, SiteSet};
use num_integer::Integer;

use crate::format::{Question, Rules};

/// The most bundles of ours that advice can tell apart.
pub const MOST_OPENINGS: usize = 1 << 13;

/// What a certificate proves. Amounts are in the game's units.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// This firm wins whatever the other does.
    Winner(Firm),
    /// The gain that we can guarantee is in this range.
    #[non_exhaustive]
    Value {
        /// We can guarantee this much.
        lower: i64,
        /// The rival can hold us to this much.
        upper: i64,
        /// A bundle that secures `lower`, if the certificate names one.
        opening: Option<SiteSet>,
    },
    /// The least cash with which we win is in this range.
    #[non_exhaustive]
    Budget {
        /// With less than this we lose. `None` if we lose with any cash.
        lower: Option<i64>,
        /// With this much we win. `None` if no cash is shown to be enough.
        upper: Option<i64>,
    },
    /// We win, and the gain that we can guarantee after the best of our winning bundles is in this range.
    #[non_exhaustive]
    Advice {
        /// We can guarantee this much after `opening`.
        lower: i64,
        /// The rival can hold us to this much after any winning bundle.
        upper: i64,
        /// A winning bundle.
        opening: SiteSet,
    },
}

/// A theorem that has been checked. Its sites are the scenario's.
pub struct Fact {
    pub rules: Rules,
    pub winner: Firm,
    pub target: i64,
    pub cash: Option<i64>,
    pub after: Option<SiteSet>,
    /// The winner's first turn, if it is to move and its proof starts with one.
    pub opening: Option<SiteSet>,
}

/// Whether our gain is final.
pub fn is_over(game: &Game, position: &Position) -> bool {
    position.free().is_empty() || game.model().endings().turns_left(position.turns(Firm::Us)) == Some(0)
}

fn gcd(amounts: impl Iterator<Item = i64>) -> i64 {
    amounts.fold(0, |step: i64, amount| step.gcd(&amount)).max(1)
}

impl Fact {
    /// What it shows of our gain: a floor if we win, and a ceiling if the rival does. A forfeit says nothing of
    /// our gain, and neither does a race that the rival wins.
    fn end(&self, game: &Game, winner: Firm) -> Option<i64> {
        let (endings, step) = (game.model().endings(), gcd(game.gains().iter().chain(game.bonus_gains()).copied()));
        let is_by_gain = endings.max_passes().is_none() && (winner == Firm::Us || !endings.races(Firm::Rival));
        let is_about_gain = (self.rules == Rules::Gain || is_by_gain) && self.target < i64::MAX;
        let least = (self.winner == winner && self.cash.is_none() && is_about_gain).then_some(self.target)?;
        Some((Integer::div_ceil(&least, &step) - i64::from(winner == Firm::Rival)) * step)
    }
}

impl Conclusion {
    /// `openings` are our bundles, for advice. Fails if the facts do not answer the question.
    pub(crate) fn of(
        question: Question,
        game: &Game,
        position: &Position,
        openings: &HashSet<SiteSet>,
        facts: &[Fact],
    ) -> Result<Conclusion, &'static str> {
        let now = || facts.iter().filter(|fact| fact.after.is_none());
        match question {
            Question::Winner => {
                let found = now().find(|fact| fact.rules == Rules::Own && fact.cash.is_none());
                found.map(|fact| Conclusion::Winner(fact.winner)).ok_or("it proves no winner")
            }
            Question::Value => {
                let floors = now().filter_map(|fact| Some((fact.end(game, Firm::Us)?, fact.opening.clone())));
                let (lower, opening) = floors.fold((position.gain(Firm::Us), None), Ord::max);
                Ok(Conclusion::Value { lower, upper: ceiling(game, position, now()), opening })
            }
            Question::Budget => Ok(budget(game, position, now())),
            Question::Advice => advice(game, position, openings, facts),
        }
    }
}

/// We cannot have more than all that is on sale to us in time.
fn ceiling<'a>(game: &Game, position: &Position, facts: impl Iterator<Item = &'a Fact>) -> i64 {
    let (model, is_open) = (game.model(), !is_over(game, position));
    let last_turn = model.endings().horizon().unwrap_or(u64::MAX);
    let in_time = |&site: &usize| is_open && model.first_turn(Firm::Us, site).is_some_and(|first| first <= last_turn);
    let everything = position.owned(Firm::Us).iter().chain(position.free().iter().filter(in_time)).collect();
    facts.filter_map(|fact| fact.end(game, Firm::Rival)).fold(game.gain_of(&everything), Ord::min)
}

/// Cash is only ever compared with sums of outlays less sums of incomes, so it counts in whole steps. More than pays for
/// every site is of no use.
fn budget<'a>(game: &Game, position: &Position, facts: impl Iterator<Item = &'a Fact> + Clone) -> Conclusion {
    let (model, funding) = (game.model(), game.funding(Firm::Us));
    let incomes = game.gains().iter().chain(game.bonus_gains()).map(|&gain| model.income(Firm::Us, gain) - funding);
    let step = gcd(model.outlays(Firm::Us).iter().copied().chain(incomes).chain([funding]));
    let everything = model.outlay(Firm::Us, position.free());
    let cash = |winner: Firm| {
        let won = facts.clone().filter(move |fact| fact.rules == Rules::Own && fact.winner == winner);
        won.filter_map(|fact| fact.cash).map(|cash| cash.min(everything) / step * step)
    };
    let lower = cash(Firm::Rival).max().map_or(0, |too_little| too_little + step);
    Conclusion::Budget { lower: Some(lower).filter(|&lower| lower <= everything), upper: cash(Firm::Us).min() }
}

fn advice(
    game: &Game,
    position: &Position,
    openings: &HashSet<SiteSet>,
    facts: &[Fact],
) -> Result<Conclusion, &'static str> {
    let mut after: HashMap<&SiteSet, Vec<&Fact>> = HashMap::new();
    facts.iter().for_each(|fact| fact.after.iter().for_each(|bundle| after.entry(bundle).or_default().push(fact)));
    let facts_after = |bundle: &SiteSet| after.get(bundle).into_iter().flatten().copied();
    let winner = |bundle: &SiteSet| facts_after(bundle).find(|fact| fact.rules == Rules::Own).map(|fact| fact.winner);
    let floor = |bundle: &SiteSet| {
        let ends = facts_after(bundle).filter_map(|fact| fact.end(game, Firm::Us));
        (ends.fold(game.after(position, bundle).gain(Firm::Us), Ord::max), bundle.clone())
    };
    let winning = openings.iter().filter(|bundle| winner(bundle) == Some(Firm::Us));
    let (lower, opening) = winning.map(floor).max().ok_or("it proves no bundle of ours to win")?;
    if openings.len() > MOST_OPENINGS {
        return Err("we have too many bundles to compare");
    }
    // The rules of advice leave out a pass that only repeats the position.
    let repeats = game.pass_repeats(position) && game.model().endings().horizon().is_none();
    let competes = |bundle: &&SiteSet| winner(bundle) != Some(Firm::Rival) && !(repeats && bundle.is_empty());
    let ceilings = openings
        .iter()
        .filter(competes)
        .map(|bundle| ceiling(game, &game.after(position, bundle), facts_after(bundle)));
    let upper = ceilings.max().filter(|_| competes(&&opening)).ok_or("its opening only repeats the position")?;
    Ok(Conclusion::Advice { lower, upper, opening })
}

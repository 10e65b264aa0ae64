//! Quantified Boolean formulas, decided by playing the market that they reduce to.
//!
//! The reduction is the one with which Pantoja's thesis proves the game PSPACE-hard.
//!
//! ```
//! use landgrab_game::{Formula, Literal};
//! use landgrab_solver::{Options, qbf};
//!
//! // ∃a ∀b: (a ∧ b) ∨ ¬a
//! let is = |variable, value| Literal { variable, value };
//! let terms = vec![vec![is(0, true), is(1, true)], vec![is(0, false)]];
//! let formula = Formula::alternating(["a", "b"].map(String::from), terms).unwrap();
//! assert_eq!(qbf::reduce(&formula)?.sites.len(), 12);
//!
//! let decision = qbf::decide(&formula, qbf::Moves::Strategy, &Options::default())?;
//! assert_eq!(decision.truth, Some(true));
//! assert_eq!(decision.witness, Some(vec![false]));
//! # Ok::<(), qbf::TooLarge>(())
//! ```

mod board;
mod contest;
mod play;
mod reduction;
mod restricted;
mod sweep;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use landgrab_game::{Firm, Formula, Game, Line, Literal, Position, Quantifier, SiteSet};

use crate::allowance::Allowance;
use crate::options::Options;
use crate::prover::Prover;
use contest::Contest;
pub use contest::champion;
use play::Play;
use reduction::Levels;
pub use reduction::{TooLarge, is_reduction, reduce, strategy};
pub(crate) use reduction::{check_levels, check_size};
use restricted::Search;
use sweep::Sweep;

const REPORT_EVERY: Duration = Duration::from_millis(200);
/// What a position of the search and a sweep are taken to cost at least, in words of a sweep's table.
const LEAST_POSITION_COST: u64 = 64;
const LEAST_SWEEP_COST: u64 = 1 << 22;

/// Which turns a search of the reduction considers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Those of the thesis's restricted strategy, which loses nothing. It takes a formula of any size.
    #[default]
    Strategy,
    /// Every legal bundle. This is far slower, but does not rely on the thesis's proof of the strategy.
    Every,
}

/// What is known of a formula.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decision {
    /// Whether the formula is true. `None` if the search was stopped first.
    pub truth: Option<bool>,
    /// Values for [`Formula::outermost_block`] that keep the formula's truth value, when the block is
    /// ∃ and the formula true, or ∀ and the formula false.
    pub witness: Option<Vec<bool>>,
    /// A value for every variable: one game, in which each choice of the winner is right given the
    /// choices before it. `None` if the search was stopped first.
    pub assignment: Option<Vec<bool>>,
    /// That game in the market made by [`reduce`], if the market is within the limits.
    pub line: Option<Line>,
    /// Positions looked at.
    pub nodes: u64,
}

/// Decides `formula` by finding who wins its reduction.
///
/// Only [`Moves::Every`] can fail, since only it needs the market to be within the limits.
pub fn decide(formula: &Formula, moves: Moves, options: &Options) -> Result<Decision, TooLarge> {
    let allowance = Allowance::new(options);
    let contest = Contest::new(formula);
    let levels = Levels::new(&contest);
    let game =
        levels.scenario(formula).map(|scenario| Game::new(scenario).expect("a reduction within the limits is a game"));
    let (play, nodes) = match moves {
        Moves::Strategy => with_strategy(&contest, &allowance),
        Moves::Every => with_every_move(game.as_ref().map_err(|error| *error)?, &levels, options, &allowance),
    };
    let Some(Play { winner, values }) = play else {
        return Ok(Decision { nodes, ..Decision::default() });
    };
    let (truth, block) = (winner == champion(formula), formula.outermost_block());
    let opener_wins = block.first().is_some_and(|first| (first.quantifier == Quantifier::Exists) == truth);
    Ok(Decision {
        truth: Some(truth),
        witness: values.as_ref().filter(|_| opener_wins).map(|values| values[..block.len()].to_vec()),
        line: values.as_ref().zip(game.ok()).map(|(values, game)| line(&game, &levels, values)),
        assignment: values,
        nodes,
    })
}

/// The search with its shortcuts is quickest on most formulas, but only the sweep has a low worst case.
/// So the search gets a fraction of the time that a sweep could take, and then the sweep takes over.
fn with_strategy(contest: &Contest, allowance: &Allowance) -> (Option<Play>, u64) {
    let mut next_report = Instant::now() + REPORT_EVERY;
    let mut counted = 0;
    let mut go_on = |nodes: u64| -> bool {
        allowance.spend(nodes - std::mem::replace(&mut counted, nodes));
        if allowance.has_listener() && Instant::now() >= next_report {
            allowance.report();
            next_report = Instant::now() + REPORT_EVERY;
        }
        !allowance.is_spent()
    };
    let sweep = Sweep::new(contest);
    // A position of the search costs up to one look at each term.
    let terms = (contest.terms.len() as u64).max(LEAST_POSITION_COST);
    let patience = sweep.as_ref().map_or(u64::MAX, |sweep| sweep.words().max(LEAST_SWEEP_COST) / terms);
    let mut search = Search::new(contest);
    let play = search.run(|nodes| go_on(nodes) && nodes < patience);
    let mut nodes = search.nodes();
    let play = play.or_else(|| {
        sweep?.run(&mut || {
            nodes += 1;
            go_on(nodes)
        })
    });
    (play, nodes)
}

fn with_every_move(game: &Game, levels: &Levels, options: &Options, allowance: &Allowance) -> (Option<Play>, u64) {
    let mut prover = Prover::new(game, options);
    let play = prover.decide(&game.start(), allowance).map(|verdict| {
        let end = play_out(game, &mut prover, verdict.winner, allowance);
        Play { winner: verdict.winner, values: end.map(|end| levels.values(&end)) }
    });
    (play, prover.nodes())
}

/// The end of a game that keeps to the strategy, so that it sets every variable, and in which each
/// choice of `winner` is proved against every legal reply.
fn play_out(game: &Game, prover: &mut Prover, winner: Firm, allowance: &Allowance) -> Option<Position> {
    let mut position = game.start();
    while let Some(bundles) = strategy(game, &position) {
        let chooses = position.mover() == winner && bundles.len() > 1;
        let wins = |next: &Position| prover.decide(next, allowance).is_some_and(|verdict| verdict.winner == winner);
        let mut nexts = bundles.iter().map(|bundle| game.after(&position, bundle));
        position = if chooses { nexts.find(wins) } else { nexts.next() }?;
    }
    Some(position)
}

/// The game in which both firms keep to the strategy and set the variables to `values`.
fn line(game: &Game, levels: &Levels, values: &[bool]) -> Line {
    let (mut line, mut position) = (Line::new(), game.start());
    while let Some(bundles) = strategy(game, &position) {
        // We buy the sites of the true literals, and the rival those of the false ones.
        let suits = |literal: Literal| (values[literal.variable] == literal.value) == (position.mover() == Firm::Us);
        let fits = |bundle: &SiteSet| bundle.iter().filter_map(|site| levels.literal(site)).all(suits);
        let bundle = bundles.into_iter().find(fits).expect("a pair has a site for each value");
        position = game.after(&position, &bundle);
        line.push(bundle);
    }
    line
}

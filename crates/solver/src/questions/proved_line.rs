//! The game that is printed once the winner is proved.

use std::time::Duration;

use landgrab_game::{Firm, Game, Line, Outcome, Position, SiteSet, Step};

use crate::allowance::Allowance;
use crate::engine::{Engine, Greedy};
use crate::engine::{Intent, play_out};
use crate::prover::{Prover, Verdict};
use crate::solution::Solution;

/// The share of the time left that a printed game may be thought about. The rest is for finishing it greedily.
pub(super) const LINE_SHARE: f64 = 0.9;
/// The engine's nodes for each move, however quick the proof was.
const LEAST_NODES: u64 = 40;
/// It gets one more for this many nodes of the proof, so that the line takes a small part of the time.
const PROOF_NODES_PER_NODE: u64 = 200;
/// The first move is the advice, and gets this many times as many.
const FIRST_MOVE_FACTOR: u64 = 8;
/// After the winner has chosen to pass this many turns in a row, the rest of its wait is taken in one step.
const LONG_WAIT: u64 = 16;
/// How far past the limit the prover may go rather than print a game that the proved winner loses.
const OVERTIME: Duration = Duration::from_millis(50);

/// A game from `start` in which the winner of `verdict` never lets go, as far as `allowance` allows.
pub(super) fn proved_line(
    game: &Game,
    start: &Position,
    verdict: Verdict,
    prover: &mut Prover,
    allowance: &Allowance,
) -> Solution {
    let winner = verdict.winner;
    let mut players = Players {
        game,
        start,
        winner,
        nodes: LEAST_NODES + prover.nodes() / PROOF_NODES_PER_NODE,
        prover,
        engine: Engine::new(game),
        greedy: Greedy::new(game),
        allowance: allowance.share(LINE_SHARE),
        opening: verdict.bundle,
        last_proved: None,
    };
    let (mut line, mut outcome) = play_out(game, start, |now| players.choose(now));
    let proved_turns = players.last_proved.as_ref().map_or(line.turns(), |last| turns_between(start, last));
    if let Some(last) = players.last_proved.as_ref().filter(|_| outcome.winner != winner) {
        // The winner's guesses were not good enough to show the proved result. So the loser gives way,
        // which makes the winner's moves easy to prove, and the prover gets a last moment to do that.
        let overtime = allowance.overtime(OVERTIME);
        let (rest, end) = walkover(game, last, winner, |now| {
            let verdict = if overtime.is_spent() { None } else { players.prover.prove(winner, now, &overtime) };
            verdict.and_then(|verdict| verdict.bundle).unwrap_or_else(|| players.greedy.bundle(now))
        });
        (line, outcome) = (spliced(&line, proved_turns, &rest), end);
    }
    let nodes = players.prover.nodes();
    Solution { winner, proved: true, line, proved_turns, ending: outcome.ending, nodes }
}

struct Players<'a> {
    game: &'a Game,
    start: &'a Position,
    winner: Firm,
    prover: &'a mut Prover,
    engine: Engine<'a>,
    greedy: Greedy<'a>,
    allowance: Allowance,
    /// The engine's nodes for a move.
    nodes: u64,
    /// The proof's bundle at the start, which needs no more time.
    opening: Option<SiteSet>,
    /// Where the prover ran out of time, if it did.
    last_proved: Option<Position>,
}

impl Players<'_> {
    fn choose(&mut self, now: &Position) -> Intent {
        if self.last_proved.is_some() {
            return self.guess(now);
        }
        if now.mover() != self.winner {
            return self.resist(now);
        }
        let known = self.opening.take().filter(|_| now == self.start);
        match known.or_else(|| self.winning_bundle(now)) {
            Some(bundle) if bundle.is_empty() && now.passes(self.winner) >= LONG_WAIT => {
                Intent::Wait(self.long_wait(now))
            }
            Some(bundle) => Intent::Buy(self.quicker(now, &bundle).unwrap_or(bundle)),
            None => {
                self.last_proved = Some(now.clone());
                self.guess(now)
            }
        }
    }

    fn winning_bundle(&mut self, now: &Position) -> Option<SiteSet> {
        if self.allowance.is_spent() {
            return None;
        }
        self.prover.prove(self.winner, now, &self.allowance)?.bundle
    }

    fn guess(&mut self, now: &Position) -> Intent {
        if self.allowance.is_spent() {
            return Intent::Buy(self.greedy.bundle(now));
        }
        let nodes = if now == self.start { self.nodes * FIRST_MOVE_FACTOR } else { self.nodes };
        self.engine.think(now, &self.allowance.share(0.2).with_nodes(nodes)).intent
    }

    /// The engine's purchase, if it gains more than the `proof`'s and is quickly proved to win too.
    /// A proof takes the move that is easiest to prove, which may be a needlessly slow one.
    fn quicker(&mut self, now: &Position, proof: &SiteSet) -> Option<SiteSet> {
        let (game, winner) = (self.game, self.winner);
        let slow = game.after(now, proof);
        if game.outcome(&slow).is_some() || self.allowance.is_spent() {
            return None;
        }
        let bundle = self.engine.think(now, &self.allowance.with_nodes(0)).intent.bundle();
        let quick = game.after(now, &bundle);
        let wins = match game.outcome(&quick) {
            Some(outcome) => outcome.winner == winner,
            None if quick.gain(winner) <= slow.gain(winner) => false,
            None => self.prover.prove(winner, &quick, &self.allowance.share(0.1).with_nodes(self.nodes)).is_some(),
        };
        wins.then_some(bundle)
    }

    /// The loser's move. It never saves for long while the winner passes by choice, since each
    /// turn of such a stand-off would need a proof of its own.
    fn resist(&mut self, now: &Position) -> Intent {
        let intent = self.guess(now);
        let Intent::Wait(turns) = intent else { return intent };
        match self.forced_wait(now, self.winner) {
            0 if now.passes(self.winner) >= LONG_WAIT => Intent::Buy(self.greedy.bundle(now)),
            forced => Intent::Wait(turns.min(forced).max(1)),
        }
    }

    /// For how many turns the winner, whose proof passes `now`, can go on passing.
    ///
    /// While the loser can buy nothing it has no choice, so if the winner still wins at the end of
    /// such a stretch, it does throughout. Bisection finds where the proof stops passing.
    fn long_wait(&mut self, now: &Position) -> u64 {
        let game = self.game;
        let to_end = game.passes_to_end(now).map_or(u64::MAX, |turns| (turns - 1) / 2);
        let to_buy_all = game.passes_to_afford(now, self.winner, game.model().outlay(self.winner, now.free()));
        let to_listing = game.model().last_listing().saturating_sub(now.turns(self.winner).saturating_add(1));
        let most = self.forced_wait(now, self.winner.other()).min(to_end);
        let (mut low, mut high) = (0u64, most.min(to_listing.max(to_buy_all.unwrap_or(u64::MAX) / 2)));
        while low < high {
            let rounds = low + (high - low).div_ceil(2);
            if self.winning_bundle(&game.after_passes(now, 2 * rounds)).is_some_and(|bundle| bundle.is_empty()) {
                low = rounds;
            } else {
                high = rounds - 1;
            }
        }
        low + 1
    }

    /// How many turns `firm` must pass before it can buy a site.
    fn forced_wait(&self, now: &Position, firm: Firm) -> u64 {
        self.game.passes_to_buy(now, firm).map_or(u64::MAX, |turns| turns / 2)
    }
}

fn turns_between(start: &Position, end: &Position) -> u64 {
    Firm::BOTH.into_iter().map(|firm| end.turns(firm) - start.turns(firm)).fold(0, u64::saturating_add)
}

/// A game in which `winner` plays as `choose` says, and the loser buys only if nothing else can end it.
fn walkover(
    game: &Game,
    start: &Position,
    winner: Firm,
    mut choose: impl FnMut(&Position) -> SiteSet,
) -> (Line, Outcome) {
    let (model, greedy) = (game.model(), Greedy::new(game));
    let (everything, is_plain) = (Firm::BOTH.map(|firm| model.outlay(firm, start.free())), model.is_plain());
    let to_buy_all = |now: &Position, firm: Firm| game.passes_to_afford(now, firm, everything[firm.index()]);
    play_out(game, start, |now| match (to_buy_all(now, now.mover()), to_buy_all(now, winner)) {
        _ if now.mover() == winner => Intent::Buy(choose(now)),
        (Some(0), None) if is_plain => Intent::Buy(now.free().clone()),
        (Some(turns @ 1..), _) => Intent::Wait(turns / 2),
        _ if is_plain || winner == Firm::Us => Intent::Wait(u64::MAX),
        // Under deal terms the rival may be unable to end the game, which then lasts while we can buy.
        _ if game.pass_repeats(now) => Intent::Buy(greedy.bundle(now)),
        (_, turns) => Intent::Wait(turns.unwrap_or(0) / 2),
    })
}

/// The first `turns` of `line`, and then `rest`.
pub(super) fn spliced(line: &Line, turns: u64, rest: &Line) -> Line {
    let mut whole = Line::new();
    for (part, mut left) in [(line, turns), (rest, u64::MAX)] {
        for step in part.steps() {
            match step {
                _ if left == 0 => break,
                Step::Buy(bundle) => {
                    whole.push(bundle.clone());
                    left -= 1;
                }
                Step::Passes(run) => {
                    whole.push_passes(left.min(*run));
                    left = left.saturating_sub(*run);
                }
            }
        }
    }
    whole
}

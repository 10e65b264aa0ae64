//! The rival's likeliest replies to the advice, our answers, and the game that we expect.

use landgrab_game::{Firm, Line, Position, SiteSet};

use crate::allowance::Allowance;
use crate::engine::{Given, Greedy, Intent, play_out};
use crate::prover::Prover;
use crate::questions::estimator::{Effort, Estimator, gain_step};
use crate::questions::facts::Answer;
use crate::questions::inquiry::{Inquiry, after};
use crate::questions::proved_line::spliced;

/// The engine's replies in a playbook, and the moves that it offers for any turn.
const REPLIES: usize = 3;
const MOVES: usize = 6;
/// The prover checks a move against an end of the range only if the engine expects it within this share of that end,
const NEAR: f64 = 0.03;
/// with this many nodes,
const CHECK_NODES: u64 = 20_000;
/// and only so many times in a game, since a pass that it accepts may be repeated for ever.
const MOST_CHECKS: u32 = 200;

/// Plays both firms after the advised bundle.
pub(super) struct Planner<'a, 'b> {
    pub inquiry: &'a mut Inquiry<'b>,
    pub estimator: Estimator<'a>,
    /// The proved range of our gain, and what is expected.
    pub range: [i64; 2],
    pub aim: Option<f64>,
    pub keeps_win: bool,
    pub proofs: &'a Allowance,
    pub allowance: &'a Allowance,
}

/// The mover's moves, best first, each with our expected gain; and about how many decisions are left.
type Moves = (Vec<(Intent, f64)>, u64);

impl Planner<'_, '_> {
    /// The game that begins with `buy`, and the playbook. Its first entry is that game's.
    pub fn plan(&mut self, buy: Option<&SiteSet>, effort: Effort) -> (Line, Vec<Answer>) {
        let (game, start) = (self.estimator.game, self.inquiry.position);
        let (now, greedy) = (after(game, start, buy), Greedy::new(game));
        let answers = self.answers(&now, &greedy, effort.part(2));
        let mut line = Line::new();
        let first = answers.iter().take(1).flat_map(|(rival, ours, _)| [Some(rival), ours.as_ref()]);
        buy.into_iter().chain(first.flatten()).for_each(|bundle| line.push(bundle.clone()));
        let (mut left, mut decisions, mut checks) = (effort.part(2), 0, 0);
        let (rest, _) = play_out(game, &game.after_line(start, &line), |now| {
            let part = left.share((2.0 / decisions as f64).min(0.4));
            let Some((mut moves, count)) = self.moves(now, part) else { return greedy.bundle(now).into() };
            (left.nodes, decisions, checks) = (left.nodes - part.nodes, count, checks + 1);
            // A search sees more as the end comes near. Of the rival's good moves, take the one that fits the estimate.
            if let Some(aim) = self.aim.filter(|_| now.mover() == Firm::Rival) {
                moves.sort_by(|a, b| (a.1 - aim).abs().total_cmp(&(b.1 - aim).abs()));
            }
            if checks > MOST_CHECKS { moves.swap_remove(0).0 } else { self.checked(now, moves) }
        });
        (spliced(&line, u64::MAX, &rest), answers)
    }

    fn answers(&mut self, now: &Position, greedy: &Greedy, effort: Effort) -> Vec<Answer> {
        let game = self.estimator.game;
        if now.mover() == Firm::Us || game.outcome(now).is_some() {
            return Vec::new();
        }
        let mut replies = Vec::new();
        if let Some((moves, _)) = self.moves(now, effort.part(3)) {
            replies.push(self.checked(now, moves.clone()).bundle());
            replies.extend(moves.into_iter().map(|(intent, _)| intent.bundle()));
        }
        let mut seen = std::collections::HashSet::new();
        replies.retain(|bundle| seen.len() < REPLIES && seen.insert(bundle.clone()));
        replies.extend(Some(greedy.by_multiple(now)).filter(|bundle| !seen.contains(bundle)));
        let (mut answers, mut first) = (Vec::new(), None);
        for rival in replies {
            let next = game.after(now, &rival);
            let (ours, gain) = match self.moves(&next, effort.part(6)) {
                _ if game.outcome(&next).is_some() => (None, next.gain(Firm::Us) as f64),
                Some((moves, _)) => (Some(self.checked(&next, moves.clone()).bundle()), moves[0].1),
                None if answers.is_empty() => (Some(greedy.bundle(&next)), 0.0),
                None => break,
            };
            answers.push((rival, ours, gain - *first.get_or_insert(gain)));
        }
        answers
    }

    fn moves(&self, now: &Position, effort: Effort) -> Option<Moves> {
        let given = Given { others: MOVES - 1, ..Given::default() };
        let found = self.estimator.search(now, given, effort, &self.allowance.share(0.5))?;
        Some((found.moves, found.decisions))
    }

    /// The first of `moves`, unless it takes another to stay in the proved range or to keep our win.
    fn checked(&mut self, now: &Position, mut moves: Vec<(Intent, f64)>) -> Intent {
        let Inquiry { game, options, ref mut provers, .. } = *self.inquiry;
        let (firm, gain) = (now.mover(), moves[0].1);
        let (end, is_near) = match firm {
            Firm::Us => (self.range[0], now.gain(firm) < self.range[0] && gain * (1.0 - NEAR) < self.range[0] as f64),
            Firm::Rival => (self.range[1] + gain_step(game), gain * (1.0 + NEAR) > self.range[1] as f64),
        };
        let keeps_win = self.keeps_win && firm == Firm::Us && game.outcome(now).is_none();
        if self.proofs.is_spent() || !(is_near || keeps_win) {
            return moves.swap_remove(0).0;
        }
        let mut bundles: Vec<_> = moves.into_iter().map(|(intent, _)| intent.bundle()).collect();
        let mut put_first = |prover: &mut Prover, allowance: Allowance| {
            let mut wins = |position: &Position| {
                if allowance.is_spent() { None } else { prover.prove(firm, position, &allowance.share(0.5)) }
            };
            let kept = bundles.iter().find(|bundle| wins(&game.after(now, bundle)).is_some()).cloned();
            bundles.splice(..0, kept.or_else(|| wins(now)?.bundle));
        };
        if is_near {
            let prover = provers.reach(game, options);
            prover.set_target(end);
            put_first(prover, self.proofs.share(0.1).with_nodes(CHECK_NODES));
        }
        if keeps_win {
            put_first(provers.own(game, options), self.proofs.share(0.15));
        }
        bundles.swap_remove(0).into()
    }
}

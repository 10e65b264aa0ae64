//! The gain that we expect after each opening.

use std::collections::HashSet;
use std::time::Duration;

use landgrab_game::{Amount, Firm, SiteSet};

use super::estimator::{Effort, Estimator};
use super::inquiry::Inquiry;
use super::openings::{MOST_BUNDLES, MOST_LISTED};
use super::results::{Opening, Openings};
use crate::allowance::Allowance;
use crate::engine::{Engine, Given};
use crate::variant::for_gain;

/// More time than this adds little to a list's estimates.
const MOST_ESTIMATING: Duration = Duration::from_secs(12);
/// Where the value is known, each listed opening gets this many nodes to prove its own.
const PROOF_NODES: u64 = 2000;
/// A rough estimate has one part in this many of a full one's effort.
const ROUGH: usize = 16;

impl Inquiry<'_> {
    /// The mover's best bundles in a game with no target, the last advice first. Each round gives the best third the
    /// effort that all had. `share` is the part of the call's limits that it has.
    pub fn openings_by_gain(&mut self, top: usize, share: f64, allowance: &Allowance) -> Openings {
        let (before, game, position) = (allowance.nodes_spent(), for_gain(self.game), self.position);
        let advice = self.advice(&game);
        let advised = advice.buy.or(advice.playbook.first().map(|reply| reply.rival.clone()));
        let most = top.clamp(MOST_BUNDLES, MOST_LISTED);
        let legal: Vec<_> = game.bundles(position).take(most + 1).take_while(|_| !allowance.is_spent()).collect();
        let few = legal.len() <= most && !allowance.is_spent();
        let estimator = Estimator::new(&game, position);
        let effort = Effort::new(&game, position, self.options, share, MOST_ESTIMATING);
        let mut bundles: Vec<_> = advised.iter().cloned().collect();
        bundles.extend(self.facts.advice.iter().flat_map(|draft| draft.ranking.bundles.clone()));
        if !allowance.is_spent() {
            let wanted =
                if few { 20 } else { (effort.nodes as usize / 256).clamp(top.min(MOST_BUNDLES), MOST_BUNDLES) };
            bundles.extend(Engine::new(&game).ideas(position, wanted));
        }
        bundles.extend(legal.into_iter().filter(|_| few));
        let mut seen = HashSet::new();
        bundles.retain(|bundle| seen.insert(bundle.clone()));

        let (considered, sign) = (bundles.len(), if position.mover() == Firm::Us { -1.0 } else { 1.0 });
        let (sifting, rounds) = (allowance.share(0.5), (considered / top.max(1)).max(1).ilog(3) as usize + 1);
        while bundles.len() > top && !sifting.is_spent() {
            let each = effort.part(2 * rounds * bundles.len());
            let gain = |bundle| estimator.search(&game.after(position, bundle), Given::default(), each, &sifting);
            let mut rated: Vec<_> = bundles.iter().map_while(|bundle| Some((gain(bundle)?.gain, bundle))).collect();
            if rated.len() == bundles.len() {
                rated[1..].sort_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)));
                bundles = rated.into_iter().take(top.max(bundles.len() / 3)).map(|(_, it)| it.clone()).collect();
            }
        }
        let opening = |buy: SiteSet| Opening::new(buy, Firm::Rival);
        let mut openings: Vec<_> = bundles.into_iter().take(top).map(opening).collect();
        self.expect_gains(&mut openings, share / 3.0, allowance);
        let rank = |it: &Opening| {
            let gain = it.expected.map_or(f64::INFINITY, |gain| sign * gain.to_f64());
            (Some(&it.buy) != advised.as_ref(), gain, game.model().outlay(position.mover(), &it.buy))
        };
        openings.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("no gain is NaN"));
        let nodes = allowance.nodes_spent() - before;
        Openings { openings, complete: few && considered <= top, considered, considered_all: few, nodes }
    }

    /// Gives each opening its expected gain, and a reply if it has none, with this `share` of the call's limits.
    pub fn expect_gains(&mut self, openings: &mut [Opening], share: f64, allowance: &Allowance) {
        let (game, position) = (for_gain(self.game), self.position);
        let estimator = Estimator { threads: self.options.threads, ..Estimator::new(&game, position) };
        let effort = Effort::new(&game, position, self.options, share, MOST_ESTIMATING / 2).part(openings.len());
        let advice = self.facts.advice.is_some().then(|| self.advice(&game));
        let (is_solved, count) = (self.value(&Allowance::spent()).is_exact(), openings.len());
        // On a slow machine the full estimates outlast the allowance, so each opening first gets a rough one.
        let rough = |opening: &Opening| {
            estimator.estimate(&game.after(position, &opening.buy), Given::default(), effort.part(ROUGH), allowance)
        };
        let rough: Vec<_> = openings.iter().map(rough).collect();
        for (done, (opening, rough)) in openings.iter_mut().zip(rough).enumerate() {
            let after = game.after(position, &opening.buy);
            if opening.reply.is_none() && self.game.outcome(&after).is_none() {
                let found = estimator.search(&after, Given::default(), effort.part(3), allowance);
                opening.reply = found.map(|mut found| found.moves.swap_remove(0).0.bundle());
            }
            let proofs = if is_solved { allowance.share(1.0 / (count - done) as f64) } else { Allowance::spent() };
            let estimate = estimator.estimate(&after, Given::default(), effort, allowance).or(rough).map(|found| {
                self.after(&opening.buy, |inquiry| inquiry.value(&proofs.for_nodes(PROOF_NODES).unheard()));
                let [floor, ceiling] = self.range_after(Some(&opening.buy));
                [estimator.rounded(found.gain).clamp(floor, ceiling), floor].map(|gain| game.amount(gain))
            });
            opening.expected = estimate.map(|[gain, _]| gain);
            // The advice had more thought, so the list is made to agree with it.
            let Some(advice) = &advice else { continue };
            let first = advice.playbook.first().filter(|_| advice.buy.is_some());
            let competes = advice.winner != Some(Firm::Us) || opening.winner == Firm::Us;
            let replies = advice.playbook.iter().filter(|_| advice.buy.is_none());
            if advice.buy.as_ref() == Some(&opening.buy) {
                opening.expected = Some(advice.expected);
                if !(opening.proved && opening.winner == Firm::Rival) && opening.reply.is_some() {
                    opening.reply = first.map(|reply| reply.rival.clone()).or(opening.reply.take());
                }
            } else if let Some(reply) = replies.into_iter().find(|reply| reply.rival == opening.buy) {
                opening.expected = Some(reply.expected);
            } else if position.mover() == Firm::Rival {
                opening.expected = opening.expected.map(|gain: Amount| gain.max(advice.expected));
            } else if competes {
                opening.expected = estimate.map(|[gain, floor]| gain.min(advice.expected).max(floor));
            }
        }
    }
}

//! Lemma "replies": a claim is split on every hideable site, and each case is answered with one turn.

use landgrab_game::SiteSet;

use crate::check::{Checker, Cited};
use crate::claim::Claim;
use crate::cover::covers;
use crate::error::Error;
use crate::format::{MOST_REPLIES, Replies};
use crate::market::LOSER;
use crate::race::is_out_of_reach;

impl Checker<'_> {
    /// Checks that `replies` prove `claim`, in which the loser was last found to have `known`.
    pub fn replies(
        &self,
        mut claim: Claim,
        known: SiteSet,
        replies: &Replies,
        cited: &mut impl Cited,
    ) -> Result<(), Error> {
        let market = &self.market;
        let answers = replies.answers.iter().map(|[hidden, answer]| Ok((hidden, answer, cited()?)));
        let mut answers: Vec<_> = answers.collect::<Result<_, Error>>()?;
        answers.sort_unstable_by_key(|&(hidden, ..)| hidden);
        if claim.barred.is_empty() && claim.deals >= market.max_deals[LOSER].min(claim.open.len() as u64) {
            claim.passes[LOSER] = claim.passes[LOSER].max(self.marked(claim.clone()).passes[LOSER]);
        }
        let (mut cases, mut count) = (vec![(claim, SiteSet::new())], 0);
        while let Some((mut case, hidden)) = cases.pop() {
            for site in market.reachable(&case, 0).iter() {
                if !case.barred.contains(site) {
                    let (rest, mut more) = (self.without(&case, site), hidden.clone());
                    more.insert(site);
                    cases.push((self.with(std::mem::replace(&mut case, rest), site), more));
                }
            }
            // Nothing is hideable now, so the hidden bundle has no use for more deals.
            (case.deals, count) = (0, count + 1);
            let answer = answers.binary_search_by_key(&&hidden, |&(hidden, ..)| hidden).ok().map(|at| &answers[at]);
            let outcome = match answer {
                _ if count > MOST_REPLIES => Err("the loser has too many bundles to list".to_string()),
                Some((_, answer, lemma)) => match self.turn(&case, answer, 1, case.gain[LOSER]) {
                    Ok(next) => next.map_or(Ok(()), |next| covers(market, lemma.as_ref(), &next)),
                    Err((_, reason)) => Err(reason),
                },
                None if self.forfeits(&case) || self.is_finished(&case, &replies.finishes) => Ok(()),
                None => Err("the certificate has no answer".to_string()),
            };
            outcome.map_err(|reason| self.reject(&case, &known.iter().chain(hidden.iter()).collect(), reason))?;
        }
        Ok(())
    }

    /// Whether one of `finishes`, or a pass, settles a claim in which nothing is hideable.
    fn is_finished(&self, claim: &Claim, finishes: &[SiteSet]) -> bool {
        let is_won = |next: Claim| self.market.is_plain && is_out_of_reach(&self.market, &next);
        let settles = |bundle: &SiteSet| {
            bundle.is_subset(&claim.open)
                && self.turn(claim, bundle, 1, claim.gain[LOSER]).is_ok_and(|next| next.is_none_or(is_won))
        };
        finishes.iter().any(settles) || settles(&SiteSet::new())
    }
}

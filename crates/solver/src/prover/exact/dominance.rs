//! When one site, or one claim, is at least as good as another.

use landgrab_game::Firm;

use super::claim::{Claim, LOSER, Money, Sites, WINNER};
use super::market::Market;
use crate::prover::bits::Bits;

impl<const W: usize> Market<W> {
    /// The open sites that nobody should buy while `site` is free, and `site` itself: they cost no
    /// less, pay no more, have the same terms, and are in no live bonus without it. A firm that owns one would do at
    /// least as well with `site` and the difference in cash.
    #[inline]
    pub fn dominated(&self, sites: &Sites<W>, site: usize, among: Bits<W>) -> Bits<W> {
        self.worse_than(site, among, [sites.winner, sites.winner.other()], sites.owned, sites.open)
    }

    /// The same, where `firms` have `owned`.
    #[inline]
    pub(super) fn worse_than(
        &self,
        site: usize,
        among: Bits<W>,
        firms: [Firm; 2],
        owned: [Bits<W>; 2],
        open: Bits<W>,
    ) -> Bits<W> {
        let mut worse = self.no_better[site] & among;
        let mut rest = worse;
        rest.remove(site);
        for other in rest.iter() {
            let is_needed = self.bonuses_of(other).any(|bonus| {
                !bonus.sites.contains(site) && (0..2).any(|side| self.is_live(bonus, firms[side], owned[side], open))
            });
            if is_needed {
                worse.remove(other);
            }
        }
        worse
    }

    /// The positions of `claim` in which the loser has neither `site` nor one that it dominates.
    #[inline]
    pub fn without(&self, claim: &Claim<W>, site: usize) -> Claim<W> {
        let mut rest = *claim;
        rest.sites.hideable = claim.sites.hideable - self.dominated(&claim.sites, site, claim.sites.hideable);
        rest
    }

    /// What is left of `claim` once the loser is known to have no site of `bundle`.
    pub fn without_any(&self, claim: &Claim<W>, bundle: Bits<W>) -> Claim<W> {
        let ask =
            |rest: Claim<W>, site| if rest.sites.hideable.contains(site) { self.without(&rest, site) } else { rest };
        bundle.iter().fold(*claim, ask)
    }

    /// Whether a win with `proved` is a win with `other`, the sites being the same. More cash,
    /// gain and time never hurt the winner, and neither does less of them for the loser. A target that is
    /// nearer to our gain is easier for us only where the rival cannot reach it too.
    #[inline]
    pub fn covers(&self, winner: Firm, proved: &Money, other: &Money) -> bool {
        let [easy, hard] = if winner == Firm::Us { [other, proved] } else { [proved, other] };
        let lead = |money: &Money| money.gain[usize::from(winner == Firm::Rival)] - money.target;
        (other.cash >= proved.cash)
            & (other.pool <= proved.pool)
            & (other.gain[WINNER] >= proved.gain[WINNER])
            & (other.gain[LOSER] <= proved.gain[LOSER])
            & (other.passes[WINNER] <= proved.passes[WINNER])
            & (other.passes[LOSER] >= proved.passes[LOSER])
            & (other.deals <= proved.deals)
            & (easy.turns >= hard.turns)
            & if self.endings.races(Firm::Rival) { easy.target == hard.target } else { lead(easy) >= lead(hard) }
    }
}

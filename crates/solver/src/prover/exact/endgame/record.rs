//! The endgame's proofs. Each position that its mover loses is a lemma of one step, at the corner of its slack.

use landgrab_game::{Firm, MAX_UNITS};
use landgrab_proof::format::{self, Replies};
use landgrab_search::and_or::{LemmaId, Notes};

use super::board::members;
use super::search::Search;
use super::slack::{CASH, GAIN, LEAD, Slack};
use super::state::{State, US};

/// The winner's answers so far at every node on the path.
#[derive(Default)]
pub(super) struct Record {
    answers: Vec<[u64; 2]>,
    cites: Vec<LemmaId>,
    finishes: Vec<u64>,
    /// Room to write a lemma in.
    claim: Vec<u8>,
    steps: Vec<u8>,
}

/// Where a node's answers and finishes start.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize);

impl Record {
    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark(self.answers.len(), self.finishes.len())
    }

    #[inline(always)]
    pub fn cut(&mut self, Mark(answers, finishes): Mark) {
        self.answers.truncate(answers);
        self.cites.truncate(answers);
        self.finishes.truncate(finishes);
    }

    /// The winner answers `bundle` with `answer`, and `lemma` covers what follows, unless that settles the game.
    #[inline(always)]
    pub fn add(&mut self, bundle: u64, answer: u64, lemma: Option<LemmaId>) {
        match lemma {
            Some(lemma) => {
                self.answers.push([bundle, answer]);
                self.cites.push(lemma);
            }
            None => self.finishes.push(answer),
        }
    }

    /// Makes the answers from `mark` on the proof of the node that `notes` are for.
    pub fn write(&self, Mark(answers, finishes): Mark, notes: &mut Notes) {
        notes.write(|bytes| Replies::write_words(&self.answers[answers..], &self.finishes[finishes..], bytes));
        notes.rest_on(&self.cites[answers..]);
    }
}

impl<const W: usize, const TERMS: bool> Search<'_, W, TERMS> {
    /// Makes the answers from `mark` on the lemma that `B` wins, with `A` to move.
    pub(super) fn lemma<const A: usize, const B: usize>(
        &mut self,
        state: &State,
        Slack(slack): Slack,
        mark: Mark,
    ) -> LemmaId {
        let (market, Record { answers, cites, finishes, claim, steps }) = (self.market, &mut self.work.record);
        let owned = |firm: usize| match TERMS {
            true => state.held[firm],
            false => {
                members(state.held[firm]).fold(0, |sites, bonus| sites | self.board.bonus_sites[bonus]) & !state.open
            }
        };
        // The claim's clocks count the loser's move as made.
        let passes = |most: u64| [most - u64::from(state.passes[B]), most + 1 - u64::from(state.passes[A])];
        let numbers = format::Claim {
            gain: [state.gain[B] - slack[GAIN[B]], state.gain[A] + slack[GAIN[A]]],
            cash: state.cash[B] - slack[CASH[B]],
            pool: state.cash[A] + slack[CASH[A]],
            passes: market.endings.max_passes().map_or([0; 2], passes),
            turns: state.turns.saturating_sub((A == US).into()).into(),
            ..format::Claim::default()
        };
        claim.clear();
        numbers.write_with(market.ranking.len(), [state.open, 0, owned(B), owned(A)].map(|set| [set]), claim);
        if TERMS {
            format::Terms::new(market.tariff(Firm::BOTH[A]).max_deals.into(), state.listing[B].into()).write(claim);
        }
        let nearer = if market.target() > MAX_UNITS { 0 } else { slack[LEAD[US]] - slack[GAIN[US]] };
        format::write_target(if A == US { market.target() - nearer } else { market.target() + nearer }, claim);
        steps.clear();
        Replies::write_words(&answers[mark.0..], &finishes[mark.1..], steps);
        self.notes.lemma(claim, steps, &cites[mark.0..]).unwrap_or_default()
    }
}

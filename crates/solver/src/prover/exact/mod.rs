//! All the reasoning that a verdict rests on, in exact integers. `docs/certificates.md` proves it.
//!
//! What is concluded here has a type that nothing else can make: a [`GainBound`], a [`Move`], a
//! [`RaceWin`], a [`ListWin`]. Floats appear only to order the endgame's moves and to say how far off a race is.

mod claim;
mod dominance;
mod endgame;
mod gain_bound;
mod list;
mod market;
mod moves;
mod race;
mod shares;
mod tariff;
mod terms;

pub(super) use claim::{Claim, LOSER, Money, Sites, WINNER, capped};
pub(super) use endgame::{Board, Endgame, Scores};
pub(super) use gain_bound::{GainBound, Items};
pub(super) use list::{Denial, Deny, LastRound, ListWin, Meter, Reach, Start};
pub(super) use market::{Bonus, Market};
pub(super) use moves::{After, Move};
pub(super) use race::{Curve, RaceWin};
pub(super) use tariff::Approx;

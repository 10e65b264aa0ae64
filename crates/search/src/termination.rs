//! How workers that only exchange messages learn that all of them are done: Safra's token ring.
//!
//! A [`Detector`] is a pure state machine. It sends nothing itself, and assumes only that every
//! message arrives in the end, in any order. Each member of the ring tells its detector of every
//! message that it sends or receives, the token apart, and calls [`Detector::release`] when it
//! has nothing to do.
//!
//! The first form, `Detector<()>`, has a colour and a message count. The second,
//! `Detector<Bounds<_, _>>`, also carries the best solution and the best open bound, and a member
//! may release it while busy.
//!
//! ```
//! use landgrab_search::termination::{Detector, Release};
//!
//! let mut ring: Vec<Detector<()>> = (0..3).map(|member| Detector::new(member, 3)).collect();
//! let mut holder = 0;
//! while let Some(Release::Pass { to, token }) = ring[holder].release() {
//!     ring[to].take(token);
//!     holder = to;
//! }
//! assert_eq!(holder, 0); // Only member 0 ever sees `Release::Done`.
//! ```

use serde::{Deserialize, Serialize};

/// What a token carries besides its colour and count.
pub trait Cargo: Default {
    /// Whether a whole round of the ring has shown nothing left that is worth doing.
    fn is_settled(&self) -> bool;

    /// Forgets what held for the last round only.
    fn begin_round(&mut self);
}

impl Cargo for () {
    fn is_settled(&self) -> bool {
        true
    }

    fn begin_round(&mut self) {}
}

/// The cargo of a minimisation. Each member calls [`Bounds::visit`] just before it releases the token.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bounds<C, S> {
    best: Option<(C, S)>,
    /// The least bound of any open node seen in this round.
    open: Option<C>,
}

impl<C, S> Default for Bounds<C, S> {
    fn default() -> Bounds<C, S> {
        Bounds { best: None, open: None }
    }
}

impl<C: Ord + Copy, S> Bounds<C, S> {
    /// Hands over the member's best solution, and notes the least bound among its open nodes.
    pub fn visit(&mut self, best: Option<(C, S)>, open: Option<C>) {
        self.best = self.best.take().into_iter().chain(best).min_by_key(|(cost, _)| *cost);
        self.open = self.open.into_iter().chain(open).min();
    }

    pub(crate) fn merge(&mut self, other: Bounds<C, S>) {
        self.visit(other.best, other.open);
    }

    /// The cost of the best solution so far.
    pub fn cost(&self) -> Option<C> {
        self.best.as_ref().map(|(cost, _)| *cost)
    }

    /// The best solution, with its cost.
    pub fn into_best(self) -> Option<(C, S)> {
        self.best
    }
}

impl<C: Ord + Copy, S> Cargo for Bounds<C, S> {
    // A member whose open nodes cannot beat the best solution is as good as idle: nothing that
    // it goes on to find or send can matter.
    fn is_settled(&self) -> bool {
        self.open.is_none_or(|open| self.cost().is_some_and(|cost| cost <= open))
    }

    fn begin_round(&mut self) {
        self.open = None;
    }
}

/// The one token of a ring.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token<C> {
    /// Messages sent less messages received, over the members visited in this round.
    count: i64,
    black: bool,
    cargo: C,
}

impl<C: Cargo> Token<C> {
    /// A part of a token that has been to no member. The order of a round's visits does not matter, so parts may make
    /// them at the same time.
    pub(crate) fn blank() -> Token<C> {
        Token { count: 0, black: false, cargo: C::default() }
    }

    /// Joins two parts of a token.
    pub(crate) fn merge(mut self, other: Token<C>, merge: impl FnOnce(&mut C, C)) -> Token<C> {
        merge(&mut self.cargo, other.cargo);
        Token { count: self.count + other.count, black: self.black | other.black, ..self }
    }
}

/// What a member must do on releasing the token.
#[derive(Debug)]
pub enum Release<C> {
    /// Send the token on.
    Pass {
        /// The next member of the ring.
        to: usize,
        /// For that member's [`Detector::take`].
        token: Token<C>,
    },
    /// No work that matters is left, in any member or in any message.
    Done(C),
}

/// One member's part in detecting termination.
#[derive(Clone, Debug)]
pub struct Detector<C> {
    member: usize,
    members: usize,
    count: i64,
    /// Has received a message since the token last left. The message may have come from a
    /// member that the token had passed, and would then cancel one still under way in the count.
    black: bool,
    token: Option<Token<C>>,
}

impl<C: Cargo> Detector<C> {
    /// The detector of `member`, in a ring numbered from 0. Member 0 starts with the token.
    pub fn new(member: usize, members: usize) -> Detector<C> {
        // The token has not been round yet, so it starts black.
        let token = (member == 0).then(|| Token { count: 0, black: true, cargo: C::default() });
        Detector { member, members, count: 0, black: false, token }
    }

    /// The member has sent a message.
    pub fn sent(&mut self) {
        self.count += 1;
    }

    /// The member has received a message.
    pub fn received(&mut self) {
        self.count -= 1;
        self.black = true;
    }

    /// The token has arrived.
    pub fn take(&mut self, token: Token<C>) {
        self.token = Some(token);
    }

    /// The token's cargo, while the token is here.
    pub fn cargo(&mut self) -> Option<&mut C> {
        self.token.as_mut().map(|token| &mut token.cargo)
    }

    /// Lets the token go, if it is here. The member must be idle, or have put in the cargo
    /// what it still has to do.
    pub fn release(&mut self) -> Option<Release<C>> {
        let mut token = self.token.take()?;
        token.count += self.count;
        token.black |= std::mem::take(&mut self.black);
        if self.member == 0 {
            if !token.black && token.count == 0 && token.cargo.is_settled() {
                return Some(Release::Done(token.cargo));
            }
            (token.count, token.black) = (0, false);
            token.cargo.begin_round();
        }
        Some(Release::Pass { to: (self.member + 1) % self.members, token })
    }
}

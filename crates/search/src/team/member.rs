//! What every method needs around its worker: asking for work, stopping, and termination.
//!
//! An idle worker asks each of a few fixed neighbours once, and sleeps. They remember, and answer
//! when they have work to spare. So an idle team falls silent, which the token can detect. Worker 0
//! sends a part of it to every worker at once, so a round takes two messages' time in a team of any size.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::worker::{Account, Post, Seat, Worker};
use crate::options::Allowance;
use crate::termination::{Detector, Release, Token};

/// How many slices a busy worker keeps a token that it is free to pass on. In a large team it is one for each worker,
/// since worker 0 must take in every part.
const TOKEN_REST: usize = 8;

#[derive(Serialize, Deserialize)]
pub(super) enum Letter<M, C> {
    Message(M),
    Hungry { from: usize },
    Gift { from: usize, work: M },
    Halt,
    Token(Token<C>),
    Finish,
}

pub(super) type LetterOf<W> = Letter<<W as Worker>::Message, <W as Worker>::Cargo>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Busy,
    /// Nothing will happen until a letter comes or a limit is reached.
    Idle,
    Finished,
}

pub(super) struct Member<'a, W: Worker> {
    worker: W,
    seat: Seat,
    allowance: &'a Allowance,
    detector: Detector<W::Cargo>,
    token_rest: usize,
    /// The parts of the token that have come. Worker 0 waits for them all.
    returned: Vec<Token<W::Cargo>>,
    /// Neighbours that do not hold a request of ours.
    unasked: Vec<usize>,
    /// Neighbours that wait for work from us.
    hungry: Vec<usize>,
    halted: bool,
    finished: bool,
    cargo: Option<W::Cargo>,
    post: Post<W::Message>,
    pub nodes: u64,
    /// For the transport to empty.
    pub outbox: Vec<(usize, LetterOf<W>)>,
}

impl<'a, W: Worker> Member<'a, W> {
    pub fn new(worker: W, seat: Seat, allowance: &'a Allowance) -> Member<'a, W> {
        // Steps of 1, 2, 4... put every worker within log n gifts of every other.
        let steps = (0..usize::BITS).map(|power| 1 << power).take_while(|&step| step < seat.workers);
        Member {
            worker,
            seat,
            allowance,
            detector: Detector::new(seat.index, seat.workers),
            token_rest: 0,
            returned: Vec::new(),
            unasked: steps.map(|step| (seat.index + seat.workers - step) % seat.workers).collect(),
            hungry: Vec::new(),
            halted: false,
            finished: false,
            cargo: None,
            post: Post { messages: Vec::new(), halt: false },
            nodes: 0,
            outbox: Vec::new(),
        }
    }

    pub fn receive(&mut self, letter: LetterOf<W>) {
        match letter {
            Letter::Token(token) => return self.take_token(token),
            Letter::Finish => return self.finished = true,
            Letter::Message(message) => self.worker.receive(message, &mut self.post),
            Letter::Hungry { from } => self.hungry.push(from),
            Letter::Gift { from, work } => {
                self.unasked.push(from);
                self.worker.receive(work, &mut self.post);
            }
            Letter::Halt => self.halted = true,
        }
        self.detector.received();
        self.flush();
    }

    /// Works on about `slice` nodes, then sees to the neighbours and the token.
    pub fn step(&mut self, slice: u64) -> Status {
        if self.finished {
            return Status::Finished;
        }
        let left = self.allowance.nodes.div_ceil(self.seat.workers as u64).saturating_sub(self.nodes);
        if left == 0 || self.allowance.is_spent() {
            self.post.halt();
        } else if self.worker.is_busy() {
            self.nodes += self.worker.work(slice.min(left), &mut self.post);
        }
        self.flush();
        self.balance();
        self.pass_token();
        match (self.finished, self.worker.is_busy()) {
            (true, _) => Status::Finished,
            (false, true) => Status::Busy,
            (false, false) => Status::Idle,
        }
    }

    pub fn report(self) -> Account<W::Report> {
        let stopped = self.allowance.stop.load(Ordering::Relaxed);
        Account { report: self.worker.report(self.cargo), nodes: self.nodes, stopped }
    }

    fn send(&mut self, to: usize, letter: LetterOf<W>) {
        self.detector.sent();
        self.outbox.push((to, letter));
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<W> {
        let Seat { index, workers, .. } = self.seat;
        (0..workers).filter(move |&other| other != index)
    }

    /// Does what the worker has asked for.
    fn flush(&mut self) {
        if self.post.halt && !self.halted {
            self.halted = true;
            self.others().for_each(|other| self.send(other, Letter::Halt));
        }
        if self.halted {
            self.worker.halt(&mut self.post);
        }
        for (to, message) in std::mem::take(&mut self.post.messages) {
            self.send(to, Letter::Message(message));
        }
    }

    fn balance(&mut self) {
        let from = self.seat.index;
        while let Some(&to) = self.hungry.first()
            && let Some(work) = self.worker.spare(to)
        {
            self.hungry.remove(0);
            self.send(to, Letter::Gift { from, work });
        }
        if !self.halted && !self.worker.is_busy() {
            while let Some(neighbour) = self.unasked.pop() {
                self.send(neighbour, Letter::Hungry { from });
            }
        }
    }

    fn take_token(&mut self, part: Token<W::Cargo>) {
        self.returned.push(part);
        if self.seat.index > 0 || self.returned.len() == self.seat.workers {
            self.detector.take(self.returned.drain(..).fold(Token::blank(), |all, part| all.merge(part, W::merge)));
        }
    }

    fn pass_token(&mut self) {
        let Some(cargo) = self.detector.cargo() else { return };
        self.token_rest = self.token_rest.saturating_add(1);
        if self.worker.is_busy() && !(W::STAMPS_WORK && self.token_rest > TOKEN_REST.max(self.seat.workers)) {
            return;
        }
        self.token_rest = 0;
        self.worker.stamp(cargo);
        match self.detector.release() {
            Some(Release::Pass { token, .. }) => {
                self.outbox.push((0, Letter::Token(token)));
                if self.seat.index == 0 {
                    self.outbox.extend(self.others().map(|other| (other, Letter::Token(Token::blank()))));
                }
            }
            Some(Release::Done(cargo)) => {
                (self.finished, self.cargo) = (true, Some(cargo));
                self.outbox.extend(self.others().map(|other| (other, Letter::Finish)));
            }
            None => {}
        }
    }
}

//! Runs members on threads, with a channel as each one's mailbox.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::member::{LetterOf, Member, Status};
use super::worker::{Account, Reports, Seat, Worker};
use crate::options::Allowance;

/// How long a worker should go between looks at its mailbox and the clock.
pub(crate) const SLICE: Duration = Duration::from_micros(100);
/// How long an idle worker sleeps between looks at the limits.
const NAP: Duration = Duration::from_millis(50);

/// How many nodes to search at a time. One may take nanoseconds or seconds, so the clock decides.
struct Pace {
    nodes: u64,
    took: Duration,
}

impl Pace {
    pub fn new() -> Pace {
        Pace { nodes: 1, took: Duration::ZERO }
    }

    pub fn time<T>(&mut self, work: impl FnOnce(u64) -> T) -> T {
        let began = Instant::now();
        let result = work(self.nodes);
        self.took = began.elapsed();
        result
    }

    /// Learns from the last slice, which must have used all its nodes.
    pub fn adjust(&mut self) {
        let fitting = self.nodes as f64 * SLICE.div_duration_f64(self.took);
        self.nodes = (fitting as u64).clamp(1, self.nodes.saturating_mul(2));
    }
}

/// Runs a search on the threads of this process. Worker 0 runs on the caller's.
pub(crate) fn run<W: Worker>(allowance: &Allowance, hire: impl Fn(Seat) -> W + Sync) -> Reports<W::Report> {
    let workers = allowance.threads;
    let (senders, mailboxes): (Vec<Sender<LetterOf<W>>>, Vec<_>) = (0..workers).map(|_| channel()).unzip();
    let failed = AtomicBool::new(false);
    let work = |(index, mailbox): (usize, Receiver<LetterOf<W>>)| {
        let _alarm = Alarm(&failed);
        let seat = Seat { index, workers };
        // A mailbox closes only when the search is over, so a failed send loses nothing.
        serve(Member::new(hire(seat), seat, allowance), &mailbox, &failed, |to, letter| drop(senders[to].send(letter)))
    };
    thread::scope(|scope| {
        let mut seats = mailboxes.into_iter().enumerate();
        let own = seats.next();
        let others: Vec<_> = seats.map(|seat| scope.spawn(|| work(seat))).collect();
        own.map(work).into_iter().chain(others.into_iter().map(join)).flatten().collect()
    })
}

/// A thread's result. Its panic becomes the caller's.
pub(super) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Tells the other workers of a panic, so that they do not wait for ever.
pub(super) struct Alarm<'a>(pub &'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Ordering::Relaxed);
    }
}

/// Drives one member until the search is over, or until `failed` is set.
pub(super) fn serve<W: Worker>(
    mut member: Member<W>,
    mailbox: &Receiver<LetterOf<W>>,
    failed: &AtomicBool,
    send: impl Fn(usize, LetterOf<W>),
) -> Option<Account<W::Report>> {
    let mut pace = Pace::new();
    while !failed.load(Ordering::Relaxed) {
        mailbox.try_iter().for_each(|letter| member.receive(letter));
        let status = pace.time(|slice| member.step(slice));
        member.outbox.drain(..).for_each(|(to, letter)| send(to, letter));
        match status {
            Status::Finished => return Some(member.report()),
            Status::Busy => pace.adjust(),
            Status::Idle => mailbox.recv_timeout(NAP).into_iter().for_each(|letter| member.receive(letter)),
        }
    }
    None
}

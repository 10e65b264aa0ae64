//! Runs members on the threads of MPI ranks. In each rank the caller's thread carries the letters.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;

use super::member::{LetterOf, Member};
use super::network::Network;
use super::threads::{Alarm, join, serve};
use super::wire::{ClusterError, Portable, decode, encode};
use super::worker::{Account, Reports, Seat, Worker};
use crate::options::Allowance;

/// A rank, and a letter with its worker's place in that rank.
type Outgoing = (usize, Result<Vec<u8>, ClusterError>);

pub(super) fn run<W: Worker<Message: Portable, Cargo: Portable, Report: Portable>>(
    network: &mut Network,
    allowance: &Allowance,
    hire: impl Fn(Seat) -> W + Sync,
) -> Result<Reports<W::Report>, ClusterError> {
    network.or_abort(|network| {
        let threads = network.share(&allowance.threads)?;
        let own = run_own(network, &threads, allowance, hire)?;
        Ok(network.share(&own)?.into_iter().flatten().collect())
    })
}

/// Runs this rank's workers, given how many each rank has.
fn run_own<W: Worker<Message: Portable, Cargo: Portable>>(
    network: &mut Network,
    threads: &[usize],
    allowance: &Allowance,
    hire: impl Fn(Seat) -> W + Sync,
) -> Result<Vec<Account<W::Report>>, ClusterError> {
    let own = network.rank();
    let first: usize = threads[..own].iter().sum();
    let addresses: Vec<_> =
        threads.iter().enumerate().flat_map(|(rank, &count)| (0..count).map(move |place| (rank, place))).collect();
    let (senders, mailboxes): (Vec<Sender<LetterOf<W>>>, Vec<_>) = (0..threads[own]).map(|_| channel()).unzip();
    let (post, outgoing) = channel::<Outgoing>();
    let failed = AtomicBool::new(false);
    let work = |place: usize, mailbox: Receiver<LetterOf<W>>, post: Sender<Outgoing>| {
        let _alarm = Alarm(&failed);
        let seat = Seat { index: first + place, workers: addresses.len() };
        serve(Member::new(hire(seat), seat, allowance), &mailbox, &failed, |to, letter| match addresses[to] {
            (rank, place) if rank == own => drop(senders[place].send(letter)),
            (rank, place) => drop(post.send((rank, encode(&(place, letter))))),
        })
    };
    thread::scope(|scope| {
        let _alarm = Alarm(&failed);
        let seats = mailboxes.into_iter().zip(std::iter::repeat_n(post, threads[own])).enumerate();
        let workers: Vec<_> =
            seats.map(|(place, (mailbox, post))| scope.spawn(move || work(place, mailbox, post))).collect();
        let carried = carry(network, &outgoing, &senders);
        failed.fetch_or(carried.is_err(), Ordering::Relaxed);
        let reports: Vec<_> = workers.into_iter().filter_map(join).collect();
        carried.map(|()| reports)
    })
}

/// Carries letters in and out until this rank's workers have all finished.
fn carry<L: Portable>(
    network: &mut Network,
    outgoing: &Receiver<Outgoing>,
    senders: &[Sender<L>],
) -> Result<(), ClusterError> {
    loop {
        for (_, bytes) in network.letters()? {
            let (place, letter) = decode::<(usize, L)>(&bytes)?;
            let mailbox = senders.get(place).ok_or_else(|| ClusterError::Garbled("no such worker".into()))?;
            drop(mailbox.send(letter));
        }
        match outgoing.recv_timeout(network.nap()) {
            Ok((rank, bytes)) => network.send_letter(rank, &bytes?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

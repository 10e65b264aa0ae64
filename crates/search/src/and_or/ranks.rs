//! Runs a process as a rank of an MPI job. Its workers all have threads of their own, and the caller's
//! thread carries the messages, so a long node never keeps another rank waiting.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::crew::{Crew, slice_for};
use super::exchange::Phase;
use super::message::{Message, MessageOf};
use super::problem::Problem;
use super::process::Process;
use crate::options::Allowance;
use crate::team::{ClusterError, Network, Portable, decode, encode};

/// How long a loan takes to go out and come back. Most of it is the naps between polls.
const ROUND_TRIP: Duration = Duration::from_millis(2);
/// In a run, a rank looks for messages this often while a worker is idle, and while none is. Each look then takes a
/// core from a worker, which costs tens of microseconds.
const NAPS: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(2)];

impl<P: Problem<Node: Portable, Key: Portable, Standing: Portable>> Process<P> {
    pub fn join(&mut self, problem: &P, network: &Network, threads: usize) {
        self.connect(problem, network.ranks(), threads, ROUND_TRIP.div_duration_f32(slice_for(threads)));
    }

    /// Rank 0's side of one run of the search of this number. Says whether any rank has been asked to stop.
    pub fn lead(
        &mut self,
        problem: &P,
        network: &mut Network,
        search: u64,
        allowance: &Allowance,
    ) -> Result<bool, ClusterError> {
        let (exchange, forest) = self.parts();
        exchange.resume(problem, forest, search);
        self.work(problem, network, Some(allowance), &allowance.stop)?;
        let (exchange, forest) = self.parts();
        exchange.pause(forest);
        self.wait(problem, network, |process| process.parts().0.unpaused == 0)?;
        Ok(self.parts().0.stopped)
    }

    /// Another rank's side of all runs.
    pub fn follow(&mut self, problem: &P, network: &mut Network, stop: &AtomicBool) -> Result<(), ClusterError> {
        loop {
            match self.parts().0.phase {
                Phase::Paused => self.wait(problem, network, |process| process.parts().0.phase != Phase::Paused)?,
                Phase::Running => self.work(problem, network, None, stop)?,
                Phase::Pausing => self.confirm_pause(problem),
                Phase::Dismissed => {
                    self.parts().0.phase = Phase::Paused;
                    return network.share(&()).map(drop);
                }
            }
        }
    }

    /// Ends `follow` on the other ranks. Sharing then clears the network of what is left of the search.
    pub fn dismiss(network: &mut Network) -> Result<(), ClusterError> {
        Self::send(network, (1..network.ranks()).map(|rank| (rank, Message::Dismiss)).collect())?;
        network.share(&()).map(drop)
    }

    /// Carries messages, with the workers at rest, until `is_over`.
    fn wait(
        &mut self,
        problem: &P,
        network: &mut Network,
        is_over: impl Fn(&mut Self) -> bool,
    ) -> Result<(), ClusterError> {
        Self::send(network, std::mem::take(&mut self.forest.outbox))?;
        loop {
            let (exchange, forest) = self.parts();
            Self::fetch(network)?
                .into_iter()
                .for_each(|(from, message)| exchange.receive(problem, forest, from, message));
            if is_over(self) {
                return Ok(());
            }
            std::thread::sleep(network.nap());
        }
    }

    /// Carries messages while the workers search, until the run is over.
    fn work(
        &mut self,
        problem: &P,
        network: &mut Network,
        allowance: Option<&Allowance>,
        stop: &AtomicBool,
    ) -> Result<(), ClusterError> {
        let Process { forest, workers, pool, exchange: Some(exchange), .. } = self else { return Ok(()) };
        let (crew, began) = (Crew::new(problem, forest, allowance, workers.len(), true), Instant::now());
        let carry = |has_workers: bool| {
            let _shift = crew.shift();
            assert!(has_workers, "the system gives this rank no threads");
            loop {
                let messages = Self::fetch(network)?;
                let mut floor = crew.lock();
                exchange.stopped |= stop.load(Ordering::Relaxed);
                messages.into_iter().for_each(|(from, message)| exchange.receive(problem, floor.forest, from, message));
                let outgoing = exchange.tick(problem, floor.forest, began.elapsed());
                let is_over =
                    crew.is_over(&floor) || exchange.phase != Phase::Running || allowance.is_some() && exchange.stopped;
                crew.offer_work(&floor);
                drop(floor);
                Self::send(network, outgoing)?;
                if is_over {
                    return Ok(());
                }
                crew.await_news(NAPS);
            }
        };
        pool.run(workers, |worker| crew.serve(worker), carry)
    }

    fn fetch(network: &mut Network) -> Result<Vec<(usize, MessageOf<P>)>, ClusterError> {
        network.letters()?.into_iter().map(|(from, bytes)| Ok((from, decode(&bytes)?))).collect()
    }

    fn send(network: &mut Network, messages: Vec<(usize, MessageOf<P>)>) -> Result<(), ClusterError> {
        messages.into_iter().try_for_each(|(to, message)| encode(&message).map(|bytes| network.send_letter(to, &bytes)))
    }
}

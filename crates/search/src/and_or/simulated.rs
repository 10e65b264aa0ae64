//! Runs the processes of a proof in simulated time, over a seeded network.
//!
//! A worker's slice is searched when it begins, and handed in when it would have ended. So it cannot be
//! interrupted: a cancelled worker is busy to the end, and a paused one hands in during the next run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::archive::Archive;
use super::crew::slice_for;
use super::exchange::Phase;
use super::message::Message;
use super::problem::Problem;
use super::process::{MOST_THREADS, Process};
use crate::options::Allowance;
use crate::team::{ClusterError, Portable, Simulation, decode, encode};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// From this rank.
    Arrival(usize, Vec<u8>),
    /// The slice of the worker in this seat is over.
    Turn(usize),
}

/// What lasts from one run to the next.
pub(super) struct Simulated<P: Problem> {
    simulation: Simulation,
    /// Ranks 1 and up.
    others: Vec<Process<P>>,
    /// Each with its time, a serial number that keeps ties in order, and its rank.
    events: BinaryHeap<Reverse<(Duration, u64, usize, Event)>>,
    serial: u64,
    /// By sender and receiver, when the last message arrives.
    arrivals: Vec<Vec<Duration>>,
    /// By rank: the seats that are not in a slice, and the nodes of first looks that its workers must make up for.
    free: Vec<Vec<usize>>,
    debts: Vec<u64>,
    random: ChaCha8Rng,
}

impl<P: Problem> Simulated<P> {
    pub fn new(simulation: &Simulation, problem: &P, home: &mut Process<P>, memory: usize) -> Simulated<P> {
        let (ranks, threads) = (simulation.ranks.max(1), simulation.threads.clamp(1, MOST_THREADS));
        let record = home.cache().is_recording();
        let mut others: Vec<_> =
            (1..ranks).map(|rank| Process::new(rank, threads, memory, record.then(Archive::default))).collect();
        for process in others.iter_mut().chain([home]) {
            process.connect(problem, ranks, threads, simulation.round_trip(slice_for(threads)));
        }
        Simulated {
            simulation: Simulation { threads, ..simulation.clone() },
            others,
            events: BinaryHeap::new(),
            serial: 0,
            arrivals: vec![vec![Duration::ZERO; ranks]; ranks],
            free: vec![(0..threads).collect(); ranks],
            debts: vec![0; ranks],
            random: ChaCha8Rng::seed_from_u64(simulation.seed),
        }
    }

    fn schedule(&mut self, time: Duration, rank: usize, event: Event) {
        self.serial += 1;
        self.events.push(Reverse((time, self.serial, rank, event)));
    }
}

impl<P: Problem<Node: Portable, Key: Portable, Standing: Portable>> Simulated<P> {
    /// Plays one run of the search of this number, and moves `clock` on.
    pub fn run(
        &mut self,
        problem: &P,
        (home, search): (&mut Process<P>, u64),
        allowance: &Allowance,
        clock: &mut Duration,
    ) -> Result<(), ClusterError> {
        let last_node = home.forest.statistics.nodes.saturating_add(allowance.nodes);
        let (exchange, forest) = home.parts();
        exchange.resume(problem, forest, search);
        self.step(problem, home, 0, *clock, (allowance, last_node))?;
        while home.parts().0.phase == Phase::Running || home.parts().0.unpaused > 0 {
            let Reverse((time, _, rank, event)) = self.events.pop().expect("the ranks fell silent without finishing");
            *clock = time.max(*clock);
            let process = if rank == 0 { &mut *home } else { &mut self.others[rank - 1] };
            match event {
                Event::Turn(seat) => self.free[rank].push(seat),
                Event::Arrival(from, bytes) => {
                    let (exchange, forest) = process.parts();
                    let before = forest.statistics.nodes;
                    let message = decode(&bytes)?;
                    let is_match = matches!(message, Message::Match(..));
                    exchange.receive(problem, forest, from, message);
                    self.debts[rank] += if is_match { forest.statistics.nodes - before } else { 0 };
                }
            }
            self.step(problem, home, rank, *clock, (allowance, last_node))?;
        }
        Ok(())
    }

    /// Lets a rank do all that it can at this moment.
    fn step(
        &mut self,
        problem: &P,
        home: &mut Process<P>,
        rank: usize,
        now: Duration,
        (allowance, last_node): (&Allowance, u64),
    ) -> Result<(), ClusterError> {
        let Simulation { node_time, threads, .. } = self.simulation;
        let is_shared = threads > 1 || !self.others.is_empty();
        let process = if rank == 0 { home } else { &mut self.others[rank - 1] };
        process.forest.slice = (slice_for(threads).as_nanos() / node_time.as_nanos().max(1)).max(1) as u64;
        let (mut events, mut messages) = (Vec::new(), Vec::new());
        loop {
            if process.parts().0.phase == Phase::Pausing {
                process.confirm_pause(problem);
            }
            let is_running = process.parts().0.phase == Phase::Running;
            for &seat in self.free[rank].iter().filter(|_| is_running) {
                process.workers[seat].hand_in(problem, &mut process.forest, is_shared);
            }
            let (exchange, forest) = process.parts();
            if rank == 0
                && is_running
                && (!forest.is_open() || forest.statistics.nodes >= last_node || allowance.is_spent())
            {
                exchange.pause(forest);
            } else if let Some(&seat) = self.free[rank].last().filter(|_| is_running)
                && process.workers[seat].take(&mut process.forest)
            {
                let nodes = process.workers[seat].work(problem, process.forest.slice);
                if nodes > 0 {
                    self.free[rank].pop();
                    let took = node_time.mul_f64((nodes + std::mem::take(&mut self.debts[rank])) as f64);
                    events.push((now + took, rank, Event::Turn(seat)));
                }
                continue;
            }
            let (exchange, forest) = process.parts();
            messages.extend(exchange.tick(problem, forest, now));
            // Rank 0 is its own broker, so a tick can settle a root or bring work.
            let has_more = !forest.is_open() || forest.has_work() && !self.free[rank].is_empty();
            if !(rank == 0 && exchange.phase == Phase::Running && has_more) {
                break;
            }
        }
        for (to, message) in messages {
            let arrival = &mut self.arrivals[rank][to];
            *arrival = (now + self.simulation.delay(&mut self.random)).max(*arrival);
            events.push((*arrival, to, Event::Arrival(rank, encode(&message)?)));
        }
        events.into_iter().for_each(|(time, rank, event)| self.schedule(time, rank, event));
        Ok(())
    }
}

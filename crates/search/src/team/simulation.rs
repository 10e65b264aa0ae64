//! Runs members on simulated ranks, in simulated time, over a network that delays and reorders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::member::{Member, Status};
use super::threads::SLICE;
use super::wire::{ClusterError, Portable, decode, encode};
use super::worker::{Reports, Seat, Worker};
use crate::options::Allowance;

/// A cluster to try a problem on without having one: see [`Cluster::simulated`](super::Cluster::simulated).
///
/// The real workers run, and the same settings give the same run. Every node takes the same
/// time, and sending and receiving take none. A time limit is still in real time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// How many ranks there are.
    pub ranks: usize,
    /// The threads of each rank.
    pub threads: usize,
    /// How long one node takes.
    pub node_time: Duration,
    /// The mean delay of a message. Each takes from none to twice this, so they overtake.
    pub latency: Duration,
    /// Decides the delays.
    pub seed: u64,
}

impl Simulation {
    /// This many ranks, a microsecond a node and half a millisecond a message.
    pub fn with_ranks(ranks: usize) -> Simulation {
        Simulation {
            ranks,
            threads: 1,
            node_time: Duration::from_micros(1),
            latency: Duration::from_micros(500),
            seed: 0,
        }
    }

    /// About how many slices of work pass before a message is answered.
    pub(crate) fn round_trip(&self, slice: Duration) -> f32 {
        2.0 + 2.0 * self.latency.div_duration_f32(slice.max(self.node_time))
    }

    pub(crate) fn delay(&self, random: &mut ChaCha8Rng) -> Duration {
        self.latency.mul_f64(random.random_range(0.0..2.0))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Arrival(Vec<u8>),
    Turn,
}

/// Runs a search to its end, and moves `clock` on.
pub(super) fn run<W: Worker<Message: Portable, Cargo: Portable>>(
    simulation: &Simulation,
    clock: &mut Duration,
    allowance: &Allowance,
    hire: impl Fn(Seat) -> W,
) -> Result<Reports<W::Report>, ClusterError> {
    let threads = simulation.threads.max(1);
    let workers = simulation.ranks.max(1) * threads;
    let seats = (0..workers).map(|index| Seat { index, workers });
    let mut members: Vec<_> = seats.map(|seat| Member::new(hire(seat), seat, allowance)).collect();
    let mut statuses = vec![Status::Busy; workers];
    let mut free_at = vec![*clock; workers];
    let mut events: BinaryHeap<_> = (0..workers).map(|rank| Reverse((*clock, rank, Event::Turn))).collect();
    let mut random = ChaCha8Rng::seed_from_u64(simulation.seed);
    let slice = (SLICE.as_nanos() / simulation.node_time.as_nanos().max(1)).max(1) as u64;
    while let Some(Reverse((now, rank, event))) = events.pop() {
        let member = &mut members[rank];
        match (event, statuses[rank]) {
            (_, Status::Finished) => {}
            (Event::Arrival(bytes), status) => {
                member.receive(decode(&bytes)?);
                if status == Status::Idle {
                    statuses[rank] = Status::Busy;
                    events.push(Reverse((now.max(free_at[rank]), rank, Event::Turn)));
                }
            }
            (Event::Turn, _) => {
                let before = member.nodes;
                statuses[rank] = member.step(slice);
                free_at[rank] = now + simulation.node_time.mul_f64((member.nodes - before).max(1) as f64);
                for (to, letter) in member.outbox.drain(..) {
                    let delay =
                        if to / threads == rank / threads { Duration::ZERO } else { simulation.delay(&mut random) };
                    events.push(Reverse((free_at[rank] + delay, to, Event::Arrival(encode(&letter)?))));
                }
                if statuses[rank] == Status::Busy {
                    events.push(Reverse((free_at[rank], rank, Event::Turn)));
                }
            }
        }
    }
    assert!(statuses.iter().all(|&status| status == Status::Finished), "the ranks fell silent without finishing");
    *clock = free_at.into_iter().fold(*clock, Duration::max);
    Ok(members.into_iter().map(Member::report).collect())
}

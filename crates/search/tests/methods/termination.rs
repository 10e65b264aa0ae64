//! The token ring alone, watched by a referee who sees every member and every message.

use landgrab_search::termination::{Bounds, Cargo, Detector, Release, Token};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Members with open nodes, each known by its bound, that they expand and send about at random.
struct Ring<C> {
    rng: ChaCha8Rng,
    detectors: Vec<Detector<C>>,
    open: Vec<Vec<u32>>,
    found: Vec<Option<u32>>,
    optimum: Option<u32>,
    messages: Vec<(usize, u32)>,
    token: Option<(usize, Token<C>)>,
    holder: usize,
    /// How many more nodes may be made.
    fuel: u32,
}

impl<C: Cargo> Ring<C> {
    fn new(seed: u64) -> Ring<C> {
        // Mistakes show most readily in small rings.
        let members = 2 + seed as usize / 2 % if seed.is_multiple_of(2) { 63 } else { 4 };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut open = vec![Vec::new(); members];
        open[rng.random_range(0..members)].push(0);
        Ring {
            fuel: rng.random_range(0..60),
            rng,
            detectors: (0..members).map(|member| Detector::new(member, members)).collect(),
            open,
            found: vec![None; members],
            optimum: None,
            messages: Vec::new(),
            token: None,
            holder: 0,
        }
    }

    fn expand(&mut self) {
        let busy: Vec<_> = (0..self.open.len()).filter(|&member| !self.open[member].is_empty()).collect();
        let Some(&member) = busy.get(self.rng.random_range(0..busy.len().max(1))) else { return };
        let bound = self.open[member].pop().unwrap();
        if self.rng.random_bool(0.2) {
            let cost = bound + self.rng.random_range(0..10);
            self.found[member] = self.found[member].into_iter().chain([cost]).min();
            self.optimum = self.optimum.into_iter().chain([cost]).min();
        }
        for _ in 0..self.rng.random_range(0..4).min(self.fuel) {
            self.fuel -= 1;
            let (to, child) = (self.rng.random_range(0..self.open.len()), bound + self.rng.random_range(0..3));
            if self.rng.random_bool(0.3) {
                self.open[member].push(child);
            } else {
                self.detectors[member].sent();
                self.messages.push((to, child));
            }
        }
    }

    fn deliver(&mut self) {
        if !self.messages.is_empty() {
            let (to, bound) = self.messages.swap_remove(self.rng.random_range(0..self.messages.len()));
            self.detectors[to].received();
            self.open[to].push(bound);
        }
    }

    fn least_open(&self) -> Option<u32> {
        self.open.iter().flatten().chain(self.messages.iter().map(|(_, bound)| bound)).min().copied()
    }

    /// Runs until the ring says that it is done. `ready` says whether the holder lets the token go.
    fn run(&mut self, ready: impl Fn(&mut C, &[u32], &mut Option<u32>) -> bool) -> C {
        let (pace, mut hops_since_quiet) = (self.rng.random_range(0.02..0.6), 0);
        loop {
            if self.rng.random_bool(pace) {
                if self.rng.random() { self.expand() } else { self.deliver() }
            } else if let Some((to, token)) = self.token.take() {
                self.detectors[to].take(token);
                self.holder = to;
            } else {
                let (holder, detector) = (self.holder, &mut self.detectors[self.holder]);
                if ready(detector.cargo().unwrap(), &self.open[holder], &mut self.found[holder]) {
                    match detector.release().unwrap() {
                        Release::Pass { to, token } => self.token = Some((to, token)),
                        Release::Done(cargo) => return cargo,
                    }
                    hops_since_quiet += usize::from(self.least_open().is_none());
                    assert!(hops_since_quiet <= 3 * self.open.len(), "the ring does not stop");
                }
            }
        }
    }
}

#[test]
fn the_first_form_stops_when_all_is_quiet_and_no_sooner() {
    for seed in 0..10_000 {
        let mut ring = Ring::<()>::new(seed);
        ring.run(|(), open, _| open.is_empty());
        assert_eq!(ring.least_open(), None, "seed {seed}");
    }
}

#[test]
fn the_second_form_stops_with_the_optimum_when_nothing_open_could_beat_it() {
    let mut spared = 0;
    for seed in 0..10_000 {
        let mut ring = Ring::<Bounds<u32, String>>::new(seed);
        let cargo = ring.run(|cargo, open, found| {
            cargo.visit(found.take().map(|cost| (cost, cost.to_string())), open.iter().min().copied());
            true
        });
        assert_eq!(cargo.into_best(), ring.optimum.map(|cost| (cost, cost.to_string())), "seed {seed}");
        if let Some(open) = ring.least_open() {
            assert!(ring.optimum.is_some_and(|cost| cost <= open), "seed {seed}");
            spared += 1;
        }
    }
    assert!(spared > 100, "only {spared} runs stopped with useless nodes still open");
}

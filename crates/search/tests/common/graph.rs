//! Random AND/OR graphs with their true values, and a checker of their recorded proofs.

use landgrab_search::and_or::{Child, Lemma, Notes, Opened, Outcome, Problem, Role, Searcher};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LEAF: u8 = 1;
const CHILD: u8 = 2;

/// Children have higher numbers than their parents, and may be shared. Roles are mixed freely.
pub struct Graph {
    children: Vec<Vec<(Role, u32)>>,
    /// Right for every node, but the search may look only at a leaf's.
    truth: Vec<bool>,
}

impl Graph {
    pub fn random(seed: u64, size: u32) -> Graph {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut graph = Graph { children: vec![Vec::new(); size as usize], truth: vec![false; size as usize] };
        for node in (0..size as usize).rev() {
            let below = 2 * node as u32 + 1..(4 * node as u32 + 20).min(size);
            graph.truth[node] = rng.random();
            while !below.is_empty() && graph.children[node].len() < 6 {
                let child = rng.random_range(below.clone());
                // Most children leave their parent unsettled, or the searches would be tiny.
                let settles = rng.random_bool(0.15);
                let role = if graph.truth[child as usize] == settles { Role::May } else { Role::Must };
                graph.children[node].push((role, child));
                let settled = graph.children[node]
                    .iter()
                    .find(|(role, child)| graph.truth[*child as usize] == (*role == Role::May));
                graph.truth[node] = settled.is_some_and(|(role, _)| *role == Role::May);
            }
        }
        graph
    }

    /// Reads one proof of `node`. `cited` gives the claims of the lemmas cited.
    fn check(&self, node: u32, steps: &mut impl Iterator<Item = u8>, cited: &mut impl Iterator<Item = u32>) {
        let mut step = steps.next().unwrap();
        match step {
            Graph::CITE => return assert_eq!(cited.next(), Some(node)),
            LEAF => return assert!(self.children[node as usize].is_empty() && self.truth[node as usize]),
            _ => {}
        }
        for (place, &(role, child)) in self.children[node as usize].iter().enumerate() {
            if step != CHILD + place as u8 {
                assert_eq!(role, Role::May, "a Must child of {node} is missing");
                continue;
            }
            self.check(child, steps, cited);
            if role == Role::May {
                return;
            }
            step = steps.next().unwrap();
        }
        panic!("the proof of {node} has no end");
    }

    pub fn assert_right(&self, root: u32, outcome: Outcome<u32>, searcher: &mut Searcher<Graph>) {
        let Outcome::Proved { through, lemma, .. } = outcome else {
            return assert!(matches!(outcome, Outcome::Failed) && !self.truth[root as usize], "{outcome:?}");
        };
        assert!(self.truth[root as usize]);
        if let Some(child) = through {
            assert!(self.truth[child as usize] && self.children[root as usize].contains(&(Role::May, child)));
        }
        let mut claims = Vec::new();
        for Lemma { claim, steps, cites, .. } in searcher.proof(lemma.unwrap()) {
            let (node, mut steps) = (u32::from_le_bytes(claim.try_into().unwrap()), steps.iter().copied());
            self.check(node, &mut steps, &mut cites.iter().map(|&place| claims[place]));
            assert_eq!(steps.next(), None);
            claims.push(node);
        }
        assert_eq!(claims.last(), Some(&root));
    }
}

impl Problem for Graph {
    type Node = u32;
    type Children = (u32, u8);
    type Scratch = ();
    type Key = u32;
    type Standing = ();

    const CITE: u8 = 0;

    fn file(&self, &node: &u32) -> Option<(u32, ())> {
        (node % 5 != 4).then_some((node, ()))
    }

    fn implies(&self, _: &u32, (): &(), (): &()) -> bool {
        true
    }

    fn write_claim(&self, node: &u32, (): &(), bytes: &mut Vec<u8>) {
        bytes.extend(node.to_le_bytes());
    }

    fn open(&self, &node: &u32, _: u32, (): &mut (), notes: &mut Notes) -> Opened<(u32, u8)> {
        // An opening that gives up may say and write anything.
        if node.is_multiple_of(3) && notes.should_give_up() {
            notes.write(|bytes| bytes.push(LEAF));
            return if self.truth[node as usize] { Opened::Failed } else { Opened::Proved };
        } else if !self.children[node as usize].is_empty() {
            return Opened::Children((node, 0));
        }
        notes.write(|bytes| bytes.push(LEAF));
        if self.truth[node as usize] { Opened::Proved } else { Opened::Failed }
    }

    fn next(&self, (node, place): &mut (u32, u8), (): &mut (), notes: &mut Notes) -> Option<Child<u32>> {
        let &(role, child) = self.children[*node as usize].get(*place as usize)?;
        notes.write(|bytes| bytes.push(CHILD + *place));
        *place += 1;
        Some(Child::new(child, role, 0, 0.5))
    }
}

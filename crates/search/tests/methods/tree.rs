//! Seeded lopsided trees, small enough to know all about.

use landgrab_search::{backtracking, branch_and_bound, divide_and_conquer};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Node 0 is the root, and a child has a higher number than its parent.
pub struct Tree {
    pub children: Vec<Vec<usize>>,
    /// Some nodes are solutions, inner ones included.
    pub costs: Vec<Option<u32>>,
    /// Valid, but neither tight nor monotone.
    pub bounds: Vec<u32>,
}

impl Tree {
    pub fn random(seed: u64, most: usize) -> Tree {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = rng.random_range(1..=most);
        let (reach, density) = (rng.random_range(1..=size), rng.random_range(0.0..0.3));
        let mut children = vec![Vec::new(); size];
        for node in 1..size {
            children[rng.random_range(node.saturating_sub(reach)..node)].push(node);
        }
        let costs: Vec<_> = (0..size).map(|_| rng.random_bool(density).then(|| rng.random_range(50..100))).collect();
        let mut least = vec![0; size];
        for node in (0..size).rev() {
            least[node] = children[node].iter().map(|&child| least[child]).chain(costs[node]).min().unwrap_or(100);
        }
        let slack = rng.random_range(0..100);
        let bounds = least.iter().map(|least: &u32| least.saturating_sub(rng.random_range(0..=slack))).collect();
        Tree { children, costs, bounds }
    }

    /// Every node, in depth-first order.
    pub fn preorder(&self) -> Vec<usize> {
        let (mut order, mut stack) = (Vec::new(), vec![0]);
        while let Some(node) = stack.pop() {
            order.push(node);
            stack.extend(self.children[node].iter().rev());
        }
        order
    }

    pub fn solutions(&self) -> Vec<usize> {
        self.preorder().into_iter().filter(|&node| self.costs[node].is_some()).collect()
    }

    pub fn optimum(&self) -> Option<u32> {
        self.costs.iter().flatten().min().copied()
    }
}

impl branch_and_bound::Problem for Tree {
    type Node = usize;
    type Cost = u32;

    fn root(&self) -> usize {
        0
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.children[node].iter().copied()
    }

    fn bound(&self, node: &usize) -> u32 {
        self.bounds[*node]
    }

    fn cost(&self, node: &usize) -> Option<u32> {
        self.costs[*node]
    }
}

impl backtracking::Problem for Tree {
    type Node = usize;

    fn root(&self) -> usize {
        0
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.children[node].iter().copied()
    }

    fn is_solution(&self, node: &usize) -> bool {
        self.costs[*node].is_some()
    }
}

/// Lists the nodes in depth-first order, which any answer out of place would spoil.
impl divide_and_conquer::Problem for Tree {
    type Part = usize;
    type Answer = Vec<usize>;

    fn whole(&self) -> usize {
        0
    }

    fn split(&self, node: &usize) -> Vec<usize> {
        self.children[*node].clone()
    }

    fn solve(&self, node: usize) -> Vec<usize> {
        vec![node]
    }

    fn combine(&self, node: usize, answers: Vec<Vec<usize>>) -> Vec<usize> {
        [vec![node], answers.concat()].concat()
    }
}

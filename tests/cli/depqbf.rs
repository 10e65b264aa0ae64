//! `landgrab qbf` against an independent solver, on seeded random QDIMACS files.

use std::ops::RangeInclusive;

use assert_cmd::Command;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::qbf::on_qdimacs;

#[derive(Clone)]
struct Cnf {
    variables: i32,
    /// Outermost first. The letter `f` marks the free variables, which are left out of the prefix.
    blocks: Vec<(char, Vec<i32>)>,
    clauses: Vec<Vec<i32>>,
}

impl Cnf {
    /// Most clauses have two or more existential literals, or nearly every formula would be false.
    fn random(seed: u64, sizes: RangeInclusive<i32>) -> Cnf {
        let mut r = ChaCha8Rng::seed_from_u64(seed);
        let variables = r.random_range(sizes);
        let mut order: Vec<i32> = (1..=variables).collect();
        order.shuffle(&mut r);
        let chunks = order.chunks(r.random_range(1..=order.len().div_ceil(2)));
        let mut blocks: Vec<(char, Vec<i32>)> =
            chunks.map(|c| (['a', 'e'][r.random_range(0..2)], c.to_vec())).collect();
        blocks.last_mut().unwrap().0 = 'e';
        if r.random_bool(0.2) {
            blocks[0].0 = 'f';
        }
        let exists: Vec<i32> = blocks.iter().filter(|block| block.0 != 'a').flat_map(|block| block.1.clone()).collect();
        let count = r.random_range(exists.len()..=6 * exists.len());
        let mut clause = || -> Vec<i32> {
            let pools = [&exists, &exists, &order, &order, &order];
            let pools = &pools[usize::from(r.random_bool(0.03))..r.random_range(3..=5)];
            pools.iter().map(|pool| pool[r.random_range(0..pool.len())] * [1, -1][r.random_range(0..2)]).collect()
        };
        let clauses: Vec<Vec<i32>> = (0..count).map(|_| clause()).collect();
        // A free variable that is in no clause is not in the file at all.
        let occurs = |variable: &i32| clauses.iter().flatten().any(|literal| literal.abs() == *variable);
        blocks.iter_mut().filter(|block| block.0 == 'f').for_each(|block| block.1.retain(occurs));
        blocks.retain(|block| !block.1.is_empty());
        Cnf { variables, blocks, clauses }
    }

    fn text(&self) -> String {
        let line = |numbers: &Vec<i32>| numbers.iter().map(|number| format!("{number} ")).collect::<String>() + "0\n";
        let blocks = self.blocks.iter().filter(|block| block.0 != 'f');
        let mut text = format!("p cnf {} {}\n", self.variables, self.clauses.len());
        text.extend(blocks.map(|(letter, variables)| format!("{letter} {}", line(variables))));
        text.extend(self.clauses.iter().map(line));
        text
    }

    fn depqbf(&self) -> i32 {
        Command::new("depqbf").write_stdin(self.text()).output().unwrap().status.code().unwrap()
    }

    /// How many blocks come before the first change of quantifier.
    fn outermost(&self) -> usize {
        self.blocks.iter().take_while(|block| (block.0 == 'a') == (self.blocks[0].0 == 'a')).count()
    }

    /// The formula with its outermost variables held to `literals`.
    fn given(&self, literals: &[i32]) -> Cnf {
        let mut fixed = self.clone();
        fixed.blocks[..self.outermost()].iter_mut().for_each(|block| block.0 = 'e');
        fixed.clauses.extend(literals.iter().map(|&literal| vec![literal]));
        fixed
    }
}

fn compare(files: u64, sizes: RangeInclusive<i32>, options: &[&str]) {
    // How often each verdict came with a witness.
    let mut witnessed = [0, 0];
    for cnf in (0..files).map(|seed| Cnf::random(seed, sizes.clone())) {
        let (status, lines, warnings) = on_qdimacs(&cnf.text(), options);
        assert_eq!((status, warnings.as_str()), (cnf.depqbf(), ""), "{}", cnf.text());
        assert_eq!(lines[0], format!("s cnf {} {} {}", u8::from(status == 10), cnf.variables, cnf.clauses.len()));
        let value = |line: &String| line.strip_prefix("V ").unwrap().strip_suffix(" 0").unwrap().parse().unwrap();
        let witness: Vec<i32> = lines[1..].iter().map(value).collect();
        if (cnf.blocks[0].0 == 'a') != (status == 20) {
            assert_eq!(witness, [0; 0], "{}", cnf.text());
            continue;
        }
        let mut named: Vec<i32> = witness.iter().map(|literal| literal.abs()).collect();
        let mut owed: Vec<i32> = cnf.blocks[..cnf.outermost()].iter().flat_map(|block| block.1.clone()).collect();
        named.sort();
        owed.sort();
        assert_eq!(named, owed, "{}", cnf.text());
        assert_eq!(cnf.given(&witness).depqbf(), status, "{witness:?} is no witness of\n{}", cnf.text());
        witnessed[usize::from(status == 10)] += 1;
    }
    assert!(witnessed.iter().all(|&count| count > files / 20), "too few witnesses: {witnessed:?}");
}

#[test]
#[ignore = "needs depqbf"]
fn the_restricted_strategy_agrees_with_depqbf() {
    compare(400, 2..=50, &[]);
}

#[test]
#[ignore = "needs depqbf"]
fn every_legal_move_agrees_with_depqbf() {
    compare(400, 2..=4, &["--every-move"]);
}

//! A small neural network that corrects the margin of the race in fractions, and says how far off
//! it usually is. `cargo xtask train` fits its weights to games that it plays against itself.

// Public only for `fitting`, which no user sees.
#![allow(missing_docs)]

use std::sync::LazyLock;

use multiversion::multiversion;

pub const RACE: usize = 40;
pub const BONUS: usize = 12;
/// How many sums over its live bonuses each firm gets.
pub const CHANNELS: usize = 8;
pub const INPUTS: usize = RACE + 2 * CHANNELS;
pub const FIRST: usize = 32;
pub const SECOND: usize = 16;

/// A network is nothing but its weights, so a file of any other length does not compile.
const STORED: [&[u8; size_of::<Network>()]; 2] = [include_bytes!("network.f32"), include_bytes!("network-terms.f32")];

/// For games without deal terms, and for those with.
pub(crate) static NETWORKS: LazyLock<[Network; 2]> = LazyLock::new(|| {
    STORED.map(|stored| {
        let mut network = Network::ZERO;
        network.weights().zip(stored.as_chunks().0).for_each(|(weight, &bytes)| *weight = f32::from_le_bytes(bytes));
        network
    })
});

/// One firm's view of one live bonus.
#[derive(Clone, Copy, Debug)]
pub struct BonusFeatures {
    /// 0 for the firm that takes the deciding turn.
    pub side: usize,
    pub weight: f32,
    pub values: [f32; BONUS],
}

/// All are ratios, so that no unit or size of market is special.
#[derive(Clone, Debug)]
pub struct Features {
    pub race: [f32; RACE],
    pub bonuses: Vec<BonusFeatures>,
    /// The margin to correct, in average sites, for the firm that takes the deciding turn.
    pub margin: f32,
    /// 1 if that firm is the claim's winner, and otherwise -1.
    pub sign: f32,
}

impl Default for Features {
    fn default() -> Features {
        Features { race: [0.0; RACE], bonuses: Vec::new(), margin: 0.0, sign: 0.0 }
    }
}

#[derive(Clone)]
pub struct Layer<const IN: usize, const OUT: usize> {
    pub rows: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const ZERO: Self = Layer { rows: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.bias;
        for (row, input) in self.rows.iter().zip(inputs) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.as_flattened_mut().iter_mut().chain(&mut self.bias)
    }
}

#[derive(Clone)]
pub struct Network {
    pub bonus: Layer<BONUS, CHANNELS>,
    pub first: Layer<INPUTS, FIRST>,
    pub second: Layer<FIRST, SECOND>,
    pub last: Layer<SECOND, 2>,
}

/// The positive number that the second output stands for.
#[inline]
pub fn error_of(output: f32) -> f32 {
    0.03 + 0.25 * (output + (output * output + 1.0).sqrt())
}

#[inline(always)]
pub fn rectified<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| if value > 0.0 { value } else { 0.0 })
}

impl Network {
    pub const ZERO: Network =
        Network { bonus: Layer::ZERO, first: Layer::ZERO, second: Layer::ZERO, last: Layer::ZERO };

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.bonus.weights().chain(self.first.weights()).chain(self.second.weights()).chain(self.last.weights())
    }

    /// The features of the race, then each firm's sums over its bonuses, damped.
    #[inline(always)]
    pub fn inputs(&self, features: &Features) -> [f32; INPUTS] {
        let mut sums = [[0.0; CHANNELS]; 2];
        for bonus in &features.bonuses {
            let shares = rectified(self.bonus.apply(&bonus.values));
            for (sum, share) in sums[bonus.side % 2].iter_mut().zip(shares) {
                *sum += bonus.weight * if share < 1.0 { share } else { 1.0 };
            }
        }
        let mut inputs = [0.0; INPUTS];
        inputs[..RACE].copy_from_slice(&features.race);
        inputs[RACE..].iter_mut().zip(sums.as_flattened()).for_each(|(input, sum)| *input = sum / (1.0 + sum * 0.125));
        inputs
    }

    /// The correction to the margin and its usual error, both in average sites.
    pub fn judge(&self, features: &Features) -> (f32, f32) {
        let [correction, error] = outputs(self, features);
        (correction, error_of(error))
    }
}

/// Wider instructions add the same numbers in the same order, so every processor makes the same guesses.
#[multiversion(targets("x86_64+avx2"))]
fn outputs(network: &Network, features: &Features) -> [f32; 2] {
    let first = rectified(network.first.apply(&network.inputs(features)));
    network.last.apply(&rectified(network.second.apply(&first)))
}

//! Fits the network to the labels of its own games.

use landgrab_game::Game;
use landgrab_solver::fitting::{CHANNELS, Layer, Network, RACE, error_of, rectified};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::markets::SEED;
use crate::self_play::{Sample, play};

const BATCH: usize = 64;
/// A batch is drawn from this many of the latest samples.
const REMEMBERED: usize = 60_000;

/// Adds a layer's gradient to `sum`, and returns that of its inputs.
fn back<const IN: usize, const OUT: usize>(
    layer: &Layer<IN, OUT>,
    sum: &mut Layer<IN, OUT>,
    inputs: &[f32; IN],
    slopes: [f32; OUT],
) -> [f32; IN] {
    sum.bias.iter_mut().zip(slopes).for_each(|(bias, slope)| *bias += slope);
    for (row, input) in sum.rows.iter_mut().zip(inputs) {
        row.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += slope * input);
    }
    std::array::from_fn(|i| layer.rows[i].iter().zip(slopes).map(|(weight, slope)| weight * slope).sum())
}

/// Adds the gradient of a robust loss on the correction and its error.
fn add_gradient(network: &Network, (features, wanted): &Sample, sum: &mut Network) {
    fn where_active<const N: usize>(slopes: [f32; N], values: &[f32; N]) -> [f32; N] {
        std::array::from_fn(|i| if values[i] > 0.0 { slopes[i] } else { 0.0 })
    }
    let inputs = network.inputs(features);
    let first = rectified(network.first.apply(&inputs));
    let second = rectified(network.second.apply(&first));
    let [correction, raw] = network.last.apply(&second);
    let error = error_of(raw);
    let miss = (correction - wanted) / error;
    let pull = miss / (1.0 + miss * miss).sqrt();
    let slopes =
        [pull / error.sqrt(), (1.0 - 1.5 * miss * pull) / error * 0.075 * (1.0 + raw / (raw * raw + 1.0).sqrt())];
    let slopes = where_active(back(&network.last, &mut sum.last, &second, slopes), &second);
    let slopes = where_active(back(&network.second, &mut sum.second, &first, slopes), &first);
    let slopes = back(&network.first, &mut sum.first, &inputs, slopes);
    for bonus in &features.bonuses {
        let shares = network.bonus.apply(&bonus.values);
        let slope = |channel: usize| {
            let input = RACE + bonus.side * CHANNELS + channel;
            let damping = 1.0 - inputs[input] * 0.125;
            if (0.0..1.0).contains(&shares[channel]) { slopes[input] * damping * damping * bonus.weight } else { 0.0 }
        };
        back(&network.bonus, &mut sum.bonus, &bonus.values, std::array::from_fn(slope));
    }
}

/// Trains a new network with Adam. Returns it with its mean miss over the last fifth of the games,
/// as a share of the miss of the first guess alone.
pub fn train(games: u64, market: fn(&mut ChaCha8Rng, u64) -> Game) -> (Network, f32) {
    let mut r = ChaCha8Rng::seed_from_u64(SEED);
    let (mut network, mut mean, mut square) = (Network::ZERO, Network::ZERO, Network::ZERO);
    network.weights().for_each(|weight| *weight = r.random_range(-0.26..0.26));
    (network.bonus.bias, network.last) = ([0.4; CHANNELS], Network::ZERO.last);
    let (mut samples, mut seen, mut misses) = (Vec::<Sample>::new(), 0, [0.0f64; 2]);
    for index in 0..games {
        for sample in play(&market(&mut r, index), &network, &mut r) {
            if index >= games / 5 * 4 {
                misses[0] += f64::from((network.judge(&sample.0).0 - sample.1).abs());
                misses[1] += f64::from(sample.1.abs());
            }
            if seen < REMEMBERED {
                samples.push(sample)
            } else {
                samples[seen % REMEMBERED] = sample
            }
            seen += 1;
        }
        let mut gradient = Network::ZERO;
        (0..BATCH).for_each(|_| add_gradient(&network, &samples[r.random_range(0..samples.len())], &mut gradient));
        let rate = 0.002 * (1.01 - index as f32 / games as f32);
        for (((weight, slope), mean), square) in
            network.weights().zip(gradient.weights()).zip(mean.weights()).zip(square.weights())
        {
            // The small terms keep the averages from becoming subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
            *square = 0.995 * *square + 0.005 * *slope * *slope + 1e-12;
            *weight -= rate * *mean / (square.sqrt() + 1e-3);
        }
    }
    (network, (misses[0] / misses[1]) as f32)
}

#[test]
fn a_little_training_improves_on_the_race_in_fractions() {
    let (_, miss) = train(1000, crate::markets::for_self_play);
    assert!(miss < 0.7, "{miss}");
}

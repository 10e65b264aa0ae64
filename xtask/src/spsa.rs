//! Simultaneous perturbation (Spall, 1992): all the numbers move at once, up or down at random, and
//! two noisy trials then say something about every one of them.

use rand::Rng;

/// How far the numbers move, in steps, for each unit by which the two trials differ.
const RATE: f32 = 0.02;

/// A number to fit.
pub struct Parameter {
    pub value: f32,
    /// How far it is moved for a trial.
    pub step: f32,
    pub least: f32,
}

/// Lowers a loss. `compare` gives, in a round, the loss with the first numbers less that with the second.
pub fn minimize(
    parameters: &mut [Parameter],
    rounds: u64,
    random: &mut impl Rng,
    mut compare: impl FnMut(u64, [&[f32]; 2]) -> f32,
) {
    for round in 0..rounds {
        let signs: Vec<_> = parameters.iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
        let [up, down] = [1.0, -1.0].map(|way: f32| {
            let moved = |(it, sign): (&Parameter, &f32)| (it.value + way * sign * it.step).max(it.least);
            parameters.iter().zip(&signs).map(moved).collect::<Vec<_>>()
        });
        // One freak trial must not throw the numbers far.
        let slope = compare(round, [&up, &down]).clamp(-1.0, 1.0);
        let rate = RATE * (1.0 - round as f32 / rounds as f32);
        for (it, sign) in parameters.iter_mut().zip(signs) {
            it.value = (it.value - rate * slope * sign * it.step).max(it.least);
        }
    }
}

#[test]
fn it_finds_the_bottom_of_a_noisy_bowl_and_keeps_to_the_limits() {
    use rand::SeedableRng;
    let [mut random, mut noise] = [1, 2].map(rand_chacha::ChaCha8Rng::seed_from_u64);
    let mut parameters = [0.0; 3].map(|value| Parameter { value, step: 0.5, least: -1.0 });
    let loss =
        |at: &[f32]| at.iter().zip([2.0, -0.4, -3.0]).map(|(value, best)| 0.1 * (value - best).powi(2)).sum::<f32>();
    minimize(&mut parameters, 20_000, &mut random, |_, [up, down]| {
        loss(up) - loss(down) + noise.random_range(-0.2..0.2)
    });
    for (it, expected) in parameters.iter().zip([2.0, -0.4, -1.0]) {
        assert!((it.value - expected).abs() < 0.15, "{} for {expected}", it.value);
    }
}

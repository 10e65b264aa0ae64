//! The mean of ratios.

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().copied().map(f64::ln).sum::<f64>() / ratios.len() as f64).exp()
}

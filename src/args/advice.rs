//! How advice is found.

use landgrab::AdviseOptions;

#[derive(clap::Args, Clone, Debug)]
pub struct AdviceArgs {
    /// How to find the advice
    #[arg(long, value_enum, default_value_t)]
    algorithm: Algorithm,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Algorithm {
    /// An estimate, and as much proof as the limits allow
    #[default]
    Auto,
    /// The estimate alone, with no search for a proof
    Estimate,
}

impl AdviceArgs {
    pub fn options(&self) -> AdviseOptions {
        let mut options = AdviseOptions::default();
        if !self.seeks_proof() {
            options.algorithm = landgrab::Algorithm::Estimate;
        }
        options
    }

    pub fn seeks_proof(&self) -> bool {
        self.algorithm == Algorithm::Auto
    }
}

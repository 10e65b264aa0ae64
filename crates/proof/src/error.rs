//! Why a certificate is not accepted.

/// Why a certificate is not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It could not be read.
    #[error("the certificate cannot be read: {0}")]
    Io(#[from] std::io::Error),
    /// It is truncated, corrupt, too large, of a later version, or no certificate at all.
    #[error("{0}")]
    Malformed(String),
    /// It is well formed, but its argument does not hold for this game.
    #[error("{}", .0.reason)]
    Rejected(Box<Rejection>),
    /// It is about winning, and the game has no target.
    #[error("the certificate is about winning, and the scenario has no target")]
    NoTarget,
}

/// Where a certificate's argument fails. The texts hold the scenario's site ids as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The position in which it fails.
    pub position: String,
    /// The loser's reply that it does not answer.
    pub reply: String,
    /// What is wrong with its answer.
    pub reason: String,
    /// Whether it says that it was written for another scenario. This is only a hint.
    pub other_scenario: bool,
}

pub(crate) fn corrupt(what: &str) -> Error {
    Error::Malformed(format!("the certificate is corrupt ({what}); copy it again, or write it again"))
}

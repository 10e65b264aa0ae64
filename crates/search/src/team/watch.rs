//! Noticing a rank that has frozen or is cut off, which `mpirun` does not. Each rank shows the next that it is
//! alive, from when it joins until it has left.

use std::time::{Duration, Instant};

pub(super) const BEAT_EVERY: Duration = Duration::from_secs(1);
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Watch {
    last_beat: Instant,
    last_look: Instant,
    silence: Duration,
}

impl Watch {
    pub fn new(now: Instant) -> Watch {
        Watch { last_beat: now, last_look: now, silence: Duration::ZERO }
    }

    /// Whether to send a sign of life now.
    pub fn should_beat(&mut self, now: Instant) -> bool {
        let is_due = now - self.last_beat >= BEAT_EVERY;
        if is_due {
            self.last_beat = now;
        }
        is_due
    }

    pub fn heard(&mut self) {
        self.silence = Duration::ZERO;
    }

    /// Whether the watched rank has been silent for too long. Time for which this rank was itself suspended does
    /// not count.
    pub fn is_overdue(&mut self, now: Instant) -> bool {
        self.silence += (now - std::mem::replace(&mut self.last_look, now)).min(BEAT_EVERY);
        self.silence >= PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_minute_of_silence_while_awake_is_overdue() {
        let start = Instant::now();
        let (mut watch, at) = (Watch::new(start), |seconds| start + Duration::from_secs(seconds));
        assert!((1..50).all(|second| !watch.is_overdue(at(second))));
        watch.heard();
        assert!(!watch.is_overdue(at(1000)));
        assert_eq!((1001..2000).find(|&second| watch.is_overdue(at(second))), Some(1059));
    }
}

//! Rank 0's matching of the ranks that have the best work to spare with those that have the worst to do.

/// A rank that has work borrows only what has this many times its priority.
const MARGIN: f32 = 2.0;
/// Until a lender is heard from again, each loan is taken to leave it this share of its offer.
const FADE: f32 = 0.8;

#[derive(Clone, Copy, Default)]
struct Client {
    level: f32,
    offer: f32,
    /// A lender has been asked to give it work, and it has not yet had the answer.
    is_waiting: bool,
}

pub(super) struct Broker(Vec<Client>);

pub(super) struct Match {
    pub lender: usize,
    pub borrower: usize,
    /// The least priority that is worth the loan.
    pub least: f32,
}

impl Broker {
    pub fn new(ranks: usize) -> Broker {
        Broker(vec![Client::default(); ranks])
    }

    pub fn hear(&mut self, rank: usize, level: f32, offer: f32, answered: bool) {
        self.0[rank] = Client { level, offer, is_waiting: self.0[rank].is_waiting && !answered };
    }

    pub fn next_match(&mut self) -> Option<Match> {
        let clients = || self.0.iter().copied().enumerate();
        let (borrower, Client { level, .. }) =
            clients().filter(|(_, client)| !client.is_waiting).min_by(|a, b| a.1.level.total_cmp(&b.1.level))?;
        let (lender, Client { offer, .. }) =
            clients().filter(|&(rank, _)| rank != borrower).max_by(|a, b| a.1.offer.total_cmp(&b.1.offer))?;
        let least = level * MARGIN;
        (offer > least).then(|| {
            self.0[borrower].is_waiting = true;
            self.0[lender].offer *= FADE;
            Match { lender, borrower, least }
        })
    }
}

//! How a claim is proved: the game put to the AND/OR search.
//!
//! Where the winner looks safe, it picks a bundle **blind**: each of its sites that the loser may
//! have becomes a case of its own, and the rest of the loser's purchases stay hidden. Where it does
//! not, or if that fails, the loser's likeliest site is **revealed**, and so on until nothing is
//! hidden. Then the winner tries its bundles one after another, as in a plain game tree. A claim
//! with few sites left goes to the endgame instead.

use landgrab_game::Firm;
use landgrab_proof::format::{CITE, Order, Step};
use landgrab_search::and_or::{Child, Notes, Opened, Problem, Role};

use super::bits::Bits;
use super::exact::{After, Claim, LOSER, Money, Sites, WINNER};
use super::steering::{Choices, Evaluation, Guide, Scratch, Turn};

/// The most nodes for one endgame, which no other worker can help with.
const ENDGAME_NODES: u64 = 50_000;
/// This many of them take about as long as a node of this search, and count as one.
const ENDGAME_NODES_PER_NODE: u64 = 12;
/// Its results are smaller and more often met again than this search's, so other ranks hear of cheaper ones.
const ENDGAME_NODES_PER_EXPORT: u64 = ENDGAME_NODES_PER_NODE / 3;
/// Under deal terms, the endgame gets the claims with about 2 to this power of positions.
const MOST_LOG_POSITIONS: f32 = 40.0;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) enum Node<const W: usize> {
    /// The winner's last turn won. These sites were left.
    Won(Bits<W>),
    /// With its evaluation, if that is known.
    Claim(Claim<W>, Option<Evaluation>),
    /// A case of another claim, with the merit that a blind turn must now beat.
    Case { claim: Claim<W>, floor: f32, race_first: bool },
    /// A case that spoils a finishing bundle. There is usually another.
    Finish(Claim<W>),
    /// A claim that must be proved by naming a bundle, not from the table or by a bound.
    Choice(Claim<W>),
}

enum Stage<const W: usize> {
    /// The cases in which the loser has a site of the turn's bundle, then the turn.
    Blind(Turn<W>),
    /// The case in which the loser has its likeliest site, if any is hidden.
    Reveal,
    /// The case in which it has not.
    Rest,
    /// The turns of a claim with nothing hidden.
    Choose(Choices<W>),
    Done,
}

pub(crate) struct Cases<const W: usize> {
    /// The positions that no earlier case has dealt with.
    claim: Claim<W>,
    evaluation: Evaluation,
    effort: u32,
    /// The loser's best hidden bundle, as last worked out.
    likeliest: Option<Bits<W>>,
    /// A blind turn is not worth trying unless it has more merit than one that has failed.
    floor: f32,
    stage: Stage<W>,
}

/// The chance that a claim is proved, roughly.
fn chance(confidence: f32) -> f32 {
    0.5 + 0.5 * confidence / (1.0 + confidence * confidence).sqrt()
}

impl<const W: usize> Problem for Guide<W> {
    type Node = Node<W>;
    type Children = Cases<W>;
    type Scratch = Scratch<W>;
    type Key = Sites<W>;
    type Standing = Money;

    const CITE: u8 = CITE;

    fn file(&self, node: &Node<W>) -> Option<(Sites<W>, Money)> {
        match node {
            // These are settled about as fast as they could be looked up.
            Node::Won(_) | Node::Claim(_, Some(Evaluation { race: Ok(_), .. })) | Node::Finish(_) => None,
            Node::Claim(claim, _) | Node::Case { claim, .. } => Some((claim.sites, claim.money)),
            Node::Choice(_) => None,
        }
    }

    fn implies(&self, sites: &Sites<W>, proved: &Money, other: &Money) -> bool {
        self.covers(sites.winner, proved, other)
    }

    fn write_claim(&self, &sites: &Sites<W>, &money: &Money, bytes: &mut Vec<u8>) {
        self.write(&Claim { sites, money }, bytes);
    }

    fn open(&self, node: &Node<W>, effort: u32, scratch: &mut Scratch<W>, notes: &mut Notes) -> Opened<Cases<W>> {
        let (claim, floor) = match node {
            Node::Won(_) => return Opened::Proved,
            Node::Case { claim, floor, .. } => (claim, *floor),
            Node::Claim(claim, _) | Node::Finish(claim) | Node::Choice(claim) => (claim, f32::MIN),
        };
        let mut by = |step: Step| {
            notes.write(|bytes| step.write(bytes));
            Opened::Proved
        };
        let is_rival = claim.sites.winner == Firm::Rival;
        if claim.money.gain[LOSER] >= self.endings.target(claim.firm(LOSER))
            || (claim.sites.open.is_empty() && !is_rival)
        {
            return Opened::Failed;
        } else if self.forfeits(claim) {
            return by(Step::Forfeit);
        } else if claim.sites.open.is_empty() {
            return by(if self.terms.is_some() { Step::Outlast } else { Step::Race(Order::BestFirst) });
        }
        // With too few sites left for us, only a forfeit can give us the game.
        if !is_rival && self.endings.max_passes().is_none() && self.ceiling(claim, WINNER) < self.target() {
            return Opened::Failed;
        }
        let mut cases = Cases {
            claim: *claim,
            evaluation: Evaluation::BLANK,
            effort,
            likeliest: None,
            floor,
            stage: Stage::Reveal,
        };
        cases.evaluation = match *node {
            Node::Claim(_, Some(evaluation)) => evaluation,
            Node::Case { race_first, .. } => self.assess(claim, race_first, scratch),
            Node::Finish(_) => {
                if let Ok(win) = self.winning_order(claim, &mut scratch.items, &mut scratch.curves) {
                    return by(win.step());
                } else if let Some(turn) = self.finishing_turn(claim, scratch) {
                    return Opened::Children(Cases { stage: Stage::Blind(turn), ..cases });
                }
                self.assess(claim, false, scratch)
            }
            _ => self.assess(claim, false, scratch),
        };
        let needs_bundle = matches!(node, Node::Choice(_));
        match cases.evaluation.race {
            Ok(win) if !needs_bundle => by(win.step()),
            _ => self.begin(cases, needs_bundle, scratch, notes),
        }
    }

    fn next(&self, cases: &mut Cases<W>, scratch: &mut Scratch<W>, notes: &mut Notes) -> Option<Child<Node<W>>> {
        let (hideable, tuning) = (cases.claim.sites.hideable, &self.tuning);
        match &mut cases.stage {
            Stage::Blind(_) if self.forfeits(&cases.claim) => cases.stage = Stage::Rest,
            &mut Stage::Blind(turn) => {
                if let Some(site) = (turn.made.bundle() & hideable).first() {
                    return Some(self.split(cases, site, turn.evaluation.is_none(), notes));
                }
                // Blindness can make a claim false, so a doubtful one is better revealed than laboured at.
                let doubt = (tuning.blind_sure - turn.confidence()).max(0.0);
                let effort = (cases.effort as f32 / (1.0 + tuning.blind_doubt * doubt)) as u32;
                (cases.stage, cases.floor) = (Stage::Reveal, turn.merit() + tuning.blind_again * cases.evaluation.unit);
                return Some(self.take(&cases.claim, &turn, effort, notes));
            }
            Stage::Reveal if hideable.is_empty() => {
                cases.stage = Stage::Choose(self.choices(&cases.claim, &cases.evaluation, cases.effort, scratch));
            }
            Stage::Reveal => {
                let known = cases.likeliest.filter(|bundle| bundle.is_subset(&hideable));
                let likeliest = known.unwrap_or_else(|| self.hidden_gain(&cases.claim, 0, &mut scratch.items).bundle());
                let among = if likeliest.meets(&hideable) { likeliest & hideable } else { hideable };
                cases.stage = Stage::Rest;
                // A large site leaves few cases, and a bargain is the likeliest to refute the claim.
                let rate = cases.evaluation.rate;
                let weight = |&site: &usize| {
                    (self.approx(site).gain - tuning.reveal_thrift * rate * self.approx(site).cost) as i64
                };
                return Some(self.split(cases, among.iter().max_by_key(weight)?, false, notes));
            }
            Stage::Rest => {
                cases.stage = Stage::Done;
                let likely = chance(cases.evaluation.confidence + 1.0);
                return Some(Child::new(self.case(cases.claim, cases), Role::May, cases.effort, likely));
            }
            Stage::Choose(choices) => {
                let (turn, cost) = self.choose(&cases.claim, &cases.evaluation, choices, scratch)?;
                return Some(self.take(&cases.claim, &turn, cases.effort.checked_sub(cost)?, notes));
            }
            Stage::Done => return None,
        }
        self.next(cases, scratch, notes)
    }

    fn fork_scratch(&self, first: &Scratch<W>) -> Scratch<W> {
        Scratch { endgame: first.endgame.fork(), ..Scratch::default() }
    }

    fn export(&self, scratch: &mut Scratch<W>, nodes: u64, bytes: &mut Vec<u8>) {
        scratch.endgame.export(nodes.saturating_mul(ENDGAME_NODES_PER_EXPORT), bytes);
    }

    fn import(&self, scratch: &mut Scratch<W>, bytes: &[u8]) {
        self.board.iter().for_each(|board| self.import_endgames(board, &scratch.endgame, bytes));
    }
}

impl<const W: usize> Guide<W> {
    /// Undoes [`Problem::write_claim`], or what it was when a target `is_wide`.
    pub fn read_saved(&self, winner: Firm, bytes: &[u8], is_wide: bool) -> Option<(Sites<W>, Money)> {
        let (bytes, target) = if is_wide { bytes.split_last_chunk()? } else { (bytes, &self.target().to_le_bytes()) };
        self.read(winner, bytes, i64::from_le_bytes(*target)).map(|Claim { sites, money }| (sites, money))
    }

    /// Decides how to go about a claim that no bound settles.
    fn begin(
        &self,
        mut cases: Cases<W>,
        needs_bundle: bool,
        scratch: &mut Scratch<W>,
        notes: &mut Notes,
    ) -> Opened<Cases<W>> {
        let (claim, evaluation, tuning) = (&cases.claim, &cases.evaluation, &self.tuning);
        if evaluation.confidence < -tuning.give_up - cases.effort as f32 * tuning.give_up_per_effort {
            return Opened::Failed;
        } else if evaluation.turns <= 2
            && let Some(turn) = self.finishing_turn(claim, scratch)
        {
            return Opened::Children(Cases { stage: Stage::Blind(turn), ..cases });
        }
        if !needs_bundle && self.is_endgame(claim, evaluation, cases.effort) {
            if notes.is_hurried() {
                return Opened::Children(cases);
            }
            let (before, board) = (scratch.endgame.nodes(), self.board.as_ref());
            let holds = board.and_then(|board| self.endgame(board, claim, ENDGAME_NODES, &mut scratch.endgame, notes));
            notes.spend((scratch.endgame.nodes() - before) / ENDGAME_NODES_PER_NODE);
            if let Some(holds) = holds {
                return if holds { Opened::Proved } else { Opened::Failed };
            }
        }
        if !claim.sites.hideable.is_empty()
            && let Some((turn, best)) = self.blind_turn(claim, evaluation, (cases.effort, cases.floor), scratch)
        {
            (cases.stage, cases.likeliest) = (Stage::Blind(turn), Some(best));
        }
        Opened::Children(cases)
    }

    /// Whether the endgame is likely to be quicker. It lists the loser's bundles and has no race
    /// bound, so it suits a small pool and a close game.
    fn is_endgame(&self, claim: &Claim<W>, evaluation: &Evaluation, effort: u32) -> bool {
        let tuning = &self.tuning;
        if self.terms.is_some() {
            return self.log_positions(claim, evaluation) <= MOST_LOG_POSITIONS;
        }
        let size = claim.sites.open.len() as f32
            + tuning.size_per_hidden * evaluation.sites_for(claim.money.pool)
            + tuning.size_per_confidence * evaluation.confidence.clamp(0.0, 8.0)
            + tuning.size_per_room * evaluation.room()
            + tuning.size_per_turn * evaluation.height();
        // An effort past the first failure's shows that the game is close.
        let closeness = (effort as f32 - tuning.effort_step).clamp(0.0, 8.0);
        size <= if effort == 0 {
            tuning.endgame_first
        } else {
            tuning.endgame_size + tuning.endgame_per_effort * closeness
        }
    }

    fn case(&self, claim: Claim<W>, cases: &Cases<W>) -> Node<W> {
        Node::Case { claim, floor: cases.floor, race_first: self.nearly_races(&cases.evaluation) }
    }

    /// The case in which the loser has `site`. The others stay in `cases`.
    fn split(&self, cases: &mut Cases<W>, site: usize, is_finishing: bool, notes: &mut Notes) -> Child<Node<W>> {
        notes.write(|bytes| Step::Split(site).write(bytes));
        let with = self.with(&cases.claim, site);
        cases.claim = self.without(&cases.claim, site);
        let node = if is_finishing { Node::Finish(with) } else { self.case(with, cases) };
        Child::new(node, Role::Must, cases.effort, chance(cases.evaluation.confidence + 0.5))
    }

    fn take(&self, claim: &Claim<W>, turn: &Turn<W>, effort: u32, notes: &mut Notes) -> Child<Node<W>> {
        notes.write(|bytes| turn.made.step().write(bytes));
        match *turn.made.after() {
            After::Open(next) => {
                Child::new(Node::Claim(next, turn.evaluation), Role::May, effort, chance(turn.confidence()))
            }
            After::Won => Child::new(Node::Won(claim.sites.open - turn.made.bundle()), Role::May, effort, 1.0),
            After::Lost => unreachable!("a move that loses at once is never made a turn"),
        }
    }
}

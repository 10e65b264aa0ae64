//! Reads and writes certificates lemma by lemma, for the tests that alter them.

use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_proof::format::{
    Claim, Order, Question, Replies, Rules, Step, Stream, Terms, Theorem, Writer, ranking, write_target,
};

pub const ORDERS: [Order; 3] = [Order::BestFirst, Order::CheapestFirst, Order::BlockFirst];

#[derive(Clone, Debug)]
pub struct Lemma {
    pub claim: Claim,
    pub terms: Terms,
    pub target: Option<i64>,
    pub cites: Vec<usize>,
    pub steps: Vec<Step>,
}

fn number(bytes: &mut &[u8]) -> u64 {
    let digits = bytes.split_off(..=bytes.iter().position(|&byte| byte < 0x80).unwrap()).unwrap();
    digits.iter().rev().fold(0, |sum, &byte| sum << 7 | u64::from(byte & 0x7f))
}

fn bundle(bytes: &mut &[u8]) -> SiteSet {
    (0..number(bytes)).map(|_| number(bytes) as usize).collect()
}

/// The body of a file of version 3 that has one frame.
pub fn body(file: &[u8]) -> &[u8] {
    &file[24..file.len() - 8]
}

/// Reads the lemmas of a certificate of a winner as docs/certificates.md describes them.
pub fn parse(file: &[u8]) -> Vec<Lemma> {
    let (rest, mut lemmas) = (&mut body(file), Vec::new());
    let [_, sites, _, _, _, has_terms, count, _] = [(); 8].map(|()| number(rest));
    for _ in 0..count {
        number(rest);
        let claim = Claim::read(sites as usize, rest).unwrap();
        let terms = if has_terms == 0 { Terms::new(u64::MAX, 0) } else { Terms::new(number(rest), number(rest)) };
        let target = Some(number(rest) as i64);
        let cites = (0..number(rest)).map(|_| lemmas.len() - number(rest) as usize).collect();
        let length = number(rest) as usize;
        let (bytes, mut steps) = (&mut rest.split_off(..length).unwrap(), Vec::new());
        while !bytes.is_empty() {
            steps.push(match number(bytes) {
                0 => Step::Cite,
                1 => Step::Split(number(bytes) as usize),
                2 => Step::Buy { hope: number(bytes) as i64, bundle: bundle(bytes) },
                3 => Step::Wait { hope: number(bytes) as i64, rounds: number(bytes) },
                4 => Step::Forfeit,
                8 => Step::Outlast,
                11 => {
                    let answers = (0..number(bytes)).map(|_| [bundle(bytes), bundle(bytes)]).collect();
                    Step::Replies(Replies::new(answers, (0..number(bytes)).map(|_| bundle(bytes)).collect()))
                }
                kind => Step::Race(ORDERS[kind as usize - 5]),
            });
        }
        lemmas.push(Lemma { claim, terms, target, cites, steps });
    }
    lemmas
}

/// The file, with `edit` applied to the bytes of each claim and each proof. It is of version 3 only if it must be.
pub fn write_edited(game: &Game, winner: Firm, lemmas: &[Lemma], mut edit: impl FnMut(&mut Vec<u8>)) -> Vec<u8> {
    let (mut writer, mut file) = (Writer::new(game, winner), Vec::new());
    let mut stream = Stream::new(&mut file, game, Question::Winner).unwrap();
    stream.part(Rules::Own, winner, lemmas.len(), 1);
    for lemma in lemmas {
        let (mut claim, mut steps) = (Vec::new(), Vec::new());
        lemma.claim.write(game.costs().len(), &mut claim);
        if !game.model().is_plain() {
            lemma.terms.write(&mut claim);
        }
        lemma.target.iter().for_each(|&target| write_target(target, &mut claim));
        lemma.steps.iter().for_each(|step| step.write(&mut steps));
        edit(&mut claim);
        edit(&mut steps);
        writer.lemma(&claim, &lemma.cites, &steps);
        stream.lemma(&claim, &lemma.cites, &steps).unwrap();
    }
    stream.theorem(&Theorem::new(game.target(), None, None), &[lemmas.len().wrapping_sub(1)], &[0]);
    stream.finish().unwrap();
    if lemmas.iter().any(|lemma| lemma.target.is_some()) { file } else { writer.finish() }
}

pub fn write(game: &Game, winner: Firm, lemmas: &[Lemma]) -> Vec<u8> {
    write_edited(game, winner, lemmas, |_| {})
}

/// The lemma that `steps` win `position`.
pub fn theorem(game: &Game, position: &Position, winner: Firm, steps: Vec<Step>) -> Lemma {
    let (ranking, firms, rules) = (ranking(game), [winner, winner.other()], game.scenario());
    let ranked = |sites: &SiteSet| (0..ranking.len()).filter(|&rank| sites.contains(ranking[rank])).collect();
    let waits = position.mover() != winner;
    let passes = firms.map(|firm| rules.max_passes.map_or(0, |_| position.passes(firm)));
    let used = position.turns(Firm::Us) + u64::from(waits && winner == Firm::Rival);
    let last = game.model().last_listing();
    let listing = if last > 1 { last.saturating_sub(position.turns(winner)) } else { 0 };
    let terms = Terms::new(if waits { game.model().max_deals(firms[1]) as u64 } else { 0 }, listing);
    let is_rich =
        !game.model().is_plain() && position.cash(Firm::Us) >= game.model().outlay(Firm::Us, position.free()).into();
    let is_idle = winner == Firm::Rival && listing == 0 && (game.income(position, Firm::Us) == 0 || is_rich);
    let claim = Claim {
        open: ranked(position.free()),
        barred: if waits { SiteSet::new() } else { ranked(position.free()) },
        owned: firms.map(|firm| ranked(position.owned(firm))),
        gain: firms.map(|firm| position.gain(firm)),
        cash: position.cash(winner) as i64,
        pool: position.cash(firms[1]) as i64 - if waits { 0 } else { game.income(position, firms[1]) },
        passes: [passes[0], passes[1] + u64::from(waits && (rules.max_passes.is_some() || is_idle))],
        turns: rules.horizon.map_or(0, |turns| turns.saturating_sub(used)),
    };
    Lemma { claim, terms, target: None, cites: Vec::new(), steps }
}

/// The steps of a lemma with the proofs of each Cite written out, and the citations that are left.
pub fn inlined(lemmas: &[Lemma], index: usize) -> (Vec<Step>, Vec<usize>) {
    let mut cites = lemmas[index].cites.iter().copied();
    let expand = |step: &Step| match step {
        Step::Cite => inlined(lemmas, cites.next().unwrap()),
        Step::Replies(replies) => (vec![step.clone()], cites.by_ref().take(replies.answers.len()).collect()),
        _ => (vec![step.clone()], Vec::new()),
    };
    let (steps, cites): (Vec<_>, Vec<_>) = lemmas[index].steps.iter().map(expand).unzip();
    (steps.concat(), cites.concat())
}

//! The market that plays out a formula: sections 4.2.2 and 4.2.3 of the thesis.
//!
//! Sites come in levels of three. Level 0 is `ini_a`, `ini_b` and `ini_c`, which tell the firms
//! apart. Level i costs i and is `aux_i`, `n_i` and `m_i`: one firm spends a turn on `aux_i`, the
//! other picks from the pair, and the variable is true if we end up with `n_i`. In the last level
//! the pair is `fin_a` and `fin_b`. Whoever strays lets the other complete a bonus worth the target.

use landgrab_game::{
    Amount, Bonus, Firm, Formula, Game, Literal, MAX_BONUSES, MAX_SITES, Position, Scenario, Site, SiteSet,
};

use super::contest::{Contest, champion};

const INI_A: usize = 0;
const INI_B: usize = 1;
const INI_C: usize = 2;

/// Why the reduction of a formula is too large to be a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// It would have this many sites.
    #[error(
        "the formula's reduction has {0} sites, past the limit of 4,096 sites: each variable takes three, \
         and three more if it has the same quantifier as the one before"
    )]
    Sites(usize),
    /// It would have this many bonuses.
    #[error(
        "the formula's reduction has {0} bonuses, past the limit of 100,000 bonuses: each term or clause takes four"
    )]
    Bonuses(usize),
}

/// The thesis's reduction of `formula`: a market that its [`champion`] wins exactly
/// when the formula is true.
pub fn reduce(formula: &Formula) -> Result<Scenario, TooLarge> {
    Levels::new(&Contest::new(formula)).scenario(formula)
}

/// Whether [`reduce`] would refuse `formula`, found without building its market.
pub(crate) fn check_size(formula: &Formula) -> Result<(), TooLarge> {
    Levels::new(&Contest::new(formula)).check_size()
}

/// Whether there is room for this many levels between the first and the last.
pub(crate) fn check_levels(levels: usize) -> Result<(), TooLarge> {
    let sites = levels.saturating_add(2).saturating_mul(3);
    if sites > MAX_SITES { Err(TooLarge::Sites(sites)) } else { Ok(()) }
}

/// Whether `game` is laid out as [`reduce`] lays out a formula, so that [`strategy`] has a meaning.
pub fn is_reduction(game: &Game) -> bool {
    let sites = &game.scenario().sites;
    let is_level = |(level, sites): (usize, &[Site])| sites.len() == 3 && sites[0].id == format!("aux_{level}");
    sites.len() > 3 && sites[INI_A].id == "ini_a" && sites.chunks(3).enumerate().skip(1).all(is_level)
}

/// The mover's one or two bundles under the thesis's restricted strategy, in a game made by
/// [`reduce`]. `None` once the game is over or either firm has left the strategy.
pub fn strategy(game: &Game, position: &Position) -> Option<Vec<SiteSet>> {
    // Every turn of the strategy sells one site, so the count is also the first site due.
    let sold = position.owned(Firm::Us).len() + position.owned(Firm::Rival).len();
    let turns = position.turns(Firm::Us).saturating_add(position.turns(Firm::Rival));
    if turns != sold as u64 || game.outcome(position).is_some() || !(0..sold).all(|turn| followed(position, turn)) {
        return None;
    }
    let legal = |&site: &usize| {
        position.free().contains(site) && i128::from(game.costs()[site]) <= position.cash(position.mover())
    };
    let bundles: Vec<_> = due(sold).filter(legal).map(|site| SiteSet::from_iter([site])).collect();
    (!bundles.is_empty()).then_some(bundles)
}

/// The sites of which the strategy buys one on `turn`, counted from 0.
fn due(turn: usize) -> impl Iterator<Item = usize> {
    let level = turn / 3;
    if level == 0 || turn == aux(level) { turn..=turn } else { pair(level)[0]..=pair(level)[1] }
}

/// Whether the firm that moved on `turn` owns a site that was due then.
fn followed(position: &Position, turn: usize) -> bool {
    due(turn).any(|site| position.owned(Firm::BOTH[turn % 2]).contains(site))
}

fn aux(level: usize) -> usize {
    3 * level
}

/// `n` and `m`, or `fin_a` and `fin_b`.
fn pair(level: usize) -> [usize; 2] {
    [3 * level + 1, 3 * level + 2]
}

/// Who picks first from the pair of `level`. The other firm buys its `aux`.
fn chooser(level: usize) -> Firm {
    [Firm::Rival, Firm::Us][level % 2]
}

/// The site that shows which firm holds a bonus's set.
fn badge(firm: Firm) -> usize {
    [INI_A, INI_B][firm.index()]
}

/// Where a contest's variables lie in the market.
pub(super) struct Levels<'a> {
    contest: &'a Contest,
    /// The level of each variable, rising. A level that none has only pads the alternation.
    of: Vec<usize>,
    /// The level of the final sites, `f` in the thesis.
    last: usize,
}

impl<'a> Levels<'a> {
    pub fn new(contest: &'a Contest) -> Levels<'a> {
        let mut level = 0;
        let place = |&firm: &Firm| -> usize {
            level += if chooser(level + 1) == firm { 1 } else { 2 };
            level
        };
        let of: Vec<_> = contest.choosers.iter().map(place).collect();
        // The final bonuses name the level before theirs, so there must be one.
        Levels { contest, of, last: level.max(1) + 1 }
    }

    /// The variable that is set by buying `site`, and the value that it takes if we are the buyer.
    pub fn literal(&self, site: usize) -> Option<Literal> {
        let variable = self.of.binary_search(&(site / 3)).ok()?;
        (site != aux(site / 3)).then_some(Literal { variable, value: site == pair(site / 3)[0] })
    }

    /// The site that we own when `literal` is true.
    fn site(&self, literal: Literal) -> usize {
        pair(self.of[literal.variable])[usize::from(!literal.value)]
    }

    /// The values of the variables at the `end` of a game that kept to the strategy.
    pub fn values(&self, end: &Position) -> Vec<bool> {
        self.of.iter().map(|&level| end.owned(Firm::Us).contains(pair(level)[0])).collect()
    }

    fn check_size(&self) -> Result<(), TooLarge> {
        check_levels(self.last - 1)?;
        let bonuses = 1 + 4 * (self.last - 1) + 2 * self.last + 4 * self.contest.terms.len();
        if bonuses > MAX_BONUSES { Err(TooLarge::Bonuses(bonuses)) } else { Ok(()) }
    }

    pub fn scenario(&self, formula: &Formula) -> Result<Scenario, TooLarge> {
        self.check_size()?;
        // More than the whole market costs: `INF` in the thesis.
        let target: Amount = (3 * (1..=self.last as u64).sum::<u64>() + 1).into();
        let mut scenario = Scenario::new(target);
        let verdict = ["we win", "the rival wins"][champion(formula).index()];
        scenario.name = Some(format!("A formula that is true exactly if {verdict}"));
        scenario.us.cash = cents(1);
        scenario.rival.cash = cents(2);
        scenario.sites = self.sites(formula);
        scenario.bonuses.push(bonus("ini".to_owned(), cents(97), vec![INI_A, INI_C]));
        let mut add = |kind: &str, index: usize, sets: Vec<Vec<usize>>| {
            let named = |(set, variant): (Vec<usize>, usize)| bonus(format!("{kind}_{variant}_{index}"), target, set);
            scenario.bonuses.extend(sets.into_iter().zip(1..).map(named));
        };
        (1..self.last).for_each(|level| add("inter", level, whole_pair(level)));
        (1..=self.last).for_each(|level| add("aux", level, stolen_aux(level)));
        self.contest.terms.iter().zip(1..).for_each(|(term, index)| add("fin", index, self.true_term(term)));
        Ok(scenario)
    }

    fn sites(&self, formula: &Formula) -> Vec<Site> {
        let mut sites = vec![
            Site::new("ini_a", cents(1), cents(3)),
            Site::new("ini_b", cents(2), 1.into()),
            Site::new("ini_c", cents(3), Amount::ZERO),
        ];
        for level in 1..=self.last {
            let cost: Amount = (level as u64).into();
            let ids = if level == self.last {
                ["fin_a", "fin_b"].map(str::to_owned)
            } else {
                ["n", "m"].map(|letter| format!("{letter}_{level}"))
            };
            sites.push(Site::new(format!("aux_{level}"), cost, Amount::ZERO));
            sites.extend(ids.map(|id| Site::new(id, cost, 1.into())));
        }
        for (index, site) in sites.iter_mut().enumerate() {
            site.region = self.literal(index).map(|l| format!("{} = {}", formula.prefix()[l.variable].name, l.value));
        }
        sites
    }

    /// The sets that pay us for reaching the end with `term` true. They hold our last `aux`, which
    /// keeps them from the rival.
    fn true_term(&self, term: &[Literal]) -> Vec<Vec<usize>> {
        let ours = if chooser(self.last) == Firm::Rival { self.last } else { self.last - 1 };
        let set = |end: usize| term.iter().map(|&literal| self.site(literal)).chain([aux(ours), end]).collect();
        pair(self.last).into_iter().flat_map(|end| after_either(self.last, set(end))).collect()
    }
}

/// The sets that pay a firm for getting both of the pair of `level`.
fn whole_pair(level: usize) -> Vec<Vec<usize>> {
    let set = |firm: Firm| -> Vec<usize> {
        let own_aux = (chooser(level) != firm).then_some(aux(level));
        pair(level).into_iter().chain([badge(firm)]).chain(own_aux).collect()
    };
    Firm::BOTH.into_iter().flat_map(|firm| after_either(level, set(firm))).collect()
}

/// The sets that pay the chooser of `level` for getting its `aux` on top of all its own before.
fn stolen_aux(level: usize) -> Vec<Vec<usize>> {
    let own = (1..level).filter(|&earlier| chooser(earlier) != chooser(level));
    after_either(level, own.chain([level]).map(aux).chain([badge(chooser(level))]).collect()).into()
}

/// `set` with each of the pair before `level`, so that nobody wins by skipping ahead. Level 1 has
/// no such pair, and the thesis keeps both copies.
fn after_either(level: usize, set: Vec<usize>) -> [Vec<usize>; 2] {
    pair(level - 1).map(|site| set.iter().copied().chain((level > 1).then_some(site)).collect())
}

fn bonus(name: String, gain: Amount, mut sites: Vec<usize>) -> Bonus {
    // A term may itself name a site of the pair before the last.
    sites.sort_unstable();
    sites.dedup();
    let mut bonus = Bonus::new(gain, sites);
    bonus.name = Some(name);
    bonus
}

fn cents(count: u128) -> Amount {
    Amount::ratio(count, 100).expect("100 is not zero")
}

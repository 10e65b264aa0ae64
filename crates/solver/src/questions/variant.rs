//! The same market under other rules, or with other numbers.

use landgrab_game::{Amount, Cap, Firm, Game, Goal, Position, Property, Scenario};
use num_integer::Integer;

/// `game` with rules that hold no amount changed. Its positions are those of `game`.
pub(super) fn with_rules(game: &Game, change: impl FnOnce(&mut Scenario)) -> Game {
    let mut scenario = game.scenario().clone();
    change(&mut scenario);
    Game::new(scenario).expect("the sites and amounts of a valid game are valid")
}

/// `game` with no target and no pass limit, in which the value is played for.
pub(super) fn for_gain(game: &Game) -> Game {
    with_rules(game, |rules| {
        // The rival's target plays no part here, but it keeps the units as fine as they were.
        (rules.no_target, rules.goal, rules.max_passes) = (true, Goal::Reach, None);
        rules.rival_target = Some(game.amount(1));
    })
}

/// `game` in which we may never buy `sites`, which are free. `None` if that takes a cap too many.
pub(super) fn barred(game: &Game, sites: &[usize]) -> Option<Game> {
    let mut rules = game.scenario().clone();
    let (ours, others): (Vec<usize>, Vec<usize>) =
        sites.iter().partition(|&&site| rules.sites[site].only == Some(Firm::Us));
    others.into_iter().for_each(|site| rules.sites[site].only = Some(Firm::Rival));
    rules.caps.extend((!ours.is_empty()).then(|| Cap::new(0, ours)));
    Game::new(rules).ok()
}

/// Whether only our gain decides `game`: there is no race and no pass limit.
pub(super) fn is_reach(game: &Game) -> bool {
    game.model().has(Property::NoRace) && game.model().has(Property::NoPassLimit)
}

/// The factor that leaves an amount as it is: factors are in hundredths of a percent.
pub(super) const WHOLE: i64 = 10_000;

/// What to multiply one site's numbers by, for both firms, up to twice [`WHOLE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Factors {
    pub cost: i64,
    pub gain: i64,
}

/// Which way a product goes when it falls between two units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    /// The factors are the question, so any rounding makes it another one. It goes away from the
    /// original amount, so that an estimate still feels the change.
    Outward,
    /// Any smaller error will do as well as the factor's, so rounding toward the original loses nothing.
    Inward,
}

/// A game with other numbers, and a position of it.
pub(super) struct Distorted {
    pub game: Game,
    pub position: Position,
    /// Whether it is the game that was asked for. If not, nothing proved of it counts as proved.
    pub is_exact: bool,
    /// How many of its units make one of the original's.
    pub scale: f64,
}

/// `game` and `position` with each site's numbers multiplied by its factors, and each bonus by `bonuses`.
///
/// A loan follows its site's new gain. The new units are [`WHOLE`] times finer than the old, or as much
/// finer as the limit on amounts allows.
pub(super) fn distorted(
    game: &Game,
    position: &Position,
    sites: &[Factors],
    bonuses: i64,
    rounding: Rounding,
) -> Distorted {
    let attempt = |power: u32| rescaled(game, position, sites, bonuses, rounding, 10i128.pow(power));
    let unchanged = || Distorted { game: game.clone(), position: position.clone(), is_exact: false, scale: 1.0 };
    (0..=i128::MAX.ilog10()).find_map(attempt).unwrap_or_else(unchanged)
}

/// [`distorted`] in units that are `divisor` times coarser than the finest, unless it is past the limit on amounts.
fn rescaled(
    game: &Game,
    position: &Position,
    sites: &[Factors],
    bonuses: i64,
    rounding: Rounding,
    divisor: i128,
) -> Option<Distorted> {
    let mut scenario = game.scenario().clone();
    // The game's own units need only make the outlays whole, and not the prices behind them.
    let scale = game.amount(1).denominator();
    let mut prices = scenario.sites.iter().flat_map(|site| Firm::BOTH.map(|firm| site.cost_to(firm).denominator()));
    let per_one = prices.try_fold(scale, |units, bottom| (units / units.gcd(&bottom)).checked_mul(bottom))?;
    let mut is_exact = divisor <= WHOLE.into();
    let mut multiply = |amount: &mut Amount, factor: i64| {
        let units = i128::try_from(amount.numerator().checked_mul(per_one / amount.denominator())?).ok()?;
        let (original, change) = (units.checked_mul(WHOLE.into())?, units.checked_mul((factor - WHOLE).into())?);
        let outward = change.signum() * i128::from(rounding == Rounding::Outward && change % divisor != 0);
        is_exact &= original % divisor == 0 && outward == 0;
        let product = Integer::div_ceil(&original, &divisor).checked_add(change / divisor + outward)?;
        *amount = Amount::ratio(product.max(0) as u128, 1)?;
        Some(())
    };
    for (site, factors) in scenario.sites.iter_mut().zip(sites) {
        site.rival_cost.iter_mut().chain([&mut site.cost]).try_for_each(|cost| multiply(cost, factors.cost))?;
        site.rival_gain.iter_mut().chain([&mut site.gain]).try_for_each(|gain| multiply(gain, factors.gain))?;
    }
    scenario.bonuses.iter_mut().try_for_each(|bonus| multiply(&mut bonus.gain, bonuses))?;
    let targets = scenario.rival_target.iter_mut().chain((!scenario.no_target).then_some(&mut scenario.target));
    targets.chain([&mut scenario.us.funding, &mut scenario.rival.funding]).try_for_each(|it| multiply(it, WHOLE))?;
    (scenario.us.cash, scenario.rival.cash) = (Amount::ZERO, Amount::ZERO);
    let other = Game::new(scenario).ok()?;
    // Loans and reinvested shares may have made its units finer again.
    let finer = i128::try_from((per_one / scale).checked_mul(other.amount(1).denominator())?).ok()?;
    let position = Firm::BOTH.into_iter().fold(other.revalued(position), |moved, firm| {
        moved.with_cash(firm, position.cash(firm).saturating_mul(finer).saturating_mul(WHOLE.into()) / divisor)
    });
    Some(Distorted { game: other, position, is_exact, scale: finer as f64 * WHOLE as f64 / divisor as f64 })
}

//! The same market under other rules, or with other numbers.

use landgrab_game::{Amount, Firm, Game, MAX_UNITS, Position, Scenario};

/// `game` with rules that hold no amount changed. Its positions are those of `game`.
pub(super) fn with_rules(game: &Game, change: impl FnOnce(&mut Scenario)) -> Game {
    let mut scenario: Scenario = game.scenario().clone();
    change(&mut scenario);
    Game::new(scenario).expect("the sites and amounts of a valid game are valid")
}

/// The factor that leaves an amount as it is: factors are in hundredths of a percent.
pub(super) const WHOLE: i64 = 10_000;

/// What to multiply one site's numbers by, up to twice [`WHOLE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Factors {
    pub cost: i64,
    pub gain: i64,
}

/// `game` and `position` with each site's numbers multiplied by its factors, and each bonus by `bonuses`.
///
/// The products are exact, unless they would pass the limit on amounts: then they are rounded down
/// to steps of less than 10^-17 of the largest total.
pub(super) fn distorted(game: &Game, position: &Position, sites: &[Factors], bonuses: i64) -> (Game, Position) {
    let totals = [game.costs().iter().sum(), game.gains().iter().chain(game.bonus_gains()).sum(), game.target()];
    let largest: i64 = totals.into_iter().chain(Firm::BOTH.map(|firm| game.funding(firm))).max().unwrap_or(0);
    let divisor: i128 = i128::from(largest) * i128::from(2 * WHOLE) / i128::from(MAX_UNITS) + 1;
    let scaled = |units: i64, factor: i64| (i128::from(units) * i128::from(factor) / divisor) as u64;
    let amount = |units: i64, factor: i64| Amount::from(scaled(units, factor));
    let mut scenario: Scenario = game.scenario().clone();
    scenario.target = amount(game.target(), WHOLE);
    for (index, (site, factors)) in scenario.sites.iter_mut().zip(sites).enumerate() {
        (site.cost, site.gain) = (amount(game.costs()[index], factors.cost), amount(game.gains()[index], factors.gain));
    }
    for (bonus, &gain) in scenario.bonuses.iter_mut().zip(game.bonus_gains()) {
        bonus.gain = amount(gain, bonuses);
    }
    for firm in Firm::BOTH {
        (scenario.purse_mut(firm).cash, scenario.purse_mut(firm).funding) =
            (Amount::ZERO, amount(game.funding(firm), WHOLE));
    }
    let other: Game = Game::new(scenario).expect("whole amounts that were scaled to fit are valid");
    let position: Position = Firm::BOTH.into_iter().fold(other.revalued(position), |moved, firm| {
        moved.with_cash(firm, position.cash(firm).saturating_mul(WHOLE.into()) / divisor)
    });
    (other, position)
}

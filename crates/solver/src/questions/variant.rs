//! The same market under other rules, or with other numbers.

use landgrab_game::{Amount, Firm, Game, MAX_UNITS, Position, Scenario};

/// `game` with rules that hold no amount changed. Its positions are those of `game`.
pub(super) fn with_rules(game: &Game, change: impl FnOnce(&mut Scenario)) -> Game {
    let mut scenario = game.scenario().clone();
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
}

/// `game` and `position` with each site's numbers multiplied by its factors, and each bonus by `bonuses`.
///
/// The new units are [`WHOLE`] times finer than the old, or as much finer as the limit on amounts allows.
pub(super) fn distorted(
    game: &Game,
    position: &Position,
    sites: &[Factors],
    bonuses: i64,
    rounding: Rounding,
) -> Distorted {
    let costs: Vec<_> = game.costs().iter().zip(sites).map(|(&cost, factors)| (cost, factors.cost)).collect();
    let gains = game.gains().iter().zip(sites).map(|(&gain, factors)| (gain, factors.gain));
    let gains: Vec<_> = gains.chain(game.bonus_gains().iter().map(|&gain| (gain, bonuses))).collect();
    let fixed = [game.target(), game.funding(Firm::Us), game.funding(Firm::Rival)];
    let mut divisor = 1;
    let scaled = |(units, factor): (i64, i64), divisor: i128| {
        let (original, change) =
            (i128::from(units) * i128::from(WHOLE), i128::from(units) * i128::from(factor - WHOLE));
        let outward = change.signum() * i128::from(rounding == Rounding::Outward && change % divisor != 0);
        let amount = (original + divisor - 1) / divisor + change / divisor + outward;
        (amount.max(0), original % divisor == 0 && outward == 0)
    };
    let fits = |amounts: &[(i64, i64)], divisor: i128| {
        amounts.iter().map(|&amount| scaled(amount, divisor).0).sum::<i128>() <= MAX_UNITS.into()
    };
    while !(fits(&costs, divisor) && fits(&gains, divisor) && fixed.iter().all(|&one| fits(&[(one, WHOLE)], divisor))) {
        divisor *= 10;
    }

    let mut is_exact = divisor <= WHOLE.into();
    let mut amount = |product: (i64, i64)| {
        let (units, is_true) = scaled(product, divisor);
        is_exact &= is_true;
        Amount::from(units as u64)
    };
    let mut scenario = game.scenario().clone();
    scenario.target = amount((game.target(), WHOLE));
    for (site, (&cost, &gain)) in scenario.sites.iter_mut().zip(costs.iter().zip(&gains)) {
        (site.cost, site.gain) = (amount(cost), amount(gain));
    }
    for (bonus, &gain) in scenario.bonuses.iter_mut().zip(&gains[sites.len()..]) {
        bonus.gain = amount(gain);
    }
    for firm in Firm::BOTH {
        let purse = scenario.purse_mut(firm);
        (purse.cash, purse.funding) = (Amount::ZERO, amount((game.funding(firm), WHOLE)));
    }
    let other = Game::new(scenario).expect("whole amounts that were scaled to fit are valid");
    let position = Firm::BOTH.into_iter().fold(other.revalued(position), |moved, firm| {
        moved.with_cash(firm, position.cash(firm).saturating_mul(WHOLE.into()) / divisor)
    });
    Distorted { game: other, position, is_exact }
}

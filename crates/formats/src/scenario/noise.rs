//! Digits that only floating point can have put in a scenario, as in `3301100.0000000005`.

use landgrab_game::{Amount, Firm, Game, MAX_UNITS, Scenario, ScenarioError};

/// A float prints with 15 to 17 digits when it is not what was typed; nobody types so many.
const NOISY_DIGITS: usize = 15;
/// How many of them are kept where there is room. Noise never reaches these, even after many sums.
const KEPT_DIGITS: i32 = 12;
/// Rounding never moves an amount by more than this share of itself.
const MOST_ERROR: f64 = 1e-6;
/// The scale is left this many times too coarse to overflow, so that what-ifs can be exact too.
const HEADROOM: i64 = 1000;

/// Rounds the amounts that carry float noise, if they alone keep `scenario` from being a game.
///
/// Returns a sentence that says so, which it also adds to the scenario's notes. A scenario that is
/// within the limits, or that no slight rounding brings within them, is left exactly as it is.
pub fn round_float_noise(scenario: &mut Scenario) -> Option<String> {
    let written: Vec<_> = amounts(scenario).map(|amount| *amount).collect();
    if !written.iter().copied().any(is_noisy)
        || !matches!(Game::new(scenario.clone()), Err(ScenarioError::Overflow { .. }))
    {
        return None;
    }
    // What is left of a difference that should be zero is noise through and through.
    let negligible = 1e-14 * written.iter().max()?.to_f64();
    let mut best = None;
    for decimals in (0..=18).rev() {
        let round = |&amount: &Amount| match amount.to_f64() {
            _ if !is_noisy(amount) => Some(amount),
            size if size < negligible.min(1e-9) => Some(Amount::ZERO),
            size => {
                let rounded =
                    amount.rounded((KEPT_DIGITS - 1 - size.log10().floor() as i32).clamp(0, decimals) as u32)?;
                ((rounded.to_f64() - size).abs() <= MOST_ERROR * size).then_some(rounded)
            }
        };
        let Some(rounded) = written.iter().map(round).collect::<Option<Vec<_>>>() else { break };
        let mut trial = scenario.clone();
        amounts(&mut trial).zip(&rounded).for_each(|(amount, rounded)| *amount = *rounded);
        if let Ok(game) = Game::new(trial) {
            best = Some(rounded);
            let lists = Firm::BOTH.map(|firm| [game.model().outlays(firm), game.model().gains(firm)]);
            if lists.as_flattened().iter().all(|units| units.iter().sum::<i64>() <= MAX_UNITS / HEADROOM) {
                break;
            }
        }
    }
    let changed: Vec<_> = written.iter().zip(best.as_ref()?).filter(|(old, new)| old != new).collect();
    let (old, new) = changed.iter().max_by_key(|(_, new)| new.denominator())?;
    let count = if changed.len() == 1 { "1 amount".to_owned() } else { format!("{} amounts", changed.len()) };
    let note = format!(
        "rounded {count} whose floating-point digits were too many to compute with exactly, such as {old} to {new}; \
         every result is for the rounded amounts"
    );
    amounts(scenario).zip(best.as_ref()?).for_each(|(amount, rounded)| *amount = *rounded);
    scenario.notes.push(note.clone());
    Some(note)
}

fn is_noisy(amount: Amount) -> bool {
    let digits = || amount.to_string().replace('.', "").trim_start_matches('0').len();
    amount.denominator() > 100 && amount.is_decimal() && (NOISY_DIGITS..=17).contains(&digits())
}

fn amounts(scenario: &mut Scenario) -> impl Iterator<Item = &mut Amount> {
    let purses = [&mut scenario.us, &mut scenario.rival].into_iter().flat_map(|purse| {
        [&mut purse.cash, &mut purse.funding, &mut purse.leverage].into_iter().chain(&mut purse.reinvest)
    });
    let sites = scenario.sites.iter_mut().flat_map(|site| {
        [&mut site.cost, &mut site.gain].into_iter().chain(&mut site.rival_cost).chain(&mut site.rival_gain)
    });
    let targets = [&mut scenario.target].into_iter().chain(&mut scenario.rival_target);
    sites.chain(scenario.bonuses.iter_mut().map(|bonus| &mut bonus.gain)).chain(purses).chain(targets)
}

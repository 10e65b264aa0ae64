//! What the page rests on: the scenario's rules, and what the model leaves out.

use landgrab_api::{Amount, DealTerms, Firm, Goal, Report};

use crate::report::terms;
use crate::wording::Wording;
use crate::words::count;

/// The rules of this scenario, a sentence each.
pub fn assumptions(words: Wording, report: &Report) -> Vec<String> {
    let (scenario, period, start) = (words.about, words.period, &report.advice.line.start);
    let purse = |firm: Firm| {
        let (subject, has, gets) = [("We", "have", "receive"), ("The rival", "has", "receives")][firm.index()];
        let held = &report.holdings[firm.index()];
        let funding = match held.funding {
            funds if funds == Amount::ZERO => String::new(),
            funds => format!(", and {gets} {} of new funds each {period}", words.cash(funds)),
        };
        let (cash, sites) = (words.cash(start.cash[firm.index()]), count(held.sites.len() as u64, "site"));
        let sites = if held.sites.is_empty() { "no sites" } else { &sites };
        format!("{subject} {has} {cash} in cash and {sites}{funding}.")
    };
    let goal = scenario.target.map(|target| words.cash(target)).map(|target| {
        match (scenario.goal, scenario.terms.rival_target) {
            (Goal::Race, Some(theirs)) => {
                format!(
                    "We win if our gain reaches {target} a {period} before the rival's reaches {}.",
                    words.cash(theirs)
                )
            }
            (Goal::Race, None) => format!("The first firm whose gain reaches {target} a {period} wins."),
            _ => format!("We win if our gain reaches {target} a {period}, however well the rival does."),
        }
    });
    let end =
        scenario.horizon.map_or("when the sites run out".into(), |turns| format!("after {}", words.periods(turns)));
    let mover = ["We move", "The rival moves"][start.mover.index()];
    let turn = match scenario.terms == DealTerms::default() {
        true => "buys any sites that it can afford, then adds its gain to its cash",
        false => "buys sites and then adds its gain to its cash, within the deal terms",
    };
    let bonuses = match scenario.terms.partial_bonuses + scenario.terms.reserved_bonuses {
        0 => "A firm that owns every site of a bonus adds that bonus to its gain.",
        _ => "A firm that meets the terms of a bonus adds that bonus to its gain.",
    };
    let sentences = [
        Some(format!("We want the highest gain {end}, and the rival wants to keep it low.")),
        goal.map(|goal| {
            format!("{goal} If the sites run out first, we lose. A purchase that keeps a win comes first.")
        }),
        Some(purse(Firm::Us)),
        Some(purse(Firm::Rival)),
        Some(format!("{mover} first. Each {period}, each firm in turn {turn}.")),
        scenario.start_year.map(|year| format!("The first {period} falls in {year}.")),
        (scenario.bonuses > 0).then(|| bonuses.into()),
        scenario
            .target
            .and(scenario.horizon)
            .map(|turns| format!("We lose if we have not won after {}.", words.periods(turns))),
        scenario
            .target
            .and(scenario.max_passes)
            .map(|most| format!("A firm forfeits if it buys nothing for more than {} in a row.", words.periods(most))),
    ];
    sentences
        .into_iter()
        .flatten()
        .map(|sentence| words.say(&sentence))
        .chain(terms::sentences(words, report))
        .collect()
}

/// The limits of the model that depend on the deal terms.
pub fn limits(words: Wording) -> Vec<String> {
    let terms = &words.about.terms;
    let reinvests = terms.reinvest != [None; 2];
    let [debt, tax] =
        [(terms.has_debt(), "debt, "), (reinvests, "tax, ")].map(|(has, word)| if has { "" } else { word });
    let on_sale = match terms.late_sites + terms.reserved_sites + terms.third_party_sites {
        0 => "Every site is for sale at all times",
        _ => "A site that is for sale stays so until one of the two firms buys it",
    };
    let sentences = [
        Some("There are two firms. Both know every figure, and the rival does its utmost to stop us. A real one may do less.".into()),
        Some(format!("Prices and gains are fixed. There is no bidding, growth, {debt}{tax}discounting or resale.")),
        terms.has_debt().then(|| "Debt is always to be had on these terms, and is never repaid.".into()),
        (terms.has_debt() || reinvests).then(|| {
            "Interest and tax count only through the share of gain that becomes cash, which does not fall as debt grows."
                .into()
        }),
        Some(format!("{on_sale}, and pays its full gain from the {} in which it is bought.", words.period)),
    ];
    sentences.into_iter().flatten().map(|sentence| words.say(&sentence)).collect()
}

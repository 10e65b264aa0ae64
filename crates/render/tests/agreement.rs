//! No two figures in one report contradict each other.

use landgrab_api::{Amount, Family, Firm, GenerateOptions, LoadOptions, Report, Session, Source, generate};
use landgrab_render::{PageOptions, html};

/// Markets that are solved and markets that are estimated, with a target that is near, far or missing.
fn report(seed: u64) -> Report {
    let mut what = GenerateOptions::default();
    (what.family, what.seed) = ([Family::Deals, Family::Pipeline, Family::Market][seed as usize % 3], seed);
    what.sites = [7, 10, 18, 40][seed as usize % 4];
    let source = Source::text(generate(&what).unwrap().text);
    let open = |options: &LoadOptions, nodes| {
        let mut session = Session::load(&source, options).unwrap();
        let limits = session.limits_mut();
        (limits.time_limit, limits.node_limit, limits.threads, limits.memory) = (None, Some(nodes), 1, 16 << 20);
        session
    };
    let mut options = LoadOptions::default().set("target=none").set("horizon=4").set("unit=$");
    options = options.set(if seed % 7 == 6 { "first=rival" } else { "first=us" });
    let likely = open(&options, 500).advise().expected.to_f64();
    if let Some(share) = [None, Some(0.7), Some(0.98), None, Some(1.2)][seed as usize % 5] {
        options = options.set(format!("target={}", (share * likely).ceil()));
    }
    open(&options, if seed % 11 == 10 { 0 } else { 40_000 }).report().unwrap()
}

/// What is wrong with a report. Each line is a claim that one section makes of another.
fn contradictions(report: &Report) -> Vec<&'static str> {
    let Report { advice, sites, openings, stress, solved, value, budget, plan, .. } = report;
    let (line, target, is_ours) = (&advice.line, advice.heading.target, advice.buy.is_some());
    let (first, rows) = (line.rows.first().map(|row| &row.buy), line.unfolded());
    let advised = openings.openings.first().filter(|_| is_ours);
    let bought_in =
        |id: &String| rows.iter().find(|row| row.firm == Firm::Us && row.buy.contains(id)).map(|row| row.round);
    let sum = |amounts: Vec<Amount>| amounts.into_iter().try_fold(Amount::ZERO, Amount::checked_add).unwrap();
    let worth = |id: &String| sites.sites.iter().find(|row| row.site.id == *id).unwrap();
    let (wins, loses) = (advice.winner == Some(Firm::Us), advice.winner == Some(Firm::Rival));
    let next = &rows[usize::from(is_ours).min(rows.len())..];
    let claims = [
        ("the expected gain is in its range", advice.floor <= advice.expected && advice.expected <= advice.ceiling),
        ("the range is within the value's", advice.floor <= value.upper && advice.expected <= value.upper),
        ("the game begins with the advice", !is_ours || first == advice.buy.as_ref()),
        ("the deals add up", sum(advice.deals.iter().map(|site| site.cost).collect()) == advice.price),
        ("the deals can be paid for", advice.paid <= line.start.cash[0]),
        ("a simple rival is no worse for us", advice.against_naive >= advice.expected),
        ("simple play is no better, but to win", advice.naive <= advice.expected || wins),
        (
            "the likeliest reply is in the game",
            advice.playbook.first().zip(next.first()).is_none_or(|(reply, row)| reply.rival == row.buy),
        ),
        (
            "so is our answer",
            advice.playbook.first().zip(next.get(1)).is_none_or(|(reply, row)| reply.ours.as_ref() == Some(&row.buy)),
        ),
        ("no reply is under the floor", advice.playbook.iter().all(|reply| reply.expected >= advice.floor)),
        ("the sites count from the same gain", sites.expected == advice.expected || wins),
        ("a site is bought when the game buys it", sites.sites.iter().all(|row| row.turn == bought_in(&row.site.id))),
        ("no loss is over the gain", sites.sites.iter().all(|row| row.loss <= sites.expected)),
        (
            "a deal is worth its price, but to win",
            wins || advice.deals.iter().all(|site| worth(&site.id).walk_away >= Some(site.cost)),
        ),
        ("the first opening is the advice", advised.is_none_or(|best| Some(&best.buy) == advice.buy.as_ref())),
        ("it has the same gain", advised.is_none_or(|best| best.expected == Some(advice.expected))),
        (
            "it has the same verdict",
            target.and(advised).is_none_or(|best| (Some(best.winner), best.proved) == (advice.winner, advice.proved)),
        ),
        (
            "no opening is better, but one that loses",
            !is_ours
                || openings.openings.iter().all(|other| {
                    other.expected <= Some(advice.expected)
                        || wins && !(other.winner == Firm::Us && other.proved >= advice.proved)
                }),
        ),
        ("the stress test is of the advice", stress.opening == advice.buy && stress.expected == advice.expected),
        ("the verdicts agree", target.is_none() || [solved.winner, stress.winner].map(Some) == [advice.winner; 2]),
        ("a win is under the ceiling", !wins || target <= Some(advice.ceiling)),
        ("a win is not out of reach", !wins || plan.lower.is_some()),
        ("a win has the cash", !wins || budget.lower.is_some_and(|least| least <= budget.cash)),
        ("a loss lacks the cash", !loses || budget.upper.is_none_or(|enough| enough > budget.cash)),
        ("a win is expected to reach the target", !wins || target <= Some(advice.expected)),
    ];
    claims.into_iter().filter(|(_, holds)| !holds).map(|(claim, _)| claim).collect()
}

#[test]
fn on_seeded_markets() {
    let (mut wrong, mut kinds) = (Vec::new(), std::collections::BTreeSet::new());
    for seed in 0..60 {
        let report = report(seed);
        wrong.extend(contradictions(&report).into_iter().map(|claim| (seed, claim)));
        kinds.insert((report.advice.exact, report.advice.winner));

        let page = html(&report, &PageOptions::default());
        let ends_elsewhere = report.advice.line.end.gain[0] != report.advice.expected;
        assert_eq!(page.contains("does not end at"), ends_elsewhere, "seed {seed}");
        let cell =
            |label: &str| page.split(&format!("data-label=\"{label}\">")).nth(1).and_then(|it| it.split('<').next());
        if report.advice.buy.is_some() && !report.advice.playbook.is_empty() {
            assert_eq!(cell("Likely reply").unwrap(), cell("It buys").unwrap(), "seed {seed}");
        }
        // Until the sites that matter, the page names the advised sites and no others.
        let top = page.split_once("<main>").unwrap().1.split("<section id=\"sites\"").next().unwrap();
        let named = report.offers.iter().filter(|site| top.contains(&format!(">{}<", site.id))).map(|site| &site.id);
        assert!(report.advice.buy.as_ref().is_none_or(|buy| named.eq(buy.iter())), "seed {seed}");
        assert_eq!(top.contains("id=\"verdict\""), report.advice.heading.target.is_some(), "seed {seed}");
    }
    assert_eq!(wrong, []);
    assert_eq!(kinds.len(), 6, "exact and estimated, with a win, a loss and no target");
}

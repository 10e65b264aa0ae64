//! What a session keeps, and how its searches are limited and heard.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, mpsc};

use landgrab_api::{Best, LoadOptions, Session, Source};

use crate::helpers::*;

#[test]
fn a_later_answer_is_never_weaker() {
    for seed in 0..6 {
        let mut session = market(10, seed);
        let (solved, value, budget, plan) =
            (session.solve().unwrap(), session.value(), session.budget().unwrap(), session.plan().unwrap());
        assert!(solved.proved && value.exact && budget.exact && plan.exact);
        session.limits().stop.store(true, Ordering::Relaxed);
        let report = session.report().unwrap();
        assert_eq!((report.solved.winner, report.solved.proved), (solved.winner, true));
        assert_eq!((report.stress.winner, report.stress.proved), (solved.winner, true));
        assert_eq!((report.value.lower, report.value.upper), (value.lower, value.upper));
        assert_eq!((report.budget.lower, report.budget.upper), (budget.lower, budget.upper));
        assert_eq!((report.plan.turns, report.plan.exact), (plan.turns, true));
    }
}

#[test]
fn a_range_only_narrows_whatever_the_limits() {
    let mut session = market(24, 1);
    let ranges = [2_000, 50_000, 1, 5_000].map(|nodes| {
        session.limits_mut().node_limit = Some(nodes);
        session.value()
    });
    assert!(!ranges[0].exact);
    assert!(ranges.is_sorted_by(|earlier, later| earlier.lower <= later.lower && later.upper <= earlier.upper));
}

#[test]
fn the_stop_flag_gives_an_estimate_until_it_is_cleared() {
    let mut session = open(Source::example("madrid"));
    session.limits().stop.store(true, Ordering::Relaxed);
    let stopped = session.solve().unwrap();
    assert!(!stopped.proved && stopped.line.outcome.is_some());
    assert_eq!(session.play_machine().unwrap(), None);
    session.limits().stop.store(false, Ordering::Relaxed);
    assert!(session.solve().unwrap().proved);
}

#[test]
fn a_search_on_another_thread_stops_when_it_is_told_to() {
    let (mut session, (sender, heard)) = (market(200, 1), mpsc::channel());
    session.limits_mut().sink = Some(Arc::new(move |_| _ = sender.send(())));
    let stop = session.limits().stop.clone();
    let search = std::thread::spawn(move || session.value());
    heard.recv().unwrap();
    stop.store(true, Ordering::Relaxed);
    assert!(!search.join().unwrap().exact);
}

#[test]
fn a_node_limit_ends_a_search_the_same_way_each_time() {
    let [first, second] = [(); 2].map(|()| {
        let mut session = market(200, 1);
        session.limits_mut().node_limit = Some(5_000);
        session.value()
    });
    assert!(!first.exact);
    assert_eq!(first, second);
}

#[test]
fn the_sink_hears_ranges_that_hold_the_answer() {
    let (mut session, heard) = (market(12, 2), Arc::new(Mutex::new(Vec::new())));
    let list = heard.clone();
    session.limits_mut().sink = Some(Arc::new(move |progress| list.lock().unwrap().extend(progress.best.clone())));
    let value = session.value();
    let heard = heard.lock().unwrap();
    assert!(heard.len() > 1);
    for best in heard.iter() {
        assert!(matches!(best, Best::Value(so_far) if so_far.lower <= value.lower && value.upper <= so_far.upper));
    }
}

#[test]
fn advice_has_a_range_though_its_verdict_stays_open() {
    let mut session = Session::load(&Source::example("clinics"), &LoadOptions::default().cash(2500)).unwrap();
    let limits = session.limits_mut();
    (limits.time_limit, limits.node_limit, limits.threads) = (None, Some(200_000), 1);
    let advice = session.advise();
    let [floor, expected, ceiling] = [advice.floor, advice.expected, advice.ceiling].map(|gain| gain.to_f64());
    assert!(!advice.proved && floor > 0.4 * expected && ceiling < 1.5 * expected, "{floor} {expected} {ceiling}");
}

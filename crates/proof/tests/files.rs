//! A stored certificate of each version, and what is said of it when it is wrong or damaged.

use std::io::{self, Read};

use landgrab_game::{Firm, Game, Scenario, Site};
use landgrab_proof::format::MAX_BYTES;
use landgrab_proof::{Conclusion, Error, Verified, verify};

/// The example of docs/certificates.md, which has every kind of step.
const VERSION_1: &[u8] = include_bytes!("version-1.proof");
const VERSION_2: &[u8] = include_bytes!("version-2.proof");
/// The value of the first example, if we have 4.
const VERSION_3: &[u8] = include_bytes!("version-3.proof");
const HEADER: usize = 28;

fn scenario() -> Scenario {
    let mut scenario = Scenario::new(10.into());
    let sites = [("mall", 10, 10), ("kiosk", 3, 2), ("stall", 2, 1), ("shed", 9, 0)];
    scenario.sites = sites.map(|(id, cost, gain)| Site::new(id, cost.into(), gain.into())).to_vec();
    (scenario.us.cash, scenario.rival.cash, scenario.max_passes) = (30.into(), 3.into(), Some(1));
    scenario
}

fn scenario_with_terms() -> Scenario {
    let mut scenario = Scenario::new(10.into());
    let sites = [("mill", 4, 4), ("inn", 4, 3), ("forge", 4, 3), ("dock", 3, 3)];
    scenario.sites = sites.map(|(id, cost, gain)| Site::new(id, cost.into(), gain.into())).to_vec();
    (scenario.us.cash, scenario.us.max_deals, scenario.sites[3].from_turn) = (8.into(), Some(2), Some(2));
    (scenario.rival.cash, scenario.rival.max_deals) = (9.into(), Some(1));
    scenario
}

fn check(scenario: Scenario, file: impl Read) -> Result<Verified, Error> {
    let game = Game::new(scenario).unwrap();
    verify(&game, &game.start(), file)
}

#[track_caller]
fn complaint(file: impl Read) -> String {
    match check(scenario(), file) {
        Err(Error::Malformed(message)) => message,
        other => panic!("{other:?}"),
    }
}

/// `body` under a header that is true of it.
fn sealed(body: &[u8]) -> Vec<u8> {
    [&VERSION_1[..16], &(body.len() as u64).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body].concat()
}

#[test]
fn version_1_is_accepted() {
    let verified = check(scenario(), VERSION_1).unwrap();
    assert_eq!((verified.winner, verified.lemmas), (Firm::Us, 2));
}

#[test]
fn version_2_is_accepted_for_its_own_terms() {
    let verified = check(scenario_with_terms(), VERSION_2).unwrap();
    assert_eq!(verified.winner, Firm::Us);
    let mut slower = scenario_with_terms();
    slower.us.max_deals = Some(1);
    assert!(matches!(check(slower, VERSION_2), Err(Error::Rejected(why)) if why.reason.contains("deal terms forbid")));
}

#[test]
fn version_3_is_accepted_as_a_range_and_any_damage_to_it_is_malformed() {
    let mut poorer = scenario();
    poorer.us.cash = 4.into();
    let game = Game::new(poorer.clone()).unwrap();
    let checked = landgrab_proof::check(&game, &game.start(), VERSION_3).unwrap();
    assert!(matches!(checked.conclusion, Conclusion::Value { lower: 12, upper: 12, .. }));
    assert!(matches!(check(poorer, VERSION_3), Err(Error::Malformed(why)) if why.contains("of a range")));
    for end in 1..VERSION_3.len() {
        assert!(complaint(&VERSION_3[..end]).contains("truncated"));
    }
    for bit in 0..VERSION_3.len() * 8 {
        let mut file = VERSION_3.to_vec();
        file[bit / 8] ^= 1 << (bit % 8);
        assert!(!complaint(file.as_slice()).contains("of a range"));
    }
    assert!(complaint(VERSION_3.chain(io::repeat(0))).contains("goes on after its end"));
    assert!(complaint(VERSION_3[..16].chain(io::repeat(7))).contains("too long"));
}

#[test]
fn the_argument_decides_and_not_the_fingerprint() {
    let mut richer = scenario();
    richer.us.cash = 31.into();
    assert!(check(richer, VERSION_1).is_ok());
    let mut patient = scenario();
    patient.max_passes = Some(2);
    assert!(matches!(check(patient, VERSION_1), Err(Error::Rejected(why)) if !why.other_scenario));
}

#[test]
fn a_rejection_names_the_position_and_the_reply() {
    let mut funded = scenario();
    funded.rival.funding = 1.into();
    let Err(Error::Rejected(why)) = check(funded, VERSION_1) else { panic!() };
    assert_eq!(
        why.position,
        "the claimed winner (us) is to move, with gain 0 and cash 30; \
         the loser (the rival) has gain 1 from the sites known to be its own; the sites left are mall, kiosk, shed"
    );
    assert_eq!(why.reply, "the loser has bought stall");
    assert_eq!(why.reason, "its argument needs less cash for the loser");
    assert!(why.other_scenario);
}

#[test]
fn a_file_that_is_cut_short_or_has_a_wrong_bit_is_malformed() {
    for end in 1..VERSION_1.len() {
        assert!(complaint(&VERSION_1[..end]).contains("truncated"));
    }
    for bit in 0..VERSION_1.len() * 8 {
        let mut file = VERSION_1.to_vec();
        file[bit / 8] ^= 1 << (bit % 8);
        let message = complaint(file.as_slice());
        assert!(bit / 8 < HEADER || message.contains("checksum"), "{message}");
    }
    assert!(complaint([&VERSION_1[..15], &[4], &VERSION_1[16..]].concat().as_slice()).contains("version 4"));
}

#[test]
fn an_endless_file_is_refused_without_reading_it() {
    assert!(complaint(io::repeat(0)).contains("not a landgrab certificate"));
    assert!(complaint(VERSION_1.chain(io::repeat(0))).contains("goes on after its end"));
    let promising = |length: u64| [&VERSION_1[..16], &length.to_le_bytes(), &VERSION_1[24..]].concat();
    assert!(complaint(promising(MAX_BYTES + 1).as_slice().chain(io::repeat(0))).contains("4 GiB"));
    assert!(complaint(promising(MAX_BYTES).as_slice()).contains("truncated"));
}

#[test]
fn no_change_of_a_byte_under_a_true_checksum_makes_the_rival_the_winner() {
    let body = &VERSION_1[HEADER..];
    assert_eq!(sealed(body), VERSION_1);
    for at in 0..body.len() {
        assert!(check(scenario(), sealed(&body[..at]).as_slice()).is_err());
        for byte in 0..=255 {
            let file = sealed(&[&body[..at], &[byte], &body[at + 1..]].concat());
            assert!(!check(scenario(), file.as_slice()).is_ok_and(|verified| verified.winner == Firm::Rival));
        }
    }
    assert!(complaint(sealed(&[&[0x80; 9][..], &[2]].concat()).as_slice()).contains("too long"));
}

//! Figures that are legal, and likely to be wrong.

use landgrab_formats::table::read;

use crate::helpers::*;

#[test]
fn stops_at_an_absurd_multiple_until_it_is_confirmed() {
    for (rows, says) in [("A,420000,60\nB,300000,50", "6000 times"), ("A,4,600000\nB,3,500000", "1/166667")] {
        let text = format!("name,price,gain\n{rows}");
        assert_refused(&sites(&text), &["row 3", says, "different units", "`trust_units`"]);
        let table = read(text.as_bytes(), &with(|options| options.trust_units = true)).unwrap();
        assert_says(&table.notes[0], &["check: ", says, "\"B\" (row 3)"]);
    }
}

#[test]
fn has_no_doubt_about_ordinary_multiples() {
    assert_eq!(doubts("name,price,gain\nA,100,100\nB,110,100"), "");
    assert_eq!(doubts("name,price,gain\nA,10000,100\nB,9000,80"), "");
    assert_eq!(doubts("name,price,monthly profit\nA,120000,200\nB,90000,150"), "");
}

#[test]
fn names_a_single_odd_listing() {
    let notes = doubts("name,price,gain\nA,90,10\nCheap,5,60\nB,80,9\nDear,70000,8");
    assert_says(&notes, &["more in a year than it costs", "\"Cheap\" (row 3) costs 5", "\"Dear\" (row 5)"]);
}

#[test]
fn notices_a_building_that_is_listed_twice() {
    for (one, other, says) in [
        ("Corner shop,12 Alder Street,90,10", "Retail unit,\"12 Alder St., Leeds\",95,11", "address"),
        ("Alder Vets,,90,10", "ALDER VETS Ltd,,95,11", "name"),
        ("Alder Vets,,90,10", "Allder Vets,,95,11", "name"),
        ("12 Alder Road,,90,10", "12 Alder Rd - NNN lease,,95,11", "name"),
        ("Corner shop,,90,10", "Retail unit,,90,10", "price and gain"),
    ] {
        let notes = doubts(format!("name,address,price,gain\n{one}\nBirch,,500,70\n{other}"));
        assert_says(&notes, &["(row 2) and", "(row 4) have the same", says]);
    }
    assert_eq!(doubts("name,price,gain\nGym A,90,10\nGym B,95,11\nGetafe I,70,8\nGetafe II,75,9"), "");
    assert_eq!(doubts("name,town,price,gain\nFitCo,Leeds,90,10\nFitCo,York,95,11"), "");
}

#[test]
fn keeps_doubts_first_and_mechanics_apart() {
    let table = table("name,price,gain\nA,90,10\nB,80,9\nC,5,60\nTotal,175,79");
    let starts = table.notes.iter().map(|note| &note[..5]).collect::<Vec<_>>();
    assert_eq!(starts, ["check", "left ", "the h"]);
    assert_eq!(table.remarks, ["cells are separated by commas"]);
}

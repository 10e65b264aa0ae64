//! Deal terms and coordinates in a table.

use landgrab_formats::table::read;
use landgrab_game::{Amount, Location};

use crate::helpers::*;

/// Each site's first turn, or the error.
fn turns(title: &str, cells: &[&str], start_year: Option<u64>) -> String {
    let rows: String = cells.iter().zip(1..).map(|(cell, n)| format!("S{n};{};{n}0;{cell}\n", 100 * n + 1)).collect();
    match read(format!("name;price;gain;{title}\n{rows}").as_bytes(), &with(|options| options.start_year = start_year))
    {
        Ok(table) => {
            table.sites.iter().map(|site| site.from_turn.unwrap_or(1).to_string()).collect::<Vec<_>>().join(" ")
        }
        Err(error) => format!("error: {error}"),
    }
}

#[test]
fn availability_is_a_turn_a_year_or_a_date() {
    for title in ["Available from", "from_turn", "Available from (year)", "Date available", "Verfügbar ab"] {
        assert_eq!(turns(title, &["", "Now", "2", "Year 3", "4.0"], None), "1 1 2 3 4", "{title}");
    }
    let dates = ["2025", "2027", "2028", "2029-03-01", "01/02/2030", "Q3 2028", "1 March 2029", "FY2031", "2"];
    assert_eq!(turns("Available from", &dates, Some(2027)), "1 1 2 3 4 2 3 5 2");
}

#[test]
fn availability_is_never_guessed() {
    assert_refused(&turns("Available from", &["2", "2028"], None), &["row 3", "`start_year = YEAR`"]);
    for cell in ["0", "-2", "1.5", "1,000", "1/2/28", "after 2028", "2028-2029", "46753", "TBD", "#N/A", "Q3", "March"]
    {
        assert_refused(&turns("Available from", &[cell], Some(2027)), &["row 2", cell, "`from_column = none`"]);
    }
    assert_eq!(turns("Units available", &["3"], None), "1");
    assert_says(&doubts("name,price,gain,Availability\nA,9,1,2028"), &["\"Availability\" may say when"]);
    assert_says(&doubts("name,price,gain,Available from\nA,9,1,28"), &["as a turn, not a year"]);
}

#[test]
fn the_column_of_availability_can_be_named_or_ignored() {
    let text = b"name,price,gain,Available from,Exit\nA,9,1,TBD,3";
    let from = |column: &str| read(text, &with(|options| options.from_column = Some(column.into()))).unwrap();
    assert_eq!((from("Exit").sites[0].from_turn, from("none").sites[0].from_turn), (Some(3), None));
    assert_says(&from("none").notes[0], &["left out the column \"Available from\""]);
}

#[test]
fn coordinates_are_read_and_those_that_are_none_are_noted() {
    let found = table(
        "name;price;gain;Latitude;lng\nA;9;1;30,27;-97,74\nB;8;1;30.27° N;97.74° W\nC;7;1;;\nD;6;1;-97;30\nE;5;1;(3);４-",
    );
    let places: Vec<_> = found.sites.iter().map(|site| site.location).collect();
    assert_eq!(
        places,
        [Location::new(30.27, -97.74), Location::new(30.27, -97.74), None, None, Location::new(-3.0, -4.0)]
    );
    assert_says(&found.notes[0], &["left out the coordinates of \"D\" (row 5),"]);
    let half = with(|options| options.lat_column = Some("north".into()));
    assert_refused(&sites_with("name,price,gain,north\nA,9,1,3", &half), &["`lon_column`"]);
}

#[test]
fn regions_give_bonuses_from_some_sites_and_caps() {
    let text = "name,price,gain,region\nA,91,10,N\nB,92,10,N\nC,93,10,N\nD,94,10,N\nE,95,10,S\nF,96,10,S";
    let mut options = with(|options| (options.region_need, options.region_cap) = (Some(3), Some(3)));
    assert_refused(&sites_with(text, &options), &["`region_bonus = 10%`"]);
    options.region_bonus = Amount::ratio(1, 10);
    let found = read(text.as_bytes(), &options).unwrap();
    let ([bonus], [cap]) = (&found.bonuses[..], &found.caps[..]) else { panic!("{found:?}") };
    assert_eq!((bonus.gain, bonus.need, cap.most, &cap.sites), (4.into(), Some(3), 3, &vec![0, 1, 2, 3]));
    assert_says(&found.notes.concat(), &["too few sites for a bonus: \"S\""]);
    options.region_need = None;
    assert_says(&read(text.as_bytes(), &options).unwrap().notes[0], &["neither firm can earn the bonus of \"N\","]);
    let capped = with(|options| options.region_cap = Some(1));
    assert_refused(&sites_with("name,price,gain\nA,9,1", &capped), &["`region_column`", "`region_cap`"]);
}

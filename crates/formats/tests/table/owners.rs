//! The owner column.

use landgrab_formats::table::read;

use crate::helpers::*;

fn sheet(title: &str, cells: &[&str]) -> String {
    let row = |(cell, n): (&&str, u32)| format!("S{n};{};{n}0;{cell}\n", n * n * 101);
    format!("name;price;gain;{title}\n{}", cells.iter().zip(1..).map(row).collect::<String>())
}

fn named(names: [&str; 2]) -> TableOptions {
    with(|options| [options.us_name, options.rival_name] = names.map(|name| (!name.is_empty()).then(|| name.into())))
}

/// Each site's owner, or the error.
fn owners(title: &str, cells: &[&str], names: [&str; 2]) -> String {
    match read(sheet(title, cells).as_bytes(), &named(names)) {
        Ok(table) => table
            .sites
            .iter()
            .map(|site| site.owner.map_or(if site.third_party { "other" } else { "-" }.into(), |firm| firm.to_string()))
            .collect::<Vec<_>>()
            .join(" "),
        Err(error) => format!("error: {error}"),
    }
}

const BOTH: [&str; 2] = ["Northpaw", "Summit Group"];

#[test]
fn matches_names_across_case_punctuation_and_legal_forms() {
    let cells = ["NORTHPAW Ltd.", "North Paw, Inc", "The Summit Group PLC", "summit", "us", "For sale", "n/a", ""];
    assert_eq!(owners("Owner", &cells, BOTH), "us us rival rival us - - -");
    assert_eq!(owners("Owner", &["Acme GmbH", "Acme AG"], ["Acme AG", "Acme GmbH"]), "rival us");
    assert_eq!(owners("Owner", &["Us", "competencia", "-"], ["", ""]), "us rival -");
}

#[test]
fn knows_an_owner_column_by_many_names_or_by_the_firms_in_it() {
    for title in [
        "Ownership",
        "Operator",
        "Current owner",
        "Owner name",
        "Owned by (2025)",
        "Eigentümer",
        "Propriétaire",
        "Proprietario",
    ] {
        assert_eq!(owners(title, &["Northpaw", ""], BOTH), "us -", "{title}");
        assert_refused(&owners(title, &["Northpaw", ""], ["", ""]), &[title, "`us_name`", "`owner_column = none`"]);
    }
    assert_eq!(owners("Brand", &["Northpaw", "Summit Group"], BOTH), "us rival");
    assert_eq!(owners("Status", &["ours", "rival", "for sale"], ["", ""]), "us rival -");
    assert_refused(&owners("Brand", &["Northpaw Vets", ""], BOTH), &["another spelling"]);
    assert_eq!(owners("Country", &["US", "UK"], ["", ""]), "- -");
    assert_says(&doubts(sheet("Owner on record", &["Northpaw"])), &["Owner on record", "for sale"]);
    assert_eq!(owners("Owner financing", &["yes", "no"], ["", ""]), "- -");
}

#[test]
fn a_stranger_is_a_third_party_only_once_both_firms_are_known() {
    let cells = ["Northpaw", "Dr Hale", "Summit Group"];
    assert_eq!(owners("Owner", &cells, BOTH), "us other rival");
    assert_eq!(owners("Owner", &["us", "Third party", ""], ["", ""]), "us other -");
    let notes = read(sheet("Owner", &cells).as_bytes(), &named(BOTH)).unwrap().notes;
    assert_says(&notes[0], &["check: ", "not for sale", "\"other\"", "\"S2\" (row 3) of \"Dr Hale\""]);
    assert_refused(&owners("Owner", &cells, ["Northpaw", ""]), &["Summit Group", "`rival_name`"]);
    assert_refused(&owners("Owner", &["us", "Acme"], ["", ""]), &["row 3", "Acme"]);
    assert_refused(&owners("Owner", &["Dr Hale"], BOTH), &["neither firm"]);
    assert_eq!(owners("Owner", &["Northpaw", ""], ["Northpaw", ""]), "us -");
}

#[test]
fn refuses_a_name_that_is_nearly_a_firms() {
    for cell in [
        "Northpaw Vets",
        "Nortpaw",
        "Nrothpwa",
        "Rivl",
        "Undisclosed",
        "Summit Partners",
        "SG",
        "Northpaw / Summit Group",
        "#N/A",
    ] {
        assert_refused(&owners("Owner", &["Northpaw", cell], BOTH), &["row 3", cell]);
    }
}

#[test]
fn ignores_the_column_when_told_to_and_says_so() {
    let options = with(|options| options.owner_column = Some("none".into()));
    let table = read(sheet("Owner", &["us", "Acme"]).as_bytes(), &options).unwrap();
    assert!(table.sites.iter().all(|site| site.owner.is_none()));
    assert_says(&table.notes[0], &["left out the column \"Owner\""]);
}

#[test]
fn an_owned_site_needs_no_price() {
    assert_eq!(sites("name,price,gain,owner\nA,,1,us\nB,9,1,"), "A 0 1; B 9 1");
}

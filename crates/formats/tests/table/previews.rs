use landgrab_formats::table::{Amendments, Correction, FindingKind, Preview, preview, read};

use crate::helpers::*;

const MESSY: &str =
    "Gyms\nName,Price,EBITDA\nAlder,900k,200k\nBirch,ask,90k\n\nCedar,850k,-12000\nElm,640k,\nTotal,2390k,278k\n";

fn places(preview: &Preview, kind: FindingKind) -> Vec<(Vec<usize>, Option<usize>)> {
    let found = preview.findings.iter().filter(|finding| finding.kind == kind);
    let mut places = found.map(|finding| (finding.rows.clone(), finding.column)).collect::<Vec<_>>();
    places.sort();
    places
}

fn amendments(corrections: &[(usize, usize, &str)], left_out: &[usize]) -> Amendments {
    let mut amendments = Amendments::default();
    for &(row, column, text) in corrections {
        let mut correction = Correction::default();
        (correction.row, correction.column, correction.text) = (row, column, text.into());
        amendments.corrections.push(correction);
    }
    amendments.left_out = left_out.into();
    amendments
}

#[test]
fn places_every_error_at_its_cell() {
    let (seen, table) = preview(MESSY.as_bytes(), &TableOptions::default(), &Amendments::default());
    assert!(table.is_none());
    assert_eq!(places(&seen, FindingKind::Error), [(vec![4], Some(1)), (vec![6], Some(2)), (vec![7], Some(2))]);
    assert_eq!(places(&seen, FindingKind::Omission), [(vec![8], None)]);
    assert_eq!((seen.header.unwrap().number, seen.columns["gain_column"], seen.rows.len()), (2, 2, 7));
}

#[test]
fn amendments_mend_a_table_and_are_noted() {
    let mended = amendments(&[(4, 1, "$500k"), (7, 2, "100k"), (99, 0, "no such row")], &[6]);
    let (seen, table) = preview(MESSY.as_bytes(), &TableOptions::default(), &mended);
    let table = table.unwrap();
    let sites = table.sites.iter().map(|site| format!("{} {} {}", site.id, site.cost, site.gain)).collect::<Vec<_>>();
    assert_eq!(sites, ["Alder 900000 200000", "Birch 500000 90000", "Elm 640000 100000"]);
    assert_eq!((&seen.site_rows[..], &seen.rows[3].cells[&1][..]), (&[3, 4, 7][..], "$500k"));
    assert_says(
        &table.notes.join("\n"),
        &["cell B4 was changed on import, from \"ask\"", "by choice: \"Cedar\" (row 6)"],
    );
}

#[test]
fn a_note_names_all_its_rows_though_its_words_list_a_few() {
    let rows = (1..=40).map(|row| format!("Gym {row},{},{},other\n", 1000 + 7 * row, 100 + row)).collect::<String>();
    let file = format!("Name,Price,Gain,Owner\n{rows}Ours,900,90,us\n");
    let (seen, table) = preview(file.as_bytes(), &TableOptions::default(), &Amendments::default());
    assert!(places(&seen, FindingKind::Doubt).contains(&((2..=41).collect(), Some(3))));
    let (table, plain) = (table.unwrap(), read(file.as_bytes(), &TableOptions::default()).unwrap());
    assert_eq!((table.sites, table.notes), (plain.sites, plain.notes));
}

#[test]
fn stops_looking_after_fifty_errors() {
    let rows = (1..=300).map(|row| format!("Gym {row},100,-{row}\n")).collect::<String>();
    let (seen, _) =
        preview(format!("Name,Price,Gain\n{rows}").as_bytes(), &TableOptions::default(), &Amendments::default());
    assert_eq!(places(&seen, FindingKind::Error).len(), 50);
}

fn amended(file: &[u8], options: &TableOptions, amendments: &Amendments) -> (String, String) {
    let table = preview(file, options, amendments).1.unwrap();
    let sites = table.sites.iter().map(|site| format!("{} {} {}", site.id, site.cost, site.gain));
    (sites.collect::<Vec<_>>().join("; "), table.notes.join("\n"))
}

#[test]
fn a_number_that_a_comma_cut_is_joined_when_it_is_typed_whole() {
    let (file, options) = (b"Name,Price,Gain,Notes\nA,400000,60000,ok\nB,300,000,50000\n", TableOptions::default());
    assert_eq!(amended(file, &options, &amendments(&[(3, 1, "300000")], &[])).0, "A 400000 60000; B 300000 50000");
    assert_says(&amended(file, &options, &amendments(&[(3, 1, "350000")], &[])).1, &["check: the cell after B3"]);
}

#[test]
fn a_bare_number_keeps_the_scale_of_its_cell() {
    let (file, options) = (include_bytes!("facts.xls"), with(|options| options.sheet = Some("Scale".into())));
    for typed in ["65", "65k"] {
        assert_eq!(amended(file, &options, &amendments(&[(2, 2, typed)], &[])).0, "A 420000 65000");
    }
}

#[test]
fn a_label_can_be_ignored() {
    let file = "Name,Price,Gain,Zone,Lat,Long\nA,400,60,North,40,3\n";
    let ignoring =
        with(|options| (options.region_column, options.lat_column) = (Some("none".into()), Some("none".into())));
    let labels = |site: &landgrab_game::Site| (site.region.is_some(), site.location.is_some());
    assert_eq!(labels(&table(file).sites[0]), (true, true));
    assert_eq!(labels(&read(file.as_bytes(), &ignoring).unwrap().sites[0]), (false, false));
}

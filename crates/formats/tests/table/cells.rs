//! Cells and rows that are easy to misread.

use landgrab_formats::table::read;

use crate::helpers::*;

#[test]
fn refuses_a_number_that_its_comma_has_cut() {
    let top = "name,price,gain,notes\nA,400000,60000,";
    for rest in ["\nB,300,000,50000", "\nB,312,500,50000", "new\nB,300000,52,500", "\nB,$312,500,50000,"] {
        assert_refused(&sites(format!("{top}{rest}")), &["row 3", "comma", "quotes"]);
    }
    assert_refused(&sites("name,price,gain,staff\nA,400000,60000,4\nB,312,500,50000"), &["312,500"]);
    assert_refused(&sites("name,sales,price,gain,notes\nA,900000,400000,60000,\nB,812,500,300000,50000"), &["812,500"]);
    assert_eq!(sites("name,price,gain,staff\nA,400,120,7\nB,900,150,"), "A 400 120; B 900 150");
}

#[test]
fn tells_a_stray_quote_from_a_cell_of_several_lines() {
    for rows in ["\"A,100,10,\nB,\"1,200\",300,", "A,100,10,\"new\nB,200,30,old\nC,300,40,pipe of 12\""] {
        assert_refused(&sites(format!("name,price,gain,notes\n{rows}\nD,400,50,")), &["row 2", "quote"]);
    }
    for note in ["Asking $1,200,000\nCash flow $300,000", "12 High St, Leeds, 90210\nUK", "a \"\"b\"\",c\nd"] {
        assert_eq!(sites(format!("name,price,gain,notes\nA,100,10,\"{note}\"")), "A 100 10");
    }
}

#[test]
fn reads_a_column_of_currencies_or_scales() {
    let sheet = |title: &str, one: &str, two: &str| format!("name,price,gain,{title}\nA,90,10,{one}\nB,80,9,{two}");
    assert_eq!(table(sheet("Währung", "EUR", "€")).unit.as_deref(), Some("€"));
    assert_refused(&sites(sheet("", "USD", "EUR")), &["row 3", "currency"]);
    assert_refused(&sites(sheet("Ccy", "USD", "XOF")), &["row 3", "XOF", "currency"]);
    assert_eq!(sites(sheet("Unit", "k€", "M€")), "A 90000 10000; B 80000000 9000000");
    assert_refused(&sites(sheet("Period", "annual", "monthly")), &["row 3", "month"]);
    assert_eq!(sites("name,price (USD),gain (USD),local currency\nA,90,10,JPY\nB,80,9,EUR"), "A 90 10; B 80 9");
}

#[test]
fn leaves_out_statistics_and_keeps_a_site_called_max() {
    let top = "name,price,gain\nA,90,10\nB,80,9\n";
    assert_eq!(
        sites(format!("{top}Max,90,10\nMinimum price,80,9\nMoyenne,85,9.5\nCount,2,2\n75th percentile,87,9.7")),
        "A 90 10; B 80 9"
    );
    assert_eq!(sites(format!("{top}Max,70,8")), "A 90 10; B 80 9; Max 70 8");
}

#[test]
fn makes_no_region_of_a_placeholder() {
    for word in ["Undisclosed", "Not disclosed", "Confidential location", "Various", "k.A.", "#REF!", "TBC"] {
        assert_eq!(table(format!("name,town,price,gain\nA,{word},90,10")).sites[0].region, None, "{word}");
    }
}

#[test]
fn reads_windows_pounds_and_any_encoding_that_is_named() {
    assert_eq!(table(b"name,price,gain\nA,\xa390,\xa310").unit.as_deref(), Some("£"));
    let polish = b"name,price,gain\n\xa3\xf3d\x9f,90,10";
    let named = |label: &str| with(|options| options.encoding = Some(label.into()));
    assert_eq!(read(polish, &named("windows-1250")).unwrap().sites[0].id, "Łódź");
    assert_refused(&sites_with(polish, &named("utf-8")), &["`encoding`"]);
    assert_refused(&sites_with(polish, &named("klingon")), &["klingon"]);
}

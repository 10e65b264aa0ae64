//! Numbers, headers and rows in text files.

use landgrab_formats::table::{Decimal, is_table, read};
use landgrab_game::{Amount, MAX_SITES};

use crate::helpers::*;

/// Many figures here are toys, whose ratios would be refused as absurd.
fn options(change: impl FnOnce(&mut TableOptions)) -> TableOptions {
    with(|options| {
        options.trust_units = true;
        change(options);
    })
}

fn sites(text: &str) -> String {
    sites_with(text, &options(|_| {}))
}

fn priced(cells: &[&str]) -> String {
    sites(&cells.iter().fold("name\tprice\tgain\n".to_owned(), |text, cell| format!("{text}A\t{cell}\t1\n")))
}

#[test]
fn reads_numbers_as_people_write_them() {
    for cell in [
        "1200000",
        "1,200,000",
        "1.200.000",
        "1 200 000,00",
        "1\u{a0}200\u{202f}000 €",
        "1'200'000",
        "12,00,000",
        "$1,200,000.00",
        "US$ 1.2M",
        "1,2 M€",
        "EUR 1200k",
        "1.2 million",
        "1,2 millones de euros",
        "£1.2m",
        "$1.2MM",
        ".0012bn",
        "1.2E+06",
        "1,2e6",
        "１２０００００",
        "Price: $1,200,000",
        "Asking price $1.2M",
        "about 1200000",
        "~1.2M",
        "1.200.000,- €",
        "$1,200,000*",
        "$1.2M (negotiable)",
        "1200 kEUR",
        "SEK 1200000",
        "$1.200M",
    ] {
        assert_eq!(priced(&[cell]), "A 1200000 1", "{cell}");
    }
}

#[test]
fn takes_no_range_date_bound_or_other_figure_for_a_price() {
    for cell in [
        "1-2M",
        "100k to 200k",
        "$1M+",
        "<500k",
        "from 100k",
        "Price from: 100k",
        "03/02/2026",
        "12:30",
        "1,20,0",
        "$3395,000",
        "100²",
        "Revenue: $1M",
        "$900/mo",
        "120 m2",
        "12 units",
        "N/A",
        "-",
        "#REF!",
        "NaN",
        "",
    ] {
        assert_refused(&priced(&["5", cell]), &["row 3", cell, "`skip_incomplete`"]);
    }
}

#[test]
fn refuses_a_loss_however_it_is_written() {
    let skipping = options(|options| options.skip_incomplete = true);
    for cell in
        ["-120", "(120)", "($1,200)", "$(120)", "−120", "120-", "-$120", "$-120", "- 120 €", "EBITDA: -5k", "-1.200"]
    {
        assert_refused(
            &sites_with(format!("name;price;ebitda\nA;9;1\nB;9;{cell}"), &skipping),
            &["row 3", cell, "loss"],
        );
    }
}

#[test]
fn settles_the_decimal_mark_only_on_evidence() {
    assert_eq!(priced(&["1.200", "2.000.000"]), "A 1200 1; A (2) 2000000 1");
    assert_eq!(priced(&["1.200", "2.5"]), "A 1.2 1; A (2) 2.5 1");
    assert_eq!(priced(&["1,200", "0.175"]), "A 1200 1; A (2) 0.175 1");
    assert_eq!(priced(&["400,000", "1.2M"]), "A 400000 1; A (2) 1200000 1");
    assert_eq!([priced(&["$540,000"]), priced(&["540.000 €"])], ["A 540000 1"; 2]);
    assert_eq!(sites("name,price,gain\nA,\"400,000\",\"1,250\"\nB,1.125M,9"), "A 400000 1250; B 1125000 9");
    assert_refused(&sites("name,price,gain\nA,\"1,200\",150"), &["`decimal"]);
    assert_refused(&sites("nombre,precio,ebitda\nA,\"4,000\",1"), &["`decimal"]);
    assert_eq!(priced(&["1.125M"]), "A 1125000 1");
    assert_eq!(sites("name;price;gain\nA;1.200;15,5"), "A 1200 15.5");
    for cells in [&["1.200", "900"][..], &["1,200"], &["$1.200"], &["1,200 €"], &["400.000", "1.2M"], &["1.250 M€"]]
    {
        assert_refused(&priced(cells), &["row 2", cells[0], "`decimal"]);
    }
    assert_refused(&priced(&["1,200.5", "3,5"]), &["row 3", "row 2"]);
}

#[test]
fn obeys_the_decimal_option_or_says_why_not() {
    let comma = options(|options| options.decimal = Some(Decimal::Comma));
    assert_eq!(sites_with("name;price;gain\nA;1.200;1,125", &comma), "A 1200 1.125");
    assert_refused(&sites_with("name;price;gain\nA;12.5;1", &comma), &["12.5", "decimal comma"]);
}

#[test]
fn rounds_float_noise_and_keeps_typed_digits() {
    for (cell, read) in [
        ("30000.000000000004", "30000"),
        ("4100.09999999998", "4100.1"),
        ("1629.99185004075", "1629.99185"),
        ("-1.4210854715202004e-14", "0"),
        ("132.59983712", "132.59983712"),
        ("9876543210987.65", "9876543210987.65"),
    ] {
        assert_eq!(priced(&[cell]), format!("A {read} 1"));
    }
}

#[test]
fn reads_scales_in_headers_and_in_a_row_of_units() {
    let table =
        read("name;Precio (miles de €);EBITDA k€\nA;220;18\nB;1,5M;90".as_bytes(), &TableOptions::default()).unwrap();
    assert_eq!(
        (table.unit.as_deref(), table.sites[0].cost, table.sites[1].cost),
        (Some("k€"), 220.into(), 1500.into())
    );
    assert_eq!(sites("name,Price ($M),EBITDA ($000s)\nA,1.5,200"), "A 1500000 200000");
    assert_eq!(sites("name,price,ebitda\n,M€,€\nA,1.5,200"), "A 1500000 200");
    assert_eq!(sites("nombre;precio;ebitda\nA;400 mil €;5"), "A 400000 5");
    assert_refused(&sites("name,price (k€),ebitda\nA,220,18"), &["both headers"]);
    assert_refused(&priced(&["$1.2 mil"]), &["k or M"]);
}

#[test]
fn adds_no_two_currencies_or_periods() {
    assert_refused(&priced(&["$5", "€5"]), &["row 3", "one currency"]);
    assert_refused(&sites("name,price (€),gain (USD)\nA,5,1"), &["one currency"]);
    assert_eq!(sites("name,price (CAD),gain\nA,$5,1/yr\nB,$5,1"), "A 5 1; B 5 1");
    assert_refused(&sites("name,price,gain\nA,50,12\nB,50,1/mo"), &["row 3", "month"]);
}

#[test]
fn finds_columns_by_many_names() {
    for header in [
        "Business Name,Price per sqft,Asking Price,Gross Income,Cash Flow (SDE)",
        "id,operating_cost,purchase_price,ebitda_margin,ebitda2025",
        "title,Price/EBITDA,askingPrice,revenue,netIncome",
        "GIMNASIO,Precio/m²,PRECIO DE TRASPASO,Facturación,Beneficio anual",
        "Property,Value,Price,Cap Rate,NOI/yr",
        "Who,Units,Inversión,EBITDA %,Flujo de caja",
    ] {
        assert_eq!(sites(&format!("Price list\nAs of,2026\n\n{header}\nA,3,100,7,20")), "A 100 20", "{header}");
    }
}

#[test]
fn chooses_between_no_two_columns_that_would_do() {
    assert_refused(&sites("name,price,offer price,gain\nA,9,8,1"), &["\"price\"", "\"offer price\"", "`cost_column`"]);
    assert_refused(&sites("name,price,EBITDA 2024,EBITDA 2025\nA,9,1,2"), &["2024", "2025", "`gain_column`"]);
    assert_refused(&sites("name,price,ebitda\nA,9,N/A"), &["\"ebitda\" has no number", "`multiple`"]);
    assert_refused(&sites("name,price,revenue\nA,9,1"), &["revenue", "`gain_column`", "`multiple`"]);
    let (twice, lettered) = ("name,price,price,gain\nA,9,8,1", options(|o| o.cost_column = Some("C".into())));
    assert_refused(&sites(twice), &["column B", "column C"]);
    assert_eq!(sites_with(twice, &lettered), "A 8 1");
    let bonus = options(|options| options.region_bonus = Amount::ratio(1, 10));
    assert_refused(
        &sites_with("name,city,state,price,gain\nA,Waco,TX,9,1", &bonus),
        &["city", "state", "`region_column`"],
    );
}

#[test]
fn reads_headers_in_other_languages_when_told_which_is_which() {
    let text = "Liste\nKohde;Hinta;Voitto\nA;9;1\nB;8;2";
    assert_refused(&sites(text), &["row 2", "Hinta", "`cost_column`"]);
    let named = options(|o| (o.cost_column, o.gain_column) = (Some("hinta".into()), Some("C".into())));
    assert_eq!(sites_with(text, &named), "A 9 1; B 8 2");
    assert_refused(&sites("A,9,1\nB,8,2"), &["no header"]);
}

#[test]
fn derives_gains_from_a_cap_rate_or_a_multiple() {
    for rate in ["7.25%", "7,25 %", "7.25", "0.0725", "7.250%", "7.25% cap", "Cap Rate: 7.25%"] {
        assert_eq!(sites(&format!("name;price;Cap Rate\nA;1000;{rate}")), "A 1000 72.5", "{rate}");
    }
    assert_refused(&sites("name,price,yield\nA,9,7\nB,9,0.07"), &["row 3", "% sign"]);
    assert_refused(&sites("name,price,ebitda\nA,9,7%"), &["percentage"]);
    assert_eq!(sites("name,price,cap rate\nA,1234567,7.25%"), "A 1234567 89506.1075");
    let thirds = options(|options| options.multiple = Some(3.into()));
    assert_eq!(sites_with("name,price\nA,100000\nB,200000", &thirds), "A 100000 33333.33; B 200000 66666.67");
}

#[test]
fn leaves_out_totals_and_keeps_sites_that_only_sound_like_one() {
    let top = "name,region,price,gain\nA,North,10,1\nTotal Fitness,North,25,2\n";
    for rest in [
        "TOTAL:,,99,9",
        "Total North,,35,3",
        "North Total,,36,3\nGrand Total,,36,3",
        ",,35,3",
        ",Subtotal,35,3",
        "Total (2 gyms),,35,3",
        "Portfolio,,35,3",
        "Average,,17.5,1.5",
        "Total,,35,3\nFigures are unaudited",
        "Source: brokers' lists of 2026",
        "\nDo not forward",
        "name,region,price,gain",
    ] {
        assert_eq!(sites(&format!("{top}{rest}")), "A 10 1; Total Fitness 25 2", "{rest}");
    }
    assert_eq!(sites(&format!("{top}C,North,35,3")), "A 10 1; Total Fitness 25 2; C 35 3");
    assert_eq!(sites("price,gain\n1,1\n2,2\n3,3"), "row 2 1 1; row 3 2 2; row 4 3 3");
    assert_refused(&sites(&format!("{top}Unpriced,,,")), &["row 4", "`skip_incomplete`"]);
    assert_refused(&sites(&format!("{top}\nname,region,gain,price\nC,South,1,10")), &["row 5", "second table"]);
}

#[test]
fn notices_cells_that_a_comma_or_a_quote_has_moved() {
    assert_refused(&sites("name,price,gain\nA,1,200,150"), &["row 2", "quotes"]);
    assert_refused(&sites("name,price,gain,town\nA,900,24,5,Leeds"), &["row 2", "quotes"]);
    assert_refused(&sites("name,price,gain,notes\nA,9,1,\"new\nB,8,2,old\n"), &["row 2", "never closed"]);
    assert_eq!(sites("name, price, gain\n\"A, B\", \"1,200.5\", 1"), "A, B 1200.5 1");
    assert_eq!(sites("| name | price | gain |\n|---|--:|--:|\n| A | 9 | 1 |"), "A 9 1");
}

#[test]
fn numbers_rows_as_a_spreadsheet_does() {
    assert_refused(&sites("name,price,gain\r\n\r\n\"two\r\nlines\",9,1\r\n\r\nB,?,1"), &["row 5"]);
}

#[test]
fn gives_repeated_names_ids_that_no_other_row_has() {
    assert_eq!(sites("name,price,gain\nA,9,1\nA,8,1\nA (2),7,1\n,6,1"), "A 9 1; A (3) 8 1; A (2) 7 1; row 5 6 1");
}

#[test]
fn matches_regions_across_spellings_and_pays_for_two_sites_or_more() {
    let text = "name;zona;price;gain\nA;Alcalá;9;1\nB; ALCALA. ;9;2\nC;Getafe;9;4\nD;n/a;9;1\nE;N/A;9;1";
    let table = read(text.as_bytes(), &options(|options| options.region_bonus = Amount::ratio(1, 10))).unwrap();
    let [bonus] = &table.bonuses[..] else { panic!("{:?}", table.bonuses) };
    assert_eq!(
        (bonus.name.as_deref(), bonus.gain.to_string(), &bonus.sites[..]),
        (Some("Alcalá"), "0.3".into(), &[0, 1][..])
    );
}

#[test]
fn refuses_more_sites_than_a_scenario_holds() {
    assert_refused(&sites(&format!("name,price,gain\n{}", "A,9,1\n".repeat(MAX_SITES + 1))), &["4,096"]);
}

#[test]
fn tells_tables_from_scenarios() {
    assert!(is_table(b"Title\nname;price\nA;9") && is_table(b"sep=,\nname,price\nA,9"));
    for text in [
        "target = 1\nsite = [\n{id = 1, cost = 2},\n{id = 2, cost = 2},]",
        "{\"a\":1,\n\"b\":2,\n}",
        "eje:(a,1,1)\n(b,1,1)",
    ] {
        assert!(!is_table(text.as_bytes()), "{text}");
    }
}

//! Amounts and shares in options.

use landgrab_formats::{read_amount, read_share};

use crate::helpers::*;

fn amount(text: &str) -> String {
    read_amount(text).map_or_else(|error| format!("error: {error}"), |typed| typed.amount().to_string())
}

#[test]
fn reads_amounts_as_people_type_them() {
    for text in [
        "1.2M",
        "1.2m",
        "1200k",
        "$1,200,000",
        "1,200,000",
        "1_200_000",
        "1 200 000",
        "1,2 M€",
        "€1.2 million",
        "1.2e6",
        "1.200M",
    ] {
        assert_eq!(amount(text), "1200000", "{text}");
    }
    assert_eq!(
        ["$600,000", "600,000", "$1,250", "1.200", "1/3", "0.5k"].map(amount),
        ["600000", "600000", "1250", "1.2", "1/3", "500"]
    );
}

#[test]
fn refuses_what_is_ambiguous_with_the_cure() {
    for (text, cure) in [
        ("1,200", "1200 or as 1.2"),
        ("1.200 €", "1200 or as 1.2"),
        ("1,200k", "1200 or as 1.2"),
        ("1,5", "write 1.5"),
        ("5 mil", "k or M"),
        (".2M", "single quotes"),
        ("-5k", "negative"),
        ("5%", "600k"),
        ("1-2M", "600k"),
        ("5k m", "600k"),
        ("5k/month", "600k"),
        ("lots", "600k"),
    ] {
        assert_refused(&amount(text), &[cure]);
    }
}

#[test]
fn warns_of_a_second_scale_or_another_currency() {
    let warning = |text: &str, unit: &str| read_amount(text).unwrap().warning(unit);
    assert_says(&warning("1.2M", "k€").unwrap(), &["1200000 k€", "write 1200"]);
    assert_says(&warning("£5", "€").unwrap(), &["£ is not converted"]);
    assert_eq!([warning("1.2M", "€"), warning("$5", "CAD"), warning("1200", "k€")], [None, None, None]);
}

#[test]
fn reads_shares() {
    let share = |text| read_share(text).map_or_else(|error| format!("error: {error}"), |share| share.to_string());
    assert_eq!(["55%", "0.55", "7,5 %", "1/3", "1"].map(share), ["0.55", "0.55", "0.075", "1/3", "1"]);
    assert_refused(&share("55"), &["55%"]);
}

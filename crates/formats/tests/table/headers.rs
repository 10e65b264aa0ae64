//! Headers that are easy to misread.

use crate::helpers::*;

const READ: &str = "A 420000 60000; B 300000 50000";

#[test]
fn joins_a_header_of_two_rows() {
    for header in [
        "Name,Price,EBITDA,\n,,Margin,Amount",
        ",Deal,EBITDA,\nName,Price,Margin,Amount",
        "Name,Asking,Staff,Annual\n,Price,count,EBITDA",
        ",Price list,,\nName,Price,Revenue,EBITDA",
        "Site,Price,EBITDA,\nName,Asking,Margin,Amount",
        "Name,Financials,,\n,Price,Revenue,EBITDA",
    ] {
        assert_eq!(sites(format!("{header}\nA,420000,0.15,60000\nB,300000,0.12,50000")), READ, "{header}");
    }
    let years = "Name,Price,EBITDA,\n,,2024,2025\nA,420000,1,60000\nB,300000,2,50000";
    assert_refused(&sites(years), &["EBITDA 2024", "EBITDA 2025", "`gain_column`"]);
    assert_eq!(sites_with(years, &with(|options| options.gain_column = Some("EBITDA 2025".into()))), READ);
}

#[test]
fn finds_units_above_below_and_in_a_title() {
    for header in [
        ",$,$k\nName,Price,EBITDA",
        "Name,Price,EBITDA\n,(€),(TEUR)",
        "Name,Price (€),EBITDA\n,-,k€",
        "Name,Prix (€),EBE (milliers d'euros)",
    ] {
        assert_eq!(sites(format!("{header}\nA,420000,60\nB,300000,50")), READ, "{header}");
    }
    let unit = |top: &str| table(format!("{top}\nName,Price,EBITDA\nA,420,60")).unit.unwrap_or_default();
    assert_eq!(["All amounts in thousands of euros", "Pipeline (€000)", ",Financials (k€),"].map(unit), ["k€"; 3]);
    assert_eq!(
        ["Gyms under $2M", "\"Gyms under $500,000\"", "Annex (B)", "Gyms in Mill", "Prepared by,Bob M"].map(unit),
        [""; 5]
    );
}

#[test]
fn knows_names_and_totals_in_six_languages() {
    for (header, total) in [
        ("Objekt;Kaufpreis;Jahresüberschuss", "Summe"),
        ("Nom;Prix de vente;Résultat net", "Sous-total"),
        ("Nome;Preço;Lucro líquido", "Total geral"),
        ("Azienda;Prezzo richiesto;Utile netto", "Totale"),
    ] {
        assert_eq!(sites(format!("{header}\nA;420000;60000\nB;300000;50000\n{total};720000;110000")), READ, "{header}");
    }
}

#[test]
fn takes_no_share_price_for_the_cost() {
    assert_eq!(sites("Target,Stock Price,EV,EBITDA\nA,85,400,60"), "A 400 60");
    for whole in ["Enterprise Value", "Deal value", "Market Cap"] {
        assert_refused(&sites(format!("Target,Price,{whole},EBITDA\nA,85,400,60")), &[whole, "`cost_column`"]);
    }
}

#[test]
fn takes_no_site_for_a_header() {
    let text = "name,price,profit\nA,420000,60000\nC,Price on request,Profit not disclosed\nB,300000,50000";
    assert_eq!(sites_with(text, &with(|options| options.skip_incomplete = true)), READ);
}

#[test]
fn names_sites_by_a_column_that_tells_them_apart() {
    assert_eq!(sites("Company,Branch,Price,EBITDA\nFitCo,A,420000,60000\nFitCo,B,300000,50000"), READ);
    assert_eq!(sites("Property size,Who,Price,EBITDA\n120,A,420000,60000\n90,B,300000,50000"), READ);
    assert_eq!(sites("id,price,gain\n7,90,10"), "7 90 10");
}

#[test]
fn takes_a_unit_that_agrees_with_the_table() {
    let labelled =
        |header: &str, unit: &str| sites_with(format!("{header}\nA,90,10"), &with(|o| o.unit = Some(unit.into())));
    for (header, unit) in [("name,price,gain", "k€"), ("name,price (k),gain (k)", "k€"), ("name,price ($),gain", "CAD")]
    {
        assert_eq!(labelled(header, unit), "A 90 10");
    }
    for (header, unit) in
        [("name,price (k€),gain (k€)", "€"), ("name,price (€),gain", "k€"), ("name,price (€),gain", "$")]
    {
        assert_refused(&labelled(header, unit), &["`unit`", "converts nothing"]);
    }
}

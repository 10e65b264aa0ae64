//! What a workbook knows besides its values.

use crate::helpers::*;
use crate::samples::*;

/// Its sheets each show one fact, and its first is hidden.
const XLS: &[u8] = include_bytes!("facts.xls");

fn xls(sheet: &str) -> String {
    sites_with(XLS, &with(|options| options.sheet = Some(sheet.to_owned())))
}

/// The same lines as an XLSX file and as an ODS file, with `@` replaced by a cell of each kind.
fn both(lines: &str, cells: [&str; 2]) -> [Vec<u8>; 2] {
    [xlsx(&[&xlsx_rows(&lines.replace('@', cells[0]))], &[], &[]), ods("", &[&ods_rows(&lines.replace('@', cells[1]))])]
}

fn formatted(header: &str, cost: &str, gain: &str, code: &str) -> String {
    sites(xlsx(&[&xlsx_rows(&format!("{header}\nA|{cost}|<c s='1'><v>{gain}</v></c>"))], &[code], &[]))
}

#[test]
fn reads_a_number_as_its_format_shows_it() {
    for (gain, code) in [
        ("60", "\"$\"0\"k\""),
        ("60", "0\\ \\k\\€"),
        ("60", "#,##0 \"T€\""),
        ("0.06", "[$£-809]0.00\"m\""),
        ("60000", "#,##0,\"k\""),
        ("60000", "0.0,,\" M\";[Red]-0.0,,\" M\""),
        ("60000", "[>=1000000]0.0,,\"M\";[>=1000]0,\"k\";0"),
        ("60000", "#,##0,"),
        ("60000", "_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\)"),
        ("60000", "0.00E+00"),
        ("60000", "General"),
    ] {
        assert_eq!(formatted("name|price|gain", "420000", gain, code), "A 420000 60000", "{code}");
    }
    assert_eq!(formatted("name|price (k€)|gain (k€)", "420", "60000", "#,##0,"), "A 420 60");
    assert_eq!(formatted("name|price|yield", "1000", "0.072", "0.0%"), "A 1000 72");
    assert_eq!(formatted("name|price|yield", "1000", "7.2", "0.0\"%\""), "A 1000 72");
    assert_refused(&formatted("name|price|gain", "100", "0.15", "0%"), &["15%", "percentage"]);
    assert_refused(&formatted("name|price (€)|gain", "100", "15", "[$$-409]0"), &["formatted in $", "currency"]);
    assert_refused(&formatted("name|price|gain", "100", "46000", "d/m/yy"), &["\"gain\""]);
}

#[test]
fn reads_the_formats_of_ods_and_xls() {
    let styles = "<n:number-style s:name='N'><n:number n:display-factor='1000'/><n:text> M</n:text></n:number-style>\
                  <s:style s:name='up' s:family='table-cell' s:data-style-name='zero'/>\
                  <n:number-style s:name='zero'><n:text>-</n:text><s:map s:apply-style-name='N'/></n:number-style>\
                  <s:style s:name='ce' s:family='table-cell' s:parent-style-name='up'/>";
    let columns = "<t:table-column t:number-columns-repeated='2'/><t:table-column t:default-cell-style-name='ce'/>";
    let sheet = columns.to_owned() + &ods_rows("name|price|gain\nA|420000|60");
    assert_eq!(sites(ods(styles, &[&sheet])), "A 420000 60000");
    let gain = |cell: &str| sites(ods("", &[&ods_rows(&format!("name|price (€)|gain\nA|100|<t:table-cell {cell}/>"))]));
    assert_refused(&gain("o:value-type='percentage' o:value='0.15'"), &["percentage"]);
    assert_refused(&gain("o:value-type='currency' o:currency='USD' o:value='15'"), &["currency"]);
    assert_eq!(xls("Scale"), "A 420000 60000");
    assert_refused(&xls("Percent"), &["percentage"]);
    assert_refused(&xls("Currency"), &["currency"]);
}

#[test]
fn refuses_formulas_that_were_never_worked_out() {
    let skipping = with(|options| options.skip_incomplete = true);
    let unsaved = ["<c><f>B2/5</f></c>", "<t:table-cell t:formula='of:=1'/>"];
    let zero = ["<c><f>B2/5</f><v>0</v></c>", "<t:table-cell t:formula='of:=1' o:value-type='float' o:value='0'/>"];
    for file in [
        both("name|price|gain\nA|100|20\nB|100|@", unsaved),
        both("name|price|gain|owner\nA|100|20|\nB|100|10|@", unsaved),
        both("name|price|gain\nA|100|@\nB|100|@", zero),
    ]
    .concat()
    {
        assert_refused(&sites_with(file, &skipping), &["formula", "recalculate"]);
    }
    assert_refused(&xls("Unsaved"), &["formula"]);
    for file in both("name|price|gain|remark\nA|100|20|@\nTotal|@|@", unsaved) {
        assert_eq!(sites(file), "A 100 20");
    }
    for file in both("name|price|gain\nA|100|20\nB|90|@", zero) {
        assert_says(&doubts(file), &["formula", "\"B\" (row 3)"]);
    }
}

#[test]
fn takes_neither_an_error_code_nor_a_comment_for_a_value() {
    let failed = "<t:table-cell t:formula='of:=1/0' o:value-type='float' o:value='0'><x:p>#DIV/0!</x:p></t:table-cell>";
    for file in both("name|price|gain\nA|100|20\nB|90|@", ["<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", failed]) {
        assert_refused(&sites(file), &["row 3", "#DIV/0!"]);
    }
    let commented = "<t:table-cell><o:annotation><x:p>ask</x:p></o:annotation><x:p>A<x:s/>&amp; B</x:p></t:table-cell>";
    let guided = "<c t='inlineStr'><is><r><t>A </t></r><r><t>&amp; B</t></r><rPh><t>ask</t></rPh></is></c>";
    for file in both("name|price|gain\n@|100|20", [guided, commented]) {
        assert_eq!(sites(file), "A & B 100 20");
    }
}

#[test]
fn reads_hidden_rows_and_columns_with_a_warning() {
    let (top, row) = ("name|price|gain\nA|100|20", "Old|90|10");
    let in_xlsx = format!(
        "<col min='3' max='3' hidden='1'/>{}{}",
        xlsx_rows(top),
        xlsx_rows(row).replace("<row", "<row hidden='1'")
    );
    let columns = "<t:table-column t:number-columns-repeated='2'/><t:table-column t:visibility='collapse'/>";
    let in_ods = format!(
        "{columns}{}{}",
        ods_rows(top),
        ods_rows(row).replace("<t:table-row", "<t:table-row t:visibility='filter'")
    );
    let in_xls = landgrab_formats::table::read(XLS, &with(|options| options.sheet = Some("Hidden".into()))).unwrap();
    for notes in [doubts(xlsx(&[&in_xlsx], &[], &[])), doubts(ods("", &[&in_ods])), in_xls.notes.join("\n")] {
        assert_says(&notes, &["counted as a site: \"Old\" (row 3)", "\"gain\", a column that is hidden"]);
    }
}

#[test]
fn takes_a_hidden_sheet_only_when_asked() {
    let hidden = "<s:style s:name='ta1' s:family='table'><s:table-properties t:display='false'/></s:style>";
    let file = ods(hidden, &[&ods_rows("name|price|gain\nOld|90|10"), &ods_rows("name|price|takings\nNew|100|20")]);
    assert_refused(&sites(&file), &["takings", "Hidden sheets (\"S1\")"]);
    assert_eq!(sites_with(&file, &with(|options| options.sheet = Some("s1".into()))), "Old 90 10");
    assert!(sites(XLS).starts_with("error: \"Scale\", "), "the first of the visible sheets");
}

#[test]
fn spreads_a_merged_label_and_refuses_a_merged_price() {
    let merged = |lines: &str, area: &str, value: &str| {
        let in_xlsx = xlsx_rows(&lines.replace('@', value)) + &format!("<mergeCell ref='{area}'/>");
        let cell = format!("<t:table-cell t:number-rows-spanned='2'><x:p>{value}</x:p></t:table-cell>");
        [xlsx(&[&in_xlsx], &[], &[]), ods("", &[&ods_rows(&lines.replace('@', &cell))])]
    };
    for file in merged("name|price|gain|region\nA|100|20|@\nB|90|10|\nC|80|9|", "D2:D3", "7") {
        let regions = table(file).sites.into_iter().map(|site| site.region.unwrap_or_default()).collect::<Vec<_>>();
        assert_eq!(regions, ["7", "7", ""]);
    }
    for file in merged("name|price|gain|owner\nA|100|20|@\nB|90|10|", "D2:D3", "us") {
        assert!(table(file).sites.iter().all(|site| site.owner.is_some()));
    }
    for file in merged("name|price|gain\nA|@|20\nB||10", "B2:B3", "300") {
        assert_refused(&sites_with(file, &with(|options| options.skip_incomplete = true)), &["row 2", "merged"]);
    }
    assert_refused(&xls("Merged"), &["row 2", "merged"]);
}

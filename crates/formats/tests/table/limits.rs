//! Files that would be huge if they were read naively.

use crate::helpers::*;
use crate::samples::*;

const SITES: &str = "name|price|gain\nA|100|20";

#[test]
fn stops_reading_a_long_or_wide_text_file() {
    assert_refused(&sites(format!("name,price,gain\n{}", "A,9,1\n".repeat(600_000))), &["20,000 filled rows", "4,096"]);
    assert_refused(&sites(format!("name,price,gain\nA,9,1{}", ",".repeat(5 << 20))), &["row 2", "4 MiB"]);
}

#[test]
fn reads_past_a_long_string_that_another_sheet_repeats() {
    let other = "<row><c t='s'><v>0</v></c></row>".repeat(50_000);
    assert_eq!(sites(xlsx(&[&other, &xlsx_rows(SITES)], &[], &[&"long ".repeat(6000)])), "A 100 20");
}

#[test]
fn writes_out_no_more_repeats_than_it_can_use() {
    let repeated = |cell: &str| {
        format!(
            "<t:table-row t:number-rows-repeated='4000000000'><t:table-cell \
                t:number-columns-repeated='99999999999'>{cell}</t:table-cell></t:table-row>"
        )
    };
    assert_eq!(sites(ods("", &[&(ods_rows(SITES) + &repeated(""))])), "A 100 20");
    assert_eq!(sites(ods("", &[&repeated("<x:p>1</x:p>"), &ods_rows(SITES)])), "A 100 20");
    assert_refused(&sites(ods("", &[&(ods_rows(SITES) + &repeated("<x:p>x</x:p>"))])), &["1,000,000 filled cells"]);
}

#[test]
fn reads_all_of_a_sheet_that_is_longer_than_its_top() {
    let lines = (0..300).fold("name|price|gain".to_owned(), |text, n| format!("{text}\nS{n}|{}|20", 100 + n));
    for file in [xlsx(&["", &xlsx_rows(&lines), ""], &[], &[]), ods("", &["", &ods_rows(&lines), ""])] {
        assert_eq!(table(file).sites.len(), 300);
    }
}

//! Numbers as people read them.

use landgrab_game::Amount;

/// An exact amount with its thousands marked: `19,850,000.5`.
pub fn write_amount(amount: Amount) -> String {
    let digits = amount.to_string();
    let (whole, rest) = digits.split_at(digits.find(['.', '/']).unwrap_or(digits.len()));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",") + rest
}

/// `1 site`, `4,096 sites` or `2 bonuses`.
pub fn write_count(number: u64, noun: &str) -> String {
    let ending = match (number, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", write_amount(number.into()))
}

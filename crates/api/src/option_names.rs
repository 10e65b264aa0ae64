//! A message names an option as its field in backticks: `cost_column`, or `decimal = point`.

/// The fields that messages name. Other words in backticks, such as a scenario's keys, are no options.
const OPTIONS: [&str; 38] = [
    "after",
    "algorithm",
    "cash",
    "cost_column",
    "decimal",
    "depth",
    "encoding",
    "every_move",
    "from_column",
    "funding",
    "gain_column",
    "heuristic",
    "id_column",
    "lat_column",
    "lon_column",
    "max_nodes",
    "multiple",
    "opening",
    "owner_column",
    "players",
    "region_bonus",
    "region_cap",
    "region_column",
    "region_need",
    "restricted",
    "rival_cash",
    "rival_funding",
    "rival_name",
    "rival_target",
    "set",
    "sheet",
    "skip_incomplete",
    "start_year",
    "target",
    "trust_units",
    "unit",
    "us_name",
    "vary",
];

/// Writes an option, given its name and any value, in a front end's own way.
pub(crate) type Spelling<'a> = &'a dyn Fn(&str, Option<&str>) -> String;

/// Adds the options that `message` names to `found`, each once.
pub(crate) fn collect(message: &str, found: &mut Vec<String>) {
    replace(message, |name, _| {
        if !found.iter().any(|known| known == name) {
            found.push(name.to_owned());
        }
        None
    });
}

/// `message` with each of `options` as `spell` writes it.
pub(crate) fn respell(message: &str, options: &[String], spell: Spelling) -> String {
    replace(message, |name, value| options.iter().any(|option| option == name).then(|| spell(name, value)))
}

fn replace(message: &str, mut with: impl FnMut(&str, Option<&str>) -> Option<String>) -> String {
    let (mut replaced, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        let option = after.split_once('`').and_then(|(inside, next)| {
            let (name, value) = inside.split_once(" =").map_or((inside, None), |(name, value)| (name, Some(value)));
            Some((OPTIONS.contains(&name).then(|| with(name, value.map(str::trim_start)))??, next))
        });
        // A stray backtick, as in a name, must not hide the options after it.
        let (text, next) = option.unwrap_or(("`".to_owned(), after));
        replaced.extend([before, &text]);
        rest = next;
    }
    replaced + rest
}

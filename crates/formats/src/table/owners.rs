//! Who owns each site already.

use std::collections::HashMap;

use landgrab_game::Firm;

use super::columns::{Column, Columns, cell_error};
use super::errors::{Result, error};
use super::grid::Row;
use super::notes::Notes;
use super::options::TableOptions;
use super::words::{BLANK, LEGAL_FORMS, Terms, WITHHELD, fold, listed, quoted};

const US: Terms = Terms(
    "us|we|our|ours|me|mine|own|j1|nosotros|nuestro|nuestra|propio|propia|wir|uns|eigen|nous|nos|nosso|nossa|noi|\
     nostro",
);
const RIVAL: Terms = Terms(
    "rival|the rival|them|theirs|competitor|competition|j2|ellos|competidor|competencia|konkurrent|konkurrenz|\
     wettbewerber|concurrent|concorrente|rivale",
);
const FREE: Terms = Terms(
    "free|nobody|no one|unowned|available|for sale|on the market|independent|libre|nadie|disponible|en venta|\
     independiente|frei|niemand|unabhangig|zu verkaufen|a vendre|independant|livre|a venda|independente|libero|\
     in vendita|indipendente",
);

const OTHER: Terms = Terms(
    "other|others|third party|3rd party|not for sale|otro|tercero|andere|dritte|autre|tiers|outro|terceiro|altro|terzi",
);
/// Words for a firm that are long enough for a slip in them to be told from another name.
const FIRM_WORDS: [(&str, Firm); 3] = [("ours", Firm::Us), ("rival", Firm::Rival), ("competitor", Firm::Rival)];

const NAME_OPTIONS: [&str; 2] = ["`us_name`", "`rival_name`"];

/// Who holds a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    Firm(Firm),
    ThirdParty,
}

impl Owner {
    pub fn firm(self) -> Option<Firm> {
        if let Owner::Firm(firm) = self { Some(firm) } else { None }
    }
}

/// What a cell of the owner column says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry<'a> {
    Sure(Owner),
    /// So like this name of a firm that it may be a slip for it, or a branch of it.
    Like(&'a str, Firm),
    /// A name that is neither firm's, as far as their names are known.
    Stranger,
}

/// A firm's name, in the forms that are compared.
struct Spelling {
    folded: String,
    /// Without legal forms, so that `Summit Group Ltd` is `summit`.
    core: String,
    /// The same without spaces.
    key: String,
}

impl Spelling {
    fn new(text: &str) -> Spelling {
        let folded = fold(text);
        let core = Some(LEGAL_FORMS.removed_from(&folded)).filter(|core| !core.is_empty()).unwrap_or(folded.clone());
        Spelling { key: core.replace(' ', ""), folded, core }
    }

    /// Whether one has the other in it, they begin with the same word, one is the other's initials, or they
    /// differ by a slip.
    fn is_like(&self, other: &Spelling) -> bool {
        let holds = |whole: &Spelling, part: &Spelling| {
            let initials = || whole.folded.split(' ').filter_map(|word| word.chars().next()).collect::<String>();
            format!(" {} ", whole.core).contains(&format!(" {} ", part.core))
                || part.key.len() >= 5 && whole.key.contains(&part.key)
                || part.key.len() >= 2 && initials() == part.key
        };
        let first = |name: &Spelling| name.core.split(' ').next().filter(|word| word.len() >= 5).map(str::to_owned);
        let slips = (self.key.len().min(other.key.len()) / 3).min(3).max(usize::from(self.key.len() >= 4));
        holds(self, other)
            || holds(other, self)
            || first(self).is_some() && first(self) == first(other)
            || self.key.len().abs_diff(other.key.len()) <= slips && strsim::osa_distance(&self.key, &other.key) <= slips
    }
}

/// The two firms, as an owner column may spell them.
pub(super) struct Firms<'a> {
    names: [Option<&'a str>; 2],
    spellings: [Option<Spelling>; 2],
}

impl<'a> Firms<'a> {
    pub fn new(options: &'a TableOptions) -> Result<Firms<'a>> {
        let names = options.firm_names().map(|name| name.filter(|name| !fold(name).is_empty()));
        match names.map(|name| name.map(Spelling::new)) {
            [Some(us), Some(rival)] if us.folded == rival.folded => {
                Err(error("both firms have the same name", "give `us_name` and `rival_name` different ones"))
            }
            spellings => Ok(Firms { names, spellings }),
        }
    }

    pub fn has_names(&self) -> bool {
        self.names != [None; 2]
    }

    /// Whether a cell says that its site is for sale.
    pub fn is_nobody(text: &str) -> bool {
        let words = fold(text);
        // `#N/A` is a failed look-up, and `?` a doubt.
        !text.starts_with(['#', '?', '=']) && (BLANK.has(&words) || FREE.has(&words) || words == "0")
    }

    /// Whether one of `texts` is a firm.
    pub fn are_named_in<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> bool {
        texts.into_iter().any(|text| matches!(self.entry(text), Entry::Sure(Owner::Firm(_)) | Entry::Like(..)))
    }

    /// The same, for a column that is not called an owner column. There `US` is likelier a country.
    pub fn are_surely_named_in<'t>(&self, texts: impl IntoIterator<Item = &'t str>) -> bool {
        /// A column with more different texts than this is no column of owners, and is slow to search.
        const MOST: usize = 200;
        let texts = texts.into_iter().take(MOST + 1).filter(|text| text.len() <= 60).collect::<Vec<_>>();
        let is_sure = |text: &&str| ["rival", "ours"].iter().any(|word| text.eq_ignore_ascii_case(word));

        texts.len() <= MOST
            && texts.iter().any(|text| is_sure(text) || self.has_names() && self.named(&Spelling::new(text)).is_some())
    }

    fn the_one(&self, test: impl Fn(&Spelling) -> bool) -> Option<Firm> {
        match self.spellings.each_ref().map(|name| name.as_ref().is_some_and(&test)) {
            [true, false] => Some(Firm::Us),
            [false, true] => Some(Firm::Rival),
            _ => None,
        }
    }

    fn named(&self, cell: &Spelling) -> Option<Firm> {
        self.the_one(|name| name.folded == cell.folded).or_else(|| self.the_one(|name| name.key == cell.key))
    }

    fn entry(&self, text: &str) -> Entry<'a> {
        let cell = Spelling::new(text);
        let by_word = || [US, RIVAL].iter().position(|terms| terms.has(&cell.folded)).map(|index| Firm::BOTH[index]);
        if let Some(firm) = self.named(&cell).or_else(by_word) {
            return Entry::Sure(Owner::Firm(firm));
        }
        if Firms::is_nobody(text) {
            return Entry::Sure(Owner::Nobody);
        }
        if OTHER.has(&cell.folded) {
            return Entry::Sure(Owner::ThirdParty);
        }
        let is_like = |firm: &Firm| self.spellings[firm.index()].as_ref().is_some_and(|name| name.is_like(&cell));
        let by_name = Firm::BOTH.into_iter().find(is_like).and_then(|firm| Some((self.names[firm.index()]?, firm)));
        let is_slip = |(word, _): &(&str, Firm)| {
            cell.key.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(word, &cell.key) <= 1
        };
        by_name
            .or_else(|| FIRM_WORDS.into_iter().find(is_slip))
            .map_or(Entry::Stranger, |(name, firm)| Entry::Like(name, firm))
    }
}

/// The owner of each row. A stranger is a third party, but only once it is sure that it is neither firm.
pub(super) fn read(rows: &[&Row], columns: &Columns, options: &TableOptions, notes: &mut Notes) -> Result<Vec<Owner>> {
    let Some(column) = &columns.owner else { return Ok(vec![Owner::Nobody; rows.len()]) };
    let firms = Firms::new(options)?;
    let (mut known, mut owners, mut strangers, mut others) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
    for &row in rows {
        let text = row.text(column.index);
        let owner = match *known.entry(text).or_insert_with(|| firms.entry(text)) {
            Entry::Sure(owner) => owner,
            Entry::Like(name, firm) => {
                let help = format!(
                    "if so, spell it alike in the column and in {}; if not, write \"other\" for a third party, or \
                     nothing for a site that is for sale",
                    NAME_OPTIONS[firm.index()]
                );
                return Err(cell_error(row, column, &format!("may be another spelling of {}", quoted(name)), &help));
            }
            Entry::Stranger if text.starts_with(['#', '?']) || WITHHELD.occur_in(&fold(text)) => {
                let help = "write the owner there, or nothing for a site that is for sale";
                return Err(cell_error(row, column, "does not say who owns the site", help));
            }
            Entry::Stranger => {
                strangers.push(row);
                Owner::ThirdParty
            }
        };
        others.extend((owner == Owner::ThirdParty).then_some(row));
        owners.push(owner);
    }
    let counts = Firm::BOTH.map(|firm| owners.iter().filter(|owner| owner.firm() == Some(firm)).count());
    if !strangers.is_empty() {
        check_third_parties(&strangers, column, &firms, counts)?;
    }
    if !others.is_empty() {
        let describe = |row: &&Row| format!("{} of {}", columns.site(row), quoted(row.text(column.index)));
        let sites = listed(others.iter().map(describe));
        notes
            .doubt(format!("not for sale, with the owner \"other\", as the owner is neither firm: {sites}"))
            .at(others)
            .under(column);
    }
    let name =
        |firm: Firm| firms.names[firm.index()].map_or(["our firm", "the rival"][firm.index()].to_owned(), quoted);
    let [ours, theirs] = counts.map(|count| format!("{count} site{}", if count == 1 { "" } else { "s" }));
    notes
        .decision(format!("from the start, {} owns {ours} and {} owns {theirs}", name(Firm::Us), name(Firm::Rival)))
        .under(column);
    Ok(owners)
}

/// Refuses owners who could be a firm whose name was not given. `counts` are the sites of each firm.
fn check_third_parties(rows: &[&Row], column: &Column, firms: &Firms, counts: [usize; 2]) -> Result<()> {
    let mut names = rows.iter().map(|row| quoted(row.text(column.index))).collect::<Vec<_>>();
    names.sort();
    names.dedup();
    let is_open = |index: &usize| firms.names[*index].is_none() && (counts[*index] == 0 || !firms.has_names());
    let open = (0..2).filter(is_open).map(|index| NAME_OPTIONS[index].to_owned()).collect::<Vec<_>>();
    if counts == [0; 2] {
        let (title, names) = (quoted(&column.title), listed(names));
        let help = "say how it spells the firms with `us_name` and `rival_name`, or give `owner_column = none` if \
            every site is for sale";
        return Err(error(format!("the column {title} names neither firm: it holds {names}"), help));
    }
    if open.is_empty() {
        return Ok(());
    }
    let help = format!(
        "give {}, even for a firm that owns nothing yet; the sites of any other owner then belong to a third party. \
         Not placed: {}",
        listed(open),
        listed(names)
    );
    Err(cell_error(rows[0], column, "may be one of the two firms, or a third party", &help))
}

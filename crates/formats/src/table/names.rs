//! What columns are called, in English and Spanish.

use super::unit::Unit;
use super::words::{Terms, fold};

const COST: Terms = Terms("price|prices|cost|costs|asking|precio|precios|coste|costes|costo|pvp");
const LOOSE_COST: Terms =
    Terms("valuation|enterprise value|ev|investment|consideration|traspaso|inversion|valoracion|importe|value|valor");
const GAIN: Terms = Terms(
    "gain|gains|ebitda|ebit|noi|sde|profit|profits|cash flow|cashflow|fcf|earnings|net income|operating income|\
     beneficio|beneficios|ganancia|ganancias|utilidad|utilidades|resultado|flujo caja|flujo de caja|\
     renta neta|ingreso neto|ingresos netos",
);
const LOOSE_GAIN: Terms = Terms("income");
const RATE: Terms = Terms("cap rate|caprate|capitalization rate|capitalisation rate|yield|rentabilidad|capitalizacion");
/// Words that make a price or a gain into something else: a ratio, a running cost, a remark.
const OTHER_MEASURE: Terms = Terms(
    "per|por|sqft|sq|sf|sqm|m2|psf|ratio|multiple|multiplo|x|margin|margen|growth|crecimiento|change|variacion|\
     reduction|rebaja|pct|percent|porcentaje|date|fecha|currency|moneda|income tax|income taxes|notes|notas|type|tipo|rank",
);
const RUNNING_COST: Terms = Terms(
    "operating|running|staff|labor|labour|maintenance|renovation|closing|goods|rent|rental|inventory|fixed|\
     operativo|operativos|personal|mantenimiento|reforma|alquiler|fijo|fijos",
);
const NOT_NET: Terms = Terms("gross|household|median|ingreso bruto|ingresos brutos");
/// From the likeliest.
const ID: Terms = Terms(
    "id|site|name|nombre|title|titulo|target|objetivo|business|negocio|company|empresa|property|propiedad|inmueble|\
     asset|activo|listing|gym|gimnasio|store|tienda|shop|clinic|clinica|local|centro|sitio|establecimiento|\
     address|direccion|ref|reference|referencia|code|codigo",
);
const NOT_ID: Terms = Terms("broker|agent|agente|contact|contacto|seller|vendedor|type|tipo|status|estado|url|link");
/// From the likeliest.
const REGION: Terms = Terms(
    "region|market|mercado|zone|zona|territory|territorio|municipality|municipio|town|city|ciudad|localidad|poblacion|\
     district|distrito|borough|neighborhood|neighbourhood|barrio|submarket|county|comarca|location|ubicacion|\
     localizacion|area|province|provincia|state|comunidad|comunidad autonoma",
);
const OWNER: Terms = Terms("owner|owned by|held by|propietario|dueno|titular");
const SPANISH: Terms = Terms("precio|precios|coste|costo|traspaso|inversion|importe|valor|beneficio|ganancia");

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Id,
    Cost,
    Gain,
    /// The gain as a share of the cost.
    Rate,
    Region,
    Owner,
}

impl Role {
    /// The word in messages and in the option's name.
    pub fn word(self) -> &'static str {
        match self {
            Role::Id => "id",
            Role::Cost => "cost",
            Role::Gain | Role::Rate => "gain",
            Role::Region => "region",
            Role::Owner => "owner",
        }
    }
}

/// A column's name, taken apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub unit: Unit,
    /// Folded, without the unit.
    pub words: String,
    /// Whether it is one thing over another, as `Price/unit` is and `EBITDA/yr` is not.
    is_ratio: bool,
}

impl Name {
    pub fn new(text: &str) -> Name {
        let (mut unit, words) = Unit::split(&spaced(text));
        // `Price B` comes after `Price A`; billions are `$B` or `bn`.
        unit.scale = unit.scale.filter(|_| unit.currency.is_some() || !Terms("b").occur_in(&fold(text)));
        let words: String = Terms("per turn|por turno").removed_from(&words);
        let mut name = Name { unit, words, is_ratio: false };
        if let Some((top, bottom)) = text.split_once('/') {
            let (top, bottom) = (Unit::split(top).1, Unit::split(bottom).1);
            let both_name = |terms: Terms| terms.occur_in(&top) && terms.occur_in(&bottom);
            name.is_ratio = !bottom.is_empty() && !both_name(COST) && !both_name(GAIN);
        }
        name
    }

    /// How well it suits `role`, if at all: the lower the better.
    pub fn rank(&self, role: Role) -> Option<usize> {
        let words: &str = &self.words;
        let is_amount: bool = !self.is_ratio && !self.unit.is_percent && !OTHER_MEASURE.occur_in(words);
        let tier = |sure: Terms, loose: Terms| [sure, loose].iter().position(|terms| terms.occur_in(words));
        let (cost, gain) = (tier(COST, LOOSE_COST), tier(GAIN, LOOSE_GAIN));
        // `Site name` and `nombre del gimnasio` rank after every name that is a term and no more.
        let label = |terms: Terms| terms.rank(words).or(terms.rank_within(words).map(|rank| rank + 100));
        let is_label: bool = cost.is_none() && gain.is_none();
        match role {
            Role::Cost => cost
                .filter(|_| is_amount && gain.is_none() && self.unit.period.is_none() && !RUNNING_COST.occur_in(words)),
            Role::Gain => gain.filter(|_| is_amount && cost != Some(0) && !NOT_NET.occur_in(words)),
            Role::Rate => (RATE.occur_in(words) || words == "cap").then_some(0),
            Role::Id => label(ID).filter(|_| {
                let is_other: bool = NOT_ID.occur_in(words) || OWNER.occur_in(words) || REGION.occur_in(words);
                is_label && !is_other
            }),
            Role::Region => label(REGION).filter(|_| is_label && !OTHER_MEASURE.occur_in(words)),
            Role::Owner => OWNER.rank(words).map(|_| 0),
        }
    }

    pub fn is_spanish(&self) -> bool {
        SPANISH.occur_in(&self.words)
    }
}

/// `text` with `askingPrice` and `EBITDA2025` parted into words.
fn spaced(text: &str) -> String {
    let mut parted = String::new();
    let (mut last, mut letters): (char, usize) = (' ', 0);
    for letter in text.chars() {
        // Counting letters keeps `kEUR` and `m2` whole.
        if letters >= 3 && (letter.is_ascii_digit() || last.is_lowercase() && letter.is_uppercase()) {
            parted.push(' ');
            letters = 0;
        }
        parted.push(letter);
        (last, letters) = (letter, if letter.is_alphabetic() { letters + 1 } else { 0 });
    }
    parted
}

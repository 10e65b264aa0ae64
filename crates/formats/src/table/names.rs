//! What columns are called, in English, Spanish, German, French, Portuguese and Italian.

use super::unit::Unit;
use super::words::{Terms, WITHHELD, fold};

/// The value of a whole company ranks with a price, since beside it `Price` is often that of a share.
const COST: Terms = Terms(
    "price|prices|cost|costs|asking|precio|precios|coste|costes|costo|pvp|enterprise value|preis|kaufpreis|\
     verkaufspreis|angebotspreis|kaufsumme|kosten|anschaffungskosten|prix|cout|preco|custo|prezzo|ev|deal value|\
     transaction value|equity value|market cap|market capitalization|market capitalisation|unternehmenswert|\
     valeur entreprise|valor empresa",
);
const LOOSE_COST: Terms = Terms(
    "valuation|investment|consideration|traspaso|inversion|valoracion|importe|value|valor|\
     bewertung|investition|ablose|wert|valorisation|investissement|valeur|investimento|avaliacao|trespasse|\
     valutazione|valore",
);
const GAIN: Terms = Terms(
    "gain|gains|ebitda|ebit|noi|sde|profit|profits|cash flow|cashflow|fcf|earnings|net income|operating income|\
     beneficio|beneficios|ganancia|ganancias|utilidad|utilidades|resultado|flujo caja|flujo de caja|renta neta|\
     ingreso neto|ingresos netos|owner benefit|gewinn|jahresgewinn|reingewinn|nettogewinn|jahresuberschuss|\
     uberschuss|ergebnis|betriebsergebnis|jahresergebnis|reinertrag|benefice|benefices|resultat|ebe|excedent brut|\
     revenu net|lucro|lucros|ganho|lajida|fluxo de caixa|utile|utili|profitto|guadagno|risultato|reddito netto|\
     flusso di cassa|mol|margine operativo lordo",
);
const LOOSE_GAIN: Terms = Terms("income|ertrag|reddito");
const RATE: Terms = Terms(
    "cap rate|caprate|capitalization rate|capitalisation rate|yield|rentabilidad|capitalizacion|rendite|rendement|\
     rentabilite|taux de capitalisation|rentabilidade|rendimento|redditivita",
);
/// Words that make a price or a gain into something else: a ratio, a running cost, a remark.
const OTHER_MEASURE: Terms = Terms(
    "per|por|sqft|sq|sf|sqm|m2|psf|ratio|multiple|multiplo|x|margin|margen|growth|crecimiento|change|variacion|\
     reduction|rebaja|pct|percent|porcentaje|date|fecha|currency|moneda|income tax|income taxes|notes|notas|type|\
     tipo|rank|share|shares|stock price|unit price|eps|ccy|pro|je|qm|marge|faktor|datum|wahrung|aktie|par|taux|\
     devise|action|accion|margem|moeda|acao|margine|mq|valuta|azione",
);
/// Phrases in which such a word means nothing of the kind.
const NO_MEASURE: Terms = Terms("pro forma|share deal|share purchase|margine operativo lordo");
const RUNNING_COST: Terms = Terms(
    "operating|running|staff|labor|labour|maintenance|renovation|closing|goods|rent|rental|inventory|fixed|\
     operativo|operativos|personal|mantenimiento|reforma|alquiler|fijo|fijos|membership|ticket|laufende|miete|loyer|\
     exploitation|renda|aluguel|operacional|affitto|gestione",
);
const NOT_NET: Terms = Terms("gross|household|median|ingreso bruto|ingresos brutos|bruto|benefice brut|utile lordo");
/// From the likeliest.
const ID: Terms = Terms(
    "id|site|name|nombre|title|titulo|target|objetivo|business|negocio|company|empresa|property|propiedad|inmueble|\
     asset|activo|listing|gym|gimnasio|store|tienda|shop|clinic|clinica|local|centro|sitio|establecimiento|address|\
     direccion|ref|reference|referencia|code|codigo|bezeichnung|objekt|unternehmen|firma|betrieb|filiale|nom|\
     entreprise|societe|etablissement|cible|nome|loja|imovel|azienda|societa|negozio|immobile|denominazione|\
     practice|deal|adresse|anschrift|endereco|morada|indirizzo",
);
const NOT_ID: Terms = Terms(
    "broker|agent|agente|contact|contacto|seller|vendedor|type|tipo|status|estado|url|link|category|sector|industry|\
     notes|note|comment|comments|remarks|notas|source|date|email|phone|revenue|sales|size|count",
);
/// From the likeliest.
const REGION: Terms = Terms(
    "region|market|mercado|zone|zona|territory|territorio|municipality|municipio|town|city|ciudad|localidad|\
     poblacion|district|distrito|borough|neighborhood|neighbourhood|barrio|submarket|county|comarca|location|\
     ubicacion|localizacion|area|province|provincia|state|comunidad|comunidad autonoma|regiao|regione|markt|gebiet|\
     stadt|ort|gemeinde|bezirk|landkreis|standort|bundesland|marche|ville|commune|quartier|departement|localisation|\
     cidade|concelho|bairro|localizacao|citta|comune|localita",
);
const OWNER: Terms = Terms(
    "owned by|held by|operated by|controlled by|acquired by|belongs to|owner|owners|ownership|owned|operator|holder|\
     proprietor|acquirer|parent|propietario|propietaria|dueno|titularidad|titular|operador|eigentumer|eigentuemer|\
     eigentumerin|eigentum|inhaber|besitzer|betreiber|detenu par|proprietaire|exploitant|operateur|detenteur|\
     proprietario|dono|proprieta|titolare|gestore|operatore|owns",
);
/// Words that leave an owner an owner, as `financing` and `salary` do not.
const OWNER_QUALIFIER: Terms = Terms(
    "current|currently|present|existing|ultimate|legal|now|today|already|s|firm|group|brand|chain|status|actual|\
     atual|actuel|attuale|aktueller|derzeitiger|del|du|do|des|who|it|as|at|by|or",
);
const FROM: Terms = Terms(
    "available from|available in|available as of|available since|available on|for sale from|\
     on sale from|on the market from|on market from|from turn|from year|date available|year available|\
     turn available|available date|available year|available turn|availability date|availability year|\
     disponible desde|disponible a partir|en venta desde|verfugbar ab|verfuegbar ab|disponible des|\
     disponivel a partir|disponivel desde|disponibile dal|disponibile da",
);
const FROM_QUALIFIER: Terms = Terms("year|yr|turn|date|calendar|or|expected|earliest|est|de|du|ano|jahr|annee|anno");
const LAT: Terms = Terms("latitude|lat|latitud|latitudine|breitengrad");
const LON: Terms = Terms("longitude|lon|lng|long|longitud|longitudine|langengrad|laengengrad");
const DEGREES_QUALIFIER: Terms = Terms("site|location|geo|gps|wgs|wgs84|84|decimal|dd|deg|degrees|n|e|x|y");
const ADDRESS: Terms = Terms("address|street|direccion|domicilio|adresse|anschrift|endereco|morada|indirizzo");
const NOT_ADDRESS: Terms = Terms("email|mail|web|ip|city|state|zip|postcode|country|broker|agent|contact|seller|owner");
const CURRENCY: Terms =
    Terms("currency|currencies|ccy|curr|moneda|divisa|wahrung|waehrung|devise|monnaie|moeda|valuta");
const UNIT: Terms = Terms("unit|units|scale|period|frequency|basis|unidad|einheit|unite|unidade|unita");
/// Names from languages that write a decimal comma.
const CONTINENTAL: Terms = Terms(
    "precio|precios|coste|costo|traspaso|inversion|importe|valor|beneficio|ganancia|preis|kaufpreis|verkaufspreis|\
     kosten|gewinn|ergebnis|ertrag|prix|cout|benefice|resultat|preco|custo|lucro|prezzo|valore|utile|profitto",
);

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
    /// When a site comes up for sale.
    From,
    Lat,
    Lon,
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
            Role::From => "from",
            Role::Lat => "lat",
            Role::Lon => "lon",
        }
    }
}

/// A column's name, taken apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub unit: Unit,
    /// Folded, without the unit.
    pub words: String,
    /// Folded, with words such as `year` that may be taken for a unit.
    whole: String,
    /// Whether it is one thing over another, as `Price/unit` is and `EBITDA/yr` is not.
    is_ratio: bool,
}

impl Name {
    /// What is added to the rank of a label that is more than a term.
    pub const PARTIAL: usize = 1000;

    pub fn new(text: &str) -> Name {
        let (mut unit, words) = Unit::split(&spaced(text));
        // `Price B` comes after `Price A`; billions are `$B` or `bn`.
        unit.scale = unit.scale.filter(|_| unit.currency.is_some() || !Terms("b").occur_in(&fold(text)));
        let words = Terms("per turn|por turno").removed_from(&words);
        let mut name = Name { unit, words, whole: fold(&spaced(text)), is_ratio: false };
        if let Some((top, bottom)) = text.split_once('/') {
            let (top, bottom) = (Unit::split(top).1, Unit::split(bottom).1);
            let both_name = |terms: Terms| terms.occur_in(&top) && terms.occur_in(&bottom);
            name.is_ratio = !bottom.is_empty() && !both_name(COST) && !both_name(GAIN);
        }
        name
    }

    /// How well it suits `role`, if at all: the lower the better.
    pub fn rank(&self, role: Role) -> Option<usize> {
        let words = &self.words;
        // `Price on request` is what a listing says in place of an amount.
        let is_measure = || !OTHER_MEASURE.occur_in(&NO_MEASURE.removed_from(words)) && !WITHHELD.occur_in(words);
        let is_amount = || !self.is_ratio && !self.unit.is_percent && is_measure();
        let tier = |sure: Terms, loose: Terms| [sure, loose].iter().position(|terms| terms.occur_in(words));
        let (cost, gain) = (tier(COST, LOOSE_COST), tier(GAIN, LOOSE_GAIN));
        // `Site name` and `nombre del gimnasio` rank after every name that is a term and no more.
        let label = |terms: Terms| terms.rank(words).or(terms.rank_within(words).map(|rank| rank + Name::PARTIAL));
        let is_label = cost.is_none() && gain.is_none();
        let qualified = |terms: Terms, qualifiers: Terms| {
            let is_bare =
                |_: &usize| terms.removed_from(&self.whole).split_whitespace().all(|word| qualifiers.has(word));
            terms.rank_within(&self.whole).filter(is_bare).map(|_| 0)
        };
        match role {
            Role::From => qualified(FROM, FROM_QUALIFIER),
            Role::Lat => qualified(LAT, DEGREES_QUALIFIER),
            Role::Lon => qualified(LON, DEGREES_QUALIFIER),
            Role::Cost => cost.filter(|_| {
                is_amount() && gain.is_none() && self.unit.period.is_none() && !RUNNING_COST.occur_in(words)
            }),
            Role::Gain => gain.filter(|_| is_amount() && cost != Some(0) && !NOT_NET.occur_in(words)),
            Role::Rate => (RATE.occur_in(words) || words == "cap").then_some(0),
            Role::Id => label(ID).filter(|_| {
                let is_other = NOT_ID.occur_in(words) || OWNER.occur_in(words) || REGION.occur_in(words);
                is_label && !is_other
            }),
            Role::Region => label(REGION).filter(|_| is_label && !OTHER_MEASURE.occur_in(words)),
            Role::Owner => OWNER.rank_within(words).filter(|_| {
                let rest = OWNER.removed_from(words);
                rest.split_whitespace().all(|word| {
                    OWNER_QUALIFIER.has(word) || word.parse::<u32>().is_ok() || ID.has(word) && word != "address"
                })
            }),
        }
    }

    pub fn is_continental(&self) -> bool {
        CONTINENTAL.occur_in(&self.words)
    }

    /// The first role that it suits.
    pub fn role(&self) -> Option<Role> {
        let all = [Role::Cost, Role::Gain, Role::Rate, Role::Owner, Role::Region, Role::Id];
        all.into_iter().find(|&role| self.rank(role).is_some())
    }

    /// The amount that it speaks of, as `EBITDA currency` speaks of the gain.
    pub fn subject(&self) -> Option<Role> {
        let mut roles = [(GAIN, Role::Gain), (COST, Role::Cost)].into_iter();
        roles.find(|(terms, _)| terms.occur_in(&self.words)).map(|(_, role)| role)
    }

    /// Whether its column is of something other than names, such as links or remarks.
    pub fn rules_out_id(&self) -> bool {
        [NOT_ID, OWNER, CURRENCY].iter().any(|terms| terms.occur_in(&self.words))
    }

    /// Whether it may be an owner column, though a brand is often only a sign over the door.
    pub fn is_brand(&self) -> bool {
        Terms("brand|group|chain|firm|company|marca|grupo|cadena|marke|gruppe|kette|enseigne|groupe|gruppo")
            .has(&self.words)
    }

    pub fn mentions_owner(&self) -> bool {
        OWNER.occur_in(&self.words)
    }

    pub fn mentions_availability(&self) -> bool {
        Terms("available|availability|disponible|disponibilidad|verfugbar|disponivel|disponibile").occur_in(&self.whole)
    }

    pub fn is_address(&self) -> bool {
        ADDRESS.occur_in(&self.words) && !NOT_ADDRESS.occur_in(&self.words)
    }

    /// Whether it says what currency each row is in.
    pub fn is_currency(&self) -> bool {
        CURRENCY.occur_in(&self.words)
    }

    /// Whether it may say each row's scale or period.
    pub fn is_unit(&self) -> bool {
        UNIT.occur_in(&self.words)
    }
}

/// `text` with `askingPrice` and `EBITDA2025` parted into words.
fn spaced(text: &str) -> String {
    let mut parted = String::new();
    let (mut last, mut letters) = (' ', 0);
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

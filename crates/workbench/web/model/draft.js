// Edits to a draft. Each gives a new one that shares what it leaves alone, so that undo is cheap and a change shows by identity.

/** @returns {Draft} */
export function blankDraft() {
  return { top: { name: "New market" }, us: {}, rival: {}, sites: [], bonuses: [], caps: [], notes: [] };
}

/** @param {Row | undefined} row @param {string} key @returns {string} */
export function textOf(row, key) {
  const value = row?.[key];
  return typeof value === "string" ? value : "";
}

/** @template {Row} Own @param {Own} row @param {Row} values @returns {Own} */
function merged(row, values) {
  return /** @type {Own} */ (
    Object.fromEntries(Object.entries({ ...row, ...values }).filter(([, value]) => value !== ""))
  );
}

/** @param {Draft} draft @param {Form} form @param {Values} values @returns {Draft} */
export function withValues(draft, form, values) {
  return { ...draft, [form]: merged(draft[form], values) };
}

/** Changes some rows. One just past the end is added. @param {Draft} draft @param {List} list @param {[number, Row][]} changes @returns {Draft} */
export function withRows(draft, list, changes) {
  const rows = [...draft[list]];
  for (const [at, values] of changes) rows[at] = merged(rows[at] ?? (list === "sites" ? {} : { sites: [] }), values);
  return { ...draft, [list]: rows };
}

/** @param {Draft} draft @param {List} list @param {number} at @returns {Draft} */
export function withoutRow(draft, list, at) {
  const shorter = { ...draft, [list]: draft[list].toSpliced(at, 1) };
  if (list !== "sites") return shorter;
  /** @type {(set: Row) => Row} */
  const renumbered = (set) => ({
    ...set,
    sites: set.sites?.filter((site) => site !== at).map((site) => (site > at ? site - 1 : site)),
  });
  return { ...shorter, bonuses: draft.bonuses.map(renumbered), caps: draft.caps.map(renumbered) };
}

/** @param {string} region @returns {string} */
export function regionKey(region) {
  return region.trim().normalize().toLowerCase();
}

/** The rows of each region's sites, by its key. @param {Draft} draft @returns {Map<string, number[]>} */
export function regionsOf(draft) {
  const regions = Map.groupBy(draft.sites.keys(), (at) => regionKey(textOf(draft.sites[at], "region")));
  regions.delete("");
  return regions;
}

/** @type {WeakMap<Row[], Map<string, number[]>>} */
const regionsBySites = new WeakMap();

/** The rows of the sites of a bonus or a cap. @param {Draft} draft @param {Row} set @returns {number[]} */
export function membersOf(draft, set) {
  const regions = regionsBySites.get(draft.sites) ?? regionsOf(draft);
  regionsBySites.set(draft.sites, regions);
  const region = regionKey(textOf(set, "region"));
  return (region ? regions.get(region) : set.sites) ?? [];
}

/** @param {Draft} draft @returns {string[]} */
export function regionNames(draft) {
  return [...regionsOf(draft).values()].map(([first]) => textOf(draft.sites[first], "region"));
}

/** @param {Draft} draft @param {Firm} firm @returns {string} */
export function firmName(draft, firm) {
  return draft[firm].name?.trim() || (firm === "us" ? "Us" : "Rival");
}

/** @param {Draft} draft @returns {Choices} */
export function firmChoices(draft) {
  return [
    ["us", firmName(draft, "us")],
    ["rival", firmName(draft, "rival")],
  ];
}

/** @param {Draft} draft @returns {string} */
export function gainName(draft) {
  return draft.top.gain_label?.trim() || "Gain";
}

/** About what a typed amount comes to, to sort by or to suggest values near. Only the server reads one for an answer. @param {string} text @returns {number} */
export function roughly(text) {
  const [, digits, divisor, scale] =
    text.replace(/[,_\s]/g, "").match(/(-?[\d.]+(?:e[-+]?\d+)?)(?:\/(\d+))?([kmb])?/i) ?? [];
  return (Number(digits) / Number(divisor ?? 1)) * 1000 ** (scale ? "kmb".indexOf(scale.toLowerCase()) + 1 : 0);
}

/** `text` times `factor`, to three digits. @param {string} text @param {number} factor @returns {string} */
export function scaled(text, factor) {
  const amount = Number((roughly(text) * factor).toPrecision(3));
  return Number.isFinite(amount) ? `${amount}${text.includes("%") ? "%" : ""}` : "";
}

/** The same text for equal values, whatever the order of their keys. @param {unknown} value @returns {string} */
export function canonical(value) {
  return JSON.stringify(value, (_, own) =>
    own?.constructor === Object ? Object.fromEntries(Object.entries(own).sort(([a], [b]) => (a < b ? -1 : 1))) : own,
  );
}

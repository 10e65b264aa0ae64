// The JSON that the server takes and gives, as far as the page reads it.

type Firm = "us" | "rival";
type Values = Record<string, string>;
/** A site, or with `sites` a bonus or a cap. Every other key holds text. */
type Row = { sites?: number[]; [key: string]: string | number[] | undefined };
type Form = "top" | Firm;
type List = "sites" | "bonuses" | "caps";
type Draft = Record<Form, Values> & Record<List, Row[]> & { notes: string[] };
type Problem = {
  part: Form | List | null;
  row: number | null;
  key: string | null;
  cause: string;
  help: string | null;
  is_warning: boolean;
};

type Case = { name: string; draft: Draft; file_revision?: string | null };
type Varied = { path: string; values: string };
type Work = {
  landgrab_work: 1;
  cases: Case[];
  period: string;
  sweep: Varied[];
  game: { saved: string; basis: string } | null;
};
/** The places of the cases, and the other keys, in which a work differs from the one that it was made from. */
type Changes = { cases: number[]; keys: ("period" | "sweep" | "game")[] };

type TableOptions = Record<string, string | number | boolean | null>;
type LoadOptions = { table?: TableOptions; after?: string | null };
type Amendments = {
  corrections: { row: number; column: number; text: string }[];
  left_out: number[];
  adds_header?: boolean;
};
type Finding = {
  kind: "error" | "doubt" | "omission" | "decision" | "remark";
  text: string;
  help: string | null;
  rows: number[];
  column: number | null;
};
type PreviewRow = { number: number; cells: Record<number, string> };
type Preview = {
  sheets: string[];
  sheet: string | null;
  rows: PreviewRow[];
  header: PreviewRow | null;
  columns: Record<string, number>;
  site_rows: number[];
  findings: Finding[];
};
type Opened = { draft: Draft | null; table: Preview | null; notes: { kind: string; text: string }[] };

/** A file on its way in. */
type Arrival = {
  name: string;
  file: Blob;
  options: LoadOptions;
  amendments: Amendments;
  /** The work that it makes, or joins as a case. */
  work: string;
  /** Set if it is the file that the server was started with. */
  revision: string | null;
};

type Given = { id: string; name: string; options: LoadOptions; can_save: boolean };
type Start = {
  version: string;
  examples: { name: string; about: string }[];
  works: { id: string; name: string | null; sites: number; cases: number; modified: number }[];
  folder: string;
  given: Given | null;
  limits: { seconds: number | null; bytes: number; certificate_bytes: number; cases: number };
};
type Status = { revision: string | null; file_revision: string | null };
type Fault = {
  cause: string;
  help?: string | null;
  place?: { source: string | null; line: number | null; excerpt: string | null };
  rejection?: { position: string; reply: string; other_scenario: boolean } | null;
};

type Heading = { firm_names: (string | null)[]; gain_label: string | null; unit: string | null };
type Offer = {
  id: string;
  cost: string;
  gain: string;
  rival_cost: string;
  rival_gain: string;
  outlay: [string, string];
  on_sale: boolean;
  region: string | null;
};
type Shown = {
  heading: Heading;
  standing: { cash: [string, string]; mover: Firm };
  free: Offer[];
  pass_forfeits: boolean;
};
type Worth = { site: Offer; loss: string; walk_away: string | null; substitute: string | null };
type Reported = {
  advice: {
    buy: string[] | null;
    expected: string;
    exact: boolean;
    winner: Firm | null;
    proved: boolean;
    seconds: number;
  };
  sites: { sites: Worth[]; exact: boolean };
  openings: object;
};
type Answer = {
  problems?: Problem[];
  report?: Reported;
  compared?: { cases: { advice: { exact: boolean } }[] };
  document?: { text: string };
  shown?: Shown;
  played?: { sides: { contestants: [string, string] }; line: { turns: number; outcome: object | null } };
  solved?: { move: { buy: string[] } | null };
  waited?: number;
  undone?: boolean;
};
type SiteFigures = {
  id: string;
  buyer: Firm | null;
  turn: number | null;
  fate: string;
  multiple: string;
  loss: string;
  walk_away: string;
};
type Panel = { html: string; summary: string | null; sites: SiteFigures[] };
type Answered = { answer: Answer; text?: string; panel?: Panel };
type Step = { request: string | object; seconds?: number; show?: "text" | "panel" };
type Script = { source?: object; resume?: boolean; page?: { period: string; inputs?: string[] }; steps: Step[] };

type Child = Node | string | null | undefined | false;
type Choices = [value: string, label: string][];

interface Window {
  trustedTypes?: {
    createPolicy(name: string, rules: { createHTML(html: string): string }): { createHTML(html: string): string };
  };
}

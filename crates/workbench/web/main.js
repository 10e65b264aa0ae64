// Chooses the screen by the address.

import { admit, fromGiven, waitingTables } from "./model/arrivals.js";
import { box, fill, h } from "./parts/dom.js";
import { catchFocus } from "./parts/focus.js";
import { failure } from "./parts/messages.js";
import { benchScreen } from "./screens/bench.js";
import { header } from "./screens/header.js";
import { importScreen } from "./screens/import.js";
import { startScreen } from "./screens/start.js";
import { call } from "./server.js";

/** Where the scenario that the server was started with has got to. @param {Start} start @param {Given} given @returns {Promise<string>} */
async function addressOf(start, given) {
  if (start.works.some(({ id }) => id === given.id)) return `?work=${given.id}&resumed`;
  const arrival = await fromGiven(given);
  const waiting = (await waitingTables()).find((it) => it.work === given.id && it.revision === arrival.revision);
  return waiting ? `?import=${waiting.key}` : admit(arrival);
}

/** @returns {Promise<void>} */
async function main() {
  /** @type {Start} */
  const start = await (await call("start")).json();
  if (start.given && !location.search) history.replaceState(null, "", await addressOf(start, start.given));
  const query = new URLSearchParams(location.search);
  const [work, table] = [query.get("work"), query.get("import")];
  if (work) await benchScreen(start, work, query);
  else if (table) await importScreen(table);
  else await startScreen(start);
}

// A page that comes back from the browser's cache would show old work.
addEventListener("pageshow", (event) => event.persisted && location.reload());
catchFocus();
fill(document.body, header(), box("page", h("p", { className: "busy", role: "status" }, "Opening")));
main().catch((error) => {
  const home = h("a", { href: "?home" }, "Go to the first screen");
  fill(
    document.body,
    header(),
    h("main", { className: "page" }, h("h1", {}, "This cannot be opened"), failure(error), home),
  );
});

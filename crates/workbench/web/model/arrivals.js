// From a file, pasted cells or an example to a work. A table waits in the browser's database while it is looked over.

import { answer, call, checkSize, put, Refusal, readWork, upload } from "../server.js";
import { completed, freeName, newId, newWork } from "./work.js";

/** The key of what the next screen should say about an arrival. */
export const NEWS = "news";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
async function inStore(use) {
  const opening = indexedDB.open("landgrab", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("tables", { keyPath: "key" });
  const transaction = (await result(opening)).transaction("tables", "readwrite");
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [found] = await Promise.all([result(use(transaction.objectStore("tables"))), committed]);
  opening.result.close();
  return found;
}

/** @returns {Promise<(Arrival & {key: string})[]>} */
export function waitingTables() {
  return inStore((store) => store.getAll());
}

/** @param {string} key @param {Arrival} arrival @returns {Promise<unknown>} */
export function keepWaiting(key, arrival) {
  return inStore((store) => store.put({ ...arrival, key }));
}

/** @param {string} key @returns {Promise<unknown>} */
export function stopWaiting(key) {
  return inStore((store) => store.delete(key));
}

/** @param {string} name @param {Blob} file @param {string} [work] @returns {Arrival} */
export function arrivalOf(name, file, work = newId()) {
  return { name, file, options: {}, amendments: { corrections: [], left_out: [] }, work, revision: null };
}

/** @param {File} file @param {Start} start @param {string} [work] @returns {Promise<Arrival>} */
export async function fromFile(file, start, work) {
  checkSize(file, start.limits.bytes, "check that it is the right file");
  // A copy, since the browser will not read a file again once it has changed on disk.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal({
      cause: `${file.name} cannot be read`,
      help: "choose a file, not a folder, and one that you may open",
    });
  });
  return arrivalOf(file.name, new Blob([bytes]), work);
}

/** @param {string} name @returns {Promise<Arrival>} */
export async function fromExample(name) {
  const found = await answer({ steps: [{ request: { example: { name } } }] });
  return arrivalOf(`${name}.toml`, new Blob([found.answer.document?.text ?? ""]));
}

/** @param {Given} given @returns {Promise<Arrival>} */
export async function fromGiven({ id, name, options }) {
  const response = await call("given");
  return { ...arrivalOf(name, await response.blob(), id), options, revision: response.headers.get("ETag") };
}

/** @param {Arrival} arrival @param {AbortSignal} [signal] @returns {Promise<Opened>} */
export async function read({ name, file, options, amendments }, signal) {
  return (await upload("open", { name, options, amendments }, file, signal)).json();
}

/** Takes it in, and gives the address to go to next. @param {Arrival} arrival @returns {Promise<string>} */
export async function admit(arrival) {
  if ((await arrival.file.slice(0, 200).text()).includes('"landgrab_work"')) {
    const id = newId();
    await call(`works/${id}`, { method: "PUT", body: await arrival.file.text() });
    return `?work=${id}`;
  }
  const { draft, table } = await read(arrival);
  if (draft && !table) return settle(arrival, draft);
  const key = newId();
  await keepWaiting(key, arrival);
  return `?import=${key}`;
}

/** Saves a draft as its work, or as one more case of it, and gives that one's address. @param {Arrival} arrival @param {Draft} opened @returns {Promise<string>} */
export async function settle({ work: id, name, revision }, opened) {
  // Otherwise it would be one of several that are listed with no title.
  const draft = { ...opened, top: { name: name.replace(/\.\w+$/, ""), ...opened.top } };
  /** @type {Status} */
  const status = await (await call(`works/${id}/status`)).json();
  const old = status.revision ? await readWork(id) : null;
  // A table gives no cash, and a scenario does.
  const [whole, news] = old && !draft.us.cash ? completed(draft, old.work.cases[0]) : [draft, ""];
  const work = old
    ? {
        ...old.work,
        cases: [...old.work.cases, { name: freeName(old.work.cases, name), draft: whole, file_revision: revision }],
      }
    : newWork(draft, revision);
  sessionStorage.setItem(NEWS, news);
  await put(`works/${id}`, work, old?.revision ?? null);
  return `?work=${id}&case=${work.cases.length - 1}`;
}

// The HTTP interface. Paths are relative, so each begins with the secret in the page's own address.

/** The status of a request that never reached the server. */
export const UNREACHED = 0;
/** That of one whose figures or options are wrong. */
export const UNACCEPTED = 422;

export class Refusal extends Error {
  /** @param {Fault} fault @param {number} status */
  constructor(fault, status = UNACCEPTED) {
    super(fault.cause);
    /** @type {Fault} */
    this.fault = fault;
    /** @type {number} */
    this.status = status;
  }
}

/** @template T @param {Promise<T>} transfer @returns {Promise<T>} */
async function connected(transfer) {
  try {
    return await transfer;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    throw new Refusal(
      { cause: "the server does not answer", help: "check that `landgrab serve` is running" },
      UNREACHED,
    );
  }
}

/** @param {string} path @param {RequestInit} [init] @returns {Promise<Response>} */
export async function call(path, init) {
  const response = await connected(fetch(`api/${path}`, init));
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Refusal(body?.error ?? { cause: `the server answers with status ${response.status}` }, response.status);
}

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] @returns {Promise<Response>} */
export function post(path, body, signal) {
  return call(path, { method: "POST", body: JSON.stringify(body), signal });
}

/**
 * Replaces what is at `revision`, or with `null` makes something new.
 * @param {string} path @param {unknown} body @param {string | null} revision
 * @returns {Promise<{revision: string, backup?: string | null}>}
 */
export async function put(path, body, revision) {
  const init = { method: "PUT", body: JSON.stringify(body), headers: revision ? { "If-Match": revision } : undefined };
  return connected((await call(path, init)).json());
}

/** @param {string} path @param {object} request @param {Blob} file @param {AbortSignal} [signal] @returns {Promise<Response>} */
export function upload(path, request, file, signal) {
  const body = new FormData();
  body.append("request", JSON.stringify(request));
  body.append("file", file);
  return call(path, { method: "POST", body, signal });
}

/** A browser hides the server's own refusal of an upload that it has not finished. @param {File} file @param {number} most @param {string} help @returns {void} */
export function checkSize(file, most, help) {
  if (file.size > most) throw new Refusal({ cause: `${file.name} is past the limit of ${most / 2 ** 20} MiB`, help });
}

/** @param {string} id @returns {Promise<{work: Work, revision: string | null}>} */
export async function readWork(id) {
  const response = await call(`works/${encodeURIComponent(id)}`);
  return { work: await connected(response.json()), revision: response.headers.get("ETag") };
}

/**
 * Each step's answer, as it comes. Leaving the loop, like the signal, stops the search.
 * @param {Script} script @param {AbortSignal} [signal] @returns {AsyncGenerator<Answered>}
 */
export async function* answers(script, signal) {
  const reader = (await post("ask", script, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unread, count] = ["", 0];
  try {
    for (;;) {
      const chunk = reader && (await connected(reader.read()));
      if (!chunk || chunk.done) break;
      const lines = (unread + chunk.value).split("\n");
      unread = lines.pop() ?? "";
      for (const event of lines.map((line) => JSON.parse(line))) {
        signal?.throwIfAborted();
        if (event.error) throw new Refusal(event.error);
        if (!event.answer) continue;
        count += 1;
        yield event;
      }
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  if (count < script.steps.length)
    throw new Refusal({ cause: "the search ended with no answer", help: "try again" }, UNREACHED);
}

/** The answer to the last step. @param {Script} script @param {AbortSignal} [signal] @returns {Promise<Answered>} */
export async function answer(script, signal) {
  const all = await Array.fromAsync(answers(script, signal));
  return all[all.length - 1];
}

/**
 * Time limits that begin at `first`, grow by `growth`, and together fill `total`.
 * @param {number} first @param {number} growth @param {number} total @returns {number[]}
 */
export function stages(first, growth, total) {
  const times = [];
  // A thousandth is kept back, so that rounding cannot take the sum past the server's limit.
  let left = 0.999 * total;
  for (let time = first; time * (1 + growth) < left && times.length < 30; time *= growth) {
    times.push(time);
    left -= time;
  }
  return [...times, left];
}

import { store } from "./store.js";
import { locale, say } from "./words.js";

const TIMEOUT = 30_000;
const UPLOAD_TIMEOUT = 15 * 60_000;

/** A request that failed. Its message is ready to show, and its status is 0 if the server was not reached. */
export class Problem extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Whether the server has answered that nobody is signed in. */
export const signedOut = store(false);

/** Whether a read has failed for a reason that may pass, so that the screen may be out of date. */
export const behind = store(false);

/** @param {unknown} error @param {number} status */
export const failedWith = (error, status) => error instanceof Problem && error.status === status;

/** Returns an idempotency key. crypto.randomUUID is missing over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Calls the API, and returns its answer unread.
 * @param {string} method
 * @param {string} path under /v1/
 * @param {object} [body] sent as JSON, unless it is a form
 * @param {string} [key] makes it safe to send the command again
 */
export async function send(method, path, body, key) {
  const form = body instanceof FormData;
  const headers = new Headers({ "Accept-Language": locale.get() });
  if (body && !form) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);
  const signal = AbortSignal.timeout(form ? UPLOAD_TIMEOUT : TIMEOUT);
  const response = await fetch(`v1/${path}`, {
    method,
    headers,
    signal,
    body: form ? body : JSON.stringify(body),
  }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) signedOut.set(true);
  const { detail } = await response.json().catch(unreachable); // a proxy answered in Pencil's place
  throw new Problem(response.status, detail);
}

/** @returns {never} */
function unreachable() {
  throw new Problem(0, say("ui.unreachable"));
}

/**
 * Calls the API, and returns the JSON of its answer.
 * @type {(...request: Parameters<typeof send>) => Promise<any>}
 */
export async function call(...request) {
  const text = await (await send(...request)).text().catch(unreachable);
  return text ? JSON.parse(text) : undefined;
}

/** @param {string} path */
export const get = (path) =>
  call("GET", path).catch((error) => {
    if ([0, 429, 503].includes(error.status)) behind.set(true);
    throw error;
  });

/** @param {string} path @param {object} [body] @param {string} [key] */
export const post = (path, body = {}, key = undefined) => call("POST", path, body, key);

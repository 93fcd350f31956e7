import { isOpen } from "../pure/needs.js";
import { behind } from "./api.js";
import { refresh } from "./load.js";
import { loadSession } from "./session.js";
import { store } from "./store.js";
import { follow } from "./stream.js";

/** As long as the fade in cards.css. */
const LINGER = 4000;
const CATCH_UP_EVERY = 5000;
const RUN_EVENTS = [
  "assistant_status",
  "run_start",
  "run_complete",
  "phase",
  "task_start",
  "task_complete",
  "activity",
];

export const offline = store(false);

/** The events that were settled in the last few seconds, here or anywhere else. */
export const justSettled = store(/** @type {Api.Event[]} */ ([]));

/**
 * Takes in an event's new version, from the stream or from the answer to a command.
 * @param {Api.Event} event
 */
export function eventChanged(event) {
  refresh("events", "activity");
  if (justSettled.get().some(({ id, version }) => id === event.id && version >= event.version)) return;
  const others = justSettled.get().filter(({ id }) => id !== event.id);
  justSettled.set(isOpen(event) ? others : [...others, event]);
  setTimeout(() => justSettled.set(justSettled.get().filter((other) => other !== event)), LINGER);
}

/** Fetches everything again. A failure shows as being offline or signed out. */
export async function reloadAll() {
  behind.set(false);
  refresh();
  await loadSession().catch(() => {});
}

/** @param {string} name @param {any} data */
function hear(name, data) {
  offline.set(name === "lost");
  if (name === "event_changed") eventChanged(data);
  else if (RUN_EVENTS.includes(name)) refresh("runs", "activity");
  else if (name === "lost")
    loadSession().catch(() => {}); // a stream hides its status, and it may be 401
  else reloadAll(); // also when it resumes, since no event tells what time alone has changed
}

/** Follows the household's stream, and makes up for reads that failed, until the returned function is called. */
export function followHousehold() {
  const stop = follow("stream", ["event_changed", "household_changed", ...RUN_EVENTS], hear);
  const timer = setInterval(() => behind.get() && !offline.get() && reloadAll(), CATCH_UP_EVERY);
  return () => {
    stop();
    clearInterval(timer);
  };
}

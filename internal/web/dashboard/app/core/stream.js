import { withQuery } from "../pure/route.js";
import { locale } from "./words.js";

/** The server sends a heartbeat every 20 seconds, so this much silence means a dead connection. */
const SILENCE = 50_000;
const LONGEST_PAUSE = 10_000;

/**
 * Calls back when the tab or the network returns, until the returned function is called.
 * @param {() => void} back
 */
export function onReturn(back) {
  const visible = () => document.hidden || back();
  addEventListener("online", back);
  document.addEventListener("visibilitychange", visible);
  return () => {
    removeEventListener("online", back);
    document.removeEventListener("visibilitychange", visible);
  };
}

/**
 * Keeps a stream open until the returned function is called. The first connection begins with "connected", and
 * "lost" says that one has ended. Later ones begin with "resumed", and then tell what was missed, or say "reload" if
 * they can't. A hidden tab gives up its connection, since a browser allows only six to a server over plain HTTP.
 * @param {string} path under /v1/
 * @param {string[]} names the events to pass on
 * @param {(name: string, data: any) => void} hear
 */
export function follow(path, names, hear) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let pause = 0;
  let lastId = "";

  /** @param {() => void} next @param {number} delay */
  function schedule(next, delay) {
    clearTimeout(timer);
    timer = window.setTimeout(next, delay);
  }
  function close() {
    clearTimeout(timer);
    source?.close();
    source = undefined;
  }
  function lose() {
    close();
    pause = Math.min(pause * 2 + 500, LONGEST_PAUSE);
    schedule(open, pause);
    hear("lost", undefined);
  }
  function open() {
    close();
    if (document.hidden) return;
    const greeting = lastId ? "resumed" : "connected";
    source = new EventSource(withQuery(`v1/${path}`, { locale: locale.get(), last_event_id: lastId }));
    source.onerror = lose;
    schedule(lose, SILENCE);
    for (const name of ["connected", "heartbeat", "reload", ...names]) {
      source.addEventListener(name, ({ data, lastEventId }) => {
        lastId = lastEventId || lastId;
        pause = 0;
        schedule(lose, SILENCE);
        if (name !== "heartbeat") hear(name === "connected" ? greeting : name, JSON.parse(data));
      });
    }
  }

  open();
  addEventListener("online", open);
  document.addEventListener("visibilitychange", open);
  return () => {
    close();
    removeEventListener("online", open);
    document.removeEventListener("visibilitychange", open);
  };
}

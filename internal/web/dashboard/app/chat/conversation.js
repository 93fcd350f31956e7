import { call, failedWith, get, newKey, post } from "../core/api.js";
import { store } from "../core/store.js";
import { follow, onReturn } from "../core/stream.js";
import { actionOf, BLANK, reduce } from "../pure/chat.js";

const RECONCILE_EVERY = 15_000;
const EVENTS = [
  "agent_start",
  "message_update",
  "message_end",
  "tool_execution_start",
  "tool_execution_end",
  "context_panel_update",
  "agent_end",
  "state_update",
];

/** @typedef {ReturnType<typeof conversation>} Conversation */
/** @typedef {{onView?: (view: Api.View) => void, onLost?: () => void, onMissed?: () => void, onGone?: () => void}} Listeners */

/**
 * Keeps one conversation in step with the server, from `open` until its result is called.
 * @param {number} id
 * @param {Listeners} listeners onLost hears that the stream is down, and onMissed that it won't tell what came before
 */
export function conversation(id, { onView, onLost, onMissed, onGone }) {
  const path = `conversations/${id}`;
  const chat = store(BLANK);
  const failure = store(/** @type {Error | undefined} */ (undefined));
  const dispatch = (/** @type {import("../pure/chat.js").Action} */ action) => chat.set(reduce(chat.get(), action));
  let outdated = false;
  /** @type {Promise<void> | undefined} */
  let fetching;

  /** An answer is dropped if anything happened while it was on its way, or between its two halves. */
  async function fetchUntilCurrent() {
    do {
      outdated = false;
      const [stored, state] = await Promise.all([get(path), get(`${path}/state`)]);
      outdated ||= stored.leaf_id !== state.leaf_id;
      if (!outdated) dispatch({ type: "reset", messages: stored.messages, state });
    } while (outdated);
    failure.set(undefined);
  }

  function reconcile() {
    outdated = true;
    fetching ??= fetchUntilCurrent()
      .catch((error) => {
        if (!failedWith(error, 404)) return failure.set(error);
        dispatch({ type: "reset" });
        onGone?.();
      })
      .finally(() => {
        fetching = undefined;
      });
    return fetching;
  }

  /** @param {string} name @param {any} data */
  function hear(name, data) {
    if (name === "context_panel_update") return data.run_id < chat.get().run || onView?.(data.view);
    const action = data && actionOf(name, data);
    if (name !== "message_update") outdated = true;
    if (action) dispatch(action);
    if (name === "lost" || name === "reload") onLost?.();
    if (name === "connected" || name === "reload") onMissed?.();
    if (!action || action.type === "end") reconcile();
  }

  function open() {
    reconcile();
    const stops = [follow(`${path}/stream`, EVENTS, hear), onReturn(reconcile)];
    const timer = setInterval(() => chat.get().running && reconcile(), RECONCILE_EVERY);
    return () => {
      clearInterval(timer);
      for (const stop of stops) stop();
    };
  }

  return {
    id,
    chat,
    failure,
    open,
    reconcile,
    /**
     * Posts to one of the conversation's routes, and resolves once the screen shows the outcome.
     * @param {string} route
     * @param {object} [body]
     * @param {string} [key]
     */
    async command(route, body, key = newKey()) {
      const answer = await post(`${path}/${route}`, body, key);
      await reconcile();
      return answer;
    },
    /** @param {{view?: Api.View, assistant_id?: number}} change */
    patch: (change) => call("PATCH", `${path}/state`, change),
  };
}

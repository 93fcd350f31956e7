const QUIET = 1000;

/**
 * Tells the server what the person is looking at, after a second of quiet, and never what it knows already.
 * @template V
 * @param {(view: V) => Promise<unknown>} send
 */
export function viewSync(send) {
  let known = "";
  /** @type {V | undefined} */
  let unsent;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let sending = Promise.resolve("");

  async function sendLatest() {
    const view = unsent;
    const text = JSON.stringify(view);
    if (view === undefined || text === known) return known;
    known = text;
    try {
      await send(view);
      return text;
    } catch {
      known = ""; // so that the next flush tries again
      return known;
    }
  }

  /** Sends what is waiting. It resolves to the view that the server now has, as JSON, or "" if that is unknown. */
  function flush() {
    clearTimeout(timer);
    sending = sending.then(sendLatest);
    return sending;
  }

  return {
    flush,
    /** The server may no longer have the view that it was last known to have. */
    doubt() {
      known = "";
    },
    /**
     * The person moved.
     * @param {V} view
     */
    looked(view) {
      unsent = view;
      clearTimeout(timer);
      timer = setTimeout(flush, QUIET);
    },
    /**
     * The server moved the screen, which overrides a move that was still waiting.
     * @param {V} view
     */
    received(view) {
      clearTimeout(timer);
      unsent = undefined;
      known = JSON.stringify(view);
    },
  };
}

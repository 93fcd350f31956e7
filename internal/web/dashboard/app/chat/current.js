// This tab's conversation, and the view that it shares with the agent.

import { get, post } from "../core/api.js";
import { chatFitsBeside, remembered } from "../core/device.js";
import { go, route } from "../core/router.js";
import { store } from "../core/store.js";
import { routeOf, viewOf } from "../pure/route.js";
import { viewSync } from "../pure/view-sync.js";
import { conversation } from "./conversation.js";

/** Below this width in pixels the chat starts closed, to leave the week its columns. */
const ROOMY = 1300;

const rememberedId = remembered("sessionStorage", "conversation");
const panel = remembered("sessionStorage", "chat");

/** There is none until the first message, so that looking at the calendar leaves no empty conversations. */
export const current = store(/** @type {import("./conversation.js").Conversation | undefined} */ (undefined));

if (!panel.get() && innerWidth >= ROOMY) panel.set("open");

const isChatOpen = () => panel.get() === "open";

export function useChatOpen() {
  panel.use();
  return isChatOpen();
}

/** @param {boolean} open */
export const setChatOpen = (open) => panel.set(open ? "open" : "closed");

/** Closes the chat if it hides the page. */
export const uncoverPage = () => chatFitsBeside() || setChatOpen(false);

const view = () => viewOf(route.get(), isChatOpen());
const sync = viewSync(async (/** @type {Api.View} */ next) => current.get()?.patch({ view: next }));
let leave = () => {};
/** The view, as JSON, that the server had when the last message was sent. */
let askedFrom = "";

/** @param {Api.View} next @param {{replace?: boolean}} [options] */
function showView(next, options) {
  go(routeOf(next, route.get()), options);
  sync.received(view());
}

/** Shows where the assistant went while no stream could tell of it, unless the screen has moved since it was asked. */
async function catchUp() {
  const unmoved = () => askedFrom === JSON.stringify(view());
  if (!unmoved()) return;
  const stored = (await get(`conversations/${current.get()?.id}/state`).catch(() => {}))?.view;
  if (!stored?.name || !unmoved()) return;
  if (askedFrom !== JSON.stringify(viewOf(routeOf(stored, route.get()), isChatOpen()))) showView(stored);
}

/**
 * Opens a conversation, or with none a blank page, and closes the last one's stream.
 * @param {number} [id]
 */
export function switchTo(id) {
  leave();
  askedFrom = "";
  const onGone = () => void (current.get()?.id === id && switchTo());
  const next = id ? conversation(id, { onView: showView, onLost: sync.doubt, onMissed: catchUp, onGone }) : undefined;
  leave = next?.open() ?? (() => {});
  rememberedId.set(String(id ?? ""));
  current.set(next);
  sync.doubt();
  return next;
}

/**
 * Returns the conversation, started if need be, once the server knows what is on screen.
 * @param {number} [assistant_id]
 */
export async function readyToSend(assistant_id) {
  const open = current.get() ?? switchTo((await post("conversations", { assistant_id })).id);
  sync.looked(view());
  askedFrom = await sync.flush();
  return /** @type {import("./conversation.js").Conversation} */ (open);
}

/** A reset clears the server's view too. */
export async function resetCurrent() {
  await current.get()?.command("reset");
  sync.doubt();
}

/** Takes up this tab's conversation, and shares the view until the returned function is called. */
export function startChat() {
  const resumed = switchTo(Number(rememberedId.get()) || undefined);
  if (!location.hash) {
    resumed?.reconcile().then(() => {
      const stored = resumed.chat.get().state?.view;
      if (stored?.name && !location.hash) showView(stored, { replace: true });
    });
  }
  const stops = [route, panel].map((shown) => shown.subscribe(() => sync.looked(view())));
  return () => {
    for (const stop of [...stops, leave]) stop();
  };
}

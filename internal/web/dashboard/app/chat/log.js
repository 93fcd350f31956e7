import { post } from "../core/api.js";
import { html, useEffect, useLayoutEffect, useRef } from "../core/html.js";
import { refresh, useChanges } from "../core/load.js";
import { me } from "../core/session.js";
import { say } from "../core/words.js";
import { button, iconButton, warning } from "../parts/controls.js";
import { icon } from "../parts/icon.js";
import { failure, loading } from "../parts/states.js";
import { attempt, toast } from "../parts/toast.js";
import { alternatives, branch, newestUnder } from "../pure/tree.js";
import { prose, reply, spoken } from "./message.js";

/** @typedef {import("./conversation.js").Conversation} Conversation */
/** @typedef {{text: string, after: number}} Outgoing words on their way, and the leaf that they follow */

/** @type {Record<string, string>} */
const TOOLS = {
  propose_event: "ui.tool_propose_event",
  change_event: "ui.tool_change_event",
  show_event: "ui.tool_show_event",
  list_events: "ui.tool_list_events",
  find_free_time: "ui.tool_find_free_time",
  propose_task: "ui.tool_propose_task",
};
/** The log follows new words while the reader is within this many pixels of its end. */
const NEAR_END = 80;

/**
 * The current branch of a conversation, and whatever is under way.
 * @param {{talk: Conversation, outgoing: Outgoing[], blank: unknown, onFork?: (id: number) => void, onTask?: () => void}} props
 */
export function Log({ talk, outgoing, blank, onFork, onTask }) {
  const chat = talk.chat.use();
  const error = talk.failure.use();
  const { state, messages } = chat;
  const changes = useChanges("events");
  useEffect(() => void (messages.some(({ exhibits }) => exhibits.length > 0) && talk.reconcile()), [changes]);
  const scrolling = useFollowEnd(outgoing.length);

  const planned = !chat.running && state?.ready_to_execute && state.task?.proposal_id; // its plain reply says what the plan's card does
  const path = branch(messages, chat.leaf).filter(
    ({ role, run_id, html }) => role === "user" || run_id !== planned || html,
  );
  const queue = state?.queue.filter(({ run_id }) => run_id > chat.run) ?? [];
  const arrived = (/** @type {Outgoing} */ { text, after }) =>
    [...queue, ...path.filter(({ id }) => id > after)].some((stored) => stored.text === text);
  const newest = chat.leaf && newestUnder(messages, chat.leaf);
  const idle = state && !chat.running;
  return html`
    <div class="log" role="log" aria-busy=${chat.running} tabindex="0" aria-label=${say("ui.messages")} ...${scrolling}>
      ${!state && outgoing.length === 0 && (error ? failure(error, talk.reconcile) : loading())}
      ${state && path.length + outgoing.length === 0 && blank}
      ${path.map((message) =>
        message.role === "user"
          ? spoken(
              message.text,
              chat.running && message.run_id === chat.run && say("ui.mark_waiting"),
              onFork && versions(talk, message),
            )
          : reply(message, onFork && idle && branching(talk, message, onFork)),
      )}
      ${chat.running && progress(chat)}
      ${queue.map(({ text }, i) => spoken(text, say("ui.mark_queued", { Place: i + 1 })))}
      ${outgoing.filter((words) => !arrived(words)).map(({ text }) => spoken(text, say("ui.mark_sending")))}
      ${
        idle &&
        html`
        ${path.at(-1)?.text.includes(chat.error) || warning(chat.error)}
        ${state.can_retry && offer("retry", say("ui.retry"), () => talk.command("retry"))}
        ${newest > chat.leaf && offer("down", say("ui.back_to_latest"), () => talk.command("navigate", { leaf_id: newest }))}
        ${state.ready_to_execute && taskPlan(talk, state, onTask)}`
      }
    </div>`;
}

/** @param {number} sending sending a message goes to the end from anywhere */
function useFollowEnd(sending) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current || sending > 0) ref.current?.scrollTo(0, ref.current.scrollHeight);
  });
  function onScroll() {
    const log = ref.current;
    follows.current = !log || log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  }
  return { ref, onScroll };
}

/**
 * @param {import("../parts/icon.js").IconName} name
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
const offer = (name, label, work) => html`<div>${button(label, () => attempt(work), { mark: name })}</div>`;

/** @param {import("../pure/chat.js").Chat} chat */
const progress = ({ tools, draft }) => html`
  <div class="message working">
    ${tools.map(
      ({ name, status }) => html`
      <p class="progress">
        ${status === "running" ? html`<span class="spinner" />` : icon(status === "done" ? "check" : "warning")}${say(TOOLS[name] ?? "ui.phase_tools")}
      </p>`,
    )}
    ${draft ? prose(draft) : tools.at(-1)?.status !== "running" && html`<p class="progress"><span class="spinner" />${say("ui.thinking")}</p>`}
  </div>`;

/**
 * Steps between the branches that part at a message.
 * @param {Conversation} talk
 * @param {Api.Message} message
 */
function versions(talk, message) {
  const { messages, running } = talk.chat.get();
  const all = alternatives(messages, message);
  const at = all.indexOf(message);
  const show = (/** @type {number} */ i) => () =>
    attempt(() => talk.command("navigate", { leaf_id: newestUnder(messages, all[i].id) }));
  return (
    all.length > 1 &&
    html`
    ${iconButton("left", say("ui.earlier_branch"), show(at - 1), running || at === 0)}
    <span>${at + 1} / ${all.length}</span>
    ${iconButton("right", say("ui.later_branch"), show(at + 1), running || at === all.length - 1)}`
  );
}

/** @param {Conversation} talk @param {Api.Message} message @param {(id: number) => void} onFork */
const branching = (talk, { id: leaf_id }, onFork) => html`
  ${leaf_id !== talk.chat.get().leaf && iconButton("branch", say("ui.branch_here"), () => attempt(() => talk.command("navigate", { leaf_id })))}
  ${iconButton("fork", say("ui.fork_here"), () => attempt(async () => onFork((await talk.command("fork", { leaf_id })).id)))}`;

/**
 * A task starts only on Confirm.
 * @param {Conversation} talk
 * @param {Api.State} state
 * @param {() => void} [onStarted]
 */
function taskPlan(talk, { task, assistant_id }, onStarted) {
  /** @param {boolean} confirm */
  async function answer(confirm) {
    await post(`assistants/${assistant_id}/trigger`, {
      conversation_id: talk.id,
      confirm,
      proposal_id: task?.proposal_id,
    });
    refresh("runs");
    await talk.reconcile();
    if (!confirm) return;
    toast({ text: say("ui.task_started", { Name: task?.name ?? "" }) });
    onStarted?.();
  }
  return (
    task &&
    html`
    <section class="sheet stack task-plan">
      <h3>${task.name}</h3>
      <ol>${task.steps.map((step) => html`<li>${step}</li>`)}</ol>
      <p class="note">${say("ui.tasks_are_shared")}</p>
      ${
        me().can.edit &&
        html`
        <div class="row">
          ${button(say("ui.confirm"), () => attempt(() => answer(true)), { look: "primary", mark: "check" })}
          ${button(say("ui.drop_task"), () => attempt(() => answer(false)))}
        </div>`
      }
    </section>`
  );
}

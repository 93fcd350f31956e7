import { newKey, post } from "../core/api.js";
import { moment } from "../core/format.js";
import { html } from "../core/html.js";
import { refresh, useList } from "../core/load.js";
import { me } from "../core/session.js";
import { dotted, say } from "../core/words.js";
import { field, warning } from "../parts/controls.js";
import { DialogForm, openDialog, useFields } from "../parts/dialog.js";
import { icon } from "../parts/icon.js";
import { showMore, whenLoaded } from "../parts/states.js";
import { attempt } from "../parts/toast.js";
import { nameOf } from "./editor.js";

const STATUSES = {
  idle: ["", "ui.status_idle"],
  working: ["busy", "ui.status_running"],
  error: ["bad", "ui.status_error"],
  queued: ["", "ui.status_queued"],
  running: ["busy", "ui.status_running"],
  paused: ["waiting", "ui.status_paused"],
  completed: ["good", "ui.status_completed"],
  failed: ["bad", "ui.status_failed"],
  cancelled: ["", "ui.status_cancelled"],
};
const TRIGGERS = { person: "ui.trigger_person", schedule: "ui.trigger_schedule", mail: "ui.trigger_mail" };
const PHASES = { waiting_model: "ui.thinking", running_tools: "ui.phase_tools" };
const CONTROLS = /** @type {const} */ ({
  pause: ["pause", "ui.pause"],
  resume: ["play", "ui.resume"],
  retry: ["retry", "ui.retry"],
  intervene: ["chat", "ui.guide"],
  cancel: ["close", "ui.cancel_task"],
});

/** @param {keyof typeof STATUSES} status of an assistant or a run */
export const statusPill = (status) =>
  html`<span class="pill ${STATUSES[status][0]}">${say(STATUSES[status][1])}</span>`;

/** @param {{assistants: Api.Assistant[]}} props */
export function Runs({ assistants }) {
  const list = useList("runs", { tasks_only: true, limit: 6 }, "runs");
  return html`
    <section class="stack">
      <div><h2>${say("ui.tasks")}</h2><p class="note">${say("ui.tasks_are_shared")}</p></div>
      ${whenLoaded(
        list,
        (/** @type {Api.Run[]} */ all) => html`
        ${all.length === 0 && html`<p class="note">${say(me().can.edit ? "ui.no_tasks" : "ui.no_tasks_reader")}</p>`}
        ${all.map((run) =>
          runCard(
            run,
            assistants.find(({ id }) => id === run.assistant_id),
          ),
        )}`,
      )}
      ${showMore(list.more)}
    </section>`;
}

/** @param {Api.Run} run @param {Api.Assistant} [assistant] */
const runCard = (run, assistant) => html`
  <article class="sheet stack run" key=${run.id}>
    <div class="row">
      <div class="grow">
        <h3>${run.name}</h3>
        <p class="note">${dotted(assistant && nameOf(assistant), say(TRIGGERS[run.trigger]), moment(run.created_at))}</p>
      </div>
      ${statusPill(run.status)}
    </div>
    ${run.status !== "completed" && html`<ol class="steps">${run.steps.map((text, i) => step(run, text, i))}</ol>`}
    ${run.guidance.map((Text) => html`<p class="fix">${say("ui.guidance_given", { Text })}</p>`)}
    ${warning(run.error)}
    ${
      run.controls.length > 0 &&
      html`
      <div class="row">
        ${run.controls.map(
          (name) => html`
          <button class="button" key=${name} onClick=${() => control(run, name)}>${icon(CONTROLS[name][0])}${say(CONTROLS[name][1])}</button>`,
        )}
      </div>`
    }
  </article>`;

/** @param {Api.Run} run @param {string} text @param {number} index */
function step({ steps_done, status, phase }, text, index) {
  if (index < steps_done) return html`<li class="done">${icon("check")}<span>${text}</span></li>`;
  if (index > steps_done || status !== "running") return html`<li>${icon("ring")}<span>${text}</span></li>`;
  return html`<li aria-current="step"><span class="spinner" /><span>${text} <span class="note">${phase && say(PHASES[phase])}</span></span></li>`;
}

/** @param {Api.Run} run @param {keyof typeof CONTROLS} name */
function control(run, name) {
  if (name === "intervene") openDialog(say("ui.guide_one", { Name: run.name }), html`<${Guidance} run=${run} />`);
  else attempt(() => post(`runs/${run.id}/${name}`).finally(() => refresh("runs")));
}

/** @param {{run: Api.Run}} props */
function Guidance({ run }) {
  const { values, bind } = useFields({ text: "" });
  const save = () => post(`runs/${run.id}/intervene`, values, newKey()).then(() => refresh("runs"));
  return html`
    <${DialogForm} save=${save} label=${say("ui.send")}>
      ${field(say("ui.guidance"), html`<textarea rows="3" required ...${bind("text")} />`, say("ui.guidance_hint"))}
    <//>`;
}

import { call } from "../core/api.js";
import { html } from "../core/html.js";
import { refresh } from "../core/load.js";
import { say } from "../core/words.js";
import { button, field, iconButton, withValue } from "../parts/controls.js";
import { askFirst, DialogForm, openDialog, useFields } from "../parts/dialog.js";

/** @param {Api.Assistant} assistant */
export const nameOf = ({ name, display_name }) => display_name || name;

/** @param {Api.Assistant} [assistant] none for a new one */
export const editAssistant = (assistant) =>
  openDialog(
    assistant ? say("ui.edit_one", { Name: nameOf(assistant) }) : say("ui.new_assistant"),
    html`<${Editor} assistant=${assistant} />`,
  );

/** @param {{assistant?: Api.Assistant}} props */
function Editor({ assistant }) {
  const {
    name = "",
    display_name = "",
    description = "",
    instructions = "",
    model = "",
    email = "",
    schedule = "",
    quick_actions = [],
  } = assistant ?? {};
  const { values, set, bind } = useFields({
    name,
    display_name,
    description,
    instructions,
    model,
    email,
    schedule,
    quick_actions,
  });
  const path = assistant ? `assistants/${assistant.id}` : "assistants";
  const change = (/** @type {string} */ method, /** @type {object | undefined} */ body) =>
    call(method, path, body).then(() => refresh("runs"));
  const shortName = values.display_name
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]+/gu, "-");
  const save = () => change(assistant ? "PUT" : "POST", { ...values, name: values.name || shortName });
  const remove = () =>
    askFirst(
      say("ui.remove_one", { Name: display_name || name }),
      say("ui.remove_assistant_means"),
      say("ui.remove"),
      () => change("DELETE", undefined),
    );
  const extra = assistant && !assistant.default && button(say("ui.remove"), remove, { look: "quiet danger" });
  return html`
    <${DialogForm} save=${save} label=${say("ui.save")} extra=${extra}>
      <div class="fields">
        ${field(say("ui.name"), html`<input ...${bind("display_name")} required=${!values.name} />`)}
        ${field(say("ui.short_name"), html`<input ...${bind("name")} placeholder=${shortName} disabled=${assistant?.built_in} />`)}
      </div>
      ${field(say("ui.description"), html`<input ...${bind("description")} />`)}
      ${field(say("ui.instructions"), html`<textarea rows="3" ...${bind("instructions")} />`, say("ui.instructions_hint"))}
      ${quickActions(values.quick_actions, (next) => set({ quick_actions: next }))}
      ${field(say("ui.schedule"), html`<input ...${bind("schedule")} placeholder="0 18 * * 0" />`, say("ui.schedule_hint"))}
      <div class="fields">
        ${field(say("ui.model"), html`<input ...${bind("model")} placeholder=${say("ui.household_default")} />`)}
        ${field(say("ui.email"), html`<input type="email" ...${bind("email")} />`)}
      </div>
    <//>`;
}

/** @param {Api.QuickAction[]} all @param {(all: Api.QuickAction[]) => void} set */
function quickActions(all, set) {
  /** @param {number} at @param {keyof Api.QuickAction} name @param {string} label */
  const input = (at, name, label) => html`
    <input class="input" name=${name} required aria-label=${label} placeholder=${label} value=${all[at][name]}
      onInput=${withValue((value) => set(all.map((action, i) => (i === at ? { ...action, [name]: value } : action))))} />`;
  return html`
    <fieldset class="field">
      <legend>${say("ui.quick_actions")}</legend>
      ${all.map(
        (action, i) => html`
        <div class="quick-action-row">
          ${input(i, "label", say("ui.quick_label"))}${input(i, "prompt", say("ui.quick_prompt"))}
          ${iconButton("trash", say("ui.remove"), () => set(all.filter((other) => other !== action)))}
        </div>`,
      )}
      <div>
        ${button(say("ui.add_quick_action"), () => set([...all, { label: "", prompt: "" }]), { look: "quiet", mark: "plus" })}
      </div>
    </fieldset>`;
}

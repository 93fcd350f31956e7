import { newKey, post } from "../core/api.js";
import { classes, html, useEffect } from "../core/html.js";
import { refresh, useLoad } from "../core/load.js";
import { dotted, say } from "../core/words.js";
import { Buttons } from "../events/card.js";
import { button, iconButton, warning } from "../parts/controls.js";
import { icon } from "../parts/icon.js";
import { attempt } from "../parts/toast.js";
import { isOpen } from "../pure/needs.js";
import { uploads } from "./upload.js";

/** No stream tells how a reading is going, so it is asked for: seldom, while it waits for the model to come back. */
const ASK_EVERY = { reading: 2000, waiting: 15_000, done: 0 };

/**
 * Shows what was found in the files that were given at a place.
 * @param {{place: import("./upload.js").Place}} props
 */
export function Found({ place }) {
  const own = uploads.use().filter((one) => one.place === place);
  return (
    own.length > 0 &&
    html`<div class="stack found-list">${own.map((one) => html`<${Source} key=${one.key} upload=${one} />`)}</div>`
  );
}

/** @param {{upload: import("./upload.js").Upload}} props */
function Source({ upload }) {
  /** @type {import("../core/load.js").Loaded<Api.Source>} */
  const { data: source, error } = useLoad(upload.id ? `intake/${upload.id}` : "", "events");
  const every = ASK_EVERY[source?.status ?? "done"];
  useEffect(() => {
    const timer = every ? setInterval(() => refresh("events"), every) : undefined;
    return () => clearInterval(timer);
  }, [every]);
  /** @type {Command} */
  const command = (route, body) =>
    attempt(() => post(`intake/${upload.id}/${route}`, body, newKey()).finally(() => refresh("events")));
  const failure = upload.error ?? error?.message;
  return html`
    <section class="sheet stack found">
      <div class="row">
        ${!failure && source?.status !== "done" ? html`<span class="spinner" />` : icon("file")}
        <h3 class="grow">${upload.name}</h3>
        ${iconButton("close", say("ui.dismiss"), () => uploads.set(uploads.get().filter(({ key }) => key !== upload.key)))}
      </div>
      ${warning(failure) || html`<p role="status">${source?.summary ?? say("ui.reading_file")}</p>`}
      ${
        source &&
        html`
        ${source.notes.map((note) => html`<p class="fix">${note}</p>`)}
        ${source.findings.length > 0 && html`<ul class="list">${source.findings.map((one) => finding(one, command))}</ul>`}
        ${
          source.addable > 1 &&
          html`
          ${button(say("ui.add_all", { Count: source.addable }), () => command("add", { fingerprint: source.fingerprint }), { look: "bright" })}`
        }`
      }
    </section>`;
}

/** @typedef {(route: string, body: object) => unknown} Command */

/** @param {Api.Finding} finding @param {Command} command */
function finding({ index, title, when, quote, status, event, choices }, command) {
  const open = event && isOpen(event);
  return html`
    <li key=${index} class=${classes(open && "pencilled")}>
      <div class="grow">
        <p class="card-title">${title}</p>
        <p class="card-when">${dotted(when, status)}</p>
        ${quote && html`<q class="card-line">${quote}</q>`}
        ${open && html`<${Buttons} event=${event} buttons=${event.buttons} />`}
        ${
          choices &&
          html`
          <div class="card-actions">
            ${choices.map(({ index: choice, label }) => button(label, () => command(`findings/${index}`, { choice })))}
          </div>`
        }
      </div>
    </li>`;
}

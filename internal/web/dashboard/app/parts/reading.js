import { get } from "../core/api.js";
import { html, useEffect, useState } from "../core/html.js";
import { dotted, say } from "../core/words.js";
import { withQuery } from "../pure/route.js";
import { icon } from "./icon.js";

const TYPING_PAUSE = 180;

/**
 * Shows how the server reads the words for a time, as they are typed.
 * @param {{text: string, event?: Api.Event}} props with an event, the words are a new time for it
 */
export function Reading({ text, event }) {
  const [{ reading, doubt }, setAnswer] = useState(/** @type {{reading?: Api.Reading, doubt?: string}} */ ({}));
  useEffect(() => {
    if (!text.trim()) return setAnswer({});
    let current = true;
    const timer = setTimeout(async () => {
      const answer = await get(withQuery("when", { text, event_id: event?.id, occurrence: event?.occurrence })).then(
        (read) => (read.period ? { doubt: say("ui.which_day") } : { reading: read }),
        (error) => ({ doubt: error.message }),
      );
      if (current) setAnswer(answer);
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);
  return html`
    <p class="reading" role="status">
      ${reading ? html`${icon("clock")}<span><mark>${reading.when}</mark> ${dotted(!event && reading.title, reading.rule_text)}</span>` : doubt}
    </p>`;
}

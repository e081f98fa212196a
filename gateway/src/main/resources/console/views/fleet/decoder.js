import { send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../text/i18n.js";
import { optional, textarea } from "../../ui/fields.js";
import { form } from "../../ui/form.js";
import { button, card, code } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { fleetHeading } from "./parts.js";

const EXAMPLE = "7e020000220138000000000021000000000000000301cd9410072957f0001401c8005a27010408300001040001e240c17e";

export default function decoder() {
  const results = h(
    "div",
    { className: "stack", ariaLive: "polite" },
    card(null, emptyState(t("Nothing decoded yet"), t("Frames are only read: nothing is stored or sent."))),
  );
  const frames = form(
    {
      fields: [
        textarea(t("Frames in hex, one a line"), "hex", {
          rows: 10,
          hint: t("As copied from a log or a capture, with or without spaces and 7e."),
        }),
        optional(t("Accept a wrong length or escape"), "lenient", { type: "checkbox" }),
      ],
      submit: t("Decode"),
      async run({ hex, lenient }) {
        /** @type {Api.Page<Api.Decoded>} */
        const decoded = await send("POST", "/frame-decodings", { hex, lenient: Boolean(lenient) });
        fill(results, decoded.items.map(result));
      },
    },
    button(t("Try an example"), () => {
      frames.hex.value = EXAMPLE;
      frames.requestSubmit();
    }),
  );
  return [fleetHeading("#/fleet/decoder"), h("div", "columns even top", card(null, frames), results)];
}

/** @param {Api.Decoded} frame */
function result(frame) {
  const { error, messageId, name } = frame;
  return card(
    messageId ? `${messageId} ${name ?? ""}` : t("Not a frame"),
    h("div", "stack", error && h("p", "notice", error), messageId && code(frame)),
  );
}

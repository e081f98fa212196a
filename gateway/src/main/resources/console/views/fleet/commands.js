import { send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { randomText } from "../../core/random.js";
import { time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { formDialog, infoDialog } from "../../ui/dialog.js";
import { input, textarea } from "../../ui/fields.js";
import { parsed } from "../../ui/form.js";
import { badge, button, card, code } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";

/** Shown on the terminal's display, and read aloud. */
const SHOW_AND_SPEAK = 12;

/** @type {Record<string, string>} */
const NAMES = {
  "0x8300": t("Send text"),
  "0x8201": t("Ask for position"),
  "0x8104": t("Read parameters"),
  "0x8801": t("Take a photo"),
  "0x8203": t("Confirm alarm"),
};

/** @type {import("../../ui/table.js").Column<Api.Command>[]} */
const COLUMNS = [
  [t("Command"), ({ messageId }) => [h("span", "id", messageId), " ", NAMES[messageId]]],
  [t("Status"), (command) => [badge(command.status), " ", label(command.reason ?? "")]],
  [
    t("Reply"),
    ({ reply }) => reply && h("span", "clamp id", `${reply.messageId} ${JSON.stringify(reply.body)}`),
    "wide",
  ],
  [t("Time"), (command) => time(command.createdAt), "number"],
  [t("Actions"), (command) => button(t("Inspect"), () => infoDialog(command.messageId, code(command))), "actions"],
];

/**
 * @param {string} target the terminal's address in the API
 * @param {string} messageId
 * @param {object} [body]
 */
export function command(target, messageId, body, key = randomText()) {
  return send("POST", `${target}/commands`, { messageId, body }, { headers: { "Idempotency-Key": key } });
}

/**
 * @param {string} target
 * @param {AbortSignal} signal
 */
export function commands(target, signal) {
  const empty = () =>
    emptyState(t("No commands yet"), t("One for a terminal that is offline waits until it connects."));
  return card(
    t("Commands"),
    pagedTable({ signal, target: `${target}/commands`, pageSize: 5, empty }, COLUMNS),
    button(NAMES["0x8300"], () => sendText(target)),
    ["0x8201", "0x8104"].map((messageId) => button(NAMES[messageId], () => command(target, messageId))),
    button(t("Other command"), () => sendAny(target)),
  );
}

/** @param {string} target */
function sendText(target) {
  formDialog(NAMES["0x8300"], {
    fields: input(t("Text for the driver"), "body.text"),
    submit: t("Send"),
    run: (values, key) => command(target, "0x8300", { flags: SHOW_AND_SPEAK, text: values["body.text"] }, key),
  });
}

/** @param {string} target */
function sendAny(target) {
  formDialog(t("Other command"), {
    fields: [
      input(t("Message id"), "messageId", { value: "0x8202" }),
      textarea(t("Body as JSON"), "body", { value: '{"intervalS": 5, "validityS": 600}' }),
    ],
    submit: t("Send"),
    run: ({ messageId, body }, key) =>
      command(
        target,
        messageId,
        parsed("body", () => JSON.parse(body)),
        key,
      ),
  });
}

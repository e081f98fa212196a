import { path, SERVICES, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { confirmButton, infoDialog } from "../../ui/dialog.js";
import { button, card, code, facts, heading } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

/** @param {Visit} visit */
export default function deadLetters({ signal }) {
  return [
    heading(t("Dead letters")),
    h("p", "subtitle", t("Records that a consumer could never apply, and set aside so as not to block others.")),
    SERVICES.map((service) => card(service, letters(path`/admin/${service}/dead-letters`, signal))),
  ];
}

/**
 * @param {string} target
 * @param {AbortSignal} signal
 */
function letters(target, signal) {
  /** @param {Api.DeadLetter} letter */
  const actions = (letter) => [
    button(t("Inspect"), () => inspect(letter)),
    button(t("Replay"), async () => {
      await send("POST", `${target}/${letter.id}/replay`, {});
      toast(t("Sent again. If it fails again, it returns to this list."));
    }),
    confirmButton(t("Discard"), t("The record will never be applied."), () => send("DELETE", `${target}/${letter.id}`)),
  ];
  return pagedTable({ signal, target, pageSize: 10, empty: () => emptyState(t("Nothing is set aside")) }, [
    [t("Topic"), (/** @type {Api.DeadLetter} */ letter) => h("span", "id", letter.topic)],
    [t("Key"), (letter) => h("span", "clamp", letter.key)],
    [t("Error"), (letter) => h("span", "clamp", letter.error), "wide"],
    [t("Time"), (letter) => time(letter.at), "number"],
    [t("Actions"), actions, "actions"],
  ]);
}

/** @param {Api.DeadLetter} letter */
function inspect(letter) {
  infoDialog(
    t("Dead letter"),
    facts([
      [t("Topic"), letter.topic],
      [t("Partition, offset"), `${letter.partition}, ${letter.offset}`],
      [t("Consumer group"), letter.group],
      [t("Key"), letter.key],
      [t("Error"), letter.error],
    ]),
    letter.payload && code(letter.payload),
  );
}

import { get, path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { confirmButton, infoDialog } from "../../ui/dialog.js";
import { live } from "../../ui/live.js";
import { backLink, badge, button, card, code, heading, tabs } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { editWebhook } from "./webhooks.js";

/** @param {Visit} visit */
export default function deliveries({ id, query, signal }) {
  const target = path`/webhooks/${id}`;
  const status = query.get("status") ?? "";
  /** @param {string} filter */
  const page = (filter) => `#${target}?status=${filter}`;
  return [
    backLink("#/webhooks", t("Webhooks")),
    live({ signal, everyMs: 0, load: () => get(target, { signal }), draw: (webhook) => head(webhook, target) }),
    tabs(
      ["", "PENDING", "FAILED", "SUCCEEDED", "DISCARDED"].map((filter) => [
        page(filter),
        filter ? label(filter) : t("All deliveries"),
      ]),
      page(status),
    ),
    card(null, list(`${target}/deliveries`, status, signal)),
  ];
}

/**
 * @param {Api.Webhook} webhook
 * @param {string} target
 */
function head(webhook, target) {
  const remove = async () => {
    await send("DELETE", target);
    location.hash = "#/webhooks";
  };
  return [
    heading(
      webhook.id,
      confirmButton(t("Delete"), t("Its deliveries are deleted too."), remove),
      button(t("Signing secret"), () => infoDialog(t("Signing secret"), code(webhook.secret))),
      button(t("Edit webhook"), () => editWebhook(webhook)),
    ),
    h("p", "subtitle", h("span", {}, webhook.url), h("span", {}, webhook.types.join(", "))),
  ];
}

/**
 * @param {string} target
 * @param {string} status
 * @param {AbortSignal} signal
 */
function list(target, status, signal) {
  /** @param {Api.Delivery} delivery */
  const actions = (delivery) => [
    delivery.status === "PENDING" &&
      confirmButton(t("Discard"), t("It will not be tried again."), () => send("DELETE", `${target}/${delivery.id}`)),
    button(t("Inspect"), () => inspect(delivery)),
    button(t("Resend"), async () => {
      await send("POST", `${target}/${delivery.id}/resend`, {});
      toast(t("Queued to be sent again"));
    }),
  ];
  return pagedTable({ signal, target, query: { status }, empty: () => emptyState(t("No deliveries here")) }, [
    [t("Event"), (/** @type {Api.Delivery} */ delivery) => h("span", "id", delivery.type)],
    [t("Status"), (delivery) => badge(delivery.status)],
    [t("Last answer"), (delivery) => h("span", "clamp", answer(delivery.attempts.at(-1))), "wide"],
    [t("Created"), (delivery) => time(delivery.createdAt), "number"],
    [t("Next attempt"), (delivery) => time(delivery.nextAttemptAt), "number"],
    [t("Actions"), actions, "actions"],
  ]);
}

/** @param {Api.Attempt} [attempt] */
function answer(attempt) {
  return attempt && (attempt.error ?? `HTTP ${attempt.status} ${attempt.response ?? ""}`);
}

/** @param {Api.Delivery} delivery */
function inspect({ type, attempts, payload }) {
  infoDialog(
    type,
    code(payload),
    attempts.length > 0 &&
      table(
        [
          [t("Attempt"), (attempt) => time(attempt.at)],
          [t("Answer"), answer, "wide"],
          [t("Duration"), (attempt) => `${number(attempt.durationMs)} ms`, "number"],
        ],
        attempts,
      ),
  );
}

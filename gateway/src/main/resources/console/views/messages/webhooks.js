import { path, send } from "../../core/api.js";
import { t } from "../../text/i18n.js";
import { formDialog } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { requireNew } from "../../ui/form.js";
import { button, card, heading, idLink } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";

/** @type {import("../../ui/table.js").Column<Api.Webhook>[]} */
const COLUMNS = [
  [t("Name"), ({ id }) => idLink(path`#/webhooks/${id}`, id)],
  [t("URL"), (webhook) => webhook.url],
  [t("Event types"), (webhook) => webhook.types.join(", ")],
];

/** @param {Visit} visit */
export default function webhooks({ signal }) {
  const empty = () => emptyState(t("No webhooks yet"), t("Add one to have events sent to your own systems."));
  return [
    heading(
      t("Webhooks"),
      button(t("Add webhook"), () => editWebhook(), "primary"),
    ),
    card(null, pagedTable({ signal, target: "/webhooks", empty }, COLUMNS)),
  ];
}

/** @param {Api.Webhook} [webhook] none for a new one */
export function editWebhook(webhook) {
  formDialog(webhook ? t("Edit webhook") : t("Add webhook"), {
    fields: [
      input(t("Name"), "id", { value: webhook?.id ?? "", readOnly: Boolean(webhook) }),
      input(t("URL"), "url", { type: "url", value: webhook?.url ?? "" }),
      input(t("Event types"), "types", {
        value: webhook?.types.join(", ") ?? "order.*",
        hint: t("Separated by commas, such as order.paid, refund.*"),
      }),
    ],
    submit: t("Save"),
    async run({ id, url, types }) {
      if (!webhook) await requireNew("id", path`/webhooks/${id}`);
      await send("PUT", path`/webhooks/${id}`, { url, types: types.match(/[^\s,，]+/g) });
      location.hash = path`#/webhooks/${id}`;
    },
  });
}

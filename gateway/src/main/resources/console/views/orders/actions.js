import { path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { label, t } from "../../text/i18n.js";
import { majorUnits, parseMoney } from "../../text/money.js";
import { confirmButton, formDialog } from "../../ui/dialog.js";
import { input, optional, row } from "../../ui/fields.js";
import { parsed } from "../../ui/form.js";
import { button } from "../../ui/parts.js";
import { toast } from "../../ui/toast.js";
import { canCancel } from "./parts.js";

/**
 * The buttons for what an operator can do to an order in its present state.
 * @param {Api.Order} order
 */
export function actions(order) {
  const { id, status } = order;
  return [
    canCancel(order) && cancelButton(id),
    status === "RESERVED" && button(t("Record payment"), () => pay(order), "primary"),
    status === "PAID" && button(t("Ship"), () => ship(id), "primary"),
    status === "SHIPPED" && [button(t("Change vehicle"), () => ship(id)), deliveryButton(id)],
  ];
}

/**
 * @param {string} id
 * @param {Record<string, string>} [headers]
 */
export function cancelButton(id, headers) {
  return confirmButton(t("Cancel order"), t("Its stock returns, and any payment becomes a refund due."), () =>
    send("POST", path`/orders/${id}/cancellation`, {}, { headers }),
  );
}

/**
 * @param {string} id
 * @param {Record<string, string>} [headers]
 */
export function deliveryButton(id, headers) {
  return button(t("Confirm delivery"), () => send("POST", path`/orders/${id}/delivery`, {}, { headers }), "primary");
}

/** @param {Api.Order} order */
function pay({ id, total }) {
  formDialog(t("Record payment"), {
    fields: [
      input(t("Payment reference"), "reference", { hint: t("From the bank or the payment provider.") }),
      input(t("Amount in {0}", total.currency), "amount", {
        value: majorUnits(total),
        inputMode: "decimal",
        hint: t("Any amount but the total becomes a refund due."),
      }),
    ],
    submit: t("Record payment"),
    async run({ reference, amount }) {
      const body = { reference, amount: parsed("amount", () => parseMoney(amount, total.currency)) };
      const { outcome } = await send("POST", path`/orders/${id}/payments`, body);
      toast(t("Payment recorded: {0}", label(outcome)));
    },
  });
}

/** @param {string} id */
function ship(id) {
  formDialog(t("Ship"), {
    fields: [
      optional(t("Terminal number"), "terminal", {
        hint: t("Of one of your vehicles. The customer can follow it on a map."),
      }),
      h("p", "divider", t("or by a carrier")),
      row(optional(t("Carrier"), "carrier"), optional(t("Tracking number"), "trackingNumber")),
    ],
    submit: t("Ship"),
    run: (shipment) => send("POST", path`/orders/${id}/shipment`, shipment),
  });
}

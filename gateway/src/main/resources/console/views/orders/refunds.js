import { path, send } from "../../core/api.js";
import { time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { confirmButton } from "../../ui/dialog.js";
import { card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { orderLink, ordersHeading } from "./parts.js";

/** @type {import("../../ui/table.js").Column<Api.Payment>[]} */
const COLUMNS = [
  [t("Order"), (refund) => (refund.reason === "unknown-order" ? refund.orderId : orderLink(refund.orderId))],
  [t("Payment reference"), (refund) => refund.reference],
  [t("Reason"), (refund) => label(refund.reason ?? ""), "wide"],
  [t("Amount"), (refund) => money(refund.amount), "number"],
];

/** @param {Visit} visit */
export default function refunds({ signal }) {
  /**
   * @param {boolean} settled
   * @param {string} none
   * @param {typeof COLUMNS} more
   */
  const list = (settled, none, more) =>
    pagedTable({ signal, target: "/refunds", query: { settled }, pageSize: 10, empty: () => emptyState(none) }, [
      ...COLUMNS,
      ...more,
    ]);
  return [
    ordersHeading("#/orders/refunds"),
    card(
      t("Refunds due"),
      list(false, t("Nothing is owed"), [
        [t("Received"), (refund) => time(refund.receivedAt), "number"],
        [t("Actions"), settleButton, "actions"],
      ]),
    ),
    card(
      t("Paid back"),
      list(true, t("Nothing has been paid back"), [[t("Paid back"), (refund) => time(refund.settledAt), "number"]]),
    ),
  ];
}

/** @param {Api.Payment} refund */
function settleButton({ id, amount, reference }) {
  const warning = t(
    "Cartwheel moves no money. Confirm only once {0} for payment {1} has been returned.",
    money(amount),
    reference,
  );
  return confirmButton(t("Mark as paid back"), warning, () => send("POST", path`/refunds/${id}/settlement`, {}), false);
}

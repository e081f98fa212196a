import { number, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { button, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { editTerminal, fleetHeading, vehicleLink } from "./parts.js";

/** @param {Api.Refusal} refusal */
const isUnknown = (refusal) => refusal.reason === "UNKNOWN_TERMINAL";

/** @type {import("../../ui/table.js").Column<Api.Refusal>[]} */
const COLUMNS = [
  [t("Terminal number"), (refusal) => (isUnknown(refusal) ? refusal.number : vehicleLink(refusal.number))],
  [t("Reason"), (refusal) => label(refusal.reason)],
  [t("Hardware"), (refusal) => refusal.hardware, "wide"],
  [t("Network address"), (refusal) => refusal.peer],
  [t("Times"), (refusal) => number(refusal.count), "number"],
  [t("Latest"), (refusal) => time(refusal.at), "number"],
  [
    t("Actions"),
    (refusal) => isUnknown(refusal) && button(t("Add terminal"), () => editTerminal({ number: refusal.number })),
    "actions",
  ],
];

/** @param {Visit} visit */
export default function refusals({ signal }) {
  const empty = () =>
    emptyState(
      t("Nobody was turned away"),
      t("A terminal that cannot register or authenticate shows here, with the reason."),
    );
  return [
    fleetHeading("#/fleet/refusals"),
    card(null, pagedTable({ signal, target: "/terminal-refusals", empty }, COLUMNS)),
  ];
}

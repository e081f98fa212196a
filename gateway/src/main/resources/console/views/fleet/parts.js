import { path, send } from "../../core/api.js";
import { t } from "../../text/i18n.js";
import { formDialog } from "../../ui/dialog.js";
import { input, optional, row, select } from "../../ui/fields.js";
import { requireNew } from "../../ui/form.js";
import { heading, idLink, tabs } from "../../ui/parts.js";

/** @param {string} number */
export const vehicleLink = (number) => idLink(path`#/fleet/vehicles/${number}`, number);

/**
 * @param {string} current
 * @param {...Content} actions
 */
export function fleetHeading(current, ...actions) {
  return [
    heading(t("Fleet"), actions),
    tabs(
      [
        ["#/fleet", t("Live map")],
        ["#/fleet/alarms", t("Alarms")],
        ["#/fleet/fences", t("Fences")],
        ["#/fleet/refusals", t("Refused terminals")],
        ["#/fleet/decoder", t("Frame decoder")],
      ],
      current,
    ),
  ];
}

/** @param {Partial<Api.Terminal>} [terminal] one with no plate is new */
export function editTerminal({ number = "", plate = "", timeZone = "+08:00", datum } = {}) {
  formDialog(plate ? t("Edit terminal") : t("Add terminal"), {
    fields: [
      row(
        input(t("Terminal number"), "number", { value: number, readOnly: Boolean(plate) }),
        input(t("Plate"), "plate", { value: plate }),
      ),
      row(
        input(t("Its clock's time zone"), "timeZone", { value: timeZone }),
        select(t("Datum"), "datum", ["WGS-84", "GCJ-02"], datum),
      ),
      optional(t("Authentication code"), "authCode", {
        hint: t("Only for a terminal that already has one from another platform."),
      }),
    ],
    submit: t("Save"),
    async run({ number, ...terminal }) {
      if (!plate) await requireNew("number", path`/terminals/${number}`);
      const saved = await send("PUT", path`/terminals/${number}`, terminal);
      location.hash = path`#/fleet/vehicles/${saved.number}`;
    },
  });
}

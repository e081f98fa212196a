import { get, path, send } from "../../core/api.js";
import { localInput } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { majorUnits, parseMoney } from "../../text/money.js";
import { formDialog } from "../../ui/dialog.js";
import { input, row, whole } from "../../ui/fields.js";
import { objection, parsed, requireNew } from "../../ui/form.js";

const MINUTE = 60_000;

/** @param {Api.Sale} [sale] none for a new one */
export function schedule(sale) {
  const soon = (Math.floor(Date.now() / MINUTE) + 2) * MINUTE;
  /**
   * @param {string} text
   * @param {string} name
   * @param {number | string} value
   */
  const moment = (text, name, value) =>
    input(text, name, { type: "datetime-local", step: "1", value: localInput(value) });
  formDialog(sale ? t("Edit sale") : t("Schedule a sale"), {
    fields: [
      row(
        input(t("Sale id"), "id", { value: sale?.id ?? "", readOnly: Boolean(sale) }),
        input(t("SKU"), "sku", { value: sale?.sku ?? "" }),
      ),
      row(
        input(t("Price"), "price", {
          value: sale ? majorUnits(sale.price) : "",
          inputMode: "decimal",
          hint: t("In the product's currency."),
        }),
        whole(t("Units"), "quantity", sale?.quantity ?? 100),
        whole(t("Limit per customer"), "perCustomerLimit", sale?.perCustomerLimit ?? 1),
      ),
      row(
        moment(t("Starts"), "startsAt", sale?.startsAt ?? soon),
        moment(t("Ends"), "endsAt", sale?.endsAt ?? soon + 60 * MINUTE),
      ),
      row(
        whole(t("Seconds to pay"), "payWithinSeconds", sale?.payWithinSeconds ?? 900),
        whole(t("Proof of work, in bits"), "challengeBits", sale?.challengeBits ?? 0, {
          min: "0",
          hint: t("Each bit doubles what a ticket costs a buyer's device."),
        }),
      ),
    ],
    submit: t("Save"),
    async run({ id, sku, price, startsAt, endsAt, ...counts }) {
      const target = path`/sales/${id}`;
      if (!sale) await requireNew("id", target);
      const currency = sale?.sku === sku ? sale.price.currency : await currencyOf(sku);
      await send("PUT", target, {
        sku,
        price: parsed("price", () => parseMoney(price, currency)),
        startsAt: new Date(startsAt),
        endsAt: new Date(endsAt),
        ...Object.fromEntries(Object.entries(counts).map(([name, value]) => [name, Number(value)])),
      });
      location.hash = path`#/sales/${id}`;
    },
  });
}

/** @param {string} sku */
async function currencyOf(sku) {
  /** @type {Api.Sku} */
  const product = await get(path`/skus/${sku}`).catch((error) => {
    throw error.status === 404 ? objection("sku", t("This is not in the catalogue.")) : error;
  });
  return product.price.currency;
}

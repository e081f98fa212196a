import { get, path, send } from "../../core/api.js";
import { number } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { majorUnits, parseMoney } from "../../text/money.js";
import { formDialog } from "../../ui/dialog.js";
import { input, optional, row } from "../../ui/fields.js";
import { parsed, requireNew } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";

export const LEVELS = /** @type {const} */ (["available", "earmarked", "reserved", "sold"]);

/**
 * Adds each SKU's levels. One that was never stocked has none of anything.
 * @param {Api.Sku[]} skus
 * @param {AbortSignal} signal
 * @returns {Promise<(Api.Sku & Api.Levels & {stocked: boolean})[]>}
 */
export async function withLevels(skus, signal) {
  /** @type {Api.Page<Api.Stock>} */
  const stocks = await get("/stock", { signal, query: { sku: skus.map(({ sku }) => sku) } });
  const none = { available: 0, earmarked: 0, reserved: 0, sold: 0 };
  return skus.map((product) => {
    const levels = stocks.items.find(({ sku }) => sku === product.sku);
    return { ...product, ...(levels ?? none), stocked: Boolean(levels) };
  });
}

/** @param {string} sku */
export function adjust(sku) {
  formDialog(t("Adjust {0}", sku), {
    fields: [
      input(t("Change in units"), "delta", { type: "number", hint: t("A negative number takes units away.") }),
      input(t("Reason"), "reason"),
    ],
    submit: t("Adjust"),
    async run({ delta, reason }, key) {
      const stock = await send(
        "POST",
        path`/stock/${sku}/adjustments`,
        { delta: Number(delta), reason },
        { headers: { "Idempotency-Key": key } },
      );
      toast(t("{0}: {1} available", sku, number(stock.available)));
    },
  });
}

/** @param {Api.Sku} [product] none for a new one */
export function editProduct(product) {
  formDialog(product ? t("Edit product") : t("Add product"), {
    fields: [
      input(t("SKU"), "sku", { value: product?.sku ?? "", readOnly: Boolean(product) }),
      input(t("Name"), "name", { value: product?.name ?? "" }),
      row(
        input(t("Price"), "price", { value: product ? majorUnits(product.price) : "", inputMode: "decimal" }),
        input(t("Currency"), "price.currency", { value: product?.price.currency ?? "CNY", maxLength: 3 }),
      ),
      optional(t("Can be ordered"), "active", { type: "checkbox", checked: product?.active ?? true }),
    ],
    submit: t("Save"),
    async run({ sku, name, active, price, "price.currency": currency }) {
      const target = path`/skus/${sku}`;
      if (!product) await requireNew("sku", target);
      await send("PUT", target, {
        name,
        active: Boolean(active),
        price: parsed("price", () => parseMoney(price, currency.toUpperCase())),
      });
      location.hash = path`#/stock/${sku}`;
    },
  });
}

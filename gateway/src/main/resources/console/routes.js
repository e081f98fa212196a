import { t } from "./text/i18n.js";

/** @typedef {() => Promise<{default: (visit: Visit) => Content}>} View */

/**
 * The pages by their path in the fragment; `*` is an id. Each is loaded when first visited, so a buyer downloads no
 * operator's page.
 * @type {Record<string, View>}
 */
export const VIEWS = {
  overview: () => import("./views/overview/page.js"),
  orders: () => import("./views/orders/list.js"),
  "orders/refunds": () => import("./views/orders/refunds.js"),
  "orders/id/*": () => import("./views/orders/detail.js"),
  stock: () => import("./views/stock/list.js"),
  "stock/*": () => import("./views/stock/detail.js"),
  sales: () => import("./views/sales/list.js"),
  "sales/*": () => import("./views/sales/detail.js"),
  fleet: () => import("./views/fleet/live.js"),
  "fleet/alarms": () => import("./views/fleet/alarms.js"),
  "fleet/fences": () => import("./views/fleet/fences.js"),
  "fleet/refusals": () => import("./views/fleet/refusals.js"),
  "fleet/decoder": () => import("./views/fleet/decoder.js"),
  "fleet/vehicles/*": () => import("./views/fleet/vehicle.js"),
  traffic: () => import("./views/traffic/resources.js"),
  "traffic/rules": () => import("./views/traffic/rules.js"),
  "dead-letters": () => import("./views/messages/dead-letters.js"),
  webhooks: () => import("./views/messages/webhooks.js"),
  "webhooks/*": () => import("./views/messages/deliveries.js"),
  shop: () => import("./views/shop/front.js"),
  "shop/sales/*": () => import("./views/shop/sale.js"),
  "shop/orders/*": () => import("./views/shop/order.js"),
};

/** The navigation. A section's key is the first part of its pages' paths, and its icon's name. */
export const SECTIONS = /** @type {const} */ ({
  overview: t("Overview"),
  orders: t("Orders"),
  stock: t("Stock"),
  sales: t("Sales"),
  fleet: t("Fleet"),
  traffic: t("Traffic"),
  "dead-letters": t("Dead letters"),
  webhooks: t("Webhooks"),
  shop: t("Shop"),
});

import { queryOf } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../text/i18n.js";
import { heading, tabs } from "../../ui/parts.js";
import { GUARDED } from "./counts.js";

/** @param {URLSearchParams} query */
export const serviceIn = (query) => GUARDED.find((service) => service === query.get("service")) ?? GUARDED[0];

/**
 * @param {string} page
 * @param {string} service
 */
export function trafficHeading(page, service) {
  const query = queryOf({ service });
  const services = GUARDED.map((name) =>
    h("a", { href: page + queryOf({ service: name }), ariaCurrent: name === service ? "true" : null }, name),
  );
  return [
    heading(t("Traffic"), h("nav", { className: "segments", ariaLabel: t("Service") }, services)),
    tabs(
      [
        [`#/traffic${query}`, t("Resources")],
        [`#/traffic/rules${query}`, t("Rules")],
      ],
      page + query,
    ),
  ];
}

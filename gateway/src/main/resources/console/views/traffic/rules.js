import { get, path, queryOf, request, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { confirmButton, formDialog, infoDialog } from "../../ui/dialog.js";
import { textarea } from "../../ui/fields.js";
import { objection, parsed } from "../../ui/form.js";
import { live } from "../../ui/live.js";
import { button, card, code } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { serviceIn, trafficHeading } from "./parts.js";
import { typesOf } from "./types.js";

/** @typedef {import("./types.js").RuleType} RuleType */

/** @param {Visit} visit */
export default function rules({ query, signal }) {
  const service = serviceIn(query);
  const types = typesOf(service);
  const type = types.find(({ id }) => id === query.get("type")) ?? types[0];
  const target = path`/admin/${service}/traffic-rules/${type.id}`;
  /**
   * @param {string} part
   * @param {(data: any) => Content} draw
   */
  const follow = (part, draw) => live({ signal, everyMs: 10_000, load: () => get(target + part, { signal }), draw });
  const links = types.map(({ id, name }) =>
    h(
      "a",
      { href: `#/traffic/rules${queryOf({ service, type: id })}`, ariaCurrent: id === type.id ? "true" : null },
      name,
    ),
  );
  return [
    trafficHeading("#/traffic/rules", service),
    h("nav", { className: "segments", ariaLabel: t("Kind of rule") }, links),
    h(
      "div",
      "columns top",
      card(
        t("In force"),
        follow("", (list) => inForce(list, type, target)),
        button(t("Add rule"), () => edit(target, type.example), "primary"),
      ),
      h(
        "div",
        "stack",
        card(t("Instances"), follow("/instances", instances)),
        card(
          t("Versions"),
          follow("/history", (page) => versions(page, target)),
        ),
      ),
    ),
  ];
}

/**
 * @param {any[]} list
 * @param {RuleType} type
 * @param {string} target
 */
function inForce(list, type, target) {
  if (list.length === 0) return emptyState(t("No rules of this kind"));
  const warning = t("If it replaces a rule of the baseline, that one returns.");
  /** @param {any} rule */
  const actions = (rule) => [
    button(t("Edit"), () => edit(target, rule, rule)),
    confirmButton(t("Remove"), warning, () => replace(target, rule, [])),
  ];
  return table(
    [
      [
        t("Applies to"),
        (rule) => h("span", "id", rule.resource ?? rule.apiName ?? (typeof rule === "string" ? rule : "*")),
      ],
      [t("Rule"), type.describe, "wide"],
      [t("Actions"), actions, "actions"],
    ],
    list,
  );
}

/**
 * @param {string} target
 * @param {unknown} draft
 * @param {unknown} [old] the rule that the draft replaces
 */
function edit(target, draft, old) {
  formDialog(old ? t("Edit rule") : t("Add rule"), {
    fields: textarea(t("The rule, in Sentinel's JSON"), "rule", { rows: 14, value: JSON.stringify(draft, null, 2) }),
    submit: t("Save"),
    run: ({ rule }) => replace(target, old, [parsed("rule", () => JSON.parse(rule))]),
  });
}

/**
 * Changes one rule in the list as it is now, so that what others have set since the page was drawn stays.
 * @param {string} target
 * @param {unknown} old
 * @param {unknown[]} replacements
 */
async function replace(target, old, replacements) {
  /** @type {unknown[]} */
  const list = await get(target);
  const isOld = (/** @type {unknown} */ rule) => JSON.stringify(rule) === JSON.stringify(old);
  const others = list.filter((rule) => !isOld(rule));
  if (old && others.length === list.length) throw new Error(t("Somebody else has just changed this rule."));
  const now = await send("PUT", target, [...others, ...replacements]).catch((error) => {
    if (!error.errors?.length) throw error;
    const faults = error.errors.map(
      (/** @type {Api.FieldError} */ { field, message }) => `${field.replace(/^\[\d+\]\.?/, "")} ${message}`,
    );
    throw objection("rule", faults.join("; "));
  });
  if (replacements.length === 0 && now.some(isOld))
    throw new Error(t("This rule is part of the baseline: it can be edited, but not removed."));
  toast(t("The rules are in force"));
  const unknown = (await request("GET", target)).headers.get("Unknown-Resource");
  if (unknown) toast(t("No request passes through {0}, so its rule does nothing.", decodeURIComponent(unknown)), true);
}

/** @param {Api.Page<Api.InstanceRules>} page */
function instances({ items }) {
  const entries = items.map(({ address, name, rules, fault }) =>
    h(
      "div",
      "entry",
      h("span", {}, h("strong", {}, name), h("small", fault ? "alert" : "id", fault ?? address)),
      rules && h("small", {}, t("Rules: {0}", number(rules.length))),
    ),
  );
  return h("div", "entries", entries);
}

/**
 * @param {Api.Page<Api.RuleVersion>} page
 * @param {string} target
 */
function versions({ items }, target) {
  const entries = items.map(({ version, at, by, rules }, index) => {
    const name = t("Version {0}", version);
    const restore = () => send("POST", `${target}/history/${version}/rollback`, {});
    const entry = h(
      "div",
      "entry",
      h(
        "button",
        { className: "plain", onclick: () => infoDialog(name, code(rules)) },
        h("strong", {}, name),
        h("small", {}, by, at && [" · ", time(at)]),
      ),
      index > 0 &&
        confirmButton(
          t("Roll back"),
          t("Version {0} replaces the present rules on every instance.", version),
          restore,
          false,
        ),
    );
    entry.dataset.key = name;
    return entry;
  });
  return h("div", "entries", entries);
}

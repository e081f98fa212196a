import { queryOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../text/i18n.js";

let made = 0;

/**
 * A labelled control with room for its error. Name it as the API names the field, so that a refusal finds it.
 * @param {string} text
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {string} [hint]
 */
function field(text, control, hint) {
  control.id = `field-${++made}`;
  const help = h("div", { id: `${control.id}-help` }, hint && h("small", "muted", hint), h("small", "field-error"));
  control.setAttribute("aria-describedby", help.id);
  return h("div", `field ${control.type}`, h("label", { htmlFor: control.id }, text), control, help);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Partial<Omit<HTMLInputElement, "style">> & {hint?: string}} [properties]
 */
export function input(text, name, { hint, ...properties } = {}) {
  return field(text, h("input", { name, required: true, autocomplete: "off", ...properties }), hint);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Parameters<typeof input>[2]} [properties]
 */
export function optional(text, name, properties) {
  return input(text, name, { required: false, ...properties });
}

/**
 * @param {string} text
 * @param {string} name
 * @param {number} value
 * @param {Parameters<typeof input>[2]} [properties]
 */
export function whole(text, name, value, properties) {
  return input(text, name, { type: "number", min: "1", value: String(value), ...properties });
}

/**
 * @param {string} text
 * @param {string} name
 * @param {(string | [value: string, text: string])[]} choices
 * @param {string | null} [chosen]
 */
export function select(text, name, choices, chosen) {
  const options = choices
    .map((choice) => (typeof choice === "string" ? [choice, choice] : choice))
    .map(([value, shown]) => h("option", { value, selected: value === chosen }, shown));
  return field(text, h("select", { name }, options));
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Partial<Omit<HTMLTextAreaElement, "style">> & {hint?: string}} [properties]
 */
export function textarea(text, name, { hint, ...properties } = {}) {
  return field(text, h("textarea", { name, rows: 5, spellcheck: false, required: true, ...properties }), hint);
}

/** @param {...Content} fields side by side where there is room */
export function row(...fields) {
  return h("div", "fields", fields);
}

/**
 * What was entered, without surrounding space. An empty field is left out, as it then is from a JSON body.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/**
 * Fields whose values go into the address, so that a search can be bookmarked and gone back to.
 * @param {string | ((values: Record<string, string>) => string)} page the fragment, or how to make it
 * @param {...Content} fields
 */
export function searchBar(page, ...fields) {
  const form = h("form", { className: "search", role: "search" }, fields, h("button", {}, t("Search")));
  form.onsubmit = (event) => {
    event.preventDefault();
    location.hash = typeof page === "string" ? page + queryOf(valuesOf(form)) : page(valuesOf(form));
  };
  return form;
}

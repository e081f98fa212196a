import { ApiError, exists } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { randomText } from "../core/random.js";
import { t } from "../text/i18n.js";
import { valuesOf } from "./fields.js";
import { whileBusy } from "./parts.js";
import { errorNotice } from "./states.js";

/**
 * @typedef {object} Form
 * @property {Content} fields
 * @property {string} submit the button's text
 * @property {boolean} [danger]
 * @property {(values: Record<string, string>, key: string) => unknown} run The Idempotency-Key stays the same until
 *   a run succeeds, so pressing again after a lost reply does nothing twice.
 * @property {(error: unknown) => Content} [drawError]
 */

/**
 * A form that shows each of the API's objections at its field.
 * @param {Form} form
 * @param {Content} [otherButtons]
 */
export function form({ fields, submit, danger, run, drawError = errorNotice }, otherButtons) {
  const problem = h("div", "notices");
  const go = h("button", danger ? "primary danger" : "primary", submit);
  const element = h("form", "form", fields, problem, h("footer", "buttons", otherButtons, go));
  let key = randomText();

  /** @param {unknown} error */
  function show(error) {
    const objections = error instanceof ApiError ? error.errors : [];
    const marked = objections.map((objection) => mark(element, objection));
    marked.find(Boolean)?.focus();
    if (marked.length === 0 || marked.includes(undefined)) fill(problem, drawError(error));
  }

  async function attempt() {
    fill(problem);
    for (const note of element.querySelectorAll(".field-error")) note.textContent = "";
    for (const control of element.elements) control.ariaInvalid = null;
    await run(valuesOf(element), key);
    key = randomText();
  }

  element.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(go, attempt, show);
  };
  return element;
}

/**
 * @param {HTMLFormElement} element
 * @param {Api.FieldError} objection
 */
function mark(element, { field, message }) {
  const outer = field.split(/[.[]/)[0];
  const control = element.elements.namedItem(field) ?? element.elements.namedItem(outer);
  if (!(control instanceof HTMLElement)) return undefined;
  const inner = control.getAttribute("name") === field ? "" : `${field} `;
  control.ariaInvalid = "true";
  control.closest(".field")?.querySelector(".field-error")?.append(`${inner}${message} `);
  return control;
}

/**
 * An objection of the console's own, shown like the API's.
 * @param {string} field
 * @param {string} message
 */
export function objection(field, message) {
  return new ApiError({ status: 400, code: "invalid-request", detail: message, errors: [{ field, message }] });
}

/**
 * Reads a field, and turns whatever the reader throws into an objection to it.
 * @template T
 * @param {string} field
 * @param {() => T} read
 */
export function parsed(field, read) {
  try {
    return read();
  } catch (error) {
    throw objection(field, /** @type {Error} */ (error).message);
  }
}

/**
 * A PUT would replace what is there, which someone who pressed "Add" does not expect.
 * @param {string} field
 * @param {string} target
 */
export async function requireNew(field, target) {
  if (await exists(target)) throw objection(field, t("This one exists already."));
}

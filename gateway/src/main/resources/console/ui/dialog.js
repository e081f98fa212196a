import { h } from "../core/dom.js";
import { t } from "../text/i18n.js";
import { form } from "./form.js";
import { button } from "./parts.js";

/**
 * @param {string} title
 * @param {(dialog: HTMLDialogElement) => Content} draw
 */
function open(title, draw, className = "") {
  const dialog = h("dialog", { ariaLabel: title, className, onclose: () => dialog.remove() });
  // Closed before its answer, a form would take its error and its Idempotency-Key with it.
  dialog.oncancel = (event) => dialog.ariaBusy === "true" && event.preventDefault();
  dialog.append(h("h2", {}, title), h("div", "stack", draw(dialog)));
  document.body.appendChild(dialog).showModal();
}

/**
 * A form that closes once it has run without error.
 * @param {string} title
 * @param {import("./form.js").Form} content
 */
export function formDialog(title, content) {
  open(title, (dialog) =>
    form(
      {
        ...content,
        run: async (values, key) => {
          dialog.ariaBusy = "true";
          try {
            await content.run(values, key);
          } finally {
            dialog.ariaBusy = null;
          }
          dialog.close();
        },
      },
      button(t("Close"), () => dialog.ariaBusy || dialog.close()),
    ),
  );
}

/**
 * A button that asks before it does something that cannot be undone.
 * @param {string} action
 * @param {string} consequence
 * @param {() => unknown} run
 */
export function confirmButton(action, consequence, run, danger = true) {
  return button(
    action,
    () => formDialog(action, { fields: h("p", {}, consequence), submit: action, danger, run }),
    danger ? "danger" : "",
  );
}

/**
 * @param {string} title
 * @param {...Content} content
 */
export function infoDialog(title, ...content) {
  /** @param {HTMLDialogElement} dialog */
  const closer = (dialog) => button(t("Close"), () => dialog.close());
  open(title, (dialog) => [content, h("footer", "buttons", closer(dialog))], "wide");
}

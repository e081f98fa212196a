import { h } from "../core/dom.js";
import { t } from "../text/i18n.js";
import { form } from "./form.js";
import { button } from "./parts.js";

/**
 * @param {string} title
 * @param {(close: () => void) => Content} draw
 */
function open(title, draw, className = "") {
  const dialog = h("dialog", { ariaLabel: title, className, onclose: () => dialog.remove() });
  dialog.append(
    h("h2", {}, title),
    h(
      "div",
      "stack",
      draw(() => dialog.close()),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

/**
 * A form that closes once it has run without error.
 * @param {string} title
 * @param {import("./form.js").Form} content
 */
export function formDialog(title, content) {
  open(title, (close) =>
    form(
      {
        ...content,
        run: async (values, key) => {
          await content.run(values, key);
          close();
        },
      },
      button(t("Close"), close),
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
  open(title, (close) => [content, h("footer", "buttons", button(t("Close"), close))], "wide");
}

/**
 * Makes an element. Strings become text nodes, and nothing in the console parses markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">>} [properties] or a class
 * @param {...Content} content
 */
export function h(tag, properties = {}, ...content) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...nodes(content));
  return element;
}

const FOCUSABLE = "a[href], button, input, select, textarea, [tabindex]";

/**
 * Replaces an element's content.
 * @param {HTMLElement} element
 * @param {...Content} content
 */
export function fill(element, ...content) {
  redraw(element, () => content);
}

/**
 * The keyboard's focus moves to the same control in the new content, and never to another row's: a list that shifts
 * under a finger must not change what Enter does.
 * @param {HTMLElement} element
 * @param {() => Content} draw may reuse parts of the old content
 */
export function redraw(element, draw) {
  const focused = document.activeElement;
  const identity = focused && focused !== element && element.contains(focused) ? identityOf(focused) : null;
  element.replaceChildren(...nodes(draw()));
  if (identity === null) return;
  const same = [...element.querySelectorAll(FOCUSABLE)].find((control) => identityOf(control) === identity);
  if (!same) element.tabIndex = -1;
  /** @type {HTMLElement} */ (same ?? element).focus({ preventScroll: true });
}

/** @param {Element} control */
function identityOf(control) {
  return `${control.closest("[data-key]")?.getAttribute("data-key")} ${control.getAttribute("href") ?? control.textContent}`;
}

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function nodes(content) {
  if (Array.isArray(content)) return content.flatMap(nodes);
  if (content === false || content === null || content === undefined) return [];
  return [content instanceof Node ? content : String(content)];
}

/**
 * A colour of the theme, for drawing on a canvas.
 * @param {string} name
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Calls back once the element is laid out, and at each change of its size.
 * @param {Element} element
 * @param {AbortSignal} signal
 * @param {() => void} onResize
 */
export function watchSize(element, signal, onResize) {
  const observer = new ResizeObserver(() => element.clientWidth > 0 && onResize());
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

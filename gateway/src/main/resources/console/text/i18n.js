import { CODES } from "./codes.js";
import { ZH } from "./zh.js";

const preferred = localStorage.getItem("language") ?? navigator.language;

export const language = preferred.startsWith("zh") ? "zh-CN" : "en";

/**
 * A text in the user's language. The type checker refuses one that has no Chinese.
 * @param {keyof typeof ZH} english
 * @param {...(string | number)} values for {0}, {1} and so on
 */
export function t(english, ...values) {
  return (language === "en" ? english : ZH[english]).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * Words for one of the API's codes, such as `SOLD_OUT` or `not-paid-in-time`.
 * @param {string} code
 */
export function label(code) {
  const words = code.toLowerCase().replace(/[_-]/g, " ");
  if (language !== "en" && Object.hasOwn(CODES, words)) return CODES[words];
  return words.replace(/^.|\b(gnss|csv|sku|qps)\b/g, (letters) => letters.toUpperCase());
}

export function switchLanguage() {
  localStorage.setItem("language", language === "en" ? "zh-CN" : "en");
  location.reload();
}

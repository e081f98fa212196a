import { settings } from "../core/settings.js";
import { locale } from "./format.js";
import { t } from "./i18n.js";

/** @param {string} currency */
const digitsOf = (currency) => settings.minorDigits[currency] ?? 2;

/**
 * Minor units as a decimal in major units. No floating point is involved.
 * @param {Api.Money} money
 */
export function majorUnits({ amount, currency }) {
  const digits = digitsOf(currency);
  const all = String(Math.abs(amount)).padStart(digits + 1, "0");
  const point = all.length - digits;
  return /** @type {`${number}`} */ (
    `${amount < 0 ? "-" : ""}${all.slice(0, point)}${digits ? "." : ""}${all.slice(point)}`
  );
}

/** @param {Api.Money} value */
export function money(value) {
  const { currency } = value;
  const format = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    minimumFractionDigits: digitsOf(currency),
  });
  return format.format(majorUnits(value));
}

/**
 * Reads an amount in major units. Nothing is rounded, and no thousands separator is guessed at.
 * @param {string} text
 * @param {string} currency
 * @returns {Api.Money}
 */
export function parseMoney(text, currency) {
  const digits = digitsOf(currency);
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  const amount = Number(whole + fraction.padEnd(digits, "0"));
  if (fraction.length > digits || !Number.isSafeInteger(amount)) {
    throw new Error(t("Write an amount such as {0}.", majorUnits({ amount: 1999, currency })));
  }
  return { amount, currency };
}

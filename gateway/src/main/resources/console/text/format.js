import { h } from "../core/dom.js";
import { language, t } from "./i18n.js";

/** The browser's own variety of the language, so that dates read as they do elsewhere on the machine. */
export const locale = navigator.languages.find((tag) => tag.startsWith(language.slice(0, 2))) ?? language;

const NUMBER = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
const SIGNED = new Intl.NumberFormat(locale, { signDisplay: "exceptZero" });
const CLOCK = new Intl.DateTimeFormat(locale, { timeStyle: "medium", hourCycle: "h23" });
const DATE = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });

export const NONE = "–";

/** @param {number | null | undefined} value */
export const number = (value) => (value === null || value === undefined ? NONE : NUMBER.format(value));

/** @param {number} change */
export const signed = (change) => SIGNED.format(change);

/** @param {number | Date} instant */
export const clock = (instant) => CLOCK.format(instant);

/** @param {number} metres */
export const distance = (metres) => (metres < 1000 ? `${Math.round(metres)} m` : `${number(metres / 1000)} km`);

/** @param {number} kmh */
export const speed = (kmh) => `${Math.round(kmh)} km/h`;

/** @param {Api.Place} place */
export const coordinates = (place) => `${place.latitude.toFixed(5)}, ${place.longitude.toFixed(5)}`;

/**
 * A time in the browser's zone, with its date unless that is today.
 * @param {string | null | undefined} iso
 */
export function time(iso) {
  if (!iso) return NONE;
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  return h("time", { dateTime: iso, title: iso }, (isToday ? CLOCK : DATE).format(date));
}

/** @param {number} milliseconds */
export function countdown(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const days = Math.floor(seconds / 86_400);
  const rest = new Date(seconds * 1000).toISOString().slice(11, 19);
  return days > 0 ? t("{0} d {1}", days, rest) : rest;
}

/**
 * The value of a `datetime-local` input.
 * @param {number | string} instant
 */
export function localInput(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

import { t } from "../text/i18n.js";
import { renew } from "./oidc.js";
import { session } from "./session.js";

/**
 * @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query
 * @typedef {{query?: Query, headers?: Record<string, string>, signal?: AbortSignal}} Options
 */

/** The services that have routes under `/admin`. */
export const SERVICES = ["order-service", "inventory-service", "jt808-gateway"];

/** Fires `change` after each write, so that whatever is on screen reloads. */
export const writes = new EventTarget();

/** A problem reply, or with status 0, no reply. */
export class ApiError extends Error {
  /** @param {{status: number, code: string, detail: string, errors?: Api.FieldError[]}} problem */
  constructor({ status, code, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.errors = errors;
  }

  get isOutage() {
    return this.status === 0 || this.status >= 500;
  }
}

/**
 * A template tag that keeps each value within one path segment.
 * @param {TemplateStringsArray} fixed
 * @param {...string} values
 */
export function path(fixed, ...values) {
  return String.raw(fixed, ...values.map(encodeURIComponent));
}

/**
 * The query string of those parameters that have a value.
 * @param {Query} parameters
 */
export function queryOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().map((one) => [name, `${one ?? ""}`]),
  );
  const query = new URLSearchParams(pairs.filter(([, value]) => value !== "")).toString();
  return query && `?${query}`;
}

/**
 * @param {string} target under /api/v1
 * @param {Options} [options]
 */
export async function get(target, options) {
  return (await request("GET", target, undefined, options)).json();
}

/**
 * The items of a list's pages, until it ends or there are enough.
 * @param {string} target
 * @param {Options} options
 */
export async function getAll(target, options, enough = Number.POSITIVE_INFINITY) {
  const items = [];
  let cursor = null;
  do {
    /** @type {Api.Page<any>} */
    const page = await get(target, { ...options, query: { limit: 1000, ...options.query, cursor } });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && items.length < enough);
  return items;
}

/**
 * Whether the API has something at this address.
 * @param {string} target
 */
export function exists(target) {
  return get(target).then(
    () => true,
    (error) => (error.status === 404 ? false : Promise.reject(error)),
  );
}

/**
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {string} target
 * @param {object} [body] sent as JSON, or a file as it is
 * @param {Options} [options]
 */
export async function send(method, target, body, options) {
  const text = await (await request(method, target, body, options)).text();
  writes.dispatchEvent(new Event("change"));
  return text ? JSON.parse(text) : null;
}

/**
 * @param {string} method
 * @param {string} target
 * @param {object} [body]
 * @param {Options} [options]
 */
export async function request(method, target, body, { query = {}, headers, signal } = {}) {
  const attempt = () =>
    fetch(`/api/v1${target}${queryOf(query)}`, {
      method,
      signal,
      cache: "no-store",
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers: {
        Authorization: `Bearer ${session.token}`,
        ...(body && { "Content-Type": "application/json" }),
        ...headers,
      },
    }).catch(() => {
      throw new ApiError({
        status: 0,
        code: "unreachable",
        detail: t("Check the connection, and that Cartwheel is running."),
      });
    });
  let reply = await attempt();
  if (reply.status === 401 && (await renew())) reply = await attempt();
  if (reply.status === 401) session.end(true);
  if (reply.ok) return reply;
  // A proxy in front of the gateway answers in its own way.
  const problem = await reply.json().catch(() => ({}));
  throw new ApiError({ code: "failed", detail: `HTTP ${reply.status}`, ...problem, status: reply.status });
}

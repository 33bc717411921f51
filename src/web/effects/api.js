// Calls the public API. A failure is an `ApiError`, which the visitor can mend, or an `Outage`, which she cannot.

import { either, sleep } from "../signals.js";
import { language } from "../words.js";
import { askForToken, token } from "./token.js";

/** @import { OutageReason } from "../state/results.js" */

/** This is longer than the server's own limits for waiting and working. A large body gets more time. */
const PATIENCE_MILLISECONDS = 25_000;
const SLOWEST_BYTES_A_MILLISECOND = 50;

/** A submission may wait in a queue, and then run for minutes. */
const SUBMISSION_PATIENCE_MILLISECONDS = 900_000;
/** How often `whenNotBusy` sends a request again. */
const RETRIES = 5;
const RETRY_MILLISECONDS = 1000;

/** The server read the request and refused it, so the visitor has something to correct. */
export class ApiError extends Error {
  /** @param {{code: string, detail: string, line?: number}} problem */
  constructor({ code, detail, line }) {
    super(detail);
    this.problem = { code, detail, line };
  }
}

/** The same request may work later. */
export class Outage extends Error {
  /** @param {OutageReason} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/**
 * Calls a route that answers with JSON, in the page's language.
 * @param {string} path Relative, so that the page also works below a proxy's prefix.
 * @param {{query?: Record<string, string>, body?: string, signal: AbortSignal}} request A body makes it a POST.
 * @returns {Promise<any>}
 */
export function call(path, { query, body, signal }) {
  const url = `${path}?${new URLSearchParams({ ...query, lang: language })}`;
  return send(url, { body, signal }, (response) => response.json());
}

/**
 * Has the server read an input, in whatever form it is. The answer has the clean `input` and its `score`.
 * @param {string} puzzle
 * @param {string} typed
 * @param {AbortSignal} signal
 */
export function solve(puzzle, typed, signal) {
  // With a line break in it, an error gives no advice about curl.
  return call(puzzle, { query: { echo: "true" }, body: `${typed}\n`, signal });
}

/**
 * Sends a request, and sends it again a few times if the server is busy.
 * @template T
 * @param {() => Promise<T>} attempt
 */
export async function whenNotBusy(attempt) {
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Outage && error.reason === "busy") || retries === RETRIES) throw error;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}

/**
 * Gets a text that is the same in every language, so that the browser caches it only once.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export const fetchText = (url, signal) => send(url, { signal }, (response) => response.text());

/**
 * @param {string} url
 * @param {{body?: string, signal: AbortSignal}} request
 * @param {(response: Response) => Promise<any>} read Reads a successful answer. An error is always JSON.
 * @returns {Promise<any>}
 */
async function send(url, request, read) {
  const { body, signal } = request;
  const patience = url.includes("/submit?") ? SUBMISSION_PATIENCE_MILLISECONDS : PATIENCE_MILLISECONDS;
  const late = AbortSignal.timeout(Math.round(patience + (body?.length ?? 0) / SLOWEST_BYTES_A_MILLISECOND));
  const sent = token;
  const response = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: sent ? { authorization: `Bearer ${sent}` } : {},
    body,
    signal: either(signal, late),
  }).catch(() => null);
  const answer = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  signal.throwIfAborted();
  if (response?.status === 401) {
    if (sent !== token || (await askForToken())) return send(url, request, read);
    throw new Outage("token");
  }
  // Work that has run out of time would do so again.
  if (answer?.code === "deadline") throw new ApiError(answer);
  if (response?.status === 503) throw new Outage("busy");
  if (!response || !answer || response.status >= 500) throw new Outage(late.aborted ? "silent" : "offline");
  if (response.ok) return answer;
  throw new ApiError(answer);
}

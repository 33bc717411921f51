// Calls to the public API, with the token, a progress bar, and errors sorted by who can fix them.

import { find, part } from "./dom.js";
import { language, remember, text } from "./settings.js";

/** @import { Game } from "./types.js" */

/** The server read the request and refused it, so the visitor has something to correct. */
export class Refusal extends Error {
  /** @param {{detail: string, line?: number}} problem */
  constructor(problem) {
    super(problem.detail);
    this.line = problem.line;
  }
}

/** The server was busy or away, so the same request may work later. */
class Outage extends Error {}

let token = remember("sessionStorage", "token");
/** @type {Promise<boolean> | null} */
let askingForToken = null;
let running = 0;

export const hasToken = () => Boolean(token);

/** Calls that are refused together share one dialog. Resolves to whether a token was given. */
function askForToken() {
  const dialog = find("token-dialog", HTMLDialogElement);
  askingForToken ??= new Promise((resolve) => {
    part("token-hint").textContent = token ? text.tokenWrong : text.tokenHint;
    dialog.returnValue = "";
    dialog.onclose = () => {
      askingForToken = null;
      if (dialog.returnValue) {
        token = find("token", HTMLInputElement).value.trim();
        remember("sessionStorage", "token", token);
      }
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return askingForToken;
}

/**
 * @param {string} path Relative, so that the page also works below a proxy's prefix.
 * @param {Record<string, string>} [query]
 * @param {BodyInit} [body] Makes it a POST.
 * @returns {Promise<any>}
 */
export async function call(path, query = {}, body = undefined) {
  const url = `${path}?${new URLSearchParams({ ...query, lang: language })}`;
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {});
  const response = await fetch(url, { method: body === undefined ? "GET" : "POST", headers, body }).catch(() => null);
  if (response?.status === 401) {
    if (await askForToken()) return call(path, query, body);
    throw new Outage(text.tokenTitle);
  }
  if (response?.status === 503) throw new Outage(text.busy);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Outage(text.offline);
  if (response.ok) return answer;
  throw response.status < 500 ? new Refusal(answer) : new Outage(answer.detail);
}

/**
 * Runs something that calls the API. After an outage it offers to run it again.
 * @param {() => Promise<void>} task
 * @param {(refusal: Refusal) => void} [onRefusal] By default a refusal is shown like an outage.
 */
export async function attempt(task, onRefusal) {
  part("trouble").hidden = true;
  running += 1;
  // A bar that flashed for every quick call would only distract.
  const slow = setTimeout(() => (part("busy").hidden = false), 150);
  try {
    await task();
  } catch (error) {
    if (error instanceof Refusal && onRefusal) return onRefusal(error);
    if (!(error instanceof Outage || error instanceof Refusal)) throw error;
    part("trouble-text").textContent = error.message;
    part("retry").onclick = () => attempt(task, onRefusal);
    part("trouble").hidden = false;
  } finally {
    clearTimeout(slow);
    running -= 1;
    if (running === 0) part("busy").hidden = true;
  }
}

/**
 * The server reads the input, in whatever form it is, and gives it back as clean text.
 * @param {string} puzzle
 * @param {BodyInit} body
 * @returns {Promise<Game<any> & {warnings: {detail: string}[]}>}
 */
export async function solve(puzzle, body) {
  /** @type {{input: string, score: number, warnings: {detail: string}[]}} */
  const { input, score, warnings } = await call(puzzle, { echo: "true" }, body);
  const rounds = [];
  for (let next = 1; next !== null;) {
    const { trace } = await call(puzzle, { trace: "true", from_round: String(next) }, input);
    rounds.push(...trace.rounds);
    next = trace.next_round;
  }
  const lines = input.trimEnd().split("\n");
  const [header, ...grid] = lines.map((line) => line.split(" ").map(Number));
  return { input, header, grid, score, warnings, rounds };
}

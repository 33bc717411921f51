// Links and curl commands. Neither ever holds the token.

import { hasToken } from "./api.js";
import { find, part } from "./dom.js";
import { text } from "./settings.js";

/** @import { Source } from "./types.js" */
/** @typedef {{puzzle: string, source: Source | null, step: number}} Place */

/** Longer links get cut by chat programs, and longer arguments by shells. */
const LONGEST_INPUT = 8000;

let toastTimer = 0;
let addressTimer = 0;

/** @returns {Place} */
export function placeInAddress() {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { puzzle = "", input, pattern, seed = "0", rows = "9", cols = rows } = link;
  /** @type {Source | null} */
  let source = null;
  if (input) source = { input };
  else if (link.case) source = { case: link.case, seed };
  else if (pattern) source = { pattern, seed, rows, cols };
  return { puzzle, source, step: parseInt(link.step) || 0 };
}

/** @param {Source | null} source */
const fitsLink = (source) => !source || !("input" in source) || source.input.length <= LONGEST_INPUT;

/** @param {Place} place */
function link({ puzzle, source, step }) {
  const fields = new URLSearchParams({ puzzle, ...(fitsLink(source) ? { ...source, step: String(step) } : {}) });
  return new URL(`#${fields}`, location.href).href;
}

/**
 * Waits a moment, as browsers limit how often the address may change.
 * @param {Place} place
 */
export function showInAddress(place) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link(place)), 200);
}

/** @param {Place} place */
export function copyLink(place) {
  if (fitsLink(place.source)) copy(link(place), text.copied);
  else toast(text.linkTooLong);
}

/**
 * @param {string} puzzle
 * @param {string} input Clean text from the server: digits, minus signs and white space.
 */
export function copyCurl(puzzle, input) {
  const url = new URL(puzzle, location.href).href.replaceAll("'", "%27");
  const token = hasToken() ? ' -H "Authorization: Bearer $GRIDJUDGE_TOKEN"' : "";
  const data = input.length <= LONGEST_INPUT ? `'${input.trim().replaceAll("\n", " ")}'` : `@- <<'END'\n${input}END`;
  copy(`curl -sS '${url}'${token} --data-binary ${data}`, token ? text.copiedWithToken : text.copied);
}

/**
 * @param {string} content
 * @param {string} confirmation
 */
async function copy(content, confirmation) {
  try {
    await navigator.clipboard.writeText(content);
    toast(confirmation);
  } catch {
    // Browsers give the clipboard only to pages on HTTPS or localhost.
    const area = Object.assign(find("copy-text", HTMLTextAreaElement), { value: content });
    find("copy-dialog", HTMLDialogElement).showModal();
    area.select();
  }
}

/** @param {string} message */
function toast(message) {
  part("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (part("toast").textContent = ""), 3500);
}

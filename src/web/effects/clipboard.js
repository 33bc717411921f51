// Copying, and the brief message that confirms it.

import { find, part } from "../dom.js";
import { text } from "../words.js";
import { LONGEST_INPUT } from "./address.js";
import { token } from "./token.js";

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  part("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (part("toast").textContent = ""), 3500);
}

/** @param {string} content */
export async function copy(content, confirmation = text.copied) {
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

/**
 * @param {string} puzzle
 * @param {string} input Clean text from the server: digits, minus signs and white space.
 */
export function copyCurl(puzzle, input) {
  const url = new URL(puzzle, location.href).href.replaceAll("'", "%27");
  const header = token ? ' -H "Authorization: Bearer $GRIDJUDGE_TOKEN"' : "";
  const data = input.length <= LONGEST_INPUT ? `'${input.trim().replaceAll("\n", " ")}'` : `@- <<'END'\n${input}END`;
  copy(`curl -sS '${url}'${header} --data-binary ${data}`, token ? text.copiedWithToken : text.copied);
}

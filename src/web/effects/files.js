// Files that are opened, dropped or downloaded.

import { isWholeProgram, languageOfFile, recognise } from "../code/languages.js";
import { make, part } from "../dom.js";
import { edit } from "../state/editing.js";
import { showCode, showInReplay } from "../state/navigation.js";
import { codeLanguageOf } from "../state/state.js";
import { text } from "../words.js";
import { toast } from "./clipboard.js";

/** @import { Action } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */
/** @typedef {"source" | "log" | "code"} Box One of the page's three text boxes. */

const MAX_BYTES = 32 << 20;
/** The browser has started a download by then, so its address can be freed. */
const DOWNLOAD_START_MILLISECONDS = 10_000;

/**
 * The box that an element belongs to. The replay and the pickers belong to the input's.
 * @param {EventTarget | null} target
 */
export function boxAt(target) {
  const card = target instanceof Element ? target.closest("[data-box]") : null;
  return /** @type {Box | undefined} */ (card?.getAttribute("data-box") ?? undefined);
}

/**
 * Puts a text into a box, and shows that box. A program goes to its own language, whichever box it was meant for. Any
 * other text that was meant for no box is only previewed.
 * @param {string} content
 * @param {Box | undefined} box
 * @param {string} fileName
 * @returns {Action}
 */
const receive = (content, box, fileName) => (state) => {
  const language = languageOfFile(fileName) ?? (isWholeProgram(content) ? recognise(content) : null);
  if (language || box === "code") return showCode()(edit(language ?? codeLanguageOf(state), content)(state));
  return (box ? edit(box, content) : showInReplay({ text: content, from: "file" }))(state);
};

/**
 * @param {Dispatch} dispatch
 * @param {File} file
 * @param {Box | undefined} box
 */
function readFile(dispatch, file, box) {
  if (file.size > MAX_BYTES) return toast(text.fileTooLarge);
  // Unlike `File.text`, a reader knows UTF-16 by its byte-order mark.
  const reader = new FileReader();
  reader.onload = () => dispatch(receive(String(reader.result), box, file.name));
  reader.onerror = () => toast(text.fileUnreadable);
  reader.readAsText(file);
}

/**
 * Lets her choose a file for a box.
 * @param {Dispatch} dispatch
 * @param {Box} box
 */
export function openFile(dispatch, box) {
  const picker = make("input", { type: "file" });
  picker.onchange = () => picker.files?.[0] && readFile(dispatch, picker.files[0], box);
  picker.click();
}

/**
 * @param {string} name
 * @param {string} content
 */
export function downloadFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MILLISECONDS);
}

/**
 * Takes a file that is dropped anywhere.
 * @param {Dispatch} dispatch
 */
export function acceptDrops(dispatch) {
  const light = (/** @type {Box | undefined} */ box) => (part("workspace").dataset.dropping = box ?? "");
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(boxAt(event.target));
  };
  document.ondragleave = () => light(undefined);
  /** @param {DragEvent} event */
  const drop = (event) => {
    light(undefined);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    readFile(dispatch, file, boxAt(event.target));
  };
  // This comes before the editor's own handler, which would insert the file at the cursor.
  document.addEventListener("drop", drop, { capture: true });
}

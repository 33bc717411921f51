// The keys that work all over the page: Ctrl+Enter for Test, Ctrl+Shift+Enter for Run, and undo outside the text boxes.

import { undoOrRedo } from "../state/editing.js";
import { startRun, startTest } from "../state/job.js";
import { codeLanguageOf } from "../state/state.js";
import { boxAt } from "./files.js";

/** @import { Dispatch } from "../types.js" */

/** @param {Dispatch} dispatch */
export function followShortcuts(dispatch) {
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
    if (event.key === "Enter") {
      event.preventDefault();
      return dispatch(event.shiftKey ? startRun : startTest);
    }
    // With a Korean keyboard, `key` is not a Latin letter. An <input> has the browser's own undo.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (!["Z", "Y"].includes(letter) || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    const box = boxAt(event.target);
    const from = letter === "Y" || event.shiftKey ? "future" : "past";
    if (box) dispatch((state) => undoOrRedo(box === "code" ? codeLanguageOf(state) : box, from)(state));
  });
}

// Files that are opened or dropped. Each goes to the box that it is dropped on, or else by its name.

import { find, make } from "../dom.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";
import { toast } from "./clipboard.js";

/** @import { Field } from "../state/draft.js" */
/** @import { Dispatch } from "../types.js" */

const MAX_BYTES = 32 << 20;
const SOURCE_FILE = /\.(py|c|cc|cpp|cxx|java|kt|[cm]?js)$/i;

/**
 * @param {Dispatch} dispatch
 * @param {File} file
 * @param {Field} [box]
 */
function take(dispatch, file, box) {
  if (file.size > MAX_BYTES) return toast(text.fileTooLarge);
  const field = SOURCE_FILE.test(file.name) ? "code" : (box ?? "source");
  // Unlike `File.text`, it knows UTF-16 by its byte-order mark.
  const reader = new FileReader();
  reader.onload = () => dispatch(actions.replace(field, String(reader.result)));
  reader.onerror = () => toast(text.fileUnreadable);
  reader.readAsText(file);
}

/**
 * @param {Dispatch} dispatch
 * @param {Field} field
 */
export function openFile(dispatch, field) {
  const picker = make("input", {
    type: "file",
    onchange: () => picker.files?.[0] && take(dispatch, picker.files[0], field),
  });
  picker.click();
}

/** @param {Dispatch} dispatch */
export function acceptDrops(dispatch) {
  const cardAt = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("[data-field]") : null;
  const light = (/** @type {Element | null} */ lit) =>
    document.querySelectorAll("[data-field]").forEach((card) => card.classList.toggle("dropping", card === lit));
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(cardAt(event) ?? find("input-card", HTMLElement));
  };
  document.ondragleave = () => light(null);
  document.ondrop = (event) => {
    light(null);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(dispatch, file, /** @type {Field | undefined} */ (cardAt(event)?.getAttribute("data-field")));
  };
}

// A box for an input, a log or code: line numbers that can be marked, and a row of tools.

import { find, make, whenChanged, worded } from "../dom.js";
import { openFile } from "../effects/files.js";
import { draftOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { text } from "../words.js";

/** @import { Field } from "../state/draft.js" */
/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/** More characters than this make a text area crawl, so they are kept out of it. */
const SHOWN = 200_000;
const NUMBERED_LINES = 2000;

export class Editor {
  gutter = make("div", { className: "gutter", ariaHidden: "true" });
  /** The area's own value has other line ends. */
  value = "";
  /** Whether it holds what the page put there, which a paste then replaces. */
  isGiven = false;
  /** Whether the last change was not the browser's, whose own undo then knows nothing of it. */
  isReplaced = false;
  onLines = whenChanged();

  /**
   * @param {string} id Of a text area, in a card that has a `.tools`.
   * @param {Field} field
   * @param {Dispatch} dispatch
   */
  constructor(id, field, dispatch) {
    const area = (this.area = find(id, HTMLTextAreaElement));
    this.field = field;
    const tool = (/** @type {"undo" | "redo" | "clear" | "openFile"} */ name, /** @type {() => void} */ action) =>
      worded(
        make("button", { id: `${id}-${name}`, type: "button", className: "quiet", onclick: action }),
        "text",
        name,
      );
    const change = (/** @type {(state: State) => State} */ action) => () => {
      dispatch(action);
      if (document.activeElement?.matches("[hidden], body")) area.focus();
    };
    this.undo = tool("undo", change(actions.travel(field, "past")));
    this.redo = tool("redo", change(actions.travel(field, "future")));
    this.clear = tool("clear", change(actions.replace(field, "")));
    area
      .closest("section")
      ?.querySelector(".tools")
      ?.append(
        this.undo,
        this.redo,
        this.clear,
        tool("openFile", () => openFile(dispatch, field)),
      );
    area.before(this.gutter);

    let overwritesAll = false;
    area.onbeforeinput = () =>
      void (overwritesAll = area.value !== "" && area.selectionEnd - area.selectionStart === area.value.length);
    area.oninput = () => {
      this.isReplaced = false;
      dispatch((overwritesAll ? actions.replace : actions.type)(field, (this.value = area.value)));
    };
    area.addEventListener("keydown", (event) => {
      if (!this.isReplaced || event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      dispatch(actions.travel(field, event.shiftKey ? "future" : "past"));
    });
    area.onscroll = () => (this.gutter.scrollTop = area.scrollTop);
    area.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      const selected = area.selectionEnd - area.selectionStart;
      const isWhole = selected === area.value.length || (this.isGiven && selected === 0 && /[\n[]/.test(pasted.trim()));
      if (!pasted || !(isWhole || pasted.length > SHOWN)) return;
      event.preventDefault();
      dispatch(actions.replace(field, pasted));
    };
  }

  /**
   * @param {State} state
   * @param {{value: string, placeholder: string, marked?: (number | undefined)[], isGiven?: boolean}} content Lines count from 1.
   */
  show(state, { value, placeholder, marked = [], isGiven = false }) {
    const { area, gutter } = this;
    const { past, future } = draftOf(state);
    if (value !== this.value) {
      this.isReplaced = true;
      area.readOnly = value.length > SHOWN;
      area.value = area.readOnly ? "" : value;
    }
    Object.assign(this, { value, isGiven });
    area.placeholder = area.readOnly ? text.tooLarge(value.length) : placeholder;
    this.undo.hidden = past[this.field].length === 0;
    this.redo.hidden = future[this.field].length === 0;
    this.clear.hidden = value === "";

    this.onLines([value, marked.join()], () => {
      // An empty area may wrap, so that its placeholder does.
      area.wrap = area.value ? "off" : "soft";
      const lines = area.value.split("\n", NUMBERED_LINES).length;
      // A spare line, as the area's scroll bar lets it scroll a little further than the text.
      const numbers = Array.from({ length: lines + 1 }, (_, index) =>
        make(
          "div",
          { className: marked.includes(index + 1) ? "faulty" : "" },
          index < lines ? String(index + 1) : "\u00a0",
        ),
      );
      gutter.replaceChildren(...numbers);
      const first = marked.find(Boolean);
      area.ariaInvalid = String(Boolean(first));
      const top = ((first ?? 0) - 1) * numbers[0].offsetHeight;
      const isOutOfView = top < area.scrollTop || top > area.scrollTop + area.clientHeight - numbers[0].offsetHeight;
      if (first && isOutOfView) area.scrollTop = top - area.clientHeight / 2;
      gutter.scrollTop = area.scrollTop;
    });
  }
}

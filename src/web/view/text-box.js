// A card's text box, with its row of tools: Undo, Redo, Clear, Open and Download.

import { part } from "../dom.js";
import { Editor } from "../editor/editor.js";
import { downloadFile, openFile } from "../effects/files.js";
import { historyOf } from "../state/draft.js";
import { edit, resetCode, undoOrRedo } from "../state/editing.js";
import { draftOf } from "../state/state.js";
import { iconButton } from "./icons.js";

/** @import { Content } from "../editor/editor.js" */
/** @import { Box } from "../effects/files.js" */
/** @import { Field } from "../state/draft.js" */
/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/**
 * @typedef {object} BoxContent
 * @property {string} fileName The name under which the text is downloaded.
 * @property {(pasted: string, coversAll: boolean) => Field | null} [replacedBy] The field whose whole text a paste
 * replaces. Without one, the paste goes to the cursor.
 */

export class TextBox {
  /** @type {Omit<Content, "puzzle"> & BoxContent} */
  content = { field: "log", value: "", label: "", hint: "", marks: [], fileName: "" };

  /**
   * @param {string} id The box goes into `#ID-box`, and its tools into `#ID-tools`.
   * @param {Box} box
   * @param {Dispatch} dispatch
   */
  constructor(id, box, dispatch) {
    this.editor = new Editor(part(`${id}-box`), id, {
      onEdit: (value, continuesStep) => dispatch(edit(this.content.field, value, continuesStep)),
      onUndoOrRedo: (from) => dispatch(undoOrRedo(this.content.field, from)),
      onPaste: (pasted, coversAll) => {
        const field = this.content.replacedBy?.(pasted, coversAll);
        if (field) dispatch(edit(field, pasted));
        return Boolean(field);
      },
    });

    /** @type {(name: "undo" | "redo" | "clear" | "openFile" | "download", act: () => void) => HTMLButtonElement} */
    const tool = (name, act) => {
      const button = iconButton(`${id}-${name}`, name, name === "clear" && box === "code" ? "resetCode" : name);
      button.classList.add("quiet");
      button.onclick = act;
      return part(`${id}-tools`).appendChild(button);
    };
    this.undo = tool("undo", () => dispatch(undoOrRedo(this.content.field, "past")));
    this.redo = tool("redo", () => dispatch(undoOrRedo(this.content.field, "future")));
    tool("clear", () => {
      dispatch(box === "code" ? resetCode : edit(box, ""));
      this.editor.view.focus();
    });
    tool("openFile", () => openFile(dispatch, box));
    tool("download", () => downloadFile(this.content.fileName, this.content.value));
  }

  /**
   * @param {State} state
   * @param {TextBox["content"]} content
   */
  show(state, content) {
    this.content = content;
    this.editor.show({ ...content, puzzle: state.puzzle });
    const { past, future } = historyOf(draftOf(state), content.field);
    const isPreview = content.field === "source" && state.preview !== null;
    // A button that is really disabled would lose the focus.
    this.undo.ariaDisabled = String(past.length === 0 && !isPreview);
    this.redo.ariaDisabled = String(future.length === 0 || isPreview);
  }
}

// A text box made with CodeMirror. The page has three: for the code, the input and the log.
//
// The box holds no history. It reports each change, and each press of Undo, and is then shown the text that the draft
// has. It only decides which keystrokes make one step of that history.

import { whenChanged } from "../dom.js";
import { Annotation, Compartment, EditorState, EditorView, Transaction } from "../vendor/codemirror.js";
import { keymap, placeholder } from "../vendor/codemirror.js";
import { text } from "../words.js";
import { extensionsFor } from "./extensions.js";
import { showMarks } from "./marks.js";

/** @import { Field, History } from "../state/draft.js" */
/** @import { Mark } from "./marks.js" */

/**
 * What the box tells its owner.
 * @typedef {object} Listener
 * @property {(value: string, continuesStep: boolean) => void} onEdit
 * @property {(from: keyof History) => void} onUndoOrRedo
 * @property {(pasted: string, coversAll: boolean) => boolean} onPaste It returns true if it has dealt with the paste.
 */

/**
 * What the box shows.
 * @typedef {object} Content
 * @property {string} puzzle
 * @property {Field} field
 * @property {string} value
 * @property {string} label
 * @property {string} hint It stands in an empty box.
 * @property {Mark[]} marks
 * @property {boolean} [isExample] An example is selected when the box gets the focus, so that a paste replaces it.
 */

/** Keystrokes of one kind are undone together, unless there is a pause this long between them. */
const STEP_PAUSE_MILLISECONDS = 700;

/** It marks a change that comes from the state, and so must not be reported back. */
const fromState = Annotation.define();

export class Editor {
  /** The text that the owner knows. It can have other line ends than the box's own. */
  value = "";
  /** @type {{kind: string, time: number} | null} The last keystroke, unless anything else has happened since. */
  lastKeystroke = null;
  isExample = false;
  words = new Compartment();
  marks = new Compartment();
  onField = whenChanged();
  onWords = whenChanged();
  onMarks = whenChanged();

  /**
   * @param {HTMLElement} parent
   * @param {string} id The id that the editable element gets.
   * @param {Listener} listener
   */
  constructor(parent, id, listener) {
    this.id = id;
    this.listener = listener;
    this.view = new EditorView({ parent });
  }

  /** @param {Content} content */
  show({ puzzle, field, value, label, hint, marks, isExample = false }) {
    const { view } = this;
    this.isExample = isExample;
    // Another puzzle or field starts the box anew, so its words and marks must then be set again too.
    this.onField([puzzle, field], () => {
      this.value = value;
      this.lastKeystroke = null;
      const extensions = [this.reporting(), extensionsFor(field), this.words.of([]), this.marks.of([])];
      view.setState(EditorState.create({ doc: value, extensions }));
    });
    if (value !== this.value) this.changeTo(value);
    this.onWords([puzzle, field, label, hint, text], () => {
      const attributes = EditorView.contentAttributes.of({ id: this.id, "aria-label": label, tabindex: "0" });
      const words = [attributes, placeholder(hint), EditorState.phrases.of(text.editorPhrases)];
      view.dispatch({ effects: this.words.reconfigure(words) });
    });
    this.onMarks([puzzle, field, JSON.stringify(marks)], () =>
      view.dispatch({ effects: this.marks.reconfigure(showMarks(marks)) }),
    );
  }

  /**
   * Changes only the part of the text that differs, and puts the cursor there, as an undo should. After a change of
   * several lines the cursor is at its start, so that a new input is seen from its top.
   * @param {string} value
   */
  changeTo(value) {
    const before = this.view.state.doc.toString();
    const after = value.replace(/\r\n?/g, "\n");
    const shorter = Math.min(before.length, after.length);
    let from = 0;
    while (from < shorter && before[from] === after[from]) from++;
    let sameAtEnd = 0;
    while (sameAtEnd < shorter - from && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd++;
    const insert = after.slice(from, after.length - sameAtEnd);

    this.value = value;
    this.lastKeystroke = null;
    this.view.dispatch({
      changes: { from, to: before.length - sameAtEnd, insert },
      selection: { anchor: insert.includes("\n") ? from : from + insert.length },
      scrollIntoView: this.view.hasFocus,
      annotations: fromState.of(true),
    });
  }

  /**
   * Scrolls a line into view, and puts the cursor at its first word.
   * @param {number} number
   */
  goToLine(number) {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(number, doc.lines));
    const anchor = line.from + line.text.search(/\S|$/);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** The extensions that tell the listener what she does. */
  reporting() {
    const { listener } = this;
    const travel = (/** @type {keyof History} */ from) => () => {
      listener.onUndoOrRedo(from);
      return true;
    };
    const selectExample = () => {
      if (this.isExample) this.view.dispatch({ selection: { anchor: this.view.state.doc.length, head: 0 } });
    };
    return [
      EditorView.updateListener.of(({ transactions, state }) => {
        for (const transaction of transactions.filter((each) => !each.annotation(fromState))) {
          if (transaction.docChanged) listener.onEdit((this.value = state.doc.toString()), this.continues(transaction));
          else if (transaction.selection) this.lastKeystroke = null;
        }
      }),
      keymap.of([
        { key: "Mod-z", run: travel("past") },
        { key: "Mod-Shift-z", run: travel("future") },
        { key: "Mod-y", run: travel("future") },
      ]),
      EditorView.domEventHandlers({
        // A click places the cursor after this event.
        focus: () => void setTimeout(selectExample),
        // This is Undo from a menu. The browser also sends it here when an <input> has nothing more to undo.
        beforeinput({ inputType }, view) {
          if (!inputType.startsWith("history")) return false;
          return !view.hasFocus || travel(inputType === "historyUndo" ? "past" : "future")();
        },
        paste({ clipboardData }, { state }) {
          const { from, to } = state.selection.main;
          const pasted = clipboardData?.getData("text") ?? "";
          return pasted !== "" && listener.onPaste(pasted, to - from === state.doc.length);
        },
      }),
    ];
  }

  /**
   * Whether a change belongs to the same step as the one before. Typing and deleting are separate steps, and anything
   * else, such as a paste, is a step of its own. A Korean syllable is never split, however slowly it is typed.
   * @param {Transaction} transaction
   */
  continues(transaction) {
    const previous = this.lastKeystroke;
    const event = transaction.annotation(Transaction.userEvent) ?? "";
    const kind = event.match(/^(input\.type|delete\.(backward|forward))/)?.[0];
    const time = performance.now();
    // Typing a character over the same one changes nothing, and so starts no step that a later key could continue.
    const hasChangedText = !transaction.newDoc.eq(transaction.startState.doc);
    this.lastKeystroke = kind && hasChangedText ? { kind, time } : null;
    if (!previous || previous.kind !== kind) return false;
    if (event === "input.type.compose") return true;
    return time - previous.time < STEP_PAUSE_MILLISECONDS && transaction.startState.selection.main.empty;
  }
}

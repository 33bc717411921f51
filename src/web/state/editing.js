// The actions that change a draft.
//
// Only her own edits change her input. Any other input, such as a link's, a sample or a failing one, is a *preview*. It
// is shown in place of hers, and is stored only if she edits it.

import { otherLanguageOf, recognise } from "../code/languages.js";
import { EMPTY_DRAFT, replace, travel } from "./draft.js";
import { AT_START } from "./player.js";
import { isInputAProgram, resultOf } from "./results.js";
import { codeLanguageOf, codeOf, draftOf, sourceOf } from "./state.js";

/** @import { Draft, Field, History } from "./draft.js" */
/** @import { Action, State } from "./state.js" */
/** @import { Language } from "../tester/types.js" */
/** @import { Pos } from "../types.js" */

/**
 * Changes the current draft and the preview. It forgets that Check or Compare was pressed for a text that has changed,
 * and a new input starts its replay at the beginning.
 * @param {State} state
 * @param {Draft} draft
 * @param {State["preview"]} preview
 * @returns {State}
 */
export function withDraft(state, draft, preview = state.preview) {
  const before = draftOf(state);
  const next = { ...state, drafts: { ...state.drafts, [state.puzzle]: draft }, preview };
  if (sourceOf(next) !== sourceOf(state)) {
    const { speed, isEditing } = state.player;
    return { ...next, asked: {}, pick: null, player: { ...AT_START, speed, isEditing } };
  }
  const { check, diff } = state.asked;
  return { ...next, asked: { check: check && draft.answer === before.answer, diff: diff && draft.log === before.log } };
}

/**
 * The draft in which a change of the input is made. If she changes a preview, it becomes hers, and her own input is one
 * more Undo away.
 * @param {State} state
 */
const draftWithPreview = (state) => (state.preview ? replace(draftOf(state), "source", state.preview) : draftOf(state));

/**
 * She types, pastes or opens a text. Changing the code of a language also chooses that language.
 * @param {Field} field
 * @param {string} text
 * @param {boolean} continuesStep Whether this and her last keystrokes are undone together.
 * @returns {Action}
 */
export const edit =
  (field, text, continuesStep = false) =>
  (state) => {
    /** @type {typeof replace} */
    const change = (draft, field, value) =>
      continuesStep ? { ...draft, [field]: value } : replace(draft, field, value);
    if (field === "source")
      return withDraft(state, change(draftWithPreview(state), field, { text, by: "typed" }), null);
    if (field === "log") return withDraft(state, change(draftOf(state), field, text));
    return withDraft(state, { ...change(draftOf(state), field, text), language: field });
  };

/** @type {(answer: string) => Action} */
export const typeAnswer = (answer) => (state) => withDraft(state, { ...draftOf(state), answer });

/** @type {(language: Language) => Action} */
export const chooseLanguage = (language) => (state) => withDraft(state, { ...draftOf(state), language });

/** @type {Action} Puts the starter back into the editor. */
export const resetCode = (state) => withDraft(state, replace(draftOf(state), codeLanguageOf(state), null));

/**
 * Undoes or redoes one step. Undoing a preview brings back her own input.
 * @type {(field: Field, from: keyof History) => Action}
 */
export const undoOrRedo = (field, from) => (state) => {
  if (field === "source" && state.preview) return from === "past" ? withDraft(state, draftOf(state), null) : state;
  return withDraft(state, travel(draftOf(state), field, from));
};

/**
 * Takes in what another tab has stored.
 * @type {(puzzle: string, stored: Partial<Draft>) => Action}
 */
export const adopt = (puzzle, stored) => (state) => {
  const draft = { ...(state.drafts[puzzle] ?? EMPTY_DRAFT), ...stored };
  return puzzle === state.puzzle ? withDraft(state, draft) : { ...state, drafts: { ...state.drafts, [puzzle]: draft } };
};

/**
 * Changes one cell of the input. `nextValue` is given the cell's value and the numbers on the input's first line.
 * @type {(cell: Pos, nextValue: (value: number, header: number[]) => number) => Action}
 */
export const editCell =
  ([row, col], nextValue) =>
  (state) => {
    const source = sourceOf(state);
    const game = resultOf(state, "game");
    // The server gives an input back as clean text: the header, and then a line for each row. An edited input is such
    // text too, so it can take another edit while the server is still solving it.
    const cleanText = game?.value?.input ?? (source?.by === "edited" && !game?.outage ? source.text : null);
    if (!cleanText) return state;
    const lines = cleanText.split("\n");
    const cells = lines[row + 1].split(" ").map(Number);
    cells[col] = nextValue(cells[col], lines[0].split(" ").map(Number));
    lines[row + 1] = cells.join(" ");
    const draft = replace(draftWithPreview(state), "source", { text: lines.join("\n"), by: "edited" });
    return { ...withDraft(state, draft, null), player: state.player };
  };

/** @type {Action} Moves a program from the input's box to the editor, and brings back the input. */
export const moveInputToCode = (state) => {
  const program = sourceOf(state)?.text ?? "";
  let next = edit(recognise(program) ?? codeLanguageOf(state), program)(state);
  while (isInputAProgram(next) && (next.preview || next.drafts[next.puzzle].sourceHistory?.past.length)) {
    next = undoOrRedo("source", "past")(next);
  }
  return { ...next, isCodeInFront: true, editorRequest: {} };
};

/** @type {Action} Copies the code to the language that it seems to be written in, and chooses that language. */
export const copyToItsLanguage = (state) => {
  const language = otherLanguageOf(codeOf(state), codeLanguageOf(state));
  return language ? edit(language, codeOf(state))(state) : state;
};

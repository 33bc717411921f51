// The page's one state, and the questions that views and effects ask of it. Nothing in this folder touches the browser.
//
// An *action* is a function from one state to the next. The actions are in editing.js, navigation.js, job.js and
// results.js.

import { STARTERS } from "../code/starters.js";
import { viewOf } from "../puzzles/index.js";
import { inputFormOf } from "../puzzles/plain.js";
import { TEXTS } from "../words.js";
import { EMPTY_DRAFT } from "./draft.js";
import { AT_START } from "./player.js";

/** @import { Draft, Recipe, Source } from "./draft.js" */
/** @import { Job } from "./job.js" */
/** @import { Player } from "./player.js" */
/** @import { Name, Result, Values } from "./results.js" */

/** The panes that can stand beside the editor. */
export const PANES = /** @type {const} */ (["problem", "result", "replay", "check"]);
/** @typedef {(typeof PANES)[number]} Pane */

/**
 * @typedef {object} State
 * @property {"en" | "ko"} language The language of the page's words.
 * @property {"light" | "dark"} theme
 * @property {string} puzzle
 * @property {Pane} pane
 * @property {boolean} isCodeInFront Whether a narrow screen shows the editor, in place of the pane.
 * @property {{line?: number} | null} editorRequest Each new one gives the editor the focus, and takes it to that line.
 * @property {boolean} isWriting Whether she has been in the editor, so that its language's runtime is worth starting.
 * @property {Record<string, Draft>} drafts
 * @property {Source | null} preview An input that she has not written. It is shown in place of her own.
 * @property {Recipe | null} pick It becomes the preview once the server has made it.
 * @property {Player} player
 * @property {{check?: boolean, diff?: boolean}} asked Whether she has pressed Check or Compare for the current texts.
 * @property {{[N in Name]?: Result<Values[N]>}} results
 * @property {Job | null} job
 * @property {number} visits Counts the moves that Back undoes.
 * @property {boolean} isUnsaved Whether the browser has refused to store something.
 */

/** @typedef {(state: State) => State} Action */

/**
 * @param {Pick<State, "language" | "theme" | "puzzle" | "drafts" | "isUnsaved">} stored
 * @returns {State}
 */
export const initial = (stored) => ({
  ...stored,
  pane: "problem",
  isCodeInFront: false,
  editorRequest: null,
  isWriting: false,
  preview: null,
  pick: null,
  player: AT_START,
  asked: {},
  results: {},
  job: null,
  visits: 0,
});

/**
 * The action that changes some simple settings.
 * @param {Partial<Pick<State, "language" | "theme" | "isUnsaved" | "isWriting">>} change
 * @returns {Action}
 */
export const set = (change) => (state) => ({ ...state, ...change });

/** @param {State} state */
export const draftOf = (state) => state.drafts[state.puzzle] ?? EMPTY_DRAFT;

/**
 * The input that the page shows. Null stands for the puzzle's example.
 * @param {State} state
 */
export const sourceOf = (state) => state.preview ?? draftOf(state).source;

/**
 * The language of the editor. For a new puzzle it is the one that she uses for another.
 * @param {State} state
 */
export const codeLanguageOf = (state) =>
  draftOf(state).language ?? Object.values(state.drafts).find(({ language }) => language)?.language ?? "python";

/**
 * The text in the editor: her code, or else the starter.
 * @param {State} state
 */
export function codeOf(state) {
  const language = codeLanguageOf(state);
  const form = viewOf(state.puzzle).inputForm ?? inputFormOf(state.results.about?.value);
  return draftOf(state)[language] ?? STARTERS[language](form, TEXTS[state.language].todo);
}

/**
 * The last job, if it was for the current puzzle.
 * @param {State} state
 */
export const jobOf = (state) => (state.job?.puzzle === state.puzzle ? state.job : null);
